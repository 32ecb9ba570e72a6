"""Going through a game: what each move was worth, and why the mistakes were mistakes."""
