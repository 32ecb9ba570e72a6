"""Fixtures that the tests of several front ends share."""

import os
import shutil

import pytest

from gui.running import Referee


@pytest.fixture
def referee(tmp_path):
    return Referee(tmp_path / "out")


@pytest.fixture(autouse=True)
def own_surroundings(tmp_path, monkeypatch):
    """No test sees the user's games, language or terminal."""
    for name in list(os.environ):
        if name.startswith(("LC_", "LANG", "TTY_")) or "COLOR" in name:
            monkeypatch.delenv(name)
    for name in ("COLUMNS", "LINES", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def browser():
    """The system's own Chromium or Chrome, headless."""
    lacking = pytest.fail if os.environ.get("CI") else pytest.skip
    programs = filter(None, map(shutil.which, ["chromium", "google-chrome", "chromium-browser"]))
    if not (program := next(programs, None)):
        lacking("needs chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("needs playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
