"""The catalogues against the source."""

import ast
import json
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Formatter

import polib
import pytest

from velha_gui import language
from velha_gui.game.strength import LEVELS
from velha_gui.terminal import answers
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.game import GamePrompt
from velha_gui.terminal.screen.puzzles import PuzzlePrompt
from velha_gui.terminal.screen.review import ReviewPrompt
from velha_protocol import Color

PACKAGE = Path(str(files("velha_gui")))


def messages_in_python():
    return {
        argument.value
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        for argument in messages_among(node.args, ast.unparse(node.func))
        if isinstance(argument, ast.Constant)
    }


def messages_among(arguments, function):
    if re.search(r"\b_?tr\.count$", function):
        return arguments[1:]
    is_marked = re.search(r"\b(_?tr|N_|Refusal|UnfitEngine|Rejection|Phrase)$", function)
    return arguments[:1] if is_marked else []


@cache
def messages_in_source():
    scripts = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.js"))
    in_scripts = re.findall(r'\btr\(\s*("(?:[^"\\]|\\.)*")', scripts)
    report = (PACKAGE / "report" / "page" / "report.html").read_text("utf-8")
    in_report = re.findall(r"\{\{(.*?)\}\}", report)
    return {*messages_in_python(), *map(json.loads, in_scripts), *in_report}


def fields(message):
    return {part[1:] for part in Formatter().parse(message) if part[1]}


@pytest.mark.parametrize("name", language.LANGUAGES[1:])
def test_a_catalogue_translates_exactly_the_messages_of_the_source(name):
    entries = polib.pofile(PACKAGE / "language" / "locales" / f"{name}.po")
    assert {entry.msgid for entry in entries.translated_entries()} == messages_in_source()
    tr = language.Language(name)
    for entry in entries:
        assert tr(entry.msgid) == entry.msgstr
        assert fields(entry.msgstr) == fields(entry.msgid)


@pytest.mark.parametrize("name", language.LANGUAGES)
def test_the_words_that_are_offered_are_understood(name):
    tr = language.Language(name)
    assert answers.color(tr("white")) is Color.WHITE
    assert answers.color(tr("Black")) is Color.BLACK
    for level in LEVELS:
        assert answers.depth_or_level(tr, tr(level)).level == level
    for prompt in GamePrompt, AnalysisPrompt, ReviewPrompt, PuzzlePrompt:
        for command in prompt.COMMANDS:
            assert tr(command).isalpha()
            assert [name for name in prompt.COMMANDS if tr.means(tr(command), name)] == [command]


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt"),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "et_EE"}, "et"),
        ({"LANG": "pt_PT", "LANGUAGE": "fi:et:en"}, "et"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
)
def test_the_language_of_the_locale(monkeypatch, environment, expected):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert language.locale_language() == expected
