"""Which program is built; and Java, whose compiler takes a single encoding."""

import subprocess

import pytest

import needs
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
