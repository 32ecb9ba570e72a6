"""Tells on standard error how far `prove` has come."""

import shutil
import sys
import time
from collections.abc import Iterable

import click

from velha_engine.proving.jobs import DRAWN, LOST, WON
from velha_engine.proving.run import Run
from velha_engine.proving.tree import Node
from velha_protocol.rules import after

_INTERVALS = {True: 0.5, False: 30}
"""Seconds between two reports, on a terminal and in a log."""
_UNITS = (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60), ("s", 1))
_KNOWN = {
    (WON, WON): "loses",
    (DRAWN, DRAWN): "draws",
    (LOST, LOST): "wins",
    (DRAWN, WON): "does not win",
    (LOST, DRAWN): "does not lose",
    (LOST, WON): "open",
}
"""What a position's bounds say of the move that led to it."""


def follow(run: Run, jobs: Iterable[None]) -> None:
    """Report now and then; and after Ctrl-C, say what is known of each first move."""
    try:
        _report_during(run, jobs)
    except KeyboardInterrupt:
        run.tree.refit()
        report = [_status(run), *_first_moves(run), "The same command resumes."]
        click.echo("\n".join(report), err=True)
        raise


def _report_during(run: Run, jobs: Iterable[None]) -> None:
    on_terminal, last = sys.stderr.isatty(), time.monotonic()
    try:
        for _ in jobs:
            if time.monotonic() - last < _INTERVALS[on_terminal]:
                continue
            last = time.monotonic()
            if on_terminal:
                status = _status(run)[: shutil.get_terminal_size().columns - 1]
                click.echo(f"\r{status}\x1b[K", nl=False, err=True)
            else:
                click.echo(_status(run), err=True)
    finally:
        if on_terminal:
            click.echo("\r\x1b[K", nl=False, err=True)


def spent(run: Run) -> str:
    return f"{run.nodes:.2g} nodes in {_duration(run.seconds)}"


def _status(run: Run) -> str:
    tree = run.tree
    question = f"{tree.attacker.value.title()} wins? {min(tree.attacker_chance, 0.99):.0%}"
    return f"{spent(run)}. {question}. Left: {_left(run, tree.root)}"


def _first_moves(run: Run) -> Iterable[str]:
    for move in run.start.legal_moves() if run.tree.root.expanded else ():
        node = run.tree.find(after(run.start, move))
        known = _KNOWN[node.lower, node.upper] if node else "loses"
        left = f", {_left(run, node)}" if node and run.tree.is_open(node) else ""
        yield f"  {move} {known}{left}"


def _left(run: Run, node: Node) -> str:
    nodes = run.tree.work_left(node)
    return f"about {nodes:.0e} nodes, {_duration(nodes * run.seconds / max(run.nodes, 1))}"


def _duration(seconds: float) -> str:
    unit, size = next((each for each in _UNITS if seconds >= 2 * each[1]), _UNITS[-1])
    return f"{seconds / size:.3g} {unit}"
