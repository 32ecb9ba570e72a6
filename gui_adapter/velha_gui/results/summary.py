"""Everything that is reported about a set of games. Each form of output is drawn from this."""

from dataclasses import asdict, dataclass
from typing import Any

from velha_gui.results.match import MatchResult
from velha_gui.results.similarity import SimilarPair
from velha_gui.results.standings import TIE_BREAKS, Standing, standings
from velha_gui.results.tally import Outcomes, Tally

FORMAT = 1


@dataclass(frozen=True)
class Summary:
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

    def as_json(self) -> dict[str, Any]:
        """Plain data for `json.dumps`, with no NaN or infinity in it."""
        return {"format": FORMAT, "tie_breaks": list(TIE_BREAKS)} | asdict(
            self, dict_factory=_without_tie_break_steps
        )


def _without_tie_break_steps(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if name != "tie_break_steps"}


def summarize(tally: Tally) -> Summary:
    """The results, with ratings. They share the tally's counts, so add no more games to it."""
    table = standings(tally, with_ratings=True)
    field, boards = tally.entrants, sorted(tally.by_board.items())
    return Summary(
        boards=sorted(tally.boards),
        games=tally.as_white.games + tally.unplayed,
        unfinished=tally.unfinished,
        repeated=tally.repeated,
        as_white=tally.as_white,
        standings=table,
        cross_table={row.name: dict(sorted(field[row.name].against.items())) for row in table},
        match=tally.match.result() if tally.match else None,
        by_board={board: standings(part, with_ratings=True) for board, part in boards},
        alike=tally.similarity.similar_pairs(len(field)),
    )
