"""Messages in the player's language, from gettext's catalogues.

A `.po` file is read as it is when its language is chosen. No `.mo` file exists, so
none can be stale or be left out of an installation.
"""

import gettext
import io
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from velha_protocol.text import Cause, printable, system_cause

if TYPE_CHECKING:
    from polib import POEntry

LANGUAGES = ("en", "pt", "et")


class Refusal(Exception):
    """A request that cannot be met. `Language.explain` gives the reason, and `str` its English."""

    def __init__(self, message: str, **fields: object) -> None:
        super().__init__(Cause(message, **fields))


class Phrase(NamedTuple):
    """A message that is kept untranslated, for whoever shows it."""

    message: str
    fields: Mapping[str, str | int] = {}


class Language:
    """One of `LANGUAGES`. Always name it `tr`: Babel finds the messages by that name."""

    def __init__(self, code: str = "en") -> None:
        self.code = code
        self._entries: list[POEntry] = []
        self._catalogue = gettext.NullTranslations()
        if code != "en":
            import polib  # which English does not need

            source = polib.pofile(Path(__file__).with_name("locales") / f"{code}.po")
            self._entries = source.translated_entries()
            self._catalogue = gettext.GNUTranslations(io.BytesIO(source.to_binary()))

    def __call__(self, message: str, **fields: object) -> str:
        """The translation, with its fields filled in if they are given. Errors are explained."""
        translated = message and self._catalogue.gettext(message)  # "" would give the header
        for name, value in fields.items():
            if isinstance(value, Cause | Exception):
                fields[name] = self.explain(value)
        return translated.format(**fields) if fields else translated

    def say(self, phrase: Phrase) -> str:
        return self(phrase.message, **phrase.fields)

    def plural(self, one: str, many: str, count: int, **fields: object) -> str:
        """The form of a message that suits `count`, which also fills in its field `{count}`."""
        return self._catalogue.ngettext(one, many, count).format(count=self.number(count), **fields)

    def number(self, number: int) -> str:
        return f"{number:,}" if self.code == "en" else str(number)

    def decimal(self, number: float) -> str:
        """With at most two decimals: `7.5` in English, and `7,5` in our other languages."""
        return f"{round(number, 2):g}".replace(".", "." if self.code == "en" else ",")

    def for_scripts(self, folder: str = "") -> dict[str, str | list[str]]:
        """The translations as a table for JavaScript. A plural has the list of its forms.

        With `folder`, only the messages whose reference (`#:` in the `.po` file) is a script in it.
        """
        return {
            entry.msgid: entry.msgstr or list(entry.msgstr_plural.values())
            for entry in self._entries
            if not folder or any(Path(at).match(f"{folder}/*.js") for at, _ in entry.occurrences)
        }

    def explain(self, error: Exception | str) -> str:
        """The text of an error. It is translated if it was made as a `Cause`, or by the system."""
        match error:
            case OSError(errno=int(), filename=file):
                cause = self.explain(system_cause(error))
                return f"{printable(str(file))}: {cause}" if file else cause
            case Exception(args=[Cause() as text]) | (Cause() as text):
                return self(text.template, **text.fields)
        return str(error)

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
