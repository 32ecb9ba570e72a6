"""Changes to a setup that starts a game: its depth, its level, and the program's other colour."""

import time
from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import mean

from velha_gui.console.discovery.evidence import Evidence, Plan, Sample
from velha_gui.console.discovery.reading.hypothesis import Decision
from velha_gui.console.discovery.setups.answer import CHOICE, Answer, Setup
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
_ANSWER = N_('To "{question}" we answer {answer}.')
_SENSIBLE = N_('To "{question}" we answer {answer}, with which it misses fewer wins and blocks.')

_FEW_MISSES = 0.25
"""Of its wins and blocks. A full search may put off a sure win; chance misses two in three."""
_ENOUGH_DUTIES = 8
_MAX_SAMPLES = 10
_QUICK_SECONDS = 0.5
_GAME_SHARE = 0.3
_SECONDS_FOR_CHANGES = 15


def check_depth(evidence: Evidence) -> None:
    """An answer that we only guessed to be the depth stays one if another depth works too."""
    start, depth = evidence.starts[0], evidence.program.depth
    other = str(2 if depth == 1 else abs(depth - 1))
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


def choose_opponent(evidence: Evidence, deadline: float) -> tuple[Phrase, ...]:
    """Find its strongest play that is in time. Returns our choices, for the teacher."""
    answers = range(len(evidence.starts[0].setup))
    choices = {index: _raise_level(evidence, index) for index in answers}
    if time.monotonic() < deadline:
        choices |= _avoid_weak_play(evidence)
    return tuple(filter(None, choices.values()))


def _raise_level(evidence: Evidence, index: int) -> Phrase | None:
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
    if answer.is_level:
        return Phrase(_LEVEL, fields)
    return Phrase(_ANSWER, fields) if answer.levels[low] != answer.choice else None


def _avoid_weak_play(evidence: Evidence) -> dict[int, Phrase]:
    """If it misses many wins and blocks, an answer may have chosen a random player or other rules.

    Returns our choice, by the index of the answer that we have changed.
    """
    setup = evidence.starts[0].setup
    changes = [
        (index, answer.choosing(choice))
        for index, answer in enumerate(setup)
        for choice in _alternatives(answer)
        if Topic.STARTER not in answer.topics
    ]
    if not changes or not _plays_weakly(evidence):
        return {}
    deadline, best, fewest = evidence.program.cpu_seconds + _SECONDS_FOR_CHANGES, None, _FEW_MISSES
    for index, answer in changes[:_MAX_VARIATIONS]:
        samples = _samples(evidence, (*setup[:index], answer, *setup[index + 1 :]), deadline)
        misses = _misses(each for sample in samples for each in sample.decisions)
        if len(misses) >= _ENOUGH_DUTIES and mean(misses) <= fewest:
            best, fewest = (index, answer, samples[0]), mean(misses)
    if not best:
        return {}
    index, answer, sample = best
    evidence.add(sample)
    evidence.starts = [sample.start]
    return {index: Phrase(_SENSIBLE, {"question": answer.prompt, "answer": answer.choice})}


def _alternatives(weak: Answer) -> list[str]:
    """The level that is furthest from a weak one comes last, and so wins a tie."""
    if weak.choice not in weak.levels:
        return list(weak.others[:3])
    index = weak.levels.index(weak.choice)
    return sorted(weak.levels, key=lambda each: abs(weak.levels.index(each) - index))[1:][-3:]


def _plays_weakly(evidence: Evidence) -> bool:
    """A quick program first plays a few more games, which also count for its confirmation."""
    start, hypotheses, program = evidence.starts[0], evidence.hypotheses, evidence.program
    misses: list[bool] = []
    for _ in range(_MAX_SAMPLES):
        if not hypotheses.alive:
            return False
        misses = _misses(each for each in hypotheses.leader.decisions if each.setup is start)
        needed = _ENOUGH_DUTIES if any(misses) else _ENOUGH_DUTIES / 2
        if len(misses) >= needed or program.slowest > _QUICK_SECONDS:
            break
        evidence.play(*[Plan(start)] * program.runs_at_once)
    return bool(hypotheses.alive) and sum(misses) > max(1, _FEW_MISSES * len(misses))


def _samples(evidence: Evidence, setup: Setup, deadline: float) -> list[Sample]:
    """Whole games, until they show that it misses few wins and blocks, or too many."""
    samples, misses = list[Sample](), list[bool]()
    seconds = _GAME_SHARE * evidence.program.move_cap
    in_time = (setup for _ in range(_MAX_SAMPLES) if evidence.program.cpu_seconds < deadline)
    for sample in evidence.in_batches(
        lambda each: evidence.sample(each, None, None, seconds), in_time
    ):
        if not sample:
            break
        samples.append(sample)
        misses += _misses(sample.decisions)
        if len(misses) >= _ENOUGH_DUTIES or sum(misses) > _FEW_MISSES * _ENOUGH_DUTIES:
            break
    return samples


def _misses(decisions: Iterable[Decision]) -> list[bool]:
    """For each move that had to win or block, whether it failed to."""
    return [move not in urgent for _, board, move in decisions if (urgent := board.urgent_moves())]


def find_other_color(evidence: Evidence, taught: Sequence[Setup], deadline: float) -> None:
    """A setup must give a whole game, since another answer may also switch on other rules."""
    if not (color := evidence.first_color):
        return
    setups = *taught, *islice(variations(evidence.starts[0].setup), _MAX_VARIATIONS)
    likeliest = setups[:2]  # an unlucky run must not cost a program its other colour
    in_time = (setup for setup in (*setups, *likeliest, *likeliest) if time.monotonic() < deadline)
    samples = evidence.in_batches(lambda setup: evidence.sample(setup, color.other, None), in_time)
    if sample := next(filter(None, samples), None):
        evidence.add(sample)
        evidence.starts.append(sample.start)
