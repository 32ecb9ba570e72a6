import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import needs
from gui.classroom.handing_in import contents, zipped
from gui.running import Referee
from velha_gui.cli.referee.report import report

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
ENGINE = (EXAMPLES / "entrant.py").read_text()


class Teacher:
    def __init__(self, place):
        self.inbox, self.file = place / "inbox", place / "class" / "class.toml"

    def receive(self, student, name, text):
        (folder := self.inbox / f"{student}_assignsubmission_file_").mkdir(
            exist_ok=True, parents=True
        )
        (folder / name).write_text(text)

    def enter(self, *options, status=0):
        return Referee(self.file.parent)("enter", self.inbox, *options, status=status).output

    def edit(self, old, new):
        text = self.file.read_text()
        assert old in text
        self.file.write_text(text.replace(old, new))

    def tables(self, kind="engine"):
        return {table["id"]: table for table in tomllib.loads(self.file.read_text()).get(kind, [])}


@pytest.fixture
def teacher(tmp_path):
    return Teacher(tmp_path)


def test_a_second_run_keeps_corrections_and_takes_what_is_new(teacher):
    teacher.receive("Red_1", "bot.py", ENGINE)
    teacher.receive("Blue_2", "report.pdf", "")
    teacher.receive("Green_3", "bot.py", ENGINE)
    said = teacher.enter()
    assert "yes, as an engine" in said
    assert "no C, C++, Java or Python" in teacher.tables("left-out")["2"]["why"]
    teacher.edit('name = "Red"', 'name = "Team Red"  # as on the roll\nmemory = 99')
    teacher.edit("move-cap = 20", "move-cap = 7")
    teacher.edit('[[engine]]\nname = "Green"', '[[left-out]]\nname = "Green"')
    teacher.receive("Red_1", "bot.py", ENGINE + "# better\n")
    teacher.receive("Blue_2", "bot.py", ENGINE)
    teacher.receive("Late_4", "bot.py", ENGINE)
    said = teacher.enter("--lang", "pt")
    assert "as partidas de: Team Red." in said
    assert "Linguagem" in said
    assert teacher.tables().keys() == {"1", "2", "4"}
    assert teacher.tables()["1"]["memory"] == 99
    assert all(text in teacher.file.read_text() for text in ("# as on the roll", "move-cap = 7"))
    assert (teacher.file.parent / "replaced" / "red-1-1" / "bot.py").read_text() == ENGINE


@pytest.mark.slow
def test_a_newer_submission_replaces_its_games_and_a_corrected_id_its_page(teacher, tmp_path):
    referee, results = Referee(tmp_path / "final"), tmp_path / "final"
    teacher.receive("Red_1", "bot.py", ENGINE)
    teacher.receive("Blue_2", "bot.py", ENGINE)
    teacher.enter()
    teacher.edit("python3 bot.py", "python3 -u bot.py")
    referee("tournament", teacher.file)
    CliRunner().invoke(report, [str(results), "--feedback"])
    (results / "feedback" / "notes.html").write_text("the teacher's own")
    teacher.receive("Red_1", "bot.py", ENGINE + "# better\n")
    teacher.enter()
    teacher.edit('id = "2"', 'id = "22"')
    assert "The earlier games of Red are kept" in referee("tournament", teacher.file).output
    assert "nothing is left to play" in referee("tournament", teacher.file).output
    CliRunner().invoke(report, [str(results), "--feedback"])
    pages = {page.name for page in (results / "feedback").iterdir()}
    assert pages == {"red-1.html", "blue-22.html", "notes.html"}


@pytest.mark.slow
def test_one_may_be_left_out_after_all_others_have_been_mended(teacher):
    teacher.receive("Red_1", "report.pdf", "")
    teacher.enter()
    teacher.receive("Red_1", "bot.py", ENGINE)
    teacher.enter()
    teacher.receive("Blue_2", "report.pdf", "")
    teacher.enter()
    assert (teacher.tables().keys(), teacher.tables("left-out").keys()) == ({"1"}, {"2"})


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("padding", [0, 100_000], ids=["in the class file", "in a submission"])
def test_a_full_disk_stops_the_command_and_changes_nothing(teacher, padding):
    import resource

    teacher.receive("Red_1", "report.txt", "first")
    teacher.enter()
    before = contents(teacher.file.parent)
    teacher.receive("Red_1", "report.txt", "second" + " " * padding)
    teacher.receive("Blue_2", "report.txt", "new")
    with Referee(teacher.file.parent).started(
        *("enter", teacher.inbox),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # or Python would cache half of a module
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (700, 700)),
    ) as process:
        said = process.communicate()[0]
    assert (process.returncode, "File too large" in said, "Traceback" in said) == (1, True, False)
    assert contents(teacher.file.parent) == before
    teacher.enter()
    assert teacher.tables("left-out").keys() == {"1", "2"}


@pytest.mark.slow
@needs.programs("cc")
def test_everybody_is_listed_and_a_document_beside_a_source_does_no_harm(teacher):
    teacher.receive("Red_1", "bot.c", (EXAMPLES / "entrant.c").read_text())
    (next(teacher.inbox.iterdir()) / "report.docx").write_bytes(zipped({"word/document.xml": ""}))
    for name in "D_2304.ipynb", "E_2305.js", "F_2307.py.txt", "g_2308_link.html":
        (teacher.inbox / name).write_text(name)
    (teacher.inbox / "roster.csv").write_text("id,name\n2309,H\n")
    said = teacher.enter()
    assert teacher.tables().keys() == {"1"}
    assert teacher.tables("left-out").keys() == {"2304", "2305", "2307", "2308", "2309"}
    assert said.count("no: It has no C, C++, Java or Python source.") == 4
    assert "no: Nothing was handed in." in said


@pytest.mark.slow
def test_a_roster_corrects_names_and_ids_after_the_tournament(teacher, tmp_path):
    referee = Referee(tmp_path / "final")
    for login in "ana", "bia":
        (teacher.inbox / f"tp1-{login}").mkdir(parents=True)
        (teacher.inbox / f"tp1-{login}" / "bot.py").write_text(f"{ENGINE}# {login}\n")
    teacher.enter()
    referee("tournament", teacher.file)
    roster = "identifier,github_username,name\n2301,ana,Ana\n2302,bia,Ana\n2303,caio,Caio\n"
    (teacher.inbox / "classroom_roster.csv").write_text(roster)
    teacher.enter()
    assert "nothing is left to play" in referee("tournament", teacher.file).output
    CliRunner().invoke(report, [str(referee.out), "--feedback"])
    pages = {path.stem for path in referee.out.glob("feedback/*")}
    assert pages == {"ana-2301", "ana-2-2302", "caio-2303"}


def test_a_roster_that_names_nobody_is_refused(teacher):
    teacher.receive("Red_1", "bot.py", ENGINE)
    (teacher.inbox / "classroom_roster.csv").write_text("identifier,login\n1,red\n")
    assert "github_username" in teacher.enter(status=2)


@needs.programs("cc", "make")
def test_a_makefile_is_used_and_a_compilers_complaint_is_quoted(teacher):
    source = (EXAMPLES / "entrant.c").read_text()
    teacher.receive("Red_1", "bot.c", f"#ifndef MADE\n#error\n#endif\n{source}")
    teacher.receive("Red_1", "Makefile", "robot: bot.c\n\tcc -DMADE bot.c -o robot\n")
    teacher.receive("Blue_2", "bot.c", "int main() { return undeclared_thing; }")
    assert "undeclared_thing" in teacher.enter()
    assert teacher.tables()["1"]["command"] == "./robot"
    assert teacher.tables("left-out")["2"]["why"] == "It does not compile."


def test_a_folder_without_submissions_leaves_nothing_behind(teacher):
    teacher.receive("Red_1", "bot.py", ENGINE)
    shutil.rmtree(next(teacher.inbox.iterdir()))
    assert "holds no folder, archive or source file" in teacher.enter(status=2)
    assert not teacher.file.parent.exists()


@pytest.mark.slow
def test_strict_tells_a_script_that_somebody_is_left_out_or_in_doubt(teacher, tmp_path):
    teacher.receive("Red_1", "bot.py", ENGINE)
    teacher.enter("--strict")
    teacher.receive("Blue_2", "report.pdf", "")
    assert "Entered: 1 of 2" in teacher.enter("--strict", status=3)
    teacher.enter()
    same_id = {
        "Ana_2301/bot.py": ENGINE,
        "Bia_2301/bot.py": f"{ENGINE}# Bia",
        "Caio_2302/a.py": ENGINE,
    }
    (download := tmp_path / "class.zip").write_bytes(zipped(same_id))
    said = Referee(tmp_path / "other")("enter", download, "--strict", status=3).output
    assert "Entered: 3 of 3" in said
