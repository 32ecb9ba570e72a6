"""The statistics of a match between two entrants, seen from the first."""

from msgspec import Struct

from velha_gui.results.elo import Estimate, estimate
from velha_gui.results.played_game import PlayedGame
from velha_gui.results.sprt import BOUNDS, Sprt, Verdict


class SprtState(Struct, frozen=True):
    elo0: float
    elo1: float
    model: str
    llr: float
    lower: float
    upper: float
    verdict: Verdict | None
    void: bool
    """There is no verdict, and an entrant failed to start in some game."""


class MatchResult(Struct, frozen=True):
    """`counts` holds the distinct pairs, or else games, by outcome from worst to best."""

    first: str
    second: str
    unit: str
    counts: list[int]
    estimate: Estimate | None
    sprt: SprtState | None


class Match:
    """Joins games into pairs as they end, and follows the SPRT."""

    def __init__(self, first: str, second: str, sprt: Sprt | None) -> None:
        self.first, self.second = first, second
        self.sprt = sprt
        self.verdict: Verdict | None = None
        self._games = [0] * 3
        self._pairs = [0] * 5
        self._paired, self._had_absence = True, False
        self._first_games: dict[str, tuple[float, int]] = {}
        self._seen_pairs: set[int] = set()

    def add(self, game: PlayedGame, fingerprint: int, repeated: bool) -> None:
        if game.absent:  # A failure to start says nothing about strength.
            self._had_absence = True
            return
        points = game.points[self.first]
        if not repeated:
            self._games[round(2 * points)] += 1
        pair = game.record.extra.get("pair")
        if pair is None:
            self._paired = False
        else:
            self._add_to_pair(str(pair), points, fingerprint)
        # The test ends when it first crosses a bound, whatever games were still being played.
        if self.sprt and not self.verdict:
            self.verdict = self.sprt.verdict(self._pairs if self._paired else self._games)

    def result(self) -> MatchResult:
        by_pairs = self._paired and any(self._pairs)
        counts = list(self._pairs if by_pairs else self._games)
        state = None
        if test := self.sprt:
            llr, void = test.llr(counts), self._had_absence and not self.verdict
            state = SprtState(test.elo0, test.elo1, test.model, llr, *BOUNDS, self.verdict, void)
        unit = "pair" if by_pairs else "game"
        found = estimate(counts) if any(counts) else None
        return MatchResult(self.first, self.second, unit, counts, found, state)

    def _add_to_pair(self, pair: str, points: float, fingerprint: int) -> None:
        if pair not in self._first_games:
            self._first_games[pair] = points, fingerprint
            return
        other_points, other_fingerprint = self._first_games.pop(pair)
        both = fingerprint + other_fingerprint
        if both not in self._seen_pairs:
            self._seen_pairs.add(both)
            self._pairs[round(2 * (points + other_points))] += 1
