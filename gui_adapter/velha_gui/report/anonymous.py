"""An event for publishing, in which pseudonyms take the place of all names."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import count

from velha_gui.language import Language
from velha_gui.results.played_game import COLORS, PlayedGame
from velha_gui.results.standings import Standing
from velha_protocol import Record


def make_pseudonyms(standings: Sequence[Standing], tr: Language) -> dict[str, str]:
    """Numbered by place. A shared place is ordered by a hash, which reveals nothing of a name."""
    rows = sorted(standings, key=lambda row: (row.rank, sha256(ascii(row.name).encode()).digest()))
    digits = len(str(len(rows)))
    return {
        row.name: tr("Entrant {number}", number=f"{number:0{digits}}")
        for number, row in enumerate(rows, 1)
    }


def anonymous_entrants(entrants: Iterable[str], names: Mapping[str, str]) -> list[str]:
    """Only a match keeps the order of entry, because its Elo is that of the first."""
    hidden = [names[name] for name in entrants if name in names]
    return hidden if len(hidden) == 2 else sorted(hidden)


def anonymous_records(records: Iterable[Record], names: Mapping[str, str]) -> list[Record]:
    """The games get new numbers, because the referee's follow the alphabetical order of names."""

    def order(game: PlayedGame) -> tuple[object, ...]:
        players = [names[name] for name in game.players]
        return game.number("round") or 0, str(game.record.game), sorted(players), players

    games = sorted(map(PlayedGame, records), key=order)
    pairs = dict(zip(dict.fromkeys(game.number("pair") for game in games), count(1)))
    return [_anonymize(game, names, number, pairs) for number, game in enumerate(games, 1)]


def _anonymize(
    game: PlayedGame, names: Mapping[str, str], number: int, pairs: Mapping[int | None, int]
) -> Record:
    """Only moves and figures are copied: a forfeit's text may quote a path or a student's name."""
    record, pair, bye = game.record, game.number("pair"), game.bye
    absent = zip(COLORS, map(game.absent.get, game.players), strict=True)
    extra: dict[str, object] = {
        "id": number,
        "pair": pair and pairs[pair],
        "round": game.number("round"),
        "opening": game.number("opening"),
        "times": game.times,
        "scores": [score and str(score) for score in game.scores],
        "absent": {color: reason for color, reason in absent if reason},
        "bye": bye and {"name": names[bye[0]], "points": bye[1]},
    }
    for key in ("out_of_turn", "late", "stray"):
        extra[key] = dict(zip(COLORS, game.by_side(key), strict=True))
    white, black = (names[name] for name in game.players)
    kept = {key: value for key, value in extra.items() if value}
    return Record(record.game, white, black, record.moves, record.result, record.reason, kept)
