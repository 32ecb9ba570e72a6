"""The report as one HTML file: the template, style and scripts of `page/`, and the data."""

import base64
import hashlib
import html
import json
import re
from pathlib import Path
from string import Template

from velha_gui.language import Language
from velha_gui.report.page_data import PageData
from velha_gui.results.summary import Summary
from velha_gui.results.text.tables import plain_text
from velha_protocol.text import printable

_STYLES = [
    f"{name}.css"
    for name in ("report", "tables", "standings", "games", "replay", "graph", "feedback")
]
# Each after those that it imports.
_BOARD_SCRIPTS = ("dom", "scene", "camera", "brush", "model", "painter", "gestures", "board")
_SCRIPTS = (
    *(f"../../board_view/{name}.js" for name in _BOARD_SCRIPTS),
    "words.js",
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
_IN_TEMPLATE = re.compile(r"\{\{(.*?)\}\}")


def render(
    title: str, headline: str, summary: Summary, data: PageData, tr: Language, feedback: str = ""
) -> str:
    """The whole page. Its security policy admits our own script and style, and nothing else.

    `feedback` is markup, which takes the place of the standings.
    """
    style = "\n".join(map(_asset, _STYLES))
    modules = map(_asset, _SCRIPTS if len(data) else ())
    script = _MODULE_SYNTAX.sub("", "\n".join(['"use strict";', *modules]))
    messages = tr.for_scripts("report/page")
    template = _IN_TEMPLATE.sub(lambda found: html.escape(tr(found[1])), _asset("report.html"))
    return Template(template).substitute(
        language=tr.code,
        kind="personal" if feedback else "",
        title=html.escape(printable(title)),
        headline=html.escape(printable(headline)),
        feedback=feedback,
        plain="" if feedback else html.escape(plain_text(summary, tr)),
        messages=_inert(json.dumps(messages)),
        data=_inert(data.as_json(summary, tr)),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _inert(data: str) -> str:
    """JSON in which no name can close the element."""
    return data.replace("<", r"\u003c")


def _asset(name: str) -> str:
    return (Path(__file__).with_name("page") / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
