"""What the page's script is given. Games are kept compact, so that the file can be mailed."""

import json
from collections.abc import Sequence
from dataclasses import asdict

import msgspec
from msgspec.structs import astuple

from velha_gui.entrants.faults import fault_in
from velha_gui.entrants.remedies import CAUSES
from velha_gui.game.wording import Wording
from velha_gui.language import Language
from velha_gui.report.views import View
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_gui.results.tally import Outcomes
from velha_gui.results.text.cells import standing_cells, used_columns
from velha_gui.results.text.headline import game_name
from velha_gui.results.text.match import match_lines
from velha_gui.results.text.notes import notes
from velha_protocol import Game, Position
from velha_protocol.records import FORFEITS
from velha_protocol.rules import pegs
from velha_protocol.text import printable

_LONGEST_DETAIL = 2000
_LARGEST_IN_JAVASCRIPT = 2**53 - 1


class PageData:
    """Collects games one at a time. They refer to entrants and boards by number."""

    def __init__(self, tr: Language) -> None:
        self._tr = tr
        self._names: dict[str, int] = {}
        self._boards: dict[Game, int] = {}
        self._games: list[str] = []
        self._ids: list[int] = []

    def add(self, view: View, duplicate: bool, about: str = "") -> None:
        """`about` is shown under the board, in the place of the account of a forfeit."""
        game, record = view.game, view.game.record
        reasons = map(game.lost_by, game.players)
        lost_by = [reason if reason in (*FORFEITS, "resigned") else None for reason in reasons]
        always = {
            "board": self._boards.setdefault(record.game, len(self._boards)),
            "players": list(map(self._entrant, game.players)),
            "result": record.result,
            "reason": record.reason,
            "replay": view.replay,
        }
        if_known = {
            "lostBy": any(lost_by) and lost_by,
            "round": game.number("round"),
            "opening": game.number("opening"),
            "detail": about or (any(lost_by) and self._detail(view)),
            "duplicate": duplicate,
        }
        self._ids.append(view.number)
        fields = always | {key: value for key, value in if_known.items() if value}
        self._games.append(msgspec.json.encode(fields).decode())

    def as_json(self, summary: Summary) -> str:
        tr = self._tr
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
            "numbers": _game_numbers(self._ids),
            "names": list(map(printable, self._names)),
            "keys": list(self._names),
            "boards": [_board(board, tr) for board in self._boards],
        }
        return f'{{"overview":{_compact(overview)},"games":[\n' + ",\n".join(self._games) + "]}"

    def _table(
        self, rows: list[Standing], cross_table: dict[str, dict[str, Outcomes]], tr: Language
    ) -> dict[str, object]:
        standings = [
            {
                "entrant": self._entrant(row.name),
                "cells": {key: printable(text) for key, text in standing_cells(row, tr).items()},
                "elo": row.elo and round(row.elo, 1),
                "error": row.elo_error and round(row.elo_error, 1),
                "forfeits": row.forfeits,
                "against": {
                    self._entrant(name): astuple(outcomes)
                    for name, outcomes in cross_table.get(row.name, {}).items()
                },
            }
            for row in rows
        ]
        return {"columns": used_columns(list(map(standing_cells, rows))), "standings": standings}

    def _detail(self, view: View) -> str:
        """The account of a forfeit if the reader may see it, and otherwise its cause."""
        if view.detail:
            return "\n".join(map(printable, view.detail[:_LONGEST_DETAIL].splitlines()))
        faults = filter(None, (fault_in(view.game, name) for name in view.game.players))
        return " ".join(dict.fromkeys(self._tr(CAUSES[fault]) for fault in faults))

    def _entrant(self, name: str) -> int:
        return self._names.setdefault(name, len(self._names))


def _board(board: Game, tr: Language) -> dict[str, object]:
    words = Wording.of(Position(board), tr)
    return asdict(board) | {"name": game_name(board, tr), "moves": [*map(words.move, pegs(board))]}


def _game_numbers(ids: Sequence[int]) -> list[int]:
    """The referee's ids, which its logs use too. If any is missing or repeated, then 1, 2, 3…"""
    valid = [number for number in ids if 0 < number <= _LARGEST_IN_JAVASCRIPT]
    return valid if len(set(valid)) == len(ids) else list(range(1, len(ids) + 1))


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
