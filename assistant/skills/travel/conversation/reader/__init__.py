"""Typed values from the parts of a reading."""
