"""The commands that drive engines. Internal: only the commands themselves are public."""
