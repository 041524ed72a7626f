"""What the tools do: one module for each step of the conversation."""
