"""A tic-tac-toe engine that errs the more, the further `Aim` is from 70 and `Calm` from -20."""

import random
import sys

from velha_protocol.messages import check, spin
from velha_protocol.rules import winning_moves
from velha_protocol.server import Player, Server


class Tunable(Player):
    def __init__(self):
        self.values = {"Aim": 30, "Calm": 20, "CrashAbove": 0}

    def options(self):
        def number(name, lowest, highest):
            use = lambda value: self.values.update({name: value})  # noqa: E731
            return spin(name, self.values[name], lowest, highest, use)

        spins = number("Aim", 0, 100), number("Calm", -50, 50), number("CrashAbove", 0, 100)
        return [*spins, check("Loud", False, print)]

    def choose(self, position, limit, stop, report):
        aim, calm, crash_above = self.values.values()
        if 0 < crash_above < aim:
            sys.exit("too bold")
        rng = random.Random(f"{aim} {calm} {position.fen()}")
        moves = position.legal_moves()
        urgent = [
            move
            for side in (position.turn, position.turn.other)
            for move in winning_moves(position, side)
        ]
        if rng.random() < (abs(aim - 70) + abs(calm + 20)) / 100:
            return rng.choice([move for move in moves if move not in urgent] or moves)
        return urgent[0] if urgent else rng.choice(moves)


if __name__ == "__main__":
    Server(Tunable()).run()
