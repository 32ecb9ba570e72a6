"""What a report tells each student, and what it does with the files that are in its folder."""

import json

import pytest

from gui.classroom.stored_class import StoredClass
from gui.results.made_up import game

ABC = {"Ana": "2301", "Bia": "2302", "Caio": "2303"}
NOT_FINAL = "The event is not complete, so these results are not final."


@pytest.fixture
def final(tmp_path):
    return StoredClass(tmp_path / "final")


@pytest.mark.parametrize("played", [1, 5])
def test_half_an_event_gives_no_places_and_every_page_says_so(final, played):
    records = final.store(ABC)
    final.report("--feedback")
    final.store(ABC, records[:played])
    final.report("--feedback", "--anonymous")
    for page in final.folder.rglob("*.html"):
        assert NOT_FINAL in final.words(page)
        assert "Place " not in final.words(page)
    final.store(ABC, records)
    final.report("--feedback")
    assert "Place 1 of 3" in final.words("feedback/ana-2301.html")
    assert NOT_FINAL not in final.words("feedback/ana-2301.html")


@pytest.mark.parametrize("options", [[], ["--anonymous"]])
def test_any_report_removes_the_feedback_of_other_results(final, options):
    final.store(ABC)
    final.report("--feedback")
    final.report(*options)
    assert len(list(final.folder.glob("feedback/*"))) == 3
    final.store(dict(reversed(ABC.items())))
    assert "Removed, as out of date: feedback/" in final.report(*options)
    assert list(final.folder.glob("feedback/*")) == []


def test_an_anonymous_report_of_other_results_is_removed(final):
    records = final.store(ABC)
    final.report("--anonymous")
    final.report("--feedback")
    assert len(list(final.folder.glob("anonymous/*"))) == 3
    final.store(ABC, records[:2])
    final.report("--feedback")
    assert list(final.folder.glob("anonymous/*")) == []


@pytest.mark.parametrize(
    "name", ["standings.csv", "games.pgn", "report.html", "feedback/ana-2301.html"]
)
def test_an_edited_file_is_kept_and_the_new_one_goes_beside_it(final, name):
    final.store(ABC)
    final.report("--feedback")
    path, beside = final.folder / name, final.folder / name.replace(".", ".new.")
    path.write_bytes(edited := path.read_bytes() + b"well done\n")
    for _ in range(2):
        assert f"The new file is {beside}" in final.report("--feedback")
        assert path.read_bytes() == edited
        assert beside.read_bytes() + b"well done\n" == edited
    path.unlink()
    final.report("--feedback")
    assert (path.exists(), beside.exists()) == (True, False)


def test_an_edited_new_file_is_kept_too(final):
    final.store(ABC)
    names = "standings.csv", "standings.new.csv"
    for name in names:
        final.report()
        (final.folder / name).write_text(name)
    final.report()
    assert final.table("standings.new2.csv")["Bia"]["points"] == "2"
    assert tuple(map(final.text, names)) == names


def test_a_share_of_the_points_is_not_offered_as_a_grade(final):
    final.store(ABC)
    final.report("--feedback")
    assert [path.name for path in final.folder.rglob("*.csv")] == ["standings.csv"]


def test_files_that_are_not_ours_are_kept(final):
    final.store(ABC)
    for name in "standings.csv", "report.html", "games.pgn":
        (final.folder / name).write_text("the teacher's")
    final.report("--feedback")
    (final.folder / "feedback/copy.html").write_text(final.text("feedback/ana-2301.html"), "utf-8")
    final.report("--feedback")
    assert set(map(final.text, ["standings.csv", "report.html", "games.pgn"])) == {"the teacher's"}
    assert (final.folder / "feedback/copy.html").exists()


def test_the_report_of_the_last_release_is_set_aside_but_not_its_grades(final):
    final.store(ABC)
    page = '<meta name="generator" content="Velha"> a traceback'
    old = {"report.html": page, "feedback/gone.html": page, "games.pgn": "a traceback"}
    (final.folder / "feedback").mkdir()
    for name, text in (old | {"grades.csv": "perhaps edited"}).items():
        (final.folder / name).write_text(text)
    assert "grades.csv is kept, but it is no part of this report" in final.report("--feedback")
    assert {name: final.text(f"replaced/report-1/{name}") for name in old} == old
    assert "traceback" not in final.text("report.html") + final.text("games.pgn")
    assert not (final.folder / "feedback/gone.html").exists()
    assert final.text("grades.csv") == "perhaps edited"


def test_a_bye_and_a_withdrawal_are_said_in_the_pages(final):
    bye = {"name": "Caio", "points": 2}
    records = [game("Ana", "Bia", round=1, bye=bye), game("Bia", "Ana", "0-1", round=1, bye=bye)]
    records += [game("Bia", "Caio", round=2), game("Caio", "Bia", "0-1", round=2)]
    rounds = [{"pairings": [["Ana", "Bia"]], "bye": "Caio"}, {"pairings": [["Bia", "Caio"]]}]
    swiss = {"rounds": 2, "pairings": rounds, "arrivals": [list(ABC)]}
    final.store(
        {"Bia": "2302", "Caio": "2303"}, records, **swiss, withdrawn={"Ana": {"id": "2301"}}
    )
    final.report("--feedback", "--anonymous")
    assert final.table()["Ana"]["points"] == "2"
    assert "It was withdrawn." in final.words("feedback/ana-2301.html")
    bye = "The points include 2 for a bye (a round with no opponent)."
    assert bye in final.words("feedback/caio-2303.html")
    for page in "report.html", "anonymous/report.html":
        assert "withdrawn" in final.words(page)
        assert "Bye: points" in final.words(page)


@pytest.mark.parametrize("entry", [{"command": 7}, {"command": [7]}, {"id": [1]}, {"folder": 7}])
def test_a_damaged_entrant_is_named(final, entry):
    final.store(ABC, entrants={"Ana": entry})
    assert "event.json is damaged" in final.report("--feedback", status=1)


@pytest.mark.parametrize("message", ["{field}", "{0}", "{n.x}", "{n[0]}", "{n", "{n:s}"])
def test_a_damaged_finding_is_named(final, message):
    final.store(ABC)
    checks = [{"name": "Ana", "advice": [[message, {"n": 4}]]}]
    (final.folder / "checks.json").write_text(json.dumps({"format": 1, "entrants": checks}))
    assert "checks.json is damaged" in final.report("--feedback", status=1)
    assert not (final.folder / "report.html").exists()


def test_an_event_that_has_lost_all_its_games_keeps_no_report(final):
    final.store(ABC)
    final.report("--feedback", "--anonymous")
    final.store(ABC, [])
    assert "holds no games" in final.report("--feedback", status=1)
    assert not [path for suffix in ("csv", "html") for path in final.folder.rglob(f"*.{suffix}")]


def test_a_read_only_event_keeps_its_pseudonyms_in_the_report(final, tmp_path, monkeypatch):
    final.store(ABC)
    monkeypatch.setattr("os.access", lambda path, _: path != final.folder)  # root may always write
    stored, out, seen = set(final.folder.iterdir()), StoredClass(tmp_path / "out"), set()
    for _ in range(2):
        final.report("--feedback", "--out", out.folder)
        seen.add(out.pseudonym("ana-2301"))
    final.report("--anonymous", "--out", tmp_path / "public")
    assert len(seen) == 1
    assert set(final.folder.iterdir()) == stored
    assert not (tmp_path / "public" / "pseudonyms.json").exists()


def test_too_many_games_for_the_memory_are_refused_with_the_remedy(final, monkeypatch):
    final.store(ABC)
    monkeypatch.setattr("velha_gui.report.files.format_pgn", lambda *_: bytes(1 << 60))
    assert "too many games for the memory" in final.report(status=1)
    assert not (final.folder / "report.html").exists()
