"""Messages in the player's language, through gettext.

The `.po` files are compiled in memory when a language is chosen. No `.mo` file exists, so
none can be stale or be left out of an installation.
"""

import gettext
import io
import os
import re
import unicodedata
from importlib.resources import files

LANGUAGES = ("en", "pt", "et")

_catalogue = gettext.NullTranslations()


def set_language(language: str) -> None:
    """Speak one of `LANGUAGES` from now on."""
    global _catalogue
    if language == "en":
        _catalogue = gettext.NullTranslations()
        return
    import polib

    source = files(__package__).joinpath("locales", f"{language}.po").read_text("utf-8")
    _catalogue = gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))


def locale_language() -> str:
    """The first language that the environment asks for and that we speak; else English."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    for wish in (*os.environ.get("LANGUAGE", "").split(":"), locale):
        language = re.split("[_.@-]", wish.lower())[0]
        if language in LANGUAGES:
            return language
    return "en"


def _(message: str) -> str:
    """`message` in the chosen language."""
    return _catalogue.gettext(message)


def N_(message: str) -> str:
    """Mark a message for the catalogues, to be translated where it is shown."""
    return message


def without_accents(text: str) -> str:
    """`nível` as `nivel`."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def same_word(typed: str, name: str) -> bool:
    """Whether `typed` is `name` or its translation, whatever its case and accents."""
    return without_accents(typed).casefold() in (name, without_accents(_(name)).casefold())
