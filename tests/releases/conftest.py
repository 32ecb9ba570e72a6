import shutil
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(autouse=True)
def stored_files(request, tmp_path, monkeypatch):
    """Each test runs in a copy of the files that its module's `RELEASE` stored."""
    shutil.copytree(DATA / f"release-{request.module.RELEASE}", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
