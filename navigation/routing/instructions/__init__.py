"""Turn-by-turn instructions for the path that a search found. `directions.py` is the entry point."""
