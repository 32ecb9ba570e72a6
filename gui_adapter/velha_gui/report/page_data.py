"""What the page's script is given. Games are kept compact, so that the file can be mailed."""

import json
from dataclasses import asdict, astuple

from velha_gui.results import wording
from velha_gui.results.played_game import PlayedGame
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_protocol import Game, Record, Score
from velha_protocol.records import FORFEITS
from velha_protocol.text import printable

_LONGEST_DETAIL = 2000


class PageData:
    """Collects games one at a time. They refer to entrants and boards by number."""

    def __init__(self) -> None:
        self._names: dict[str, int] = {}
        self._boards: dict[Game, int] = {}
        self._games: list[str] = []

    def add(self, record: Record, duplicate: bool) -> None:
        played = PlayedGame(record)
        width = record.game.width
        scores = [_score(text) if text else None for text in played.scores]
        times = [
            None if ms is None else round(ms, 1) if ms < 10 else round(ms) for ms in played.times
        ]
        detail = (played.text("detail") or "")[:_LONGEST_DETAIL]
        always = {
            "board": self._boards.setdefault(record.game, len(self._boards)),
            "players": list(map(self._entrant, played.players)),
            "moves": [(y - 1) * width + x - 1 for x, y in record.moves],
            "result": record.result,
            "reason": record.reason,
        }
        if_known = {
            "lostBy": _lost_by(played),
            "id": played.number("id"),
            "round": played.number("round"),
            "opening": played.number("opening"),
            "line": record.position().winning_line,
            "scores": any(score is not None for score in scores) and scores,
            "times": times,
            "detail": "\n".join(map(printable, detail.splitlines())),
            "duplicate": duplicate,
        }
        self._games.append(_compact(always | {k: value for k, value in if_known.items() if value}))

    def as_json(self, summary: Summary) -> str:
        standings = [self._standing(row, summary) for row in summary.standings]
        match = wording.match_lines(summary.match) if summary.match else []
        overview = {
            "headline": wording.headline(summary, wording.game_name),
            "notes": list(map(printable, wording.notes(summary))),
            "match": list(map(printable, match)),
            "columns": wording.columns([wording.cells(row) for row in summary.standings]),
            "standings": standings,
            "forfeits": FORFEITS,
            "names": list(map(printable, self._names)),
            "keys": list(self._names),
            "boards": [
                asdict(board) | {"name": wording.game_name(board)} for board in self._boards
            ],
        }
        return f'{{"overview":{_compact(overview)},"games":[\n' + ",\n".join(self._games) + "]}"

    def _standing(self, row: Standing, summary: Summary) -> dict[str, object]:
        against = summary.cross_table[row.name]
        return {
            "entrant": self._entrant(row.name),
            "cells": {heading: printable(text) for heading, text in wording.cells(row).items()},
            "elo": row.elo,
            "error": row.elo_error,
            "forfeits": row.forfeits,
            "against": {self._entrant(name): astuple(won) for name, won in against.items()},
        }

    def _entrant(self, name: str) -> int:
        return self._names.setdefault(name, len(self._names))


def _lost_by(played: PlayedGame) -> list[str | None] | None:
    """For White and Black, the cause of its forfeit or `resigned`. None if neither lost so."""
    reason, points = played.record.reason, played.points
    if not points:
        by_name = played.absent
    elif reason in (*FORFEITS, "resigned"):
        by_name = {name: reason for name in points if points[name] == 0}
    else:
        return None
    causes = [by_name.get(name) for name in played.players]
    return causes if any(causes) else None


def _score(text: str) -> int | str | None:
    """An estimate as a bare number, and a proof in its words."""
    try:
        score = Score.parse(text)
    except ValueError:
        return None
    return score.value if score.kind == "cp" else str(score)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
