"""`velha-referee enter`: from what a class handed in to a class file."""
