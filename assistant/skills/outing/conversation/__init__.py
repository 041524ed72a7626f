"""From a reading to a reply: the tools, their memory and their wording."""
