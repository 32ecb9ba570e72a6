"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

Item = TypeVar("Item")
_LOG_INTERVAL = 30


def progress(items: Iterable[Item], count: int, label: str) -> Iterator[Item]:
    if sys.stderr.isatty():
        with click.progressbar(items, count, label, file=sys.stderr) as bar:
            yield from bar
        return
    last_said = -float("inf")
    for done, item in enumerate(items, 1):
        if time.monotonic() - last_said > _LOG_INTERVAL:
            last_said = time.monotonic()
            click.echo(f"{label} {done}/{count}", err=True)
        yield item
