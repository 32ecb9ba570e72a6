"""The trial of one guess: first moves, the level, the other colour, and then whole games."""

import time
from collections import Counter
from contextlib import closing
from itertools import count

from velha_gui.console.discovery import Discovery, Obstacle, adjustments, games, symptoms
from velha_gui.console.discovery.conclusion import colors_of, dialect_of, proved
from velha_gui.console.discovery.evidence import Evidence, Plan
from velha_gui.console.discovery.guesses import Guess
from velha_gui.console.discovery.reading.hypothesis import Hypothesis
from velha_gui.console.discovery.run import ProgramOnTrial, Run, deadline_in
from velha_gui.console.discovery.setups.answers import cost_of_moving

LOTS = 6
"""A program plays one colour if it took the same in so many different seconds of the clock."""
_MAX_GAMES = 14
_MAX_TIMEOUTS = 2
_SPARE_SECONDS = 1.5
"""A quick program plays more games, in which it may use phrases that are rare."""
_SECONDS_FOR_A_WIN = 60
"""From the start of the confirmation. After that, we play only the games that the proof needs."""
MAX_SECONDS = 240
"""No game of a confirmation starts later, so that a slow program cannot hold up a class."""


class Trial:
    def __init__(self, program: ProgramOnTrial, guess: Guess) -> None:
        self._program, self._guess = program, guess
        self._evidence = Evidence(program, guess)
        self.hypotheses = self._evidence.hypotheses
        self.probes = 0

    def probe(self, run: Run | None = None) -> Discovery | None:
        """Play a first game, in a new run or one that has had its answers. None if it works."""
        self.probes += 1
        evidence = self._evidence
        if any(map(evidence.replay.is_a_move, evidence.replay.reply.values())):
            return Discovery(None, Obstacle.NO_ANSWERS)
        hypotheses, start = self.hypotheses, evidence.starts[0]
        has_levels = any(answer.levels for answer in start.setup)
        with closing(run) if run else evidence.replay.started(start) as run:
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
            evidence.note_end(run.last_lines())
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
        evidence, hypotheses = self._evidence, self.hypotheses
        self._program.is_patient = True
        started, deadline = time.monotonic(), deadline_in(MAX_SECONDS)
        if not hypotheses.has_picture:  # words are often refuted by a second game
            evidence.play(Plan(evidence.starts[0]))
        if not hypotheses.alive:
            return Discovery(None, Obstacle.NO_MOVE, evidence.dialogue)
        first = hypotheses.leader
        adjustments.check_depth(evidence)
        choices = () if self._guess.is_taught else adjustments.choose_opponent(evidence, deadline)
        if hypotheses.alive:
            adjustments.find_other_color(evidence, self._guess.other_setups, deadline)
        self._play_whole_games(started + _SECONDS_FOR_A_WIN, deadline)
        if not (best := proved(hypotheses, evidence.starts)):
            return self._failure(first, deadline)
        if hypotheses.is_cramped and best.passes:  # its move lay outside our picture
            return Discovery(
                None, Obstacle.OTHER_BOARD, evidence.breakdown(best).rpartition("\n")[0]
            )
        reply = evidence.replay.reply
        dialect = dialect_of(best, hypotheses, evidence.starts, reply, self._program)
        return Discovery(dialect, None, evidence.breakdown(best), choices, is_final=True)

    def _failure(self, first: Hypothesis, deadline: float) -> Discovery:
        """`first` is the hypothesis that was the best when the confirmation began."""
        hypotheses, dialogue = self.hypotheses, self._evidence.dialogue
        if hypotheses.alive and (breakdown := self._evidence.breakdown(hypotheses.leader)):
            obstacle = Obstacle.TOO_SLOW if self._is_too_slow else Obstacle.UNRELIABLE
            is_final = hypotheses.has_picture or not symptoms.has_drawn_moves(hypotheses)
            return Discovery(None, obstacle, breakdown, is_final=is_final)
        if hypotheses.alive and time.monotonic() > deadline:
            return Discovery(None, Obstacle.LONG_GAMES, dialogue, is_final=True)
        if hypotheses.alive and hypotheses.rivals_of(hypotheses.leader):
            return Discovery(None, Obstacle.AMBIGUOUS, dialogue)
        obstacle = Obstacle.OTHER_BOARD if hypotheses.has_seen_a_reply else Obstacle.NO_MOVE
        return Discovery(None, obstacle, self._evidence.breakdown(first) or dialogue)

    @property
    def _is_too_slow(self) -> bool:
        """Whether it has overstepped the move cap more often than it has finished a game."""
        return self._program.timeouts >= len(self.hypotheses.leader.whole_games) + _MAX_TIMEOUTS

    def _play_whole_games(self, win_deadline: float, deadline: float) -> None:
        hypotheses, starts = self.hypotheses, self._evidence.starts
        spare_deadline, played = time.monotonic() + _SPARE_SECONDS, 0
        while played < _MAX_GAMES:
            has_won = any(each.wins for each in hypotheses.alive[:1])  # it may hide that move
            spare = spare_deadline if has_won else max(spare_deadline, win_deadline)
            is_late = time.monotonic() > spare or played >= _MAX_GAMES // 2
            is_done = is_late and proved(hypotheses, starts) and not self._draws_lots()
            if is_done or not hypotheses.alive or self._is_too_slow or time.monotonic() > deadline:
                return
            plans = self._plans(range(played, played + self._program.runs_at_once))
            self._evidence.play(*plans)
            played += len(plans)

    def _plans(self, numbers: range) -> list[Plan]:
        """Each is for the start that has had the fewest games. Blocking makes a game longer."""
        leader, starts = self.hypotheses.leader, self._evidence.starts
        games_of = Counter(
            {
                start: sum(map(leader.whole_games.count, start.colors(leader)[:1]))
                for start in starts
            }
        )
        plans = []
        for number in numbers:
            start = min(starts, key=games_of.__getitem__)
            games_of[start] += 1
            plans.append(Plan(start, blocks=number % 4 > 1 and len(numbers) == 1))
        return plans

    def _draws_lots(self) -> bool:
        """Whether a program that had shown one colour now shows the other."""
        evidence, hypotheses = self._evidence, self.hypotheses

        def has_one_color() -> bool:
            return (
                bool(hypotheses.alive) and len(colors_of(evidence.starts, hypotheses.leader)) == 1
            )

        had_one_color = self._program.may_draw_lots and has_one_color()
        deadline = self._program.cpu_seconds + _SPARE_SECONDS
        for number in count() if had_one_color else ():
            is_spare = number < LOTS + 2 and self._program.cpu_seconds < deadline
            if not has_one_color() or not (is_spare or len(evidence.seconds) < LOTS):
                break
            if int(time.time()) in evidence.seconds and len(evidence.seconds) < LOTS:
                time.sleep(1 - time.time() % 1)
            evidence.play(Plan(evidence.starts[0], moves=0))
        return had_one_color and not has_one_color()
