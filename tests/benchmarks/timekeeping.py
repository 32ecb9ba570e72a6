"""How late `bestmove` comes after `movetime` and after `stop`, on boards of every size.

Usage: python tests/benchmarks/timekeeping.py
"""

import subprocess
import time
from statistics import median

from baseline import ENGINE

GAMES = ["n=4", "connect4", "n=6", "n=10", "n=16", "width=16 length=16 height=16 k=5"]
SECONDS = 0.05
TRIES = 10


def answer_time(engine, command, answer):
    started = time.perf_counter()
    print(command, file=engine.stdin, flush=True)
    next(line for line in engine.stdout if line.startswith(answer))
    return time.perf_counter() - started


def lateness(engine):
    """Milliseconds, after `movetime` and after `stop`."""
    timed = answer_time(engine, f"go movetime {round(1000 * SECONDS)}", "bestmove") - SECONDS
    print("go infinite", file=engine.stdin, flush=True)
    time.sleep(SECONDS)
    return 1000 * timed, 1000 * answer_time(engine, "stop", "bestmove")


def main():
    command = [*ENGINE, "--option=Book=false"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as engine:
        for game in GAMES:
            answer_time(engine, f"isready\nnewgame {game}", "readyok")
            answer_time(engine, "isready", "readyok")
            timed, stopped = zip(*(lateness(engine) for _ in range(TRIES)), strict=True)
            print(
                f"{game:34} movetime {median(timed):+5.1f} ms, at most {max(timed):+5.1f};"
                f" stop {median(stopped):+5.1f} ms, at most {max(stopped):+5.1f}"
            )


if __name__ == "__main__":
    main()
