"""A game as it is stored: one line of JSON."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from velha_protocol.files import StrPath
from velha_protocol.rules import Game, IllegalMoveError, Position, as_game
from velha_protocol.rules.notation import Move, as_moves, format_moves
from velha_protocol.text import Cause, printable, quoted

FORMAT = 1
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
FORFEITS = ("illegal", "time", "crash", "protocol")
REASONS = ("line", "full", "resigned", "unfinished", *FORFEITS)

_TEXT_KEYS = ("game", "white", "black", "result", "reason")
_KEYS = ("format", "moves", *_TEXT_KEYS)

_parse_move = lru_cache(maxsize=256)(Move.parse)  # it nearly halves the time to read records


class RecordError(ValueError):
    """A stored game cannot be read. The message says where, and why."""


def at_line(line: int, cause: object) -> RecordError:
    return RecordError(Cause("line {line}: {cause}", line=line, cause=cause))


@contextmanager
def naming_file(path: StrPath) -> Iterator[None]:
    """Put the file's name before the error of a game that is read from it."""
    try:
        yield
    except ValueError as error:
        name = printable(os.fspath(path))
        raise RecordError(Cause("{file}, {cause}", file=name, cause=error)) from None


@dataclass(frozen=True, slots=True)
class Record:
    """One game, finished or not."""

    game: Game
    white: str
    black: str
    moves: tuple[Move, ...] = ()
    result: str = "*"
    reason: str = "unfinished"
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Every further key of the stored line, kept as it is."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "game", as_game(self.game))
        if type(self.moves) is not tuple or set(map(type, self.moves)) - {Move}:
            try:
                object.__setattr__(self, "moves", as_moves(self.moves))
            except (TypeError, ValueError) as error:
                raise RecordError(f"cannot read the moves: {error}") from None
        _check_one_of("result", self.result, RESULTS)
        _check_one_of("reason", self.reason, REASONS)
        if taken := self.extra.keys() & _KEYS:
            raise RecordError(f"{quoted(min(taken))} cannot be an extra key")

    @classmethod
    def from_position(cls, position: Position, white: str = "white", black: str = "black") -> Self:
        """The game that led to a position, with the result that the board shows."""
        if position.start_fen:
            raise RecordError(
                Cause("a record needs every move, and this position began from a fen")
            )
        reason = "line" if position.winner else "full" if position.is_over else "unfinished"
        return cls(position.game, white, black, tuple(position.moves), position.result, reason)

    def position(self) -> Position:
        """The position after the last move."""
        position = Position(self.game)
        for ply, move in enumerate(self.moves, 1):
            try:
                position.push(move)
            except IllegalMoveError as error:
                raise RecordError(Cause("at ply {ply}, {cause}", ply=ply, cause=error)) from None
        return position

    @classmethod
    def from_json(cls, line: str) -> Self:
        """Read one stored line. Its moves are not replayed: `position` does that."""
        fields = _json_object(line)
        check_format(fields.get("format"))
        for key in _TEXT_KEYS:
            if not isinstance(fields.get(key), str):
                raise RecordError(Cause("'{key}' is missing, or is not text", key=key))
        moves = fields.get("moves")
        if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
            raise RecordError(Cause("'moves' is missing, or is not a list such as [\"(1,1)\"]"))
        try:
            game, parsed = Game.parse(fields["game"]), tuple(map(_parse_move, moves))
        except ValueError as error:
            raise RecordError(*error.args) from None
        white, black = _encodable(fields["white"]), _encodable(fields["black"])
        result, reason = fields["result"].strip(), fields["reason"].strip().lower()
        extra = {key: value for key, value in fields.items() if key not in _KEYS}
        return cls(game, white, black, parsed, result, reason, extra)

    def to_json(self) -> str:
        """The stored line, without its newline."""
        fields = {
            "format": FORMAT,
            "game": str(self.game),
            "white": self.white,
            "black": self.black,
            "moves": format_moves(self.moves).split(),
            "result": self.result,
            "reason": self.reason,
            **self.extra,
        }
        line = _encodable(json.dumps(fields, ensure_ascii=False))
        for separator in "\x85\u2028\u2029":  # some readers would end the line there
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        return line


def replay(record: Record) -> Position:
    """The position after the last move, unless it contradicts the record's result."""
    position = record.position()
    if position.result != record.result and (position.is_over or record.reason in ("line", "full")):
        raise RecordError(
            Cause(
                "the game's result is {result} ({reason}), but its moves give {actual}",
                result=record.result,
                reason=record.reason,
                actual=position.result,
            )
        )
    return position


def _check_one_of(name: str, value: object, known: tuple[str, ...]) -> None:
    if value not in known:
        raise RecordError(
            Cause(
                "the {key} {value} is not one of {known}",
                key=name,
                value=quoted(str(value)),
                known=", ".join(known),
            )
        )


def check_format(version: object) -> None:
    """Refuse a stored game of a format that we do not know."""
    if type(version) is not int or version < 1:
        raise RecordError(Cause("'format' is missing, or is not a version number"))
    if version > FORMAT:
        raise RecordError(
            Cause(
                "the game is in format {version}, "
                "and this Velha reads up to {newest}: upgrade Velha",
                version=version,
                newest=FORMAT,
            )
        )


def _json_object(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        column = getattr(error, "colno", 1)
        raise RecordError(
            Cause("not a game record: bad JSON at character {column}", column=column)
        ) from None
    if not isinstance(fields, dict):
        raise RecordError(Cause("not a game record: expected a JSON object"))
    return fields


def _encodable(text: str) -> str:
    """Python holds a command line's stray bytes as lone surrogates, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()
