"""An engine's place on the ladder. Each pair of games is against the step nearest to it so far."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from itertools import repeat
from random import Random

from msgspec import Struct, structs

from velha_gui.entrants.programs import EngineProgram
from velha_gui.errors import Failure, InputError
from velha_gui.referee.config.event import make_event
from velha_gui.referee.config.openings import Opening
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_gui.referee.games.runner import Runner, open_runner
from velha_gui.referee.pairing.schedule import Fixture
from velha_gui.results.played_game import PlayedGame
from velha_gui.results.skill import LadderScore, require_ladder
from velha_gui.validation import errors_in
from velha_protocol import Color
from velha_protocol.ladder import MAX_SKILL, STEP_NODES, step_options
from velha_protocol.records import FORFEITS
from velha_protocol.text import printable

STEPS = range(1, MAX_SKILL + 1)
MARGIN = 0.55
"""Play stops when the 95% interval reaches only so far each way. That takes about 80 games."""
TOO_MANY_FORFEITS = 5
"""An engine gets no skill once it has so many, if they are also most of its games."""
PAIRS_FOR_ONE_LEAD = 15
"""Equal players split about half of their pairs. If far more are split, the board decides them."""

_ENGINE, _LADDER = "the engine", "the ladder"
_LADDER_SETTINGS = EntrantSettings(
    name=_LADDER,
    program=EngineProgram(("velha-engine",)),
    nodes=STEP_NODES,
    given=frozenset({"nodes", "memory", "protocol"}),
)


class Opponent(Struct):
    """A step of the ladder, and the engine's results against it."""

    skill: int
    wins: int = 0
    draws: int = 0
    losses: int = 0


class Rating(Struct, frozen=True):
    """Beyond the ladder's ends nothing is measured, so the figures stop one step past them."""

    skill: float
    low: float
    high: float
    place: str
    """`below`, `on` or `above` the ladder."""
    game: str
    limits: str
    games: int
    repeats: int
    """Games that only repeated an earlier one, move for move."""
    forfeits: list[str]
    opponents: list[Opponent]


class Rater:
    def __init__(self, engine: EntrantSettings, settings: EventSettings) -> None:
        self._board, self._settings = settings.board, settings
        with errors_in("cannot rate", InputError):
            require_ladder(self._board)
        if not engine.program.plays(self._board):
            raise InputError(f"the program does not play {self._board}")
        sides = [structs.replace(engine, name=_ENGINE, options=settings.options), _LADDER_SETTINGS]
        self._event = make_event(structs.replace(settings, options={}), sides, "match")
        self._score = LadderScore()
        self._steps: dict[int, int] = {}  # by the game's number
        self._opponents: dict[int, Opponent] = {}
        self._forfeits: list[str] = []
        self._seen: set[int] = set()
        self._leads: dict[int, float] = defaultdict(float)  # by the pair's number
        self._played = 0

    def run(self) -> Generator[Rating, None, None]:
        """Play, and yield the rating after each game."""
        with open_runner(self._event, self._settings.concurrency, None) as runner:
            for finished in runner.play(self._fixtures(self._openings(runner)), log=False):
                self._count(PlayedGame(finished.record))
                yield self.rating()
        if sum(map(bool, self._leads.values())) < len(self._leads) // PAIRS_FOR_ONE_LEAD:
            raise Failure(
                f"cannot rate: nearly every pair of games ended level, so {self._board} "
                "does not tell the steps of the ladder apart"
            )

    def rating(self) -> Rating:
        skill = self._score.skill()
        value, low, high = (round(min(max(each, 0.0), MAX_SKILL + 1.0), 1) for each in skill)
        is_below, is_above = skill.high < 0.5, skill.low > MAX_SKILL + 0.5
        return Rating(
            skill=value,
            low=low,
            high=high,
            place="below" if is_below else "above" if is_above else "on",
            game=str(self._board),
            limits=str(self._event.entrants[_ENGINE].limits),
            games=self._played,
            repeats=self._played - len(self._seen),
            forfeits=self._forfeits,
            opponents=[self._opponents[step] for step in sorted(self._opponents)],
        )

    def _openings(self, runner: Runner) -> Iterator[Opening]:
        """Start both sides, to learn whether they can play, and from which positions."""
        startups = runner.try_starting_all()
        for each in startups:
            if each.refused_options:
                raise InputError(printable(f"{each.name} does not take its options: {each.error}"))
            if each.error:
                raise Failure(printable(f"{each.name} does not start: {each.error}"))
        if all(each.takes_openings for each in startups):
            return self._event.boards[self._board].stream(self._board, self._event.seed)
        return repeat(())

    def _fixtures(self, openings: Iterator[Opening]) -> Iterator[Fixture]:
        rng, board = Random(self._event.seed), self._board
        for pair, opening in enumerate(openings, 1):
            if self._is_finished():
                return
            step = self._score.nearest(STEPS)
            for color in self._event.entrants[_ENGINE].program.colors:
                number = len(self._steps) + 1
                self._steps[number] = step
                white, black = (_ENGINE, _LADDER) if color is Color.WHITE else (_LADDER, _ENGINE)
                options = {_LADDER: step_options(step, rng)}
                yield Fixture(number, pair, 1, board, white, black, opening, None, options)

    def _is_finished(self) -> bool:
        if self._settings.games:
            return len(self._steps) >= self._settings.games
        skill = self._score.skill()
        return skill.high - skill.value <= MARGIN or self.rating().place != "on"

    def _count(self, game: PlayedGame) -> None:
        """A forfeit is a loss, as in a championship."""
        extra = game.record.extra
        step = self._steps[extra["id"]]
        self._played += 1
        if game.lost_by(_LADDER) in FORFEITS:
            raise Failure(printable(f"skill {step} of the ladder could not play: {game.detail}"))
        if game.lost_by(_ENGINE) in FORFEITS:
            self._forfeits.append(game.detail)
            self._require_few_forfeits(is_late=game.lost_by(_ENGINE) == "time")
        self._seen.add(game.fingerprint())
        points = game.points[_ENGINE]
        self._score.add(step, points)
        self._leads[extra["pair"]] += points - 0.5
        opponent = self._opponents.setdefault(step, Opponent(step))
        opponent.wins += points == 1
        opponent.draws += points == 0.5
        opponent.losses += points == 0

    def _require_few_forfeits(self, is_late: bool) -> None:
        count = len(self._forfeits)
        enough = min(TOO_MANY_FORFEITS, self._settings.games or TOO_MANY_FORFEITS)
        if count >= enough and 2 * count > self._played:
            raise Failure(
                f"the engine forfeited {count} of {self._played} games, so it gets no skill. "
                f"The last: {printable(self._forfeits[-1])}\n"
                + ("If it is only slow, give it more time with --movetime. " if is_late else "")
                + "`velha-referee check` shows how to mend it."
            )
