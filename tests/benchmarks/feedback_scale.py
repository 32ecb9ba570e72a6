"""The time that `report --feedback` takes for a large class, and the sizes of its files.

python tests/benchmarks/feedback_scale.py
python tests/benchmarks/feedback_scale.py --swiss 11 --anonymous
"""

import json
import random
import resource
import tempfile
import time
from contextlib import redirect_stdout
from io import StringIO
from itertools import combinations
from pathlib import Path

import click

from velha_gui.cli.referee.report import report
from velha_protocol import Position, Record
from velha_protocol.rules import winning_moves

DISTINCT_GAMES = 1000


def play(chance):
    """A game between programs that always take a win and block a threat, as students' do."""
    position = Position("n=4")
    while not position.is_over:
        forced = (winning_moves(position, side) for side in (position.turn, position.turn.other))
        position.push(chance.choice(list(next(filter(None, forced), position.legal_moves()))))
    return position


def write_event(folder, students, swiss_rounds):
    """A complete event, with two games for each pairing, and a time and a score for each move."""
    chance = random.Random(0)
    names = [f"Student {number:03}" for number in range(students)]
    rounds = [list(combinations(names, 2))]
    if swiss_rounds:
        shuffled = (chance.sample(names, students) for _ in range(swiss_rounds))
        rounds = [list(zip(order[::2], order[1::2], strict=False)) for order in shuffled]
    event = {
        "format": 1,
        "kind": "swiss" if swiss_rounds else "round-robin",
        "game": "n=4",
        "games": 2,
        "rounds": swiss_rounds,
        "entrants": {name: {"id": str(230_000 + number)} for number, name in enumerate(names)},
        "empty-board": False,
        "pairings": [{"pairings": each} for each in rounds] if swiss_rounds else [],
    }
    (folder / "event.json").write_text(json.dumps(event))
    ends = [play(chance) for _ in range(DISTINCT_GAMES)]
    pairings = ((number, each) for number, pairings in enumerate(rounds, 1) for each in pairings)
    with (folder / "games.jsonl").open("w") as file:
        for pair, (round_, players) in enumerate(pairings, 1):
            for number, (white, black) in enumerate([players, players[::-1]], 2 * pair - 1):
                end = chance.choice(ends)
                line = json.loads(Record.from_position(end, white, black).to_json())
                line |= {"id": number, "pair": pair, "round": round_, "opening": 0}
                line["times"] = [round(chance.expovariate(0.05), 3) for _ in end.moves]
                line["scores"] = [f"cp {chance.randint(-300, 300)}" for _ in end.moves]
                print(json.dumps(line), file=file)
    return number


@click.command(help=__doc__)
@click.option("--students", default=300, show_default=True)
@click.option("--swiss", type=int, metavar="ROUNDS", help="In place of a round robin.")
@click.option("--anonymous", is_flag=True, help="Write the anonymous report too.")
def main(students, swiss, anonymous):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        games = write_event(folder, students, swiss)
        started, started_cpu = time.perf_counter(), time.process_time()
        with redirect_stdout(StringIO()):
            report([name, "--feedback", *["--anonymous"] * anonymous], standalone_mode=False)
        seconds, cpu = time.perf_counter() - started, time.process_time() - started_cpu
        pages = [page.stat().st_size for page in folder.glob("feedback/*.html")]
        whole = (folder / "report.html").stat().st_size
    own, engine = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"{len(pages)} students, {games:,} games: {seconds:.1f} s in all")
    print(
        f"CPU: {cpu:.1f} s for the report, {engine.ru_utime + engine.ru_stime:.1f} s for the engine"
    )
    print(f"Memory: {own.ru_maxrss / 1024:.0f} MB")
    print(f"Largest student's page: {max(pages) / 1e6:.2f} MB; report.html: {whole / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
