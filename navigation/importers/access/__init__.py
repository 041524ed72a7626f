"""Who may pass a map's barriers, doors and ways, and when."""
