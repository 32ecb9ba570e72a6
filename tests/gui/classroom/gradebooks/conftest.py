import pytest

from gui.classroom.marked import Teacher


@pytest.fixture
def teacher(tmp_path):
    return Teacher(tmp_path)
