"""What is told of a place beside where it is: its hours, whether it is open, and its phone."""
