"""A rubric: the requirements of an assignment, each with its points and the check that tries it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from velha_gui.classroom.marking.checks.bad_input import BadInput
from velha_gui.classroom.marking.checks.board import Board
from velha_gui.classroom.marking.checks.check import Check
from velha_gui.classroom.marking.checks.depth import MAX_DEPTH, Depth
from velha_gui.classroom.marking.checks.endings import Ending, Winner
from velha_gui.classroom.marking.checks.strength import Strength
from velha_gui.classroom.marking.checks.tactics import Blocks, Preference, Wins
from velha_gui.classroom.marking.checks.terms import Colours, Sizes, is_cube
from velha_gui.errors import InputError
from velha_gui.language import N_
from velha_gui.referee.config.class_file import keys_as_flags, load_toml
from velha_gui.referee.config.settings import flag
from velha_gui.validation import Parse, errors_in, field_values, refuse_unknown
from velha_protocol import Game
from velha_protocol.text import printable, quoted

CHECKS: dict[str, type[Check]] = {
    "board": Board,
    "bad-input": BadInput,
    "ending": Ending,
    "winner": Winner,
    "wins": Wins,
    "blocks": Blocks,
    "preference": Preference,
    "sizes": Sizes,
    "colours": Colours,
    "depth": Depth,
    "strength": Strength,
}
SHIPPED = {path.stem: path for path in sorted(Path(__file__).with_name("rubrics").glob("*.toml"))}
_SHIPPED_TITLES = (
    N_("Tic-tac-toe"),
    N_("Score Four"),
    N_("It asks again if a move is not a number"),
    N_("It asks again if a cell is taken"),
    N_("It asks again if a move is off the board"),
    N_("It plays to the end, and stops on a full board"),
    N_("With no win or block, it prefers the centre, then the corners"),
)
"""For the catalogues. The other titles in our rubrics are those of their checks."""
REST, REMARK = "rest", "remark"
"""These keys have a meaning of their own in the teacher's overrides."""

MAX_POINTS = 1000
_MAX_REQUIREMENTS = 50
_KEY = re.compile(r"\w[\w.-]{0,39}")
_Title = Annotated[str, Meta(max_length=200, extra={"needs": "text of up to 200 characters"})]


def as_number(value: object) -> object:
    """Points may be written in quotes, and then also with a decimal comma."""
    is_number = isinstance(value, str) and re.fullmatch(r"\s*\d+([.,]\d{1,2})?\s*", value)
    return float(str(value).replace(",", ".")) if is_number else value


class _Heading(Struct, rename="kebab"):
    title: _Title = ""
    game: Annotated[Game | None, Parse(lambda text: Game.parse(str(text)))] = None
    given_depth: Annotated[int | None, Meta(ge=0, le=MAX_DEPTH)] = None


class _Weight(Struct):
    points: Annotated[
        float,
        Meta(ge=0, le=MAX_POINTS, extra={"needs": f"a number from 0 to {MAX_POINTS}"}),
        Parse(as_number),
    ]
    title: _Title = ""


class Requirement(NamedTuple):
    title: str
    points: float
    check: Check


class Rubric(NamedTuple):
    source: str
    title: str
    game: Game | None
    depth: int | None
    """What the programs are given, except in the check of their depth."""
    requirements: dict[str, Requirement]

    def board_among(self, boards: Sequence[Game]) -> Game:
        """The class's board on which to mark. A rubric for one cube fits any other."""
        if not (boards := boards or list(filter(None, [self.game]))):
            raise InputError(f"{self.source} names no game: give --game")
        wanted = self.game or boards[0]
        cubes = [board for board in boards if is_cube(board) and is_cube(wanted)]
        with errors_in(self.source, InputError):
            if wanted not in boards and not cubes:
                raise ValueError(f"this rubric is for {wanted}, but the class plays {boards[0]}")
            board = wanted if wanted in boards else cubes[0]
            for key, requirement in self.requirements.items():
                with errors_in(f"[{key}]"):
                    requirement.check.require_fit(board)
        return board


def read_rubric(name: str) -> Rubric:
    """`name` is that of one of ours, or a file. Raises `InputError` for any mistake in it."""
    path = SHIPPED.get(name.lower(), Path(name))
    source = printable(name)
    if not path.exists():
        raise InputError(f"there is no rubric {source}: give {', '.join(SHIPPED)} or a TOML file")
    with errors_in(source, InputError):
        top = keys_as_flags(load_toml(path))
        tables = {key: value for key, value in top.items() if isinstance(value, dict)}
        settings = {key: value for key, value in top.items() if key not in tables}
        for key in (key for key, value in settings.items() if isinstance(value, list)):
            raise ValueError(f"{quoted(key)} is a list: begin each requirement with [ITS-KEY]")
        heading = _Heading(**field_values(_Heading, settings))
        if not 0 < len(tables) <= _MAX_REQUIREMENTS:
            raise ValueError(f"it needs from 1 to {_MAX_REQUIREMENTS} tables, such as [wins]")
        requirements = {key: _requirement(key, table) for key, table in tables.items()}
        if not (total := sum(each.points for each in requirements.values())):
            raise ValueError("its requirements have no points")
    for key, (title, points, check) in requirements.items():
        if isinstance(check, Strength):
            requirements[key] = Requirement(title, points, check.weighing(points / total))
    title = printable(heading.title or path.stem)
    return Rubric(source, title, heading.game, heading.given_depth, requirements)


def _requirement(key: str, table: dict[str, Any]) -> Requirement:
    with errors_in(f"[{printable(key, 60)}]"):
        if key in (REST, REMARK) or not _KEY.fullmatch(key):
            raise ValueError(f"a key is one short word, other than {REST} and {REMARK}")
        table = keys_as_flags(table)
        if "check" not in table and key not in CHECKS:
            raise ValueError(f"it needs a check, which is one of {', '.join(CHECKS)}")
        refuse_unknown([name := flag(str(table.pop("check", key)))], CHECKS, "check")
        kind = CHECKS[name]
        refuse_unknown(table, [*_Weight.__struct_fields__, *kind.__struct_encode_fields__])
        if "points" not in table:
            raise ValueError("it needs points, as in points = 2")
        own = {name: table.pop(name) for name in _Weight.__struct_fields__ if name in table}
        weight = _Weight(**field_values(_Weight, own))
        check = kind(**field_values(kind, table))
        return Requirement(printable(weight.title) or kind.title, weight.points, check)
