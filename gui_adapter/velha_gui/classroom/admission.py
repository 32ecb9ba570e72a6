"""From one student's folder to a table of the class file: build it, find how it talks, check it."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from velha_gui.authoring.check.findings import Findings
from velha_gui.authoring.check.trials import Terms, examine
from velha_gui.classroom.submissions.builds import Builder
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.console.conversation import ProgramError
from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.run import Subject
from velha_gui.console.discovery.search import find_dialect
from velha_gui.console.settings import as_arguments, as_table
from velha_gui.entrants import sandbox
from velha_gui.referee.config.event import make_entrants
from velha_gui.referee.config.settings import EntrantSettings, EventSettings
from velha_protocol import Engine, EngineError

_SPEAKS_THE_PROTOCOL = re.compile(r"readyok|velha_protocol")


class Outcome(NamedTuple):
    key: str
    language: str
    findings: Findings
    program: dict[str, Any]
    """`command` and `dialect`, as far as they were found, even if it is left out."""


class Applicant(NamedTuple):
    key: str
    name: str
    id: str
    folder: Path
    settings: EventSettings
    steering_seconds: float

    def try_out(self) -> Outcome:
        """A submission may hold several programs. The first that plays is entered."""
        builder = Builder(self.folder, self.settings.sandbox)
        is_engine = bool(_SPEAKS_THE_PROTOCOL.search(builder.source_text))
        failures: list[tuple[Rejection, dict[str, Any]]] = []
        try:
            for language, command in builder.programs():
                refusal = self._greet(command) if is_engine else None
                dialect, rejection = (
                    self._find_dialect(command) if refusal or not is_engine else (None, None)
                )
                program: dict[str, Any] = {"command": shlex.join(command)}
                if dialect:
                    program["dialect"] = as_table(dialect)
                if not rejection:
                    return Outcome(self.key, language, self._check(command, dialect), program)
                failures.append((refusal or rejection, program))
        except Rejection as unbuilt:
            failures.append((unbuilt, {}))
        return self.left_out(*failures[0])._replace(language=builder.language)

    def left_out(self, rejection: Rejection, program: dict[str, Any]) -> Outcome:
        why, evidence = rejection.why, rejection.evidence
        findings = Findings(name=self.name, id=self.id, left_out=why, evidence=evidence)
        return Outcome(self.key, "", findings, program)

    def _greet(self, command: Sequence[str]) -> Rejection | None:
        try:
            with Engine.open(self._launch(command), cwd=self.folder, timeout=self.settings.startup):
                return None
        except EngineError as error:
            evidence = "\n".join([str(error), *error.stderr.splitlines()[-8:]])
            return Rejection("It does not answer the protocol's greeting.", evidence)

    def _find_dialect(self, command: Sequence[str]) -> tuple[Dialect | None, Rejection | None]:
        depth = Dialect.depth if self.settings.depth is None else self.settings.depth
        subject = Subject(self._launch(command), self.folder, self.settings.boards[0].k, depth)
        try:
            dialect, failure, dialogue = find_dialect(subject)
        except ProgramError as error:
            return None, Rejection("It cannot be started.", str(error))
        return dialect, failure and Rejection(failure.message, dialogue, **failure.fields)

    def _check(self, command: Sequence[str], dialect: Dialect | None) -> Findings:
        adapter = ["velha-adapter", *as_arguments(dialect), "--"] if dialect else []
        own = EntrantSettings.model_construct(
            command=(*adapter, *command), name=self.name, id=self.id, folder=self.folder
        )
        shared = self.settings
        terms = Terms(shared.boards, shared.limits, shared.patience, self.steering_seconds)
        return examine(make_entrants(shared, [own], ())[self.name], terms)

    def _launch(self, command: Sequence[str]) -> Sequence[str]:
        return sandbox.wrapped(command, self.folder) if self.settings.sandbox else command
