"""A command loads only what it uses, since that decides how soon it starts."""

import subprocess
import sys

import pytest

from entrants import entrant

MATCH = ["match", entrant("first"), entrant("scatter"), "--games=2", "--depth=0"]
OTHER_JOBS = ("velha_gui.classroom", "velha_gui.authoring", "velha_gui.report", "velha_gui.game")


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        (["--help"], (*OTHER_JOBS, "velha_gui.referee", "msgspec", "psutil", "rich")),
        (MATCH, (*OTHER_JOBS, "numpy", "jinja2", "babel", "chardet", "tomlkit", "rich.live")),
    ],
)
def test_the_referee(arguments, unused, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "velha_gui.cli.referee", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    loaded = [line.rpartition("|")[2].strip() for line in done.stderr.splitlines()]
    assert "click" in loaded
    assert not [name for name in loaded if name.startswith(unused)]
