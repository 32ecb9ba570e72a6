"""From a student's files to the commands that run their programs."""
