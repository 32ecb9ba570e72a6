"""Running an event from start to finish, or from wherever an earlier run was stopped."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import comb
from pathlib import Path

from msgspec import Struct, structs

from velha_gui.errors import Failure, InputError
from velha_gui.referee.config.event import Event
from velha_gui.referee.display import (
    Display,
    announcement,
    changed_programs,
    entry_changes,
    restriction_notes,
)
from velha_gui.referee.games.cluster import SetupError
from velha_gui.referee.games.runner import Runner, open_runner
from velha_gui.referee.pairing import swiss
from velha_gui.referee.pairing.progress import Progress
from velha_gui.referee.pairing.schedule import Fixture, Schedule, unable_to_meet
from velha_gui.referee.storage import manifest
from velha_gui.referee.storage.folder import EventFolder, locked
from velha_gui.referee.storage.versions import Versions
from velha_gui.results.played_game import PlayedGame
from velha_gui.results.standings import merits_of
from velha_gui.results.tally import MAX_DUPLICATE_RUN
from velha_gui.results.text.headline import game_count
from velha_protocol import RecordError
from velha_protocol.records import FORFEITS
from velha_protocol.scheduler import ClusterError
from velha_protocol.text import printable

_MAX_NAMED = 5


class RunOptions(Struct, frozen=True):
    """Options of this run of the referee. None of them changes a game."""

    out: Path
    concurrency: int | None
    cluster: str | None
    log: bool
    replay: Sequence[str]
    checks: Callable[[], Path] | None = None
    """Gives the file of what `check` found in the class, to be kept for the feedback."""
    private: Sequence[Path] = ()
    """The event's own files, which are no part of any program."""


def run_event(event: Event, options: RunOptions, display: Display) -> None:
    with event_errors(), locked(options.out) as folder:
        _Director(event, options, folder, display).run()


@contextmanager
def event_errors() -> Iterator[None]:
    """Turn trouble with the cluster or with a file into a `Failure`."""
    try:
        yield
    except (ClusterError, SetupError, RecordError) as error:
        raise Failure(printable(str(error))) from None
    except (BrokenPipeError, BlockingIOError):
        raise  # the launcher knows these: our reader has gone, or the machine is out of processes
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise Failure(printable(f"{place}{error.strerror or error}")) from None


def _no_verdict(cause: str) -> Failure:
    advice = "That measures nothing, so the SPRT stops without a verdict. Mend it, and run again."
    return Failure(f"{printable(cause)}\n{advice}")


class _Director:
    def __init__(
        self, event: Event, options: RunOptions, folder: EventFolder, display: Display
    ) -> None:
        self._options = options
        self._folder = folder
        self._display = display
        stored = folder.read_manifest()
        names = manifest.name_corrections(stored, event, folder.path) if stored else {}
        stored = stored.renamed(names) if stored and names else stored
        self._manifest = manifest.continued(stored, event, folder.path, options.replay)
        if stored and names:
            self._move_torn_record()
            folder.rename(stored, names)
            for old, new in names.items():
                display.say(f"Renamed {old} to {new}.")
        self._event = structs.replace(event, rounds=self._manifest.rounds)
        self._apart = unable_to_meet(event, self._manifest.restrictions)
        self._require_games()
        self._earlier = list(stored.entrants if stored else event.entrants)
        self._progress = self._count_records()
        self._versions = Versions(event.entrants, self._manifest.versions, options.private)
        totals = self._progress.tally.entrants
        for name in event.entrants:
            if name in self._manifest.replaying or not totals[name].total.games:
                self._versions.accept(name)
        self._require_same_programs(event.entrants)

    def run(self) -> None:
        if self._manifest.replaying:  # from here on, no interruption can lose the request
            self._folder.write_manifest(self._manifest)
        try:
            self._run()
        except KeyboardInterrupt:
            how = f"run the same command with --out {printable(str(self._folder.path))}"
            how += " and without --replay" if self._options.replay else ""
            raise KeyboardInterrupt(f"Finished games are kept. To resume, {how}") from None

    def _run(self) -> None:
        restrictions = self._manifest.restrictions
        for line in announcement(self._event, self._progress.tally.plan, self._folder.path):
            self._display.say(line)
        for line in restriction_notes(self._event, restrictions, self._apart):
            self._display.say(line)
        for line in entry_changes(self._event, self._earlier):
            self._display.say(line)
        self._move_torn_record()
        if self._progress.tally.is_complete:
            self._display.say("This event is complete; nothing is left to play.")
            self._folder.write_manifest(self._manifest)  # an id may have been corrected
        else:
            self._play_event()
        if self._options.checks:
            self._folder.keep_checks(self._options.checks())
        if self._progress.tally.only_repeats:
            self._display.say(
                f"The SPRT was given up: the last {MAX_DUPLICATE_RUN} games only repeated "
                "earlier ones. It needs more openings, or longer ones."
            )
        self._display.summary(self._progress.tally)

    def _play_event(self) -> None:
        event, options, has_begun = self._event, self._options, False
        try:
            with open_runner(event, options.concurrency, options.cluster) as runner:
                self._check_startup(runner)
                for name in event.entrants:
                    self._versions.watch(name, is_starting=True)
                self._open_folder()
                has_begun, progress = True, self._progress
                with self._display.playing(progress.tally, progress.tally.played, progress.total):
                    self._play_all(runner)
        finally:
            if has_begun:
                self._watch(event.entrants)  # a program may write a file as it ends

    def _require_games(self) -> None:
        event, restrictions = self._event, self._manifest.restrictions
        why = " ".join(restriction_notes(event, restrictions, set()))
        if not self._manifest.plan().games or len(self._apart) == comb(len(event.entrants), 2):
            raise InputError(printable(f"no game can be played. {why}", 500))
        if event.sprt and any(each.only_color for each in restrictions.values()):
            raise InputError(printable(f"an SPRT needs games with both colours. {why}"))

    def _move_torn_record(self) -> None:
        if notice := self._folder.move_torn_record():
            self._display.say(notice)

    def _watch(self, names: Collection[str]) -> None:
        """Keep what these entrants write from being taken for a change to their programs."""
        versions = [self._manifest.versions[name] for name in names]
        before = sum(len(each.written) for each in versions)
        for name in names:
            for file in self._versions.watch(name):
                self._display.say(f"{file} changed as {name} played, and is taken for its output.")
        if sum(len(each.written) for each in versions) > before:
            self._folder.write_manifest(self._manifest)

    def _require_same_programs(self, names: Iterable[str]) -> None:
        changes = {name: files for name in names if (files := self._versions.changed_files(name))}
        if changes:
            raise Failure(changed_programs(changes))

    def _count_records(self) -> Progress:
        progress = Progress(self._event, self._manifest.participants, self._manifest.plan())
        for record in self._folder.records():
            progress.add(record)
        return progress

    def _check_startup(self, runner: Runner) -> None:
        """Start each entrant once, and decide which games have openings."""
        startups = runner.try_starting_all()
        for each in startups:
            if each.refused_options:
                raise InputError(f"{each.name} does not take its options: {each.error}")
            if each.error and self._event.sprt:
                raise _no_verdict(f"{each.name} does not start: {each.error}")
            if each.error:
                self._display.say(f"{each.name} does not start, and may forfeit: {each.error}")
        self._decide_openings([each.name for each in startups if not each.takes_openings])

    def _decide_openings(self, unable: list[str]) -> None:
        event, known = self._event, self._manifest.no_openings
        # An entrant whose games are replayed is judged again, since it may be another program.
        known[:] = sorted({*known, *unable} - ({*self._manifest.replaying} - {*unable}))
        without = [name for name in known if name in event.entrants]
        if not unable or not any(event.boards.values()):
            return
        who = ", ".join(unable) if len(unable) <= _MAX_NAMED else f"{len(unable):,} entrants"
        if len(event.entrants) - len(without) >= 2 and event.first not in without:
            how = "those games start from the empty board, and the others have openings"
        elif any(openings.asked_for for openings in event.boards.values()):
            raise InputError(f"openings were asked for, but {who} cannot be given one")
        else:
            how = "everybody plays from the empty board"
        self._display.say(f"{who} cannot be given an opening: {how}.")

    def _open_folder(self) -> None:
        if names := self._manifest.replaying:
            aside, self._manifest.replaying = self._folder.set_aside(names), []
            self._display.say(f"The earlier games of {', '.join(names)} are kept in {aside}.")
            self._progress = self._count_records()
        self._folder.write_manifest(self._manifest)
        if played := self._progress.tally.played:
            self._display.say(f"Resuming after {game_count(played)}.")

    def _play_all(self, runner: Runner) -> None:
        for stage in self._stages(runner):
            fixtures = (fixture for fixture in stage if not self._progress.has(fixture.id))
            for outcome in runner.play(fixtures, self._options.log):
                players = outcome.record.white, outcome.record.black
                if names := list(filter(self._versions.may_have_changed, players)):
                    self._watch(names)
                    self._require_same_programs(names)
                if self._event.sprt:
                    self._require_both_to_play(PlayedGame(outcome.record))
                self._folder.add(outcome.record, outcome.fault_report, outcome.log)
                self._display.game_over(outcome.record, self._progress.add(outcome.record))
                if self._progress.tally.is_complete:
                    return

    def _require_both_to_play(self, game: PlayedGame) -> None:
        """Stop an SPRT before this game is recorded, so that it cannot count after a repair."""
        for side, name in enumerate(game.players):
            earlier = self._progress.tally.entrants[name].timed_moves
            has_moved = earlier or any(ms is not None for ms in game.times[side::2])
            forfeited = game.record.reason in FORFEITS and game.points[name] == 0
            if name in game.absent or (forfeited and not has_moved):
                raise _no_verdict(f"{name} did not get to play: {game.detail}")

    def _stages(self, runner: Runner) -> Iterator[Iterator[Fixture]]:
        """Sets of games that may run together. Each is paired after the one before it."""
        event, participants = self._event, self._manifest.participants
        versions = self._manifest.versions.values()
        seed = event.pairing_seed(each for version in versions for each in version.files.values())
        schedule = Schedule(event, participants, seed)
        if not event.rounds:
            yield schedule.fixed_fixtures()
            return
        for number in range(1, event.rounds + 1):
            if number > len(participants.rounds):
                tally = self._progress.tally
                merits = merits_of(tally)
                points = {name: merits[name] for name in event.entrants}
                round_ = swiss.pair_round(points, participants.rounds, seed, self._apart)
                participants.rounds.append(round_)
                tally.plan = self._manifest.plan()  # only now is it known who has both colours
                self._folder.write_manifest(self._manifest)
            fixtures = schedule.swiss_fixtures(number)
            bye = participants.rounds[number - 1].bye
            # This bye is its only result, so no game will show whether it can move.
            is_untried = bye and not self._progress.tally.entrants[bye].total.games
            if bye and is_untried and number == event.rounds and not runner.can_move(bye):
                self._display.say(f"{bye} made no legal move, and gets no points for its bye.")
                fixtures = (structs.replace(each, bye=None) for each in fixtures)
            yield fixtures
