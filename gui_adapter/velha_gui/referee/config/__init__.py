"""What to play: from the command line and the class file to an `Event`."""
