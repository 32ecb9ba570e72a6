"""Messages in the player's language, from gettext's catalogues.

A `.po` file is read as it is when its language is chosen. No `.mo` file exists, so
none can be stale or be left out of an installation.
"""

import os
import re
import unicodedata
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

LANGUAGES = ("en", "pt", "et")


class Refusal(Exception):
    """What the player asked for will not do. `Language.explain` says why, and `str` in English."""

    def __init__(self, message: str, **fields: object) -> None:
        super().__init__(message.format(**fields))
        self.message, self.fields = message, fields


class Phrase(NamedTuple):
    """A message that is kept untranslated, for whoever shows it."""

    message: str
    fields: Mapping[str, str | int] = {}


class Language:
    """One of `LANGUAGES`. It is called `tr` wherever it is used, so that messages can be found."""

    def __init__(self, code: str = "en") -> None:
        self.code = code
        self.translations: dict[str, str] = {}
        if code != "en":
            import polib

            source = files(__package__).joinpath("locales", f"{code}.po").read_text("utf-8")
            entries = polib.pofile(source).translated_entries()
            self.translations = {entry.msgid: entry.msgstr for entry in entries}

    def __call__(self, message: str, **fields: object) -> str:
        """The translation, with its fields filled in if they are given."""
        translated = self.translations.get(message, message)
        return translated.format(**fields) if fields else translated

    def say(self, phrase: Phrase) -> str:
        return self(phrase.message, **phrase.fields)

    def count(self, number: int, one: str, many: str) -> str:
        """Each of our languages has the same two forms. The number is the field `count`."""
        return self(one if number == 1 else many, count=self.figure(number))

    def figure(self, number: int) -> str:
        return f"{number:,}" if self.code == "en" else str(number)

    def explain(self, error: Exception) -> str:
        return self(error.message, **error.fields) if isinstance(error, Refusal) else str(error)

    def means(self, typed: str, name: str) -> bool:
        """Whether `typed` is `name` or its translation, whatever its case and accents."""
        return without_accents(typed).casefold() in (name, without_accents(self(name)).casefold())


ENGLISH = Language()


def locale_language() -> str:
    """The first language that the environment asks for and that we speak; else English."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    for wish in (*os.environ.get("LANGUAGE", "").split(":"), locale):
        language = re.split("[_.@-]", wish.lower())[0]
        if language in LANGUAGES:
            return language
    return "en"


def N_(message: str) -> str:
    """Mark a message for the catalogues, to be translated where it is shown."""
    return message


def without_accents(text: str) -> str:
    """`nível` as `nivel`."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
