"""The arguments of `velha-adapter`: a dialect as options, and then the program's own command."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from velha_gui.console.dialect import Dialect
from velha_gui.console.drawing import Drawing

ADAPTER = "velha-adapter"


def _option(name: str, metavar: str, about: str, **how: Any) -> click.Option:
    words = len(metavar.split())
    shape: dict[str, Any] = {"nargs": words, "metavar": metavar} if words else {"is_flag": True}
    return click.Option([name], help=about, **shape, **how)


SETTINGS = {"help_option_names": ["-h", "--help"], "allow_interspersed_args": False}
PARAMETERS = (
    click.Argument(["command"], nargs=-1, required=True, metavar="-- PROGRAM [ARGUMENT]..."),
    _option(
        "--start", "LINE", "Each line to type at the start [{n} {color} {depth}].", multiple=True
    ),
    _option("--start-as-white", "LINE", "In place of --start, when it plays White.", multiple=True),
    _option("--arguments", "WORD", "Each word to add to the program's command.", multiple=True),
    _option("--no-start", "", "The program asks nothing at the start."),
    _option("--colors", "WHITE BLACK", "The words for {color} [brancas pretas]."),
    _option("--depth", "D", "The depth to give when `go` names none [2].", type=click.IntRange(0)),
    _option("--only-n", "N", "The program plays no other board.", type=click.IntRange(1)),
    _option("--only-game", "GAME", "The same for any board, as in classic or connect4."),
    _option(
        "--only-color", "COLOR", "It plays no other colour.", type=click.Choice(["white", "black"])
    ),
    _option("--lot", "", "It draws lots for who starts: start it again until they fall right."),
    _option("--reply", "PROMPT LINE", "Type this whenever it asks that.", multiple=True),
    _option("--move", "LINE", "Each line to type for a move [({x},{y})].", multiple=True),
    _option("--says", "TEXT", "How it names its move, as in 'jogo {x} {y}'.", multiple=True),
    _option("--pattern", "REGEX", "The same, with two groups, or groups called x and y."),
    _option("--draws", "AXES EMPTY BEAD BEAD", "It only draws the board, as in '-z y x' . X O."),
    _option(
        "--picture", "LINE", "Each line of its empty board, as in '{.}|{.}|{.}'.", multiple=True
    ),
    _option("--axes", "AXES", "The order of the picture's cells [-z y x]."),
    _option("--by-words", "", "Match the picture word by word, not column by column."),
    _option("--ends", "TEXT", "What it prints in place of its last move.", multiple=True),
    _option("--echoes", "", "It repeats our move in the same words as its own."),
    _option("--last", "", "Of several moves that it names, the last is its own."),
    _option("--from-zero", "", "The program counts from 0."),
    _option("--show", "", "Copy the dialogue to standard error."),
)


def dialect_from(options: Mapping[str, Any]) -> Dialect:
    """The dialect that the values of `PARAMETERS` describe."""
    keys = zip(Dialect.__struct_fields__, Dialect.__struct_encode_fields__, strict=True)
    fields = {name: options[key.replace("-", "_")] for name, key in keys}
    given = {name: value for name, value in fields.items() if value not in (None, ())}
    if options["no_start"]:
        given.setdefault("start", ())
    if "draws" in given:
        given["draws"] = Drawing(*given["draws"])
    return Dialect(**given)


def parse_arguments(words: Sequence[str]) -> tuple[tuple[str, ...], Dialect]:
    """The program's command and dialect. Bad options are ignored: the adapter will report them."""
    parser = click.Command(ADAPTER, dict(SETTINGS), params=[*PARAMETERS], add_help_option=False)
    options = parser.make_context(ADAPTER, [*words], resilient_parsing=True).params
    return options["command"] or (), dialect_from(options)


def options_for(dialect: Dialect) -> list[str]:
    words = [] if dialect.start else ["--no-start"]
    for key, value in dialect.changes().items():
        if key in ("arguments", "start", "start-as-white", "move", "says", "picture", "ends"):
            words += [f"--{key}={line}" for line in value]
        elif key == "reply":
            words += [word for pair in value for word in ("--reply", *pair)]
        elif isinstance(value, tuple):
            words += [f"--{key}", *value]
        else:
            words.append(f"--{key}" if value is True else f"--{key}={value}")
    return words
