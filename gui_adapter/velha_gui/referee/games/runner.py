"""Where the games are played: in threads or processes here, or on the workers of a cluster."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain

from velha_gui.entrants import sandbox
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.parallel import worker_processes
from velha_gui.referee.config.event import Event
from velha_gui.referee.games.cluster import Requirements, prepare_worker
from velha_gui.referee.games.game import FinishedGame, GameJob, play
from velha_gui.referee.games.pool import new_run
from velha_gui.referee.games.startup import Startup, try_starting
from velha_gui.referee.pairing.schedule import Fixture
from velha_gui.results.played_game import PlayedGame
from velha_protocol import Color
from velha_protocol.scheduler import Scheduler


class Runner:
    """`requirements` are checked only on a cluster. Locally, a missing program forfeits."""

    def __init__(
        self, run: str, event: Event, scheduler: Scheduler, requirements: dict[str, Requirements]
    ) -> None:
        self.run = run
        self._event = event
        self._scheduler = scheduler
        self._requirements = requirements

    def try_starting_all(self) -> list[Startup]:
        self._scheduler.everywhere(prepare_worker, list(self._requirements.values()))
        entrants = list(self._event.entrants.values())
        pairs = (entrants[at : at + 2] for at in range(0, len(entrants), 2))
        start = partial(
            try_starting, self.run, self._event.timeouts.startup, list(self._event.boards)
        )
        return sorted(chain(*self._scheduler.run(start, pairs)), key=lambda each: each.name)

    def play(self, fixtures: Iterable[Fixture], log: bool) -> Iterator[FinishedGame]:
        return self._scheduler.run(play, (self._job(fixture, log) for fixture in fixtures))

    def can_move(self, name: str) -> bool:
        """Give it a game against nobody, which is not recorded."""
        program, boards = self._event.entrants[name].program, list(self._event.boards)
        board = next(filter(program.plays, boards), boards[0])
        white, black = (name, "") if Color.WHITE in program.colors else ("", name)
        [outcome] = self.play([Fixture(0, 0, 0, board, white, black, (), None)], log=False)
        return not PlayedGame(outcome.record).has_failed(name)

    def _job(self, fixture: Fixture, log: bool) -> GameJob:
        event = self._event
        names = fixture.white, fixture.black
        white, black = (event.entrants.get(name) or Entrant(name) for name in names)
        requirements = [self._requirements[name] for name in names if name in self._requirements]
        return GameJob(self.run, fixture, (white, black), event.timeouts, log, requirements)


@contextmanager
def open_runner(
    event: Event, concurrency: int | None, cluster: str | None, *, in_processes: bool = False
) -> Iterator[Runner]:
    """However the block is left, no engine is left running.

    `in_processes` is for many very short games at once, with which one process cannot keep up.
    """
    requirements = {name: Requirements.of(each) for name, each in event.entrants.items() if cluster}
    if not cluster and any(each.is_sandboxed for each in event.entrants.values()):
        sandbox.require()
    count = concurrency if in_processes and concurrency and not cluster else 1
    workers = worker_processes(count) if count > 1 else nullcontext()
    with (
        workers as local,
        Scheduler(concurrency, cluster, local) as scheduler,
        new_run(scheduler) as run,
    ):
        yield Runner(run, event, scheduler, requirements)
