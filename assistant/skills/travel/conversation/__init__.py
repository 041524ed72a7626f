"""Travel in chat: from a reading to a tool call, the tools, their memory and their wording."""
