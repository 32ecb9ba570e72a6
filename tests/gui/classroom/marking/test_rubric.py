import pytest

from velha_gui.classroom.marking.rubric import SHIPPED, read_rubric
from velha_gui.errors import InputError
from velha_gui.language import Language
from velha_protocol import Game


def rubric_from(tmp_path, text):
    (path := tmp_path / "rubric.toml").write_text(text)
    return read_rubric(str(path))


def test_the_classic_rubric_has_its_five_two_and_three_points():
    points = {key: each.points for key, each in read_rubric("classic").requirements.items()}
    game = ("board", "not-a-number", "taken", "out-of-range", "ending")
    groups = game, ("preference", "winner"), ("wins", "blocks")
    assert [sum(points.pop(key) for key in group) for group in groups] == [5, 2, 3]
    assert not points


def test_the_keys_of_the_3d_rubric():
    keys = ["sizes", "colours", "board", "bad-input", "ending", "depth", "strength"]
    assert list(read_rubric("3D").requirements) == keys


@pytest.mark.parametrize("name", SHIPPED)
def test_our_titles_are_translated(name):
    tr = Language("pt")
    assert all(tr(each.title) != each.title for each in read_rubric(name).requirements.values())


def test_a_rubric_reads_as_people_type_it(tmp_path):
    typed = '[My_Check]\r\nPoints = "1,5"\r\nCheck = "Bad Input"\r\ninputs = "Word"\r\n'
    clean = '[my-check]\npoints = 1.5\ncheck = "bad-input"\ninputs = ["word"]\n'
    assert rubric_from(tmp_path, typed) == rubric_from(tmp_path, clean)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs from 1 to 50 tables"),
        ("[wins\n", "not valid TOML"),
        ("[wins]\n", r"\[wins\]: it needs points"),
        ("[wins]\npoints = 0", "have no points"),
        ("[wins]\npoints = -1", "points needs a number from 0 to 1000"),
        ("[wins]\npoints = nan", "points needs a number"),
        ("[wins]\npoint = 1", "did you mean points"),
        ("[extra]\npoints = 1", "it needs a check"),
        ('[extra]\npoints = 1\ncheck = "block"', "did you mean blocks"),
        ("[bad-input]\npoints = 1", "it needs inputs"),
        ('[bad-input]\npoints = 1\ninputs = ["words"]', "did you mean word"),
        ('[bad-input]\npoints = 1\nlines = ["a\\nb"]', "lines needs a list"),
        ("[sizes]\npoints = 1\nsizes = [17]", "sizes needs a list of numbers from 2 to 16"),
        ("[depth]\npoints = 1\ndepths = []", "depths needs a list"),
        ("[strength]\npoints = 1\npass-at = 12", "pass-at cannot be above full-at"),
        ('[rest]\npoints = 1\ncheck = "wins"', "other than rest and remark"),
        ('[[requirement]]\nkey = "wins"', "begin each requirement with"),
        ('game = "chess"\n[wins]\npoints = 1', "unknown game"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        rubric_from(tmp_path, text)


def test_a_rubric_must_fit_the_game(tmp_path):
    classic, cube = Game.parse("classic"), Game.parse("n=5")
    assert read_rubric("3d").board_among([classic, cube]) == cube
    with pytest.raises(InputError, match="is for game=classic, but the class plays n=5"):
        read_rubric("classic").board_among([cube])
    with pytest.raises(InputError, match=r"\[sizes\]: only a cube"):
        rubric_from(tmp_path, "[sizes]\npoints = 1").board_among([classic])


def test_strength_needs_more_games_the_more_it_counts(tmp_path):
    alone = rubric_from(tmp_path, "[strength]\npoints = 1").requirements["strength"]
    assert alone.check.fewest_games == 351
    assert read_rubric("3d").requirements["strength"].check.fewest_games == 16
