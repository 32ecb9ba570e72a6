"""How many real console programs enter unaided, and how long that takes.

    python tests/benchmarks/real_programs.py FOLDER... [--out DIR]

Each FOLDER is named after a game (`classic`, `connect4`, `n4`), and has one subfolder for each
program. They are strangers' code: read them first. They run only in the sandbox.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path


def enter(folder, out):
    game = folder.name.replace("n4", "n=4")
    referee = [sys.executable, "-m", "velha_gui.cli.referee"]
    subprocess.run([*referee, "enter", folder, "--out", out, "--game", game], check=True)
    tables = tomllib.loads((out / "class.toml").read_text("utf-8"))
    return len(tables.get("engine", [])), len(tables.get("left-out", []))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, help="Keep the class folders here.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        started, rows = time.monotonic(), []
        for number, folder in enumerate(options.folders):
            out = (options.out or Path(scratch)) / f"{number}-{folder.name}"
            rows.append((folder, *enter(folder.resolve(), out)))
        seconds = time.monotonic() - started
    for folder, entered, left_out in rows:
        print(f"{folder}: {entered} of {entered + left_out}")
    entered, left_out = (sum(column) for column in list(zip(*rows, strict=True))[1:])
    print(f"Entered: {entered} of {entered + left_out}, in {seconds:.0f} s.")


if __name__ == "__main__":
    main()
