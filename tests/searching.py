"""Asking the `search` strategy directly, without a process between."""

import csv
import math
from pathlib import Path

from velha_engine import kernel
from velha_engine.assets.registry import LINEAR_WEIGHTS
from velha_engine.search.controller import Controller, Settings
from velha_engine.search.root_move import bead_cells
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.threads import Threads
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


def loaded_root(position, build=None, weights=LINEAR_WEIGHTS):
    """One thread's kernel, with the position loaded, an empty table and no limits."""
    threads = Threads(position.game, weights, build)
    threads.begin(bead_cells(position), TableMemory(1), bytearray(1))
    threads.root.set_limits(10**9, math.inf, bytearray(1), bytearray(1))
    return threads.root


def uncompiled_root(position):
    """As plain Python, the kernel shows a test all its parts."""
    return loaded_root(position, [*kernel.builds(position.game)][-1])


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
