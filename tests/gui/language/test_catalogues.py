"""The catalogues against the source."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Formatter

import polib
import pytest
from babel.messages.extract import extract_from_dir

from velha_gui import language
from velha_gui.game.strength import PRESETS
from velha_gui.terminal import answers
from velha_gui.terminal.screen.analysis import AnalysisPrompt
from velha_gui.terminal.screen.exercises import LessonPrompt, PuzzlePrompt
from velha_gui.terminal.screen.game import GamePrompt
from velha_gui.terminal.screen.review import ReviewPrompt
from velha_protocol import Color

PACKAGE = Path(str(files("velha_gui")))
EXTRACTORS = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2")]
OPTIONS = {"**.js": {"parse_template_string": True}, "**.html": {"silent": "false"}}
KEYWORDS = dict.fromkeys(
    ["tr", "_tr", "N_", "Refusal", "IncompatibleEngine", "Rejection", "Phrase", "Cause"]
)


@cache
def messages_in_source():
    """Each message, after the file that uses it. A plural is the pair of its forms.

    Before Python 3.12, Babel does not see a call of `tr` inside an f-string.
    """
    found = [
        *extract_from_dir(PACKAGE, EXTRACTORS, OPTIONS, KEYWORDS | {"plural": (1, 2)}),
        *extract_from_dir(str(files("velha_protocol")), keywords={"Cause": None}),
    ]
    return [(Path(file), message) for file, _, message, *_ in found]


def fields(message):
    return {part[1:] for part in Formatter().parse(message) if part[1]}


@pytest.mark.parametrize("name", language.LANGUAGES[1:])
def test_a_catalogue_translates_exactly_the_messages_of_the_source(name):
    entries = polib.pofile(PACKAGE / "language" / "locales" / f"{name}.po")
    translated = {
        (entry.msgid, entry.msgid_plural) if entry.msgid_plural else entry.msgid
        for entry in entries.translated_entries()
    }
    assert translated == {message for _, message in messages_in_source()}
    tr = language.Language(name)
    for entry in entries:
        assert entry.msgid_plural or tr(entry.msgid) == entry.msgstr
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fields(text) == fields(entry.msgid)


@pytest.mark.parametrize("name", language.LANGUAGES[1:])
def test_a_report_carries_exactly_the_messages_of_its_scripts(name):
    """Such a message needs a line like `#: report/page/main.js` above it, in each catalogue."""
    used = {
        message if isinstance(message, str) else message[0]
        for file, message in messages_in_source()
        if file.match("report/page/*.js")
    }
    assert set(language.Language(name).for_scripts("report/page")) == used


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("en", ["0 games", "1 game", "2 games", "1,000 games"]),
        ("pt", ["0 partidas", "1 partida", "2 partidas", "1000 partidas"]),
    ],
)
def test_plurals(name, expected):
    tr = language.Language(name)
    assert [tr.plural("{count} game", "{count} games", n) for n in (0, 1, 2, 1000)] == expected


def test_an_empty_message_stays_empty():
    assert language.Language("pt")("") == ""


@pytest.mark.parametrize("name", language.LANGUAGES)
def test_the_words_that_are_offered_are_understood(name):
    tr = language.Language(name)
    assert answers.color(tr("white")) is Color.WHITE
    assert answers.color(tr("Black")) is Color.BLACK
    for preset in PRESETS:
        assert answers.depth_or_preset(tr, tr(preset)).preset == preset
    for prompt in GamePrompt, AnalysisPrompt, ReviewPrompt, LessonPrompt, PuzzlePrompt:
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
