"""The admin of spaces: the list, the form, the search and the actions."""
