"""The report as one HTML file: the template, style and scripts of `page/`, and the data."""

import base64
import hashlib
import html
from importlib import resources
from string import Template

from velha_gui.report.page_data import PageData
from velha_gui.results.summary import Summary
from velha_gui.results.tables import plain_text
from velha_protocol.text import printable

_STYLES = ("report.css", "tables.css", "replay.css")
_SCRIPTS = (
    "dom.js",
    "tables.js",
    "games.js",
    "camera.js",
    "board.js",
    "graph.js",
    "replay.js",
    "main.js",
)


def render(title: str, summary: Summary, data: PageData) -> str:
    """The whole page. Its security policy admits our own script and style, and nothing else."""
    style = "\n".join(map(_asset, _STYLES))
    script = "\n".join(['"use strict";', *map(_asset, _SCRIPTS)])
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
    return (resources.files("velha_gui.report") / "page" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
