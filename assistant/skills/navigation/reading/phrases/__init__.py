"""The whole phrase that a user said for a place. Plain values in and out: nothing here knows a campus."""
