"""What every reader needs. A drawing's parser loads these without the time that `features` takes."""

XY = tuple[float, float]
Levels = tuple[float, ...]
"""Ascending. 0 is the ground floor."""


class UnreadableMapError(ValueError):
    """The file cannot be imported. The message is worded for staff."""
