"""Where a sentence names a place, or looks as if it did."""
