"""From the learned reader's `Reading` to typed values. Nothing here reads a record."""
