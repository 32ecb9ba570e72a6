import click
from click.testing import CliRunner

from velha_gui.cli.referee.command import main


def test_a_misspelt_command_gets_the_suggestion_that_click_gives_for_a_loaded_one():
    loaded = click.Group(commands=[click.Command("match")])
    ours, usual = (CliRunner().invoke(group, ["mach"]) for group in (main, loaded))
    assert ours.exit_code == 2
    assert ours.output.splitlines()[-1] == usual.output.splitlines()[-1]
