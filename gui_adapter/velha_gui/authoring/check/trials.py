"""What a check consists of. Only what would forfeit a game fails it."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from velha_gui.authoring.check.candidate import Candidate
from velha_gui.authoring.check.findings import Fault, Findings
from velha_gui.authoring.check.partner import nearly_full_boards
from velha_gui.authoring.check.setups import position_for
from velha_gui.authoring.check.steering import Steerer
from velha_gui.entrants.limits import Limits, Patience, TimeControl
from velha_gui.language import N_, Phrase
from velha_gui.referee.config.event import Entrant
from velha_protocol import Color, EngineError, Game, Position

USUAL_LIMITS = Limits(movetime=100)
OTHER_LIMITS = (Limits(depth=1), Limits(nodes=1000), Limits(tc=TimeControl(1000, 20)))
OTHER_BOARDS = (Game.parse("n=3"), Game.parse("n=5"))
STEERING_SECONDS = 15.0

_POSITIONS_A_DIRECTION = 2
_MOST_STEERED_GAMES = 150
_GAME_AS = {
    Color.WHITE: N_("a game as White, {terms}"),
    Color.BLACK: N_("a game as Black, {terms}"),
}

Listener = Callable[[Phrase, Fault | None], None]
"""Hears of each trial as it ends."""


class Terms(NamedTuple):
    boards: tuple[Game, ...]
    limits: Limits | None
    """If they are given, as a championship's are, no others are tried."""
    patience: Patience
    steering_seconds: float = STEERING_SECONDS


@dataclass(frozen=True)
class _Trial:
    name: Phrase
    run: Callable[[], object]
    basic: bool = False
    """If it fails, later trials would only fail the same way."""


def examine(entrant: Entrant, terms: Terms, listener: Listener | None = None) -> Findings:
    findings = Findings(name=entrant.name, id=entrant.id, command=entrant.command)
    with closing(Candidate(entrant, terms.boards[0], terms.patience)) as candidate:
        for trial in _trials(candidate, terms, findings.faults):
            fault = None
            try:
                trial.run()
            except EngineError as error:
                findings.faults.append(fault := candidate.exchange.fault(trial.name, error))
                candidate.close()
            if listener:
                listener(trial.name, fault)
            if fault and (trial.basic or (terms.limits and fault.reason == "time")):
                break
        findings.sightings = list(candidate.sight.sightings.values())
        if not findings.faults:
            findings.advice = _advice(candidate, terms)
    return findings


def _trials(candidate: Candidate, terms: Terms, faults: list[Fault]) -> Iterator[_Trial]:
    limits, game = terms.limits or USUAL_LIMITS, terms.boards[0]

    def a_game(board: Game, side: Color, limits: Limits, basic: bool = False) -> _Trial:
        words = f"{board}, {limits}" if terms.boards[1:] else str(limits)
        play = partial(candidate.play, Position(board), side, limits)
        return _Trial(Phrase(_GAME_AS[side], {"terms": words}), play, basic)

    yield _Trial(Phrase("handshake"), candidate.start, basic=True)
    takes_openings = candidate.start().takes_openings
    for board in terms.boards:
        for side in Color:
            yield a_game(board, side, limits, basic=(board, side) == (game, Color.WHITE))
    if takes_openings:
        yield _Trial(Phrase("nearly full boards"), partial(_finish_games, candidate, game, limits))
    for other in () if terms.limits else OTHER_LIMITS:
        yield a_game(game, Color.BLACK, other)
    if not faults:
        steer = partial(_steer_games, seconds=terms.steering_seconds)
        run = partial(_give_positions if takes_openings else steer, candidate, limits)
        yield _Trial(Phrase("threats in each direction"), run)


def _finish_games(candidate: Candidate, game: Game, limits: Limits) -> None:
    for position in nearly_full_boards(game, random.Random(0)):
        candidate.play(position, position.turn, limits, moves=1)


def _give_positions(candidate: Candidate, limits: Limits) -> None:
    sight, chance = candidate.sight, random.Random(0)
    for target in [*sight.sightings] * _POSITIONS_A_DIRECTION:
        if position := position_for(target, sight.game, chance):
            candidate.play(position, position.turn, limits, moves=1)


def _steer_games(candidate: Candidate, limits: Limits, seconds: float) -> None:
    sight, chance, deadline = candidate.sight, random.Random(0), time.monotonic() + seconds
    for side in islice(cycle(Color), _MOST_STEERED_GAMES):
        if not sight.untried or time.monotonic() > deadline:
            return
        candidate.play(Position(sight.game), side, limits, partner=Steerer(sight, chance, deadline))


def _advice(candidate: Candidate, terms: Terms) -> list[Phrase]:
    """What could be better in an engine that has passed."""
    advice, engine = candidate.advice.copy(), candidate.start()
    if not engine.name:
        advice.append(
            Phrase("It gives no name. Answer `velha` with `id name NAME` and then `velhaok`.")
        )
    if not engine.takes_openings:
        advice.append(Phrase("It takes no openings, so its games start from the empty board."))
    for board in (board for board in OTHER_BOARDS if board not in terms.boards):
        if error := _trouble_on(board, candidate, terms):
            if not _trouble_on(terms.boards[0], candidate, terms):  # so the board is the cause
                fields = {"board": str(board), "error": str(error)}
                words = N_("It does not play {board}, should you need that board: {error}.")
                advice.append(Phrase(words, fields))
            break
    return advice


def _trouble_on(board: Game, candidate: Candidate, terms: Terms) -> EngineError | None:
    """In a fresh process, which no earlier game can have upset."""
    candidate.close()
    try:
        candidate.play(Position(board), Color.BLACK, terms.limits or USUAL_LIMITS, moves=2)
    except EngineError as error:
        return error
    return None
