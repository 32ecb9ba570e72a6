"""Turns what a teacher has typed into guesses, which are then tried like any others."""

from collections.abc import Iterator, Sequence

from velha_gui.console.discovery.formats import Format, formats_like
from velha_gui.console.discovery.guesses import Guess
from velha_gui.console.discovery.run import ProgramOnTrial, reply_key
from velha_gui.console.discovery.setups.answer import CHOICE, Answer, Setup
from velha_gui.console.discovery.setups.answers import answers_to, asked_by, cost_of_moving
from velha_gui.console.lesson import Lesson, Step
from velha_gui.console.picture import cells_in_order
from velha_gui.console.templates import write_move
from velha_protocol import Game

_MAX_ANSWERS = 20


def guesses_from(
    lessons: Sequence[Lesson], program: ProgramOnTrial
) -> Iterator[tuple[float, Guess]]:
    """We are not told where the answers end and the moves begin, so each split is a guess."""
    by_lesson = [sorted(_splits(each, program), key=lambda each: each[0]) for each in lessons]
    for guesses in by_lesson:
        others = tuple(each[0][1].setup for each in by_lesson if each and each is not guesses)
        for cost, guess in guesses:
            yield cost - guesses[0][0], guess._replace(other_setups=others, is_taught=True)


def _splits(lesson: Lesson, program: ProgramOnTrial) -> Iterator[tuple[float, Guess]]:
    setup: Setup = tuple(
        Answer.with_its_opposite(word)._replace(is_argument=True) for word in lesson.arguments
    )
    game, missed = program.game, 0.0
    for first, step in enumerate(lesson.steps[:_MAX_ANSWERS]):
        rest = lesson.steps[first:]
        for count in range(1, min(3, len(rest)) + 1):
            cost, reply = _cost_as_moves(rest, count)
            cost += missed
            moves = formats_like([each.typed.strip() for each in rest[:count]], game)
            for rank, move in enumerate(moves):
                fixed = sum("{" not in line.replace("{{", "") for line in move)
                unfit = _unfit_lines(move, rest, game) / len(lesson.steps)
                yield (
                    cost + unfit + 0.1 * rank + 0.4 * fixed + 0.05 * count,
                    Guess(setup, move, step.output.prompt, reply),
                )
        yield 2.5 + 0.1 * len(rest), Guess(setup)
        missed += cost_of_moving(step.output, setup, game) < 0.5  # this line may have been a move
        setup += (_answer(step, setup, program),)
    yield 2.0, Guess(setup)


def _cost_as_moves(steps: Sequence[Step], count: int) -> tuple[float, tuple[tuple[str, str], ...]]:
    """Moves of `count` lines repeat their prompts. Any other prompt between them is a pause."""
    asked = [step.output.question for step in steps]
    repeats = [index for index in range(count, len(steps)) if asked[index] == asked[0]]
    between = steps[count : repeats[0]] if repeats else ()
    reply = {reply_key(step.output.prompt): step.typed for step in between}
    cost = 0.5 * len({*asked[count:]} - {*asked[:count]}) + 0.3 * (not repeats)
    cost += sum(map(bool, reply.values())) + (count > 1 and asked[1] == asked[0])
    return cost - 0.01 * len(steps), tuple(each for each in reply.items() if each[0])


def _unfit_lines(move: Format, steps: Sequence[Step], game: Game) -> int:
    """How many of the lines that the teacher has typed no move gives in this format."""
    cells = cells_in_order("z y x", game)
    lines = {write_move(line, cell, game, 1) for line in move for cell in cells}
    return sum(step.typed.strip() not in lines for step in steps)


def _answer(step: Step, given: Setup, program: ProgramOnTrial) -> Answer:
    """The answer of ours that the teacher's is an instance of. Its level stays the teacher's."""
    offers = answers_to(step.output, given, program.game)
    likeliest = offers[0][1]
    for cost, answer in offers:
        is_depth = answer is likeliest and answer.line == "{depth}" and step.typed.strip().isdigit()
        is_same = program.lines_of([answer]) == [step.typed]
        if is_depth or (is_same and ("{depth}" not in answer.line or cost < 0.5)):
            return answer._replace(levels=())
    others = [likeliest.choice, *likeliest.others] if likeliest.line == CHOICE else []
    answer = Answer(CHOICE, step.typed, tuple(others))
    if not step.typed.isalnum():
        answer = Answer.exactly(step.typed)
    [(_, answer)] = asked_by(step.output, [(0, answer)])
    return answer
