"""Asking the `search` strategy directly, without a process between."""

import csv
from pathlib import Path

from velha_engine.searcher import Searcher
from velha_protocol import Limit
from velha_protocol.server.stop import StopSignal


def known_answers(name):
    with (Path(__file__).parent / "data" / name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def new_searcher(**settings):
    searcher = Searcher()
    searcher.set_hash(4)
    vars(searcher).update(settings)
    return searcher


def search(searcher, position, **limit):
    """The move, and every report on the way to it."""
    infos = []
    searcher.new_game(position.game)
    move = searcher.search(position, Limit(**limit), StopSignal(), infos.append)
    return move, infos


def final_lines(infos):
    """The last report of each rank."""
    return list({info.multipv: info for info in infos}.values())
