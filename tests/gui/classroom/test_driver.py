"""`enter --driver`, with the example drivers and with functions as students hand them in."""

import shutil
import tomllib
from pathlib import Path

import pytest
import tomlkit

import needs
from gui.classroom.test_tryout import EXAMPLES, IS_SANDBOXED, choice, plays, write
from gui.running import Referee
from velha_gui.classroom.building.driver import Driver
from velha_gui.classroom.submissions.sources import Sources
from velha_gui.classroom.tryout import Tryout
from velha_gui.language import ENGLISH
from velha_gui.referee.config.settings import EventSettings

PYTHON, C, JAVA = (each.read_text() for each in sorted(EXAMPLES.glob("functions/*/[pP]layer.*")))
NOISE = 'printf("bestmove (9,9)"); fflush(stdout);'
NOISY_C = "#include <stdio.h>\n" + C.replace("    for (int z", f"{NOISE} for (int z")


@pytest.fixture
def driver(tmp_path):
    return shutil.copytree(EXAMPLES / "driver", tmp_path / "driver")


@pytest.fixture
def tried(tmp_path, driver):
    def tried(files, n="4"):
        settings = EventSettings.parse({"n": n, "depth": "1", "sandbox": IS_SANDBOXED})
        folder = write(tmp_path / "a", files)
        return Tryout("a", "A", "1", folder, settings, 0, Driver.read(driver)).run()

    return tried


@pytest.mark.slow
@needs.programs("cc", "javac")
def test_the_example_functions_play_a_championship(tmp_path, driver):
    said = Referee(tmp_path / "c")("enter", EXAMPLES / "functions", "--driver", driver).output
    assert said.count("yes, as an engine\n") == 3
    (final := Referee(tmp_path / "f"))("tournament", tmp_path / "c" / "class.toml")
    assert [game["reason"] for game in final.games] == ["line"] * 6


HANDED_IN = {
    "prints": {"player.py": f"print('hello', end='', flush=True)\n{PYTHON}"},
    "in a subfolder": {"work/src/player.py": PYTHON, "work/plot.py": "", "old/player.py": "oops"},
    "its own main": {"a/bot.c": f"{NOISY_C}\nint main() {{ main(); }}", "a/draft.c": "oops"},
    "C++": {"bot.cpp": f"{NOISY_C}\nint main() {{ }}"},
    "extern C": {"bot.cpp": f'extern "C" {C}'},
    "a method called main": {
        "bot.cpp": "struct A { int main() { return 3; } };\n"
        + C.replace("{", "{ if (A().main() != 3) return;", 1)
    },
    "a package": {
        "src/game/Player.java": f"package game; {JAVA}",
        "src/game/Window.java": "package game; import javafx.stage.Stage; class Window {}",
    },
}


@pytest.mark.slow
@needs.programs("cc", "c++", "javac")
@pytest.mark.parametrize("kind", HANDED_IN)
def test_a_function_enters_as_it_was_handed_in(tried, kind):
    assert plays(tried(HANDED_IN[kind]))


@pytest.mark.slow
@needs.programs("cc", "javac")
@pytest.mark.parametrize("files", [{"bot.c": C}, {"Player.java": JAVA}])
def test_an_example_driver_refuses_a_board_that_it_does_not_know(tried, files):
    assert tried(files, n="5").findings.faults[0].detail == "the engine refused: only n=4"


@pytest.mark.slow
def test_a_starter_file_wins_and_the_students_copy_is_kept(tried, driver, tmp_path):
    (driver / "rules.py").write_text("FAIR = True")
    result = tried({"player.py": f"from rules import FAIR\n{PYTHON}", "rules.py": "changed"})
    assert plays(result)
    assert "in place of its own: rules.py." in choice(result)
    assert (tmp_path / "a" / "rules.py").read_text() == "changed"


def test_a_copy_of_a_starter_folder_is_not_taken_for_the_students_work(driver, tmp_path):
    starter = {"lib/rules.py": "def is_full(): pass\ndef lines(): pass\ndef winner(): pass"}
    sources = Sources(write(tmp_path / "a", {"player.py": PYTHON, **starter}))
    assert [place.home for place in Driver.read(write(driver, starter)).places(sources)] == [Path()]


@pytest.mark.slow
def test_a_driver_may_speak_the_protocol_with_input_and_print(tried, driver):
    (driver / "driver.py").write_text("""
from player import choose
while (words := input().split()) != ["quit"]:
    if words[0] == "isready": print("readyok")
    if words[0] == "position": moves = words[2:]
    if words[0] == "go": print("bestmove", choose(moves))
""")
    student = """
def choose(moves):
    print("thinking")
    pegs = (f"({x},{y})" for x in "1234" for y in "1234")
    return next(peg for peg in pegs if moves.count(peg) < 4)
"""
    assert plays(tried({"player.py": student}))


def test_the_teachers_own_solution_does_not_play_for_a_student(tried, driver):
    (driver / "player.py").write_text(PYTHON)
    why = tried({"player.py": PYTHON, "helper.py": "def other(): pass"}).findings.left_out
    assert "the driver's files replace player.py" in ENGLISH.say(why)


@pytest.mark.slow
def test_an_exception_is_quoted(tried):
    findings = tried({"player.py": "def choose(*_): return {}['peg']"}).findings
    assert "KeyError: 'peg'" in findings.faults[0].stderr
    findings = tried({"player.py": "def chose(*_): pass"}).findings
    assert "The driver does not start" in ENGLISH.say(findings.left_out)
    assert "cannot import name 'choose'" in findings.evidence


@pytest.mark.slow
def test_the_driver_is_remembered_and_a_changed_one_rebuilds(tmp_path, driver):
    enter, file = Referee(tmp_path / "c"), tmp_path / "c" / "class.toml"
    enter("enter", write(tmp_path / "first", {"A_2301/player.py": PYTHON}), "--driver", driver)
    late = write(tmp_path / "late", {"B_2302/player.py": f"{PYTHON}# B"})
    assert "Entered: 2 of 2" in enter("enter", late).output
    (final := Referee(tmp_path / "f"))("tournament", file)
    (driver / "driver.py").write_text((driver / "driver.py").read_text() + "# mended")
    enter("enter", late, "--driver", driver)
    for table in tomllib.loads(file.read_text())["engine"]:
        assert (
            "# mended"
            in (file.parent / table["folder"] / table["workdir"] / "driver.py").read_text()
        )
    assert "The earlier games of A, B are kept" in final("tournament", file).output


def class_of(folder, name, *sources):
    comment = "#" if name.endswith(".py") else "//"
    students = enumerate(sources, 2301)
    return write(folder, {f"S_{n}/{name}": f"{text}\n{comment} {n}" for n, text in students})


def break_driver(driver, name, old, new):
    text = (driver / name).read_text()
    assert old in text
    (driver / name).write_text(text.replace(old, new))


@pytest.mark.slow
@needs.programs("cc", "javac")
def test_a_driver_that_does_not_compile_is_blamed_even_with_one_student(tmp_path, driver):
    break_driver(driver, "driver.py", "def play(position, limit):", "def play(position, limit)")
    break_driver(driver, "driver.c", "return 0;", "return oops;")
    break_driver(driver, "Driver.java", 'String moves = "";', 'String moves = ""')
    enter = Referee(tmp_path / "c")
    said = enter("enter", EXAMPLES / "functions", "--driver", driver, status=1).output
    for name in "driver.py", "driver.c", "Driver.java":
        assert said.count(f"{name} does not compile.") == 1
        assert f"the teacher's {name} has an error" in enter.text("class.toml")
    assert "oops" in said
    assert "It does not compile" not in said + enter.text("checks.json")


BROKEN = {
    "a wrong name": ("import choose", "import chose", "cannot import name 'chose'"),
    "no protocol": ("serve(play)", "print('Hello')", "exited with status 0"),
    "a bug": ("game.height", "game.tall", "no attribute 'tall'"),
    "counts from 0": ("int(x) + 1", "int(x)", "(0,1)"),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", BROKEN)
def test_nobody_is_blamed_if_most_fail_alike_and_none_works(tmp_path, driver, kind):
    old, new, evidence = BROKEN[kind]
    break_driver(driver, "driver.py", old, new)
    enter, files = (
        Referee(tmp_path / "c"),
        class_of(tmp_path / "in", "player.py", PYTHON, PYTHON, "("),
    )
    said = enter("enter", files, "--driver", driver, status=1).output
    assert said.count("No submission works with driver.py, and 2 fail in the same way") == 1
    assert evidence in said
    assert enter.text("class.toml").count("no submission works with the teacher's") == 3
    assert evidence not in enter.text("checks.json")
    shutil.copy(EXAMPLES / "driver" / "driver.py", driver)
    said = enter("enter", files).output
    assert "Entered: 2 of 3" in said
    assert "SyntaxError" in said


@pytest.mark.slow
def test_one_submission_that_works_clears_the_driver_for_good(tmp_path, driver):
    enter, wrong = Referee(tmp_path / "c"), "def chose(): pass"
    files = class_of(tmp_path / "in", "player.py", wrong, wrong)
    enter("enter", files, "--driver", driver, status=1)
    enter("enter", write(tmp_path / "own", {"player.py": PYTHON}), "--student", "Teacher")
    class_file = tomlkit.parse(enter.text("class.toml"))
    del class_file["engine"]
    (enter.out / "class.toml").write_text(tomlkit.dumps(class_file))
    assert enter("enter", files).output.count("The driver does not start with its code") == 2


@pytest.mark.slow
@needs.programs("cc", "javac")
def test_a_sound_driver_is_not_blamed_for_different_failures(tmp_path, driver):
    class_of(tmp_path / "in", "player.py", "def choose(*_): 1 / 0", "def choose(*_): [][0]")
    others = {"C_2303/player.c": "int other;", "J_2304/Other.java": "class Other {}"}
    said = Referee(tmp_path / "c")(
        "enter", write(tmp_path / "in", others), "--driver", driver
    ).output
    assert said.count("it may forfeit (crash)") == said.count("It does not compile") == 2


@pytest.mark.slow
def test_a_class_can_drop_its_driver(tmp_path, driver):
    enter = Referee(tmp_path / "c")
    files = write(tmp_path / "in", {"A_2301/main.py": (EXAMPLES / "entrant.py").read_text()})
    assert "Entered: 0 of 1" in enter("enter", files, "--driver", driver).output
    shutil.rmtree(driver)
    assert "give --driver or --no-driver" in enter("enter", files, status=2).output
    assert "Entered: 1 of 1" in enter("enter", files, "--no-driver").output
    assert "Entered: 1 of 1" in enter("enter", files).output
    assert "driver" not in enter.text("class.toml")


def test_a_folder_without_a_driver_is_refused(tmp_path):
    empty = write(tmp_path / "empty", {"main.py": ""})
    said = Referee(tmp_path / "c")("enter", EXAMPLES / "functions", "--driver", empty, status=2)
    assert "holds none of driver.py, driver.c, driver.cpp, Driver.java" in said.output


def test_a_class_with_a_driver_has_nothing_to_teach(tmp_path, driver):
    options = "--driver", driver, "--teach", 2301
    said = Referee(tmp_path / "c")("enter", EXAMPLES / "functions", *options, status=2)
    assert "this class has a driver" in said.output
