"""velha-play: the game in a terminal. Internal; the command is what is public."""
