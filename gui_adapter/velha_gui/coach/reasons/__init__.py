"""Why a move was a mistake, in the game's terms."""
