"""How long velha-referee takes for `--help` and for a short match, start and end included.

Usage: python tests/benchmarks/referee_startup.py [--runs N] [REFEREE]...

Each REFEREE is the path of another installation's command, which is timed in turn with ours.
"""

import shutil
import statistics
import subprocess
import sysconfig
import tempfile
import time

import click

OURS = shutil.which("velha-referee", path=sysconfig.get_path("scripts"))
COMMANDS = ("--help", "match velha-engine velha-engine --games 2 --depth 1")


def milliseconds(referee, arguments):
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        subprocess.run([referee, *arguments.split()], cwd=folder, capture_output=True, check=True)
        return (time.perf_counter() - started) * 1000


@click.command(help=__doc__)
@click.argument("others", nargs=-1, type=click.Path(exists=True, resolve_path=True))
@click.option("--runs", default=40, show_default=True)
def main(others, runs):
    referees = [OURS, *others]
    for arguments in COMMANDS:
        rounds = [[milliseconds(each, arguments) for each in referees] for _ in range(runs)]
        print(arguments)
        for referee, times in zip(referees, zip(*rounds, strict=True), strict=True):
            print(f"  {statistics.median(times):6.0f} ms  {referee}")


if __name__ == "__main__":
    main()
