"""An entrant that plays a free peg at random. Try it: velha-referee check "python entrant.py" """

import random
import sys

NAMED_GAMES = {"classic": (3, 3, 1), "connect4": (7, 1, 6)}


def board_size(words):
    """Width, length and height from `n=4`, `game=classic` or `width=5 length=5 height=1 k=4`."""
    settings = dict(word.split("=") for word in words)
    if "game" in settings:
        return NAMED_GAMES[settings["game"]]
    return [int(settings.get(side) or settings["n"]) for side in ("width", "length", "height")]


def choose(moves, width, length, height):
    """Put your search here. `moves` is the game so far, White's first: ["(1,1)", "(4,2)"]."""
    pegs = [f"({x},{y})" for y in range(1, length + 1) for x in range(1, width + 1)]
    return random.choice([peg for peg in pegs if moves.count(peg) < height])


size, moves = (4, 4, 4), []
for line in sys.stdin:
    command, *words = line.split() or [""]
    if command == "isready":
        print("readyok", flush=True)  # without the flush, the referee never sees the line
    elif command == "newgame":
        size, moves = board_size(words) if words else size, []
    elif command == "position":
        moves = [word for word in words if word.startswith("(")]
    elif command == "go":
        print("bestmove", choose(moves, *size), flush=True)
    elif command == "quit":
        break
