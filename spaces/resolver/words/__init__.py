"""The usual ways to say a floor, a kind of place and a stored name."""
