"""One game between two entrants. It writes nothing, so that it can be played on any machine."""

import math

from msgspec import Struct, structs

from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.limits import Clocks, Timeouts
from velha_gui.referee.games.cluster import Requirements, prepare_worker
from velha_gui.referee.games.pool import POOL
from velha_gui.referee.games.running import RunningEntrant
from velha_gui.referee.games.transcript import Transcript
from velha_gui.referee.pairing.schedule import Fixture
from velha_protocol import Engine, EngineError, EngineTimeoutError, Position, Record

MIN_WATCHED_MOVE_MS = 3
"""During a faster move, the opponent's CPU time is too small to be worth measuring."""
NOTICEABLE_CPU_MS = 50
_NO_RESULT = ("*", "unfinished")
_COLORS = ("white", "black")


class GameJob(Struct, frozen=True):
    """All that is needed to play a fixture."""

    run: str
    fixture: Fixture
    entrants: tuple[Entrant, Entrant]
    timeouts: Timeouts
    log: bool
    requirements: list[Requirements]
    """Checked for each game, since a worker may join a cluster at any time."""


class FinishedGame(Struct, frozen=True):
    record: Record
    fault_report: str | None
    """The text of a forfeit's file."""
    log: str | None


def play(job: GameJob) -> FinishedGame:
    """Whatever the engines do, the game gets a result."""
    prepare_worker(job.requirements)
    with POOL.lend(job.run, job.entrants) as players:
        return _RunningGame(job, players).play()


class _RunningGame:
    """A game in progress. Lists of two hold White's value, then Black's."""

    def __init__(self, job: GameJob, players: list[RunningEntrant]) -> None:
        self._job = job
        self._players = players
        self._position = Position(job.fixture.game, job.fixture.opening)
        white, black = job.entrants
        self._clocks = Clocks(white.limits, black.limits, job.timeouts)
        self._times: list[float | None] = [None] * len(job.fixture.opening)
        self._scores: list[str | None] = [None] * len(job.fixture.opening)
        self._out_of_turn_ms = [0.0, 0.0]
        self._transcript = Transcript() if job.log else None

    def play(self) -> FinishedGame:
        engines, absent = [], {}
        for side in 0, 1:
            try:
                engines.append(self._get_ready(side))
            except EngineError as error:
                absent[side] = error
        if absent:
            reasons = {_COLORS[side]: error.reason for side, error in absent.items()}
            return self._forfeit(absent, absent=reasons)
        try:
            while not self._position.is_over:
                side = len(self._position.moves) % 2
                self._take_turn(side, engines[side])
        except EngineTimeoutError as error:
            return self._forfeit({side: error}, f"{self._clocks.explain_timeout(side)}: ")
        except EngineError as error:
            return self._forfeit({side: error})
        reason = "line" if self._position.winner else "full"
        return FinishedGame(self._record(self._position.result, reason), None, self._log())

    def _get_ready(self, side: int) -> Engine:
        player = self._players[side]
        player.transcript = self._transcript
        options = self._job.fixture.options.get(player.entrant.name, {})
        if player.engine:
            try:
                return player.new_game(self._job.fixture.game, options)
            except EngineError:  # no forfeit, because it was our choice to reuse the engine
                player.close()
        POOL.start(player, self._job.timeouts.startup)
        return player.new_game(self._job.fixture.game, options)

    def _take_turn(self, side: int, engine: Engine) -> None:
        mover, clocks = self._players[side], self._clocks
        watched = mover.last_move_ms >= MIN_WATCHED_MOVE_MS and self._players[1 - side].tree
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

    def _forfeit(
        self, errors: dict[int, EngineError], prefix: str = "", **more: object
    ) -> FinishedGame:
        """If both sides are at fault, neither has started, and the game has no result."""
        details, report, codes = [], [], {}
        for side, error in errors.items():
            loser = self._players[side]
            details.append(prefix + (loser.over_memory or str(error)))
            if (fault := loser.diagnose(error, self._position.game)) != error.reason:
                codes[_COLORS[side]] = fault.value
            how = f"{loser.entrant.name} forfeits as {_COLORS[side]} ({error.reason})"
            report += [f"{how}: {details[-1]}", "", *loser.fault_report(error), ""]
            loser.kill()
        if len(errors) == 1 and (reason := self._try_a_move(1 - side)):
            more["unable"] = {_COLORS[1 - side]: reason}
        result, reason = (("0-1", "1-0")[side], error.reason) if len(errors) == 1 else _NO_RESULT
        more |= {"fault": codes} if codes else {}
        more |= {"details": dict(zip(_COLORS, details, strict=True))} if len(errors) == 2 else {}
        record, log = self._record(result, reason, detail="; ".join(details), **more), self._log()
        for side in errors:
            self._players[side].close()
        title = f"Game {self._job.fixture.id}: {record.white} - {record.black} {record.result}"
        return FinishedGame(record, "\n".join([title, *report]), log)

    def _try_a_move(self, side: int) -> str | None:
        """Ask a winner that has not moved yet for one move. Returns why it gave none, if so."""
        player, position = self._players[side], self._position.copy()
        if len(position.moves) % 2 != side:
            position.push(position.legal_moves()[0])
        if player.last_move_ms < math.inf or position.is_over or not player.engine:
            return None
        limit, timeout = self._clocks.limit(side), self._clocks.timeout(side)
        try:
            player.last_move_ms = player.engine.play(position, limit, timeout=timeout).elapsed
        except EngineError as error:
            player.kill()
            player.close()
            return error.reason
        return None

    def _record(self, result: str, reason: str, **more: object) -> Record:
        fixture = self._job.fixture
        if fixture.bye:
            more["bye"] = structs.asdict(fixture.bye)
        if fixture.skips:
            more["skips"] = fixture.skips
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
        game, moves = fixture.game, tuple(self._position.moves)
        return Record(game, fixture.white, fixture.black, moves, result, reason, extra | more)

    def _log(self) -> str | None:
        if not self._transcript:
            return None
        return self._transcript.text(
            {each.entrant.name: each.engine.stderr for each in self._players if each.engine}
        )
