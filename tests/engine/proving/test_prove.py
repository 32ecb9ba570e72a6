"""`velha-engine prove`, against plain minimax and the referee's reading of its proofs."""

import subprocess

import filelock
import pytest
from click.testing import CliRunner

from conversation import ENGINE
from gui.running import wait_until
from minimax import Minimax, endings
from velha_engine.cli.prove import prove
from velha_engine.proving.jobs import DRAWN, WON, Estimate, Expanded, Solved
from velha_engine.proving.tree import Tree
from velha_gui.proofs.coverage import leaves_of
from velha_protocol import Position
from velha_protocol.records import Proof
from velha_protocol.rules import format_moves

CLASSIC = ["", "--game", "classic", "--leaf-nodes", 10]


def proving(folder, *arguments, status=0):
    words = [*map(str, arguments), "--out", str(folder), "--hash", "1"]
    result = CliRunner().invoke(prove, words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def true_winner(minimax, position):
    value = max(minimax.values(position).values())
    return None if value == 0 else position.turn if value > 0 else position.turn.other


def test_proofs_of_small_positions_are_true_and_whole(tmp_path):
    games = ["connect4", "width=4 length=2 height=2 k=3", "width=3 length=2 height=4 k=4", "n=4"]
    outcomes, leaves = set(), 0
    for number, start in enumerate(endings(games, 9, 4, seed=3)):
        game = start.game
        plan = ["--leaf-nodes", (1, 100, 1000)[number % 3], "--concurrency", 1 + number % 2]
        proving(tmp_path / str(number), format_moves(start.moves), "--game", game, *plan)
        proof, minimax = Proof.read(tmp_path / str(number) / "proof.txt"), Minimax(game)
        assert (proof.start.moves, proof.winner) == (start.moves, true_winner(minimax, start))
        for leaf in leaves_of(proof):
            position = Position(game, leaf.moves)
            assert true_winner(minimax, position) in (proof.winner, position.turn.other)
            leaves += 1
        outcomes.add(proof.winner and proof.winner is start.turn)
    assert outcomes == {True, False, None}
    assert leaves > 20


def test_a_run_goes_on_from_a_torn_line_and_repeats_no_job(tmp_path):
    proving(tmp_path, *CLASSIC)
    tree = tmp_path / "tree.jsonl"
    whole = tree.read_text()
    proving(tmp_path, *CLASSIC)
    assert tree.read_text() == whole
    (tmp_path / "proof.txt").unlink()
    kept = whole[: whole.index("\n", len(whole) // 2) + 1]
    tree.write_text(f'{kept}[123,"sol')
    assert proving(tmp_path, *CLASSIC).stdout.startswith("It is a draw")
    assert tree.read_text().startswith(kept)
    expanded = [line.split('"')[3] for line in tree.read_text().splitlines() if "expanded" in line]
    assert len(set(expanded)) == len(expanded) > 5
    assert leaves_of(Proof.read(tmp_path / "proof.txt"))


def test_a_result_is_not_taken_for_a_mirror_image():
    tree = Tree(Position("classic", "(1,1)"))
    with pytest.raises(ValueError, match="mirror image"):
        tree.record(Solved(Position("classic", "(3,3)").fen(), 1, DRAWN, DRAWN, 1))


def test_the_work_left_is_that_of_every_defence_still_open_and_of_one_winning_move():
    tree = Tree(Position("n=4", "(1,1) (2,1)"))
    tree.record(Expanded(tree.root.fen, 0, [0, 3], [Estimate(-500, 3), Estimate(500, 3)]))
    tree.update(tree.root.fen)
    best, _ = tree.root.children
    tree.record(Expanded(best.fen, 0, [2, 3, 5], [Estimate(500, 1)] * 3))
    tree.update(best.fen)
    first = next(iter(best.children))
    each = tree.work_left(first)
    assert tree.work_left(tree.root) == pytest.approx(3 * each) and each > 0
    tree.record(Solved(first.fen, 1, WON, WON, 8))
    tree.update(first.fen)
    assert tree.work_left(tree.root) == pytest.approx(2 * each)


def test_a_killed_run_keeps_its_work_and_frees_its_folder(tmp_path):
    plan = ["", "--game", "width=5 length=1 height=4 k=4", "--leaf-nodes", "100000"]
    tree = tmp_path / "tree.jsonl"
    with subprocess.Popen([*ENGINE, "prove", *plan[:-1], "1", "--out", tmp_path]) as run:
        wait_until(lambda: tree.exists() and tree.read_text().count("\n") > 10)
        run.kill()
    kept = tree.read_text().rpartition("\n")[0]
    assert not (tmp_path / "proof.txt").exists()
    assert proving(tmp_path, *plan).stdout.startswith("It is a draw")
    assert tree.read_text().startswith(kept)


def test_a_folder_that_holds_something_else_is_left_alone(tmp_path):
    (tmp_path / "proof.txt").touch()
    assert "choose another --out" in proving(tmp_path, *CLASSIC, status=1).stderr
    folder = tmp_path / "run"
    proving(folder, *CLASSIC)
    before = (folder / "tree.jsonl").read_text()
    assert "has moves ''" in proving(folder, "(2,2)", *CLASSIC[1:], status=1).stderr
    assert "has game 'game=classic'" in proving(folder, "", "--n", 3, status=1).stderr
    with filelock.FileLock(folder / ".lock"):
        assert "another run" in proving(folder, *CLASSIC, status=1).stderr
    assert (folder / "tree.jsonl").read_text() == before
    (folder / "tree.jsonl").write_text(before.replace(",8]", ",0]", 1))
    assert "damaged at line 2" in proving(folder, *CLASSIC, status=1).stderr
    (folder / "tree.jsonl").write_text(before.partition("\n")[0])
    for _ in range(2):
        assert proving(folder, *CLASSIC).stdout.startswith("It is a draw")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("(9,9)", "off the board"),
        ("(1,1) (2,1) (1,2) (2,2) (1,3)", "end the game"),
        ("w,-,-/-,-,-/-,-,-", "give the moves"),
        ("n=4 (1,1)", "not for game=classic"),
    ],
)
def test_moves_that_lead_nowhere_are_refused(tmp_path, moves, cause):
    assert cause in proving(tmp_path / "run", moves, "--game", "classic", status=2).stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("name", "text"), [("tree.jsonl", ""), ("tree.jsonl", '{"format":1,"ga'), ("log", "")]
)
def test_it_starts_in_a_folder_with_an_empty_tree_or_a_log(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert proving(tmp_path, *CLASSIC).stdout.startswith("It is a draw")
    assert (tmp_path / name).exists()


@pytest.mark.parametrize(("lines", "cause"), [(0, "no heading"), (2, "the limit of 1 MB")])
def test_a_tree_of_3_gb_is_refused_without_being_read(tmp_path, lines, cause):
    proving(tmp_path, *CLASSIC)
    tree = tmp_path / "tree.jsonl"
    with tree.open("r+b") as file:
        file.truncate(sum(map(len, file.readlines()[:lines])))
        file.truncate(3 << 30)  # a hole, which takes no room on the disk
    assert cause in proving(tmp_path, *CLASSIC, status=1).stderr
    assert tree.stat().st_size == 3 << 30
