import os
import shutil

import pytest
from click.testing import CliRunner

from velha_gui.referee.report import report
from velha_protocol import write_records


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


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens the report of some records. Any error, or request for another file, fails the test."""
    url = (tmp_path / "report.html").as_uri()
    faults, pages = [], []

    def open_report(records, fragment="", **device):
        write_records(tmp_path / "games.jsonl", records)
        assert CliRunner().invoke(report, [str(tmp_path)]).exit_code == 0
        page = browser.new_page(reduced_motion="reduce", offline=True, **device)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(url) or faults.append(asked.url))
        page.goto(url + fragment)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert faults == []
