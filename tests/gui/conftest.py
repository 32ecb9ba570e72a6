import pytest

from gui.running import Referee


@pytest.fixture
def referee(tmp_path):
    return Referee(tmp_path / "out")
