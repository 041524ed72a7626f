"""What a conversation remembers, and the answer in the making."""
