"""How fast velha-engine starts and how much memory it takes, against the targets for both.

Usage: python tests/benchmarks/startup.py [--runs N] [--hash MB]      (Linux or macOS)
"""

import os
import statistics
import subprocess
import sys
import time

import click

ENGINE = [sys.executable, "-m", "velha_engine"]
BASELINE = [sys.executable, "-c", "import click"]
MAX_RATIO = 2
MAX_OVERHEAD_MB = 40


def time_baseline():
    started = time.perf_counter()
    subprocess.run(BASELINE, check=True)
    return time.perf_counter() - started


def time_to_readyok():
    started = time.perf_counter()
    with subprocess.Popen(ENGINE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        engine.stdin.write(b"isready\n")
        engine.stdin.flush()
        if b"readyok\n" not in engine.stdout:
            raise click.ClickException("the engine ended without readyok")
        return time.perf_counter() - started


def peak_megabytes(hash_size, nodes):
    """The most resident memory over a search long enough to touch all of the table."""
    command = [*ENGINE, f"--option=Hash={hash_size}", "--option=Book=false"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as engine:
        engine.stdin.write(f"go nodes {nodes}\nnewgame\ngo solve nodes {nodes}\n".encode())
        engine.stdin.close()
        _, status, usage = os.wait4(engine.pid, 0)
    if status:
        raise click.ClickException("the engine failed")
    return usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


@click.command(help=__doc__)
@click.option("--runs", default=30, show_default=True)
@click.option("--hash", "hash_size", default=64, show_default=True, help="Hash, in MB.")
@click.option("--nodes", default=5_000_000, show_default=True)
def main(runs, hash_size, nodes):
    pairs = [(time_baseline(), time_to_readyok()) for _ in range(runs)]
    baseline, ready = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    print(f"import click      {baseline:6.1f} ms  (median of {runs})")
    print(f"start to readyok  {ready:6.1f} ms  {ready / baseline:.2f} times; target {MAX_RATIO}")
    peak = peak_megabytes(hash_size, nodes)
    print(
        f"peak memory       {peak:6.1f} MB  Hash {peak - hash_size:+.1f}; target +{MAX_OVERHEAD_MB}"
    )


if __name__ == "__main__":
    main()
