"""What only a terminal can do: a board that is redrawn, and a prompt that takes commands."""
