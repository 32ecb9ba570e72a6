"""`serve`, which makes an engine of a function, and the options that such an engine declares."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Generic, TypeVar

from velha_protocol.messages import Info, Limit, Option, Score, check, spin, string
from velha_protocol.rules import Move, Position
from velha_protocol.server.loop import Server
from velha_protocol.server.player import Player, Report, StopSignal
from velha_protocol.text import check_range

Chooser = Callable[[Position, Limit], Move | tuple[Move, Score | Info]]
Value = TypeVar("Value", bound=int | str, covariant=True)

_WIDEST, _LARGEST = 10**9, 10**15
_BOARD_OPTIONS = ("game", "n")


class EngineOption(Generic[Value]):
    """An option for `serve`: a whole number from `min` to `max`, a `bool`, or text.

    `value` is the default until the referee sets the option, so read it when you choose a move.
    """

    def __init__(
        self, name: str, default: Value, *, min: int = -_WIDEST, max: int = _WIDEST
    ) -> None:
        if not name.isidentifier():
            raise ValueError(f"an option's name is one word, such as Threat_2, not {name!r}")
        self.name, self.value = name, default
        use = partial(setattr, self, "value")
        if isinstance(default, bool):
            self._declared = check(name, default, use)
        elif isinstance(default, str):
            self._declared = string(name, default, use)
        elif all(isinstance(number, int) for number in (default, min, max)):
            self._declared = spin(name, check_range(name, default, min, max), min, max, use)
        else:
            raise TypeError(
                f"{name} must be a whole number, a bool or text. "
                "For a fraction such as 0.25, declare 25 and divide the value by 100."
            )

    def __bool__(self) -> bool:
        """Otherwise `if OPTION:` would always be true."""
        return bool(self.value)


def serve(
    choose: Chooser,
    *,
    name: str | None = None,
    author: str = "unknown",
    options: Iterable[EngineOption[int | str]] = (),
) -> None:
    """Be an engine on standard input and output until `quit`, playing what `choose` returns.

    `choose` gets its own copy of a position whose game is not over, and must keep to the limit
    by itself. It returns a move, or a move and its `Score`, or a move and an `Info` about its
    search. Whatever it prints goes to standard error, out of the protocol's way.
    """
    name = name or getattr(choose, "__name__", "unnamed")
    Server(_FunctionPlayer(choose, name, author, _declared(options))).run()


def _declared(options: Iterable[EngineOption[int | str]]) -> list[Option]:
    declared: dict[str, Option] = {}
    for option in options:
        if not isinstance(option, EngineOption):
            raise TypeError(f"options must be a list of EngineOption, but it holds {option!r}")
        if option.name.lower() in (*_BOARD_OPTIONS, *declared):
            raise ValueError(f"the engine already has an option called {option.name}")
        declared[option.name.lower()] = option._declared
    return list(declared.values())


class _FunctionPlayer(Player):
    def __init__(self, function: Chooser, name: str, author: str, options: list[Option]) -> None:
        self._function, self._options = function, options
        self.name, self.author = name, author

    def options(self) -> list[Option]:
        return self._options

    def choose(self, position: Position, limit: Limit, stop: StopSignal, report: Report) -> Move:
        started = monotonic()
        try:
            answer = self._function(position, limit)
        except ValueError as error:  # a bug for its author to see, not a refused command
            raise RuntimeError(f"{self.name} failed: {error}") from error
        match answer:
            case tuple((tuple((x, y)), Score() as score)):
                info = Info(score=score)
            case tuple((tuple((x, y)), Info(score=Score() | None) as info)):
                info = replace(info, time=info.time or round((monotonic() - started) * 1000))
            case tuple((x, y)) if not any(isinstance(part, tuple) for part in (x, y)):
                return Move(x, y)
            case _:
                raise TypeError(
                    f"{self.name} must return a Move, alone or with a Score or an Info, as in "
                    f'`move, Info(plies=3, score=Score("cp", 40))`, not {answer!r}'
                )
        report(_in_whole_numbers(replace(info, pv=info.pv or (Move(x, y),))))
        return Move(x, y)


def _in_whole_numbers(info: Info) -> Info:
    """The protocol has no others, but an evaluation is often a float, or even infinite."""

    def whole(number: float) -> int:
        return round(max(-_LARGEST, min(_LARGEST, number)))

    score = info.score and Score(info.score.kind, whole(info.score.value))
    return replace(
        info, score=score, plies=whole(info.plies), nodes=whole(info.nodes), time=whole(info.time)
    )
