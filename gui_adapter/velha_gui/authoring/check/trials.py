"""The trials of a check. A trial fails only for a fault that would forfeit a game."""

import math
import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from velha_gui.authoring.check.findings import FailedTrial, Findings
from velha_gui.authoring.check.positions import position_for
from velha_gui.authoring.check.sparring import nearly_full_boards
from velha_gui.authoring.check.steering import Steerer
from velha_gui.authoring.check.tested_engine import TestedEngine
from velha_gui.entrants import sandbox
from velha_gui.entrants.blame import stop_if_ours
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.limits import Limits, TimeControl, Timeouts
from velha_gui.language import N_, Phrase
from velha_gui.referee.config.entrants import make_entrants
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_gui.results.text.notes import ONLY_COLOR
from velha_protocol import Color, EngineError, Game, Position

DEFAULT_LIMITS = Limits(movetime=100)
OTHER_LIMITS = (Limits(depth=1), Limits(nodes=1000), Limits(tc=TimeControl(1000, 20)))
OTHER_BOARDS = (Game.parse("n=3"), Game.parse("n=5"))
STEERING_SECONDS = 15.0
BRIEF_STEERING_SECONDS = 5.0
"""Where checking is not the main task, so that thirty programs take a few minutes."""

_POSITIONS_PER_TEST = 2
_MAX_STEERED_GAMES = 150
GAME_AS = {
    Color.WHITE: N_("a game as White, {terms}"),
    Color.BLACK: N_("a game as Black, {terms}"),
}
_REPEATS = N_("It printed more than one `bestmove` for a `go`. Print just one.")
_NEEDS_RESTARTS = N_("It had to be started again for a second game. Expect `newgame` many times.")
_NO_NAME = N_("It gives no name. Answer `velha` with `id name NAME` and then `velhaok`.")
_SKIPS = N_("It does not play {board}.")
_NO_OPENINGS = N_("It takes no openings, so its games start from the empty board.")

Listener = Callable[[Phrase, FailedTrial | None], None]
"""Called at the end of each trial, with its name and its failure, if any."""


class CheckSettings(NamedTuple):
    boards: tuple[Game, ...]
    limits: Limits | None
    """If the user or the class file gives limits, no other limits are tried."""
    timeouts: Timeouts
    steering_seconds: float
    trial_seconds: float = math.inf
    """After this long, a trial asks for no further move."""


Plan = tuple[Entrant, CheckSettings]


def plan_checks(
    shared: EventSettings, own: list[EntrantSettings], private: list[Path], steering_seconds: float
) -> list[Plan]:
    """Each entrant is checked under the limits that it would play under, if any were given."""
    if shared.sandbox:
        sandbox.require()
    limits = (shared.overridden_by(each).limits for each in own)
    checks = (
        CheckSettings(shared.boards, each, shared.timeouts, steering_seconds) for each in limits
    )
    return list(zip(make_entrants(shared, own, private).values(), checks, strict=True))


class _Trial(NamedTuple):
    name: Phrase
    run: Callable[[], object]
    basic: bool = False
    """If it fails, later trials would only fail the same way."""


def check_entrant(
    entrant: Entrant, settings: CheckSettings, listener: Listener | None = None
) -> Findings:
    findings = Findings(entrant.name, entrant.id, entrant.program.command_line)
    skipped = [board for board in settings.boards if not entrant.program.plays(board)]
    if playable := tuple(filter(entrant.program.plays, settings.boards)):
        settings = settings._replace(boards=playable)
    with closing(TestedEngine(entrant, settings.boards[0], settings.timeouts)) as tested:
        for trial in _trials(tested, settings, findings.faults):
            failure, tested.deadline = None, time.monotonic() + settings.trial_seconds
            try:
                trial.run()
            except EngineError as error:
                findings.faults.append(failure := tested.failure(trial.name, error))
                tested.close()
            if listener:
                listener(trial.name, failure)
            if failure and (trial.basic or (settings.limits and failure.reason == "time")):
                break
        findings.directions = list(tested.directions.results.values())
        if not findings.faults:
            tested.deadline = math.inf
            findings.advice = _advice(tested, settings)
            findings.advice += [Phrase(_SKIPS, {"board": str(board)}) for board in skipped]
    return findings


def _trials(
    tested: TestedEngine, settings: CheckSettings, faults: list[FailedTrial]
) -> Iterator[_Trial]:
    limits, game = settings.limits or DEFAULT_LIMITS, settings.boards[0]
    colors = tested.entrant.program.colors

    def a_game(board: Game, side: Color, limits: Limits, basic: bool = False) -> _Trial:
        words = f"{board}, {limits}" if settings.boards[1:] else str(limits)
        play = partial(tested.play, Position(board), side, limits)
        return _Trial(Phrase(GAME_AS[side], {"terms": words}), play, basic)

    yield _Trial(Phrase("handshake"), tested.start, basic=True)
    takes_openings = tested.start().takes_openings
    for board in settings.boards:
        for side in colors:
            yield a_game(board, side, limits, basic=(board, side) == (game, colors[0]))
    if takes_openings:
        yield _Trial(Phrase("nearly full boards"), partial(_finish_games, tested, game, limits))
    for other in () if settings.limits else OTHER_LIMITS:
        yield a_game(game, colors[-1], other)
    if not faults:
        steer = partial(_steer_games, seconds=settings.steering_seconds)
        run = partial(_give_positions if takes_openings else steer, tested, limits)
        yield _Trial(Phrase("threats in each direction"), run)


def _finish_games(tested: TestedEngine, game: Game, limits: Limits) -> None:
    for position in nearly_full_boards(game, random.Random(0)):
        tested.play(position, position.turn, limits, moves=1)


def _give_positions(tested: TestedEngine, limits: Limits) -> None:
    directions, rng = tested.directions, random.Random(0)
    for test in [*directions.results] * _POSITIONS_PER_TEST:
        if position := position_for(test, directions.game, rng):
            tested.play(position, position.turn, limits, moves=1)


def _steer_games(tested: TestedEngine, limits: Limits, seconds: float) -> None:
    tested.deadline = math.inf  # it has its own
    directions, rng, deadline = tested.directions, random.Random(0), time.monotonic() + seconds
    for side in islice(cycle(tested.entrant.program.colors), _MAX_STEERED_GAMES):
        if not directions.untried or time.monotonic() > deadline:
            return
        steerer = Steerer(directions, rng, deadline)
        tested.play(Position(directions.game), side, limits, sparring=steerer)


def _advice(tested: TestedEngine, settings: CheckSettings) -> list[Phrase]:
    """What could be better in an engine that has passed."""
    engine = tested.start()
    shortcomings = {
        _REPEATS: tested.repeats_bestmove,
        _NEEDS_RESTARTS: tested.needs_restarts,
        _NO_NAME: not engine.name,
        _NO_OPENINGS: not engine.takes_openings,
    }
    advice = [Phrase(words) for words, applies in shortcomings.items() if applies]
    if len(colors := tested.entrant.program.colors) == 1:
        advice.insert(0, Phrase(ONLY_COLOR[colors[0].value]))
    is_cube = settings.boards[0] == Game(*[settings.boards[0].k] * 4)
    for board in (board for board in OTHER_BOARDS if is_cube and board not in settings.boards):
        if error := _error_on(board, tested, settings):
            if not _error_on(settings.boards[0], tested, settings):  # so the board is the cause
                fields = {"board": str(board), "error": str(error)}
                words = N_("It does not play {board}, should you need that board: {error}.")
                advice.append(Phrase(words, fields))
            break
    return advice


def _error_on(board: Game, tested: TestedEngine, settings: CheckSettings) -> EngineError | None:
    """Play two moves on this board, in a new process so that earlier games have no effect."""
    tested.close()
    try:
        side = tested.entrant.program.colors[-1]
        tested.play(Position(board), side, settings.limits or DEFAULT_LIMITS, moves=2)
    except EngineError as error:
        stop_if_ours(error, tested.entrant)
        return error
    return None
