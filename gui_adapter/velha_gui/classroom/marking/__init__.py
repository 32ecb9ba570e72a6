"""Marking each program by itself, against a rubric."""
