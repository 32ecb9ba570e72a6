"""Hypotheses about how a program prints its moves, tested against each turn of its trial games.

A hypothesis is refuted if it finds two moves or an illegal one, if it finds none though the game
is not over, or if it gives the program the same colour after both sets of answers. Some programs
overlook a line or accept a move on a full peg, so these only count as doubts.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.mentions import Mention, drawings, mentions
from velha_gui.console.discovery.words import Topic
from velha_gui.console.output import Output
from velha_gui.console.templates import occurs, read_moves
from velha_protocol import Game, Move
from velha_protocol.rules import Cell, lines_through

_FIELD = re.compile(r"\{[^{}]+\}")
_MAX_PHRASES = 8
_MAX_EXTENDED = 4
"""Of the hypotheses that share a core, this many may gain another phrase in one turn."""
_MAX_HYPOTHESES = 400


class Turn(NamedTuple):
    setup: int
    """0 or 1: which set of answers started this game. There is one set for each colour."""
    typed: Move | None
    """None for what came before our first move."""
    output: Output
    is_last: bool = False
    broke_down: bool = False
    """The program crashed or hung."""


@dataclass
class Board:
    """Unlike a `Position` it goes on after a line, as some programs do."""

    game: Game
    moves: list[Move] = field(default_factory=list)
    movers: dict[Cell, int] = field(default_factory=dict)
    heights: Counter[Move] = field(default_factory=Counter)
    last_line: int = 0
    """How many beads there were when a line was last made."""

    def has_room(self, move: Move) -> bool:
        is_on_board = 1 <= move.x <= self.game.width and 1 <= move.y <= self.game.length
        return is_on_board and self.heights[move] < self.game.height

    def makes_line(self, move: Move, mover: int) -> bool:
        cell = (*move, self.heights[move] + 1)
        return any(
            all(each == cell or self.movers.get(each) == mover for each in line)
            for line in lines_through(self.game, cell)
        )

    def push(self, move: Move) -> None:
        mover = len(self.moves) % 2
        self.moves.append(move)
        self.last_line = len(self.moves) if self.makes_line(move, mover) else self.last_line
        self.heights[move] += 1
        self.movers[move.x, move.y, self.heights[move]] = mover

    def has_just_ended(self, plies: int) -> bool:
        beads = len(self.moves)
        return beads == self.game.cells or (self.last_line > 0 and beads - self.last_line < plies)


class Hypothesis:
    """One guess at how the program prints its moves, and the board that follows from it."""

    def __init__(self, dialect: Dialect, game: Game, core: str = "", cost: float = 0) -> None:
        self.dialect, self.core, self.cost = dialect, core, cost
        self.board = Board(game)
        self.moves: list[Move] = []
        """The program's, in all the games."""
        self.moves_first: dict[int, bool] = {}
        self.whole_games: Counter[int] = Counter()
        self.doubts = 0
        self.is_playing = False

    @property
    def rank(self) -> tuple[int, bool, float]:
        """Lowest is best: the fewest doubts, then a drawing before words, then the least cost."""
        return self.doubts + 2 * self.is_constant, not self.dialect.draws, self.cost

    @property
    def is_constant(self) -> bool:
        """Whether it always finds the same move, which is probably an example in a prompt."""
        return len(self.moves) > 2 and len({*self.moves}) == 1

    def variant(self, cost: float = 0, **changes: Any) -> "Hypothesis":
        """A copy that has seen no turns yet, with these changes to its dialect."""
        dialect = replace(self.dialect, **changes)
        return Hypothesis(dialect, self.board.game, self.core, self.cost + cost)

    def disambiguated(self) -> Iterator["Hypothesis"]:
        """If a template finds two moves, the last may be right, or one may repeat ours."""
        if self.dialect.says and not self.dialect.last:
            yield self.variant(0.7, last=True, echoes=False)
            if not self.dialect.echoes:
                yield self.variant(0.5, echoes=True)

    def with_another_phrase(self, found: list[Mention]) -> Iterator["Hypothesis"]:
        """Programs often have other words for a first move, a block or a win."""
        if len(self.dialect.says) < _MAX_PHRASES:
            fields = _FIELD.findall(self.core)
            alike = [each for each in found if _FIELD.findall(each.core) == fields]
            for template, _, cost in sorted(alike, key=lambda each: each.core != self.core)[:4]:
                yield self.variant(1 + cost / 10, says=(*self.dialect.says, template))

    def follow(self, turn: Turn) -> str | None:
        """Take in a turn. If it refutes us, say why: we found `none`, `two` or a `wrong` move."""
        if turn.typed is None:
            self.board, self.is_playing = Board(self.board.game), True
        elif not self.is_playing:
            return None
        elif not self.board.has_room(turn.typed):
            self.is_playing = False
            self.doubts += bool(self._named(turn.output)) and not self.board.has_just_ended(2)
            return None
        else:
            self.board.push(turn.typed)
        named = self._named(turn.output)
        if turn.typed is None:
            as_before = self.moves_first.setdefault(turn.setup, bool(named)) == bool(named)
            if not as_before or self.moves_first.get(1 - turn.setup) == bool(named):
                return "wrong" if named else "none"
        if len(named) == 1 and self.board.has_room(named[0]):
            self.board.push(named[0])
            self.moves.append(named[0])
            if turn.is_last or len(self.board.moves) == self.board.game.cells:
                return self._end(turn, 2, "wrong")
            return None
        if turn.typed is None and not named:
            return None
        fault = "none" if not named else "two" if named[1:] else "wrong"
        return fault if named and not turn.is_last else self._end(turn, 3, fault)

    def _end(self, turn: Turn, plies: int, fault: str) -> str | None:
        self.is_playing = False
        if self.board.has_just_ended(plies):
            self.whole_games[turn.setup] += 1
        elif turn.broke_down and len(self.moves) > 2:
            self.doubts += 1
        else:
            return fault
        return None

    def _named(self, output: Output) -> list[Move]:
        """In a trial, all the phrases that match must agree."""
        dialect, game = self.dialect, self.board.game
        phrases = [replace(dialect, says=(text,)) for text in dialect.says[1:]]
        named = (each.named_moves(output, game, self.board.moves) for each in [dialect, *phrases])
        return list(dict.fromkeys(move for moves in named for move in moves))


class Hypotheses:
    def __init__(self, game: Game, only: Dialect | None = None) -> None:
        self.alive = [Hypothesis(only, game)] if only else []
        self._may_grow = only is None
        self.turns: list[Turn] = []
        self.game = game

    @property
    def leader(self) -> Hypothesis:
        return self.alive[0]

    @property
    def rivals(self) -> list[Hypothesis]:
        """Those that found other moves than the leader, and have evidence that is as good."""
        moves, rank = self.leader.moves, self.leader.rank
        return [each for each in self.alive if each.moves != moves and each.rank[:2] <= rank[:2]]

    @property
    def is_hopeless(self) -> bool:
        """Whether none is left and none can be added. Finding a drawing takes two of our moves."""
        return not self.alive and (len(self.turns) > 2 or self.turns[-1].is_last)

    def follow(self, turn: Turn) -> None:
        self.turns.append(turn)
        faults = [(hypothesis, hypothesis.follow(turn)) for hypothesis in self.alive]
        self.alive = [hypothesis for hypothesis, fault in faults if not fault]
        self.alive += self._unrefuted(self._candidates(faults) if self._may_grow else ())
        self.alive = sorted(self.alive, key=lambda hypothesis: hypothesis.rank)[:_MAX_HYPOTHESES]

    def copy(self) -> "Hypotheses":
        twin = Hypotheses(self.game)
        twin.turns = self.turns.copy()
        twin.alive = list(twin._unrefuted(each.variant() for each in self.alive))
        return twin

    def _candidates(self, faults: list[tuple[Hypothesis, str | None]]) -> Iterator[Hypothesis]:
        output = self.turns[-1].output.whole
        if len(self.turns) == 2:
            for template, core, cost in mentions(output, self.game):
                hypothesis = Hypothesis(Dialect(says=(template,)), self.game, core, cost)
                yield hypothesis
                if len(read_moves(template, output, self.game, 1)) > 1:
                    yield from hypothesis.disambiguated()
        if len(self.turns) == 3:
            for drawing in dict.fromkeys(drawings(self.turns[1].output.whole, output, self.game)):
                cost = len("".join(drawing)) / 100
                yield Hypothesis(Dialect(draws=drawing), self.game, cost=cost)
        for hypothesis in (each for each, fault in faults if fault == "two"):
            yield from hypothesis.disambiguated()
        missed = [each for each, fault in faults if fault == "none" and each.dialect.says]
        if missed and len(self.turns) > 1 and not Topic.REFUSAL.is_in(self.turns[-1].output.prompt):
            found = sorted(self._new_phrases(), key=lambda mention: mention.cost)
            extended: Counter[str] = Counter()
            for hypothesis in missed:
                if extended[hypothesis.core] < _MAX_EXTENDED:
                    extended[hypothesis.core] += 1
                    yield from hypothesis.with_another_phrase(found)

    def _new_phrases(self) -> Iterator[Mention]:
        before, now = (turn.output.whole for turn in self.turns[-2:])
        for mention in mentions(now, self.game):
            is_one = len({*read_moves(mention.template, now, self.game, 1)}) == 1
            if is_one and not occurs(mention.template, before):
                yield mention

    def _unrefuted(self, hypotheses: Iterable[Hypothesis]) -> Iterator[Hypothesis]:
        known = {hypothesis.dialect for hypothesis in self.alive}
        for hypothesis in hypotheses:
            if hypothesis.dialect not in known and not any(map(hypothesis.follow, self.turns)):
                known.add(hypothesis.dialect)
                yield hypothesis
