"""The program's skill, from games against steps of our ladder, and never against the class."""

import math
from random import Random
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from velha_gui.classroom.marking.checks.blame import Blame, broken_off
from velha_gui.classroom.marking.checks.check import Check, unknown
from velha_gui.classroom.marking.checks.depth import ignores_the_depth, unknown_depth
from velha_gui.classroom.marking.marks import Evidence, Finding
from velha_gui.classroom.marking.playing.exam import Exam
from velha_gui.classroom.marking.playing.trial_game import TrialGame
from velha_gui.language import N_, Phrase
from velha_gui.results.skill import ERROR_OF_ONE_GAME, LadderScore, require_ladder
from velha_protocol import Game
from velha_protocol.ladder import MAX_SKILL

_SECONDS = 6.0
_FEWEST_GAMES = 16
_FIRST_GAMES = 6
"""After so many, we stop if more games could not change its points."""
_ERROR_OF_THE_MARK = 0.014
"""With this standard error, the marks of eight equal programs lie within 8 points of 100 in 998
classes of 1,000."""
_Skill = Annotated[int, Meta(ge=1, le=MAX_SKILL)]


class Strength(Check, frozen=True):
    title = N_("It plays well")
    plays_first = True

    steps: Annotated[
        tuple[_Skill, ...],
        Meta(min_length=1, extra={"needs": f"a list of skills from 1 to {MAX_SKILL}"}),
    ] = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
    pass_at: _Skill = 3
    full_at: _Skill = 9
    games: Annotated[int, Meta(ge=2, le=10_000)] = 120
    fewest_games: Annotated[int, Meta(ge=2, le=10_000)] | None = None

    def __post_init__(self) -> None:
        if self.pass_at > self.full_at:
            raise ValueError("pass-at cannot be above full-at")

    def weighing(self, share: float) -> Self:
        """The larger its share of the mark, the more games it needs."""
        needed = math.ceil((share * ERROR_OF_ONE_GAME / self.full_at / _ERROR_OF_THE_MARK) ** 2)
        return replace(self, fewest_games=self.fewest_games or max(needed, _FEWEST_GAMES))

    def require_fit(self, game: Game) -> None:
        require_ladder(game)

    def play(self, exam: Exam) -> list[TrialGame]:
        score, own, rng = LadderScore(), [], Random(0)
        fewest = self.fewest_games or _FEWEST_GAMES
        for color in exam.rounds(_SECONDS, fewest, max(fewest, self.games)):
            step = score.nearest(self.steps)
            exam.analyst.begin_as(step, exam.game, rng)
            own.append(game := exam.play(exam.analyst.step_move, color))
            # A game that it breaks off counts against another requirement. The step finishes it.
            position = game.position.copy()
            while not position.is_over:
                position.push(exam.analyst.step_move(position))
            game.step = step, 0.5 if not position.winner else float(position.winner is color)
            score.add(*game.step)
            if len(own) >= _FIRST_GAMES and self._is_decided(score, exam):
                break
        return own

    def _is_decided(self, score: LadderScore, exam: Exam) -> bool:
        skill = score.skill()
        return skill.low > self.full_at or skill.high < 0 or bool(_other_depth(exam))

    def judge(self, exam: Exam, own: list[TrialGame], blame: Blame) -> Finding:
        broken = [game for game in own if game.breakdown]
        score = LadderScore(game.step for game in own if game.step)
        has_too_few = len(own) < (self.fewest_games or _FEWEST_GAMES)
        if 2 * len(broken) > len(own) or (has_too_few and not self._is_decided(score, exam)):
            why = Phrase("It broke off too many games for its strength to be measured.")
            return unknown(why, *map(broken_off, broken[:1]))
        skill = score.skill()
        words = N_(
            "Its skill is {skill} on our ladder, from {games} games (95% interval: {low} to "
            "{high}). Skill {full} earns all the points."
        )
        figures = {"skill": skill.value, "low": skill.low, "high": skill.high}
        fields = {name: f"{max(0, value):.1f}" for name, value in figures.items()}
        measured = Evidence(Phrase(words, {**fields, "games": len(own), "full": self.full_at}))
        if further := _other_depth(exam):
            return unknown(further, measured)
        share = min(max(skill.value / self.full_at, 0), 1)
        losses = [game for game in own if game.outcome == "loss" and game.step]
        if skill.value >= self.pass_at or not losses:
            return Finding("pass", [measured], share)
        lost = min(losses, key=lambda game: (game.step, len(game.position.moves)))
        text = Phrase("It lost this game against skill {skill}.", {"skill": (lost.step or [0])[0]})
        return Finding("fail", [measured, lost.evidence(text)], share)


def _other_depth(exam: Exam) -> Evidence | None:
    """Skills compare only at the same depth."""
    return exam.once(unknown_depth) or exam.once(ignores_the_depth)
