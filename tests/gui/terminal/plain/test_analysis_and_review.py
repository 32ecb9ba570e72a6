"""`--analyse` through a pipe, and the review."""

import re
from pathlib import Path

from gui.playing import piped


def test_analysis_ends_by_itself_once_every_move_is_proved():
    done = piped("--game", "classic", "--analyse", "1", "--movetime", 600_000)
    results = dict(re.findall(r"^(\d) +(draws|loses)", done.stdout, re.MULTILINE))
    assert results == dict.fromkeys("2346789", "loses") | {"5": "draws"}
    assert done.stdout.endswith("Best move: 5. Every move is proved.\n")


def test_analysis_of_a_fen_ranks_every_peg_up_to_a_limit():
    done = piped("--analyse", "-,w,w,w/-,b,b,-/-,-,-,-/b,-,-,-", "--depth", 1)
    rows = re.findall(r"^(\(\d,\d\)) +(.*)", done.stdout, re.MULTILINE)
    assert len(dict(rows)) == len(rows) == 16
    assert rows[0] == ("(1,1)", "wins in 1")
    assert "\x1b" not in done.stdout


def test_mirror_images_get_one_score():
    output = piped("--analyse", "1,1 4,4", "--nodes", 20_000).stdout
    scores = dict(re.findall(r"^\((\d,\d)\) +(\S+)", output, re.MULTILINE))
    assert len(scores) == 16
    assert all(scores[peg] == scores[peg[::-1]] for peg in scores)


def test_a_finished_position_has_a_verdict_and_no_analysis():
    assert "White wins!" in piped("--n", 2, "--analyse", "1,1 2,2 1,2").stdout


def test_loading_a_finished_game_reviews_it():
    Path("game.txt").write_text("classic\n1 2 5 9 4 6 7")
    review = piped("--load", "game.txt").stdout.partition("The score after each move")[2]
    assert re.search(r"1\. 1 +draw +2\?\? +\+win", review)
    assert "Move 1 lost the game: 0 played 2. Better was 5: draws." in review


def test_every_score_of_a_review_is_whites():
    Path("game.txt").write_text("classic\n1 2 9 5 7 8")
    review = piped("--load", "game.txt").stdout
    assert "Move 3 lost the game: X played 7. Better was 8: draws." in review
    assert re.search(r"A mistake at move 2: X played 9. Better was \d: \+win", review)
    Path("game.txt").write_text("classic\n1 5 2 3 9 8 4 7")
    assert re.search(r"0 played 8. Better was \d: -win", piped("--load", "game.txt").stdout)
