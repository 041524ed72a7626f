"""The steps of one turn: reading the message, answering it, and storing the reply."""
