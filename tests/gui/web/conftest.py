"""One server for each module, with an empty library for each test."""

import pytest

from gui.report.reader import DESK
from gui.web.serving import Server


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("state"), "--seed", 1) as server:
        yield server


@pytest.fixture
def server(running):
    running.empty_library()
    return running


@pytest.fixture
def visit(browser, server):
    """Opens an address in a new window. An error, or a request to elsewhere, fails the test."""
    faults, pages = [], []

    def visit(address="", device=DESK, **more):
        pages.append(page := browser.new_page(reduced_motion="reduce", **device, **more))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda asked: server.origin in asked.url or faults.append(asked.url))
        page.goto(f"{server.url}/{address}")
        page.wait_for_selector("#panel h1")
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert faults == []
