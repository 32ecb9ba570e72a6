"""The game on a terminal."""

import os
from contextlib import suppress
from pathlib import Path

from velha_gui.coach.judge import Judge
from velha_gui.coach.review.commentary import hint_text
from velha_gui.coach.scores import score_text
from velha_gui.game import announcements, storage
from velha_gui.game.engines import EnginePool, Lease
from velha_gui.game.session import Session
from velha_gui.game.state import GameState
from velha_gui.game.strength import MAX_SKILL
from velha_gui.game.wording import Wording, move_number
from velha_gui.language import N_, Refusal
from velha_gui.terminal import answers, score_sheet
from velha_gui.terminal.dialogue import move_question
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.line_editor import Question
from velha_gui.terminal.screen.prompt import COMMON_COMMANDS, Prompt
from velha_gui.terminal.screen.review import ReviewPrompt
from velha_gui.terminal.screen.screen import Frame, Screen
from velha_protocol import Move
from velha_protocol.text import printable, system_cause

_MIN_PAUSE_SECONDS = 0.01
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
        **COMMON_COMMANDS,
        N_("quit"): N_("leave; velha-play --resume continues the game"),
    }

    def __init__(self, screen: Screen, engines: EnginePool, session: Session, pause: float) -> None:
        """When two engines play, each waits `pause` seconds before its move."""
        super().__init__(screen, engines)
        self._session, self._state = session, session.state
        self.words = Wording(session.state, self.tr)
        self._pause, self._is_paused = pause, False
        self._early_lines = 0
        """How many of the next lines were typed before the computer's move was on the screen."""
        self._written: set[Path] = set()
        self._next_game: GameState | None = None

    def run(self, messages: list[str]) -> GameState | None:
        """Play, and show `messages` first. Return the rematch, if one is asked for."""
        state, tr, self.messages = self._state, self.tr, messages
        if state.people and not state.is_over:
            how = tr("Type a move such as {move}, click a peg, or 'help'.", move=self.example)
            messages.append(how)
        while not self.is_done:
            number = move_number(len(state.position.beads))
            if state.is_over:
                question = tr("Enter for a review, or 'rematch', 'undo', 'save', 'quit':")
                self.ask_and_execute(question)
            elif state.position.turn in state.people:
                self.ask_and_execute(f"{number} {move_question(self.words)}")
            elif self._is_paused:
                self.ask_and_execute(tr("Paused. Enter to go on, or a command:"), {" ": ""})
            elif state.people or not self._watcher_pauses():
                self._computer_turn()
        return self._next_game

    def _watcher_pauses(self) -> bool:
        """Wait before a watched move, and return whether the watcher pressed a key."""
        seconds, question = max(self._pause, _MIN_PAUSE_SECONDS), self.tr("Space to pause.")
        try:
            text = self.screen.read_under(
                self.whole_frame, Question(question, None, {" ": ""}, seconds)
            )
        except TimeoutError:
            return False
        self._is_paused = True
        if text:
            self.execute(text)
        return True

    def _computer_turn(self) -> None:
        self.screen.show(self.whole_frame())
        if search := self._session.computer_search():
            self.screen.computer_turn(self._session, search)
            if self._state.people:
                self._early_lines = self.screen.lines_typed_during(search)
        if not self._state.people or self._state.is_over:
            self.messages = []

    def frame(self) -> Frame:
        state, words = self._state, self.words
        lines = announcements.result(words) if state.is_over else []
        if len(state.position.moves) > state.opening:
            number = move_number(len(state.position.beads) - 1)
            # The last move shares its line with the start of the result, to save a row.
            lines[:1] = [". ".join([f"{number} {announcements.last_move(words)}", *lines[:1]])]
        if next_step := announcements.next_skill(words):
            how = self.tr("Type 'rematch {skill}'.", skill=state.next_skill)
            lines.append(f"{next_step} {how}")
        lines += self.messages
        if error := self._session.save_error:
            lines.append(printable(self.tr("Not saved: {cause}", cause=error)))
        return Frame(words, self.marked or Scene.of(state.position), lines)

    def execute(self, text: str) -> None:
        super().execute(text)
        self._early_lines = max(self._early_lines - 1, 0)

    def play(self, move: Move) -> None:
        self._require_person()
        if self._early_lines:
            raise Refusal(
                "{move} was not played, because the computer was still thinking.",
                move=self.words.move(move),
            )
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
        self._state.require_unfinished()
        self.screen.say(self.tr("Thinking…"))
        with suppress(KeyboardInterrupt), Lease(self.engines) as lease:  # Ctrl-C does without it
            judge = Judge.open(lease)
            best = judge.hint(self.position)
            variation = judge.expected_play(self.position, best)[:_PLIES_EXPECTED]
            self.show_hint(best.move)
            self.messages = [hint_text(self.words, best, score_text(best.score, self.tr))]
            if len(variation) > 1:
                self.messages.append(self.words.variation(variation))

    def _undo(self, _argument: str) -> None:
        self._session.undo()
        self.messages = [self.tr("Taken back.")]

    def _redo(self, _argument: str) -> None:
        self._session.redo()

    def _analyse(self, _argument: str) -> None:
        AnalysisPrompt(self.screen, self.engines, self.position).run()

    def _review(self, _argument: str) -> None:
        self._require_end()
        screen = self.screen
        with suppress(KeyboardInterrupt), Lease(self.engines) as lease:  # Ctrl-C ends the review
            judge = Judge.open(lease)
            review = score_sheet.review_game(screen.console, screen.theme, self.words, judge)
            if review.judgements:
                ReviewPrompt(screen, self.engines, review, judge).run()
            self.has_printout = not review.judgements

    def _rematch(self, argument: str) -> None:
        self._require_end()
        skill = answers.number(argument, 1, MAX_SKILL) if argument else None
        self._next_game, self.is_done = self._state.rematch(skill), True

    def _save(self, name: str) -> None:
        name = name.strip("'\"") or f"velha-{storage.new_file_name()}"
        try:
            path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's can raise)
            if path.exists() and path not in self._written:
                raise Refusal("That file exists already. Choose another name.")
            storage.write(path, self._state.record())
        except (OSError, RuntimeError, ValueError) as error:
            cause = system_cause(error) if isinstance(error, OSError) else error
            raise Refusal("Not saved: {cause}", cause=cause) from None
        self._written.add(path)
        self.messages = [self.tr("Saved in {file}", file=printable(str(path)))]

    def _resign(self, _argument: str) -> None:
        self._require_person()
        self._session.resign()
