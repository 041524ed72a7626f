"""The pieces that the replies are made of, in the language of the turn."""
