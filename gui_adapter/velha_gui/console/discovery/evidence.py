"""The games of one trial: how each was started, and the hypotheses that they have left."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from random import Random
from typing import NamedTuple, TypeVar

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery import games
from velha_gui.console.discovery.conclusion import Start
from velha_gui.console.discovery.guesses import Guess
from velha_gui.console.discovery.reading.hypotheses import Hypotheses
from velha_gui.console.discovery.reading.hypothesis import Decision, Hypothesis, Turn
from velha_gui.console.discovery.replay import Replay
from velha_gui.console.discovery.run import ProgramOnTrial
from velha_gui.console.discovery.setups.answer import Setup
from velha_protocol import Color

Item = TypeVar("Item")
Result = TypeVar("Result")


class Plan(NamedTuple):
    """A game to play."""

    start: Start
    blocks: bool = False
    moves: int | None = None


class Sample(NamedTuple):
    """A game that is not yet part of the evidence."""

    start: Start
    turns: Sequence[Turn]
    dialogue: str
    decisions: Sequence[Decision] = ()


class Evidence:
    def __init__(self, program: ProgramOnTrial, guess: Guess) -> None:
        self.program, self.replay = program, Replay(program, guess)
        self.starts = [Start(guess.setup)]
        self.hypotheses = Hypotheses(Dialect(move=guess.move), program.game)
        self.seconds: set[int] = set()
        """Those of the clock in which a game has begun."""
        self.dialogue = ""
        """The end of the last game."""
        self._endings: list[tuple[Turn, str]] = []
        """Each game's last turn, and the end of its dialogue."""
        self._seeds = count(1)

    @property
    def first_color(self) -> Color | None:
        """The colour that the first start gives the program, unless it has given both."""
        colors = self.starts[0].colors(self.hypotheses.leader)
        return colors[0] if len(colors) == 1 else None

    def play(self, *plans: Plan) -> None:
        """Several games are played at the same time, each with its own copy of the hypotheses."""
        if len(plans) == 1:
            self.note_end(self._played(plans[0], self.hypotheses).dialogue)
            return
        for sample in self.in_batches(
            lambda each: self._played(each, self.hypotheses.copy()), plans
        ):
            self.add(sample)

    def add(self, sample: Sample) -> None:
        for turn in sample.turns:
            self.hypotheses.follow(turn)
        self.note_end(sample.dialogue)

    def note_end(self, dialogue: str) -> None:
        self.dialogue = dialogue
        self._endings.append((self.hypotheses.turns[-1], dialogue))

    def sample(
        self, setup: Setup, color: Color | None, moves: int | None, seconds: float = math.inf
    ) -> Sample | None:
        """A game with a new setup, if it is legal, in this colour and within this CPU time.

        A whole game, for which `moves` is None, may end in a crash.
        """
        hypotheses, old, start = self.hypotheses.copy(), self.hypotheses.leader, Start(setup)
        turns, rng = [], Random(next(self._seeds))
        with self.replay.started(start, is_new=True) as run:
            if _settings_of(start.setup) != _settings_of(setup):
                return None  # it would play without our size or depth
            limit, run.timeout = run.seconds + seconds, min(seconds, run.timeout)
            for turn in games.play(run, start, hypotheses, moves, moves is not None, rng):
                turns.append(turn)
                if not hypotheses.alive or run.has_hung or run.seconds > limit:
                    return None
                is_certain = not turn.typed and (old.dialect.picture or color is Color.BLACK)
                if is_certain and color not in (None, hypotheses.leader.color):
                    return None
            dialogue = run.last_lines()
        for new in hypotheses.alive[: 1 if old.dialect.picture else None]:
            if _continues(new, old, may_crash=moves is None) and color in (None, new.color):
                return Sample(start, turns, dialogue, new.decisions[len(old.moves) :])
        return None

    def in_batches(self, job: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The results in order. Jobs run at the same time only for a program that sleeps.

        They share the program's counters and replies, in which a lost update costs only time.
        """
        waiting = iter(items)
        while batch := list(islice(waiting, self.program.runs_at_once)):
            if len(batch) == 1:
                yield job(batch[0])
                continue
            with ThreadPoolExecutor(len(batch)) as pool:
                results = list(pool.map(job, batch))
            yield from results

    def breakdown(self, hypothesis: Hypothesis) -> str:
        """The first game that the program has broken off, if this hypothesis is right."""
        for turn in hypothesis.doubted:
            for dialogue in (dialogue for last, dialogue in self._endings if last is turn):
                if turn in hypothesis.passes:
                    return f"{dialogue}\n[the program asks for our move, but has made none]"
                return dialogue + "\n[no legal move follows from this]" * (not turn.broke_down)
        return ""

    def _played(self, plan: Plan, hypotheses: Hypotheses) -> Sample:
        start, blocks, moves = plan
        with self.replay.started(start) as run:
            self.seconds.add(int(time.time()))
            turns = list(
                games.play(run, start, hypotheses, moves, blocks, Random(next(self._seeds)))
            )
            return Sample(start, turns, run.last_lines())


def _continues(new: Hypothesis, old: Hypothesis, may_crash: bool) -> bool:
    """Whether it reads the old games alike, and has found a new one of two moves or more."""
    known = len(old.moves)
    is_sound = all(may_crash and turn.broke_down for turn in new.doubted[old.doubts :])
    return is_sound and new.moves[:known] == old.moves and len(new.moves) >= known + 2


def _settings_of(setup: Setup) -> set[str]:
    return {field for answer in setup for field in ("{n}", "{depth}") if field in answer.line}
