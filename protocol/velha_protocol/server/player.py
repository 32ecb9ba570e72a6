"""What the serve loop asks of whoever chooses the moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from velha_protocol.messages import Info, Limit, Option, Score
from velha_protocol.rules import Game, Move, Position

Report = Callable[[Info], None]


class StopSignal:
    """How one thread tells a search in another to end. Compiled code polls `flag[0]`.

    Each `go` has its own, so that a late `stop` never ends the wrong search.
    """

    def __init__(self) -> None:
        self.flag = bytearray(1)

    def set(self) -> None:
        """Ask the search to end. Safe from any thread, any number of times."""
        self.flag[0] = 1

    def is_set(self) -> bool:
        """Whether the search should end."""
        return self.flag[0] != 0


class Player(ABC):
    """The part of an engine that plays. The loop keeps the position and speaks the protocol.

    A method refuses a command by raising `ValueError`, whose message becomes the `error` line.
    Any other exception, `SystemExit` included, ends the process.
    """

    name = "unnamed"
    author = "unknown"
    takes_openings = True
    """False for one that can only play from the empty board."""

    @abstractmethod
    def choose(self, position: Position, limit: Limit, stop: StopSignal, report: Report) -> Move:
        """The move to play, soon after `stop` is set at the latest. The game is not over."""

    def options(self) -> Sequence[Option]:
        """Its own options. The loop adds `Game` and `n`."""
        return ()

    def prepare(self) -> str | None:
        """Do slow set-up now, off the clock. Any text returned goes out as an `info string`."""
        return None

    def new_game(self, game: Game) -> None:
        """Forget earlier games. A `go` may also come without this, on the default board."""
        return

    def perft(self, position: Position, plies: int, stop: StopSignal) -> dict[Move, int]:
        """For each move, the number of games of `plies` plies that start with it."""
        raise ValueError("this engine has no perft")

    def certify(
        self, position: Position, outcome: str, stop: StopSignal, send: Callable[[bytes], None]
    ) -> Info:
        """Send a certificate that the mover gets at most a `loss` or a `draw`, in whole steps.

        Return the nodes, and as the `pv` a move that gets more, if there is one.
        """
        raise ValueError("this engine writes no certificates")

    def evaluate(self, position: Position) -> Score:
        """The static score of a game that is not over."""
        raise ValueError("this engine has no static score")

    def book(self, position: Position) -> dict[Move, Score]:
        """The moves whose scores it knows without a search. The game is not over."""
        return {}

    def bench(self, stop: StopSignal) -> tuple[int, list[str]]:
        """Run a fixed search. Return its nodes, and any lines that say more about it."""
        raise ValueError("this engine has no bench")

    def close(self) -> None:
        """Release what it holds. If `choose` is stuck, another thread calls this."""
        return
