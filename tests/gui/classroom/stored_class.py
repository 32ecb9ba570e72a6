"""A class's event as it is stored, with chosen results, and ways to read its reports."""

import csv
import html
import json
import re
from itertools import permutations

from click.testing import CliRunner

from gui.results.made_up import game
from velha_gui.cli.referee.report import report
from velha_protocol import write_records


class StoredClass:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(exist_ok=True)

    def store(self, ids, records=None, **settings):
        """By default a round robin, in which an earlier entrant always beats a later one."""
        names = list(ids)
        if records is None:
            pairings = enumerate(permutations(names, 2), 1)
            records = [
                game(a, b, "1-0" if names.index(a) < names.index(b) else "0-1", id=number)
                for number, (a, b) in pairings
            ]
        write_records(self.folder / "games.jsonl", records)
        entrants = {name: {"id": each} for name, each in ids.items()}
        event = {"format": 1, "game": "n=4", "games": 2, "entrants": entrants} | settings
        (self.folder / "event.json").write_text(json.dumps(event))
        return records

    def report(self, *options, status=0):
        words = [str(self.folder), *map(str, options)]
        result = CliRunner().invoke(report, words, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def text(self, name):
        return (self.folder / name).read_text("utf-8-sig")

    def words(self, name):
        """What a page says without its scripts."""
        text = re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>", " ", self.text(name))
        return " ".join(html.unescape(text).split())

    def games(self, name):
        """The games that a page can replay, by number: the players' names, and the moves."""
        data = json.loads(re.search(r'(?s)id="data".*?>(.*?)</script>', self.text(name))[1])
        names, numbers = data["overview"]["names"], data["overview"]["numbers"]
        return {
            number: ([names[player] for player in each["players"]], each["replay"]["moves"])
            for number, each in zip(numbers, data["games"], strict=True)
        }

    def pseudonym(self, stem):
        return re.search(r"you are (Entrant \d+)", self.words(f"feedback/{stem}.html"))[1]

    def table(self, name="standings.csv", key="name"):
        return {row[key]: row for row in csv.DictReader(self.text(name).splitlines())}
