"""Who may see what."""

import json
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest

from commands import ROOT
from gui.classroom.marked import Teacher, result, student
from gui.classroom.stored_class import StoredClass
from gui.results.made_up import game
from gui.running import Referee
from velha_gui.classroom.marking.marks import Evidence
from velha_gui.language import Phrase
from velha_gui.report.stored_games import StoredGames

ABC = {"Ana": "2301", "Bia": "2302", "Caio": "2303"}
SHARED = ("report.html", "standings.csv", "games.pgn")
TELLTALE = """
import sys
who, fault = sys.argv[1:3]
print(f"stderr-{who}", file=sys.stderr, flush=True)
if fault == "absent":
    raise RuntimeError(f"raised-{who}")
for line in sys.stdin:
    command, *words = line.split()
    if command == "velha":
        print(f"id name engine-{who}\\nid author author-{who}")
        print(f"option name Own type string default default-{who}\\nvelhaok")
    elif command == "isready":
        print(f"stdout-{who}\\nreadyok")
    elif command == "position":
        moves = [word for word in words if word.startswith("(")]
    elif command == "go":
        print(f"info score cp 1 string info-{who}")
        if len(moves) > 1 and fault == "crash":
            raise RuntimeError(f"raised-{who}")
        if len(moves) > 1 and fault == "nonsense":
            print(f"bestmove move-{who}")
        else:
            pegs = (f"({x},{y})" for x in (1, 2, 3) for y in (1, 2, 3))
            print("bestmove", next(peg for peg in pegs if peg not in moves))
    sys.stdout.flush()
"""


@pytest.fixture
def final(tmp_path):
    return StoredClass(tmp_path / "final")


def readable(path):
    """A file's name and content. Its scripts are `data:` URLs, which are decoded too."""
    return f"{path.name} {unquote(path.read_text('utf-8'))}".lower()


@pytest.mark.slow
def test_every_marker_reaches_only_those_who_may_see_it(final, tmp_path):
    faults = {"qxa": "none", "qxb": "crash", "qxc": "nonsense", "qxd": "absent", "qxe": "absent"}
    lines = ['game = "classic"', "opening-plies = 0", "depth = 1", "sandbox = false"]
    for who, fault in faults.items():
        (folder := tmp_path / f"path-{who}").mkdir()
        (folder / f"file-{who}.py").write_text(TELLTALE)
        command = f'"{Path(sys.executable).as_posix()}" file-{who}.py {who} {fault}'
        lines += ["[[engine]]", f'name = "name-{who}"', f'id = "id-{who}"']
        lines += [f'folder = "{folder.name}"', f"command = '{command}'"]
        lines += [f'options = {{ Own = "option-{who}" }}']
    (tmp_path / "class.toml").write_text("\n".join(lines))
    Referee(final.folder)("tournament", tmp_path / "class.toml")
    final.report("--feedback", "--anonymous")

    for name in SHARED:
        assert "-qx" not in readable(final.folder / name).replace("name-qx", "")
    assert {path.name for path in (final.folder / "anonymous").iterdir()} == set(SHARED)
    for path in (final.folder / "anonymous").iterdir():
        assert "-qx" not in readable(path)
    pages = {who: readable(final.folder / f"feedback/name-{who}-id.html") for who in faults}
    for reader, page in pages.items():
        assert [who for who in faults if f"-{who}" in page] == [reader]
    assert "raised-qxb" in pages["qxb"]
    assert "move-qxc" in pages["qxc"]
    assert final.words("feedback/name-qxd-id.html").count("raised-qxd") == 8  # of 8 games
    assert "raised-qxb" in "".join(map(readable, (final.folder / "faults").iterdir()))


def test_no_text_of_a_record_is_copied(final):
    keys = "id pair round opening times scores fault absent unable late stray out_of_turn note date"
    records = [
        game("Ana", "Bia", reason="crash", detail="secret", **dict.fromkeys(keys.split(), value))
        for value in ("secret", ["secret"] * 4, {"white": "secret", "secret": 1})
    ]
    final.store(ABC, records)
    final.report("--feedback", "--anonymous")
    told = [path.name for path in final.folder.rglob("*.*") if "secret" in readable(path)]
    assert sorted(told) == ["bia-2302.html", "games.jsonl"]


def test_where_both_were_absent_neither_reads_the_joined_causes(final):
    absent = {"white": "crash", "black": "crash"}
    both = game("Ana", "Bia", "*", "unfinished", absent=absent, detail="secret a; secret b")
    final.store(ABC, [both])
    final.report("--feedback")
    for page in "ana-2301", "bia-2302":
        assert "Game 1, against Entrant" in final.words(f"feedback/{page}.html")
        assert "secret" not in final.text(f"feedback/{page}.html")


def test_a_students_games_unmask_nobody_in_the_anonymous_report(final):
    final.store(ABC)
    final.report("--feedback", "--anonymous")
    published, own = final.games("anonymous/report.html"), final.games("feedback/ana-2301.html")
    pseudonym = final.pseudonym("ana-2301")
    assert len(own) == 4
    for number, (players, moves) in own.items():
        assert published[number] == ([pseudonym if n == "Ana" else n for n in players], moves)
    in_order = [sorted(players) for _, (players, _) in sorted(published.items())]
    assert in_order == sorted(in_order)


def test_the_anonymous_standings_are_the_same(final):
    bye = {"name": "Caio", "points": 2}
    records = [
        game("Ana", "Bia", reason="time", round=1, bye=bye, times=[1, 2, 3, 4], late={"white": 2})
    ]
    records.append(
        replace(
            game("Caio", "Ana", "0-1", "illegal", round=2, unable={"black": "illegal"}), moves=()
        )
    )
    final.store({"Bia": "2", "Caio": "3"}, records, arrivals=[["Ana", "Bia", "Caio"]])
    named, hidden = (
        json.loads(final.report("--json", *more).partition("\nWrote")[0])
        for more in ([], ["--anonymous"])
    )

    def figures(results):
        return sorted(
            json.dumps(row | {"name": "", "elo": round(row["elo"] or 0), "elo_error": None})
            for row in results["standings"]
        )

    assert figures(named) == figures(hidden)
    assert hidden["complete"] == named["complete"]


def test_pseudonyms_outlast_late_entry_withdrawal_and_corrections(final):
    final.store(ABC)
    final.report("--feedback")
    ana, bia, caio = map(final.pseudonym, ("ana-2301", "bia-2302", "caio-2303"))
    final.store({"Abel": "2300", "Beatriz": "2302", "Ana": "2310"})
    final.report("--feedback", "--anonymous")
    assert (final.pseudonym("ana-2310"), final.pseudonym("beatriz-2302")) == (ana, bia)
    assert final.pseudonym("abel-2300") not in (ana, bia, caio)
    final.store(ABC)
    final.report("--anonymous", "--out", final.folder / "site")
    assert list(final.table("site/standings.csv")) == [ana, bia, caio]


def test_pseudonyms_follow_from_nothing_that_is_known(tmp_path):
    def pseudonyms(folder):
        (event := StoredClass(tmp_path / folder)).store({name: name for name in "abcdef"})
        event.report("--anonymous")
        return list(event.table("anonymous/standings.csv"))

    assert pseudonyms("one") != pseudonyms("other")


@pytest.mark.slow
@pytest.mark.parametrize("format_", ["swiss", "round-robin"])
def test_pairings_and_colours_do_not_follow_from_the_names_alone(format_, tmp_path):
    def first_round(out, comment):
        program = (ROOT / "docs" / "examples" / "entrant.py").read_text()
        (tmp_path / "bot.py").write_text(f"{program}# {comment}")
        referee = Referee(tmp_path / out)
        referee("tournament", tmp_path / "class.toml", "--format", format_)
        return [(each["white"], each["black"]) for each in referee.games if each["round"] == 1]

    tables = "".join(f'[[engine]]\nname = "{n}"\ncommand = "python3 bot.py"\n' for n in "abcdefg")
    (tmp_path / "class.toml").write_text(f"games = 1\ndepth = 0\nsandbox = false\n{tables}")
    games = first_round("one", "5eed")
    assert games == first_round("same", "5eed") != first_round("other", "c0de")
    assert format_ == "swiss" or set(Counter(white for white, _ in games).values()) == {3}


def test_namesakes_are_told_apart_without_an_id(final):
    """Velha 0.1 put the second one's id in their name."""
    final.store({"Ana": "2301", "Ana (2302)": "2302", "Caio": "2303"})
    final.report("--feedback", "--anonymous")
    assert len(final.table("standings.csv")) == 3
    sent = [*final.folder.glob("feedback/*"), *final.folder.glob("anonymous/*")]
    told = [
        path for path in [*sent, *map(final.folder.joinpath, SHARED)] if "2302" in readable(path)
    ]
    assert [path.parent.name for path in told] == ["feedback"]
    assert "Place 2 of 3" in final.words(told[0])
    assert told[0].name.startswith("ana-")


def test_swapped_ids_do_not_swap_the_findings(final):
    final.store({"Ana": "2302", "Bia": "2301"})
    checks = [{"name": name, "id": ABC[name], "evidence": f"of {name}"} for name in ("Ana", "Bia")]
    (final.folder / "checks.json").write_text(json.dumps({"format": 1, "entrants": checks}))
    final.report("--feedback")
    assert "of Bia" not in final.text("feedback/ana-2302.html")
    assert len(list(final.folder.glob("feedback/*"))) == 2


def test_a_left_out_namesake_gets_none_of_the_others_games(final):
    final.store(ABC)
    checks = [{"name": "Ana", "id": "2304", "left_out": ["It does not compile.", {}]}]
    (final.folder / "checks.json").write_text(json.dumps({"format": 1, "entrants": checks}))
    final.report("--feedback")
    assert "Place 1 of 3" in final.words("feedback/ana-2301.html")
    assert "did not play. It does not compile." in final.words("feedback/ana-2304.html")
    assert "Entrant " + final.pseudonym("bia-2302")[-3:] not in final.text("feedback/ana-2304.html")


def test_the_anonymous_report_never_joins_files_with_names(final, tmp_path):
    final.store(ABC)
    final.report("--feedback", "--out", tmp_path / "marks")
    for folder in final.folder, tmp_path / "marks":
        assert "real names" in final.report("--anonymous", "--out", folder, status=2)


def test_what_goes_back_with_a_mark_tells_of_that_student_alone(final, tmp_path):
    def marked(who):
        seen = Evidence(Phrase(f"text-{who}"), "classic", "white", "(1,1)", [f"printed-{who}"])
        requirements = {"wins": result(0, 3, seen, remark=f"remark-{who}")}
        notes = [Phrase("for-the-teacher")]
        return student(f"name-{who}", f"id-{who}", requirements=requirements, notes=notes)

    everybody, teacher = ("qxa", "qxb", "qxc"), Teacher(tmp_path)
    final.store({f"name-{who}": f"id-{who}" for who in everybody})
    teacher.hand_back(list(map(marked, everybody)), event=StoredGames(final.folder, print))
    for reader in everybody:
        stem = f"name-{reader}-id"
        for name in f"feedback/{stem}.html", f"gradescope/{stem}/results.json":
            sent = readable(teacher.out / name)
            assert [who for who in everybody if f"-{who}" in sent] == [reader]
            assert all(f"{part}-{reader}" in sent for part in ("text", "printed", "remark"))
            assert "for-the-teacher" not in sent
    assert "for-the-teacher" in readable(teacher.out / "overview.html")
