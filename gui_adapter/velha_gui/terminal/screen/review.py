"""A reviewed game on a terminal: step through it, and try each mistake again."""

from velha_gui.coach.judge import Judge
from velha_gui.coach.practice.attempt import Attempt
from velha_gui.coach.practice.mistakes import SecondTry
from velha_gui.coach.review import commentary
from velha_gui.coach.review.judgement import Judgement
from velha_gui.coach.review.review import Review
from velha_gui.coach.scores import score_text, white_score_text
from velha_gui.game.engines import EnginePool
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.navigation import NAVIGATION_COMMANDS, NavigationPrompt
from velha_gui.terminal.screen.prompt import COMMON_COMMANDS
from velha_gui.terminal.screen.screen import Frame, Screen
from velha_protocol import Color, Move


class ReviewPrompt(NavigationPrompt):
    COMMANDS = {  # noqa: RUF012
        **NAVIGATION_COMMANDS,
        N_("retry"): N_("try your next mistake again, or the move with this number"),
        N_("hint"): N_("show the better move"),
        N_("analyse"): N_("score every peg, step through the game and try other moves"),
        **COMMON_COMMANDS,
        N_("quit"): N_("leave the review"),
    }

    def __init__(self, screen: Screen, engines: EnginePool, review: Review, judge: Judge) -> None:
        super().__init__(screen, engines, review.state.position)
        self._state, self._review, self._judge = review.state, review, judge
        self._judged = {each.ply: each for each in review.judgements}
        self._retried: int | None = None
        """The ply of the mistake that the player is trying again."""

    def run(self) -> None:
        retrying = self.tr("Find a better move, or 'hint', 'retry', 'quit':")
        stepping = self.tr("Review: 'back', 'forward', 'retry', 'analyse', 'quit':")
        self.has_printout = True  # the score sheet
        while not self.is_done:
            self.ask_and_execute(retrying if self._mistake_being_retried() else stepping, self.KEYS)

    def _mistake_being_retried(self) -> Judgement | None:
        is_there = self._retried == self.ply and self.branch_ply is None
        return self._judged[self.ply] if is_there else None

    def frame(self) -> Frame:
        words, review = self.words, self._review
        scene, lines = Scene.of(self.position), []
        last = self._judged.get(self.ply - 1) if self.branch_ply is None else None
        if mistake := self._mistake_being_retried():
            lines = [commentary.criticism(words, review, mistake)]
            lines += commentary.lost_already(words, review, mistake)
        elif last and (reason := review.reasons.get(last)):
            if reason.threat:
                scene.point_at(reason.threat.cell)
            lines = [commentary.annotation(words, review, last), reason.text(words)]
            lines += commentary.lost_already(words, review, last)
        elif last:
            score = white_score_text(last.for_white(last.played.score), self.tr)
            lines = [self.tr("White's score: {score}", score=score)]
        title = f"{self.tr('Review')}. {self.location()}"
        return Frame(words, self.marked or scene, self.messages or lines, title=title)

    def play(self, move: Move) -> None:
        if mistake := self._mistake_being_retried():
            second_try = SecondTry.of(self.position, mistake)
            self.show_answer(answer := Attempt(second_try, self._judge, self.words).play(move))
            if not answer.is_right:
                return
        super().play(move)

    def _retry(self, number: str) -> None:
        mistakes = self._review.mistakes
        own = [each for each in mistakes if each.mover in self._state.people] or mistakes
        if number:
            own = self._moves_numbered(number)[:1]
        if not own:
            raise Refusal("There is no such mistake to try again.")
        # Start at the mistake on the board. If the player has just tried that one, start after it.
        earliest = self.ply - 1
        if self._retried is not None and self._retried in (self.ply, self.ply - 1):
            earliest = self._retried + 1
        plies = [each.ply for each in own]
        self._retried = next((ply for ply in plies if ply >= earliest), plies[0])
        self.go_to(self._retried)

    def _moves_numbered(self, number: str) -> list[Judgement]:
        """A mistake first, then a person's move, then the loser's. `13...` is only Black's."""
        state, wanted = self._state, answers.number(number.rstrip("."), 1, self.position.game.cells)
        sides = [Color.BLACK] if number.endswith("...") else list(Color)
        return sorted(
            (
                each
                for each in self._judged.values()
                if each.number == wanted and each.mover in sides
            ),
            key=lambda each: (
                each not in self._review.reasons,
                each.mover not in state.people,
                each.mover is state.winner,
            ),
        )

    def _hint(self, _argument: str) -> None:
        if not (mistake := self._mistake_being_retried()):
            raise Refusal("Type 'retry' first.")
        if mistake not in self._review.reasons:
            self.screen.say(self.tr("Thinking…"))
            best = self._judge.hint(self.position)
            self.show_hint(best.move)
            self.messages = [
                commentary.hint_text(self.words, best, score_text(best.score, self.tr))
            ]
            return
        self.marked = Scene.of(self.position, hint=mistake.better.move)
        advice = commentary.advice(self.words, mistake)
        self.messages = [advice, self._review.reasons[mistake].text(self.words)]

    def _analyse(self, _argument: str) -> None:
        analysis = AnalysisPrompt(self.screen, self.engines, self._state.position)
        analysis.go_to(self.ply if self.branch_ply is None else self.branch_ply)
        for move in self.position.moves[analysis.ply :]:
            analysis.play(move)
        analysis.run()
