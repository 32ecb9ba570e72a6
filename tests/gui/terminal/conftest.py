import os

import pytest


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
