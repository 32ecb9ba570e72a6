"""Self-play, and learning from it. Only this package needs the `train` extra."""
