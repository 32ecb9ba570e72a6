"""Printing the final results: as JSON, fitted to a terminal, or as plain text for a pipe."""

import json
import sys

from velha_gui.language import ENGLISH, Language
from velha_gui.results.summary import Summary
from velha_gui.results.text.tables import plain_text


def print_results(summary: Summary, as_json: bool, tr: Language = ENGLISH) -> None:
    if as_json:
        print(json.dumps(summary.as_json(), indent=2), flush=True)
    elif sys.stdout.isatty():
        from velha_gui.results.text.terminal import print_summary  # rich is slow to import

        print_summary(summary, tr)
    else:
        print(plain_text(summary, tr), end="", flush=True)
