"""Asking the `search` strategy directly, without a process between."""

import csv
from pathlib import Path

from velha_engine.search.controller import Controller
from velha_engine.search.settings import Settings
from velha_protocol import Game, Limit
from velha_protocol.server import StopSignal


def known_answers(name):
    with (Path(__file__).parent / "data" / name).open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) > 10
    return rows


def new_controller(**settings):
    controller = Controller(Game.parse("classic"), Settings(**settings))
    controller.set_hash(4)
    return controller


def search(controller, position, new_game=True, **limit):
    """The move, and every report on the way to it."""
    infos = []
    if new_game:
        controller.new_game(position.game)
    move = controller.search(position, Limit(**limit), StopSignal(), infos.append)
    return move, infos


def final_reports(infos):
    """The last report of each rank."""
    return list({info.multipv: info for info in infos}.values())
