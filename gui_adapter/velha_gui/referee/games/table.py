"""One game between two entrants. It writes nothing, so that it can be played on any machine."""

import errno
from dataclasses import dataclass

from velha_gui.referee.config.event import Entrant
from velha_gui.referee.config.limits import Clocks, Patience
from velha_gui.referee.games.cluster import Needs, check_worker
from velha_gui.referee.games.player import Player
from velha_gui.referee.games.pool import POOL
from velha_gui.referee.games.transcript import Transcript
from velha_gui.referee.pairing.schedule import Fixture
from velha_protocol import Color, Engine, EngineError, EngineTimeoutError, Game, Position, Record

WORTH_WATCHING_MS = 3
"""Reading CPU time around a faster move would cost more than could be stolen during it."""
NOTICEABLE_CPU_MS = 50


@dataclass(frozen=True)
class Order:
    """All that is needed to play a fixture."""

    run: str
    fixture: Fixture
    game: Game
    entrants: tuple[Entrant, Entrant]
    patience: Patience
    log: bool
    needs: list[Needs]
    """Checked for each game, since a worker may join a cluster at any time."""


@dataclass(frozen=True)
class Outcome:
    record: Record
    fault: str | None
    """The story of a forfeit."""
    log: str | None


def play(order: Order) -> Outcome:
    """Whatever the engines do, the game gets a result."""
    check_worker(order.needs)
    with POOL.seat(order.run, order.entrants) as players:
        return _Table(order, players).play()


class _Table:
    """A game in progress. Lists of two hold White's value, then Black's."""

    def __init__(self, order: Order, players: list[Player]) -> None:
        self._order = order
        self._players = players
        self._position = Position(order.game, order.fixture.opening)
        white, black = order.entrants
        self._clocks = Clocks(white.limits, black.limits, order.patience)
        self._times: list[float | None] = [None] * len(order.fixture.opening)
        self._scores: list[str | None] = [None] * len(order.fixture.opening)
        self._out_of_turn_ms = [0.0, 0.0]
        self._transcript = Transcript() if order.log else None
        self._side = 0
        """Whom the referee is waiting for, and so who is to blame for an error."""
        self._started = False

    def play(self) -> Outcome:
        try:
            engines = [self._get_ready(side) for side in (0, 1)]
            self._started = True
            while not self._position.is_over:
                self._side = len(self._position.moves) % 2
                self._take_turn(engines[self._side])
        except EngineError as error:
            return self._forfeit(error)
        reason = "line" if self._position.winner else "full"
        return Outcome(self._record(self._position.result, reason), None, self._log())

    def _get_ready(self, side: int) -> Engine:
        self._side = side
        player = self._players[side]
        player.transcript = self._transcript
        if player.engine:
            try:
                return player.new_game(self._order.game)
            except EngineError:  # it was the referee that chose to use it again
                player.close()
        POOL.start(player, self._order.patience.startup)
        return player.new_game(self._order.game)

    def _take_turn(self, engine: Engine) -> None:
        side, clocks = self._side, self._clocks
        mover = self._players[side]
        watched = mover.last_move_ms >= WORTH_WATCHING_MS and self._players[1 - side].family
        if watched:
            cpu_before = watched.cpu_seconds()
        answer = engine.play(self._position, clocks.limit(side), timeout=clocks.timeout(side))
        if watched:
            self._out_of_turn_ms[1 - side] += 1000 * watched.cpu_seconds_since(cpu_before)
        mover.last_move_ms = answer.elapsed
        clocks.charge(side, answer.elapsed)
        self._position.push(answer.move)
        self._times.append(int(answer.elapsed * 1000) / 1000)
        score = answer.score
        self._scores.append(str(score) if score else None)

    def _forfeit(self, error: EngineError) -> Outcome:
        cause = error.__context__
        if isinstance(cause, OSError) and cause.errno in (errno.EMFILE, errno.ENFILE):
            raise cause  # the machine has run out of files, which is not the entrant's fault
        loser = self._players[self._side]
        detail = loser.complaint or str(error)
        if self._started and isinstance(error, EngineTimeoutError):
            detail = f"{self._clocks.explain_timeout(self._side)}: {detail}"
        record = self._record(("0-1", "1-0")[self._side], error.reason, detail=detail)
        name, color = loser.entrant.name, list(Color)[self._side]
        story = [
            f"Game {self._order.fixture.id}: {record.white} - {record.black} {record.result}",
            f"{name} forfeits as {color} ({error.reason}): {detail}",
            "",
            *loser.post_mortem(error),
        ]
        log = self._log()
        loser.kill()
        loser.close()
        return Outcome(record, "".join(f"{line}\n" for line in story), log)

    def _record(self, result: str, reason: str, **more: object) -> Record:
        fixture = self._order.fixture
        if fixture.bye:
            more["bye"] = {"name": fixture.bye.name, "points": fixture.bye.points}
        stolen = zip(Color, self._out_of_turn_ms, strict=True)
        if out_of_turn := {
            str(color): round(ms) for color, ms in stolen if ms >= NOTICEABLE_CPU_MS
        }:
            more["out_of_turn"] = out_of_turn
        extra = {
            "id": fixture.id,
            "pair": fixture.pair,
            "round": fixture.round,
            "opening": len(fixture.opening),
            "times": self._times,
            "scores": self._scores,
        }
        moves = tuple(self._position.moves)
        game = self._order.game
        return Record(game, fixture.white, fixture.black, moves, result, reason, extra | more)

    def _log(self) -> str | None:
        if not self._transcript:
            return None
        return self._transcript.text(
            {each.entrant.name: each.engine.stderr for each in self._players if each.engine}
        )
