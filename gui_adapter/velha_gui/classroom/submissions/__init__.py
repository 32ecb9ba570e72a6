"""What a class handed in: whose files are whose, unpacking them, and building them."""
