"""From a message to what it asks for. See docs/internals/reader.md."""
