"""Playing the games, here or on a cluster. Nothing here writes a file."""
