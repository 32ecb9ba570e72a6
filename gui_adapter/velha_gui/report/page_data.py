"""What the page's script is given. Games are kept compact, so that the file can be mailed."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from msgspec.structs import astuple

from velha_gui.language import Language
from velha_gui.results.played_game import PlayedGame
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_gui.results.tally import Outcomes
from velha_gui.results.text.cells import standing_cells, used_columns
from velha_gui.results.text.headline import game_name
from velha_gui.results.text.match import match_lines
from velha_gui.results.text.notes import notes
from velha_protocol import Game, Record, Score
from velha_protocol.records import FORFEITS
from velha_protocol.text import printable

_LONGEST_DETAIL = 2000
_LARGEST_IN_JAVASCRIPT = 2**53 - 1


class PageData:
    """Collects games one at a time. They refer to entrants and boards by number."""

    def __init__(self) -> None:
        self._names: dict[str, int] = {}
        self._boards: dict[Game, int] = {}
        self._games: list[str] = []
        self._ids: list[int | None] = []

    def add(self, record: Record, duplicate: bool) -> None:
        played = PlayedGame(record)
        reasons = map(played.lost_by, played.players)
        lost_by = [reason if reason in (*FORFEITS, "resigned") else None for reason in reasons]
        scores = [_score(score) if score else None for score in played.scores]
        times = [
            None if ms is None else round(ms, 1) if ms < 10 else round(ms) for ms in played.times
        ]
        always = {
            "board": self._boards.setdefault(record.game, len(self._boards)),
            "players": list(map(self._entrant, played.players)),
            "moves": played.pegs,
            "result": record.result,
            "reason": record.reason,
        }
        if_known = {
            "lostBy": any(lost_by) and lost_by,
            "round": played.number("round"),
            "opening": played.number("opening"),
            "line": record.position().winning_line,
            "scores": any(score is not None for score in scores) and scores,
            "times": times,
            "detail": "\n".join(map(printable, played.detail[:_LONGEST_DETAIL].splitlines())),
            "duplicate": duplicate,
        }
        self._ids.append(played.number("id"))
        self._games.append(_compact(always | {k: value for k, value in if_known.items() if value}))

    def as_json(self, summary: Summary, tr: Language) -> str:
        match = match_lines(summary.match, tr) if summary.match else []
        headings = [*FORFEITS, *(standing_cells(summary.standings[0]) if summary.standings else ())]
        overview = {
            "notes": list(map(printable, notes(summary, tr))),
            "match": list(map(printable, match)),
            **self._table(summary.standings, summary.cross_table, tr),
            "byBoard": [
                self._table(rows, {}, tr) | {"name": game_name(Game.parse(board), tr)}
                for board, rows in summary.by_board.items()
            ],
            "headings": {heading: tr(heading) for heading in headings},
            "forfeits": FORFEITS,
            "numbers": game_numbers(self._ids),
            "names": list(map(printable, self._names)),
            "keys": list(self._names),
            "boards": [asdict(board) | {"name": game_name(board, tr)} for board in self._boards],
        }
        return f'{{"overview":{_compact(overview)},"games":[\n' + ",\n".join(self._games) + "]}"

    def _table(
        self, rows: list[Standing], cross_table: dict[str, dict[str, Outcomes]], tr: Language
    ) -> dict[str, object]:
        standings = [
            {
                "entrant": self._entrant(row.name),
                "cells": {key: printable(text) for key, text in standing_cells(row, tr).items()},
                "elo": row.elo,
                "error": row.elo_error,
                "forfeits": row.forfeits,
                "against": {
                    self._entrant(name): astuple(outcomes)
                    for name, outcomes in cross_table.get(row.name, {}).items()
                },
            }
            for row in rows
        ]
        return {"columns": used_columns(list(map(standing_cells, rows))), "standings": standings}

    def _entrant(self, name: str) -> int:
        return self._names.setdefault(name, len(self._names))


def game_numbers(ids: Sequence[int | None]) -> list[int]:
    """The referee's ids, which its logs use too. If any is missing or repeated, then 1, 2, 3…"""
    valid = [number for number in ids if number and 0 < number <= _LARGEST_IN_JAVASCRIPT]
    return valid if len(set(valid)) == len(ids) else list(range(1, len(ids) + 1))


def _score(score: Score) -> int | str:
    """An estimate as a bare number, and a proof in words such as `mate 2`."""
    return score.value if score.kind == "cp" else str(score)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
