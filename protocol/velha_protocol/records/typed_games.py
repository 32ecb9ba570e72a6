"""Games as people type them: perhaps a title and the settings, then moves or a fen."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from velha_protocol.records.pgn import GLYPH
from velha_protocol.records.record import Record, replay
from velha_protocol.records.typed_moves import read_moves
from velha_protocol.rules import CONNECT4, DEFAULT_GAME, Game, Position
from velha_protocol.rules.notation import not_a_move
from velha_protocol.text import Cause, quoted

# A spreadsheet's error, such as #REF!, stands where a move was lost. It is not a comment.
_COMMENT = re.compile(r"(?:```|%|#(?!N/A|[A-Z/0]+[!?])).*|\{[^{}]*+\}")
# A question mark that stands alone may also be a lost move.
_ANNOTATION = re.compile(rf"(?<=[)\d])(?:(?: ++(?!\?++(?!\S)))?(?:{GLYPH})++(?![^\s,;(]))++")
_SETTINGS = re.compile(r"\b(?:(?:n|game|width|length|height|k) *+= *+\w++ *+)+", re.IGNORECASE)
_FEN = re.compile(r"\s*+(?:fen:?\s+)?([wb-][wb,/\s-]*+|[a-z-][^\s/]*+/\S*+\s*+)", re.IGNORECASE)
_RESULT = re.compile(r"(?<![^\s)])(1-0|0-1|1[/\u2044]2-1[/\u2044]2|\*)(?!\S)")
_WORD = re.compile(r"[^\W\d_]{2}|^\W*x\W+y\b", re.IGNORECASE)
_MOVE = re.compile(
    r"""  \(\s*+\d | [#{] | \b[1-7]{3,}\b | \b[a-p]\d\d?\W++[a-p]\d\d?\b
        | (?<![\w/:.-]) \d\d? (?: [ ]*+[,;][ ]*+ | [.-] | [ ]++ ) \d\d?\b (?![/:-]|\.\d)""",
    re.VERBOSE,
)
_LABEL = re.compile(r"^\s*+(?:moves|jogadas|lances|käigud)\b\s*+:?(?=\s*+[(\d])", re.I)
_SWAPPED_AXES = re.compile(
    r"\b(y\W+x|(z|level|n[ií]vel|andar)\W+[xy]|(row|linha)\W+col\w*)\b", re.I
)
_GAME_NAMES = {r"connect[ -]?(4|four)": "game=connect4", "tic.tac.toe|^ *classic": "game=classic"}


def typed_games(text: str, game: Game | None) -> Iterator[Record | Position]:
    """A result ends each game but the last. A `ValueError` names the line at fault."""
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _ANNOTATION.sub("", text)
    rows = re.sub("[\"'“”\t|]", " ", unicodedata.normalize("NFKC", text)).split("\n")
    title = ""
    for index, row in enumerate(rows):
        if not row or row.isspace():
            continue
        for name, meaning in () if "=" in row else _GAME_NAMES.items():
            row = re.sub(name, meaning, row, flags=re.IGNORECASE)
        if settings := _SETTINGS.search(row):
            game, row = Game.parse(settings[0]), row.replace(settings[0], "", 1)
        rows[index] = row = _LABEL.sub("", row)
        if _FEN.fullmatch(row) or (row.strip(" ,;=-_") and not is_title(row)):
            break
        title, rows[index] = title or row.strip(" ,;=-_"), ""
    body, first_row = "\n".join(rows), 1
    if fen := _FEN.fullmatch(body):
        board = _without_spaces(fen[1])
        yield Position.from_fen(game or _game_of(board), board)
        return
    if title and not body.strip():
        raise not_a_move(title)
    parts = _RESULT.split(body)
    for moves, result in zip(parts[::2], [*parts[1::2], ""], strict=True):
        if result or moves.strip(" \n,;"):
            yield _record(read_moves(moves, game or DEFAULT_GAME, first_row), result)
        first_row += moves.count("\n")


def typed_position(text: str, game: Game | None) -> Position:
    """The position after some typed moves, or that of a fen. Raises `ValueError`."""
    try:
        found = list(typed_games(text, game)) or [Position(game or DEFAULT_GAME)]
    except ValueError as error:
        fields = getattr(error.args[0], "fields", {})  # on the first line, its number is no help
        raise fields["cause"] if fields.get("line") == 1 else error from None
    if len(found) > 1:
        raise several_games(text)
    return found[0].position() if isinstance(found[0], Record) else found[0]


def several_games(text: str) -> ValueError:
    return ValueError(Cause("{text} holds more than one game", text=quoted(text)))


def is_title(row: str) -> bool:
    """Whether it has words, but nothing like a move, and no heading that puts y before x."""
    return bool(_WORD.search(row)) and not (_MOVE.search(row) or _SWAPPED_AXES.search(row))


def _record(position: Position, result: str) -> Record:
    record, result = Record.from_position(position), result.replace("\u2044", "/")
    if result not in ("", "*"):
        record = replace(
            record, result=result, reason="resigned" if record.result == "*" else record.reason
        )
        replay(record)
    return record


def _without_spaces(fen: str) -> str:
    """In a typed fen, a space may stand for a comma, and a line break for a slash."""
    rows = filter(None, map(str.strip, re.split("[/\n]", fen)))
    return "/".join(
        re.sub(", | ,|,| ", ",", " ".join(row.split()).replace(" , ", ",")) for row in rows
    )


def _game_of(fen: str) -> Game:
    """A fen shows the rows and pegs; a square board is taken for a cube."""
    rows = fen.split("/")
    shape = (rows[0].count(",") + 1, len(rows))
    if shape == (7, 1):
        return CONNECT4
    return Game.parse(f"n={len(rows)}") if shape[0] == shape[1] else DEFAULT_GAME
