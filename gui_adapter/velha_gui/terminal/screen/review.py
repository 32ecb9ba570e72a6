"""A reviewed game on a terminal: step through it, and try each mistake again."""

from velha_gui.coach.review import commentary
from velha_gui.coach.review.explanations import Review
from velha_gui.coach.review.judging import Judgement, is_mended, retry
from velha_gui.coach.scores import white_score_text
from velha_gui.game.engines import Engines
from velha_gui.game.session import Session
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.prompt import EVERYWHERE
from velha_gui.terminal.screen.screen import Page, Screen
from velha_gui.terminal.screen.stepping import STEPS, SteppingPrompt
from velha_protocol import Move


class ReviewPrompt(SteppingPrompt):
    COMMANDS = {  # noqa: RUF012
        **STEPS,
        N_("retry"): N_("try your next mistake again, or the one at the move with this number"),
        N_("hint"): N_("show the better move"),
        N_("analyse"): N_("score every peg, step through the game and try other moves"),
        **EVERYWHERE,
        N_("quit"): N_("leave the review"),
    }

    def __init__(self, screen: Screen, engines: Engines, session: Session, review: Review) -> None:
        super().__init__(screen, session.state.position)
        self._engines, self._session, self._review = engines, session, review
        first = len(self.position.moves) - len(review.judgements)
        self._judged = dict(enumerate(review.judgements, first))
        """By the number of moves before each."""
        self._retried: int | None = None
        """Which of them is being tried again."""

    def run(self) -> None:
        retrying = self.tr("Find a better move, or 'hint', 'retry', 'quit':")
        stepping = self.tr("Review: 'back', 'forward', 'retry', 'analyse', 'quit':")
        self.is_covered = True  # by the score sheet
        while not self.is_done:
            self.ask_and_obey(retrying if self._mistake_in_hand() else stepping, self.KEYS)

    def _mistake_in_hand(self) -> Judgement | None:
        is_there = self._retried == self.ply and self.branch_ply is None
        return self._judged[self.ply] if is_there else None

    def page(self) -> Page:
        words, review = self.words, self._review
        scene, said = Scene.of(self.position), []
        last = self._judged.get(self.ply - 1) if self.branch_ply is None else None
        if mistake := self._mistake_in_hand():
            said = [commentary.criticism(words, review, mistake)]
        elif last and (reason := review.explanations.get(last)):
            scene.point_at(reason.cell)
            said = [commentary.annotation(words, review, last), reason.text(words)]
        elif last:
            said = [
                self.tr(
                    "White's score: {score}", score=white_score_text(last.for_white(), words.tr)
                )
            ]
        title = f"{self.tr('Review')}. {self.whereabouts()}"
        return Page(words, self.marked or scene, self.news or said, title=title)

    def play(self, move: Move) -> None:
        if mistake := self._mistake_in_hand():
            tried = retry(self._session.coach, self.position, mistake, move)
            self.news = commentary.second_try(self.words, tried, mistake)
            if not is_mended(tried, mistake):
                return
        super().play(move)

    def _retry(self, number: str) -> None:
        sides = self._session.state.people
        mistakes = [ply for ply, each in self._judged.items() if each in self._review.explanations]
        own = [ply for ply in mistakes if self._judged[ply].mover in sides] or mistakes
        if number:
            wanted = answers.number(number.rstrip("."), 1, self.position.game.cells)
            own = [ply for ply in own + mistakes if self._judged[ply].number == wanted][:1]
        if not own:
            raise Refusal("There is no such mistake to try again.")
        # The next after the one just tried; or else the one on the board, or the next after that.
        earliest = self.ply - 1
        if self._retried is not None and self._retried in (self.ply, self.ply - 1):
            earliest = self._retried + 1
        self._retried = next((ply for ply in own if ply >= earliest), own[0])
        self.go_to(self._retried)

    def _hint(self, _argument: str) -> None:
        if not ((mistake := self._mistake_in_hand()) and mistake.rival):
            raise Refusal("Type 'retry' first.")
        self.marked = Scene.of(self.position, hint=mistake.rival)
        advice = commentary.advice(self.words, mistake)
        self.news = [advice, self._review.explanations[mistake].text(self.words)]

    def _analyse(self, _argument: str) -> None:
        analysis = AnalysisPrompt(self.screen, self._engines, self._session.state.position)
        analysis.go_to(self.ply if self.branch_ply is None else self.branch_ply)
        for move in self.position.moves[analysis.ply :]:
            analysis.play(move)
        analysis.run()
