"""Everything that the skill says. Names and words from staff or users pass through `plain`."""
