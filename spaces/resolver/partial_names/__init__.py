"""Words that shorten a name or are a part of it. They give suggestions, never a match."""
