"""Finds a console program's dialect by trial: its prompts suggest guesses, and games test them."""
