import pytest

from gui.referee.running import Referee


@pytest.fixture
def referee(tmp_path):
    return Referee(tmp_path / "out")
