"""The kinds of check that a rubric can name."""
