"""From a message, or a model's call, to a tool call that holds only what the user said."""
