"""Trains the reader. Only `train_reader` imports this, and it needs the `dev` extra."""
