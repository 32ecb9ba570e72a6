"""The full screen: a board that is redrawn, and a prompt that takes moves and commands."""
