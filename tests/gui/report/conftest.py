import itertools

import pytest

from gui.report.reader import DESK
from velha_gui.language import ENGLISH
from velha_gui.report.files import make_report
from velha_gui.report.views import public_view
from velha_gui.results.tally import Tally


@pytest.fixture(scope="module")
def tabs(browser):
    """One tab for each kind of device, since opening one takes longer than most tests."""
    return {}


@pytest.fixture
def faults():
    """The page's errors, and its requests for other files. Any that is left fails the test."""
    faults = []
    yield faults
    assert faults == []


@pytest.fixture
def open_html(browser, tabs, faults, tmp_path):
    """Opens some HTML from a file that has nothing beside it."""
    url = (tmp_path / "report.html").as_uri()
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda said: said.type == "error" and faults.append(said.text),
        "request": lambda asked: asked.url.startswith(url) or faults.append(asked.url),
    }
    pages = []

    def open_html(html, fragment="", viewport=DESK["viewport"], **device):
        (tmp_path / "report.html").write_text(html, encoding="utf-8")
        if (kind := str(device)) not in tabs:
            tabs[kind] = browser.new_page(reduced_motion="reduce", offline=True, **device)
            tabs[kind].set_default_timeout(10_000)
        pages.append(page := tabs[kind])
        page.set_viewport_size(viewport)
        page.emulate_media(media="screen", color_scheme="light")
        for event, listener in listeners.items():
            page.on(event, listener)
        page.goto(url + fragment)
        return page

    yield open_html
    for page, (event, listener) in itertools.product(pages, listeners.items()):
        page.remove_listener(event, listener)


@pytest.fixture
def open_report(open_html):
    """Opens the report of some records."""

    def open_report(records, fragment="", tr=ENGLISH, **device):
        _, files = make_report(map(public_view, records), "Test", Tally(), tr)
        return open_html(files["report.html"].decode(), fragment, **device)

    return open_report
