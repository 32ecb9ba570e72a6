"""A 40-entrant double round robin with every faulty engine in it. Is each game recorded once?

    python tests/benchmarks/referee_championship.py

Most of its time is spent waiting for the engines that hang.
"""

import json
import sys
import tempfile
from collections import Counter
from itertools import permutations
from pathlib import Path

import click
from refereeing import REFEREE, build_instant_engine, measure

sys.path.insert(0, str(Path(__file__).parents[1]))
from entrants import entrant

ENTRANTS = 40
FORFEITS_ON = {
    "crash": ["dies-at-start", "crashes", "closes-output", "half-answer", "memory-hog 60"],
    "time": ["mute", "unflushed", "hangs", "info-for-ever", "thinks 5"],
    "illegal": ["off-board", "full-peg"],
    "protocol": ["endless-line", "gibberish"],
    None: [
        *("untidy", "floods-stderr", "slow-start 0.3", "one-game", "ignores-quit", "ponders"),
        *("answers-twice", "ugi-only"),
    ],
}
LOSER = {"1-0": "black", "0-1": "white"}
REASONS = {"missing": "crash"} | {
    name: reason for reason, names in FORFEITS_ON.items() for name in names
}


def tournament_file(folder):
    """Only those that should lose on time have a time limit, so a busy machine changes nothing."""
    instant = build_instant_engine(folder)
    commands = {name: entrant(*name.split()) for name in REASONS if name != "missing"}
    commands["missing"] = "./missing"
    commands |= {f"sound {number}": instant for number in range(ENTRANTS - len(commands))}
    lines = ["depth = 1", "memory = 50", "margin = 50", "startup = 3", "sandbox = false"]
    for name, command in commands.items():
        lines += ["[[engine]]", f'name = "{name}"', f"command = {json.dumps(command)}"]
        if REASONS.get(name) == "time":
            lines.append("movetime = 50")
    (folder / "class.toml").write_text("\n".join(lines))
    return folder / "class.toml", list(commands)


@click.command(help=__doc__)
@click.option("--concurrency", default=4, show_default=True)
def main(concurrency):
    with tempfile.TemporaryDirectory() as name:
        path, names = tournament_file(Path(name))
        out = Path(name, "out")
        cost = measure([*REFEREE, "tournament", path, "--concurrency", concurrency, "--out", out])
        games = list(map(json.loads, (out / "games.jsonl").read_text().splitlines()))
    once = Counter((g["white"], g["black"]) for g in games) == Counter(permutations(names, 2))
    forfeits = [
        (game[side], reason)
        for game in games
        if "detail" in game
        for side, reason in (game.get("absent") or {LOSER[game["result"]]: game["reason"]}).items()
    ]
    unexpected = Counter((name, reason) for name, reason in forfeits if REASONS.get(name) != reason)
    print(f"{len(names)} entrants, {len(REASONS)} of them faulty or unruly: {len(games)} games")
    print(f"finished in {cost.seconds:.0f} s")
    print(f"forfeits: {dict(Counter(reason for _, reason in forfeits))}")
    print(f"unexpected forfeits: {dict(unexpected) or 'none'}")
    print(f"each game recorded once: {'yes' if once else 'NO'}")
    sys.exit(not once or bool(unexpected))


if __name__ == "__main__":
    main()
