"""A page as one HTML file, which holds its styles, its scripts and its data."""

import base64
import hashlib
import string
from functools import cache
from pathlib import Path
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from velha_gui.language import Language
from velha_gui.results.text.cells import format_points
from velha_protocol.text import printable
from velha_protocol.version import VERSION

_PACKAGE = Path(__file__).parents[1]
_SCRIPT_FOLDERS = ("report/page", "board_view")
_LEFT_UNQUOTED = " " + "".join(set(string.punctuation) - set("%#<"))


def render(template: str, tr: Language, **content: object) -> bytes:
    """Fill in a template that extends `page/base.html`. It is named by its path in the package.

    The security policy admits only scripts with the nonce, and the modules that they import.
    The nonce is a hash of all that users wrote, so none of their text can contain it.
    """
    nonce = _sha256(ascii(content))
    pieces = _templates().get_template(template).generate(content, tr=tr, nonce=nonce)
    return b"".join(piece.encode(errors="replace") for piece in pieces)


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PACKAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals["import_map"] = {"imports": _modules()}
    templates.globals["version"] = VERSION
    templates.filters |= {"printable": printable, "points": format_points}
    templates.filters |= {"sha256": _sha256, "in_script": _in_script}
    return templates


def _modules() -> dict[str, str]:
    """Each JavaScript module as a `data:` URL, by its path in the package.

    Such a URL is in no folder, so a relative import gets the whole path of its module instead.
    """
    modules = {}
    for folder in _SCRIPT_FOLDERS:
        for path in sorted((_PACKAGE / folder).glob("*.js")):
            source = path.read_text(encoding="utf-8")
            source = source.replace('from "./', f'from "{folder}/')
            source = source.replace('from "../../', 'from "')
            url = "data:text/javascript," + quote(source, _LEFT_UNQUOTED)
            modules[f"{folder}/{path.name}"] = url
    return modules


def _in_script(json: str) -> Markup:
    """JSON for a `script` element, which no string in it can then close."""
    return Markup(json.replace("<", r"\u003c"))


def _sha256(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
