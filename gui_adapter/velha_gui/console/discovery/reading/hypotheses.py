"""All the hypotheses of one trial. Each turn refutes some, and suggests new ones."""

import copy
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Self

from msgspec.structs import replace

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.reading.hypothesis import Fault, Hypothesis, Turn
from velha_gui.console.discovery.reading.lattice import Lattices
from velha_gui.console.discovery.reading.mentions import literal, mentions
from velha_gui.console.discovery.reading.stacks import stacked_drawings
from velha_gui.console.picture import beads_after
from velha_gui.console.templates import occurs, read_moves
from velha_protocol import Color, Game

_MAX_EXTENDED = 4
"""Of the hypotheses that share a core, this many may gain another phrase in one turn."""
_MAX_HYPOTHESES = 300
_MAX_MENTIONS = 2000
_MAX_LAGGING = 12
_TURNS_FOR_A_PICTURE = 30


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
        """With few pegs, a pause may swallow our second move and the program play it by chance."""
        needed = 4 if self.game.width * self.game.length < 10 else 3
        picture, game = dialect.picture_of(self.game), self.turns[1 : needed + 1]
        typed = [turn.typed for turn in game if turn.typed]
        shown = (
            picture and picture.shows(turn.output.rows, self.game, typed[: count + 1])
            for count, turn in enumerate(game)
        )
        return len(typed) == needed and all(shown)

    def _with_pictures(self, pictures: list[Hypothesis]) -> Iterator[Hypothesis]:
        """Each by itself; or else with what the program prints for a move that it does not draw."""
        said = [each for each in self.alive if not each.dialect.picture][:40]
        yield from (each.variant() for each in pictures)
        if any(each.dialect.picture and not each.doubts for each in self.alive):
            return
        turn, rows = self.turns[-1], [row for turn in self.turns[-2:] for row in turn.output.rows]
        for each in pictures[:_MAX_LAGGING]:
            has_ended = not turn.asks_again
            if picture := each.dialect.picture_of(self.game):
                drawn = list(picture.drawings(rows, self.game))
                has_ended |= bool(drawn) and len(drawn[0]) < 2  # it has begun a new game
                for words in said:
                    beads = beads_after(words.board.moves).keys()
                    if any(
                        len(beads) - 4 < len(cells) > 1 and cells.keys() <= beads for cells in drawn
                    ):
                        yield words.with_picture(each.dialect)
            if has_ended and not (turn.broke_down and turn.output.errors):
                for last_words in self._last_words()[:1]:
                    yield each.variant(9, ends=(*each.dialect.ends, last_words))

    def _last_words(self) -> list[str]:
        """The lines that it has printed only now that its game has ended."""
        lines = self.turns[-1].output.standard.splitlines()[-12:]
        texts = [literal(line.strip()) for line in lines if re.search(r"[^\W\d_]{3}", line)]
        ordinary = [turn for turn, later in pairwise(self.turns) if turn.asks_again and later.typed]
        counts = {text: sum(occurs(text, turn.output.whole) for turn in ordinary) for text in texts}
        # Before we had a picture, we may have typed on past the end of a game.
        rare = [text for text in texts if counts[text] <= len(ordinary) // 4]
        return sorted(rare, key=counts.__getitem__)

    def _in_words(self, faults: list[tuple[Hypothesis, Fault | None]]) -> Iterator[Hypothesis]:
        turn = self.turns[-1]
        if turn.typed is None:
            return
        is_first = self.turns[-2].typed is None
        said = [(each, fault) for each, fault in faults if each.dialect.says]
        if is_first and not self.alive and not turn.broke_down:
            said = [(each, None) for each in self._first_hypotheses()]
            yield from (each for each, _ in said)
            for draws in stacked_drawings(turn.output.whole, self.game):
                yield Hypothesis(replace(self.dialect, draws=draws), self.game)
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
