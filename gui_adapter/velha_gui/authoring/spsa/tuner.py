"""A run of the tuner. Each pair starts from the latest values, so no game waits for another."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from time import monotonic

from msgspec import structs

from velha_gui.authoring.spsa.method import Spsa, Trial, default_rate
from velha_gui.authoring.spsa.output import as_options
from velha_gui.authoring.spsa.state import State, continued
from velha_gui.authoring.spsa.variables import Request, variables
from velha_gui.errors import Failure, InputError
from velha_gui.files import write_stored
from velha_gui.referee.config.event import Event, make_event
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_gui.referee.games.game import FinishedGame
from velha_gui.referee.games.runner import open_runner
from velha_gui.referee.pairing.schedule import Fixture
from velha_gui.referee.storage.versions import Versions
from velha_gui.results.played_game import PlayedGame
from velha_gui.validation import errors_in
from velha_protocol import EngineError
from velha_protocol.files import replace_file
from velha_protocol.text import printable

PLUS, MINUS = "plus", "minus"
SAVE_SECONDS = 2.0
HISTORY_POINTS = 100
MAX_FORFEITS_IN_A_ROW = 20


class Tuner:
    """The caller has locked the folder `out`."""

    def __init__(
        self,
        engine: EntrantSettings,
        settings: EventSettings,
        requests: Sequence[Request],
        rate: float | None,
        out: Path,
    ) -> None:
        self._board, self._concurrency = settings.board, settings.concurrency
        sides = [structs.replace(engine, name=name) for name in (PLUS, MINUS)]
        self._event = make_event(settings, sides, "match")
        self._file, self.fault_file = out / "spsa.json", out / "last-fault.txt"
        with errors_in("--vary", InputError):
            varied = variables(requests, _declared_options(self._event), settings.options)
        self.state = state = continued(self._file, self._event, varied)
        self._versions = Versions({PLUS: self._event.entrants[PLUS]}, state.versions, [out])
        if not state.played:
            self._versions.accept(PLUS)
        self._require_same_program()
        pairs = (max(settings.games or state.games, state.played) + 1) // 2
        state.games, state.rate = 2 * pairs, rate or state.rate
        self._spsa = Spsa(varied, pairs, state.rate or default_rate(state.games), settings.seed)
        self._trials: dict[int, Trial] = {}
        self._first_leads: dict[int, float] = {}
        self._forfeits_in_a_row = 0

    def run(self, cluster: str | None, show: Callable[[State], None]) -> None:
        """Play the games that are left, and call `show` after each pair."""
        next_save = 0.0
        with open_runner(self._event, self._concurrency, cluster, in_processes=True) as runner:
            try:
                for finished in runner.play(self._fixtures(), log=False):
                    if self._versions.may_have_changed(PLUS):
                        self._versions.watch(PLUS)
                        self._require_same_program()
                    if self._count(finished):
                        show(self.state)
                    if monotonic() >= next_save:
                        write_stored(self._file, self.state, escaped=True)
                        next_save = monotonic() + SAVE_SECONDS
            finally:
                self._versions.watch(PLUS)
                write_stored(self._file, self.state, escaped=True)

    def _require_same_program(self) -> None:
        if files := self._versions.changed_files(PLUS):
            raise Failure(
                f"the engine has changed since it played: {printable(', '.join(files), 200)}\n"
                "Restore it, or choose another --out. To start that run from the values so far, "
                f"add {as_options(self.state)}"
            )

    def _fixtures(self) -> Iterator[Fixture]:
        done, board = self.state.played // 2, self._board
        openings = self._event.boards[board].stream(board, self._event.seed)
        for pair, opening in enumerate(islice(openings, done, self._spsa.pairs), done + 1):
            self._trials[pair] = trial = self._spsa.trial(self.state.values, pair)
            options = {PLUS: trial.plus, MINUS: trial.minus}
            for number, (white, black) in enumerate([(PLUS, MINUS), (MINUS, PLUS)], 2 * pair - 1):
                yield Fixture(number, pair, 1, board, white, black, opening, None, options)

    def _count(self, finished: FinishedGame) -> bool:
        """Take in a game, and say whether it ended its pair."""
        game, pair, state = PlayedGame(finished.record), finished.record.extra["pair"], self.state
        self._check_forfeit(game, finished.fault_report)
        lead = game.points[PLUS] - game.points[MINUS]
        if pair not in self._first_leads:
            self._first_leads[pair] = lead
            return False
        lead += self._first_leads.pop(pair)
        state.values = self._spsa.updated(state.values, self._trials.pop(pair), lead)
        state.played += 2
        if state.played // 2 % max(self._spsa.pairs // HISTORY_POINTS, 1) == 0:
            state.history.append((state.played, state.values))
        return True

    def _check_forfeit(self, game: PlayedGame, report: str | None) -> None:
        """A forfeit is a loss, since the values may have caused it. But the engine must play."""
        self._forfeits_in_a_row = self._forfeits_in_a_row + 1 if report else 0
        if not report:
            return
        self.state.forfeits += 1
        replace_file(self.fault_file, [report])
        if game.absent or self._forfeits_in_a_row >= MAX_FORFEITS_IN_A_ROW:
            what = "did not get ready for a game" if game.absent else "forfeits every game"
            raise Failure(printable(f"the engine {what}: {game.detail}. See {self.fault_file}"))


def _declared_options(event: Event) -> dict[str, str]:
    """The engine is asked again once it knows the board, on which a default may depend."""
    [(board, openings)], entrant = event.boards.items(), event.entrants[PLUS]
    try:
        with entrant.start(event.timeouts.startup, lambda *_: None) as engine:
            entrant.handshake(engine)
            if openings and not engine.takes_openings:
                raise InputError("the engine cannot be given an opening: add --opening-plies 0")
            at_start = dict(engine.options)
            entrant.configure(engine)
            engine.new_game(board)
            engine.handshake(engine.protocol)
            return at_start | dict(engine.options)
    except EngineError as error:
        raise Failure(printable(f"the engine did not get ready: {error}")) from None
