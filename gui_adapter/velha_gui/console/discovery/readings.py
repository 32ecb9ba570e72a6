"""Every reading of a program's output that its trial games have not yet refuted.

A reading is refuted when it finds two moves or an illegal one, when it finds none though the game
is not over, or when it cannot tell the colours apart. Some programs overlook lines or take a move
on a full peg, so those only count as doubts.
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
"""Of the readings that agree on a move's fields, so many may gain another phrase."""
_MAX_READINGS = 400


class Turn(NamedTuple):
    seat: int
    """Which of the two ways of answering the start, one for each colour, this game had."""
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


class Reading:
    """One reading, and the board that it gives."""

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
        """A drawing that matches is the best evidence. An example in a prompt never changes."""
        return self.doubts + 2 * self.is_monotonous, not self.dialect.draws, self.cost

    @property
    def is_monotonous(self) -> bool:
        return len(self.moves) > 2 and len({*self.moves}) == 1

    def follow(self, turn: Turn) -> str | None:
        """Take in a turn. If that refutes this reading, say whether by `none`, `two` or `wrong`."""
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
            self.moves_first.setdefault(turn.seat, bool(named))
            if self.moves_first[turn.seat] != bool(named) or self.moves_first.get(
                1 - turn.seat
            ) == bool(named):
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
            self.whole_games[turn.seat] += 1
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


class Readings:
    def __init__(self, game: Game, only: Dialect | None = None) -> None:
        self.alive = [Reading(only, game)] if only else []
        self._is_open = only is None
        self.turns: list[Turn] = []
        self._game = game

    @property
    def leader(self) -> Reading:
        return self.alive[0]

    @property
    def rivals(self) -> list[Reading]:
        """Those that have read other moves than the leader, and are no more in doubt."""
        best = self.leader
        return [
            each
            for each in self.alive
            if each.moves != best.moves and each.rank[:2] <= best.rank[:2]
        ]

    @property
    def is_hopeless(self) -> bool:
        """A drawing is only tried after two turns, since it takes two to compare."""
        return not self.alive and (len(self.turns) > 2 or self.turns[-1].is_last)

    def follow(self, turn: Turn) -> None:
        self.turns.append(turn)
        faults = [(reading, reading.follow(turn)) for reading in self.alive]
        self.alive = [reading for reading, fault in faults if not fault]
        self.alive += self._that_hold(self._newcomers(faults) if self._is_open else ())
        self.alive = sorted(self.alive, key=lambda reading: reading.rank)[:_MAX_READINGS]

    def copy(self) -> "Readings":
        twin = Readings(self._game)
        twin.turns = self.turns.copy()
        twin.alive = list(twin._that_hold(self._like(each) for each in self.alive))
        return twin

    def _newcomers(self, faults: list[tuple[Reading, str | None]]) -> Iterator[Reading]:
        output = self.turns[-1].output.whole
        if len(self.turns) == 2:
            for mention in mentions(output, self._game):
                reading = Reading(Dialect(says=(mention.template,)), self._game, *mention[1:])
                yield reading
                if len(read_moves(mention.template, output, self._game, 1)) > 1:
                    yield from self._choosier(reading)
        if len(self.turns) == 3:
            for drawing in dict.fromkeys(drawings(self.turns[1].output.whole, output, self._game)):
                cost = len("".join(drawing)) / 100
                yield Reading(Dialect(draws=drawing), self._game, cost=cost)
        for reading in (reading for reading, fault in faults if fault == "two"):
            yield from self._choosier(reading)
        at_a_loss = [each for each, fault in faults if fault == "none" and each.dialect.says]
        if (
            at_a_loss
            and len(self.turns) > 1
            and not Topic.REFUSAL.is_in(self.turns[-1].output.prompt)
        ):
            found = sorted(self._new_phrases(), key=lambda mention: mention.cost)
            extended: Counter[str] = Counter()
            for reading in at_a_loss:
                if extended[reading.core] < _MAX_EXTENDED:
                    extended[reading.core] += 1
                    yield from self._with_another_phrase(reading, found)

    def _new_phrases(self) -> Iterator[Mention]:
        before, now = (turn.output.whole for turn in self.turns[-2:])
        for mention in mentions(now, self._game):
            is_one = len({*read_moves(mention.template, now, self._game, 1)}) == 1
            if is_one and not occurs(mention.template, before):
                yield mention

    def _choosier(self, reading: Reading) -> Iterator[Reading]:
        if reading.dialect.says and not reading.dialect.last:
            yield self._like(reading, 0.7, last=True, echoes=False)
            if not reading.dialect.echoes:
                yield self._like(reading, 0.5, echoes=True)

    def _with_another_phrase(self, reading: Reading, found: list[Mention]) -> Iterator[Reading]:
        """Programs often have other words for a first move, a block or a win."""
        if len(reading.dialect.says) < _MAX_PHRASES:
            fields = _FIELD.findall(reading.core)
            alike = [each for each in found if _FIELD.findall(each.core) == fields]
            for mention in sorted(alike, key=lambda each: each.core != reading.core)[:4]:
                says = (*reading.dialect.says, mention.template)
                yield self._like(reading, 1 + mention.cost / 10, says=says)

    def _like(self, reading: Reading, cost: float = 0, **changes: Any) -> Reading:
        return Reading(
            replace(reading.dialect, **changes), self._game, reading.core, reading.cost + cost
        )

    def _that_hold(self, readings: Iterable[Reading]) -> Iterator[Reading]:
        known = {reading.dialect for reading in self.alive}
        for reading in readings:
            if reading.dialect not in known and not any(map(reading.follow, self.turns)):
                known.add(reading.dialect)
                yield reading
