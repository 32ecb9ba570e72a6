"""The TOML file and the command line."""

import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from entrants import SCRIPT, entrant
from velha_gui.cli.referee.command import main
from velha_gui.entrants.limits import Clocks, Limits, TimeControl, Timeouts
from velha_gui.referee.config.class_file import read_class_file
from velha_gui.referee.config.event import make_event

TWO = '[[engine]]\nname = "a"\ncommand = "./a"\n[[engine]]\nname = "b"\ncommand = "./b"\n'


@pytest.fixture
def toml(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "class.toml"
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_tournament_from_a_file(referee, toml, tmp_path, encoding):
    (tmp_path / "entries").mkdir()
    shutil.copy(SCRIPT, tmp_path / "entries" / "bot.py")
    (tmp_path / "openings.txt").write_text("(2,2)")
    text = f"""
        N = 3
        depth = 1
        games = 4
        openings = "openings.txt"
        options = {{ Book = false }}

        [[engine]]
        name = "peão"
        command = {json.dumps(shlex.join([sys.executable, "-S", "bot.py", "first"]))}
        folder = "entries"
        nodes = 5e1

        [[engine]]
        name = "peão"
        command = {json.dumps([sys.executable, "-S", "entries/bot.py", "scatter"])}
        options.Hash = 16
        limits = {{ movetime = 60000 }}
    """
    referee("tournament", toml(text.replace("\n", "\r\n"), encoding), "--games", 2)
    assert [(game["game"], game["white"], game["moves"][0]) for game in referee.games] == [
        ("n=3", "peão", "(2,2)"),
        ("n=3", "peão #2", "(2,2)"),
    ]
    assert not any("detail" in game for game in referee.games)
    entrants = json.loads(referee.text("event.json"))["entrants"].values()
    assert [(each["limits"], each["options"]) for each in entrants] == [
        ("nodes 50", {"Book": "false"}),
        ("movetime 60000", {"Book": "false", "Hash": "16"}),
    ]


def test_the_manuals_file_means_what_it_says(toml):
    manual = (Path(__file__).parents[4] / "docs" / "championship.md").read_text(encoding="utf-8")
    event = make_event(*read_class_file(toml(manual.split("```toml")[1].split("```")[0])))
    limits = {name: str(each.limits) for name, each in event.entrants.items()}
    assert limits == {"random": "movetime 20", "tactics": "movetime 20", "house": "depth 1"}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no entrants"),
        ("movetime = \n" + TWO, "line 1"),
        ("name = “a”", "straight quotes"),
        ('folder = "C:\\Users"', "single quotes"),
        ("movtime = 5\n" + TWO, "did you mean movetime?"),
        ("option = { Hash = 1 }\n" + TWO, "did you mean options?"),
        pytest.param("a" + ".a" * 20_000 + " = 1", "limit of 8 dots", id="dots"),
        pytest.param("[a" + '."\\""' * 20_000 + "]", "limit of 8 dots", id="quoted-dots"),
        pytest.param("# " + "x" * (3 << 20), "limit of 2 MB", id="large"),
        pytest.param('[[engine]]\ncommand = "a"\n' * 20_000, "2 to 500", id="crowd"),
        ("games = 0\n" + TWO, "games must be from 1"),
        ("games = true\n" + TWO, "games needs a whole number"),
        ("n = 17\n" + TWO, "from 1 to 16"),
        ("depth = [1]\n" + TWO, "one value"),
        ("options = 3\n" + TWO, "options needs a table"),
        ('format = "cup"\n' + TWO, "round-robin, gauntlet, swiss"),
        ("rounds = 1\n" + TWO, "for the swiss format"),
        ('format = "swiss"\nrounds = 2\n' + TWO, "at most 1 Swiss"),
        ('openings = "none.txt"\n' + TWO, "none.txt"),
        (TWO + "games = 4", "engine 2 (b): games is for everybody"),
        (TWO + "comand = 4", "engine 2 (b): unknown setting 'comand': did you mean command?"),
        (TWO + 'tc = "fast"', "engine 2 (b): 'fast' is not a clock"),
        (TWO + 'options = { Hash = "1\\nquit" }', "is not an option"),
        (TWO + "[[engine]]", "engine 3: it needs a command"),
        (TWO + '[[engine]]\ncommand = "\'a"', "cannot split"),
        (TWO + '[[engine]]\ncommand = ["a\\u0000"]', "NUL"),
        (TWO + '[[engine]]\nname = "\\u001b[2J"', "printable"),
        ('[engine]\ncommand = "a"', "double brackets"),
        ('[[engine]]\ncommand = "a"', "2 to 500 entrants"),
    ],
)
def test_a_mistake_in_the_file_is_named_before_any_game(referee, toml, text, complaint):
    error = referee("tournament", toml(text), status=2).stderr
    assert complaint in error
    assert "\x1b" not in error
    assert not referee.out.exists()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("match a", "takes 2 values"),
        ("match a ''", "empty"),
        ("match a b --n 0", "from 1 to 16"),
        ("match a b --n 3 --game classic", "not both"),
        ("match a b --depth -1", "depth must be from 0"),
        ("match a b --tc 40/60", "10+0.1"),
        ("match a b --startup nan", "needs seconds"),
        ("match a b --sprt 5 0", "ELO0 below ELO1"),
        ("match a b --sprt-model normalized", "needs --sprt"),
        ("match a b --n 2 --opening-plies 6", "ask for fewer"),
        ("match a b --option Hash", "NAME=VALUE"),
        ("match a b --for 3 depth=1", "no entrant is '3'"),
        ("match a b --for b depht=1", "did you mean depth?"),
        ("match a b --replay c", "one of: a, b"),
        ("tournament absent.toml", "cannot read absent.toml"),
        ("tournament class.toml ./bot", "alone"),
        ("tournament velha-engine", "at least two engines"),
    ],
)
def test_wrong_usage(referee, arguments, complaint):
    assert complaint in referee(*shlex.split(arguments), status=2).stderr
    assert not referee.out.exists()


def test_dots_in_text_are_not_those_of_a_key(toml):
    dotted = ".".join("abcdefghijkl")
    text = f"""# {dotted}\n{TWO}options.A = "{dotted}"\noptions.B = '''\n{dotted}'''"""
    assert read_class_file(toml(text))[1][1].options == {"A": dotted, "B": dotted}


def test_a_folder_that_cannot_be_made_is_a_failure(referee, tmp_path):
    (tmp_path / "file").touch()
    referee.out = tmp_path / "file" / "out"
    assert "file" in referee("match", "a", "b", status=1).stderr


def test_without_out_the_games_go_to_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["match", entrant("first"), "./absent", "--games", "2"])
    [games] = tmp_path.glob("match-*/games.jsonl")
    assert games.parent.name in result.stdout


@pytest.mark.parametrize("command", ["", "match", "tournament", "check", "report", "suite"])
def test_each_help_has_examples(command):
    result = CliRunner().invoke(main, [*command.split(), "--help"])
    assert f"  velha-referee {command}" in result.stdout


def test_version_and_shell_completion():
    assert CliRunner().invoke(main, ["--version"]).stdout.startswith("velha-referee, version ")
    shell = {"_VELHA_REFEREE_COMPLETE": "bash_complete", "COMP_CWORD": "2"}
    shell["COMP_WORDS"] = "velha-referee match --conc"
    result = CliRunner().invoke(main, env=shell, prog_name="velha-referee")
    assert result.stdout.split() == ["plain,--concurrency"]


def test_the_margin_is_not_new_time_on_every_move():
    limits = Limits(tc=TimeControl.parse("1"))
    clocks = Clocks(limits, limits, Timeouts(margin=100, move_cap=60, startup=10))
    assert clocks.timeout(0) == pytest.approx(1.1)
    clocks.charge(0, 1070)
    assert clocks.timeout(0) == pytest.approx(0.03)
    assert str(clocks.limit(0)) == "wtime 1 btime 1000 winc 0 binc 0"
