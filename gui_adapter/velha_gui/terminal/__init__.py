"""The game in a terminal: on a full screen, or in plain lines."""
