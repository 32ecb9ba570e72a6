"""Which weights judge which board, and the files that hold them."""
