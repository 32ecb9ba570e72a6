"""Tools for a teacher: from what a class handed in to a class file, and on to the feedback."""
