"""What each reader may see of a game. Every file that is sent to somebody is made from a view.

Only known keys of a record are copied into a view, and only as numbers and as our own codes. So
what a program printed stays behind, and so does any key that another program added.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import Raw, Struct, json

from velha_gui.entrants.faults import fault_in, without_adapter_exit
from velha_gui.results.played_game import COLORS, PlayedGame
from velha_protocol import Record, Score
from velha_protocol.rules import Line, lines_through

_DATE = re.compile(r"[0-9]{4}[-0-9T:.+Z]{0,30}")


class View(Struct, frozen=True):
    game: PlayedGame
    replay: Raw
    """The moves for the page's script, as JSON. They are the same for every reader."""
    detail: str = ""
    """The account of the reader's own forfeit. It may quote what the program printed."""

    @property
    def number(self) -> int:
        return self.game.number("id") or 0


def public_view(record: Record) -> View:
    """A game for any reader who may know the players' names."""
    game = PlayedGame(record)
    sides = dict(zip(COLORS, game.players, strict=True))
    absent, bye, times, date = game.absent, game.bye, game.times, record.extra.get("date")
    known: dict[str, object] = {
        "times": times,
        "absent": {color: absent[name] for color, name in sides.items() if name in absent},
        "unable": game.unable,
        "skips": game.skips,
        "date": isinstance(date, str) and _DATE.fullmatch(date) and date,
        "fault": {color: code for color, name in sides.items() if (code := fault_in(game, name))},
        "bye": bye and {"name": bye[0], "points": bye[1]},
    }
    for key in ("out_of_turn", "late", "stray"):
        known[key] = {color: n for color, n in zip(COLORS, game.by_side(key), strict=True) if n}
    extra = {key: value for key, value in known.items() if value}
    extra |= {key: n for key in ("id", "round", "opening") if (n := game.number(key)) is not None}
    if (pair := record.extra.get("pair")) is not None:
        extra["pair"] = hash(str(pair))  # any value will do that is the same for both games
    return View(PlayedGame(replace(record, extra=extra)), _replay(game, times))


def anonymous_views(views: Sequence[View], pseudonyms: Mapping[str, str]) -> list[View]:
    """The same games under pseudonyms. Show them in the order of their new numbers.

    The referee's numbers and dates would give the names away: it plays in alphabetical order.
    """
    players = [[pseudonyms[name] for name in view.game.players] for view in views]

    def order(index: int) -> tuple[object, ...]:
        game, names = views[index].game, players[index]
        return game.number("round") or 0, str(game.record.game), sorted(names), names

    numbers = {index: n for n, index in enumerate(sorted(range(len(views)), key=order), 1)}
    hidden = []
    for index, (view, (white, black)) in enumerate(zip(views, players, strict=True)):
        extra = {**view.game.record.extra, "id": numbers[index]}
        extra.pop("date", None)
        if bye := view.game.bye:
            extra["bye"] = {"name": pseudonyms[bye[0]], "points": bye[1]}
        record = replace(view.game.record, white=white, black=black, extra=extra)
        hidden.append(View(PlayedGame(record), view.replay))
    return hidden


def own_view(anonymous: View, color: str, name: str, detail: str) -> View:
    """A game for the author of one program: the anonymous view, with their own name and detail."""
    record = anonymous.game.record
    named = replace(record, white=name) if color == "white" else replace(record, black=name)
    return View(PlayedGame(named), anonymous.replay, detail)


def private_details(record: Record) -> dict[str, str]:
    """The account of each side's forfeit, by colour. Each is for that program's author alone."""
    game = PlayedGame(record)
    if not game.detail:
        return {}
    sides = zip(COLORS, game.players, strict=True)
    at_fault = [color for color, name in sides if fault_in(game, name)]
    # With two at fault, `detail` joins both accounts, and a program could imitate the joint.
    details = (
        dict.fromkeys(at_fault, game.detail) if len(at_fault) < 2 else record.extra.get("details")
    )
    if not isinstance(details, dict):
        return {}
    return {color: without_adapter_exit(str(details.get(color, ""))) for color in at_fault}


def _replay(game: PlayedGame, times: list[float | None]) -> Raw:
    scores = [score and _score(score) for score in game.scores]
    if_known = {
        "line": game.record.reason == "line" and _winning_line(game.record),
        "scores": any(score is not None for score in scores) and scores,
        "times": [None if ms is None else round(ms, 1) if ms < 10 else round(ms) for ms in times],
    }
    return Raw(json.encode({"moves": game.pegs} | {k: v for k, v in if_known.items() if v}))


def _winning_line(record: Record) -> Line | None:
    """The line through the last bead. To replay the game would take ten times as long."""
    heights, cells = dict.fromkeys(record.moves, 0), []
    for move in record.moves:
        heights[move] += 1
        cells.append((*move, heights[move]))
    winners = set(cells[::-2])
    return next(filter(winners.issuperset, lines_through(record.game, cells[-1])), None)


def _score(score: Score) -> int | str:
    """An estimate as a bare number, and a proof in words such as `mate 2`."""
    return score.value if score.kind == "cp" else str(score)
