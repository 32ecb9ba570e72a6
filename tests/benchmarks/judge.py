"""How right and how quick is the review? It plays games between skills 11 and 15, and reviews them.

A second engine then solves each advised move and each mistake, from an empty table.

    python tests/benchmarks/judge.py [GAMES] [SEED]
"""

import random
import statistics
import sys
from collections import Counter
from time import perf_counter

from velha_gui.coach.judge import Judge
from velha_gui.coach.review.review import Review
from velha_gui.game.engines import EnginePool, Lease
from velha_gui.game.state import GameState
from velha_gui.game.strength import Strength
from velha_protocol import Engine, Limit, Position
from velha_protocol.rules import after, format_moves, rewound

NODES = 5_000_000


def play(chance):
    position = Position("n=4")
    sides = [Strength(skill=chance.randint(11, 15)) for _ in range(2)]
    with Engine.open() as engine:
        while not position.is_over:
            side = sides[len(position.moves) % 2]
            engine.configure({**side.options, "Seed": chance.randint(1, 10**9)})
            position.push(engine.play(position, side.limit).move)
    return position


def reviewed(end):
    """The review, with the seconds to its first result and to its end. A new engine makes it."""
    review, start = Review(GameState(end)), perf_counter()
    with EnginePool() as engines, Lease(engines) as lease:
        times = [perf_counter() - start for _ in review.fill(Judge.open(lease))]
        return review, times[0], perf_counter() - start


def outcome(solver, position, move):
    """For the side that plays the move. It is None if the solver cannot tell."""
    if (later := after(position, move)).is_over:
        return "win" if later.winner else "draw"
    solver.new_game(position.game)
    return (-solver.solve(later, Limit(nodes=NODES), exact=False).score).outcome


def check(solver, review, counts):
    for mistake, reason in review.reasons.items():
        position, better = rewound(review.state.position, mistake.ply), mistake.better
        counts["mistakes"] += 1
        counts["reasons that name a threat"] += reason.threat is not None
        counts[f"theme {reason.theme}"] += 1
        faults = {
            "mistakes that are proved to win": outcome(solver, position, mistake.played.move)
            == "win"
        }
        if better.score.outcome != "loss":  # otherwise the review says that every move loses
            counts["advised moves"] += 1
            faults["advised moves that are refuted"] = (
                outcome(solver, position, better.move) == "loss"
            )
        for name, is_found in faults.items():
            counts[name] += is_found
            if is_found:
                print(f"{name}: {format_moves(position.moves)}: {mistake}", flush=True)


def main(games=50, seed=1):
    chance, counts, firsts, wholes = random.Random(seed), Counter(), [], []
    with Engine.open() as solver:
        for number in range(1, games + 1):
            review, first, whole = reviewed(play(chance))
            check(solver, review, counts)
            firsts.append(first)
            wholes.append(whole)
            print(
                f"game {number}: {len(review.reasons)} mistakes, {first:.2f} s, {whole:.1f} s",
                flush=True,
            )
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")
    for name, times in ("first result", firsts), ("whole review", wholes):
        print(f"{name}: median {statistics.median(times):.2f} s, longest {max(times):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
