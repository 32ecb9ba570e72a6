"""The manual's examples, run as they are written, in what a clone's root holds.

Not run are those that install Velha, take hours, or need other people's programs. The examples in
Python are run by `protocol/test_api.py`, and those for TLS by the tests of the cluster.
"""

import csv
import json
import re
import shlex
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

import needs
from commands import ROOT, TIMEOUT, activated, examples
from gui.classroom.gradebooks.platforms import canvas_imports, moodle_imports, moodle_takes_feedback
from gui.running import hear_signals, wait_until

pytestmark = needs.a_terminal


@pytest.fixture(autouse=True)
def in_a_clone(tmp_path, monkeypatch):
    for folder in "docs/examples", "tests/data":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def shell(*scripts, typed="", status=0):
    command = ["bash", "-ec", "\n".join(scripts)]
    done = subprocess.run(
        command, input=typed, env=activated(), capture_output=True, text=True, timeout=2 * TIMEOUT
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def lines(page, words):
    """The commands on a page that hold these words."""
    found = [line for line in "".join(examples(page)).splitlines() if words in line]
    assert found
    return found


@pytest.mark.slow
@needs.programs("cc")
@needs.a_sandbox
def test_a_class_of_tic_tac_toe_goes_from_a_download_to_canvass_gradebook():
    downloading, marking = examples("docs/class.md")[:2]
    original, sheet = Path("docs/examples/gradebooks/canvas.csv").read_bytes(), Path("canvas.csv")
    assert "still unknown: Mägi, Caio (108)." in shell(downloading, marking)
    assert canvas_imports(sheet.read_bytes()) == {106: 20, 107: 17}
    assert "#game-" in Path("marks1/feedback/costabia-107.html").read_text("utf-8")

    overrides = Path("marks1/overrides.toml")
    overrides.write_text(overrides.read_text().replace('rest = "?"', 'rest = "fail"'))
    shell(marking.splitlines()[-1])
    assert canvas_imports(sheet.read_bytes()) == {106: 20, 107: 17, 108: 0}
    assert re.sub(rb"(?<=\.[05]0,)\d+\.00(?=,\d)", b"", sheet.read_bytes()) == original
    assert Path("marks1/originals/canvas.csv").read_bytes() == original


@pytest.mark.slow
@needs.a_sandbox
def test_gradescopes_autograder():
    for folder in "submission", "results":
        Path("autograder", folder).mkdir(parents=True)
    shutil.copy(
        "docs/examples/tic-tac-toe/silvaana_106_9006_velha.py", "autograder/submission/a.py"
    )
    shell(examples("docs/gradebooks.md")[0].replace("/autograder", "autograder"))
    results = json.loads(Path("autograder/results/results.json").read_text())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 10


@pytest.mark.slow
@needs.programs("cc", "c++", "javac")
@needs.a_sandbox
def test_a_class_in_four_languages_goes_from_a_download_to_moodles_worksheet():
    commands = "".join(examples("docs/class.md")[2:]).splitlines()
    said = "".join(map(shell, commands))
    students = json.loads(Path("marks/marks.json").read_text("utf-8"))["students"]
    marks = {int(each["id"]): round(10 * each["mark"], 2) for each in students}
    groups = {71: 1001, 72: 1001, 73: 1002, 74: 1003, 75: 1004}
    grades = moodle_imports(Path("moodle.csv").read_bytes())
    assert grades == {member: marks[group] for member, group in groups.items()}
    assert min(grades.values()) > 0
    [base] = (each for each in students if each["id"] == "1002")
    assert {each["verdict"] for each in base["requirements"].values()} == {"pass"}
    sent = moodle_takes_feedback(Path("marks/moodle-feedback.zip").read_bytes())
    assert set(sent) == set(marks)
    assert all(b'id="mark"' in page and b"you are Entrant" in page for page in sent.values())
    shell("velha-referee report final --feedback")
    for language in "C", "C++", "Java", "Python":
        assert re.search(rf" {re.escape(language)} +yes, as a console program\n", said)
    assert "Fit to enter: 4 of 4" in said
    final = Path("final")
    standings = csv.DictReader((final / "standings.csv").read_text("utf-8-sig").splitlines())
    for row in standings:
        assert row["games"] == "6"
        assert {row[key] for key in row if key.startswith("forfeits")} == {"0"}
    pages = [path.read_text("utf-8") for path in sorted(final.glob("feedback/*.html"))]
    assert all("you are Entrant" in page for page in pages)
    assert sum("Equipe Ação" in page for page in pages) == 1
    assert len(pages) == 4
    assert any("looks better" in page for page in pages)
    anonymous = list((final / "anonymous").iterdir())
    assert anonymous
    for path in anonymous:
        assert not re.search("Equipe|Team |equipe-|team-", path.read_text("utf-8"))


@pytest.mark.slow
@needs.programs("cc")
@needs.a_sandbox
def test_the_readmes_engine_and_referee():
    shell("cc docs/examples/entrant.c -o my-engine")
    with zipfile.ZipFile("submissions.zip", "w") as submissions:
        submissions.write("docs/examples/entrant.c", "red/bot.c")
        submissions.write("docs/examples/entrant.py", "blue/bot.py")
    assert "bestmove (" in shell(*lines("README.md", "| velha-engine"))
    said = shell(*lines("README.md", "velha-referee"))
    assert "Passed: the engine is fit to enter." in said
    assert "100 games of n=4" in said
    assert len(list(Path("marks/feedback").glob("*.html"))) == 2


@pytest.mark.slow
def test_tuning():
    said = shell(
        *(re.sub(r"--games \d+", "--games 2", each) for each in examples("docs/tuning.md"))
    )
    assert "After 2 games" in said and '"pruning_margin": ' in said


@pytest.mark.slow
@needs.programs("cc")
def test_writing_an_engine():
    said = shell(*examples("docs/writing-an-engine.md"))
    assert said.count("Passed: the engine is fit to enter.") == 2


@pytest.mark.slow
def test_the_tutorial():
    """Its two long runs are cut short. Every limit that binds is of nodes, so the skills repeat."""
    page = "docs/tutorial.md"
    said = shell(*(re.sub(r"--games \d00+", "--games 2", each) for each in examples(page)))
    text = (ROOT / page).read_text("utf-8")
    shown = re.findall(r" (\d\.\d) \|$", text, re.MULTILINE)
    rated = re.findall(r"^Skill (\S+) ", said, re.MULTILINE)
    assert len(shown) == 4 and "Below the ladder" in said
    assert list(map(float, rated)) == pytest.approx(list(map(float, shown)), abs=1)
    assert "fit to enter" in said and "Two threats at once: " in said and "--option Pair=" in said


@pytest.mark.slow
def test_labelled_games():
    page = "docs/learning.md"
    Path("read.py").write_text(examples(page, "python")[-1])
    said = shell(*lines(page, "selfplay"), "python read.py")
    assert re.fullmatch(r"games/001\n\d{4} labelled positions\n", said)


def test_proofs():
    assert shell(*lines("docs/proofs.md", " three")).endswith("The proof holds.\n")


def test_console_programs():
    """`--teach` needs a person, and has tests of its own."""
    said = shell(*(each for each in examples("docs/console-programs.md") if "--teach" not in each))
    assert "2 games of n=4" in said
    assert "bestmove" in said


@pytest.mark.slow
@needs.a_sandbox
def test_a_championship_and_its_report():
    Path("class.toml").write_text(examples("docs/championship.md", "toml")[0])
    shell(*examples("docs/championship.md"), *examples("docs/results.md"))
    assert "house" in Path("results/standings.csv").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", "docs/playing.md"])
def test_games_in_the_terminal(page):
    """An answer that is not asked for is refused as a move, and the game goes on."""
    others = re.compile("--web|--analyse|_COMPLETE")
    games = [line for line in lines(page, "velha-play") if not others.search(line)]
    assert len(games) >= 2
    for command in games:
        assert "Computer plays" in shell(command, typed="4\nwhite\n1\n2,2\n", status=1)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", "docs/playing.md"])
def test_analysis(page):
    shutil.copy("tests/data/release-854858b/saved.pgn", "game.pgn")
    for command in lines(page, "--analyse"):
        assert "Best move: " in shell(command)


def test_lessons():
    assert "Lesson 1 of 12" in shell(*lines("docs/lessons.md", "velha-play --lessons"), status=1)


def test_completion_in_bash():
    said = shell(*lines("docs/playing.md", "bash_source"), "complete -p velha-play")
    assert re.fullmatch(r"complete .*-F \S+ velha-play\n", said)


@pytest.mark.slow
def test_puzzles():
    page = "docs/puzzles.md"
    assert "Puzzles made: 20 of 20" in shell("exec 2>&1", *lines(page, "--make-puzzles"))
    shipped, themed, made = lines(page, "velha-play --puzzles")
    assert "Puzzle 1 of 193" in shell(themed, status=1)
    assert "Puzzle 1 of 350" in shell(shipped, status=1)
    assert "Puzzle 1 of 20" in shell(made, status=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", ["README.md", "docs/browser.md", "docs/lessons.md", "docs/puzzles.md"]
)
def test_the_browser_is_sent_to_the_game(page):
    browser, opened = Path("browser").absolute(), Path("opened")
    browser.write_text('#!/bin/sh\necho "$1" > address && mv address opened\n')
    browser.chmod(0o755)
    [command] = [line for line in lines(page, "--web") if line.startswith("velha-play")]
    environment = activated() | {"BROWSER": str(browser)}
    with subprocess.Popen(
        shlex.split(command, comments=True), env=environment, preexec_fn=hear_signals
    ) as server:
        try:
            wait_until(opened.exists)
            with build_opener().open(opened.read_text().strip()) as file:
                [address] = re.findall('url=([^"]+)', file.read().decode())
            with build_opener(ProxyHandler({})).open(address) as response:
                assert b"<title>" in response.read()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
