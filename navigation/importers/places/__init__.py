"""Which buildings and places a map gives, and what they are called."""
