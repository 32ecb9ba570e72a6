"""The solver's certificates and their checker, against plain minimax."""

import random
import re
import textwrap
from collections import Counter
from functools import cache
from inspect import getsource
from itertools import product
from operator import methodcaller
from pathlib import Path

import pytest

from minimax import Minimax, endings, quiet_position, random_game, sign, winning_moves
from velha_engine import kernel
from velha_engine.assets.registry import LINEAR_WEIGHTS, default_weights
from velha_engine.kernel.solver.bitboard_solver import Solver
from velha_engine.kernel.solver.follow_up import FollowUp
from velha_engine.kernel.solver.guidance.history import SolverHistory
from velha_engine.kernel.solver.guidance.move_picker import MovePicker
from velha_engine.kernel.solver.proof_table import ProofTable
from velha_engine.kernel.solver.relevance_zones import RelevanceZones
from velha_engine.kernel.solver.subgames import Subgames
from velha_engine.search.root_move import bead_cells
from velha_engine.search.table_memory import TableMemory
from velha_engine.search.threads import Threads
from velha_gui.proofs import certification, checker
from velha_protocol import Game, Position

ARGUMENT_BYTES = {
    **{"slots": 8, "draw": 8, "finish": 2, "cases": 8, "threat": 2},
    **{"answer": 5, "claim": 8, "share": 2, "keep": 4, "recall": 4},
}
RULES = list(ARGUMENT_BYTES)
UNCOMPILED = -1
EMPTY_CELLS = {
    "n=4": 8,
    "connect4": 12,
    "width=4 length=2 height=4 k=4": 10,
    "width=5 length=1 height=5 k=4": 13,
    "width=4 length=3 height=2 k=4": 9,
    "width=3 length=1 height=7 k=3": 13,
}


def encoded(steps):
    return b"".join(
        bytes([RULES.index(rule)]) + argument.to_bytes(ARGUMENT_BYTES[rule], "little")
        for rule, argument in steps
    )


def decoded(data):
    steps, start = [], 0
    while start < len(data):
        rule = RULES[data[start]]
        end = start + 1 + ARGUMENT_BYTES[rule]
        steps.append((rule, int.from_bytes(data[start + 1 : end], "little")))
        start = end
    return steps


@cache
def solver_for(game, build):
    weights = LINEAR_WEIGHTS if build == UNCOMPILED else default_weights(game)
    return Threads(game, weights, [*kernel.builds(game)][build]), TableMemory(1)


def certificate(position, must_win, build=0):
    """The solver's certificate, or None if it finds that the mover does better."""
    threads, table = solver_for(position.game, build)
    table.clear()
    threads.begin(bead_cells(position), table, bytearray(1))
    pieces, target = [], 0 if must_win else 1
    score, _ = threads.ask(lambda root: root.certify(target, pieces.append))
    return b"".join(pieces) if score < target else None


def fault(data, position, must_win, build=certification):
    """Why the checker refuses, or None."""
    checking = build.Checker(position.game, 1 << 26)
    try:
        checking.check(data)
        checking.conclude(position, must_win)
    except build.CertificateError as error:
        return str(error)
    return None


def outcome(truth, position):
    return sign(max(truth.values(position).values()))


def claims(count, seed):
    """Endings of each board, with either side to move, and each of the two claims."""
    for settings, empty_cells in EMPTY_CELLS.items():
        for position in endings([settings], empty_cells, count, seed):
            for _ in range(2):
                if not winning_moves(position, position.turn):
                    yield from product([position.copy()], (True, False))
                position.pop()


@pytest.mark.parametrize("count", [15, pytest.param(300, marks=pytest.mark.slow)])
def test_just_the_true_claims_are_certified(count):
    used, truth = Counter(), cache(Minimax)
    for position, must_win in claims(count, seed=count):
        data = certificate(position, must_win)
        assert (data is not None) == (outcome(truth(position.game), position) < 1 - must_win)
        if data:
            assert fault(data, position, must_win) is None
            used.update(rule for rule, _ in decoded(data))
    assert min(used[rule] for rule in RULES) >= 5, used


def test_any_small_board_is_certified():
    rng, certified = random.Random(3), 0
    while certified < 150:
        if checker.can_check(game := random_game(rng)):
            position = quiet_position(game, rng.randint(1, 18), rng)
            if game.cells - len(position.beads) > 18 or winning_moves(position, position.turn):
                continue
            for must_win in True, False:
                if data := certificate(position, must_win):
                    assert fault(data, position, must_win) is None, (game, position.fen())
                    certified += 1


@pytest.mark.parametrize(("settings", "empty_cells"), [("connect4", 34), ("n=4", 40)])
def test_long_proofs_are_certified_from_a_small_table(settings, empty_cells):
    """These have many pieces, use both tables, and replace entries."""
    longest = 0
    for position in endings([settings], empty_cells, 12, seed=1):
        for must_win in (True, False) if not winning_moves(position, position.turn) else ():
            if data := certificate(position, must_win):
                assert fault(data, position, must_win) is None
                longest = max(longest, len(data))
    assert longest > 100_000


def test_a_proof_that_is_interrupted_again_and_again_is_certified():
    slices = 0
    for position in endings(["connect4"], 26, 30, seed=2):
        threads, table = solver_for(position.game, 0)
        table.clear()
        threads.begin(bead_cells(position), table, bytearray(1))
        pieces, score = [], 1 if winning_moves(position, position.turn) else None
        while score is None:
            question = methodcaller("certify", 1, pieces.append)
            score, _ = threads.ask(question, 40 + threads.nodes // 16)
        if score < 1:
            assert fault(b"".join(pieces), position, False) is None
            slices += len(pieces)
    assert slices > 50


def test_both_builds_write_and_check_alike():
    assert certification.IS_COMPILED
    for position, must_win in claims(2, seed=7):
        data = certificate(position, must_win)
        assert certificate(position, must_win, UNCOMPILED) == data
        for damaged in [data, data[:-1], data[:9] + data[18:]] if data else []:
            assert fault(damaged, position, must_win, checker) == fault(damaged, position, must_win)


def recoloured(position, rng):
    """The same shape, with two beads of different colours exchanged; None if that makes a line."""
    letters = list(position.fen())
    white, black = (rng.choice([i for i, x in enumerate(letters) if x == c]) for c in "wb")
    letters[white], letters[black] = "b", "w"
    try:
        other = Position.from_fen(position.game, "".join(letters))
    except ValueError:
        return None
    return None if other.is_over else other


def damaged(steps, rng):
    """A step is lost, repeated or moved, or has another rule or argument."""
    steps, index = steps.copy(), rng.randrange(1, len(steps))
    rule, argument = steps[index]
    match rng.randrange(5):
        case 0:
            del steps[index]
        case 1:
            steps.insert(rng.randrange(1, len(steps)), steps[index])
        case 2:
            steps[index] = rng.choice(steps[1:])
        case 3:
            steps[index] = rule, argument ^ 1 << rng.randrange(8 * ARGUMENT_BYTES[rule])
        case 4:
            del steps[index : rng.randrange(index, len(steps))]
    return steps


@pytest.mark.parametrize("count", [2, pytest.param(40, marks=pytest.mark.slow)])
def test_no_damaged_or_borrowed_certificate_proves_a_false_claim(count):
    rng, verdicts = random.Random(count), Counter()
    for position, must_win in claims(count, seed=count):
        truth, data = Minimax(position.game), certificate(position, must_win)
        others = filter(None, (recoloured(position, rng) for _ in range(6)))
        for other in [position, *others] if data else []:
            value = outcome(truth, other)
            for _ in range(8):
                steps = damaged(decoded(data), rng) if rng.random() < 0.8 else decoded(data)
                for claim in True, False:
                    holds = fault(encoded(steps), other, claim) is None
                    verdicts[holds, value < 1 - claim] += 1
    assert not verdicts[True, False]
    assert min(verdicts[True, True], verdicts[False, True], verdicts[False, False]) > 10 * count


@pytest.mark.parametrize("sizes", [(3, 1, 3, 3), (4, 1, 3, 3), (4, 1, 3, 4), (4, 1, 2, 3)])
def test_whatever_the_rules_derive_is_true(sizes):
    """Random steps, not the solver's. Each lemma is tried on every colouring of its shape."""
    game, rng = Game(*sizes), random.Random(1)
    truth, pegs, every = Minimax(game), game.width * game.length, 2**game.cells - 1
    lemmas = checker.Checker(game, 1 << 20)
    lemmas.check(encoded([("slots", 1000)]))
    ends = [64 * 4 * (key // 64) + key % 64 for key in range(4096) if lemmas.line_cells[key]]
    lines = [cells for cells in lemmas.line_cells if cells]
    kept, slots_by_shape, used = set(), {}, Counter()

    def tried(*steps):
        before = vars(lemmas) | {"lines": lemmas.lines.tolist()}
        try:
            lemmas.check(encoded(steps))
        except checker.CertificateError:
            lemmas.lines[0], lemmas.lines[1] = before.pop("lines")
            vars(lemmas).update(before)
            return False
        return True

    def derive():
        cells = range(game.cells)
        heights = [rng.randint(0, game.height) for _ in range(pegs)]
        shape = sum(1 << cell for cell in cells if cell // pegs < heights[cell % pegs])
        rule = rng.choice(["draw", "finish", *["cases", "claim", "share"] * 4])
        if rule == "cases" and tried((rule, shape)):
            options = [("threat", line) for line in ends]
            for move, reply in product(cells, cells):
                slots = slots_by_shape.get(shape | 1 << move | 1 << reply, [])
                options += [("answer", slot << 8 | reply) for slot in slots[-3:]]
            rng.shuffle(options)
            return any(tried(step) and not lemmas.unanswered for step in options) and rule
        arguments = {
            "draw": shape if rng.random() < 0.5 else every,
            "finish": rng.choice(ends),
            "claim": 1 << rng.choice(cells) | 1 << rng.choice(cells) * rng.randrange(2) & ~1,
            "share": rng.choice(cells) << 8 | rng.choice(cells),
        }
        tried(("recall", rng.randrange(len(kept) + 1)))
        return rule in arguments and tried((rule, arguments[rule])) and rule

    for _ in range(5000):
        rule = derive()
        lemma = lemmas.shape, lemmas.used, lemmas.finishing, lemmas.lines[0], lemmas.wins
        if not rule or lemma in kept or not tried(("keep", len(kept))):
            continue
        slots_by_shape.setdefault(lemmas.shape, []).append(len(kept))
        kept.add(lemma)
        free = lemmas.shape & ~lemmas.used & ~lemmas.finishing
        defender = free
        while True:
            prover = lemmas.shape ^ defender
            has_won = any(line & prover == line for line in lines)
            if not has_won and not lemmas.lines[0] & ~lemmas._lines_through(prover, 0):
                assert truth.value(defender, prover) < 1 - lemmas.wins, (rule, lemma)
                used[rule] += 1
            if not defender:
                break
            defender = defender - 1 & free
    assert used["cases"] and used["claim"] + used["share"], used


# Three pegs of two beads, with lines of 3:   3 4 5
#                                             0 1 2
FULL, BOTTOM, TOP = 0b111111, 0 << 8 | 2, 3 << 8 | 5


@pytest.mark.parametrize("build", [certification, checker])
@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([("slots", 2**63)], "too much memory"),
        ([("draw", 1 << 6)], "off the board"),
        ([("draw", 1 << 3)], "has none under it"),
        ([("finish", 0 << 8 | 1)], "no line has these ends"),
        ([("finish", 64 << 8 | 2)], "no such cell"),
        ([("cases", FULL)], "full board"),
        ([("cases", 0b1), ("threat", BOTTOM)], "lack exactly one"),
        ([("cases", 0b111), ("threat", BOTTOM)], "lack exactly one"),
        ([("cases", 0b11), ("threat", BOTTOM), ("keep", 0)], "unanswered"),
        ([("cases", 0b111), ("share", 0 << 8 | 1)], "unanswered"),
        ([("recall", 0)], "slot is empty"),
        ([("cases", 0), ("answer", 1)], "slot is empty"),
        ([("keep", 9)], "no such slot"),
        ([("draw", FULL), ("keep", 0), ("cases", 0b111), ("answer", 3)], "two beads later"),
        ([("draw", 0b1001), ("keep", 0), ("cases", 0), ("answer", 0)], "an unanswered move"),
        ([("draw", 0b110), ("keep", 0), ("cases", 0b11), ("answer", 0)], "on a taken cell"),
        ([("finish", TOP), ("keep", 0), ("cases", 0b1111), ("answer", 4)], "defender's bead"),
        ([("draw", FULL), ("claim", 0b1)], "a cell below"),
        ([("finish", BOTTOM), ("claim", 1 << 3)], "under a claimed one"),
        ([("draw", 0b11111), ("claim", 1 << 3)], "have to play under"),
        ([("draw", FULL), ("share", 3 << 8 | 3)], "are the same"),
        ([("finish", TOP), ("share", 3 << 8 | 4)], "on a shared cell"),
        ([("draw", 0b11111), ("share", 4 << 8 | 5)], "has no bead"),
        ([("draw", FULL), ("share", 0 << 8 | 4)], "lies on the pair"),
        ([("draw", 0b1111), ("share", 1 << 8 | 3)], "plays on top"),
        ([("cases", 0b11011), ("threat", TOP), ("share", 3 << 8 | 4)], "uses a bead"),
        ([], "wrote none"),
        ([("draw", 0b1)], "not about this position"),
        ([("cases", 0)], "leaves a move unanswered"),
        ([("draw", 0)], "lets the defender make a line"),
    ],
)
def test_each_condition_of_the_rules_is_checked(build, steps, cause):
    position = Position("width=3 length=1 height=2 k=3")
    assert cause in fault(encoded(steps), position, False, build)


def test_bytes_that_are_no_steps_are_refused():
    rng, position = random.Random(1), Position("n=4")
    assert "no such rule" in fault(b"\x0a", position, False)
    assert "cut short" in fault(b"\x01\x00", position, False)
    for _ in range(300):
        rules = rng.choices(RULES[1:], k=5)
        steps = [(rule, rng.getrandbits(8 * ARGUMENT_BYTES[rule])) for rule in rules]
        assert fault(encoded(steps), position, False)


def test_the_example_of_the_manual_holds():
    page = (Path(__file__).parents[3] / "docs" / "certificates.md").read_text()
    fen = re.search(r"position fen ([-,wb]+)", page)[1]
    rows = re.findall(r"^\| `(\w+)` \| `([0-9a-f ]+)` \|", page, re.MULTILINE)
    data = b"".join(bytes.fromhex(digits) for _, digits in rows)
    position = Position.from_fen("width=5 length=1 height=4 k=4", fen)
    assert [rule for rule, _ in decoded(data)] == [rule for rule, _ in rows]
    assert data == certificate(position, True)[9:]
    assert fault(data, position, True) is None


ROW = "width={} length=1 height={} k=4"
BUGS = {
    "follow-up with an odd number of loose cells": (
        (FollowUp.upper_bound, "count_bits(self.board.playable & levels) & 1 == 0", "True"),
        ("connect4", "bwbwbw,bb,wwbwbw,-,bwbwwb,wwbbw,bwbw", True),
    ),
    "follow-up claims the loose cells": (
        (FollowUp._claimed, " & ~self.board.playable", ""),
        (ROW.format(5, 5), "bwbw,w,wbw,bb,w", True),
    ),
    "follow-up ends at any threat": (
        (FollowUp._reachable, "claimed & self.board.their", "self.board.their"),
        (ROW.format(6, 4), "bwb,b,w,w,bb,ww", True),
    ),
    "follow-up overlooks open lines": (
        (FollowUp.upper_bound, "~self.board.theirs", "self.board.mine"),
        (ROW.format(5, 5), "bwbwb,w,wbw,bb,w", False),
    ),
    "a subgame with an odd number of loose cells": (
        (FollowUp.settled_pegs, "count_bits(loose) & 1", "False"),
        (ROW.format(5, 5), "ww,bwbwb,wbw,bbwb,wbw", False),
    ),
    "a subgame that the follower must enter": (
        (Subgames.goal, " and self.worker.empty_cells() & 1 == 0", ""),
        ("connect4", "wwb,bbwbbw,wwbwb,bbw,wbwbww,bbwbww,-", False),
    ),
    "a zone whose beads are not checked": (
        (RelevanceZones.hold, "self.words[there + USED] &", "0 &"),
        (ROW.format(5, 5), "bbw,w,ww,bbw,wb", True),
    ),
    "a zone whose lines are not checked": (
        (RelevanceZones.hold, "range(2)", "range(0)"),
        (ROW.format(5, 4), "wbwb,b,ww,-,b", False),
    ),
    "a zone that forgets the later lines": (
        (RelevanceZones.add_later, "|= lines", "|= 0"),
        (ROW.format(5, 4), "bw,w,w,bb,w", False),
    ),
    "a table that ignores zones": (
        (ProofTable._probe_at, " and self._holds(entry)", ""),
        (ROW.format(5, 4), "wbwb,b,ww,-,b", False),
    ),
    "pairing with a bead that is used": (
        (RelevanceZones.pair_off, "bit(reply) | self.board.above", "self.board.above"),
        (ROW.format(6, 4), "bwb,b,w,w,bb,ww", True),
    ),
    "pairing under a later move": (
        (RelevanceZones.pair_off, " | self.board.above(pair)", ""),
        (ROW.format(6, 4), "bwb,b,w,w,bb,ww", True),
    ),
    "pairing with a block that is needed": (
        (RelevanceZones.pair_off, " or self._blocks(move, reply)", ""),
        (ROW.format(5, 5), "-,bb,wb,bwb,wbwww", False),
    ),
    "pairing that the winner must enter": (
        (Solver._refutes_all, "enters_last or ", ""),
        (ROW.format(5, 5), "bwbwb,w,wbw,bb,w", False),
    ),
    "a move that is skipped": (
        (Solver._prove, "end = drop_mirrored(", "end = -1 + drop_mirrored("),
        ("connect4", "bwbbww,wbwwb,w,bwwbbw,bw,wbwbb,wbbw", True),
    ),
}
"""A method, a part of it and what replaces that; and a false claim that the solver then makes."""


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_in_a_rule_of_the_solver_is_caught(monkeypatch, bug):
    (method, right, wrong), (settings, fen, must_win) = BUGS[bug]
    source, changed = textwrap.dedent(getsource(method)), {}
    assert source.count(right) == 1
    exec(source.replace(right, wrong), method.__globals__, changed)
    owner, name = method.__qualname__.split(".")
    monkeypatch.setattr(method.__globals__[owner], name, changed[name])
    # With the moves in a fixed order, tuning the solver cannot hide the bug.
    monkeypatch.setattr(MovePicker, "_weight", lambda *_: 0)
    monkeypatch.setattr(SolverHistory, "priority", lambda *_: 0)
    position = Position.from_fen(settings, fen)
    assert outcome(Minimax(position.game), position) >= 1 - must_win
    assert (data := certificate(position, must_win, UNCOMPILED))
    assert fault(data, position, must_win)
