"""The game on a terminal."""

from contextlib import suppress
from pathlib import Path

from velha_gui.coach.scores import score_text
from velha_gui.game import announcements, storage
from velha_gui.game.engines import Engines
from velha_gui.game.session import Session
from velha_gui.game.state import GameState
from velha_gui.game.strength import MAX_SKILL
from velha_gui.game.wording import Wording, move_number
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers, review
from velha_gui.terminal.dialogue import move_question
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.process import hurried_by_ctrl_c
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.editor import Question
from velha_gui.terminal.screen.prompt import EVERYWHERE, Prompt
from velha_gui.terminal.screen.review import ReviewPrompt
from velha_gui.terminal.screen.screen import Page, Screen
from velha_protocol import Move
from velha_protocol.text import printable

_LEAST_PAUSE_SECONDS = 0.01
_PLIES_EXPECTED = 7


class GamePrompt(Prompt):
    """Runs a session until the player leaves."""

    COMMANDS = {  # noqa: RUF012
        N_("hint"): N_("suggest a move, and the play that is expected after it"),
        N_("undo"): N_("take back your last move"),
        N_("redo"): N_("put it back"),
        N_("analyse"): N_("score every peg, step through the game and try other moves"),
        N_("review"): N_("after the game: find the mistakes, and try them again"),
        N_("rematch"): N_(
            "after the game: play again with the other colour; a number sets the skill"
        ),
        N_("save"): N_("write the game to the file named after it; a .pgn name gives PGN"),
        N_("resign"): N_("give up"),
        **EVERYWHERE,
        N_("quit"): N_("leave; velha-play --resume continues the game"),
    }

    def __init__(self, screen: Screen, engines: Engines, session: Session, pause: float) -> None:
        """When two engines play, each waits `pause` seconds before its move."""
        super().__init__(screen)
        self._engines, self._session, self._state = engines, session, session.state
        self._pause, self._is_paused = pause, False
        self._written: set[Path] = set()
        self._rematch_state: GameState | None = None

    @property
    def words(self) -> Wording:
        return self._session.words

    def run(self, news: list[str]) -> GameState | None:
        """Play, beginning with some `news`. Return the rematch, if one is asked for."""
        state, tr, self.news = self._state, self.tr, news
        if state.people and not state.is_over:
            news.append(
                tr("Type a move such as {move}, click a peg, or 'help'.", move=self.example)
            )
        while not self.is_done:
            number = move_number(len(state.position.beads))
            if state.is_over:
                self.ask_and_obey(tr("Enter for a review, or 'rematch', 'undo', 'save', 'quit':"))
            elif state.position.turn in state.people:
                self.ask_and_obey(f"{number} {move_question(self.words)}")
            elif self._is_paused:
                self.ask_and_obey(tr("Paused. Enter to go on, or a command:"), {" ": ""})
            elif state.people or not self._pauses():
                self._computer_turn()
        return self._rematch_state

    def _pauses(self) -> bool:
        """Wait before a watched move, and say whether the watcher has paused, or typed a line."""
        seconds, question = max(self._pause, _LEAST_PAUSE_SECONDS), self.tr("Space to pause.")
        try:
            text = self.screen.read_under(self.page, Question(question, None, {" ": ""}, seconds))
        except TimeoutError:
            return False
        self._is_paused = True
        if text:
            self.obey(text)
        return True

    def _computer_turn(self) -> None:
        self.screen.show(self.page())
        if search := self._session.computer_search():
            self.screen.computer_turn(self._session, search)
        if not self._state.people or self._state.is_over:
            self.news = []

    def page(self) -> Page:
        state, words = self._state, self.words
        said = announcements.result(words) if state.is_over else []
        if len(state.position.moves) > state.opening:
            last_move = (
                f"{move_number(len(state.position.beads) - 1)} {announcements.last_move(words)}"
            )
            said[:1] = [". ".join([last_move, *said[:1]])]
        if next_step := announcements.next_skill(words):
            how = self.tr("Type 'rematch {skill}'.", skill=state.next_skill)
            said.append(f"{next_step} {how}")
        said += self.news
        if error := self._session.save_error:
            said.append(self.tr("Not saved: {cause}", cause=printable(str(error))))
        return Page(words, self.marked or Scene.of(state.position), said)

    def play(self, move: Move) -> None:
        self._require_person()
        self._session.play(move)

    def enter(self) -> None:
        self._is_paused = False
        if self._state.is_over:
            self._review("")

    def _require_person(self) -> None:
        if not self._state.people:
            raise Refusal("You are only watching. To try moves, type 'analyse'.")

    def _require_end(self) -> None:
        if not self._state.is_over:
            raise Refusal("The game is not over yet.")

    def _hint(self, _argument: str) -> None:
        search, words = self._session.hint_search(), self.words
        with (
            self.screen.showing(search, lambda: search.progress(words.tr)),
            hurried_by_ctrl_c(search),
        ):
            answer = search.run()
        self.marked = Scene.of(self.position, hint=answer.move)
        hint = self.tr("Hint: {move}", move=words.move(answer.move))
        self.news = [f"{hint}  {score_text(answer.score, words.tr)}" if answer.score else hint]
        if len(play := answer.info.pv[:_PLIES_EXPECTED]) > 1:
            self.news.append(words.variation(play))

    def _undo(self, _argument: str) -> None:
        self._session.undo()
        self.news = [self.tr("Taken back.")]

    def _redo(self, _argument: str) -> None:
        self._session.redo()

    def _analyse(self, _argument: str) -> None:
        AnalysisPrompt(self.screen, self._engines, self.position).run()

    def _review(self, _argument: str) -> None:
        self._require_end()
        with suppress(KeyboardInterrupt):  # it leaves the review, and not the game
            found = review.show(self.screen.console, self.screen.theme, self._session)
            if found.judgements:
                ReviewPrompt(self.screen, self._engines, self._session, found).run()
            self.is_covered = not found.judgements

    def _rematch(self, skill: str) -> None:
        self._require_end()
        self._rematch_state = self._state.rematch(
            answers.number(skill, 1, MAX_SKILL) if skill else None
        )
        self.is_done = True

    def _save(self, name: str) -> None:
        try:
            path = Path(name.strip("'\"") or f"velha-{storage.fresh_name()}").expanduser()
            if path.exists() and path not in self._written:
                raise Refusal("That file exists already. Choose another name.")
            storage.write(path, self._state.record())
        except (OSError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise Refusal("Not saved: {cause}", cause=printable(cause)) from None
        self._written.add(path)
        self.news = [self.tr("Saved in {file}", file=printable(str(path)))]

    def _resign(self, _argument: str) -> None:
        self._require_person()
        self._session.resign()
