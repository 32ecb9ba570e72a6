"""Everything that is reported about a set of games. Each form of output is drawn from this."""

import json
from typing import Any

from msgspec import Struct, structs

from velha_gui.results.match import MatchResult
from velha_gui.results.similarity import SimilarPair
from velha_gui.results.standings import TIE_BREAKS, Standing, standings
from velha_gui.results.tally import Outcomes, Tally

FORMAT = 1


class Summary(Struct, frozen=True):
    boards: list[str]
    games: int
    unfinished: int
    repeated: int
    as_white: Outcomes
    standings: list[Standing]
    cross_table: dict[str, dict[str, Outcomes]]
    match: MatchResult | None
    by_board: dict[str, list[Standing]]
    """Empty unless there are several boards."""
    alike: list[SimilarPair]
    complete: bool | None
    """Whether the event has nothing left to play. None for games that are no event's."""
    planned: int | None
    """How many games the event has; with an SPRT, the most."""

    def for_reading(self) -> "Summary":
        """A match with an interval shows no ratings: they estimate the same thing, less well."""
        if not (self.match and self.match.estimate and self.match.estimate.elo_error):
            return self
        rows = [structs.replace(row, elo=None, elo_error=None) for row in self.standings]
        return structs.replace(self, standings=rows)

    def to_json(self) -> str:
        """It holds no NaN or infinity."""
        whole = {"format": FORMAT, "tie_breaks": list(TIE_BREAKS)} | _public_fields(self)
        return json.dumps(whole, indent=2, default=_public_fields)


def _public_fields(part: Struct) -> dict[str, Any]:
    return {name: each for name, each in structs.asdict(part).items() if name != "tie_break_steps"}


def summarize(tally: Tally) -> Summary:
    """The results, with ratings. They share the tally's counts, so add no more games to it."""
    table = standings(tally, with_ratings=True)
    field, boards = tally.scored(), sorted(tally.by_board)
    return Summary(
        boards=sorted(tally.boards),
        games=tally.as_white.games + tally.unplayed,
        unfinished=tally.unfinished,
        repeated=tally.repeated,
        as_white=tally.as_white,
        standings=table,
        cross_table={row.name: dict(sorted(field[row.name].against.items())) for row in table},
        match=tally.match_result(),
        by_board={board: standings(tally, board, with_ratings=True) for board in boards},
        alike=tally.similarity.similar_pairs(len(field)),
        complete=tally.is_complete,
        planned=tally.plan.games,
    )
