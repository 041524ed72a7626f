"""What the skill says, and the next steps that it offers to tap."""
