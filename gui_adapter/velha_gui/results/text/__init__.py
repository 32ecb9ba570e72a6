"""The results in words and figures, the same on the terminal and on the page."""
