"""Finding a console program's dialect by trial. Words only order the guesses; games judge."""
