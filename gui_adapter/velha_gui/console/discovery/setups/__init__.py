"""Guessing what to tell a program before the first move: its answers and its arguments."""
