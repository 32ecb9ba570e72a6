"""The search's parameters as options, and the counters behind `bench`."""

import random
import re
import subprocess
from dataclasses import fields

import pytest

from conversation import ENGINE, PATIENCE, piped
from searching import known_answers, new_controller, search
from velha_engine.assets.registry import LARGE_BOARD_PARAMETERS, LINEAR_PARAMETERS
from velha_engine.kernel.search.parameters import Parameters
from velha_protocol import Position

TUNABLE = [*ENGINE, "--tunable"]
RANGES = {
    each.name: (each.default_factory.lowest, each.default_factory.highest)
    for each in fields(Parameters)
}


def declared(commands, engine=TUNABLE):
    found = re.findall(
        r"name (\w+_\w+) type spin default (\S+)", "\n".join(piped(commands, engine))
    )
    return {name: int(default) for name, default in found}


def test_only_a_tunable_engine_has_them_as_options():
    assert declared("velha\n").keys() == RANGES.keys()
    assert not declared("velha\n", ENGINE)


def test_the_declared_defaults_follow_the_evaluation():
    defaults = declared("setoption name Network value none\nvelha\n")
    assert LINEAR_PARAMETERS.items() <= defaults.items()


def test_every_shipped_value_is_within_its_range():
    defaults = {each.name: each.default_factory() for each in fields(Parameters)}
    for values in defaults, LINEAR_PARAMETERS, LARGE_BOARD_PARAMETERS:
        for name, value in values.items():
            assert RANGES[name][0] <= value <= RANGES[name][1], name


def test_an_option_changes_the_search_and_outlasts_a_change_of_board():
    def depth(setting):
        lines = piped(f"{setting}\nnewgame n=5\ngo nodes 20000\n", TUNABLE)
        return int(re.search(r"depth (\d+)", lines[-2])[1])

    assert depth("setoption name move_cost value 160") < depth("setoption name move_cost value 512")


@pytest.mark.slow
def test_no_values_make_a_search_miss_or_invent_a_win():
    rng = random.Random(1)
    for row in known_answers("tactics.tsv"):
        controller = new_controller(parameters={name: rng.choice(RANGES[name]) for name in RANGES})
        position, moves = Position(row["game"], row["moves"]), int(row["plies"]) // 2 + 1
        assert str(search(controller, position, depth=moves - 1)[1][-1].score) == f"mate {moves}"
        score = search(controller, position, nodes=3000)[1][-1].score
        assert score.kind != "mate" or score.value >= moves


def test_the_counters_add_up():
    done = subprocess.run([*ENGINE, "bench"], capture_output=True, text=True, timeout=PATIENCE)
    counts = {name: int(n) for name, n in re.findall(r"^([a-z ]+?) +(\d+) ", done.stderr, re.M)}
    kinds = ("terminal", "forced", "leaf", "inner", "forcing", "solver")
    assert sum(counts[f"{kind} nodes"] for kind in kinds) == int(done.stdout.split()[2])
    assert min(counts.values()) > 0
    assert counts["table cutoffs"] < counts["table hits"] < counts["table probes"]
    assert counts["cutoffs"] / 2 < counts["first move cutoffs"] < counts["cutoffs"]
