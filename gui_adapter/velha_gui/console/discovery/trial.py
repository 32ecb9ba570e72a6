"""The trial of one guess: first moves, the level, the other colour, and then whole games."""

import dataclasses
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import SequenceMatcher
from itertools import islice, permutations

from msgspec.structs import replace

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery import Discovery, Obstacle, games
from velha_gui.console.discovery.answers import (
    CHOICE,
    Setup,
    answers_to,
    cost_of_moving,
    variations,
)
from velha_gui.console.discovery.guesses import Guess, lines_in
from velha_gui.console.discovery.hypotheses import Hypotheses, Hypothesis
from velha_gui.console.discovery.question import Question
from velha_gui.console.discovery.run import ProgramOnTrial, Run, reply_key
from velha_gui.console.drawing import Drawing
from velha_gui.language import N_, Phrase
from velha_protocol import Color, Game, Move
from velha_protocol.rules import MAX_SIZE, pegs

LOTS = 6
"""A program plays one colour if it took the same in so many different seconds of the clock."""
_MAX_VARIATIONS = 14
_MAX_GAMES = 14
_SPARE_SECONDS = 1.5
"""A quick program plays more games, in which it may use phrases that are rare."""
_LEVEL_MOVES = 4
_LEVEL_SHARE = 0.1
"""A level is in time if `_LEVEL_MOVES` moves together take at most this share of the move cap."""
_LEVEL = N_('To "{question}" we answer {answer}, the hardest level at which it moves in time.')


class Trial:
    def __init__(self, program: ProgramOnTrial, guess: Guess) -> None:
        self._program, self._guess = program, guess
        self._setups = [guess.setup]
        self._reply = dict(guess.reply)
        self._choices: list[Phrase] = []
        self._seconds: set[int] = set()
        self._dialogue = self._breakdown = ""
        self.hypotheses = Hypotheses(Dialect(move=guess.move), program.game)
        self.probes = 0

    @property
    def is_lively(self) -> bool:
        """Whether it has answered our moves like a game: with moves, or at length and variously."""
        if any(len({*each.moves}) > 2 and not each.is_hollow for each in self.hypotheses.alive):
            return True
        turns = (turn for turn in self.hypotheses.turns if turn.typed and not turn.broke_down)
        return (
            len({turn.output.whole for turn in turns if turn.output.whole.strip().count("\n") > 2})
            > 1
        )

    def probe(self, run: Run | None = None) -> Discovery | None:
        """Play a first game, in a new run or one that has had its answers. None if it works."""
        self.probes += 1
        if any(map(self._is_a_move, self._reply.values())):
            return Discovery(None, Obstacle.NO_ANSWERS)
        hypotheses = self.hypotheses
        with closing(run) if run else self._started(0) as run:
            before, dialogues = None, []
            for turn in games.play(run, lines_in(self._setups[0]), hypotheses):
                dialogues.append(run.last_lines())
                if hypotheses.is_between_people:
                    return Discovery(None, Obstacle.TWO_PEOPLE, dialogues[:3][-1])
                if self._is_promising():
                    self._seconds.add(int(time.time()))
                    if self._setups[0] != self._guess.setup or self._has_levels():
                        return None
                if (
                    turn.typed
                    and turn.output == before
                    and not hypotheses.alive
                    and len(dialogues) < 4
                ):
                    break  # two moves got the same answer, so it takes neither
                before = turn.output
            self._note_end(run, 0)
            if self._is_promising():
                return None
            return Discovery(
                None,
                self._obstacle(run),
                dialogues[-1 if run.breakdown else min(1, len(dialogues) - 1)],
            )

    def confirm(self) -> Discovery:
        self._program.is_patient = True
        if not self.hypotheses.has_picture:  # words are often refuted by a second game
            self._play(0)
        if not self.hypotheses.alive:
            return Discovery(None, Obstacle.NO_MOVE, self._dialogue)
        self._raise_levels()
        self._find_other_color()
        started = time.monotonic()
        for number in range(_MAX_GAMES):
            if not self.hypotheses.alive:
                return Discovery(None, Obstacle.OTHER_BOARD, self._dialogue)
            has_spare_time = time.monotonic() < started + _SPARE_SECONDS and number < 6
            if not has_spare_time and self._settled() and not self._draws_lots():
                break
            self._play(self._next_setup(number), blocks=number % 4 > 1)
        if best := self._settled():
            breakdown = self._breakdown if best.doubts else ""
            return Discovery(self._dialect(best), None, breakdown, tuple(self._choices))
        if not self.hypotheses.alive:
            return Discovery(None, Obstacle.OTHER_BOARD, self._dialogue)
        if self.hypotheses.leader.doubts and self._breakdown:
            return Discovery(None, Obstacle.UNRELIABLE, self._breakdown)
        has_rivals = self.hypotheses.rivals_of(self.hypotheses.leader)
        return Discovery(
            None, Obstacle.AMBIGUOUS if has_rivals else Obstacle.OTHER_BOARD, self._dialogue
        )

    def _is_a_move(self, line: str) -> bool:
        """A fixed reply must not be one: we would play the second person's moves ourselves."""
        game, dialect = self._program.game, self.hypotheses.dialect
        return any(line in dialect.lines_for(game, [peg]) for peg in pegs(game))

    def _is_promising(self) -> bool:
        if not self.hypotheses.alive:
            return False
        leader = self.hypotheses.leader
        if self.hypotheses.has_picture:
            return len(leader.moves) > 1
        return not leader.is_hollow and (
            len(leader.moves) + leader.overtime > 7 or bool(leader.endings)
        )

    def _has_levels(self) -> bool:
        return self.hypotheses.has_picture and any(each.levels for each in self._setups[0])

    def _obstacle(self, run: Run) -> Obstacle:
        turns, game = self.hypotheses.turns, self._program.game
        if self.hypotheses.has_seen_a_reply:
            return Obstacle.TOO_SLOW if run.has_hung else Obstacle.OTHER_BOARD
        if self.is_lively:
            return Obstacle.NO_MOVE
        if cost_of_moving(turns[0].output, self._guess.setup, game) > 1 or not turns[1:]:
            return Obstacle.NO_ANSWERS
        if run.has_hung and re.fullmatch(
            r"[\d ]+", " ".join(self.hypotheses.dialect.lines_for(game, [Move(1, 1)]))
        ):
            return Obstacle.TOO_SLOW  # anything but numbers could make `scanf` spin
        if run.is_over:
            return Obstacle.BREAKS_DOWN if run.breakdown else Obstacle.NO_ANSWERS
        return Obstacle.REFUSES

    @contextmanager
    def _started(self, index: int, is_new: bool = False) -> Iterator[Run]:
        """A run that has had the answers of a setup, each at the prompt that is most like its own.

        A new setup is put in the order of this run. In an old one, a question that does not come
        in every run becomes a fixed reply.
        """
        setup, prompt = self._setups[index], self._guess.prompt
        with closing(Run(self._program, setup, self._reply)) as run:
            given = [each for each in setup if each.is_argument]
            left = [each for each in setup if not each.is_argument]
            while left and not run.is_over:
                asked = run.output.prompt
                answer = (
                    max(left, key=lambda each: _likeness(each.prompt, asked)) if is_new else left[0]
                )
                likeness = _likeness(answer.prompt, asked)
                is_misplaced = is_new and likeness < 0.6 and answer.line != CHOICE
                if is_misplaced or _likeness(prompt, asked) > max(0.8, likeness):
                    break
                left.remove(answer)
                given.append(answer)
                run.give(answer)
            if not run.is_over:
                self._setups[index] = tuple(given)
                for answer in () if is_new else left:
                    if not self._is_a_move(line := self._program.lines_of([answer])[0]):
                        self._reply[reply_key(answer.prompt)] = line
                asked = run.output.prompt
                if _likeness(prompt, asked) < 0.4 and _offers_a_choice(run):
                    _, answer = answers_to(run.output, setup, self._program.game)[0]
                    self._setups[index] += (answer,)
                    run.give(answer)
            yield run

    def _play(self, index: int, blocks: bool = False, moves: int | None = None) -> None:
        with self._started(index) as run:
            self._seconds.add(int(time.time()))
            doubts = self.hypotheses.leader.doubts if self.hypotheses.alive else 0
            key = lines_in(self._setups[index])
            deque(games.play(run, key, self.hypotheses, moves, blocks), maxlen=0)
            self._note_end(run, doubts)

    def _note_end(self, run: Run, doubts: int) -> None:
        self._dialogue = run.last_lines()
        if self.hypotheses.alive and self.hypotheses.leader.doubts > doubts:
            ending = "" if run.breakdown else "\n[no legal move follows from this]"
            self._breakdown = self._breakdown or self._dialogue + ending

    def _tries(self, setup: Setup, color: Color | None, moves: int, seconds: float = 0) -> bool:
        """Add this setup if a legal game begins with it, in this colour and this CPU time."""
        hypotheses, doubts = self.hypotheses.copy(), self.hypotheses.leader.doubts
        known, has_picture = self.hypotheses.leader.moves, self.hypotheses.has_picture
        self._setups.append(setup)
        with self._started(-1, is_new=True) as run:
            if _settings_of(self._setups[-1]) != _settings_of(setup):
                moves = 0  # it would play without our size or depth
            limit = run.seconds + seconds
            run.timeout = seconds or run.timeout
            for turn in games.play(run, lines_in(self._setups[-1]), hypotheses, moves, blocks=True):
                if not hypotheses.alive or (seconds and run.seconds > limit):
                    break
                is_wrong = color and hypotheses.leader.color is not color
                if is_wrong and not turn.typed and (has_picture or color is Color.BLACK):
                    break
            else:
                for each in hypotheses.alive[: 1 if has_picture else None]:
                    is_same = each.moves[: len(known)] == known and each.doubts <= doubts
                    has_played = len(each.moves) > len(known) + 1 and not run.has_hung
                    if is_same and has_played and color in (None, each.color):
                        self.hypotheses = hypotheses
                        return True
        self._setups.pop()
        return False

    def _raise_levels(self) -> None:
        """Try the hardest level first, and then bisect."""
        for index, answer in enumerate(self._setups[0]):
            if answer.choice not in answer.levels or self._setups[0][index : index + 1] != (
                answer,
            ):
                continue
            low, high = answer.levels.index(answer.choice), len(answer.levels) - 1
            level, seconds = high, _LEVEL_SHARE * self._program.move_cap
            colors = self._colors_of(self._setups[0])
            while low < high:
                setup = list(self._setups[0])
                setup[index] = answer.choosing(answer.levels[level])
                color = colors[0] if len(colors) == 1 and not answer.is_level else None
                if self._tries(tuple(setup), color, _LEVEL_MOVES, seconds):
                    self._setups, low = self._setups[-1:], level
                else:
                    high = level - 1
                level = (low + high + 1) // 2
            if answer.is_level or answer.levels[low] != answer.choice:
                self._choices.append(
                    Phrase(_LEVEL, {"question": answer.prompt, "answer": answer.levels[low]})
                )

    def _find_other_color(self) -> None:
        if not self._colors_of(self._setups[0]):  # its answers have changed since
            self._play(0)
        colors = self._colors_of(self._setups[0])
        if len(colors) == 1:
            for setup in (
                *self._guess.other_setups,
                *islice(variations(self._setups[0]), _MAX_VARIATIONS),
            ):
                if self._tries(setup, colors[0].other, 2):
                    return

    def _colors_of(self, setup: Setup, hypothesis: Hypothesis | None = None) -> list[Color]:
        if not self.hypotheses.alive:
            return []
        colors = (hypothesis or self.hypotheses.leader).colors
        return [color for color in Color if (lines_in(setup), color) in colors]

    def _all_colors(self, hypothesis: Hypothesis | None = None) -> set[Color]:
        return {color for setup in self._setups for color in self._colors_of(setup, hypothesis)}

    def _draws_lots(self) -> bool:
        """Whether a program that had shown one colour now shows the other."""
        if len(self._all_colors()) != 1:
            return False
        while len(self._seconds) < LOTS and len(self._all_colors()) == 1:
            time.sleep((1 - time.time() % 1) * (int(time.time()) in self._seconds))
            self._play(0, moves=0)
            self._play(0, moves=0)
        return len(self._all_colors()) > 1

    def _next_setup(self, number: int) -> int:
        played = self.hypotheses.leader.whole_games
        counts = [sum(map(played.count, self._colors_of(setup)[:1])) for setup in self._setups]
        return min(range(len(counts)), key=lambda index: (counts[index], (index + number) % 2))

    def _settled(self) -> Hypothesis | None:
        """The best picture, or else the best words, if the evidence for it is enough."""
        alive = self.hypotheses.alive
        in_words = [each for each in alive if not each.dialect.picture]
        return next(filter(self._is_proved, alive[:1] + in_words[:1]), None)

    def _is_proved(self, best: Hypothesis) -> bool:
        """Words need more games than a picture, and moves that show which number is x."""
        game = self._program.game
        is_covered = len(best.touched) >= min(len(pegs(game)), 25)
        if (
            self.hypotheses.rivals_of(best)
            or not is_covered
            or {*best.whole_games} < self._all_colors(best)
        ):
            return False
        if len(best.whole_games) < max(1, best.doubts) + best.doubts:
            return False
        if best.dialect.picture:
            return True
        off_diagonal = {move for move in best.moves if move != Move(move.y, move.x)}
        has_ends = (
            best.endings >= max(2, len(best.whole_games) / 2) or best.overtime > game.cells // 2
        )
        return has_ends and len(best.moves) >= 10 and len(off_diagonal) > 1 and not best.is_hollow

    def _dialect(self, best: Hypothesis) -> Dialect:
        program, colors = self._program, self._all_colors(best)
        pauses = {key: line for key, line in program.pauses.items() if line is not None}
        by_color = {
            color: min(self._setups, key=lambda setup: color not in self._colors_of(setup, best))
            for color in Color
        }
        dialect = replace(
            best.dialect,
            **_start_of(by_color[Color.WHITE], by_color[Color.BLACK]),
            reply=tuple((pauses | self._reply).items()),
            lot=any(len(self._colors_of(setup, best)) > 1 for setup in self._setups),
            only_color=colors.pop().value if len(colors) == 1 else None,
        )
        game = program.game
        if game != Game(*[game.k] * 4):
            return replace(dialect, only_game=str(game).removeprefix("game="))
        if any("{n}" in answer.line for answer in self._setups[0]):
            for words in self._for_any_size(best):
                if self._plays_another_size(words):
                    return replace(dialect, **{key: getattr(words, key) for key in _WORDS})
        return replace(dialect, only_n=game.k)

    def _for_any_size(self, best: Hypothesis) -> list[Dialect]:
        """A way to read the same moves without a picture, which shows only one board."""
        readings = [each for each in self.hypotheses.alive if not each.dialect.picture]
        if picture := best.dialect.picture_of(self._program.game):
            rows = [row for turn in self.hypotheses.turns[:4] for row in turn.output.rows]
            for marks in permutations(picture.marks(rows, self._program.game)[:3], 2):
                draws = Drawing(picture.axes, picture.cells[0][1].text, *marks)
                reading = Hypothesis(
                    replace(self.hypotheses.dialect, draws=draws), self._program.game
                )
                readings += [reading] * (
                    draws.empty not in marks and self.hypotheses.explains(reading)
                )
        return [each.dialect for each in readings if each.moves == best.moves][:1]

    def _plays_another_size(self, dialect: Dialect) -> bool:
        """What we took for the question about the size may have been about something else."""
        size = self._program.game.k + (1 if self._program.game.k < MAX_SIZE else -1)
        program = dataclasses.replace(self._program, game=Game(size, size, size, size))
        hypotheses = Hypotheses(dialect, program.game)
        with closing(Run(program, self._setups[0], self._reply)) as run:
            run.give(*self._setups[0])
            deque(games.play(run, 0, hypotheses, moves=3), maxlen=0)
        return run.has_hung or bool(hypotheses.alive and not hypotheses.leader.doubts)


_WORDS = ("says", "draws", "echoes", "last")


def _start_of(white: Setup, black: Setup) -> dict[str, tuple[str, ...]]:
    """A dialect's `arguments` and `start`, from the setups that give the program each colour."""
    keys = {}
    for key, is_argument in ("arguments", True), ("start", False):
        ones, others = (
            [each for each in setup if each.is_argument == is_argument] for setup in (white, black)
        )
        if [each.line for each in ones] == [each.line for each in others]:
            lines = (
                one.chosen(f"{{{other.choice}|{one.choice}}}" if one.choice != other.choice else "")
                for one, other in zip(ones, others, strict=True)
            )
            keys[key] = tuple(line.replace("{brancas|pretas}", "{color}") for line in lines)
        elif is_argument:
            keys[key] = (
                *(f"{{{each.chosen()}|}}" for each in others),
                *(f"{{|{each.chosen()}}}" for each in ones),
            )
        else:
            keys[key] = tuple(each.chosen() for each in others)
            keys["start_as_white"] = tuple(each.chosen() for each in ones)
    return keys


def _settings_of(setup: Setup) -> set[str]:
    return {field for answer in setup for field in ("{n}", "{depth}") if field in answer.line}


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, reply_key(one), reply_key(other)).ratio()


def _offers_a_choice(run: Run) -> bool:
    question = Question.at_end_of(run.output)
    return 1 < len(question.options) < 5 and not question.numbers[3:]
