"""Changes to a setup that starts a game: its depth, its level, and the program's other colour."""

import time
from collections.abc import Sequence
from itertools import islice

from velha_gui.console.discovery.evidence import Evidence
from velha_gui.console.discovery.setups.answer import CHOICE, Setup
from velha_gui.console.discovery.setups.variations import variations
from velha_gui.console.discovery.words import Topic
from velha_gui.language import N_, Phrase

_MAX_VARIATIONS = 14
_TRIES_OF_A_DEPTH = 4
"""A program that draws lots may take the other colour a few times."""
_LEVEL_MOVES = 4
_LEVEL_SHARE = 0.1
"""A level is in time if `_LEVEL_MOVES` moves together take at most this share of the move cap."""
_LEVEL = N_('To "{question}" we answer {answer}, the hardest level at which it moves in time.')


def check_depth(evidence: Evidence) -> None:
    """An answer that we only guessed to be the depth stays one if another depth works too."""
    start, depth = evidence.starts[0], evidence.program.depth
    other = str(depth - 1 or 2)
    for index, answer in enumerate(start.setup):
        if answer.line != "{depth}" or Topic.DEPTH.is_in(answer.question):
            continue
        fixed = answer._replace(line=CHOICE, choice=str(depth), others=(other,), topics=frozenset())
        before, after = start.setup[:index], start.setup[index + 1 :]
        changed = (*before, fixed.choosing(other), *after)
        tries = range(_TRIES_OF_A_DEPTH)
        if not any(evidence.sample(changed, evidence.first_color, moves=2) for _ in tries):
            start.setup = (*before, fixed, *after)
        return


def raise_level(evidence: Evidence, index: int) -> Phrase | None:
    """If this answer may be a level, try the hardest, and then bisect. Returns our choice."""
    setup = evidence.starts[0].setup
    if index >= len(setup) or setup[index].choice not in setup[index].levels:
        return None
    answer, seconds = setup[index], _LEVEL_SHARE * evidence.program.move_cap
    color = None if answer.is_level else evidence.first_color
    low = answer.levels.index(answer.choice)
    level = high = len(answer.levels) - 1
    while low < high:
        harder = (*setup[:index], answer.choosing(answer.levels[level]), *setup[index + 1 :])
        if sample := evidence.sample(harder, color, _LEVEL_MOVES, seconds):
            evidence.add(sample)
            evidence.starts, low = [sample.start], level
        else:
            high = level - 1
        level = (low + high + 1) // 2
    fields = {"question": answer.prompt, "answer": answer.levels[low]}
    is_news = answer.is_level or answer.levels[low] != answer.choice
    return Phrase(_LEVEL, fields) if is_news else None


def find_other_color(evidence: Evidence, taught: Sequence[Setup], deadline: float) -> None:
    """A setup must give a whole game, since another answer may also switch on other rules."""
    if not (color := evidence.first_color):
        return
    setups = *taught, *islice(variations(evidence.starts[0].setup), _MAX_VARIATIONS)
    setups += setups[:2] * 2  # an unlucky run must not cost a program its other colour
    in_time = (setup for setup in setups if time.monotonic() < deadline)
    samples = evidence.in_batches(lambda setup: evidence.sample(setup, color.other, None), in_time)
    if sample := next(filter(None, samples), None):
        evidence.add(sample)
        evidence.starts.append(sample.start)
