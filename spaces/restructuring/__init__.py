"""Changes to many spaces at once: merging, moving, adding ranges of rooms, and finding buildings to merge."""
