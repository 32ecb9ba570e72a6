"""From one student's folder to a table of the class file: build it, find how it talks, check it."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from velha_gui.authoring.check.findings import Findings
from velha_gui.authoring.check.trials import check_entrant, plan_checks
from velha_gui.classroom.submissions.builds import Builder
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.console.conversation import ProgramError
from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.run import ProgramOnTrial
from velha_gui.console.discovery.search import find_dialect
from velha_gui.entrants import sandbox
from velha_gui.entrants.programs import ConsoleProgram, EngineProgram, Program
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_protocol import Engine, EngineError

_SPEAKS_THE_PROTOCOL = re.compile(r"readyok|velha_protocol")


class TryoutResult(NamedTuple):
    key: str
    language: str
    findings: Findings
    table: dict[str, Any]
    """`command` and `dialect`, as far as they were found, even if it is left out."""


class Tryout(NamedTuple):
    key: str
    name: str
    id: str
    folder: Path
    settings: EventSettings
    steering_seconds: float

    def run(self) -> TryoutResult:
        """A submission may hold several programs. The first that plays is entered."""
        builder = Builder(self.folder, self.settings.sandbox)
        may_be_engine = bool(_SPEAKS_THE_PROTOCOL.search(builder.source_text))
        failures = []
        try:
            for language, command in builder.programs():
                program, rejection = self._identify(command, may_be_engine)
                if not rejection:
                    return TryoutResult(self.key, language, self._check(program), _table(program))
                failures.append((rejection, _table(program)))
        except Rejection as unbuilt:
            failures.append((unbuilt, {}))
        first, table = failures[0]
        return TryoutResult(self.key, builder.language, left_out(self.name, self.id, first), table)

    def _identify(
        self, command: tuple[str, ...], may_be_engine: bool
    ) -> tuple[Program, Rejection | None]:
        """Find which kind of program it is. If it fails as both, report the engine's error."""
        as_engine = self._try_as_engine(command) if may_be_engine else None
        if may_be_engine and not as_engine:
            return EngineProgram(command), None
        dialect, as_console = self._find_dialect(command)
        program = ConsoleProgram.speaking(dialect, command) if dialect else EngineProgram(command)
        return program, as_console and (as_engine or as_console)

    def _try_as_engine(self, command: Sequence[str]) -> Rejection | None:
        try:
            with Engine.open(self._launch(command), cwd=self.folder, timeout=self.settings.startup):
                return None
        except EngineError as error:
            evidence = "\n".join([str(error), *error.stderr.splitlines()[-8:]])
            return Rejection("It does not answer the protocol's greeting.", evidence)

    def _find_dialect(self, command: Sequence[str]) -> tuple[Dialect | None, Rejection | None]:
        depth = Dialect().depth if self.settings.depth is None else self.settings.depth
        program = ProgramOnTrial(self._launch(command), self.folder, self.settings.boards[0], depth)
        try:
            dialect, failure, dialogue = find_dialect(program)
        except ProgramError as error:
            return None, Rejection("It cannot be started.", str(error))
        return dialect, failure and Rejection(failure.message, dialogue, **failure.fields)

    def _check(self, program: Program) -> Findings:
        own = EntrantSettings(program=program, name=self.name, id=self.id, folder=self.folder)
        [plan] = plan_checks(self.settings, [own], [], self.steering_seconds)
        return check_entrant(*plan)

    def _launch(self, command: Sequence[str]) -> Sequence[str]:
        return sandbox.wrapped(command, self.folder) if self.settings.sandbox else command


def left_out(name: str, student_id: str, rejection: Rejection) -> Findings:
    return Findings(name, student_id, left_out=rejection.why, evidence=rejection.evidence)


def _table(program: Program) -> dict[str, Any]:
    dialect = {"dialect": program.dialect.as_table()} if isinstance(program, ConsoleProgram) else {}
    return {"command": shlex.join(program.command), **dialect}
