"""The one client: the game, the referee and other people's programs all drive engines with it."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, Self

from velha_protocol.client.analysis import Analysis, PlayResult
from velha_protocol.client.certificate import read_certificate
from velha_protocol.client.command import Command, resolve_command
from velha_protocol.client.connection import Connection, Log
from velha_protocol.client.errors import EngineCrashError, EngineError, EngineProtocolError
from velha_protocol.client.handshake import Handshake, detect_protocol, shake_hands
from velha_protocol.files import StrPath
from velha_protocol.messages import Info, Limit, Score, split_keyword
from velha_protocol.messages.commands import format_go, format_position
from velha_protocol.messages.replies import parse_book
from velha_protocol.rules import DEFAULT_GAME, Game, Position, as_game
from velha_protocol.rules.notation import Move, move_text
from velha_protocol.text import Cause, printable, quoted

Protocol = Literal["auto", "velha", "ugi"]
OptionValue = str | int | bool

UNTIMED_SECONDS = 600.0
"""The default deadline of a search whose limit names no time."""

_MAX_REPLIES, _LONGEST_REPLY = 1000, 100
_ONE_SECOND = Limit(movetime=1000)
_INFINITE = Limit(infinite=True)
_UNLIMITED = Limit()


class Engine:
    """A running engine. Every wait has a deadline, and every failure is an `EngineError`.

    Use it from one thread at a time; only `stop` and `kill` may come from others. Timeouts are
    in seconds, and `math.inf` waits for ever.
    """

    def __init__(
        self,
        command: Command = "velha-engine",
        *,
        cwd: StrPath | None = None,
        timeout: float = 20.0,
        log: Log | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """Start the process and no more, so that it can be killed during its `handshake`."""
        self.timeout = _seconds(timeout)
        """Seconds allowed for starting, for `isready`, and beyond a search's own time."""
        self._connect = partial(
            Connection, resolve_command(command, cwd), cwd=cwd, log=log, environment=environment
        )
        self._connection = self._connect()
        self._handshake = Handshake()
        self._killed = False
        self._game: Game | None = None
        self._search: Analysis | None = None
        self._sent_moves: list[Move] = []
        self._sent_words: list[str] = []

    @classmethod
    def open(
        cls,
        command: Command = "velha-engine",
        *,
        options: Mapping[str, OptionValue] | None = None,
        protocol: Protocol = "auto",
        cwd: StrPath | None = None,
        timeout: float = 20.0,
        log: Log | None = None,
    ) -> Self:
        """Start an engine, and return it ready to play.

        `command` is split as a shell would and run without one. `log` is called with `>` or `<`
        and each line sent or received.
        """
        engine = cls(command, cwd=cwd, timeout=timeout, log=log)
        try:
            engine.handshake(protocol)
            engine.configure(options or {})
        except BaseException:
            engine.kill()
            engine.close()
            raise
        return engine

    @property
    def name(self) -> str | None:
        """The name that it gave in the handshake, if any, safe to print."""
        return self._handshake.ids.get("name")

    @property
    def options(self) -> Mapping[str, str]:
        """The options that it declared, each with its `type ...` description."""
        return self._handshake.options

    @property
    def protocol(self) -> Literal["velha", "ugi"]:
        """What we speak with it."""
        return "ugi" if self._handshake.ugi else "velha"

    @property
    def takes_openings(self) -> bool:
        """False if it can only play games from the empty board."""
        return self._handshake.ids.get("openings", "").lower() != "none"

    @property
    def pid(self) -> int:
        """Its process id."""
        return self._connection.process.pid

    @property
    def is_running(self) -> bool:
        """False once it has exited, been closed or killed, or missed a deadline."""
        process = self._connection.process
        return not process.killed and process.exit_status() is None

    @property
    def stderr(self) -> str:
        """The last few kilobytes of its standard error."""
        return self._connection.process.stderr

    @property
    def stray_moves(self) -> int:
        """How many `bestmove` lines were seen to answer no `go`, and so were passed over."""
        return self._connection.stray_moves

    def handshake(self, protocol: Protocol = "auto") -> None:
        """Wait for the engine to start. `open` does this."""
        if protocol == "auto":
            self._handshake = self._detect_protocol()
        elif protocol in ("velha", "ugi"):
            self._handshake = shake_hands(self._connection, protocol, self.timeout)
            self._handshake.ugi = protocol == "ugi"
        else:
            raise ValueError(f"protocol must be auto, velha or ugi, not {protocol!r}")

    def take_any_legal_move(self) -> None:
        """Internal, for the referee: an `error` before a legal move is the entrant's affair."""
        self._handshake.any_legal_move = True

    def configure(self, options: Mapping[str, OptionValue]) -> None:
        """Set options. One that the engine refuses raises `EngineProtocolError`."""
        if options:
            self._command([_setoption(name, value) for name, value in options.items()])
            if any(name.lower() in ("game", "n") for name in options):
                self._game = None

    def new_game(self, game: Game | str = DEFAULT_GAME) -> None:
        """Make it forget earlier games. A search does this itself when the settings change."""
        game = as_game(game)
        self._game = None
        if not self._handshake.ugi:
            self._command([f"newgame {game}"])
        else:  # UGI has no word for the settings, so they can only go in an option
            values = {"game": str(game), "n": game.k if str(game).startswith("n=") else None}
            settings = [
                _setoption(name, value)
                for name in self.options
                if (value := values.get(name.lower()))
            ]
            self._command([*settings[:1], "uginewgame"])
        self._game = game

    def play(
        self, position: Position, limit: Limit = _ONE_SECOND, *, timeout: float | None = None
    ) -> PlayResult:
        """The engine's move. `timeout` counts from `go`; by default it follows from the limit."""
        return self._go(position, limit, timeout).wait()

    def analyse(
        self, position: Position, limit: Limit = _INFINITE, *, timeout: float | None = None
    ) -> Analysis:
        """Start a search, whose reports can be read as they come."""
        return self._go(position.copy(), limit, timeout)

    def solve(
        self,
        position: Position,
        limit: Limit = _UNLIMITED,
        *,
        exact: bool = True,
        timeout: float | None = None,
    ) -> PlayResult:
        """Prove the position: with `exact` its distance to the end, else only who wins.

        If `limit` ends the search first, the score is an estimate, whose `outcome` is None.
        """
        limit = replace(limit, solve="exact" if exact else "outcome")
        return self.play(position, limit, timeout=timeout)

    def certify(
        self, position: Position, outcome: str, receive: Callable[[bytes], None], timeout: float
    ) -> Info:
        """Internal, for `verify`: send `go certify`. After an error the engine is ended."""
        if position.game != self._game:
            self.new_game(position.game)
        moves = self._moves_text(position.moves)
        self._command([format_position(position, moves, ugi=self._handshake.ugi)])
        self._connection.ask([f"go certify {outcome}"], "bestmove", _seconds(timeout))
        try:
            return read_certificate(self._connection, receive)
        except BaseException:
            self.kill()
            raise

    def book(self, position: Position) -> dict[Move, Score]:
        """What it knows without a search: the opening book's estimates, and proved results."""
        if position.game != self._game:
            self.new_game(position.game)
        moves = self._moves_text(position.moves)
        replies = self._command([format_position(position, moves, ugi=self._handshake.ugi), "book"])
        return dict(filter(None, (parse_book(text) for word, text in replies if word == "book")))

    def stop(self) -> None:
        """Make a running search answer now. Safe from another thread or a signal handler."""
        if search := self._search:
            search.stop()

    def kill(self) -> None:
        """End the engine and all that it spawned, from any thread. A waiting call then raises."""
        self._killed = True
        self._connection.process.kill()

    def close(self) -> None:
        """Ask the engine to quit, and kill whatever is left half a second later."""
        self.stop()
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _detect_protocol(self) -> Handshake:
        """A program that fails on a word that it does not know is started again, without it."""
        first = Handshake()
        try:
            return detect_protocol(self._connection, self.timeout, first)
        except EngineError as error:
            if first.ready and not self._killed:
                return self._restart("velha")
            if isinstance(error, EngineCrashError) and not self._killed:
                with suppress(EngineError):  # some UGI engines exit unless `ugi` comes first
                    if (second := self._restart("ugi")).ugi:
                        return second
                self.kill()
            raise

    def _restart(self, protocol: str) -> Handshake:
        self._connection = self._connect()
        if self._killed:
            self.kill()
        return shake_hands(self._connection, protocol, self.timeout)

    def _end_search(self) -> None:
        """Read to the end of any earlier search, so that its move cannot pass for the next."""
        if self._search:
            self._search.close()
            self._search = None

    def _command(self, lines: list[str]) -> deque[tuple[str, str]]:
        """Send lines, wait until they are done, and return each reply's keyword and text."""
        self._end_search()
        self._connection.discard_unasked()
        self._connection.ask([*lines, "isready"], "readyok", _seconds(self.timeout))
        keyword = refusal = ""
        replies = deque[tuple[str, str]](maxlen=_MAX_REPLIES)
        while keyword != "readyok":
            keyword, text = split_keyword(self._connection.read_line())
            replies.append((keyword, text[:_LONGEST_REPLY]))
            self._connection.stray_moves += keyword == "bestmove"
            if keyword == "error" and self._handshake.reports_errors:
                refusal = refusal or printable(text, 300)
        self._handshake.ready_seconds = self._connection.checked_at - self._connection.asked_at
        if refusal:
            raise self._connection.annotate(
                EngineProtocolError(Cause("the engine refused: {cause}", cause=refusal))
            )
        return replies

    def _go(self, position: Position, limit: Limit, timeout: float | None) -> Analysis:
        if position.is_over:
            raise ValueError(f"the game is over ({position.result}): there is no move to find")
        if position.game is not self._game and position.game != self._game:
            self.new_game(position.game)
        timeout = _seconds(self._default_timeout(position, limit) if timeout is None else timeout)
        ugi = self._handshake.ugi
        moves = self._moves_text(position.moves)
        lines = ["isready", format_position(position, moves, ugi=ugi), format_go(limit, ugi=ugi)]
        prompt = self._handshake.answers_ping_promptly
        self._end_search()
        if not prompt:  # otherwise `readyok` will mark where the answer begins
            self._connection.discard_unasked()
        grace = self.timeout if prompt is None else 0
        self._connection.ask(lines[1:] if prompt is False else lines, "bestmove", timeout + grace)
        self._search = Analysis(self._connection, position, self._handshake, timeout, self.timeout)
        return self._search

    def _default_timeout(self, position: Position, limit: Limit) -> float:
        times = [ms for ms in (limit.movetime, limit.clock(position.turn)[0]) if ms is not None]
        return min(times) / 1000 + self.timeout if times else UNTIMED_SECONDS

    def _moves_text(self, moves: list[Move]) -> str:
        """Write out only the new moves. Writing all would add 40% to a referee's cost a move."""
        self._sent_moves += moves[len(self._sent_moves) :]
        if self._sent_moves != moves:  # another game, or a move taken back
            self._sent_moves, self._sent_words = moves.copy(), []
        self._sent_words += map(move_text, moves[len(self._sent_words) :])
        return " ".join(self._sent_words)


def _seconds(timeout: float) -> float:
    if not timeout >= 0:
        raise ValueError(f"a timeout is seconds from 0 up, not {timeout!r}")
    return timeout


def _setoption(name: str, value: OptionValue) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    line = f"setoption name {name} value {text}"
    if "\n" in line or "\r" in line:
        raise ValueError(f"the option {quoted(name)} holds a line break")
    return line
