"""The check that spaces and the map still agree. See docs/staff/checks.md."""
