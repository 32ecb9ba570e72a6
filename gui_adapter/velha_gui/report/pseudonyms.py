"""An event without a trace of who took part, for publishing."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count

from velha_gui.language import Language
from velha_gui.results.played_game import COLORS, PlayedGame
from velha_gui.results.standings import Standing
from velha_protocol import Record, Score


def pseudonyms(standings: Sequence[Standing], tr: Language) -> dict[str, str]:
    """By place, so that the alphabet gives nobody away."""
    rows = sorted(standings, key=lambda row: (row.rank, sha256(ascii(row.name).encode()).digest()))
    digits = len(str(len(rows)))
    return {
        row.name: tr("Entrant {number}", number=f"{number:0{digits}}")
        for number, row in enumerate(rows, 1)
    }


def disguised(records: Iterable[Record], names: Mapping[str, str]) -> list[Record]:
    """The games are numbered anew, since the referee pairs in the order of the alphabet."""

    def order(game: PlayedGame) -> tuple[object, ...]:
        players = [names[name] for name in game.players]
        return game.number("round") or 0, str(game.record.game), sorted(players), players

    games = sorted(map(PlayedGame, records), key=order)
    pairs = dict(zip(dict.fromkeys(game.number("pair") for game in games), count(1)))
    return [_disguised(game, names, number, pairs) for number, game in enumerate(games, 1)]


def _disguised(
    game: PlayedGame, names: Mapping[str, str], number: int, pairs: Mapping[int | None, int]
) -> Record:
    """Only figures are copied. A forfeit's account may quote a path, or a program's greeting."""
    record, pair, bye = game.record, game.number("pair"), game.bye
    absent = zip(COLORS, map(game.absent.get, game.players), strict=True)
    extra: dict[str, object] = {
        "id": number,
        "pair": pair and pairs[pair],
        "round": game.number("round"),
        "opening": game.number("opening"),
        "times": game.times,
        "scores": list(map(_score, game.scores)),
        "absent": {color: reason for color, reason in absent if reason},
        "bye": bye and {"name": names[bye[0]], "points": bye[1]},
    }
    for key in ("out_of_turn", "late", "stray"):
        extra[key] = dict(zip(COLORS, game.by_side(key), strict=True))
    white, black = (names[name] for name in game.players)
    kept = {key: value for key, value in extra.items() if value}
    return Record(record.game, white, black, record.moves, record.result, record.reason, kept)


def _score(text: str | None) -> str | None:
    with suppress(ValueError):
        return text and str(Score.parse(text))
    return None
