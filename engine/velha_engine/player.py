"""velha-engine's player: its options, and the choice between the search and a simple strategy."""

import sys
from collections.abc import Callable
from dataclasses import fields
from functools import cached_property, partial
from time import monotonic
from typing import TYPE_CHECKING, cast

from velha_engine.search.controller import DEFAULT_HASH, Settings
from velha_engine.strategies import STRATEGIES
from velha_protocol import Game, Info, Limit, Move, Position, Score
from velha_protocol.ladder import MAX_SKILL
from velha_protocol.messages import Option, check, combo, spin, string
from velha_protocol.server import Player, Report, StopSignal
from velha_protocol.version import VERSION

if TYPE_CHECKING:
    from velha_engine.kernel.search.parameters import Tunable
    from velha_engine.search.controller import Controller

MAX_HASH = 1 << 20
MAX_THREADS = 256
MAX_MULTIPV = 256
MAX_SEED = 2**63 - 1

UNCOMPILED = (
    "the search kernel is not compiled, and runs thousands of times slower: "
    "install a C compiler, then install Velha again"
)


class VelhaPlayer(Player):
    """The kernel is loaded only when something needs it, so the simple strategies start faster."""

    name = f"Velha {VERSION}"
    author = "the Velha project"

    def __init__(self, tunable: bool = False) -> None:
        self._tunable = tunable
        self._strategy = "search"
        self._skill = MAX_SKILL
        self._settings = Settings()
        self._network, self._hash = "default", DEFAULT_HASH
        self._game = Game()
        self._choices_made = 0
        self._prepared = False

    def options(self) -> list[Option]:
        return [
            combo(
                "Strategy", "search", [*STRATEGIES, "search"], partial(setattr, self, "_strategy")
            ),
            spin("Skill", MAX_SKILL, 1, MAX_SKILL, partial(setattr, self, "_skill")),
            spin("Seed", 0, 0, MAX_SEED, self._set_seed),
            spin("Hash", DEFAULT_HASH, 1, MAX_HASH, self._set_hash),
            check("KeepHash", False, partial(setattr, self._settings, "keeps_hash")),
            spin("Threads", 1, 1, MAX_THREADS, self._set_threads),
            spin("MultiPV", 1, 1, MAX_MULTIPV, partial(setattr, self._settings, "multipv")),
            check("Book", True, partial(setattr, self._settings, "book")),
            string("Network", "default", self._set_network),
            *(self._parameter_options() if self._tunable else ()),
        ]

    def _parameter_options(self) -> list[Option]:
        defaults = self._controller.default_parameters()
        options = []
        for each in fields(defaults):
            name, tunable = each.name, cast("Tunable", each.default_factory)
            use = partial(self._settings.parameters.__setitem__, name)
            options += [spin(name, getattr(defaults, name), tunable.lowest, tunable.highest, use)]
        return options

    def prepare(self) -> str | None:
        if self._prepared or self._strategy != "search":
            return None
        self._prepared = True
        if self._controller.is_compiled:
            return None
        print(f"velha-engine: {UNCOMPILED}", file=sys.stderr)
        return UNCOMPILED

    def new_game(self, game: Game) -> None:
        if "_controller" in vars(self):
            self._controller.new_game(game)
            self._controller.warm_up()
        self._game = game
        self._choices_made = 0

    def choose(self, position: Position, limit: Limit, stop: StopSignal, report: Report) -> Move:
        if self._strategy != "search":
            liked = STRATEGIES[self._strategy](position, _allowed(position, limit))
            return _unsearched(position, limit, self._break_tie(position, liked), report)
        if self._skill == MAX_SKILL or limit.solve:
            return self._controller.search(position, limit, stop, report)
        return self._choose_on_ladder(position, limit, stop, report)

    def perft(self, position: Position, plies: int, stop: StopSignal) -> dict[Move, int]:
        return self._controller.perft(position, plies, stop)

    def certify(
        self, position: Position, outcome: str, stop: StopSignal, send: Callable[[bytes], None]
    ) -> Info:
        return self._controller.certify(position, outcome, stop, send)

    def evaluate(self, position: Position) -> Score:
        return self._controller.evaluate(position)

    def book(self, position: Position) -> dict[Move, Score]:
        return self._controller.book(position)

    def bench(self, stop: StopSignal) -> tuple[int, list[str]]:
        from velha_engine.search.bench import counter_lines, run_bench

        counts = run_bench(stop, self._settings.parameters, self._network, self._hash)
        return counts["nodes"], counter_lines(counts)

    def _choose_on_ladder(
        self, position: Position, limit: Limit, stop: StopSignal, report: Report
    ) -> Move:
        from random import Random

        from velha_engine.search import heuristic, skill
        from velha_engine.search.time_control import time_limits

        step = skill.step_for(self._skill, position.game)
        rng = Random(f"{self._settings.seed} {position.fen()}")
        if isinstance(step, skill.LimitedSearch):
            search = partial(self._controller.search, position, step.within(limit), stop)
            return step.choose(search, rng, report)
        deadline = monotonic() + time_limits(position, limit).maximum
        moves = _allowed(position, limit)
        move = heuristic.heuristic_move(
            position, moves, step, rng, lambda: stop.is_set() or monotonic() > deadline
        )
        return _unsearched(position, limit, move, report)

    @cached_property
    def _controller(self) -> "Controller":
        from velha_engine.search.controller import Controller

        return Controller(self._game, self._settings)

    def _set_hash(self, megabytes: int) -> None:
        self._controller.set_hash(megabytes)
        self._hash = megabytes
        self._controller.warm_up()

    def _set_threads(self, threads: int) -> None:
        self._settings.threads = threads
        self._controller.warm_up()

    def _set_network(self, source: str) -> None:
        self._controller.set_network(source)
        self._network = source
        self._controller.warm_up()

    def _set_seed(self, seed: int) -> None:
        self._settings.seed = seed
        self._choices_made = 0

    def _break_tie(self, position: Position, moves: list[Move]) -> Move:
        """Seed 0 takes the first in reading order, unless chance is the whole strategy."""
        if len(moves) == 1 or (self._settings.seed == 0 and self._strategy != "random"):
            return moves[0]
        from random import Random

        # The board is part of the seed, or every game would get the same run of choices.
        self._choices_made += 1
        return Random(f"{self._settings.seed} {self._choices_made} {position.fen()}").choice(moves)


def _allowed(position: Position, limit: Limit) -> list[Move]:
    return [m for m in position.legal_moves() if m in limit.searchmoves or not limit.searchmoves]


def _unsearched(position: Position, limit: Limit, move: Move, report: Report) -> Move:
    """Report a move that no search has scored, and return it."""
    wins = position.line_at(position.landing(move), position.turn)
    score = Score("mate", 1) if wins else Score("cp", 0)
    report(Info(1, score, len(_allowed(position, limit)), 0, (move,)))
    return move
