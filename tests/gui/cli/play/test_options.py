import shlex

import pytest
from click.testing import CliRunner

from gui.playing import piped
from velha_gui.cli.play.command import main
from velha_protocol.version import VERSION


def run(line, **environment):
    return CliRunner().invoke(main, shlex.split(line), prog_name="velha-play", env=environment)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--n 17", "from 1 to 16"),
        ("--game chess", "unknown game 'chess'"),
        ("--color b", "black or brancas"),
        ("--n 4 --game classic", "--n does not go with --game"),
        ("--level easy --depth 0", "--level does not go with --depth"),
        ("--level easy --level hard", "with --watch"),
        ("--two-players --engine bot", "does not go with --engine"),
        ("--number 2", "--number needs --load"),
        ("--engine ''", "command is empty"),
        ("--from '(1,1) (5,5)'", "move (5,5) is off the board"),
        ("--analyse ww,-/-,-", "2 white and 0 black"),
        ("--analyse 1,1 --resume", "does not go with --resume"),
    ],
)
def test_wrong_usage_is_named(line, message):
    result = run(line)
    assert result.exit_code == 2
    assert message in result.output


def test_version_and_examples():
    assert run("--version").output == f"velha-play, version {VERSION}\n"
    assert "velha-play --resume" in run("--help").output


def test_completion():
    shell = {"COMP_WORDS": "velha-play --game c", "COMP_CWORD": "2"}
    offers = run("", _VELHA_PLAY_COMPLETE="bash_complete", **shell).output
    assert offers.split() == ["plain,classic", "plain,connect4"]


def test_nothing_to_resume():
    done = piped("--resume")
    assert (done.returncode, done.stderr) == (1, "There is no unfinished game to resume.\n")
