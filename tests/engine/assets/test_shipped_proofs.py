"""The proofs that come with the engine: whole, and answered as they are written."""

import pytest

from conversation import piped
from searching import new_controller, search
from velha_engine.assets import shipped_proofs
from velha_engine.assets.registry import Assets, shipped
from velha_engine.assets.shipped_proofs import ShippedProofs
from velha_gui.proofs.coverage import leaves_of
from velha_protocol import Game, Move, Position
from velha_protocol.records import Proof
from velha_protocol.rules import after, successors

FILES = sorted(shipped(Game()).proofs.glob("*.txt"))
MUNICH = Proof.read(shipped(Game()).proofs / "munich.txt")
WON = after(MUNICH.start, Move(2, 1))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_shipped_proof_covers_every_defence_and_is_played_to_its_leaves(path):
    proof, known = Proof.read(path), ShippedProofs(Game())
    for won in [proof.start] if proof.winner is proof.start.turn else successors(proof.start):
        assert proof.winner is won.turn
        assert known.winning_move(won) == proof.find(won).move
    for leaf in leaves_of(proof)[::50]:
        assert known.winning_move(Position("n=4", leaf.moves[:-1]))


@pytest.mark.parametrize("turned", [lambda x, y: Move(x, y), lambda x, y: Move(y, 5 - x)])
def test_the_engine_answers_a_proved_position_however_it_is_turned(turned):
    controller = new_controller()
    position = Position("n=4", [turned(*move) for move in WON.moves])
    for limit in ({"solve": "outcome", "nodes": 1000}, {"movetime": 1000}):
        move, infos = search(controller, position, **limit)
        assert (move, str(infos[-1].score)) == (turned(*MUNICH.find(WON).move), "win")
    for lost in after(position, move), Position("n=4", position.moves[:-1]):
        _, infos = search(controller, lost, solve="outcome", nodes=1000)
        assert str(infos[-1].score) == "loss"


def test_a_draw_or_a_stray_file_among_the_proofs_is_no_win(tmp_path, monkeypatch):
    (tmp_path / ".DS_Store").write_bytes(b"\xff")
    (tmp_path / "draw.txt").write_text("".join(Proof(MUNICH.start, None, MUNICH.steps).lines()))
    monkeypatch.setattr(shipped_proofs, "shipped", lambda _: Assets(proofs=tmp_path))
    assert ShippedProofs(Game()).winning_move(WON) is None


def test_other_questions_are_searched():
    for controller, limit in (
        (new_controller(book=False), {"solve": "outcome", "nodes": 1000}),
        (new_controller(), {"solve": "exact", "nodes": 1000}),
        (new_controller(), {"depth": 1}),
    ):
        assert search(controller, WON, **limit)[1][-1].score.kind == "cp"


def test_the_command_book_lists_the_moves_of_the_book_and_of_a_proof():
    munich = "position startpos moves (1,1) (4,4) (1,4) (4,1) (1,2) (1,3) (1,2) (4,3) (4,2)"
    *corners, end = piped("book\n")
    assert {line.split()[1] for line in corners} == {"(1,1)", "(4,1)", "(1,4)", "(4,4)"}
    assert all(line.split()[2] == "cp" for line in corners) and end == "bookok"
    assert [line.split()[-1] for line in piped(f"{munich}\nbook\n")] == [*["loss"] * 16, "bookok"]
    assert piped(f"{munich} (1,1)\nbook\n") == ["book (1,2) win", "bookok"]
    assert piped("position startpos moves (2,2) (2,2) (2,2) (2,2) (3,2)\nbook\n") == ["bookok"]
