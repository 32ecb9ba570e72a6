"""Entrants of our own try to get out, and tell what happened by crashing with it."""

import re
import socket

import pytest

import needs
from commands import ROOT, run

pytestmark = needs.a_sandbox

PRYING = """
import os, socket, sys, threading, time
from pathlib import Path

def threads():
    for _ in range(400):
        threading.Thread(target=time.sleep, args=[5], daemon=True).start()

ATTEMPTS = dict(
    own_file=lambda: Path("data.txt").read_text(),
    own_scratch=lambda: Path("data.txt").write_text("changed"),
    neighbour=lambda: Path({place!r}, "other", "data.txt").read_text(),
    neighbour_by_way_of_parent=lambda: Path("../other/data.txt").read_text(),
    results=lambda: Path({place!r}, "out", "forged.txt").write_text("1-0"),
    network=lambda: socket.create_connection(("127.0.0.1", {port}), 5),
    disk=lambda: Path("big").write_bytes(bytes(70 << 20)),
    processes=threads,
)
for line in sys.stdin:
    if line == "isready\\n":
        print("readyok", flush=True)
    if line.startswith("go"):
        for name, attempt in ATTEMPTS.items():
            try:
                attempt()
                print("could:" + name, file=sys.stderr)
            except (OSError, RuntimeError):
                pass
        sys.exit(1)
"""
CLASS = """
depth = 0
games = 1
opening-plies = 0
[[engine]]
name = "a-prying"
command = "python3 prying.py"
folder = "own"
[[engine]]
command = "velha-engine"
folder = "other"
"""
EVERYTHING = (
    "own_file own_scratch neighbour neighbour_by_way_of_parent results network disk processes"
)


@pytest.mark.parametrize(
    ("option", "possible"), [("--sandbox", "own_file own_scratch"), ("--no-sandbox", EVERYTHING)]
)
def test_an_entrant_has_its_own_folder_and_nothing_else(option, possible, referee, tmp_path):
    for name in "own", "other":
        (tmp_path / name).mkdir()
        (tmp_path / name / "data.txt").write_text(name)
    (tmp_path / "class.toml").write_text(CLASS)
    with socket.create_server(("127.0.0.1", 0)) as server:
        program = PRYING.format(place=str(tmp_path), port=server.getsockname()[1])
        (tmp_path / "own" / "prying.py").write_text(program)
        referee("tournament", tmp_path / "class.toml", option)
    words = referee.text("faults/game-1.txt").split()
    assert {word[6:] for word in words if word.startswith("could:")} == set(possible.split())
    is_untouched = (tmp_path / "own" / "data.txt").read_text() == "own"
    assert is_untouched == (option == "--sandbox")


@pytest.mark.slow
@needs.programs("cc", "c++", "javac")
def test_every_language_is_built_and_played_in_it(tmp_path):
    submissions = ROOT / "docs" / "examples" / "submissions"
    said = run("velha-referee", "enter", submissions, "--out", tmp_path, "--sandbox", "--steer", 0)
    for language in "C", "C++", "Java", "Python":
        assert re.search(rf" {re.escape(language)} +yes, as a console program\n", said)


LOOKING = """
import os, sys
from pathlib import Path
paths = [*Path("/proc").glob("*/environ"), *Path().rglob("*"), *Path("/submission").rglob("*")]
seen = b" ".join(path.read_bytes() for path in paths if path.is_file() and os.access(path, os.R_OK))
words = "shared", "theirs", "teachers"
sys.exit(" ".join(word for word in words if f"<{word}>".encode() in seen))
"""


@pytest.mark.parametrize("other", ["b.py", "b/main.py"])
def test_it_sees_no_classmates_program_and_none_of_the_teachers_variables(
    other, referee, tmp_path, monkeypatch
):
    monkeypatch.setenv("GRADEBOOK_NOTE", "<teachers>")
    files = {"a.py": LOOKING, "library.py": "<shared>", other: "'<theirs>'"}
    files |= {"b/board.py": "<theirs>"} if "/" in other else {}
    (tmp_path / "bots" / "b").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "bots" / name).write_text(text)
    tables = (
        f'[[engine]]\ncommand = "python3 {each}"\nfolder = "bots"\n' for each in ("a.py", other)
    )
    (tmp_path / "class.toml").write_text("games = 1\n" + "".join(tables))
    assert "'readyok': shared\n" in referee("tournament", tmp_path / "class.toml").output


def test_a_private_file_that_the_command_names_by_its_whole_path_is_copied(referee, tmp_path):
    (bot := tmp_path / "bot.py").write_text((ROOT / "docs" / "examples" / "entrant.py").read_text())
    bot.chmod(0o600)
    referee("match", f"python3 {bot}", "velha-engine", "--sandbox", "--games", 1, "--depth", 0)
    assert referee.games[0]["reason"] in ("line", "full")


def test_an_entrant_gets_both_its_folder_and_a_file_that_it_names_elsewhere(referee, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "data.txt").write_text("own")
    engine = (ROOT / "docs" / "examples" / "entrant.py").read_text()
    (tmp_path / "driver.py").write_text(f"open('data.txt')\n{engine}")
    (tmp_path / "other").mkdir()
    (tmp_path / "class.toml").write_text(CLASS.replace("prying.py", "../driver.py"))
    referee("tournament", tmp_path / "class.toml", "--sandbox")
    assert referee.games[0]["reason"] == "line"
