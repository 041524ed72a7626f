"""The ways from a building to the paths outside."""
