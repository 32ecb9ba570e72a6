"""The trial of one guess: first moves, the level, the other colour, and then whole games."""

import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import SequenceMatcher
from itertools import count, islice

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery import Discovery, Obstacle, games
from velha_gui.console.discovery.answers import CHOICE, Answer, Setup, answers_to, cost_of_moving
from velha_gui.console.discovery.conclusion import Start, colors_of, dialect_of, proved
from velha_gui.console.discovery.guesses import Guess
from velha_gui.console.discovery.question import Question
from velha_gui.console.discovery.reading.hypotheses import Hypotheses, Hypothesis
from velha_gui.console.discovery.run import ProgramOnTrial, Run, reply_key
from velha_gui.console.discovery.variations import variations
from velha_gui.language import N_, Phrase
from velha_protocol import Color, Move
from velha_protocol.rules import pegs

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
        self._starts = [Start(guess.setup)]
        self._reply = dict(guess.reply)
        self._seconds: set[int] = set()
        """Those of the clock in which a game has begun."""
        self._dialogue = ""
        self._endings: dict[int, str] = {}
        """The end of each game's dialogue, by the `id` of its last turn."""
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
        hypotheses, start = self.hypotheses, self._starts[0]
        has_levels = any(answer.levels for answer in start.setup)
        with closing(run) if run else self._started(start) as run:
            before, dialogues = None, []
            for turn in games.play(run, start, hypotheses):
                dialogues.append(run.last_lines())
                if hypotheses.is_between_people:
                    return Discovery(None, Obstacle.TWO_PEOPLE, dialogues[:3][-1])
                if has_levels and hypotheses.has_picture and self._is_promising():
                    return None  # whole games are for the level that we choose
                if turn.output == before and not hypotheses.alive and 2 < len(dialogues) < 4:
                    break  # two moves got the same answer, so it takes neither
                before = turn.output
            self._note_end(run)
            if self._is_promising():
                return None
            obstacle = self._obstacle(run)
            is_late = run.breakdown or obstacle is Obstacle.OTHER_BOARD
            return Discovery(None, obstacle, dialogues[-1] if is_late else dialogues[:2][-1])

    def confirm(self) -> Discovery:
        self._program.is_patient = True
        if not self.hypotheses.has_picture:  # words are often refuted by a second game
            self._play(self._starts[0])
        if not self.hypotheses.alive:
            return Discovery(None, Obstacle.NO_MOVE, self._dialogue)
        levels = (self._raise_level(index) for index in range(len(self._starts[0].setup)))
        choices = tuple(filter(None, levels))
        self._find_other_color()
        self._play_whole_games()
        hypotheses = self.hypotheses
        if best := proved(hypotheses, self._starts):
            dialect = dialect_of(best, hypotheses, self._starts, self._reply, self._program)
            return Discovery(dialect, None, self._breakdown(best), choices)
        if hypotheses.alive and (breakdown := self._breakdown(hypotheses.leader)):
            return Discovery(None, Obstacle.UNRELIABLE, breakdown)
        if hypotheses.alive and hypotheses.rivals_of(hypotheses.leader):
            return Discovery(None, Obstacle.AMBIGUOUS, self._dialogue)
        obstacle = Obstacle.OTHER_BOARD if hypotheses.has_seen_a_reply else Obstacle.NO_MOVE
        return Discovery(None, obstacle, self._dialogue)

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
    def _started(self, start: Start, is_new: bool = False) -> Iterator[Run]:
        """A run that has had the answers, each at the prompt that is most like its own.

        A new setup is put in the order of this run. In an old one, a question that does not come
        in every run becomes a fixed reply.
        """
        with closing(Run(self._program, start.setup, self._reply)) as run:
            given = [each for each in start.setup if each.is_argument]
            left = [each for each in start.setup if not each.is_argument]
            while not run.is_over and (answer := self._answer_for(run.output.prompt, left, is_new)):
                left.remove(answer)
                given.append(answer)
                run.give(answer)
            for answer in () if is_new or run.is_over else left:
                if not self._is_a_move(line := self._program.lines_of([answer])[0]):
                    self._reply[reply_key(answer.prompt)] = line
            if not run.is_over and self._asks_something_new(run):
                given.append(answers_to(run.output, start.setup, self._program.game)[0][1])
                run.give(given[-1])
            start.setup = start.setup if run.is_over else tuple(given)
            yield run

    def _answer_for(self, asked: str, answers: list[Answer], in_any_order: bool) -> Answer | None:
        """None if the program asks for a move, or for something that we have no answer to."""
        if not answers:
            return None
        answer = max(
            answers if in_any_order else answers[:1], key=lambda each: _likeness(each.prompt, asked)
        )
        likeness = _likeness(answer.prompt, asked)
        is_misplaced = in_any_order and likeness < 0.6 and answer.line != CHOICE
        is_a_move = _likeness(self._guess.prompt, asked) > max(0.8, likeness)
        return None if is_misplaced or is_a_move else answer

    def _asks_something_new(self, run: Run) -> bool:
        asked, question = run.output.prompt, Question.at_end_of(run.output)
        is_a_choice = 1 < len(question.options) < 5 and not question.numbers[3:]
        return (
            is_a_choice
            and bool(re.search("[?:>]", asked))
            and _likeness(self._guess.prompt, asked) < 0.4
        )

    def _play(self, start: Start, blocks: bool = False, moves: int | None = None) -> None:
        with self._started(start) as run:
            self._seconds.add(int(time.time()))
            deque(games.play(run, start, self.hypotheses, moves, blocks), maxlen=0)
            self._note_end(run)

    def _note_end(self, run: Run) -> None:
        self._dialogue = run.last_lines()
        ending = "" if run.breakdown else "\n[no legal move follows from this]"
        self._endings[id(self.hypotheses.turns[-1])] = self._dialogue + ending

    def _breakdown(self, hypothesis: Hypothesis) -> str:
        """The first game that the program has broken off, if this hypothesis is right."""
        return next(filter(None, (self._endings.get(id(turn)) for turn in hypothesis.doubted)), "")

    def _tried(
        self, setup: Setup, color: Color | None, moves: int, seconds: float = 0
    ) -> Start | None:
        """A new start, if a legal game begins with this setup, in this colour and this CPU time."""
        hypotheses, old, start = self.hypotheses.copy(), self.hypotheses.leader, Start(setup)
        with self._started(start, is_new=True) as run:
            if _settings_of(start.setup) != _settings_of(setup):
                return None  # it would play without our size or depth
            limit, run.timeout = run.seconds + seconds, seconds or run.timeout
            for turn in games.play(run, start, hypotheses, moves, blocks=True):
                if not hypotheses.alive or run.has_hung or (seconds and run.seconds > limit):
                    return None
                is_certain = not turn.typed and (old.dialect.picture or color is Color.BLACK)
                if is_certain and color not in (None, hypotheses.leader.color):
                    return None
        for each in hypotheses.alive[: 1 if old.dialect.picture else None]:
            goes_on = each.moves[: len(old.moves)] == old.moves and each.moves[len(old.moves) + 1 :]
            if goes_on and each.doubts <= old.doubts and color in (None, each.color):
                self.hypotheses = hypotheses
                return start
        return None

    def _raise_level(self, index: int) -> Phrase | None:
        """If this answer may be a level, try the hardest, and then bisect. Returns our choice."""
        setup, colors = self._starts[0].setup, self._starts[0].colors(self.hypotheses.leader)
        if index >= len(setup) or setup[index].choice not in setup[index].levels:
            return None
        answer, seconds = setup[index], _LEVEL_SHARE * self._program.move_cap
        color = colors[0] if len(colors) == 1 and not answer.is_level else None
        low = answer.levels.index(answer.choice)
        level = high = len(answer.levels) - 1
        while low < high:
            harder = (*setup[:index], answer.choosing(answer.levels[level]), *setup[index + 1 :])
            if start := self._tried(harder, color, _LEVEL_MOVES, seconds):
                self._starts, low = [start], level
            else:
                high = level - 1
            level = (low + high + 1) // 2
        fields = {"question": answer.prompt, "answer": answer.levels[low]}
        is_news = answer.is_level or answer.levels[low] != answer.choice
        return Phrase(_LEVEL, fields) if is_news else None

    def _find_other_color(self) -> None:
        start = self._starts[0]
        if len(colors := start.colors(self.hypotheses.leader)) == 1:
            setups = *self._guess.other_setups, *islice(variations(start.setup), _MAX_VARIATIONS)
            setups += setups[:2]  # one unlucky run must not cost a program its other colour
            others = (self._tried(setup, colors[0].other, moves=2) for setup in setups)
            self._starts += islice(filter(None, others), 1)

    def _play_whole_games(self) -> None:
        spare_time_ends = time.monotonic() + _SPARE_SECONDS
        for number in range(_MAX_GAMES):
            has_won = any(each.wins for each in self.hypotheses.alive[:1])  # it may hide that move
            is_late = (has_won and time.monotonic() > spare_time_ends) or number >= _MAX_GAMES // 2
            is_done = is_late and proved(self.hypotheses, self._starts) and not self._draws_lots()
            if is_done or not self.hypotheses.alive:
                return
            leader = self.hypotheses.leader
            counts = {
                start: sum(map(leader.whole_games.count, start.colors(leader)[:1]))
                for start in self._starts
            }
            self._play(min(counts, key=counts.__getitem__), blocks=number % 4 > 1)

    def _draws_lots(self) -> bool:
        """Whether a program that had shown one colour now shows the other."""

        def has_one_color() -> bool:
            return (
                bool(self.hypotheses.alive)
                and len(colors_of(self._starts, self.hypotheses.leader)) == 1
            )

        had_one_color = has_one_color()
        deadline = self._program.cpu_seconds + _SPARE_SECONDS
        for number in count():
            is_spare = number < LOTS + 2 and self._program.cpu_seconds < deadline
            if not has_one_color() or not (is_spare or len(self._seconds) < LOTS):
                break
            if int(time.time()) in self._seconds and len(self._seconds) < LOTS:
                time.sleep(1 - time.time() % 1)
            self._play(self._starts[0], moves=0)
        return had_one_color and not has_one_color()


def _settings_of(setup: Setup) -> set[str]:
    return {field for answer in setup for field in ("{n}", "{depth}") if field in answer.line}


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, reply_key(one), reply_key(other)).ratio()
