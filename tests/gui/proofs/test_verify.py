"""`velha-referee verify`, on sound proofs and damaged ones."""

import re
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from entrants import entrant, on_go
from minimax import Minimax
from velha_engine.assets.registry import shipped
from velha_gui.cli.referee.command import main
from velha_gui.proofs.coverage import GapError, leaves_of
from velha_protocol import Game, Position
from velha_protocol.records import Proof, Step
from velha_protocol.rules import after

DRAW = """\
velha proof 1 1/2-1/2 game=classic moves
-,-,-/-,-,-/-,-,- (2,2) leaf
-,-,-/-,-,-/-,-,w (2,2) leaf
-,-,-/w,-,-/-,-,- (2,2) leaf
-,-,-/-,w,-/-,-,- (1,1) leaf
"""
# White's corner makes Black block, and the next one makes two threats.
WIN = """\
velha proof 1 1-0 game=classic moves (2,2) (2,1)
-,b,-/-,w,-/-,-,- (1,1)
w,b,-/-,w,-/-,-,b (1,3)
"""


@pytest.fixture
def verify(tmp_path):
    def verify(text, *options, status):
        (tmp_path / "proof.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        words = ["verify", str(tmp_path / "proof.txt"), *options]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return verify


def test_sound_proofs_hold_however_they_were_saved(verify):
    assert "4 of 4" in verify(DRAW, status=0)
    saved = f"Velha proof of mine\n\n{WIN.upper()}\n".replace(" ", "\t").replace("\n", "\r\n")
    assert verify(saved.encode("utf-16"), status=0).endswith("The proof holds.\n")


def test_a_sample_says_that_it_is_one(verify):
    liar = shlex.join(on_go('print("info score draw"); print("bestmove (3,2)")'))
    said = verify(DRAW, "--sample", "2", "--engine", liar, "--seed", "5", status=0)
    assert "2 of 4" in said
    assert "as far as it was checked, with --seed 5" in said


@pytest.mark.parametrize("proof", [DRAW, WIN])
def test_every_line_is_needed(verify, proof):
    lines = proof.splitlines(keepends=True)
    for index in range(len(lines)):
        said = verify("".join(lines[:index] + lines[index + 1 :]), status=1)
        assert ("no line gives" if index else "no heading") in said


@pytest.mark.parametrize(
    ("proof", "gap"),
    [
        (WIN.replace("(1,3)", "(1,1)"), "line 3, after (2,2) (2,1) (1,1) (3,3): move (1,1) is on"),
        (WIN.replace("(1,3)", "(4,1)"), "off the board"),
        (WIN.replace("(1,3)", "(3,2)"), "no line gives white's move after"),
        (WIN.replace("1-0", "0-1"), "no line gives black's move after (2,2) (2,1) (1,1)"),
        (WIN.replace("1-0", "1/2-1/2"), "no line gives black's move"),
        (WIN + "-,b,w/-,w,-/b,-,- (3,3)\n", "line 4 is spare"),
        (WIN + "nonsense (1,1)\n", "line 4 is spare"),
        (WIN + WIN.splitlines()[1], "line 4: its board is on line 2 already"),
        (WIN.replace("(1,3)", "(1,3) lief"), "line 3: 'w,b,-/-,w,-/-,-,b (1,3) lief' is not"),
        (WIN.replace("proof 1", "proof 2"), "format '2'"),
        (WIN.replace("(2,1)", "(2,2)"), "line 1: move (2,2) is on a full peg"),
        (DRAW.replace("(1,1)", "(2,1)"), "line 5, after (2,2) (2,1): the engine finds a win"),
        ("velha proof 1 1-0 classic moves\n-,-,-/-,-,-/-,-,- (2,2) leaf", "finds a draw for black"),
        ("velha proof 1 0-1 classic moves (1,1) (1,2) (2,1) (2,2)", "white wins after"),
        ("velha proof 1 1-0 n=1 moves (1,1)", "end the game"),
        ("velha proof 1 1-0 width=2 length=1 height=1 k=2 moves (1,1)", "the game is drawn"),
    ],
)
def test_damage_is_named(verify, proof, gap):
    assert gap in verify(proof, status=1)


def test_sound_proofs_are_certified(verify):
    said = verify(DRAW, "--certify", "--concurrency=1", status=0)
    assert "Leaves certified: 4 of 4" in said and said.endswith("The proof holds.\n")


def test_later_certificates_build_on_earlier_ones(verify, tmp_path):
    board = "--game", "width=6 length=1 height=5 k=4"
    prove = [sys.executable, "-m", "velha_engine", "prove", "", *board, "--leaf-nodes=30000"]
    subprocess.run([*prove, "--out", tmp_path / "run"], check=True, capture_output=True)
    proof = (tmp_path / "run" / "proof.txt").read_text()
    kept, alone = (
        int(re.search(r"in ([\d,]+) nodes", said)[1].replace(",", ""))
        for keeps in ([], ["--option=KeepHash=false"])
        for said in [verify(proof, "--certify", "--concurrency=1", *keeps, status=0)]
    )
    assert kept < alone


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("info score draw\nbestmove none", "the engine wrote none"),
        ("info score draw\nbestmove (3,2)", "no certificate, but the move (3,2)"),
        ("error unknown word\nbestmove none", "no certificate: unknown word"),
        ("certificate ?\nbestmove none", "no certificate"),
        ("certificate CQAAAAA=\nbestmove none", "step 1: the slot is empty"),
        ("certificate ARAAAAAAAAAA\nbestmove none", "the last lemma"),
    ],
)
def test_an_engine_that_lies_certifies_nothing(verify, answer, cause):
    liar = shlex.join(on_go(f"print({answer!r})"))
    assert cause in verify(DRAW, "--certify", "--engine", liar, status=1)


def test_a_false_leaf_is_not_certified(verify):
    said = verify(DRAW.replace("(1,1)", "(2,1)"), "--certify", status=1)
    assert "line 5, after (2,2) (2,1): the engine gave no certificate, but the move" in said
    assert "at most 64 cells" in verify("velha proof 1 1-0 n=5 moves", "--certify", status=1)


def test_leaves_that_were_only_solved_do_not_count_as_certified(verify, failing_once):
    engine, _ = failing_once
    verify(DRAW, *engine, status=1)
    assert "interruption" not in verify(DRAW, *engine, "--certify", status=1)


def test_an_engine_that_proves_nothing_confirms_nothing(verify):
    assert "proved nothing" in verify(DRAW, "--engine", entrant("first"), status=1)
    assert "not be checked" in verify(DRAW, "--engine", shlex.join(on_go("exit(3)")), status=1)


@pytest.fixture
def failing_once(tmp_path):
    """The options for an engine that crashes at its third question; and how many it has had."""
    solver, asked = tmp_path / "solver.py", tmp_path / "asked.log"
    answer = (
        f"print(file=open({str(asked)!r}, 'a'), flush=True); "
        f"os.path.getsize({str(asked)!r}) == 3 and sys.exit(3); "
        "print('info score draw nodes 10'); print('bestmove (3,2)')"
    )
    solver.write_text(on_go(answer)[-1])
    return ("--engine", shlex.join([sys.executable, "-u", str(solver)])), asked


def test_a_run_that_stopped_resumes_and_a_finished_one_starts_again(verify, failing_once):
    engine, asked = failing_once
    assert "not be checked" in verify(DRAW, *engine, status=1)
    said = verify(DRAW, *engine, status=0)
    assert "before the interruption: 2." in said and "4 of 4, in 40 nodes" in said
    assert asked.stat().st_size == 5
    assert "interruption" not in verify(DRAW, *engine, status=0)
    assert asked.stat().st_size == 9


@pytest.mark.parametrize("changed", ["engine", "option", "proof"])
def test_nothing_is_resumed_after_a_change(verify, failing_once, tmp_path, changed):
    engine, asked = failing_once
    verify(DRAW, *engine, status=1)
    if changed == "engine":
        with (tmp_path / "solver.py").open("a") as file:
            file.write("# mended")
    proof = DRAW.replace("(1,1)", "(3,3)") if changed == "proof" else DRAW
    verify(proof, *engine, *["--option=Hash=1"] * (changed == "option"), status=0)
    assert asked.stat().st_size == 7


def test_leaves_are_solved_side_by_side(verify, tmp_path):
    """Each engine answers only once another has been asked too."""
    (meeting := tmp_path / "meeting").mkdir()
    answer = (
        f"open(os.path.join({str(meeting)!r}, str(os.getpid())), 'w'); "
        f"[time.sleep(0.01) for _ in iter(lambda: len(os.listdir({str(meeting)!r})), 2)]; "
        "print('info score draw'); print('bestmove (3,2)')"
    )
    engine = "--engine", shlex.join(on_go(answer))
    assert "4 of 4" in verify(DRAW, *engine, "--concurrency=2", "--move-cap=60", status=0)


def test_a_leaf_is_not_taken_on_the_word_of_a_shipped_proof(verify):
    heading, first, *_ = (shipped(Game()).proofs / "munich.txt").read_text().splitlines()
    stub = f"{heading} (1,1)\n{first} leaf\n"
    assert "holds" in verify(stub, "--option", "Book=true", status=0)
    assert "not be checked" in verify(stub, "--move-cap", "0.3", status=1)


def test_no_losing_move_passes_in_a_whole_strategy(tmp_path):
    """With no leaves, the plain rules alone must catch each move that gives the draw away."""
    start = Position("classic", "(2,2) (1,1)")
    minimax, proof, path = Minimax(start.game), Proof(start, None), tmp_path / "proof.txt"

    def grow(position, prover):
        if position.is_over or (position.turn is prover and proof.find(position)):
            return
        if position.turn is not prover:
            for move in position.legal_moves():
                grow(after(position, move), prover)
            return
        values = minimax.values(position)
        move = max(values, key=values.get)
        if not after(position, move).winner:
            proof.steps[position.fen()] = Step(move, leaf=False)
            grow(after(position, move), prover)

    for prover in proof.provers:
        grow(start, prover)
    path.write_text("".join(proof.lines()))
    proof = Proof.read(path)
    assert leaves_of(proof) == []
    blunders = 0
    for board, step in proof.steps.items():
        for move, value in minimax.values(Position.from_fen("classic", board)).items():
            if value < 0:
                blunders += 1
                with pytest.raises(GapError):
                    leaves_of(Proof(start, None, proof.steps | {board: step._replace(move=move)}))
    assert blunders > 20
