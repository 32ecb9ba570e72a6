"""The processor time of `verify --certify` beside that of `verify`, the engine's included.

Usage: python tests/benchmarks/certifying.py PROOF [OPTION OF VERIFY]...
"""

import resource
import subprocess
import sys


def seconds(*arguments):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "velha_gui.cli.referee", "verify", *arguments]
    subprocess.run([*command, "--concurrency=1"], check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


if __name__ == "__main__":
    solving, certifying = seconds(*sys.argv[1:]), seconds(*sys.argv[1:], "--certify")
    print(f"{certifying:.1f} s against {solving:.1f} s: {certifying / solving:.2f} times as long")
