"""Changes to a setup that may give the program the other colour."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations, pairwise

from velha_gui.console.discovery.setups.answer import Answer, Setup
from velha_gui.console.discovery.words import Topic


def variations(setup: Setup) -> Iterator[Setup]:
    """The likeliest first: the answers for two players swapped, or else one answer changed."""
    swaps = list(_swaps(setup))
    yield from (each for each, is_same_question in swaps if is_same_question)
    about_sides = {Topic.SIDE, Topic.STARTER}
    changes = [
        (rank + 2 * about_sides.isdisjoint(answer.topics) + 4 * bool(answer.levels), index, other)
        for index, answer in enumerate(setup)
        for rank, other in enumerate(answer.others)
    ]
    for _, index, choice in sorted(changes):
        yield _with(setup, {index: setup[index].choosing(choice)})
    yield from (each for each, is_same_question in swaps if not is_same_question)
    yield from _with_words_swapped(setup)


def _swaps(setup: Setup) -> Iterator[tuple[Setup, bool]]:
    """Each with two answers swapped, and whether their questions are nearly the same."""
    for (i, one), (j, other) in combinations(enumerate(setup), 2):
        can_swap = one.choice in other.others and other.choice in one.others
        if can_swap and Topic.STARTER not in one.topics | other.topics:
            swapped = _with(setup, {i: one.choosing(other.choice), j: other.choosing(one.choice)})
            yield swapped, SequenceMatcher(None, one.question, other.question).ratio() > 0.8


def _with_words_swapped(setup: Setup) -> Iterator[Setup]:
    """A command or the arguments may name both players, as in `start user hard`."""
    for (i, one), (j, other) in pairwise(enumerate(setup)):
        if one.is_argument and other.is_argument and one.line.isalpha() and other.line.isalpha():
            yield _with(setup, {i: other, j: one})
    for index, answer in enumerate(setup):
        if len(words := answer.line.split()) > 1 and "{" not in answer.chosen():
            line = " ".join([*words[:-2], words[-1], words[-2]])
            yield _with(setup, {index: answer._replace(line=line)})


def _with(setup: Setup, changes: dict[int, Answer]) -> Setup:
    return tuple(changes.get(index, answer) for index, answer in enumerate(setup))
