"""A best-first search for a dialect. The program is started again for each guess.

A guess is a list of answers and a way to type a move. It is accepted when whole games leave one
hypothesis about the program's output, which gives us the same board as it has.
"""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice

from velha_gui.console.discovery import Discovery, Obstacle, symptoms
from velha_gui.console.discovery.formats import formats_shown, move_formats
from velha_gui.console.discovery.guesses import Guess, Guesses, lines_in
from velha_gui.console.discovery.lessons import guesses_from
from velha_gui.console.discovery.reading.hypothesis import Turn
from velha_gui.console.discovery.run import ProgramOnTrial, Run, deadline_in, reply_key
from velha_gui.console.discovery.setups.answer import Setup
from velha_gui.console.discovery.setups.answers import (
    SETTINGS,
    answers_to,
    cost_of_moving,
    has_drawing,
)
from velha_gui.console.discovery.setups.commands import commands_for
from velha_gui.console.discovery.setups.question import Question
from velha_gui.console.discovery.setups.usage import arguments_for, asks_for_arguments
from velha_gui.console.discovery.setups.variations import variations
from velha_gui.console.discovery.trial import Trial
from velha_gui.console.discovery.words import Topic
from velha_gui.console.lesson import Lesson
from velha_gui.console.output import Output

CPU_SECONDS, SECONDS = 20.0, 120.0
"""The time for guessing. The games that confirm a guess may run past it."""
_MIN_RUNS, _MAX_RUNS = 20, 250
_MAX_ANSWERS = 10
_MAX_PROBES = 4

_Priced = tuple[float, Guess]


def find_dialect(program: ProgramOnTrial, lessons: Sequence[Lesson] = ()) -> Discovery:
    """What a teacher has shown is tried first. Raises `ProgramError` if it cannot be started."""
    return _Search(program, [*guesses_from(lessons, program), (3.0 * bool(lessons), Guess())]).run()


class _Search:
    def __init__(self, program: ProgramOnTrial, guesses: list[_Priced]) -> None:
        self._program, self._guesses = program, Guesses(guesses)
        self._trials: dict[object, Trial] = {}
        """Those that have failed so far, but deserve another first game."""
        self._screens: set[str] = set()
        self._moves_after: dict[object, list[_Priced]] = {}
        """For each setup, what its formats cost if its last prompt proves to ask for a move."""
        self._cramped: Trial | None = None
        """One that works, but on a board that looks too large, while we look for a better one."""
        self._furthest = Discovery(None, Obstacle.FAILS_AT_ONCE)

    def run(self) -> Discovery:
        program, guesses = self._program, self._guesses
        cpu_deadline, deadline = program.cpu_seconds + CPU_SECONDS, deadline_in(SECONDS)
        hung: set[object] = set()
        for runs, (cost, guess) in enumerate(islice(guesses, _MAX_RUNS)):
            program.is_patient, hangs, mistakes = guess.key in hung, program.hangs, program.mistakes
            discovery = self._test(cost, guess) if guess.move else self._explore(cost, guess)
            if discovery and discovery.is_final:
                return discovery
            if program.mistakes > mistakes:  # a reply has spoilt this run
                guesses.again(cost, guess)
            elif program.hangs > hangs and not program.timeouts and len(hung) < 2:
                hung.add(guesses.latest.key)  # it may only be slow
                guesses.again(cost + 1, guesses.latest)
            extra = CPU_SECONDS * (runs <= _MIN_RUNS) + program.move_cap * bool(program.timeouts)
            is_spent = program.cpu_seconds > cpu_deadline + extra
            if is_spent or time.monotonic() > deadline:
                break
        return self._cramped.confirm() if self._cramped else self._furthest

    def _explore(self, cost: float, guess: Guess) -> Discovery | None:
        """Extend a guess by the likeliest answers, and test it. Queue the other answers."""
        with closing(Run(self._program, guess.setup, {})) as run:
            run.give(*guess.setup)
            while not guess.move:
                if run.is_over or _was_refused(run, guess):
                    self._note(_failure_at_start(run, guess, self._program.source))
                    if not guess.setup and run.has_exited:
                        setups = arguments_for(run.output, self._program.game, self._program.source)
                        self._guesses.add((more, Guess(setup)) for more, setup in setups)
                    return None
                given = len(guess.setup)
                best = self._guesses.add_and_take(list(self._branches(cost, guess, run)))
                if not best:
                    return None
                cost, guess = best
                if len(guess.setup) < given:  # its last answer belongs to each move
                    return self._test(cost, guess)
                run.give(*guess.setup[given:])
            return self._test(cost, guess, run)

    def _branches(self, cost: float, guess: Guess, run: Run) -> Iterator[_Priced]:
        """Each way to extend a guess. They cost more if it leads where we have been before."""
        game, output, setup = self._program.game, run.output, guess.setup
        is_again, text = _asks_again(output, setup), Question.at_end_of(output).text
        is_circle = text in (each.question for each in setup) and not setup[-1].topics
        is_old = output.whole in self._screens and not (
            setup and setup[-1].topics & SETTINGS.keys()
        )
        cost += 0.05 + 3.0 * is_again + 1.2 * is_circle + 0.5 * is_old
        cost += 2.0 * (bool(setup) and Topic.REFUSAL.is_in(output.whole.lstrip()[:100]))
        self._screens.add(output.whole)
        if is_again and has_drawing(output):
            self._guesses.move_prompts.add(output.prompt)
            self._guesses.add(self._moves_after.pop(lines_in(setup[:-1]), ()))
        is_known = output.prompt in self._guesses.move_prompts
        moving = 0 if is_known else cost_of_moving(output, setup, game)
        offers = [*answers_to(output, setup, game), *commands_for(output, self._program.source)]
        offers = sorted(offers, key=lambda offer: offer[0]) if len(setup) < _MAX_ANSWERS else []
        answering = max(0.0, 1.2 - moving)
        cost -= min(moving, answering + offers[0][0]) if offers else moving
        moves = [
            (cost + more * (move != self._guesses.good_move), Guess(setup, move, output.prompt))
            for more, move in move_formats(output, run.printed, game)
        ]
        self._moves_after[lines_in(setup)] = moves
        for price, each in moves:
            yield price + moving, each
            if setup and setup[-1].others and not setup[-1].topics:  # a question at every turn?
                move = (setup[-1].chosen(), *each.move)
                yield price + moving + 1.2, Guess(setup[:-1], move, setup[-1].prompt)
        for more, answer in offers:
            yield cost + answering + more, Guess((*setup, answer))

    def _test(self, cost: float, guess: Guess, run: Run | None = None) -> Discovery:
        guesses = self._guesses
        trial = self._trials.pop(guess.key, None) or Trial(self._program, guess)
        started = self._program.cpu_seconds
        failure = trial.probe(run)
        has_size = re.search(r"[4-9]|\d\d", " ".join(self._program.lines_of(guess.setup)))
        if not failure and has_size and trial.hypotheses.is_cramped:
            self._cramped = self._cramped or trial
            guesses.good_move, guesses.limit = guess.move, min(guesses.limit, cost + 2)
            return Discovery(None, Obstacle.OTHER_BOARD)
        discovery = failure or trial.confirm()
        self._note(discovery)
        turns, is_lively = trial.hypotheses.turns, symptoms.is_lively(trial.hypotheses)
        if discovery.obstacle is Obstacle.TWO_PEOPLE:
            guesses.dead_ends.add(lines_in(guess.setup))
            guesses.move_prompts.add(guess.prompt)
            guesses.good_move = guess.move
        elif failure and turns and trial.probes == 1 and symptoms.has_moved_on(trial.hypotheses):
            guesses.note_question(guess)
            guesses.again(cost + 3, guess)
        elif failure and turns and trial.probes < _MAX_PROBES:
            self._trials[guess.key] = trial
            more = 0.15 * trial.probes + 0.4 * _begins_badly(turns) if is_lively else 3
            more += (self._program.cpu_seconds - started) / 10  # before a slow repeat, try others
            guesses.again(-1 if trial.hypotheses.has_picture else cost + more, guess)
            if trial.probes == 1 and not is_lively:
                guesses.note_refusal(guess, is_doubtful=not has_drawing(turns[0].output))
        if discovery.obstacle is Obstacle.OTHER_BOARD:  # an answer may have chosen other rules
            guesses.add((cost, Guess(each)) for each in islice(variations(guess.setup), 4))
        if failure and trial.probes == 1 and turns[1:] and not turns[1].has_stopped:
            guesses.add((cost + more, each) for more, each in self._after(guess, turns[1]))
        return discovery

    def _after(self, guess: Guess, turn: Turn) -> Iterator[_Priced]:
        """Its answer to our move may give an example, ask for the rest of it, or be a pause."""
        output, game = turn.output, self._program.game
        is_brief = output.whole.strip().count("\n") < 3
        for move in formats_shown(output.whole, game) if is_brief else ():
            yield 0.1, guess._replace(move=move)
        if game.height > 1 < game.length and has_drawing(output):  # it may count all the cells
            yield (
                0.05,
                guess._replace(move=tuple(each.replace("{peg", "{cell") for each in guess.move)),
            )
        if turn.asks_again or Topic.REFUSAL.is_in(output.whole[:100]):
            return
        for more, move in move_formats(Output(guess.prompt), "", game) if is_brief else ():
            if len(move) > len(guess.move):
                yield 0.1 + more / 4, guess._replace(move=move)
        if (key := reply_key(output.prompt)) and key not in guess.prompt and len(guess.reply) < 2:
            lines = ["", *Question.at_end_of(output).options][:3]
            for rank, line in enumerate(lines):
                yield 0.7 + rank, guess._replace(reply=(*guess.reply, (key, line)))

    def _note(self, discovery: Discovery) -> None:
        """If no guess works, we report the first of those that came furthest."""
        best, new = self._furthest.obstacle, discovery.obstacle
        is_fuller = new is best is Obstacle.NO_MOVE and _variety(discovery) > _variety(
            self._furthest
        )
        if (
            best
            and new
            and (new.progress > best.progress or is_fuller or not self._furthest.dialogue)
        ):
            self._furthest = discovery


def _variety(discovery: Discovery) -> int:
    """A move that it has taken gets a fuller answer than one that it has refused."""
    return len({*discovery.dialogue.splitlines()})


def _asks_again(output: Output, setup: Setup) -> bool:
    """Whether a question that we have answered is back. A menu's prompt may serve several."""
    question = Question.at_end_of(output)
    is_specific = re.search(r"[^\W\d_]{3}", output.prompt) and not question.is_menu
    return bool(is_specific) and any(
        each.prompt == output.prompt and _asked_in(each.question) == _asked_in(question.text)
        for each in setup
        if not each.is_for_a_menu
    )


def _asked_in(text: str) -> list[str]:
    """A prompt such as `Type a number:` may follow several questions."""
    return [line for line in text.split("\n") if line.endswith("?")]


def _was_refused(run: Run, guess: Guess) -> bool:
    """Whether it only repeats its question."""
    output = run.output
    is_again = _asks_again(output, guess.setup[-1:])
    return is_again and len(output.prompt) > 12 and output.whole.strip().count("\n") < 2


def _begins_badly(turns: list[Turn]) -> bool:
    """Whether our first move got a shorter answer than the next, as if it had been refused."""
    first, second = (turn.output.whole.count("\n") for turn in turns[1:3])
    return first < second


def _failure_at_start(run: Run, guess: Guess, source: str) -> Discovery:
    if any(not answer.is_argument for answer in guess.setup):
        obstacle = Obstacle.NO_ANSWERS
    elif not guess.setup and run.has_hung:
        obstacle = Obstacle.HANGS_AT_ONCE
    elif not guess.setup and asks_for_arguments(run.output, source):
        obstacle = Obstacle.NEEDS_ARGUMENTS
    else:
        obstacle = Obstacle.FAILS_AT_ONCE if run.breakdown else Obstacle.ASKS_NOTHING
    return Discovery(None, obstacle, run.last_lines())
