"""The installed commands, called by the names that users type."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import needs

ROOT = Path(__file__).parents[1]
SCRIPTS = sysconfig.get_path("scripts")
TIMEOUT = 300  # seconds: only a hang reaches it, however busy the machine


def examples(page, language="sh"):
    """The blocks of code on a page of the manual."""
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def activated():
    """The environment of a user who has activated this installation, and reads English."""
    return os.environ | {"PATH": SCRIPTS + os.pathsep + os.environ["PATH"], "LANGUAGE": "en"}


def run(name, *arguments, typed="", status=0, cwd=None):
    """What a command prints, and its error if it fails. It must exit with `status`."""
    environment, words = activated(), needs.with_or_without_sandbox([*map(str, arguments)])
    done = subprocess.run(
        [shutil.which(name, path=environment["PATH"]), *words],
        input=typed,
        cwd=cwd,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr if status else done.stdout
