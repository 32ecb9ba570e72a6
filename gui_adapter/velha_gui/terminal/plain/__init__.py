"""Plain lines of text, which a person or another program can follow through a pipe."""
