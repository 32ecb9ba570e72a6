"""How often White, in a hurry, wins from the earliest leaves of the Munich proof. All are won.

Usage: python tests/benchmarks/conversion.py [--engine COMMAND] [--movetime MS]
"""

import click
from baseline import ENGINE

from velha_engine.assets.registry import shipped
from velha_gui.proofs.coverage import leaves_of
from velha_protocol import Color, Engine, Game, Limit, Position
from velha_protocol.records import Proof


def white_wins(position, sides):
    """Black resigns once White has proved the win."""
    for engine, _ in sides.values():
        engine.new_game(position.game)
    while not position.is_over:
        engine, limit = sides[position.turn]
        answer = engine.play(position, limit)
        if position.turn is Color.WHITE and answer.score.outcome == "win":
            return True
        position.push(answer.move)
    return position.winner is Color.WHITE


@click.command(help=__doc__)
@click.option("--engine", help="Another engine for White.")
@click.option("--movetime", default=2, show_default=True, help="White's. Black has 100 ms.")
@click.option("--count", default=150, show_default=True, help="Those with the fewest beads.")
def main(engine, movetime, count):
    leaves = leaves_of(Proof.read(shipped(Game()).proofs / "munich.txt"))
    earliest = sorted(leaves, key=lambda leaf: (len(leaf.moves), leaf.moves))[:count]
    with (
        Engine.open(engine or ENGINE, options={"Book": False}) as white,
        Engine.open(ENGINE, options={"Book": False}) as black,
    ):
        sides = {
            Color.WHITE: (white, Limit(movetime=movetime)),
            Color.BLACK: (black, Limit(movetime=100)),
        }
        wins = sum(white_wins(Position("n=4", leaf.moves), sides) for leaf in earliest)
    print(f"White won {wins} of {len(earliest)}")


if __name__ == "__main__":
    main()
