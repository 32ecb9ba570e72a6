"""One game between two entrants. It writes nothing, so that it can be played on any machine."""

import errno
from dataclasses import dataclass

from velha_gui.entrants.limits import Clocks, Patience
from velha_gui.referee.config.event import Entrant
from velha_gui.referee.games.cluster import Needs, prepare_worker
from velha_gui.referee.games.player import Player
from velha_gui.referee.games.pool import POOL
from velha_gui.referee.games.transcript import Transcript
from velha_gui.referee.pairing.schedule import Fixture
from velha_protocol import Engine, EngineError, EngineTimeoutError, Position, Record

WORTH_WATCHING_MS = 3
"""Reading CPU time around a faster move would cost more than could be stolen during it."""
NOTICEABLE_CPU_MS = 50
_NO_RESULT = ("*", "unfinished")
_COLORS = ("white", "black")


@dataclass(frozen=True)
class Order:
    """All that is needed to play a fixture."""

    run: str
    fixture: Fixture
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
    prepare_worker(order.needs)
    with POOL.seat(order.run, order.entrants) as players:
        return _Table(order, players).play()


class _Table:
    """A game in progress. Lists of two hold White's value, then Black's."""

    def __init__(self, order: Order, players: list[Player]) -> None:
        self._order = order
        self._players = players
        self._position = Position(order.fixture.game, order.fixture.opening)
        white, black = order.entrants
        self._clocks = Clocks(white.limits, black.limits, order.patience)
        self._times: list[float | None] = [None] * len(order.fixture.opening)
        self._scores: list[str | None] = [None] * len(order.fixture.opening)
        self._out_of_turn_ms = [0.0, 0.0]
        self._transcript = Transcript() if order.log else None

    def play(self) -> Outcome:
        engines, absent = [], {}
        for side in 0, 1:
            try:
                engines.append(self._get_ready(side))
            except EngineError as error:
                absent[side] = error
        if absent:
            return self._forfeit(
                absent, absent={_COLORS[side]: e.reason for side, e in absent.items()}
            )
        try:
            while not self._position.is_over:
                side = len(self._position.moves) % 2
                self._take_turn(side, engines[side])
        except EngineTimeoutError as error:
            return self._forfeit({side: error}, f"{self._clocks.explain_timeout(side)}: ")
        except EngineError as error:
            return self._forfeit({side: error})
        reason = "line" if self._position.winner else "full"
        return Outcome(self._record(self._position.result, reason), None, self._log())

    def _get_ready(self, side: int) -> Engine:
        player = self._players[side]
        player.transcript = self._transcript
        if player.engine:
            try:
                return player.new_game(self._order.fixture.game)
            except EngineError:  # it was the referee that chose to use it again
                player.close()
        POOL.start(player, self._order.patience.startup)
        return player.new_game(self._order.fixture.game)

    def _take_turn(self, side: int, engine: Engine) -> None:
        mover, clocks = self._players[side], self._clocks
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

    def _forfeit(self, faults: dict[int, EngineError], prefix: str = "", **more: object) -> Outcome:
        """If both sides are at fault, neither has started, and the game has no result."""
        details, story = [], []
        for side, error in faults.items():
            cause = error.__context__
            if isinstance(cause, OSError) and cause.errno in (errno.EMFILE, errno.ENFILE):
                raise cause  # the machine has run out of files, which is not the entrant's fault
            loser = self._players[side]
            details.append(prefix + (loser.complaint or str(error)))
            how = f"{loser.entrant.name} forfeits as {_COLORS[side]} ({error.reason})"
            story += [f"{how}: {details[-1]}", "", *loser.post_mortem(error), ""]
        result, reason = (("0-1", "1-0")[side], error.reason) if len(faults) == 1 else _NO_RESULT
        record, log = self._record(result, reason, detail="; ".join(details), **more), self._log()
        for side in faults:
            self._players[side].kill()
            self._players[side].close()
        title = f"Game {self._order.fixture.id}: {record.white} - {record.black} {record.result}"
        return Outcome(record, "\n".join([title, *story]), log)

    def _record(self, result: str, reason: str, **more: object) -> Record:
        fixture = self._order.fixture
        if fixture.bye:
            more["bye"] = {"name": fixture.bye.name, "points": fixture.bye.points}
        for key, amounts in {
            "out_of_turn": [round(ms) * (ms >= NOTICEABLE_CPU_MS) for ms in self._out_of_turn_ms],
            "late": self._clocks.late_moves,
            "stray": [player.take_stray_moves() for player in self._players],
        }.items():
            if any(amounts):
                more[key] = {color: n for color, n in zip(_COLORS, amounts, strict=True) if n}
        extra = {
            "id": fixture.id,
            "pair": fixture.pair,
            "round": fixture.round,
            "opening": len(fixture.opening),
            "times": self._times,
            "scores": self._scores,
        }
        moves = tuple(self._position.moves)
        game = self._order.fixture.game
        return Record(game, fixture.white, fixture.black, moves, result, reason, extra | more)

    def _log(self) -> str | None:
        if not self._transcript:
            return None
        return self._transcript.text(
            {each.entrant.name: each.engine.stderr for each in self._players if each.engine}
        )
