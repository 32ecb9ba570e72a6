"""Where the games are played: in this process's threads, or on the workers of a cluster."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from velha_gui.entrants import sandbox
from velha_gui.referee.config.event import Entrant, Event
from velha_gui.referee.games.admission import Admission, admit
from velha_gui.referee.games.cluster import Needs, prepare_worker
from velha_gui.referee.games.pool import dismiss
from velha_gui.referee.games.table import Order, Outcome, play
from velha_gui.referee.pairing.schedule import Fixture
from velha_protocol.scheduler import ClusterError, Scheduler


class Runner:
    """`needs` is what a worker must have, by entrant. Here, a missing program just forfeits."""

    def __init__(self, event: Event, scheduler: Scheduler, needs: dict[str, Needs]) -> None:
        self.run = uuid.uuid4().hex
        self._event = event
        self._scheduler = scheduler
        self._needs = needs

    def admit(self) -> list[Admission]:
        self._scheduler.everywhere(prepare_worker, list(self._needs.values()))
        meet = partial(admit, self.run, self._event.patience.startup)
        admissions = self._scheduler.run(meet, self._event.entrants.values())
        return sorted(admissions, key=lambda admission: admission.name)

    def play(self, fixtures: Iterable[Fixture], log: bool) -> Iterator[Outcome]:
        return self._scheduler.run(play, (self._order(fixture, log) for fixture in fixtures))

    def _order(self, fixture: Fixture, log: bool) -> Order:
        event = self._event
        names = fixture.white, fixture.black
        white, black = (event.entrants.get(name) or Entrant.withdrawn(name) for name in names)
        needs = [self._needs[name] for name in names if name in self._needs]
        return Order(self.run, fixture, (white, black), event.patience, log, needs)


@contextmanager
def open_runner(event: Event, concurrency: int | None, cluster: str | None) -> Iterator[Runner]:
    """However the block is left, no engine is left running."""
    needs = {name: Needs.of(each) for name, each in event.entrants.items()} if cluster else {}
    if not cluster and any(each.is_sandboxed for each in event.entrants.values()):
        sandbox.require()
    with Scheduler(concurrency, cluster) as scheduler:
        runner = Runner(event, scheduler, needs)
        politely = False
        try:
            yield runner
            politely = True
        finally:
            with suppress(ClusterError, OSError):  # unreachable workers close idle engines later
                scheduler.everywhere(partial(dismiss, runner.run), politely)
