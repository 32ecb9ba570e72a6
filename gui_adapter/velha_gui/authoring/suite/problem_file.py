"""The two kinds of file that hold problems: a table, and Pascal Pons's Connect Four sets."""

import csv
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from velha_gui.authoring.suite.problems import Problem
from velha_gui.errors import InputError
from velha_gui.files import read_rows
from velha_protocol import Game, Move, Position, Score
from velha_protocol.rules import CONNECT4, parse_moves
from velha_protocol.text import check_range, printable, quoted, whole_number

COLUMNS = ("game", "moves", "beads", "plies", "fastest", "outcome", "keeping", "good", "bad")
SUITES = {path.stem: path for path in sorted(Path(__file__).with_name("positions").glob("*.tsv"))}
"""The files that come with Velha, by name."""

_SEPARATORS = "\t;,|"
_COMMENT = re.compile(r"\s*(```|#(?!N/A|[A-Z/0]+[!?]))")  # but not a spreadsheet's #REF!
_CONNECT4_LINE = re.compile(r"\s*([0-9]+)\s+([+-]?[0-9]+)\s*")

Row = tuple[int, str]


def find_suite(name: str) -> Path:
    """The user's file of this name, or else one of `SUITES`."""
    if name in SUITES and not Path(name).is_file():
        return SUITES[name]
    if not os.path.lexists(name):
        raise InputError(f"{printable(name)} is no file, and not one of {', '.join(SUITES)}")
    return Path(name)


def read_problems(path: Path, game: Game) -> list[Problem]:
    """Every problem in the file. `game` is for a table that has no `game` column."""
    lines = [
        (number, line)
        for number, line in read_rows(path)
        if line.strip(f' "{_SEPARATORS}\xa0') and not _COMMENT.match(line)
    ]
    problems = []
    read, rows = _layout(lines, game)
    for number, line in rows:
        try:
            problems.append(read(number, line))
        except (ValueError, csv.Error) as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if not problems and read is not _connect4_line:
        raise InputError(f"{path} holds no position: its table has a heading, but no rows")
    if not problems:
        raise InputError(
            f"{path} holds no position: it needs a table whose heading names a `moves` column, "
            "or lines of Connect Four columns and a score, as in `4453 -2`"
        )
    return problems


def _layout(lines: list[Row], game: Game) -> tuple[Callable[[int, str], Problem], list[Row]]:
    """How to read one problem, and the lines that hold one. Titles may stand above a table."""
    for index, (_, line) in enumerate(lines):
        if "moves" in line.lower():
            separator = max(_SEPARATORS, key=line.count)
            cells = (cell.strip().strip('"').strip() for cell in line.lower().split(separator))
            if "moves" in (heading := list(cells)):
                return partial(_table_row, heading, separator, game), lines[index + 1 :]
    return _connect4_line, lines if any(_CONNECT4_LINE.fullmatch(s) for _, s in lines) else []


def _table_row(heading: list[str], separator: str, game: Game, number: int, line: str) -> Problem:
    row = _cells(heading, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
    position = _unfinished(Position(row["game"] or game, row["moves"]))
    named = row["fastest"] or row["keeping"], row["good"], row["bad"]
    best, good, bad = (tuple(parse_moves(text)) for text in named)
    for move in best + good + bad:
        position.landing(move)  # which refuses an illegal one
    group, plies = _number(row, "beads"), _number(row, "plies")
    if group not in (None, len(position.moves)):
        raise ValueError(f"beads is {group}, but there are {len(position.moves)} moves")
    if plies is not None and check_range("plies", plies, 1, position.game.cells) % 2 == 0:
        raise ValueError(f"a win takes an odd number of plies, not {plies}")
    score = Score("mate", (plies + 1) // 2) if plies else _outcome(row["outcome"])
    moves = tuple(position.moves)
    return Problem(number, position.game, moves, group, plies, score, best, good, bad)


def _cells(heading: list[str], cells: list[str]) -> dict[str, str]:
    """A row's cell under each of `COLUMNS`. Other columns are ignored."""
    if any(cell.strip() for cell in cells[len(heading) :]):
        raise ValueError(
            f"{len(cells)} cells stand under {len(heading)} headings: "
            "separate the columns with tabs, or put the moves in double quotes"
        )
    if twice := [name for name in COLUMNS if heading.count(name) > 1]:
        raise ValueError(f"the table has two columns called {twice[0]}")
    row = dict(zip(heading, cells, strict=False))
    return {name: row.get(name, "").strip() for name in COLUMNS}


def _number(row: dict[str, str], name: str) -> int | None:
    """Data tools write 3 as 3.0 in a column that has gaps, and spreadsheets as 3E+00."""
    text = row[name]
    with suppress(ValueError):
        text = f"{float(text):.15g}"
    return whole_number(text, name) if text else None


def _outcome(text: str) -> Score | None:
    if not text:
        return None
    if text.lower() not in ("win", "draw", "loss"):
        raise ValueError(f"the outcome must be win, draw or loss, not {quoted(text)}")
    return Score.parse(text)


def _connect4_line(number: int, line: str) -> Problem:
    """Pons scores a win as 22 minus the winner's beads at the end, and a loss as its negative."""
    match = _CONNECT4_LINE.fullmatch(line)
    if not match:
        raise ValueError(f"{quoted(line)} is not the columns played and a score, as in `4453 -2`")
    position = _unfinished(Position(CONNECT4, [Move(int(column), 1) for column in match[1]]))
    beads, score = len(position.moves), whole_number(match[2], "the score")
    moves_left = 22 - abs(score) - (beads + (score < 0)) // 2
    if score and moves_left < 1:
        raise ValueError(f"no position of {beads} beads has the score {score}")
    truth = Score("mate", moves_left if score > 0 else -moves_left) if score else Score("draw")
    return Problem(number, position.game, tuple(position.moves), score=truth)


def _unfinished(position: Position) -> Position:
    if position.is_over:
        raise ValueError("these moves end the game, so there is nothing to ask")
    return position
