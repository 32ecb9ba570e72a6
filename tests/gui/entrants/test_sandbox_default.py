"""Other people's programs run in the sandbox or not at all, unless the teacher says otherwise."""

import os
import sys

import pytest

import needs
from commands import ROOT
from gui.running import Referee
from velha_gui.entrants import sandbox

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the remedies are for Linux")

ENGINE = (ROOT / "docs" / "examples" / "entrant.py").read_text()
CLASS = "depth = 0\ngames = 1\n" + "".join(
    f'[[engine]]\ncommand = "python3 main.py"\nfolder = "inbox/{name}"\n' for name in "AB"
)


@pytest.fixture
def trace(tmp_path):
    """A file that the programs of a class write, if they run outside the sandbox."""
    trace = tmp_path / "trace"
    for name in "AB":
        (folder := tmp_path / "inbox" / name).mkdir(parents=True)
        leave_a_trace = f"import os; os.system('touch {trace}')  # {name}\n"
        (folder / "main.py").write_text(leave_a_trace + ENGINE)
    (tmp_path / "class.toml").write_text(CLASS)
    return trace


@pytest.fixture
def denied(tmp_path, monkeypatch):
    """A bubblewrap that fails as it does on Ubuntu 24.04."""
    (program := tmp_path / "bin" / "bwrap").parent.mkdir()
    program.write_text("#!/bin/sh\necho 'bwrap: uid map: Permission denied' >&2; exit 1\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}:{os.environ['PATH']}")
    sandbox.why_unavailable.cache_clear()
    yield
    sandbox.why_unavailable.cache_clear()


@needs.a_sandbox
def test_a_class_file_without_the_key_uses_the_sandbox(referee, trace, tmp_path):
    referee("tournament", tmp_path / "class.toml")
    assert referee.games[0]["reason"] == "line"
    assert not trace.exists()


@pytest.mark.parametrize("command", [("tournament", "class.toml"), ("enter", "inbox")])
def test_without_a_sandbox_it_stops_and_names_the_remedy(command, referee, trace, denied, tmp_path):
    referee.keeps_the_default = True
    said = referee(command[0], tmp_path / command[1], status=1).output
    assert all(each in said for each in ("Permission denied", "AppArmor", "0.7.0", "--no-sandbox"))
    assert not trace.exists()
    assert not (referee.out / "class.toml").exists()


def test_a_typed_command_runs_as_a_shell_would_run_it(referee, trace, denied, tmp_path):
    commands = [f"python3 {tmp_path}/inbox/{name}/main.py" for name in "AB"]
    referee("match", *commands, "--games", 1, "--depth", 0)
    assert trace.exists()


@needs.a_sandbox
def test_a_file_that_turns_off_a_working_sandbox_is_obeyed_but_not_in_silence(trace, tmp_path):
    (file := tmp_path / "class.toml").write_text(f"sandbox = false\n{CLASS}")
    referee = Referee(tmp_path / "out")
    assert "says sandbox = false" in referee("tournament", file).stderr
    assert trace.exists()
    assert "sandbox" not in referee("tournament", file, "--no-sandbox").stderr


@needs.a_sandbox
@pytest.mark.parametrize(
    ("roster", "answers", "is_on"),
    [("", ["yes"], True), ("", ["no"], False), (', "roster": []', [], False)],
)
def test_the_teacher_is_asked_about_a_line_that_an_earlier_velha_may_have_written(
    roster, answers, is_on, trace, tmp_path, monkeypatch
):
    (file := tmp_path / "class.toml").write_text(f"sandbox = false\n{CLASS}")
    (tmp_path / "entries.json").write_text(f'{{"format": 1, "submissions": {{}}{roster}}}')
    monkeypatch.setattr("velha_gui.cli.referee.options.prompter", lambda: lambda _: answers.pop())
    (referee := Referee(tmp_path / "out")).keeps_the_default = True
    referee("tournament", file)
    assert not answers
    assert trace.exists() != is_on
    assert ("sandbox = true" in file.read_text()) == is_on
