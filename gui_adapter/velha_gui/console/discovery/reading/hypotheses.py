"""Hypotheses about how a program shows its moves, tested against each turn of its trial games.

A hypothesis is refuted if it finds two moves or an illegal one, or none though the game is not
over. But programs have faults too. So where a picture has already explained several moves, or the
program has crashed, such a turn only counts as a doubt.
"""

import copy
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, Self

from msgspec.structs import replace

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.reading.lattice import Lattices
from velha_gui.console.discovery.reading.mentions import Mention, literal, mentions
from velha_gui.console.output import Output
from velha_gui.console.picture import beads_after, has_line
from velha_gui.console.templates import occurs, read_moves
from velha_protocol import Color, Game, Move
from velha_protocol.rules import pegs

_FIELD = re.compile(r"\{[^{}]+\}")
_MAX_PHRASES = 8
_MAX_EXTENDED = 4
"""Of the hypotheses that share a core, this many may gain another phrase in one turn."""
_MAX_HYPOTHESES = 300
_MAX_MENTIONS = 2000
_MAX_LAGGING = 12
_MAX_DOUBTS = 4
_TURNS_FOR_A_PICTURE = 30

_Fault = Literal["none", "two", "wrong"]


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


class Board(NamedTuple):
    """Unlike a `Position` it goes on after a line, as some programs do."""

    game: Game
    moves: tuple[Move, ...] = ()
    last_line: int = 0
    """How many beads there were when a line was last made."""

    @property
    def is_over(self) -> bool:
        return self.last_line > 0 or len(self.moves) == self.game.cells

    @property
    def is_threatened(self) -> bool:
        """Whether the side that has just moved could make a line with its next move."""
        moves = filter(self.has_room, pegs(self.game))
        return any(self.makes_line(move, 1 - len(self.moves) % 2) for move in moves)

    def has_room(self, move: Move) -> bool:
        is_on_board = 1 <= move.x <= self.game.width and 1 <= move.y <= self.game.length
        return is_on_board and self.moves.count(move) < self.game.height

    def makes_line(self, move: Move, mover: int) -> bool:
        cell = (*move, self.moves.count(move) + 1)
        return has_line(self.game, beads_after(self.moves) | {cell: mover}, cell)

    def after(self, move: Move) -> "Board":
        moves, is_line = (*self.moves, move), self.makes_line(move, len(self.moves) % 2)
        return Board(self.game, moves, len(moves) if is_line else self.last_line)

    def has_just_ended(self, plies: int) -> bool:
        beads = len(self.moves)
        return beads == self.game.cells or (self.last_line > 0 and beads - self.last_line < plies)


class Hypothesis:
    """One guess at how the program shows its moves, and the games that follow from it."""

    def __init__(self, dialect: Dialect, game: Game, core: str = "", cost: float = 0) -> None:
        self.dialect, self.core, self.cost = dialect, core, cost
        self.board = Board(game)
        self.moves: tuple[Move, ...] = ()
        """The program's, in all the games."""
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
        self.is_playing = False

    @property
    def doubts(self) -> int:
        return len(self.doubted)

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

    def follow(self, turn: Turn) -> _Fault | None:
        """Take in a turn. If it refutes us, say why: we found `none`, `two` or a `wrong` move."""
        if turn.typed is None:
            self.board, self.is_playing = Board(self.board.game), True
        elif not self.is_playing:
            return None
        elif not self.board.has_room(turn.typed):
            self.is_playing = False
            is_answered = not self.dialect.picture and self._named(turn.output)
            self.doubted += (turn,) * bool(is_answered and not self.board.is_over)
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

    def _stop(self, turn: Turn, fault: _Fault) -> _Fault | None:
        self.is_playing = False
        is_late = self.board.is_over and (self.dialect.picture or not turn.asks_again)
        if is_late or (self.board.has_just_ended(3) and fault == "none"):
            return None
        fewest = 3 if turn.asks_again or not self.dialect.picture else 2
        if len(self.moves) < fewest or not (turn.broke_down or self.dialect.picture):
            return fault
        self.doubted += (turn,)
        return fault if self.doubts > _MAX_DOUBTS + len(self.whole_games) else None

    def _named(self, output: Output) -> list[Move]:
        """In a trial, all the phrases that match must agree."""
        dialect, game = self.dialect, self.board.game
        phrases = [replace(dialect, says=(text,)) for text in dialect.says[1:]]
        named = (each.named_moves(output, game, self.board.moves) for each in [dialect, *phrases])
        return list(dict.fromkeys(move for moves in named for move in moves))


class Hypotheses:
    def __init__(self, dialect: Dialect, game: Game) -> None:
        """`dialect` says how we type a move. If it also says how to read one, we try only that."""
        self._may_grow = not (dialect.says or dialect.draws)
        self.alive = [] if self._may_grow else [Hypothesis(dialect, game)]
        self.turns: list[Turn] = []
        self.dialect, self.game = dialect, game
        self.is_between_people = False
        """Whether a picture has shown two of our moves in a row."""
        self.has_seen_a_reply = False
        """Whether any picture, refuted or not, has shown it answer a move of ours."""
        self._lattices: Lattices | None = Lattices(dialect, game)

    @property
    def leader(self) -> Hypothesis:
        return self.alive[0]

    @property
    def has_picture(self) -> bool:
        return bool(self.alive and self.leader.dialect.picture)

    @property
    def is_cramped(self) -> bool:
        """Whether the drawing seems to go on past the edge of the leader's picture."""
        return bool(self._lattices and self.leader.dialect.picture in self._lattices.cramped)

    def rivals_of(self, best: Hypothesis) -> list[Hypothesis]:
        """Those that found other moves, and have evidence that is as good."""
        others = (each for each in self.alive if each.moves != best.moves and not each.dialect.ends)
        return [
            each for each in others if each.rank[0] == best.rank[0] and each.rank[1] <= best.rank[1]
        ]

    def follow(self, turn: Turn) -> None:
        self.turns.append(turn)
        doubts = [each.doubts for each in self.alive]
        faults = [(each, each.follow(turn)) for each in self.alive]
        failed = [
            each
            for (each, fault), old in zip(faults, doubts, strict=True)
            if fault or each.doubts > old
        ]
        self.alive = [each for each, fault in faults if not fault]
        if self._may_grow:
            self._admit(self._in_words(faults))
            pictures = [each for each in failed if each.dialect.picture][:4]
            self._admit(self._with_pictures(pictures + self._new_pictures()))

    def copy(self) -> Self:
        """For a trial that may be thrown away. It learns no new picture."""
        twin = copy.copy(self)
        twin.turns, twin.alive, twin._lattices = [*self.turns], [*map(copy.copy, self.alive)], None
        return twin

    def explains(self, hypothesis: Hypothesis) -> bool:
        return not any(map(hypothesis.follow, self.turns))

    def _admit(self, candidates: Iterable[Hypothesis]) -> None:
        known = {each.dialect for each in self.alive}
        for each in candidates:
            if each.dialect not in known and self.explains(each):
                self.alive.append(each)
            known.add(each.dialect)
            self.has_seen_a_reply |= bool(each.dialect.picture) and len(each.touched) > 1
        self.alive = sorted(self.alive, key=lambda each: each.rank)[:_MAX_HYPOTHESES]

    def _new_pictures(self) -> list[Hypothesis]:
        """Those that show one of our first moves, at least."""
        is_needed = not self.has_picture or self.leader.doubts or len(self.leader.moves) < 4
        if not (self._lattices and is_needed and len(self.turns) < _TURNS_FOR_A_PICTURE):
            return []
        dialects = self._lattices.pictures(self.turns[-1].typed, self.turns[-1].output.rows)
        self.is_between_people |= any(map(self._shows_only_ours, dialects))
        costs = (
            (each, 0.1 * each.by_words + 0.01 * each.picture[0].count(":")) for each in dialects
        )
        return [Hypothesis(each, self.game, cost=cost) for each, cost in costs]

    def _shows_only_ours(self, dialect: Dialect) -> bool:
        picture, game = dialect.picture_of(self.game), self.turns[1:4]
        typed = [turn.typed for turn in game if turn.typed]
        shown = (
            picture and picture.shows(turn.output.rows, self.game, typed[: count + 1])
            for count, turn in enumerate(game)
        )
        return len(typed) == 3 and all(shown)

    def _with_pictures(self, pictures: list[Hypothesis]) -> Iterator[Hypothesis]:
        """Each by itself; or else with what the program prints for a move that it does not draw."""
        said = [each for each in self.alive if not each.dialect.picture][:40]
        yield from (each.variant() for each in pictures)
        if any(each.dialect.picture and not each.doubts for each in self.alive):
            return
        turn, rows = self.turns[-1], [row for turn in self.turns[-2:] for row in turn.output.rows]
        for each in pictures[:_MAX_LAGGING]:
            if picture := each.dialect.picture_of(self.game):
                drawn = list(picture.drawings(rows, self.game))
                for words in said:
                    beads = beads_after(words.board.moves).keys()
                    if any(
                        len(beads) - 4 < len(cells) > 1 and cells.keys() <= beads for cells in drawn
                    ):
                        yield words.with_picture(each.dialect)
            if not turn.asks_again and not (turn.broke_down and turn.output.errors):
                for last_words in self._last_words()[:1]:
                    yield each.variant(9, ends=(*each.dialect.ends, last_words))

    def _last_words(self) -> list[str]:
        """The lines that it has printed only now that it stops asking for moves."""
        lines = self.turns[-1].output.standard.splitlines()[-12:]
        texts = [literal(line.strip()) for line in lines if re.search(r"[^\W\d_]{3}", line)]
        earlier = "\n".join(turn.output.whole for turn in self.turns if turn.asks_again)
        return [text for text in texts if not occurs(text, earlier)]

    def _in_words(self, faults: list[tuple[Hypothesis, _Fault | None]]) -> Iterator[Hypothesis]:
        turn = self.turns[-1]
        if turn.typed is None:
            return
        is_first = self.turns[-2].typed is None
        said = [(each, fault) for each, fault in faults if each.dialect.says]
        if is_first and not self.alive and not turn.broke_down:
            said = [(each, None) for each in self._first_hypotheses()]
            yield from (each for each, _ in said)
        for hypothesis in (each for each, fault in said if fault == "two"):
            yield from hypothesis.disambiguated()
        before, now = (each.output.whole for each in self.turns[-2:])
        yield from self._extended([each for each, fault in said if fault == "none"], now, before)
        if is_first:  # it may have made the first move, in other words
            yield from self._extended(
                [each for each, _ in said if each.color is Color.BLACK], before, now
            )

    def _first_hypotheses(self) -> Iterator[Hypothesis]:
        output = self.turns[-1].output.whole
        found = sorted(mentions(output, self.game), key=lambda each: (each.cost, each.template))
        for template, core, cost in found[:_MAX_MENTIONS]:
            hypothesis = Hypothesis(replace(self.dialect, says=(template,)), self.game, core, cost)
            yield hypothesis
            if len(read_moves(template, output, self.game, 1)) > 1:
                yield from hypothesis.disambiguated()

    def _extended(
        self, hypotheses: list[Hypothesis], text: str, other: str
    ) -> Iterator[Hypothesis]:
        """Each with one more phrase, which names a move in `text` and is not in `other`."""
        found = [
            mention
            for mention in (mentions(text, self.game) if hypotheses else ())
            if len({*read_moves(mention.template, text, self.game, 1)}) == 1
            and not occurs(mention.template, other)
        ]
        found.sort(key=lambda mention: (mention.cost, mention.template))
        extended: Counter[str] = Counter()
        for hypothesis in hypotheses:
            extended[hypothesis.core] += 1
            if extended[hypothesis.core] <= _MAX_EXTENDED:
                yield from hypothesis.with_another_phrase(found)
