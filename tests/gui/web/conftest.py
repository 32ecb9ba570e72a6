"""One server for each module, with an empty library for each test."""

import pytest

from gui.web.serving import Server


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("state")) as server:
        yield server


@pytest.fixture
def server(running):
    running.empty_library()
    return running
