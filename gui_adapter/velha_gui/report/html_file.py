"""The report as one HTML file: the template, style and scripts of `page/`, and the data."""

import base64
import hashlib
import html
import re
from pathlib import Path
from string import Template

from velha_gui.report.page_data import PageData
from velha_gui.results.summary import Summary
from velha_gui.results.tables import plain_text
from velha_protocol.text import printable

_STYLES = ("report.css", "tables.css", "standings.css", "games.css", "replay.css", "graph.css")
# Each after those that it imports.
_BOARD_SCRIPTS = ("dom", "scene", "camera", "brush", "model", "painter", "gestures", "board")
_SCRIPTS = (
    *(f"../../board_view/{name}.js" for name in _BOARD_SCRIPTS),
    "pieces.js",
    "endings.js",
    "address.js",
    "standings.js",
    "tables.js",
    "games.js",
    "graph.js",
    "replay.js",
    "keys.js",
    "main.js",
)
# The scripts are modules, for the type checker. In the page they are one script with one scope.
_MODULE_SYNTAX = re.compile(r'^import \{[^}]*\} from "[^"]+";\n|^export ', re.MULTILINE)


def render(title: str, summary: Summary, data: PageData) -> str:
    """The whole page. Its security policy admits our own script and style, and nothing else."""
    style = "\n".join(map(_asset, _STYLES))
    script = _MODULE_SYNTAX.sub("", "\n".join(['"use strict";', *map(_asset, _SCRIPTS)]))
    return Template(_asset("report.html")).substitute(
        title=html.escape(printable(title)),
        plain=html.escape(plain_text(summary)),
        data=data.as_json(summary).replace("<", r"\u003c"),  # No name can close the element.
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _asset(name: str) -> str:
    return (Path(__file__).with_name("page") / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
