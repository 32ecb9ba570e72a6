"""Solves every move at every step of every shipped puzzle, each by itself.

    python tests/benchmarks/puzzle_proofs.py

The tests do the same for a sample. It fails at the first puzzle with another solution, or none.
"""

import sys
from pathlib import Path

from velha_gui.coach.puzzles.collection import SHIPPED
from velha_gui.coach.puzzles.puzzle import Puzzle
from velha_protocol import Engine, read_records


def main():
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from gui.coach.puzzles.test_puzzles import assert_one_solution

    puzzles = list(map(Puzzle.from_record, read_records(SHIPPED)))
    with Engine.open() as engine:
        for puzzle in puzzles:
            assert_one_solution(engine, puzzle)
    print(f"All {len(puzzles)} puzzles have one solution.")


if __name__ == "__main__":
    main()
