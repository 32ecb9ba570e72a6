"""A best-first search for a dialect. The program is started again for each guess.

A guess is a list of answers and a way to type a move. It is accepted when whole games with both
colours leave one hypothesis about the program's output, which gives us the same board as it has.
"""

import dataclasses
import heapq
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import combinations, count
from typing import NamedTuple

from msgspec.structs import replace

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery import games
from velha_gui.console.discovery.formats import move_formats
from velha_gui.console.discovery.hypotheses import Hypotheses, Hypothesis, Turn
from velha_gui.console.discovery.questions import Answer, answers_to, wants_a_move
from velha_gui.console.discovery.run import ProgramOnTrial, Run
from velha_gui.console.discovery.words import Topic
from velha_gui.language import Phrase
from velha_protocol import Color, Game, Move
from velha_protocol.rules import MAX_SIZE

SECONDS = 30.0
"""The time for guessing. The games that confirm a guess may run past it."""
_MAX_RUNS = 250
_MAX_ANSWERS = 9
_FEWEST_MOVES = 10
_MAX_GAMES = 10
_SPARE_SECONDS = 1.5
"""A quick program plays more games, in which it may use phrases that are rare."""


class Discovery(NamedTuple):
    dialect: Dialect | None
    """With a `failure`, as much as was found, for the teacher to go on from."""
    failure: Phrase | None = None
    dialogue: str = ""
    """The end of the run that shows the failure; or else of a game that the program broke off."""


class _Guess(NamedTuple):
    cost: float
    number: int  # of guesses with equal costs, the oldest is tried first
    answers: tuple[Answer, ...]
    move: tuple[str, ...] = ()


def find_dialect(program: ProgramOnTrial) -> Discovery:
    """Raises `ProgramError` if the program cannot be started."""
    return _Search(program).run()


def _plays_another_size(dialect: Dialect, program: ProgramOnTrial) -> bool:
    """What we took for the question about the size may have been about something else."""
    size = program.game.k + (1 if program.game.k < MAX_SIZE else -1)
    program = dataclasses.replace(program, game=Game(size, size, size, size))
    hypotheses = Hypotheses(program.game, dialect)
    with closing(Run(program)) as run:
        run.answer(*dialect.answers(program.game, Color.BLACK, program.depth))
        games.play(run, dialect.move, 0, hypotheses)
    return bool(hypotheses.alive) and not hypotheses.leader.doubts


class _Search:
    def __init__(self, program: ProgramOnTrial) -> None:
        self._program = program
        self._numbers = count()
        self._guesses = [_Guess(0, next(self._numbers), ())]
        self._tried: set[object] = set()
        self._furthest = -1, Discovery(None)

    def run(self) -> Discovery:
        deadline = time.monotonic() + SECONDS
        for _ in range(_MAX_RUNS):
            if not self._guesses or time.monotonic() > deadline:
                break
            if discovery := self._explore(heapq.heappop(self._guesses)):
                return discovery
        return self._furthest[1]

    def _explore(self, guess: _Guess) -> Discovery | None:
        """Extend a guess by the likeliest answers and test it. Queue the other answers."""
        hypotheses = Hypotheses(self._program.game)
        with closing(Run(self._program)) as run:
            prompts = self._answer(run, guess.answers)
            while not guess.move:
                if run.is_over or self._was_refused(run, prompts):
                    self._note_failure(len(guess.answers) > 0, _failure_at_start(run, guess), run)
                    return None
                branches = sorted(self._branches(guess, run, prompts[-1:] == [run.output.prompt]))
                if not branches:
                    return None
                for other in branches[1:]:
                    heapq.heappush(self._guesses, other)
                prompts += self._answer(run, branches[0].answers[len(guess.answers) :])
                guess = branches[0]
            games.play(run, guess.move, 0, hypotheses)
            if not hypotheses.alive or hypotheses.leader.is_constant:
                progress = min(len(hypotheses.turns), 4)
                self._note_failure(progress, _failure_in_play(run, hypotheses), run)
                return None
            if run.breakdown and len({*hypotheses.leader.moves}) > 1:
                self._note_failure(6, _UNRELIABLE, run)
            breakdown = _breakdown_in(run, hypotheses)
        return self._confirm(guess, hypotheses, breakdown)

    def _answer(self, run: Run, answers: tuple[Answer, ...]) -> list[str]:
        """Returns the prompts that were answered."""
        dialect = Dialect(start=tuple(answer.chosen() for answer in answers))
        prompts = []
        for line in dialect.answers(self._program.game, Color.BLACK, self._program.depth):
            prompts.append(run.output.prompt)
            run.answer(line)
        return prompts

    def _was_refused(self, run: Run, prompts: list[str]) -> bool:
        again = prompts[-1:] == [run.output.prompt]
        if again and Topic.MOVE.is_in(run.output.prompt):
            return True  # the game had begun
        is_brief = run.output.whole.count("\n") < 3
        if Topic.REFUSAL.is_in(run.output.whole[:200]) and (again or is_brief):
            return bool(prompts)
        return again and len(run.output.prompt) > 12 and not run.output.whole.strip().count("\n")

    def _branches(self, guess: _Guess, run: Run, again: bool) -> Iterator[_Guess]:
        """Each way to extend a guess. They cost more if another guess gave the same output."""
        state = len(guess.answers), run.printed
        cost, game = guess.cost + 0.1 * again + 1.5 * (state in self._tried), self._program.game
        self._tried.add(state)
        too_early = 0.0
        if not wants_a_move(run.output, guess.answers):
            has_side = any(Topic.SIDE in answer.topics for answer in guess.answers)
            too_early = 1.8 - 0.6 * Topic.MOVE.is_in(run.output.prompt) - 0.7 * has_side
        for more, move in move_formats(run.output, run.printed, game):
            yield from self._if_new(cost + too_early + more, guess.answers, move)
            if guess.answers and not (last := guess.answers[-1]).topics:  # a menu at every turn?
                each_turn = guess.answers[:-1], (last.chosen(), *move)
                yield from self._if_new(cost + too_early + more + 0.3, *each_turn)
        if len(guess.answers) < _MAX_ANSWERS:
            offers = sorted(answers_to(run.output, guess.answers, game), key=lambda offer: offer[0])
            least = 0.9 * min(offers[0][0], too_early)
            for more, answer in offers:
                yield from self._if_new(cost + more - least, (*guess.answers, answer), ())

    def _if_new(
        self, cost: float, answers: tuple[Answer, ...], move: tuple[str, ...]
    ) -> Iterator[_Guess]:
        key = tuple(answer.chosen() for answer in answers), move
        if key not in self._tried:
            self._tried.add(key)
            yield _Guess(cost, next(self._numbers), answers, move)

    def _confirm(self, guess: _Guess, hypotheses: Hypotheses, breakdown: str) -> Discovery | None:
        """Find the answers for the other colour, and play until only one hypothesis is left.

        `breakdown` is the end of the first game in which the program crashed or hung, if any.
        """
        started, program = time.monotonic(), self._program
        setups = [guess.answers, guess.answers]
        for setups[1] in _variations(guess.answers):
            with closing(Run(program)) as run:
                self._answer(run, setups[1])
                if self._changes_colour(run, hypotheses):
                    break
        else:
            best = hypotheses.leader
            if len({*best.moves}) > 1 and not best.doubts:
                dialect = self._dialect([guess.answers] * 2, guess.move, best)
                failure = _ONLY_WHITE if best.moves_first[0] else _ONLY_BLACK
                self._note_failure(5 if best.whole_games else 4, failure, None, dialect)
            return None
        for game in range(1, _MAX_GAMES):
            with closing(Run(program)) as run:
                self._answer(run, setups[game % 2])
                games.play(run, guess.move, game % 2, hypotheses)
                if not hypotheses.alive:
                    self._note_failure(6, _failure_in_play(run, hypotheses), run)
                    return None
                last_lines = run.last_lines()
                breakdown = breakdown or _breakdown_in(run, hypotheses)
            if _is_settled(hypotheses) and time.monotonic() > started + _SPARE_SECONDS:
                break
        dialect = self._dialect(setups, guess.move, _simplest(hypotheses))
        if _is_settled(hypotheses):
            is_blind = any(each.is_blind and "{n}" in each.line for each in guess.answers)
            if is_blind and not _plays_another_size(dialect, program):
                dialect = replace(dialect, only_n=program.game.k)
            evidence = breakdown if hypotheses.leader.doubts else ""
            return Discovery(_with_fallback(dialect, hypotheses), None, evidence)
        is_unreliable = hypotheses.leader.doubts > 1 or not hypotheses.rivals
        failure = _UNRELIABLE if is_unreliable else _AMBIGUOUS
        evidence = breakdown if is_unreliable and breakdown else last_lines
        if breakdown or self._furthest[0] < 7:  # a later guess must not hide a crash
            self._furthest = 7, Discovery(None, failure, evidence)
        return self._furthest[1] if is_unreliable and not hypotheses.leader.whole_games else None

    def _changes_colour(self, run: Run, hypotheses: Hypotheses) -> bool:
        if run.is_over or Topic.REFUSAL.is_in(run.output.whole[:200]):
            return False
        trying = hypotheses.copy()
        trying.follow(Turn(1, None, run.output))
        known, moved_first = hypotheses.leader.moves, hypotheses.leader.moves_first[0]
        waits_for_us = not moved_first or _awaits_our_move(run, hypotheses.turns[0])
        return waits_for_us and any(each.moves[: len(known)] == known for each in trying.alive)

    def _dialect(
        self, setups: list[tuple[Answer, ...]], move: tuple[str, ...], hypothesis: Hypothesis
    ) -> Dialect:
        white, black = setups[::-1] if hypothesis.moves_first[0] else setups  # our own colours
        start = tuple(
            one.chosen(f"{{{one.choice}|{other.choice}}}" if one != other else "")
            for one, other in zip(white, black, strict=True)
        )
        start = tuple(line.replace("{brancas|pretas}", "{color}") for line in start)
        program = self._program
        only_n = None if any("{n}" in line for line in start) else program.game.k
        reply = tuple(program.reply.items())
        return replace(hypothesis.dialect, start=start, move=move, reply=reply, only_n=only_n)

    def _note_failure(
        self, progress: int, failure: Phrase, run: Run | None, dialect: Dialect | None = None
    ) -> None:
        """If no guess works, we report the failure of the one that made the most `progress`."""
        if progress > self._furthest[0]:
            self._furthest = progress, Discovery(dialect, failure, run.last_lines() if run else "")


def _breakdown_in(run: Run, hypotheses: Hypotheses) -> str:
    """The end of a game that broke off. An exit status after the last move is no fault."""
    is_unfinished = not hypotheses.leader.board.has_just_ended(2)
    return run.last_lines() if run.breakdown and is_unfinished else ""


def _failure_at_start(run: Run, guess: _Guess) -> Phrase:
    if run.is_over and not guess.answers:
        return _ENDS_AT_ONCE if run.breakdown else _ASKS_NOTHING
    return _NO_ANSWERS


def _failure_in_play(run: Run, hypotheses: Hypotheses) -> Phrase:
    if len(hypotheses.turns) > 3:
        return _UNRELIABLE if run.breakdown else _OTHER_BOARD
    return _BREAKS_DOWN if run.breakdown else _NO_MOVE


def _variations(answers: tuple[Answer, ...]) -> Iterator[tuple[Answer, ...]]:
    """Answers that may give the other colour, the likeliest first: two swapped, or one changed."""
    for (i, one), (j, other) in combinations(enumerate(answers), 2):
        if one.others[:1] == (other.choice,) and other.others == (one.choice,):
            swapped = {i: one._replace(choice=other.choice), j: other._replace(choice=one.choice)}
            yield tuple(swapped.get(index, answer) for index, answer in enumerate(answers))
    changes = [
        (rank + 3 * (Topic.SIDE not in answer.topics), index, other)
        for index, answer in enumerate(answers)
        for rank, other in enumerate(answer.others)
    ]
    for _, index, choice in sorted(changes):
        yield (*answers[:index], answers[index]._replace(choice=choice), *answers[index + 1 :])


def _awaits_our_move(run: Run, opening: Turn) -> bool:
    """A program that has not moved may be waiting for us, or be asking for the colour again."""
    prompts = run.output.prompt, opening.output.prompt
    return Topic.MOVE.is_in(prompts[0]) or not Topic.SIDE.is_in(prompts[0]) or len({*prompts}) == 1


def _is_settled(hypotheses: Hypotheses) -> bool:
    """Whether the evidence is enough. Only moves off the diagonal show which number is x."""
    best = hypotheses.leader
    off_diagonal = {move for move in best.moves if move != Move(move.y, move.x)}
    return (
        not hypotheses.rivals
        and len(best.whole_games) == 2
        and best.whole_games.total() >= 2 + 2 * best.doubts
        and len(best.moves) >= _FEWEST_MOVES
        and len(off_diagonal) > 1
    )


def _simplest(hypotheses: Hypotheses) -> Hypothesis:
    """Of the hypotheses that agree with the leader, the cheapest. Words go before a drawing."""
    agreeing = [each for each in hypotheses.alive if each.moves == hypotheses.leader.moves]
    return min(agreeing, key=lambda each: (bool(each.dialect.draws), each.cost))


def _with_fallback(dialect: Dialect, hypotheses: Hypotheses) -> Dialect:
    """If a bare `({x},{y})` always found the move, add it: the program may have other phrases."""
    chosen = _simplest(hypotheses)
    bare = [
        each.dialect.says[0]
        for each in hypotheses.alive
        if (each.moves, each.core) == (chosen.moves, chosen.core)
        and each.dialect == replace(chosen.dialect, says=each.dialect.says[:1])
        and each.dialect.says[:1] == (f"({each.core})",)
    ]
    return replace(dialect, says=tuple(dict.fromkeys([*dialect.says, *bare])))


_ENDS_AT_ONCE = Phrase("It fails before it asks anything.")
_ASKS_NOTHING = Phrase("It ends without reading anything, so it plays against nobody.")
_NO_ANSWERS = Phrase("No answers that we tried took it to the first move.")
_BREAKS_DOWN = Phrase("It crashed or hung on each way of typing a move that we tried.")
_NO_MOVE = Phrase("It named no move, however we typed ours.")
_OTHER_BOARD = Phrase("Its moves and ours did not add up to one legal game.")
_ONLY_WHITE = Phrase("It always moves first: no answer that we tried makes it play Black.")
_ONLY_BLACK = Phrase("It never moves first: no answer that we tried makes it play White.")
_AMBIGUOUS = Phrase("Its output could mean more than one move.")
_UNRELIABLE = Phrase("It crashed or hung in too many of its trial games.")
