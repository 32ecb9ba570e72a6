"""Programs that take part: what they are, how they are started, and how they fail."""
