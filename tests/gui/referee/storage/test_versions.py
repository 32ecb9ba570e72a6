"""An event knows its programs by their content, and its entrants by their ids."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from commands import ROOT
from entrants import SCRIPT, entrant
from gui.running import LONG_WAIT, stalled_under
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.programs import EngineProgram
from velha_gui.referee.games.cluster import Requirements
from velha_gui.referee.storage.folder import EventFolder
from velha_gui.referee.storage.program_files import program_files
from velha_protocol.version import VERSION

PYTHON = shlex.join([sys.executable, "-E", "-S"])
BOT = (ROOT / "docs" / "examples" / "entrant.py").read_text()
SHORT = ["--depth", 1, "--games", 2]


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def class_file(*entrants, **settings):
    """Each entrant is a name, an id and a folder, which holds a `main.py`."""
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    for name, student, folder in entrants:
        if not Path(folder, "main.py").exists():
            write(f"{folder}/main.py", BOT)
        table = {"name": name, "id": student, "folder": folder, "command": f"{PYTHON} main.py"}
        lines += ["[[engine]]", *(f"{key} = {json.dumps(value)}" for key, value in table.items())]
    write("class.toml", "\n".join(["sandbox = false", "depth = 1", *lines]))
    return "tournament", "class.toml"


@pytest.mark.parametrize("edited", ["bot.py", "search/moves.py", "weights.txt"])
def test_an_edited_engine_is_noticed_and_can_be_replayed(referee, edited):
    write("bot.py", f"from search import moves\n{BOT}")
    write("search/moves.py", "open('weights.txt').read()")
    write("weights.txt", "1")
    match = ["match", f"{PYTHON} bot.py", entrant("first"), *SHORT]
    referee(*match)
    games = referee.text("games.jsonl")
    Path(edited).touch()
    write("another.py", "# no part of it")
    assert "This event is complete" in referee(*match).stdout

    write(edited, Path(edited).read_text() + "\n\n")
    said = referee(*match, status=1).stderr
    assert f"the program of bot has changed since it played: {edited}\n" in said
    assert "add --replay bot\n" in said
    assert referee.text("games.jsonl") == games
    referee(*match, "--replay", "bot")
    assert referee.text("replaced/1/games.jsonl") == games
    assert "This event is complete" in referee(*match).stdout


@pytest.mark.slow
def test_an_edit_of_our_own_engine_is_noticed_but_an_upgrade_is_not(referee, monkeypatch):
    package = shutil.copytree(ROOT / "engine" / "velha_engine", Path("mine/velha_engine"))
    monkeypatch.setenv("PYTHONPATH", str(package.parent.resolve()), prepend=os.pathsep)

    def match():
        with referee.started("match", "velha-engine", entrant("first"), *SHORT) as process:
            return process.communicate()[0]

    match()
    assert "This event is complete" in match()
    write(package / "player.py", (package / "player.py").read_text() + "\n")
    assert "add --replay velha-engine\n" in match()
    write(referee.out / "event.json", referee.text("event.json").replace(VERSION, "0.1.9"))
    assert "This event is complete" in match()


def test_a_file_added_to_a_submission_changes_only_that_program(referee):
    event = class_file(("Ana Luz", "1", "a"), ("b", "2", "b"))
    referee(*event)
    write("a/data/table.csv", "1")
    said = referee(*event, status=1).stderr
    assert "data/table.csv\nTo play those games again, add --replay 'Ana Luz'\n" in said
    assert "program of b" not in said


def test_what_a_program_writes_is_no_part_of_it(referee):
    write("a/memory.txt", "0")
    writes = "for name in 'memory.txt', 'made.py': print(1, file=open(name, 'a'))"
    at_exit = "import atexit; atexit.register(lambda: print(1, file=open('last', 'a')))"
    write("a/main.py", f"{writes}\n{at_exit}\n{BOT}")
    event = class_file(("a", "1", "a"), ("b", "2", "b"))
    referee(*event)
    assert Path("a/last").read_text()
    assert "This event is complete" in referee(*event).stdout


@pytest.mark.slow
def test_an_edit_during_the_event_stops_it_before_the_versions_mix(referee, tmp_path):
    shutil.copy(SCRIPT, "bot.py")
    gate = tmp_path / "gate"
    bot = f"{PYTHON} bot.py waits-for-a-file {gate} 2"
    match = ["match", bot, entrant("first"), "--depth", 1, "--games", 6]
    with referee.started(*match) as process:
        stalled_under(gate)
        write("bot.py", SCRIPT.read_text() + "\n# edited")
        gate.touch()
        output, _ = process.communicate(timeout=LONG_WAIT)
    assert (process.returncode, "--replay bot" in output) == (1, True)
    assert len(referee.games) < 6
    assert "--replay bot" in referee(*match, status=1).stderr


@pytest.mark.parametrize(
    ("command", "options", "files"),
    [
        ("velha-engine", {"Network": "net"}, {"net"}),
        ("velha-engine --option=Network=net", {}, {"net"}),
        ("python3 -m package", {}, {"package/__main__.py", "package/part.py"}),
        ("sh run.sh", {}, {"run.sh", "bot.js", "lib.js"}),
        ("sh -c 'exec node bot.js'", {}, {"bot.js", "lib.js"}),
        ("java -cp build Main", {}, {"build/Main.class", "build/Main$1.class"}),
        ("./binary", {}, {"binary"}),
    ],
)
def test_the_files_of_a_program(command, options, files):
    for name, text in {
        "net": "weights",
        "package/__main__.py": "from . import part",
        "package/part.py": "",
        "run.sh": "# not net\nnode bot.js",
        "bot.js": "require('./lib')",
        "lib.js": "",
        "build/Main.class": "\0\6Main$1\1",
        "build/Main$1.class": "",
        "build/Other.class": "",
        "binary": "\0'net'",
    }.items():
        write(name, text)
    Path("binary").chmod(0o755)
    program = EngineProgram(tuple(shlex.split(command)))
    assert program_files(Entrant("a", program, options=tuple(options.items()))) == files


@pytest.mark.parametrize(
    "kind",
    [
        "round-robin",
        *(pytest.param(kind, marks=pytest.mark.slow) for kind in ("gauntlet", "swiss")),
    ],
)
@pytest.mark.parametrize("names", ["zbc", "bca"])
def test_names_are_corrected_by_id(referee, kind, names):
    referee(*class_file(*zip("abc", "123", "abc", strict=True), format=kind))
    new = dict(zip("abc", names, strict=True))
    seats = [(game["id"], new[game["white"]], new[game["black"]]) for game in referee.games]
    byes = {new[game["bye"]["name"]] for game in referee.games if "bye" in game}
    *kept, _ = referee.text("games.jsonl").splitlines(keepends=True)
    (referee.out / "games.jsonl").write_text("".join(kept))

    event = class_file(*zip(names, "123", "abc", strict=True), format=kind)
    said = referee(*event).stdout
    assert f"Renamed a to {names[0]}." in said
    assert f"Resuming after {len(kept)} games" in said
    assert [(game["id"], game["white"], game["black"]) for game in referee.games] == seats
    assert {game["bye"]["name"] for game in referee.games if "bye" in game} == byes
    assert "Renamed" not in referee(*event).stdout


def test_swapped_ids_are_corrected_and_the_games_stay(referee):
    referee(*class_file(("a", "1", "a"), ("b", "2", "b")))
    games = referee.text("games.jsonl")
    referee(*class_file(("a", "2", "a"), ("b", "1", "b")))
    assert referee.text("games.jsonl") == games
    assert json.loads(referee.text("event.json"))["entrants"]["a"]["id"] == "2"


def test_a_renaming_that_was_cut_short_is_finished(referee, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    referee(*class_file(("a", "1", "a"), ("b", "2", "b")))
    whites = [game["white"] for game in referee.games]
    event = class_file(("b", "1", "a"), ("a", "2", "b"))
    with monkeypatch.context() as patch:
        patch.setattr(EventFolder, "_finish_renaming", interrupt)
        referee(*event, status=130)
    assert referee.json(*event)["complete"]
    assert [game["white"] for game in referee.games] == whites[::-1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
def test_a_name_that_is_not_utf8_resumes(referee):
    write("pe\udce3o.py", BOT)
    match = ["match", f"{PYTHON} pe\udce3o.py", entrant("first"), *SHORT]
    assert referee.json(*match) == referee.json(*match)
    write("pe\udce3o.py", BOT + "\n")
    assert "--replay 'pe?o'" in referee(*match, status=1).stderr


def test_a_worker_with_another_version_of_a_script_is_refused():
    write("bot.py", BOT)
    requirements = Requirements.of(Entrant("a", EngineProgram((sys.executable, "bot.py"))))
    assert requirements.missing_here() is None
    write("bot.py", BOT + "\n")
    assert requirements.missing_here() == "its bot.py is not the same as the referee's"


def test_a_program_that_runs_in_a_subfolder_is_known_by_its_whole_folder(referee):
    write("a/src/main.py", BOT)
    event = class_file(("b", "2", "b"), ("a", "1", "a"))
    write("class.toml", Path("class.toml").read_text() + '\nworkdir = "src"')
    referee(*event)
    write("a/table.csv", "1")
    assert "table.csv" in referee(*event, status=1).stderr
