"""The skill's tools, and the trip that they carry from turn to turn."""
