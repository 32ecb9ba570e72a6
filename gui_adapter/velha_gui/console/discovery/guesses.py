"""Guesses at how to start a game and type a move, in the order in which we try them."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from velha_gui.console.discovery.formats import Format
from velha_gui.console.discovery.setups.answer import Setup


class Guess(NamedTuple):
    setup: Setup = ()
    move: Format = ()
    """Empty while the setup is not complete."""
    prompt: str = ""
    """At which the move is typed."""
    reply: tuple[tuple[str, str], ...] = ()
    other_setups: tuple[Setup, ...] = ()
    """A teacher may have shown the answers for the other colour."""
    is_taught: bool = False

    @property
    def key(self) -> tuple[object, ...]:
        return lines_in(self.setup), self.move, self.reply


def lines_in(setup: Setup) -> tuple[tuple[str, bool], ...]:
    return tuple((answer.chosen(), answer.is_argument) for answer in setup)


class Guesses:
    """A queue, the cheapest first. What one trial shows makes other guesses dearer."""

    def __init__(self, guesses: Iterable[tuple[float, Guess]]) -> None:
        self.latest = Guess()
        self.limit = math.inf
        """No dearer guess is tried."""
        self.dead_ends: set[object] = set()
        """The setups after which two people play."""
        self.move_prompts: set[str] = set()
        self.good_move: Format = ()
        self._queue: list[tuple[float, int, float, Guess]] = []
        self._numbers = count()  # of guesses with equal costs, the oldest is tried first
        self._tried: set[object] = set()
        self._questions: set[object] = set()
        self._refusals: Counter[object] = Counter()
        self.add(guesses)

    def __iter__(self) -> Iterator[tuple[float, Guess]]:
        while self._queue and self._queue[0][0] < self.limit:
            cost, _, paid, guess = heapq.heappop(self._queue)
            if (due := self._surcharge(guess)) > paid:
                heapq.heappush(self._queue, (cost + due - paid, next(self._numbers), due, guess))
            elif self._take(guess):
                yield cost, guess

    def add(self, guesses: Iterable[tuple[float, Guess]]) -> None:
        for cost, guess in guesses:
            heapq.heappush(self._queue, (cost, next(self._numbers), 0, guess))

    def again(self, cost: float, guess: Guess) -> None:
        self._tried.discard(guess.key)
        heapq.heappush(self._queue, (cost, next(self._numbers), math.inf, guess))

    def add_and_take(self, guesses: list[tuple[float, Guess]]) -> tuple[float, Guess] | None:
        """Take the cheapest of these if it is nearly the cheapest of all: it saves a new run."""
        others = self._queue[0][0] if self._queue else math.inf
        self.add(guesses)
        priced = ((cost + self._surcharge(guess), guess) for cost, guess in guesses)
        cost, guess = min(priced, key=lambda each: each[0])
        return (cost, guess) if cost < others + 0.5 and self._take(guess) else None

    def note_refusal(self, guess: Guess, is_doubtful: bool) -> None:
        """The format is unlikely after any setup; and so is every format, at a doubtful prompt."""
        self._refusals[guess.prompt, guess.move] += 1
        self._refusals[guess.prompt] += is_doubtful

    def note_question(self, guess: Guess) -> None:
        """Its prompt has proved to be one more question at the start."""
        self._questions.add(lines_in(guess.setup))

    def _surcharge(self, guess: Guess) -> float:
        due = 2.0 * any(answer.prompt in self.move_prompts for answer in guess.setup)
        due += 2.0 * (bool(guess.move) and lines_in(guess.setup) in self._questions)
        if guess.move and not guess.reply:
            due += (
                1.5 * self._refusals[guess.prompt, guess.move] + 0.1 * self._refusals[guess.prompt]
            )
            due += bool(self.good_move) and guess.move != self.good_move
        return due

    def _take(self, guess: Guess) -> bool:
        lines = lines_in(guess.setup)
        is_dead = any(lines[:end] in self.dead_ends for end in range(len(lines) + 1))
        has_a_command = any("{" not in line for line in guess.move)  # it may call the computer
        if (is_dead and not has_a_command) or guess.key in self._tried:
            return False
        self._tried.add(guess.key)
        self.latest = guess
        return True
