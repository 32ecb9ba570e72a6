"""Where the next job goes, and the unfinished trees of the repository."""

import json
import shutil
from pathlib import Path

import pytest

from velha_engine.proving.jobs import DRAWN, LOST, WON, Estimate, Expanded, Solved
from velha_engine.proving.journal import journal
from velha_engine.proving.tree import Tree
from velha_protocol import Position

KEPT_TREES = sorted((Path(__file__).parents[3] / "engine" / "trees").glob("*/tree.jsonl"))


def expand(tree, node, scores):
    estimates = [Estimate(score, 16) for score in scores]
    tree.record(Expanded(node.fen, 1, list(range(len(scores))), estimates))
    tree.refit()
    return list(node.children)


def lost_for_black(scores):
    tree = Tree(Position("n=4", "(1,1) (2,3) (4,4)"))
    return tree, expand(tree, tree.root, scores)


def test_a_branch_of_a_lost_position_is_finished_before_a_harder_one_is_begun():
    tree, (first, _) = lost_for_black([900, 600])
    assert tree.next_node(set()) is first
    [chosen] = expand(tree, first, [-1500])
    assert tree.next_node(set()) is chosen


def test_the_best_move_is_not_left_for_a_rival_because_its_branch_has_grown():
    tree = Tree(Position("n=4", "(1,1) (2,3)"))
    best, _ = expand(tree, tree.root, [-700, -650])
    for reply in expand(tree, best, [700] * 16):
        [answer] = expand(tree, reply, [-700])
        expand(tree, answer, [700] * 16)
    assert tree.candidates(tree.root)[0] is best


def test_a_move_that_is_nearly_proved_is_not_left_because_its_last_reply_looks_harder():
    tree = Tree(Position("n=4", "(1,1) (2,3)"))
    begun, _ = expand(tree, tree.root, [-900, -850])
    *refuted, _ = expand(tree, begun, [900] * 15 + [600])
    for reply in refuted:
        tree.record(Solved(reply.fen, 10**7, WON, WON, 15))
    tree.refit()
    assert tree.candidates(tree.root)[0] is begun


def test_a_move_is_left_when_a_reply_puts_it_in_doubt():
    tree = Tree(Position("n=4", "(1,1) (2,3)"))
    doubted, rival = expand(tree, tree.root, [-900, -600])
    expand(tree, doubted, [900] * 15 + [150])
    assert tree.candidates(tree.root)[0] is rival


def test_the_work_left_follows_what_finished_branches_cost_in_all():
    """The solves are the same in both runs. Only the choice of the moves before them differs."""

    def work_left(nodes_to_choose):
        tree, (*finished, _) = lost_for_black([900] * 12)
        for node in finished:
            tree.record(Expanded(node.fen, nodes_to_choose, [15], [Estimate(-900, 16)]))
            tree.record(Solved(next(iter(node.children)).fen, 10**7, DRAWN, LOST, 0))
        tree.refit()
        return tree.work_left(tree.root)

    assert 10**9 / 2 < work_left(10**9) < 2 * 10**9
    assert work_left(1) < 10**8


def test_a_second_job_goes_to_another_branch_and_a_third_to_what_is_left():
    tree, (first, second) = lost_for_black([900, 900])
    [chosen] = expand(tree, first, [-900])
    replies = expand(tree, chosen, [900, 900])
    assert tree.next_node(set()) is replies[0]
    assert tree.next_node({replies[0].fen}) is second
    assert tree.next_node({replies[0].fen, second.fen}) is replies[1]


@pytest.mark.slow
@pytest.mark.parametrize("path", KEPT_TREES, ids=lambda path: path.parent.name)
def test_a_kept_tree_can_be_resumed(path, tmp_path):
    heading, *rows = path.read_text().splitlines()
    start, results = Position("n=4", json.loads(heading)["moves"]), []
    tree = Tree(start)
    shutil.copy(path, tmp_path)
    with journal(tmp_path, start, lambda result, _: results.append(tree.record(result))):
        tree.refit()
    assert len(results) == len(rows)
    assert tree.next_node(set())
