"""The work of `mark` from end to end: the marking, and all that goes back after it."""
