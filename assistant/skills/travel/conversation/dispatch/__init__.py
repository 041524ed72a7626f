"""From a reading, or a model's call, to the tool call that is run."""
