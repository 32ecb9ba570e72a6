"""A hypothesis about how a program shows its moves, tested against each turn of its trial games.

A hypothesis is refuted if it finds two moves or an illegal one, or none though the game is not
over. But programs have faults too. So where a picture has already explained several moves, or the
program has crashed, such a turn only counts as a doubt.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.reading.board import Board
from velha_gui.console.discovery.reading.mentions import Mention
from velha_gui.console.output import Output
from velha_protocol import Color, Game, Move

_FIELD = re.compile(r"\{[^{}]+\}")
_MAX_PHRASES = 8
_MAX_DOUBTS = 4

Fault = Literal["none", "two", "wrong"]


class Turn(NamedTuple):
    setup: object
    """What stands for the answers that started this game."""
    typed: Move | None
    """None for what came before our first move."""
    output: Output
    asks_again: bool = True
    """Whether it asks for a move in the words that it has used before."""
    has_stopped: bool = False
    broke_down: bool = False
    """The program crashed or hung."""


class Decision(NamedTuple):
    """A move of the program's, and the board on which it chose it."""

    setup: object
    board: Board
    move: Move


class Hypothesis:
    """One guess at how the program shows its moves, and the games that follow from it."""

    def __init__(self, dialect: Dialect, game: Game, core: str = "", cost: float = 0) -> None:
        self.dialect, self.core, self.cost = dialect, core, cost
        self.board = Board(game)
        self.moves: tuple[Move, ...] = ()
        """The program's, in all the games."""
        self.decisions: tuple[Decision, ...] = ()
        self.touched: frozenset[Move] = frozenset()
        """The pegs of its moves, and of ours that it has answered."""
        self.color = Color.BLACK
        self.colors: frozenset[tuple[object, Color]] = frozenset()
        """The colours that each setup has given the program."""
        self.whole_games: tuple[Color, ...] = ()
        self.endings = self.repeats = 0
        """How often it stopped where we saw the end, and played on the peg that we had typed."""
        self.overtime = 0
        """Its legal moves after a line, which it has overlooked if we are right."""
        self.wins = 0
        self.doubted: tuple[Turn, ...] = ()
        self.passes: tuple[Turn, ...] = ()
        """Those of the doubted turns in which it drew our move, and asked for another."""
        self.is_playing = False

    @property
    def doubts(self) -> int:
        return len(self.doubted)

    @property
    def refusals(self) -> int:
        """How often it may have refused our move, because we had misread one of its own."""
        return sum(turn.asks_again for turn in self.doubted) - len(self.passes)

    @property
    def rank(self) -> tuple[bool, int, float]:
        """Lowest is best: a picture before words, then the fewest doubts, then the least cost."""
        return not self.dialect.picture, self.doubts + 2 * self.is_hollow, self.cost

    @property
    def is_hollow(self) -> bool:
        """Whether its words always give one move, or ours: likely an example, or an echo."""
        is_idle = len({*self.moves}) == 1 or self.repeats == len(self.moves)
        return len(self.moves) > 2 and is_idle and not self.dialect.picture

    def variant(self, cost: float = 0, **changes: Any) -> "Hypothesis":
        """A copy that has seen no turns yet, with these changes to its dialect."""
        dialect = replace(self.dialect, **changes)
        return Hypothesis(dialect, self.board.game, self.core, self.cost + cost)

    def with_picture(self, other: Dialect) -> "Hypothesis":
        return self.variant(2, picture=other.picture, axes=other.axes, by_words=other.by_words)

    def disambiguated(self) -> Iterator["Hypothesis"]:
        """If a template finds two moves, the last may be right, or one may repeat ours."""
        if self.dialect.says and not self.dialect.last:
            yield self.variant(0.7, last=True, echoes=False)
            if not self.dialect.echoes:
                yield self.variant(0.6, echoes=True)

    def with_another_phrase(self, found: list[Mention]) -> Iterator["Hypothesis"]:
        """Programs often have other words for a first move, a block or a win."""
        if len(self.dialect.says) < _MAX_PHRASES:
            fields = _FIELD.findall(self.core)
            alike = [each for each in found if _FIELD.findall(each.core) == fields]
            for template, _, cost in sorted(alike, key=lambda each: each.core != self.core)[:4]:
                yield self.variant(1 + cost / 10, says=(*self.dialect.says, template))

    def follow(self, turn: Turn) -> Fault | None:
        """Take in a turn. If it refutes us, say why: we found `none`, `two` or a `wrong` move."""
        if turn.typed is None:
            self.board, self.is_playing = Board(self.board.game), True
        elif not self.is_playing:
            return None
        elif not self.board.has_room(turn.typed):
            self.is_playing = False
            is_answered = not self.dialect.picture and self._named(turn.output)
            if is_answered and not self.board.is_over:
                self._doubt(turn)
            return None
        else:
            self._push(turn.typed, turn)
        named = self._named(turn.output)
        if self.dialect.ends and self._draws_a_win(turn.output):
            return "wrong"  # so its last words stood for no move: it had only stopped too early
        if turn.typed is None:
            self.color = Color.WHITE if named else Color.BLACK
            self.colors |= {(turn.setup, self.color)}
        if len(named) == 1 and self.board.has_room(named[0]):
            if self.board.is_over:
                self.overtime += 1
            else:
                self.moves += (named[0],)
                self.decisions += (Decision(turn.setup, self.board, named[0]),)
                self.repeats += named[0] == turn.typed
            self._push(named[0], turn)
            self.touched |= {named[0], turn.typed or named[0]}
            return self._stop(turn, "wrong") if turn.has_stopped else None
        if turn.typed is None and not named and not turn.has_stopped:
            return None
        return self._stop(turn, "none" if not named else "two" if named[1:] else "wrong")

    def _draws_a_win(self, output: Output) -> bool:
        game, moves = self.board.game, self.board.moves
        picture = self.dialect.picture_of(game)
        move = picture and picture.new_move(output.rows, game, moves)
        return bool(move and self.board.makes_line(move, len(moves) % 2))

    def _push(self, move: Move, turn: Turn) -> None:
        before, self.board = self.board, self.board.after(move)
        if self.board.is_over and not before.is_over:
            self.whole_games += (self.color,)
            self.endings += not turn.asks_again
            is_its_move = (len(before.moves) % 2 == 0) == (self.color is Color.WHITE)
            self.wins += is_its_move and self.board.last_line > 0

    def _stop(self, turn: Turn, fault: Fault) -> Fault | None:
        self.is_playing = False
        is_late = self.board.is_over and (self.dialect.picture or not turn.asks_again)
        if is_late or (self.board.has_just_ended(3) and fault == "none"):
            return None
        fewest = 3 if turn.asks_again or not self.dialect.picture else 2
        if len(self.moves) < fewest or not (turn.broke_down or self.dialect.picture):
            return fault
        self._doubt(turn)
        unexplained = self.doubts - len(self.passes)
        return fault if unexplained > _MAX_DOUBTS + len(self.whole_games) else None

    def _doubt(self, turn: Turn) -> None:
        game = self.board.game
        picture = self.dialect.picture_of(game)
        self.doubted += (turn,)
        if turn.asks_again and picture and picture.shows(turn.output.rows, game, self.board.moves):
            self.passes += (turn,)

    def _named(self, output: Output) -> list[Move]:
        """In a trial, all the phrases that match must agree."""
        dialect, game = self.dialect, self.board.game
        phrases = [replace(dialect, says=(text,)) for text in dialect.says[1:]]
        named = (each.named_moves(output, game, self.board.moves) for each in [dialect, *phrases])
        return list(dict.fromkeys(move for moves in named for move in moves))
