"""Games and positions from outside: our records, our PGN, typed moves, or a fen."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from velha_protocol.files import MAX_TEXT_BYTES, decode
from velha_protocol.records.jsonl import read_records
from velha_protocol.records.pgn import parse_pgn
from velha_protocol.records.record import Record, RecordError
from velha_protocol.rules.geometry import pegs
from velha_protocol.rules.position import Position
from velha_protocol.rules.settings import CLASSIC, CONNECT4, DEFAULT_GAME, Game
from velha_protocol.text import printable

_RECORDS = re.compile(rb'[^!-~]*+\{[^!-~]*+"')  # in any encoding
_PGN_TAG = re.compile(r'^[ \t]*\[\s*\w+\s*["“]', re.MULTILINE)
_SETTINGS = re.compile(r"\A\s*((?:n|game|width|length|height|k)[ \t]*=.*|classic|connect4)", re.I)
_FEN = re.compile(r"(?:fen\s+)?([wb-][wb,/-]*|[a-z-]\S*/\S*)", re.IGNORECASE)
_COMMENT = re.compile(r"(```|#(?!N/A|[A-Z/0]+[!?])).*")  # a spreadsheet's #REF! is a lost move
_NUMBERING = re.compile(r"^[ \t]*\d+[):]", re.MULTILINE)
_NUMBER = r"(?<![\w+/-])(\d++)(?![.\w/-])"  # on its own: neither "12." nor a part of "1-0"
_PAIR = re.compile(rf"(\( *+)?{_NUMBER}(?: *+[,;] *+| ++){_NUMBER}(?(1) *+\))")
_PEG_OR_NUMBER = re.compile(rf"\([^()\n]*+\)|{_NUMBER}")


def load_game(path: Path, game: Game | None, number: int | None) -> tuple[Record, int]:
    """A file's game `number`, or else its last; and how many games it holds."""
    chosen, count = None, 0
    for count, record in enumerate(_games(path, game or DEFAULT_GAME), 1):
        if number in (None, count):
            chosen = record
    name = printable(str(path))
    if not count:
        raise RecordError(f"{name} holds no whole game and no moves")
    if chosen is None:
        raise RecordError(f"{name} has no game {number}: its last is game {count}")
    if game not in (None, chosen.game):
        raise RecordError(f"{name} holds a game of {chosen.game}, not of {game}")
    return chosen, count


def typed_position(text: str, game: Game | None) -> Position:
    """The position after some typed moves, or that of a fen. Raises `ValueError`."""
    if fen := _FEN.fullmatch(text.strip()):
        return Position.from_fen(game or _game_of(fen[1]), fen[1])
    try:
        records = list(_typed_games(text, game or DEFAULT_GAME))
    except RecordError as error:
        raise ValueError(str(error).removeprefix("line 1: ")) from None
    return records[-1].position() if records else Position(game or DEFAULT_GAME)


def _game_of(fen: str) -> Game:
    """A fen shows the rows and pegs; a square board is taken for a cube."""
    rows = fen.split("/")
    shape = (rows[0].count(",") + 1, len(rows))
    if shape == (7, 1):
        return CONNECT4
    return Game.parse(f"n={len(rows)}") if shape[0] == shape[1] else DEFAULT_GAME


def _games(path: Path, game: Game) -> Iterator[Record]:
    with path.open("rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    if _RECORDS.match(data):
        yield from read_records(path, check_moves=len(data) <= MAX_TEXT_BYTES)
        return
    if len(data) > MAX_TEXT_BYTES:
        raise RecordError(f"{printable(str(path))} is above 16 MB, the most for PGN or moves")
    try:
        text = decode(data)
        yield from parse_pgn(text, game) if _PGN_TAG.search(text) else _typed_games(text, game)
    except ValueError as error:
        raise RecordError(f"{printable(str(path))}, {error}") from None


def _typed_games(text: str, game: Game) -> Iterable[Record]:
    """Rewrite what a person typed as PGN, line for line, so that one reader checks both."""
    text = _COMMENT.sub("", text).replace("#", " ")
    if settings := _SETTINGS.match(text):
        game = Game.parse(settings[1])
        text = text.replace(settings[1], "", 1)
    text = re.sub("[\"'“”\t\xa0]", " ", _NUMBERING.sub("", text))
    if game == CLASSIC or game.length == 1:
        text = _numbered_pegs(text, game)
    else:
        text = _PAIR.sub(r" (\2,\3) ", text)
    return parse_pgn(text.replace(";", " "), game)


def _numbered_pegs(text: str, game: Game) -> str:
    """Where one number names a move, only a pair in brackets is a peg."""
    by_number = {str(number): str(peg) for number, peg in enumerate(pegs(game), 1)}
    return _PEG_OR_NUMBER.sub(lambda found: f" {by_number.get(found[0], found[0])} ", text)
