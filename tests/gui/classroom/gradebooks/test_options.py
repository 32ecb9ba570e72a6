"""What `mark` refuses before it plays anything."""

import pytest
from click.testing import CliRunner

from gui.classroom.gradebooks.platforms import canvas_sheet
from velha_gui.cli.referee.mark import mark


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("class.toml --gradebook canvas.csv", "Give --assignment"),
        ("class.toml --gradebook class.toml", "neither Moodle's"),
        ("class.toml --overwrite", "need --gradebook"),
        ("class.toml --event .", "no games.jsonl"),
        ("velha.py --gradebook canvas.csv", "for marking a class file"),
    ],
)
def test_a_mistake_is_named_at_once(tmp_path, monkeypatch, words, error):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "canvas.csv").write_bytes(canvas_sheet({"Quiz (5)": "5", "Velha (6)": "10"}))
    for name in "class.toml", "velha.py":
        (tmp_path / name).touch()
    done = CliRunner().invoke(mark, [*words.split(), "--rubric", "classic", "--out", "marks"])
    assert (done.exit_code, error in done.output) == (2, True), done.output
    assert not (tmp_path / "marks").exists()
