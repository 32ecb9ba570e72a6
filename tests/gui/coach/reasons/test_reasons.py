"""The reason that is given for a mistake: it names the threat, and the board bears it out."""

from collections import Counter

import pytest

from gui.coach.coaching import careless_game, english, reviewed
from velha_gui.coach.counting import count_safe_moves
from velha_gui.coach.judge import Choice
from velha_gui.coach.reasons.finding import explain
from velha_gui.coach.themes import Theme
from velha_protocol import Color, Move, Position
from velha_protocol.rules import after, lines_through, rewound, winning_cells, winning_moves

FORK = "1,1 3,3 2,1 3,4 4,2 1,4 4,3"  # White's bead on (4,1) would be on two lines of three
FLOATS = "2,1 1,1 1,1 3,1 2,1 2,3 3,1"  # White has a threat on (4,1), on level 2
STACKS = "1,4 4,4 3,1 2,4 4,4 2,1 1,4 4,4 4,4 3,3 3,4"
RUNS = "4,2 3,1 2,3 4,3 3,1 4,4 1,3 3,3 1,4"


@pytest.mark.parametrize(
    ("moves", "move", "better", "said"),
    [
        ("1,1 1,4 2,1 2,4 3,1 3,3", "2,2", "4,1", "It missed a win at once, on (4,1) on level 1."),
        ("1,1 1,4 2,1 2,4 3,1", "2,2", "4,1", "It did not block the threat on (4,1) on level 1."),
        (FLOATS, "4,1", "2,2", "It went under the threat on (4,1) on level 2"),
        (FORK, "3,3", "4,1", "It allows (4,1), which makes two threats"),
        (f"{FORK} 3,3", "2,2", "4,1", "It missed (4,1), which makes two threats"),
        (STACKS, "1,2", "2,4", "It allows (2,4), which forces a block just under the threat on"),
        (RUNS, "3,3", "3,2", "It allows a run of threats that starts with (3,2)"),
        (
            f"{FLOATS} 1,4",
            "4,1",
            "4,4",
            "It gave up the threat on (4,1) on level 2, which can now be blocked.",
        ),
    ],
)
def test_the_reason_names_the_threat(judge, moves, move, better, said):
    position = Position("n=4", moves)
    played, better = (
        Choice(each, judge.score(position, each)) for each in map(Move.parse, (move, better))
    )
    assert explain(judge, position, played, better).text(english(position)).startswith(said)


def threatens(position, side, cell):
    return cell in winning_cells(position, side)


def assert_true(position, mistake, reason):
    """Check each sentence by the plain rules."""
    play, threat, move = reason.play, reason.threat, mistake.played.move
    boards = [after(position, *play[:plies]) for plies in range(len(play) + 1)]
    end, mover = boards[-1], position.turn
    assert play[0] in (move, mistake.better.move) or after(position, play[0]).winner
    if threat:
        assert threat.line in lines_through(position.game, threat.cell)
        assert any(threatens(board, threat.side, threat.cell) for board in boards)
    for message, fields in reason.sentences:
        cell, named = fields.get("cell"), fields.get("move")
        if message.startswith("It missed") and named:
            assert named == play[0] != move
            assert threat.side is mover
        if message.startswith("It allows"):
            assert play[:2] == (move, named)
            assert threat.side is mover.other
        if "wins on" in message or "a win at once" in message or "has to go under" in message:
            assert end.winner is threat.side and cell in end.winning_line
        if "makes two threats" in message:
            assert len(winning_moves(boards[-3], threat.side)) >= 2
        if "a run of threats" in message or "forces a block" in message:
            replies = boards[2 if play[0] == move else 1 : -1 : 2]
            assert all(winning_moves(board, threat.side) for board in replies)
        if "forces a block" in message or "stacked" in message or "has to go under" in message:
            assert play[-1] == play[-2]
        if "floating threat" in message:
            made = next(board for board in boards if threatens(board, threat.side, cell))
            assert fields["side"] is threat.side
            assert made is not boards[0] and len(made.peg(threat.peg)) + 1 < cell[2]
            assert "expected play" in message or made is boards[2 if play[0] == move else 1]
        if "did not block" in message:
            assert threatens(position, mover.other, cell) and end.winner is mover.other
        if "went under" in message or "gave up" in message:
            assert position.landing(move) == (*cell[:2], cell[2] - 1)
            assert threatens(position, mover if "gave up" in message else mover.other, cell)
        if "undercuts" in message:
            assert cell[:2] == threat.cell[:2] and cell[2] > threat.level
            assert any(threatens(board, threat.side.other, cell) for board in boards)
        if "could have blocked" in message:
            assert position.landing(named) in threat.line and fields["side"] is mover
        if "It opened" in message:
            assert cell in threat.line and boards[1].landing(move) == cell
        if "favours" in message:
            is_odd = threat.level % 2 == 1
            assert (fields["level"], "odd" in message) == (threat.level, is_odd)
            assert fields["side"] is threat.side is (Color.WHITE if is_odd else Color.BLACK)
        if "does not favour" in message:
            assert fields["side"] is threat.side is list(Color)[threat.level % 2]
            assert position.landing(move) != (*threat.peg, threat.level - 1)
        if "lies on {most}" in message:
            assert fields["most"] == len(lines_through(position.game, cell)) > fields["fewer"]
    counted = boards[1:2] if reason.counted_after else boards
    assert not reason.count or reason.count in map(count_safe_moves, counted)


@pytest.mark.parametrize(
    ("game", "games", "kinds"),
    [
        ("width=5 length=1 height=4 k=4", 2, 1),
        pytest.param("connect4", 6, 3, marks=pytest.mark.slow),
        pytest.param("n=4", 30, 7, marks=pytest.mark.slow),
    ],
)
def test_every_sentence_of_every_reason_is_true(judge, solver, game, games, kinds):
    themes = Counter()
    for seed in range(games):
        end = careless_game(solver, seed, game, slips=0.3 if seed % 3 == 0 else 0.03)
        for mistake, reason in reviewed(judge, end).reasons.items():
            assert_true(rewound(end, mistake.ply), mistake, reason)
            themes[reason.theme] += 1
    assert len(set(themes) & set(Theme)) >= kinds
