"""The base classes, fields and action pages that every app builds its admin from."""
