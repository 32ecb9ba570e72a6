"""Learning to read the moves of a program, from its words or from its drawing."""
