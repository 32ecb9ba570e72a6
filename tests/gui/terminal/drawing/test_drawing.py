import random

import pytest

from velha_gui.terminal.drawing import layout, perspective
from velha_gui.terminal.drawing.scene import Scene
from velha_gui.terminal.drawing.theme import ASCII, PAINTED, UNICODE
from velha_protocol import Color, Position

SMALL_BOARD = r"""
             |       |       |
             X       |       |
          /  O       |       |    /
         |  1,1  |  2,1  |  3,1  /     level 1      level 2      level 3
       / |       |       |     /   y\x 1  2  3  y\x 1  2  3  y\x 1  2  3
      /  |       |       O    /     1  O  .  .   1  X  .  .   1  .  .  .
     |  1,2  |  2,2  |  3,2  /      2  .  .  O   2  .  .  .   2  .  .  .
   / |       |       |     /        3  . [X] .   3  .  .  .   3  .  .  .
  /  |      [X]      |    /
 /  1,3     2,3     3,3  /
 ------------------------
"""


def picture(position, theme=ASCII, columns=80, rows=19, threats=False, **marks):
    scene = Scene.of(position, **marks)
    scene = scene.with_threats() if threats else scene
    return layout.draw(scene, theme, columns, rows).text().plain


def random_game(game, seed):
    position, chance = Position(game), random.Random(seed)
    while not position.is_over:
        position.push(chance.choice(position.legal_moves()))
    return position


def test_pegs_beside_grids():
    drawn = picture(Position("n=3", "(1,1) (1,1) (3,2) (2,3)"))
    assert f"\n{drawn}\n" == SMALL_BOARD


@pytest.mark.parametrize("game", ["n=2", "n=4", "n=6", "connect4", "width=3 length=5 height=2 k=3"])
def test_no_bead_or_label_hides_another(game):
    position = random_game(game, 1)
    pegs = perspective.draw(Scene.of(position), PAINTED).text().plain
    assert pegs.count("▆▆▆") == len(position.beads)
    assert pegs.count(",") == position.game.width * position.game.length


@pytest.mark.parametrize("theme", [ASCII, UNICODE, PAINTED])
def test_score_four_fits_a_usual_terminal_and_needs_no_colour(theme):
    position = random_game("n=4", 2)
    text = picture(position, theme)
    assert max(map(len, text.splitlines())) <= 80
    assert len(text.splitlines()) <= 19
    assert "4,4" in text
    assert f"*{theme.beads[position.winner].text}*" in text
    assert theme.beads[Color.WHITE].text != theme.beads[Color.BLACK].text


@pytest.mark.parametrize(("game", "columns"), [("n=4", 60), ("n=4", 20), ("n=5", 80)])
def test_narrow_windows_and_large_boards_get_the_grids_alone(game, columns):
    text = picture(Position(game, "(1,1) (1,1)"), columns=columns)
    assert max(map(len, text.splitlines())) <= columns
    assert "|" not in text
    assert (text.count("O"), text.count("[X]")) == (1, 1)


@pytest.mark.parametrize("game", ["n=8", "n=16"])
def test_a_board_too_large_for_the_window_still_shows_the_last_move(game):
    position = Position(game)
    for move in ["(1,1)"] * 7 + ["(2,2)"]:
        position.push(move)
        text = picture(position)
        assert len(text.splitlines()) <= 19
        assert "[X]" in text or "[O]" in text


def test_a_floating_threat_is_marked_on_its_own_level():
    position = Position("n=3", "(1,1) (1,1) (2,1) (2,1)")
    first_row = picture(position, columns=40, threats=True).splitlines()[2]
    assert first_row.split() == ["1", "O", "O", "!O!", "1", "X", "[X]!X!", "1", ".", ".", "."]
