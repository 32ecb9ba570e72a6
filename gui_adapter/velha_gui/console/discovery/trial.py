"""The trial of one guess: first moves, the level, the other colour, and then whole games."""

import time
from collections import deque
from contextlib import closing
from itertools import count, islice

from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery import Discovery, Obstacle, games, symptoms
from velha_gui.console.discovery.conclusion import Start, colors_of, dialect_of, proved
from velha_gui.console.discovery.guesses import Guess
from velha_gui.console.discovery.reading.hypotheses import Hypotheses
from velha_gui.console.discovery.reading.hypothesis import Hypothesis
from velha_gui.console.discovery.replay import Replay
from velha_gui.console.discovery.run import ProgramOnTrial, Run, deadline_in
from velha_gui.console.discovery.setups.answer import CHOICE, Setup
from velha_gui.console.discovery.setups.answers import cost_of_moving
from velha_gui.console.discovery.setups.variations import variations
from velha_gui.console.discovery.words import Topic
from velha_gui.language import N_, Phrase
from velha_protocol import Color

LOTS = 6
"""A program plays one colour if it took the same in so many different seconds of the clock."""
_MAX_VARIATIONS = 14
_MAX_GAMES = 14
_MAX_TIMEOUTS = 2
_TRIES_OF_A_DEPTH = 4
"""A program that draws lots may take the other colour a few times."""
_SPARE_SECONDS = 1.5
"""A quick program plays more games, in which it may use phrases that are rare."""
_SECONDS_FOR_A_WIN = 60
"""From the start of the confirmation. After that, we play only the games that the proof needs."""
MAX_SECONDS = 240
"""No game of a confirmation starts later, so that a program that sleeps cannot hold up a class."""
_LEVEL_MOVES = 4
_LEVEL_SHARE = 0.1
"""A level is in time if `_LEVEL_MOVES` moves together take at most this share of the move cap."""
_LEVEL = N_('To "{question}" we answer {answer}, the hardest level at which it moves in time.')


class Trial:
    def __init__(self, program: ProgramOnTrial, guess: Guess) -> None:
        self._program, self._guess = program, guess
        self._starts = [Start(guess.setup)]
        self._replay = Replay(program, guess)
        self._seconds: set[int] = set()
        """Those of the clock in which a game has begun."""
        self._dialogue = ""
        self._endings: dict[int, str] = {}
        """The end of each game's dialogue, by the `id` of its last turn."""
        self.hypotheses = Hypotheses(Dialect(move=guess.move), program.game)
        self.probes = 0

    def probe(self, run: Run | None = None) -> Discovery | None:
        """Play a first game, in a new run or one that has had its answers. None if it works."""
        self.probes += 1
        if any(map(self._replay.is_a_move, self._replay.reply.values())):
            return Discovery(None, Obstacle.NO_ANSWERS)
        hypotheses, start = self.hypotheses, self._starts[0]
        has_levels = any(answer.levels for answer in start.setup)
        with closing(run) if run else self._replay.started(start) as run:
            before, dialogues = None, []
            asks_for_a_move = cost_of_moving(run.output, start.setup, hypotheses.game) < 0.5
            if (
                asks_for_a_move
                and symptoms.types_numbers(hypotheses)
                and self._program.timeouts < _MAX_TIMEOUTS
            ):
                run.timeout = self._program.move_cap
            for turn in games.play(run, start, hypotheses):
                dialogues.append(run.last_lines())
                if hypotheses.is_between_people:
                    return Discovery(None, Obstacle.TWO_PEOPLE, dialogues[:3][-1])
                if has_levels and hypotheses.has_picture and symptoms.is_promising(hypotheses):
                    return None  # whole games are for the level that we choose
                if turn.output == before and not hypotheses.alive and 2 < len(dialogues) < 4:
                    break  # two moves got the same answer, so it takes neither
                before = turn.output
            self._note_end(run)
            if symptoms.is_promising(hypotheses):
                return None
            if (
                run.has_hung
                and run.timeout >= self._program.move_cap
                and symptoms.has_drawn_moves(hypotheses)
            ):
                is_final = self._program.timeouts >= _MAX_TIMEOUTS
                return Discovery(None, Obstacle.TOO_SLOW, dialogues[-1], is_final=is_final)
            obstacle = symptoms.obstacle_of(hypotheses, self._guess.setup, run)
            is_late = run.breakdown or obstacle is Obstacle.OTHER_BOARD
            return Discovery(None, obstacle, dialogues[-1] if is_late else dialogues[:2][-1])

    def confirm(self) -> Discovery:
        self._program.is_patient = True
        started, deadline = time.monotonic(), deadline_in(MAX_SECONDS)
        if not self.hypotheses.has_picture:  # words are often refuted by a second game
            self._play(self._starts[0])
        if not self.hypotheses.alive:
            return Discovery(None, Obstacle.NO_MOVE, self._dialogue)
        self._check_depth()
        levels = (self._raise_level(index) for index in range(len(self._starts[0].setup)))
        choices = tuple(filter(None, levels))
        self._find_other_color(deadline)
        self._play_whole_games(started + _SECONDS_FOR_A_WIN, deadline)
        hypotheses = self.hypotheses
        if best := proved(hypotheses, self._starts):
            dialect = dialect_of(best, hypotheses, self._starts, self._replay.reply, self._program)
            return Discovery(dialect, None, self._breakdown(best), choices, is_final=True)
        if hypotheses.alive and (breakdown := self._breakdown(hypotheses.leader)):
            obstacle = Obstacle.TOO_SLOW if self._is_too_slow else Obstacle.UNRELIABLE
            is_final = hypotheses.has_picture or not symptoms.has_drawn_moves(hypotheses)
            return Discovery(None, obstacle, breakdown, is_final=is_final)
        if hypotheses.alive and time.monotonic() > deadline:
            return Discovery(None, Obstacle.LONG_GAMES, self._dialogue, is_final=True)
        if hypotheses.alive and hypotheses.rivals_of(hypotheses.leader):
            return Discovery(None, Obstacle.AMBIGUOUS, self._dialogue)
        obstacle = Obstacle.OTHER_BOARD if hypotheses.has_seen_a_reply else Obstacle.NO_MOVE
        return Discovery(None, obstacle, self._dialogue)

    @property
    def _is_too_slow(self) -> bool:
        """Whether it has overstepped the move cap more often than it has finished a game."""
        return self._program.timeouts >= len(self.hypotheses.leader.whole_games) + _MAX_TIMEOUTS

    def _play(self, start: Start, blocks: bool = False, moves: int | None = None) -> None:
        with self._replay.started(start) as run:
            self._seconds.add(int(time.time()))
            deque(games.play(run, start, self.hypotheses, moves, blocks), maxlen=0)
            self._note_end(run)

    def _note_end(self, run: Run) -> None:
        self._dialogue = run.last_lines()
        self._endings[id(self.hypotheses.turns[-1])] = self._dialogue

    def _breakdown(self, hypothesis: Hypothesis) -> str:
        """The first game that the program has broken off, if this hypothesis is right."""
        for turn in hypothesis.doubted:
            if dialogue := self._endings.get(id(turn)):
                if turn in hypothesis.passes:
                    return f"{dialogue}\n[the program asks for our move, but has made none]"
                return dialogue + "\n[no legal move follows from this]" * (not turn.broke_down)
        return ""

    def _tried(
        self, setup: Setup, color: Color | None, moves: int, seconds: float = 0
    ) -> Start | None:
        """A new start, if a legal game begins with this setup, in this colour and this CPU time."""
        hypotheses, old, start = self.hypotheses.copy(), self.hypotheses.leader, Start(setup)
        with self._replay.started(start, is_new=True) as run:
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

    def _check_depth(self) -> None:
        """An answer that we only guessed to be the depth stays one if another depth works too."""
        start, depth = self._starts[0], self._program.depth
        setup, colors = start.setup, start.colors(self.hypotheses.leader)
        other = str(depth - 1 or 2)
        for index, answer in enumerate(setup):
            if answer.line != "{depth}" or Topic.DEPTH.is_in(answer.question):
                continue
            fixed = answer._replace(
                line=CHOICE, choice=str(depth), others=(other,), topics=frozenset()
            )
            before, after = setup[:index], setup[index + 1 :]
            color = colors[0] if len(colors) == 1 else None
            changed = (*before, fixed.choosing(other), *after)
            if not any(self._tried(changed, color, moves=2) for _ in range(_TRIES_OF_A_DEPTH)):
                start.setup = (*before, fixed, *after)
            return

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

    def _find_other_color(self, deadline: float) -> None:
        start = self._starts[0]
        if len(colors := start.colors(self.hypotheses.leader)) == 1:
            setups = *self._guess.other_setups, *islice(variations(start.setup), _MAX_VARIATIONS)
            setups += setups[:2]  # one unlucky run must not cost a program its other colour
            others = (
                self._tried(setup, colors[0].other, moves=2)
                for setup in setups
                if time.monotonic() < deadline
            )
            self._starts += islice(filter(None, others), 1)

    def _play_whole_games(self, win_deadline: float, deadline: float) -> None:
        spare_deadline = time.monotonic() + _SPARE_SECONDS
        for number in range(_MAX_GAMES):
            has_won = any(each.wins for each in self.hypotheses.alive[:1])  # it may hide that move
            spare = spare_deadline if has_won else max(spare_deadline, win_deadline)
            is_late = time.monotonic() > spare or number >= _MAX_GAMES // 2
            is_done = is_late and proved(self.hypotheses, self._starts) and not self._draws_lots()
            if is_done or not self.hypotheses.alive or self._is_too_slow:
                return
            if time.monotonic() > deadline:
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

        had_one_color = self._program.may_draw_lots and has_one_color()
        deadline = self._program.cpu_seconds + _SPARE_SECONDS
        for number in count() if had_one_color else ():
            is_spare = number < LOTS + 2 and self._program.cpu_seconds < deadline
            if not has_one_color() or not (is_spare or len(self._seconds) < LOTS):
                break
            if int(time.time()) in self._seconds and len(self._seconds) < LOTS:
                time.sleep(1 - time.time() % 1)
            self._play(self._starts[0], moves=0)
        return had_one_color and not has_one_color()


def _settings_of(setup: Setup) -> set[str]:
    return {field for answer in setup for field in ("{n}", "{depth}") if field in answer.line}
