"""Submissions as students write them: each enters, or the evidence is that of its failure."""

import json
import os
import zipfile
from pathlib import Path

import pytest

import needs
from commands import ROOT
from gui.running import Referee
from velha_gui.classroom.building.builds import Builder
from velha_gui.classroom.tryout import Tryout
from velha_gui.language import ENGLISH
from velha_gui.referee.config.settings import EventSettings

EXAMPLES = ROOT / "docs" / "examples"
PYTHON, C = ((EXAMPLES / f"entrant.{suffix}").read_text() for suffix in ("py", "c"))
STUDENT = (Path(__file__).parents[1] / "console" / "programs" / "student.py").read_text()
CONSOLE = STUDENT.replace(" | json.loads(sys.argv[1])", "").replace("len(sys.argv) - 2", "0")
JAVA = "public class Main { public static void main(String[] words) { Board.draw(); } }"
BOARD = "class Board { static void draw() {} }"
IS_SANDBOXED = "--no-sandbox" not in needs.with_or_without_sandbox(["enter"])


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def tried(tmp_path):
    def tried(files):
        settings = EventSettings.parse({"depth": "1", "sandbox": IS_SANDBOXED})
        return Tryout("a", "A", "1", write(tmp_path / "a", files), settings, 0).run()

    return tried


def plays(result):
    assert not result.findings.left_out, result.findings.evidence
    return not result.findings.faults


def choice(result):
    return " ".join(map(ENGLISH.say, result.findings.choice))


@pytest.mark.parametrize(
    ("main", "opens", "file", "workdir"),
    [
        ("work/main.py", "open('book.txt')", "work/book.txt", "work"),
        ("work/main.py", "open('book' + '.txt')", "work/book.txt", "work"),
        ("work/src/main.py", "open('data/book.txt')", "work/data/book.txt", "work"),
        ("src/main.py", "open('../book.txt')", "book.txt", "src"),
        ("src/main.py", "open('book.txt')", "book.txt", None),
        ("work/game/main.py", "from .book import *", "work/game/book.py", "work"),
    ],
)
def test_a_program_runs_where_it_finds_its_files(tried, main, opens, file, workdir):
    result = tried({main: f"{opens}\n{PYTHON}", file: ""})
    assert plays(result)
    assert result.table.get("workdir") == workdir


@pytest.mark.slow
@needs.programs("cc")
def test_a_program_in_an_inner_zip_plays_with_the_file_beside_it(tmp_path):
    opens = '__attribute__((constructor)) void load() { if (!fopen("book.txt", "r")) exit(9); }'
    inbox = write(tmp_path / "inbox", {"B_2302/main.py": PYTHON, "A_2301/notes.txt": ""})
    with zipfile.ZipFile(inbox / "A_2301" / "work.zip", "w") as inner:
        inner.writestr("work/bot.c", f"#include <stdlib.h>\n{C}\n{opens}")
        inner.writestr("work/book.txt", "")
    assert "Entered: 2 of 2" in Referee(tmp_path / "c")("enter", inbox).output
    (final := Referee(tmp_path / "f"))("tournament", tmp_path / "c" / "class.toml")
    assert {game["reason"] for game in final.games} <= {"line", "full"}


@pytest.mark.slow
def test_the_choice_between_two_programs_is_named(tmp_path):
    inbox = write(tmp_path / "inbox", {"A_2301/minimax.py": PYTHON, "A_2301/random_bot.py": PYTHON})
    said = Referee(tmp_path / "c")("enter", inbox).output
    assert "minimax.py was entered, and not: random_bot.py." in said


def test_a_likelier_program_that_fails_is_named_with_its_error(tried):
    result = tried({"minimax.py": f"{{}}['depth']\n{PYTHON}", "random_bot.py": PYTHON})
    assert result.table["command"].endswith("random_bot.py")
    assert "minimax.py was tried first" in choice(result)
    assert "KeyError" in result.findings.evidence


@needs.programs("cc")
@pytest.mark.parametrize("script", ["plot.py", "main.py"])
def test_the_evidence_is_that_of_the_likeliest_program(tried, script):
    broken = {"t1.c": f"{C}\nint f() {{ return undeclared_thing; }}", script: "input(1 / 0)"}
    result = tried(broken)
    assert result.language == "C"
    assert "undeclared_thing" in result.findings.evidence


@pytest.mark.slow
@needs.a_terminal
@pytest.mark.parametrize("survives", ["game != 2", "game % 2"])
def test_the_evidence_is_the_game_in_which_it_crashed(tried, survives, tmp_path, monkeypatch):
    monkeypatch.setitem(globals(), "IS_SANDBOXED", False)  # it counts its games in a file
    counter = json.dumps(str(tmp_path / "games"))
    crash = f"""
    if sum(map(len, pegs.values())) == 6:
        print(file=open({counter}, "a"))
        game = len(open({counter}).read())
        assert {survives}, "the table is full"
    if has_won:"""
    findings = tried({"main.py": CONSOLE.replace("\n    if has_won:", crash)}).findings
    evidence = findings.evidence or "\n".join(findings.faults[0].dialogue)
    assert "the table is full" in evidence


@pytest.mark.slow
@needs.a_terminal
def test_a_program_may_ask_who_runs_it_and_how_wide_its_terminal_is(tried):
    asks = "import getpass, os, pwd\ngetpass.getuser(), pwd.getpwuid(os.getuid())\n"
    assert plays(tried({"main.py": f"{asks}80 / os.get_terminal_size().columns\n{CONSOLE}"}))


@pytest.mark.slow
@needs.programs("cc")
def test_a_large_array_enters(tried):
    assert plays(tried({"bot.c": f"{C}\nint t[20000000] = {{-1}};"}))


@pytest.mark.slow
@needs.a_sandbox
@needs.programs("cc")
@pytest.mark.parametrize("cells", [90_000_000, 200_000_000])
def test_an_array_past_the_limit_has_the_limit_named(tried, cells):
    why = tried({"bot.c": f"{C}\nint t[{cells}] = {{-1}};"}).findings.left_out
    assert "limit of 300 MB" in ENGLISH.say(why)


@needs.a_sandbox
def test_private_files_reach_the_sandbox(tried):
    before = os.umask(0o077)
    try:
        assert plays(tried({"work/main.py": PYTHON}))
    finally:
        os.umask(before)


JUNIT = "import org.junit.jupiter.api.Test;\nclass BoardChecks { @Test void draws() {} }"
TESTED = {
    "JUnit": {"Main.java": JAVA, "Board.java": BOARD, "test/BoardChecks.java": JUNIT},
    "a draft": {"Main.java": JAVA, "Board.java": BOARD, "Draft.java": "class Draft { oops }"},
    "Google Test": {
        "main.cpp": "int draw(); int main() { return draw(); }",
        "board.cpp": "int draw() { return 0; }",
        "checks.cpp": "#include <gtest/gtest.h>\nTEST(Board, Draws) { oops; }",
    },
    "an old copy": {
        "main.c": "int draw(); int main() { return draw(); }",
        **dict.fromkeys(["board.c", "board_old.c"], "int draw() { return 0; }"),
    },
    "pytest": {"main.py": "input('Your move: ')", "test_main.py": "import pytest\nimport main"},
}


@pytest.mark.slow
@needs.programs("cc", "c++", "javac")
@pytest.mark.parametrize("beside", TESTED)
def test_a_test_or_a_draft_beside_the_program_does_no_harm(beside, tmp_path):
    [built] = Builder(write(tmp_path, TESTED[beside]), IS_SANDBOXED).candidates()
    assert (built.name, built.unbuilt) == (next(iter(TESTED[beside])), None)


@pytest.mark.slow
@needs.programs("javac")
def test_an_error_is_not_hidden_by_a_test_beside_it(tried):
    files = {"Main.java": JAVA, "Board.java": "class Board {}", "ATest.java": JUNIT}
    assert tried(files).findings.evidence.startswith("Main.java:1: error")


@pytest.mark.slow
@needs.programs("cc", "c++", "javac", "make")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "files",
    [
        {"main.py": PYTHON},
        {"bot.c": f'#include "bot.h"\n{C}', "bot.h": "// ação\n"},
        {"bot.c": f"#ifdef MADE\n{C}\n#endif", "Makefile": "bot:\n\tcc -DMADE bot.c -o bot\n"},
        {"velha.cpp": next(EXAMPLES.glob("submissions/*/velha.cpp")).read_text("utf-8")},
        {"Main.java": next(EXAMPLES.glob("submissions/*/Main.java")).read_text("utf-8")},
    ],
    ids=["Python", "C", "Makefile", "C++", "Java"],
)
def test_a_source_may_begin_with_a_byte_order_mark(tried, files, encoding):
    assert plays(tried({name: text.encode(encoding) for name, text in files.items()}))


@pytest.mark.slow
def test_a_corrected_entrant_is_checked_again_for_its_page(tmp_path):
    files = {"A_2301/main.py": PYTHON, "B_2302/main.py": f"{PYTHON}# B\n"}
    Referee(tmp_path / "c")("enter", write(tmp_path / "inbox", files))
    file = tmp_path / "c" / "class.toml"
    file.write_text(file.read_text().replace(" main.py", " -u main.py", 1))
    final = Referee(tmp_path / "f")
    assert final("tournament", file).stderr.count("Checking") == 1
    assert "Checking" not in final("tournament", file).stderr
    final("report", final.out, "--feedback")
    pages = [page.read_text("utf-8") for page in final.out.glob("feedback/*.html")]
    assert ["It forfeited none of its trial games." in page for page in pages] == [True, True]


@pytest.mark.slow
@needs.a_terminal
def test_the_reason_is_that_of_a_program_that_has_asked_something(tried):
    asks = "input('Password: ')\nraise SystemExit('No.')"
    result = tried({"main.py": "print('A demonstration') or 0 and input()", "other.py": asks})
    assert result.table["command"].endswith("other.py")
    assert "Password" in result.findings.evidence
