"""From one student's folder to a table of the class file: build it, find how it talks, check it."""

import re
import shlex
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from velha_gui.authoring.check.findings import FailedTrial, Findings
from velha_gui.authoring.check.tested_engine import TestedEngine
from velha_gui.authoring.check.trials import Plan, check_entrant, plan_checks
from velha_gui.classroom.building.builds import Builder, Candidate
from velha_gui.classroom.building.driver import Driver
from velha_gui.classroom.building.toolchain import require_working
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.teaching import Teacher
from velha_gui.console.conversation import ProgramError
from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery import Discovery, Obstacle
from velha_gui.console.discovery.run import ProgramOnTrial, SandboxError
from velha_gui.console.discovery.search import find_dialect
from velha_gui.console.lesson import Lesson
from velha_gui.entrants.blame import NotToBlame, full_disk, stop_if_ours
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.programs import ConsoleProgram, EngineProgram, Program
from velha_gui.errors import Failure, InputError
from velha_gui.language import Phrase
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_protocol import EngineError, EngineStartError

_SPEAKS_THE_PROTOCOL = re.compile(r"readyok|velha_protocol")
_MAX_NAMED = 8
_TRIAL_SECONDS = 5
"""So that a program that thinks for seconds does not hold up the class."""


class TryoutResult(NamedTuple):
    key: str
    language: str
    findings: Findings
    table: dict[str, Any]
    """`workdir`, `command` and `dialect`, as far as they were found, even if it is left out."""
    lessons: tuple[Lesson, ...] = ()


class _Trial(NamedTuple):
    """What came of trying one of a submission's programs."""

    candidate: Candidate
    program: Program = EngineProgram()
    rejection: Rejection | None = None
    discovery: Discovery = Discovery(None)
    lessons: tuple[Lesson, ...] = ()

    @property
    def table(self) -> dict[str, Any]:
        table: dict[str, Any] = {}
        if self.candidate.workdir.parts:
            table["workdir"] = self.candidate.workdir.as_posix()
        if self.program.command:
            table["command"] = shlex.join(self.program.command)
        if isinstance(self.program, ConsoleProgram):
            table["dialect"] = self.program.dialect.as_table()
        return table


class Tryout(NamedTuple):
    key: str
    name: str
    id: str
    folder: Path
    settings: EventSettings
    steering_seconds: float
    driver: Driver | None = None
    lessons: tuple[Lesson, ...] = ()
    """What the teacher has shown of an earlier version."""
    teacher: Teacher | None = None

    def run(self) -> TryoutResult:
        """Raises `Failure`, and blames nobody, if this machine is at fault."""
        try:
            return self._try_each_program()
        except NotToBlame:
            raise
        except (Failure, OSError) as error:
            raise NotToBlame.because(self.name, str(error)) from None

    def _try_each_program(self) -> TryoutResult:
        """A submission may hold several programs. The likeliest that plays is entered."""
        builder = Builder(self.folder, self.settings.sandbox, self.driver)
        failed: list[_Trial] = []
        for candidate in builder.candidates():
            if not (trial := self._try(candidate, has_others=len({*builder.names}) > 1)):
                continue
            if not trial.rejection:
                findings = self._check(trial)
                findings.choice = [
                    *_choice(candidate.name, failed, builder.names),
                    *candidate.notes,
                    *trial.discovery.choices,
                ]
                if failed and failed[0].rejection:
                    findings.evidence = failed[0].rejection.evidence
                return TryoutResult(
                    self.key, candidate.language, findings, trial.table, trial.lessons
                )
            self._require_a_sound_machine(candidate.language)
            if self.teacher and trial.lessons:  # this is the program that the teacher wants
                failed = [trial]
                break
            failed.append(trial)
        if self.teacher and not failed and builder.names:
            raise InputError("--teach: you have played no move, so nothing has changed")
        first = _most_telling(failed)
        findings = left_out(self.name, self.id, first.rejection or builder.why_empty())
        return TryoutResult(self.key, first.candidate.language, findings, first.table)

    def _require_a_sound_machine(self, language: str) -> None:
        settings = self.settings
        if not settings.sandbox and (cause := full_disk(self.folder)):
            raise Failure(cause)
        if language:
            require_working(language, self.folder.parent, settings.sandbox, settings.memory)

    def _try(self, candidate: Candidate, has_others: bool) -> _Trial | None:
        """Find which kind of program it is. None if the teacher passes it over.

        If it fails both as an engine and as a console program, we report the engine's error.
        """
        if candidate.unbuilt:
            return _Trial(candidate, rejection=candidate.unbuilt)
        engine = EngineProgram(candidate.command)
        entrant, _ = self._plan(engine, candidate.workdir)
        if candidate.has_driver:
            if silence := self._greet(entrant):
                silence = Rejection("The driver does not start with its code.", silence.evidence)
            return _Trial(candidate, engine, silence)
        as_engine = None
        if _SPEAKS_THE_PROTOCOL.search(candidate.text) and not (as_engine := self._greet(entrant)):
            return _Trial(candidate, engine)
        try:
            on_trial, lessons = self._on_trial(entrant, candidate), self.lessons
            if self.teacher:
                lessons = tuple(self.teacher.play(candidate.name, on_trial, has_others))
                if not lessons:
                    return None
            found = find_dialect(on_trial, lessons)
        except SandboxError as error:
            raise Failure(f"the sandbox did not start: {error}") from None
        except (EngineStartError, ProgramError) as error:
            return _Trial(candidate, engine, Rejection("It cannot be started.", str(error)))
        if found.obstacle:
            game = str(self.settings.boards[0]).removeprefix("game=")
            as_console = Rejection(found.obstacle.value, found.dialogue, game=game)
            return _Trial(candidate, engine, as_engine or as_console, found, lessons)
        program = ConsoleProgram.speaking(found.dialect or Dialect(), candidate.command)
        return _Trial(candidate, program, None, found, lessons)

    def _greet(self, entrant: Entrant) -> Rejection | None:
        try:
            with closing(
                TestedEngine(entrant, self.settings.boards[0], self.settings.timeouts)
            ) as tested:
                tested.start()
        except EngineError as error:
            stop_if_ours(error, entrant)
            evidence = "\n".join([str(error), *error.stderr.splitlines()[-8:]])
            return Rejection("It does not answer the protocol's greeting.", evidence)
        return None

    def _on_trial(self, entrant: Entrant, candidate: Candidate) -> ProgramOnTrial:
        depth = Dialect().depth if self.settings.depth is None else self.settings.depth
        folder, game = entrant.folder or self.folder, self.settings.boards[0]
        return ProgramOnTrial(
            entrant.launch(),
            folder,
            game,
            depth,
            entrant.is_in_sandbox,
            self.settings.move_cap,
            candidate.text,
        )

    def _check(self, trial: _Trial) -> Findings:
        entrant, settings = self._plan(trial.program, trial.candidate.workdir)
        findings = check_entrant(entrant, settings._replace(trial_seconds=_TRIAL_SECONDS))
        if trial.discovery.dialogue and not findings.faults:
            *dialogue, ending = trial.discovery.dialogue.splitlines()
            name = Phrase("a game to find out how it talks")
            findings.faults.append(
                FailedTrial(name, "crash", ending.strip("[]"), dialogue=dialogue)
            )
        return findings

    def _plan(self, program: Program, workdir: Path) -> Plan:
        own = EntrantSettings(
            program=program, name=self.name, id=self.id, folder=self.folder, workdir=workdir
        )
        return plan_checks(self.settings, [own], [], self.steering_seconds)[0]


def left_out(name: str, student_id: str, rejection: Rejection) -> Findings:
    return Findings(name, student_id, left_out=rejection.why, evidence=rejection.evidence)


def _most_telling(failed: list[_Trial]) -> _Trial:
    """The likeliest program; but one that has talked to us says more than one that never asked."""
    if not failed:
        return _Trial(Candidate("", ""))
    if failed[0].discovery.obstacle not in (Obstacle.ASKS_NOTHING, Obstacle.HANGS_AT_ONCE):
        return failed[0]
    talkers = (each for each in failed if (why := each.discovery.obstacle) and why.has_asked)
    return next(talkers, failed[0])


def _choice(chosen: str, failed: list[_Trial], names: list[str]) -> list[Phrase]:
    """Which of a submission's programs was entered, if it has several."""
    others = [name for name in dict.fromkeys(names) if name != chosen]
    listed = ", ".join(others[:_MAX_NAMED]) + (", ..." if others[_MAX_NAMED:] else "")
    fields = {"program": chosen, "others": listed}
    choice = [Phrase("Of its programs, {program} was entered, and not: {others}.", fields)]
    if failed:
        fields = {"program": failed[0].candidate.name}
        choice.append(Phrase("{program} was tried first, but does not build or play.", fields))
    return choice if others else []
