"""One search by an engine, followed from `go` to `bestmove`."""

from dataclasses import dataclass, field
from time import monotonic
from typing import Self

from velha_protocol.client.connection import Connection
from velha_protocol.client.errors import EngineIllegalMoveError, EngineProtocolError
from velha_protocol.client.handshake import Handshake
from velha_protocol.messages import Info, Score, split_keyword
from velha_protocol.messages.replies import parse_bestmove, parse_info, parse_score
from velha_protocol.rules import IllegalMoveError, Move, Position
from velha_protocol.text import Cause, printable

_PROMPT_SECONDS = 0.05


@dataclass(frozen=True)
class PlayResult:
    """An engine's answer."""

    move: Move
    """Checked to be legal."""
    elapsed: float
    """Milliseconds from `go` to `bestmove`, by our clock."""
    # Kept as text: reading all of it would cost a referee more than the rest of the move.
    _report: str = field(repr=False)
    _ugi: bool = field(repr=False)

    @property
    def info(self) -> Info:
        """The engine's last report with a score for its best line; empty if it gave none."""
        return parse_info(self._report, depth_in_plies=self._ugi) or Info()

    @property
    def score(self) -> Score | None:
        """The engine's final score, for the side that was to move."""
        return parse_score(self._report) if self._report else None


class Analysis:
    """A search in progress. Iterating gives each `Info` as it comes; leaving `with` stops it."""

    def __init__(
        self,
        connection: Connection,
        position: Position,
        handshake: Handshake,
        timeout: float,
        stop_timeout: float,
    ) -> None:
        self._connection = connection
        self._position = position
        self._handshake = handshake
        self._synced = not handshake.answers_ping_promptly
        self._timeout, self._stop_timeout = timeout, stop_timeout
        self._report = self._refusal = ""
        self._answer: str | None = None
        self._elapsed = 0.0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Info:
        while self._answer is None:
            if (text := self._read()) and (
                info := parse_info(text, depth_in_plies=self._handshake.ugi)
            ):
                return info
        self.wait()  # a bad answer is an error even for one who only iterates
        raise StopIteration

    def wait(self) -> PlayResult:
        """Let the search run to its end, and return its answer."""
        while self._answer is None:
            self._read()
        return PlayResult(
            self._legal_move(self._answer), self._elapsed, self._report, self._handshake.ugi
        )

    def stop(self) -> None:
        """Ask for the move now, without waiting. Safe from another thread or a signal handler."""
        if self._answer is None:
            connection = self._connection
            connection.deadline = min(connection.deadline, monotonic() + self._stop_timeout)
            connection.send_now("stop")

    def close(self) -> None:
        """Stop the search if it still runs, and leave the engine free for another."""
        if self._answer is None and not self._connection.closed:
            self.stop()
            while self._answer is None:
                self._read()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None:
            self.close()
        else:  # do not keep an exception waiting; the engine's next command will clear up
            self.stop()

    def _read(self) -> str | None:
        """Take in one line. An `info` line is returned unparsed, since `play` needs only one."""
        keyword, text = split_keyword(self._connection.read_line())
        if self._handshake.answers_ping_promptly is None and keyword in ("readyok", "bestmove"):
            self._time_first_ping(keyword == "readyok")
        if keyword == "readyok":
            self._synced = True
        elif not self._synced:  # `isready` went before `go`, so this is left from an earlier search
            self._connection.stray_moves += keyword == "bestmove"
        elif keyword == "bestmove":
            self._elapsed = (self._connection.checked_at - self._connection.asked_at) * 1000
            self._answer = text
        elif keyword == "error":
            self._refusal = self._refusal or text or "error"
        elif keyword == "info":
            if _scores_best_line(text):
                self._report = text
            return text
        return None

    def _time_first_ping(self, answered: bool) -> None:
        """An engine that is slow to answer the ping is not charged for it, nor sent another."""
        connection = self._connection
        # Once may be the host's noise; twice is the engine.
        waited = min(connection.checked_at - connection.asked_at, self._handshake.ready_seconds)
        self._handshake.answers_ping_promptly = answered and waited < _PROMPT_SECONDS
        if answered and not self._handshake.answers_ping_promptly:
            connection.asked_at = connection.checked_at
        connection.deadline = min(connection.deadline, connection.asked_at + self._timeout)

    def _legal_move(self, answer: str) -> Move:
        annotate = self._connection.annotate
        if self._refusal and self._handshake.reports_errors and not self._handshake.any_legal_move:
            cause = printable(self._refusal, 300)  # it may have searched another board
            raise annotate(EngineProtocolError(Cause("the engine refused: {cause}", cause=cause)))
        try:
            move = parse_bestmove(answer)
            if move is not None:
                self._position.landing(move)
                return move
        except IllegalMoveError as error:
            cause = Cause("the engine's {fault}", fault=error)
            if self._connection.stray_moves:
                cause = Cause("{cause}, and may be a late repeat", cause=cause)
            raise annotate(EngineIllegalMoveError(cause)) from None
        except ValueError as error:
            raise annotate(
                EngineProtocolError(Cause("cannot read the bestmove: {cause}", cause=error))
            ) from None
        cause = printable(self._refusal, 200) or Cause("the game is not over")
        raise annotate(
            EngineProtocolError(Cause("the engine answered 'bestmove none': {cause}", cause=cause))
        )


def _scores_best_line(text: str) -> bool:
    text = text.lower().partition("string")[0]
    _, ranked, rank = text.partition("multipv")
    return (
        "score" in text
        and "bound" not in text
        and (not ranked or rank.split(maxsplit=1)[:1] == ["1"])
    )
