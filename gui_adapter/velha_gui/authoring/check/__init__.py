"""Whether an engine, or each program of a class, is fit to enter."""
