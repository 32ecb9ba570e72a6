"""Whether the library's size slows anything down: 20 saved games against 5,000.

    python tests/benchmarks/library_scale.py [--games 5000] [--rounds 9]

The games are files as 0.1.0 saved them, so the first start has to make the index. Each later
figure is a median, in milliseconds: the time on the clock, and the CPU time of velha-play.
"""

import argparse
import base64
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

from velha_protocol import Position, Record

COMMAND = [sys.executable, "-m", "velha_gui.cli.play"]
SEATS = {"white": None, "black": {"command": "velha-engine", "protocol": "auto", "skill": 3}}
SMALL = 20


def random_game(chance, is_finished=True):
    position = Position("n=4")
    while not position.is_over:
        position.push(chance.choice(position.legal_moves()))
    if not is_finished:
        position.pop()
    record = Record.from_position(position, "human", "Velha (skill 3)")
    return replace(record, extra={"opening": 0, "seats": SEATS})


def fill(folder, games):
    """Every fifth game is unfinished, and so is the last."""
    chance = random.Random(1)
    for number in range(1, games + 1):
        is_finished = number % 5 and number < games
        path = folder / ("finished" if is_finished else "unfinished") / f"{number}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(random_game(chance, is_finished).to_json() + "\n")
        os.utime(path, (1_700_000_000 + number,) * 2)


class Server:
    def __init__(self, process):
        self.pid = process.pid
        self.host, self.key = re.search(
            r"http://([^/\s]+)(\S*)", process.stdout.readline()
        ).groups()
        self.call("position")

    def call(self, call, /, **form):
        with closing(HTTPConnection(self.host)) as connection:
            headers = {"Content-Type": "application/json"}
            connection.request("POST", f"{self.key}/api/{call}", json.dumps(form), headers)
            return json.loads(connection.getresponse().read().splitlines()[-1])["result"]

    def cpu_seconds(self):
        """Linux counts them in nanoseconds for each thread."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


@contextmanager
def serving():
    command = [*COMMAND, "--web", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()


def timed(action, cpu_seconds, rounds):
    figures = []
    for _ in range(rounds):
        cpu, started = cpu_seconds(), time.perf_counter()
        action()
        figures.append((time.perf_counter() - started, cpu_seconds() - cpu))
    return [1000 * statistics.median(column) for column in zip(*figures, strict=True)]


def measure(rounds):
    def children():
        return sum(os.times()[2:4])

    def start_server():
        with serving():
            pass

    def resume():
        command = [*COMMAND, "--resume", "--two-players"]
        assert b"to move" in subprocess.run(command, input=b"", capture_output=True).stdout

    yield "Starting the server, the first time", timed(start_server, children, 1)
    yield "Starting the server", timed(start_server, children, rounds)
    yield "Resuming a game in the terminal", timed(resume, children, rounds)
    chance = random.Random(2)
    with serving() as server:
        game = server.call("new_game", game="n=16", color="both")

        def play():
            move = f"{chance.randint(1, 16)},{chance.randint(1, 16)}"
            game.update(
                server.call("move", name=game["name"], moves=" ".join(game["moves"]), move=move)
            )

        def import_one():
            data = base64.b64encode(random_game(chance).to_json().encode()).decode()
            assert "added: 1" in server.call("import_games", data=data)["words"]

        actions = {
            "Opening the page": lambda: (server.call("setup"), server.call("suggestion")),
            "Listing the games": lambda: server.call("library"),
            "Saving a move": play,
            "Importing one game": import_one,
        }
        for name, action in actions.items():
            yield name, timed(action, server.cpu_seconds, rounds)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    tables = []
    for games in SMALL, options.games:
        with tempfile.TemporaryDirectory() as state:
            os.environ["XDG_STATE_HOME"] = state
            fill(Path(state, "velha"), games)
            tables.append(dict(measure(options.rounds)))
    print(f"{'clock and CPU, in ms':36}{f'{SMALL} games':>16}{f'{options.games} games':>16}")
    for name in tables[0]:
        print(f"{name:36}" + "".join(f"{ms:8.1f}" for table in tables for ms in table[name]))


if __name__ == "__main__":
    main()
