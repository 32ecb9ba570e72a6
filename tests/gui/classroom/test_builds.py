"""Which program is built; and Java, whose compiler takes a single encoding."""

import subprocess

import pytest

import needs
from gui.classroom.test_tryout import write
from velha_gui.classroom.building.builds import Builder

MAIN = """package jogo;
public class Main {
    public static void main(String[] arguments) {
        System.out.println((int) 'ç' + " " + Peg.posição + " " + Bead.cor);
    }
}
"""


@needs.programs("javac", "java")
def test_each_java_source_may_have_its_own_encoding(tmp_path):
    (package := tmp_path / "src" / "jogo").mkdir(parents=True)
    sources = {
        "Main (1).java": MAIN.encode("utf-8-sig"),
        "Peg.java": "package jogo; class Peg { static int posição = 'ã'; }".encode("cp1252"),
        "Mac.java": "package jogo; class Mac { int posição; }".encode("mac_roman"),
        "Dos.java": "package jogo; class Dos { int posição; }".encode("cp850"),
        "Bead.java": "package jogo; class Bead { static int cor = '●'; }".encode(),
    }
    for name, source in sources.items():
        (package / name).write_bytes(source)
    [built] = Builder(tmp_path, sandboxed=False).candidates()
    printed = subprocess.check_output(built.command, cwd=tmp_path / built.workdir, text=True)
    assert printed.split() == [str(ord(letter)) for letter in "çã●"]
    assert {path.name: path.read_bytes() for path in package.iterdir()} == sources


@needs.programs("javac")
def test_a_java_error_names_the_students_own_file(tmp_path):
    (tmp_path / "Main.java").write_text(MAIN, "cp1252")
    [built] = Builder(tmp_path, sandboxed=False).candidates()
    assert built.unbuilt.evidence.startswith("Main.java:4: error")


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("20260430/main.py", "20260501/main.py"),
        ("12-30-2025/main.py", "01-02-2026/main.py"),
        ("04-30-2026/main.py", "05-01-2026/main.py"),
        ("sent 30.04.2026/main.py", "sent 01.05.2026/main.py"),
        ("submission 9/src/main.py", "submission 10/src/main.py"),
        ("bot_v1.py", "bot_v2.py"),
        ("main.py", "main (1).py"),
    ],
)
def test_of_two_versions_the_later_comes_first_though_it_is_shorter(tmp_path, older, newer):
    for name, text in (older, "move = input('The longer one')"), (newer, "move = input()"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert Builder(tmp_path, sandboxed=False).names == [newer, older]


@needs.programs("cc")
def test_a_version_is_built_without_the_files_of_the_version_beside_it(tmp_path):
    for number in 1, 2:
        (folder := tmp_path / f"sent {number}").mkdir()
        (folder / "main.c").write_text("int version(); int main() { return version(); }")
        (folder / "version.c").write_text(f"int version() {{ return {number}; }}")
    built = next(Builder(tmp_path, sandboxed=False).candidates())
    assert subprocess.call(built.command, cwd=tmp_path / built.workdir) == 2


def first_built(folder, files):
    return next(Builder(write(folder, files), sandboxed=False).candidates())


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"main.c": "#include <tchar.h>\nint main() {}"}, "tchar.h, which only Windows has"),
        ({"main.c": '#include "lost.h"\nint main() {}'}, "lost.h, which is neither among"),
        ({"main.py": "import board\ninput()", "board.py": "import msvcrt"}, "only Windows"),
        ({"main.py": "import no_such_library\ninput()"}, "no_such_library, which is neither"),
        ({"main.py": "print 'Your move'"}, "Python 2"),
        ({"main.py": "import tkinter\ntkinter.mainloop()"}, "in a window (tkinter)"),
    ],
)
@needs.programs("cc")
def test_a_program_that_cannot_run_here_gets_the_true_reason(tmp_path, files, why):
    assert why in str(first_built(tmp_path, files).unbuilt)


def test_a_script_needs_no_guard_even_if_another_imports_it(tmp_path):
    files = {
        "play.py": "import board\nwhile board.SIZE: move = input('posição')".encode("cp1252"),
        "board.py": "SIZE = int('3')",
        "unused.py": "def main(): input('move')",
        "benchmark.py": "import play\nprint(1)",
    }
    assert "unused.py" not in Builder(write(tmp_path, files), sandboxed=False).names
    built = first_built(tmp_path, files)
    assert built.name == "play.py"
    assert (
        "posição".encode()
        in subprocess.run(
            built.command, cwd=tmp_path, input=b"", capture_output=True, check=False
        ).stdout
    )


@pytest.mark.slow
@needs.programs("javac", "java")
def test_java_is_built_without_the_classes_of_another_program(tmp_path):
    main = "class Game { public static void main(String[] w) throws Exception { System.in.read(); "
    files = {
        "Game.java": main + "new Board(); } }",
        "Parts.java": "class Board {}",
        "Window.java": "import javafx.stage.Stage; class Window { void main(String[] w) {} }",
        "Button.java": "import javafx.stage.Stage; class Button {}",
        "v1/Board.java": "class Board { oops }",
    }
    built = first_built(tmp_path, files)
    assert (built.name, built.unbuilt) == ("Game.java", None)


@needs.programs("cc")
def test_an_old_copy_does_not_stand_in_for_a_broken_file(tmp_path):
    files = {
        "main.c": "int draw(); int main() { return draw(); }",
        "board.c": "int draw() { return oops; }",
        "board_old.c": "int draw() { return 0; }",
    }
    assert "oops" in first_built(tmp_path, files).unbuilt.evidence


@needs.programs("cc")
def test_a_program_may_use_openmp(tmp_path):
    files = {"main.c": "#include <omp.h>\nint main() { return 3 + omp_get_thread_num(); }"}
    assert subprocess.call(first_built(tmp_path, files).command, cwd=tmp_path) == 3


@needs.programs("cc")
def test_a_header_may_be_included_in_another_letter_case(tmp_path):
    files = {"main.c": '#include "board.h"\nint main() { return N; }', "inc/Board.h": "#define N 3"}
    assert subprocess.call(first_built(tmp_path, files).command, cwd=tmp_path) == 3
