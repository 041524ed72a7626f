"""Keeps the roads that a map draws on the ground from leading through its walls."""
