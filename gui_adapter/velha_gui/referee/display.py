"""What the user sees while an event runs: plain lines, or JSON at the end."""

import shlex
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import click

from velha_gui.language import ENGLISH, Language
from velha_gui.referee.config.event import Event
from velha_gui.results.restrictions import Restrictions
from velha_gui.results.summary import Summary, summarize
from velha_gui.results.tally import Plan, Tally
from velha_gui.results.text.headline import game_count
from velha_gui.results.text.tables import plain_text
from velha_protocol import Record
from velha_protocol.text import printable


class Display:
    """A line for each game. With `as_json`, standard output holds only the results."""

    def __init__(self, as_json: bool = False) -> None:
        self._as_json, self._played, self._total = as_json, 0, 0

    def say(self, line: str) -> None:
        click.echo(printable(line), err=self._as_json)

    @contextmanager
    def playing(self, tally: Tally, played: int, total: int) -> Iterator[None]:
        self._played, self._total = played, total
        yield

    def game_over(self, record: Record, duplicate: bool) -> None:
        self._played += 1
        if not self._as_json:
            self.say(f"[{self._played}/{self._total}] {game_line(record, duplicate)}")

    def summary(self, tally: Tally) -> None:
        if not self._as_json:
            click.echo()
        print_results(summarize(tally), self._as_json)


def print_results(summary: Summary, as_json: bool, tr: Language = ENGLISH) -> None:
    if as_json:
        print(summary.to_json(), flush=True)
    elif sys.stdout.isatty():
        from velha_gui.results.text.terminal import print_summary  # rich is slow to import

        print_summary(summary, tr)
    else:
        print(plain_text(summary, tr), end="", flush=True)


def announcement(event: Event, plan: Plan, out: Path) -> Iterator[str]:
    """What is about to be played."""
    boards = ", ".join(map(str, event.boards))
    most = "at most " if event.sprt or (event.rounds and plan.restrictions) else ""
    yield (
        f"{event.kind.capitalize()} of {len(event.entrants)} entrants at {boards}: "
        f"{most}{game_count(plan.games or 0)}, kept in {out}"
    )
    [(usual, _)] = Counter(each.limits for each in event.entrants.values()).most_common(1)
    odds = [
        f"{each.name}: {each.limits}" for each in event.entrants.values() if each.limits != usual
    ]
    yield f"Limits: {'; '.join([str(usual), *odds])}."
    if repeats := max(openings.repeats for openings in event.boards.values()):
        left_out = ENGLISH.plural("{count} opening", "{count} openings", repeats)
        yield f"Left out {left_out} that only repeated or mirrored another."
    if any(each.is_sandboxed for each in event.entrants.values()):
        yield "The entrants run in the sandbox."


def restriction_notes(
    event: Event, restrictions: Restrictions, apart: Set[frozenset[str]]
) -> Iterator[str]:
    """Who cannot play every game. `apart` has the pairs that cannot play each other."""
    groups = defaultdict(list)
    for name in filter(restrictions.__contains__, event.entrants):
        if color := restrictions[name].only_color:
            groups[f"Playing only {color.capitalize()}"].append(name)
        for board in restrictions[name].skipped_boards:
            groups[f"Not playing {board}"].append(name)
    ruled_out = Counter(chain(*apart))
    for name in event.entrants:
        if ruled_out[name] == len(event.entrants) - 1 or frozenset((name, event.first)) in apart:
            groups["With no possible opponent"].append(name)
    return (f"{heading}: {', '.join(names)}." for heading, names in groups.items())


def entry_changes(event: Event, earlier: Sequence[str]) -> Iterator[str]:
    if late := [name for name in event.entrants if name not in earlier]:
        yield f"Entering late{', from the next round' * bool(event.rounds)}: {', '.join(late)}."
    if gone := [name for name in earlier if name not in event.entrants]:
        fate = "Games already played stand" if event.rounds else "Their games no longer count"
        yield f"Withdrawn: {', '.join(gone)}. {fate}."


def changed_programs(changes: Mapping[str, Sequence[str]]) -> str:
    """`changes` has the files that differ, for each entrant."""
    lines = [
        f"the program of {name} has changed since it played: {printable(', '.join(files), 200)}"
        for name, files in changes.items()
    ]
    replay = shlex.join(word for name in changes for word in ("--replay", name))
    lines.append(f"To play those games again, add {replay}")
    lines.append("Or restore the files, or choose another --out.")
    return "\n".join(map(printable, lines))


def game_line(record: Record, duplicate: bool) -> str:
    cause = "neither started" if record.result == "*" else record.reason
    if detail := record.extra.get("detail"):
        cause += f": {detail}"
    if duplicate:
        cause += "; duplicate"
    return f"game {record.extra['id']}: {record.white} - {record.black} {record.result} ({cause})"
