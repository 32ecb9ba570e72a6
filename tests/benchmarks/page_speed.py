"""How quick the page is, in the system's Chromium, headless and without a graphics card.

    python tests/benchmarks/page_speed.py [--rounds 7]

The browser is already running when the command starts, as a player's usually is.
"""

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from velha_protocol import Position

PAINTED = """() => {
    const { width, height } = window.board ?? {};
    return width > 300 && board.getContext("2d").getImageData(width / 2, height / 2, 1, 1).data[3]
        && document.querySelector("#levels button");
}"""

# To the frame that shows the bead, and to the list that shows that the server has saved it.
CLICK = """async (index) => {
    const count = () => document.querySelectorAll(".move").length;
    const [before, started] = [count(), performance.now()];
    const saved = new Promise((done) => new MutationObserver(() => {
        if (count() > before) done(performance.now() - started);
    }).observe(panel, { childList: true, subtree: true }));
    document.querySelectorAll("#levels .open")[index].click();
    await new Promise(requestAnimationFrame);
    await new Promise((done) => setTimeout(done));
    return [performance.now() - started, await saved];
}"""

TURN = """async (frames) => {
    const started = performance.now();
    for (let frame = 0; frame < frames; frame++) {
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", shiftKey: true }));
        await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (performance.now() - started);
}"""


@contextmanager
def serving():
    with tempfile.TemporaryDirectory() as state:
        command = [
            sys.executable,
            "-m",
            "velha_gui.cli.play",
            "--web",
            "--no-browser",
            "--port",
            "0",
        ]
        environment = os.environ | {"XDG_STATE_HOME": state}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as server:
            try:
                yield re.search(r"http\S+", server.stdout.readline())[0]
            finally:
                server.terminate()


def new_page(browser):
    return browser.new_page(viewport={"width": 1440, "height": 900})


def first_board(browser):
    page, started = new_page(browser), time.perf_counter()
    with serving() as url:
        page.goto(url, wait_until="commit")
        page.wait_for_function(PAINTED)
        seconds = time.perf_counter() - started
    page.close()
    return seconds


def clicks(page, url):
    page.goto(f"{url}/#new?people=2")
    page.get_by_text("Start the game").click()
    page.wait_for_selector(".actions button")
    for index in (0, 0, 1, 3, 5, 2, 7, 9, 4, 4, 11, 6):
        page.wait_for_timeout(400)
        yield page.evaluate(CLICK, index)


def frames_a_second(page, url):
    """With 144 beads, and a score over every peg while the engine takes a core."""
    position, chance = Position("n=6"), random.Random(1)
    while len(position.moves) < 144:
        position.push(chance.choice(position.legal_moves()))
        if position.is_over:
            position.pop()
    page.goto(f"{url}/#analysis?game=n=6&fen={position.fen()}")
    page.wait_for_selector(".ranking li")
    return page.evaluate(TURN, 120)


def tell(what, values, unit):
    spread = f"{min(values):.3g} to {max(values):.3g}"
    print(f"{what}: median {statistics.median(values):.3g} {unit} ({spread})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        first_board(browser)  # caches the bytecode, as pip does
        tell(
            "From the command to the first board",
            [first_board(browser) for _ in range(rounds)],
            "s",
        )
        with serving() as url:
            page = new_page(browser)
            shown, saved = zip(*clicks(page, url), strict=True)
            tell("From a click to its bead", shown, "ms")
            tell("From a click to the server's answer", saved, "ms")
            tell("Turning n=6", [frames_a_second(page, url) for _ in range(3)], "frames a second")


if __name__ == "__main__":
    main()
