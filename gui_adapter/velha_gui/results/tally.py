"""Running totals over game records. It keeps no record, only a fingerprint of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from copy import deepcopy

from msgspec import Struct, field
from msgspec.structs import replace

from velha_gui.results.match import Match, MatchResult
from velha_gui.results.played_game import COLORS, PlayedGame
from velha_gui.results.restrictions import ColorName, Restriction
from velha_gui.results.similarity import MoveSimilarity
from velha_gui.results.sprt import Sprt, Verdict
from velha_protocol import Game, Record
from velha_protocol.records import FORFEITS

MAX_BOARDS = 8
"""The most boards of an event. A file with more gets no standings for each board."""
MAX_DUPLICATE_RUN = 200
"""Duplicates are no evidence, so after this many in a row an SPRT would never end."""


class Plan(Struct, frozen=True):
    """What an event's settings say, and its records cannot."""

    games: int | None = None
    """How many games it has; with an SPRT, the most. None for games that are no event's."""
    withdrawn: frozenset[str] = frozenset()
    """Those who left a Swiss event. Their games still count."""
    is_changing: bool = False
    """Whether some of its records are about to be replaced."""
    restrictions: dict[str, Restriction] = {}
    """The records say these too, but not for an entrant that can meet nobody."""


class Outcomes(Struct):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, points: float) -> None:
        """Count a game that was worth 1, ½ or 0."""
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


class Totals(Struct):
    """One entrant's totals. `against` holds every game, and `distinct` leaves out repeats."""

    total: Outcomes = field(default_factory=Outcomes)
    against: dict[str, Outcomes] = field(default_factory=lambda: defaultdict(Outcomes))
    distinct: dict[str, Outcomes] = field(default_factory=lambda: defaultdict(Outcomes))
    forfeits: Counter[str] = field(default_factory=Counter)
    byes: float = 0
    moves: int = 0
    """The legal moves that it chose itself. Those of an opening are not its own."""
    failures: int = 0
    """How often it did not start, or gave no legal move."""
    timed_moves: int = 0
    thinking_ms: float = 0
    out_of_turn_ms: float = 0
    overruns: int = 0
    stray_moves: int = 0
    extra_whites: Counter[str] = field(default_factory=Counter)
    """By opponent: its games as White, less those as Black."""
    only_color: ColorName | None = None
    skips_boards: bool = False

    @property
    def late_moves(self) -> int:
        """Its moves that were late but within the margin. A few may be the machine's fault."""
        return self.overruns if self.overruns >= max(2, self.timed_moves / 10) else 0

    @property
    def never_moved(self) -> bool:
        """Whether it has been asked to play, and has never made a legal move."""
        return bool(self.failures and not self.moves)

    @property
    def points(self) -> float:
        return self.total.points + self.byes

    def adjusted_score(self, whites_share: float) -> float:
        """Its share of the points, less what its colours alone give an average entrant above 50%.

        A correction of the odds would leave 100% as it is, even where White always wins.
        """
        from_colors = (whites_share - 0.5) * self.extra_whites.total()
        return round((self.points - from_colors) / (self.total.games + self.byes), 9)

    def without_points(self) -> "Totals":
        """The same games, all of them lost."""
        against = {name: Outcomes(losses=each.games) for name, each in self.against.items()}
        return replace(self, total=Outcomes(losses=self.total.games), against=against, byes=0)


class Tally:
    """Feed it records one at a time; `standings` and `summarize` read it at any moment.

    `names` are listed before they have played. A match is seen from the first of them.
    """

    def __init__(
        self, names: Iterable[str] = (), sprt: Sprt | None = None, plan: Plan | None = None
    ) -> None:
        self.plan = plan or Plan()
        self.played = 0
        self.entrants: dict[str, Totals] = defaultdict(Totals, {n: Totals() for n in names})
        for name, restriction in self.plan.restrictions.items():
            if totals := self.entrants.get(name):
                totals.only_color = restriction.only_color
                totals.skips_boards = bool(restriction.skipped_boards)
        self.boards: set[str] = set()
        self.by_board: dict[str, Tally] = {}
        """Empty unless there are several boards."""
        self.similarity = MoveSimilarity()
        self.as_white = Outcomes()
        self._as_white_by_turns = Outcomes()
        """Only between entrants that play both colours. There, strength cancels out."""
        self.unfinished = self.unplayed = 0
        self.repeated = self._repeats_in_a_row = 0
        self._match: Match | None = None
        self._sprt = sprt
        self._seen: set[int] = set()
        self._byes: set[tuple[str, int | None, Game]] = set()

    @property
    def match(self) -> Match | None:
        """Present when just two entrants have met."""
        return self._match if len(self.entrants) == 2 else None

    @property
    def is_uneven(self) -> bool:
        """Whether points cannot be compared, because some entrant cannot play every game.

        Two entrants always have the same games.
        """
        field = self.entrants.values()
        return len(field) > 2 and any(each.only_color or each.skips_boards for each in field)

    def whites_share(self, board: str | None = None, imaginary_draws: int = 0) -> float:
        """What the first move is worth."""
        games = (self.by_board[board] if board else self)._as_white_by_turns
        count = games.games + imaginary_draws
        return (games.points + imaginary_draws / 2) / count if count else 0.5

    @property
    def verdict(self) -> Verdict | None:
        """The hypothesis that the SPRT of a match has accepted, once it has."""
        return self.match.verdict if self.match else None

    @property
    def only_repeats(self) -> bool:
        """Whether an SPRT is given up, because it gets no new games."""
        return self._sprt is not None and self._repeats_in_a_row >= MAX_DUPLICATE_RUN

    @property
    def is_complete(self) -> bool | None:
        """Whether nothing is left to play. None for games that are no event's."""
        if self.plan.games is None:
            return None
        is_over = self.played >= self.plan.games or self.verdict is not None or self.only_repeats
        return is_over and not self.plan.is_changing

    def scored(self, board: str | None = None) -> dict[str, Totals]:
        """The totals that rank the entrants, on one of several boards or on all.

        An entrant that never made a legal move scores nothing: not from a bye, and not from an
        opponent that failed first. Such a game says nothing about ratings either.
        """
        field = self.by_board[board].entrants if board else self.entrants
        idle = {name for name in field if self.entrants[name].never_moved}
        if not idle:
            return field

        def lost_by_the_idle(name: str, opponent: str, games: Outcomes) -> Outcomes:
            return Outcomes(
                wins=0 if name in idle else games.wins,
                draws=0 if name in idle or opponent in idle else games.draws,
                losses=0 if opponent in idle else games.losses,
            )

        scored = {}
        for name, each in field.items():
            left = {b: lost_by_the_idle(name, b, games) for b, games in each.distinct.items()}
            distinct = {opponent: games for opponent, games in left.items() if games.games}
            scored[name] = replace(
                each.without_points() if name in idle else each, distinct=distinct
            )
        return scored

    def match_result(self) -> MatchResult | None:
        """A match measures nothing if it gave points to an entrant that never moved."""
        if not self.match:
            return None
        result = self.match.result()
        if any(each.never_moved and each.points for each in self.entrants.values()):
            return replace(result, counts=[0] * len(result.counts), estimate=None)
        return result

    def add(self, record: Record) -> bool:
        """Count a game, and say whether it repeats an earlier one move for move."""
        game, board = PlayedGame(record), str(record.game)
        if self.boards and board not in self.boards:
            self._add_board(board)
        if self.by_board:
            self.by_board[board]._count(game)
        self.similarity.add(game)
        self.played += 1
        repeated = self._count(game)
        self._repeats_in_a_row = self._repeats_in_a_row + 1 if repeated else 0
        return repeated

    def _add_board(self, board: str) -> None:
        """The first board gets its own tally when a second comes: a copy of the totals so far."""
        if len(self.boards) == 1:
            without_moves = {id(self.similarity): MoveSimilarity()}
            self.by_board = {min(self.boards): deepcopy(self, without_moves)}
        self.by_board[board] = Tally()
        if len(self.boards) >= MAX_BOARDS:
            self.by_board = {}

    def _count(self, game: PlayedGame) -> bool:
        record = game.record
        self.boards.add(str(record.game))
        self._add_times(game)
        self._add_bye(game)
        for color, skips in game.skips.items():
            totals = self.entrants[game.players[COLORS.index(color)]]
            totals.only_color = color if "color" in skips else None
            totals.skips_boards = "boards" in skips
        absent = game.absent
        for name, moves in zip(game.players, game.own_moves, strict=True):
            self.entrants[name].moves += moves
            self.entrants[name].failures += game.has_failed(name)
        if not game.points:
            self.unfinished += not absent
            self.unplayed += bool(absent)
            for name, reason in absent.items():  # neither started, so both have lost
                self.entrants[name].total.add(0)
                self.entrants[name].forfeits[reason] += 1
            return False
        fingerprint = game.fingerprint()
        repeated = fingerprint in self._seen
        self._seen.add(fingerprint)
        self.repeated += repeated
        self._add_points(game, repeated)
        if len(self.entrants) == 2:
            first, second = self.entrants
            self._match = self._match or Match(first, second, self._sprt)
            self._match.add(game, fingerprint, repeated)
        return repeated

    def _add_times(self, game: PlayedGame) -> None:
        times = game.times
        out_of_turn, late, stray = map(game.by_side, ("out_of_turn", "late", "stray"))
        for side, name in enumerate(game.players):
            own = [ms for ms in times[side::2] if ms is not None]
            self.entrants[name].timed_moves += len(own)
            self.entrants[name].thinking_ms += sum(own)
            self.entrants[name].out_of_turn_ms += out_of_turn[side]
            self.entrants[name].overruns += round(late[side])
            self.entrants[name].stray_moves += round(stray[side])

    def _add_points(self, game: PlayedGame, repeated: bool) -> None:
        white, black = game.players
        scored = game.points
        self.as_white.add(scored[white])
        if not (self.entrants[white].only_color or self.entrants[black].only_color):
            self._as_white_by_turns.add(scored[white])
        self.entrants[white].extra_whites[black] += 1
        self.entrants[black].extra_whites[white] -= 1
        for name, opponent in (white, black), (black, white):
            entrant = self.entrants[name]
            entrant.total.add(scored[name])
            entrant.against[opponent].add(scored[name])
            if not repeated:
                entrant.distinct[opponent].add(scored[name])
            if scored[name] == 0 and game.record.reason in FORFEITS:
                entrant.forfeits[game.record.reason] += 1

    def _add_bye(self, game: PlayedGame) -> None:
        """Every game of a Swiss round records the round's bye, which counts once on each board."""
        if bye := game.bye:
            name, points = bye
            if (key := (name, game.number("round"), game.record.game)) not in self._byes:
                self._byes.add(key)
                self.entrants[name].byes += points
