"""A failure of ours or of the machine stops the command, and is charged to nobody."""

import os
import resource
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import needs
from commands import ROOT, TIMEOUT
from entrants import entrant, on_go
from gui.running import REFEREE

pytestmark = needs.a_terminal

PYTHON, C = ((ROOT / f"docs/examples/entrant.{suffix}").read_text() for suffix in ("py", "c"))
STUDENT = (Path(__file__).parents[1] / "console" / "programs" / "student.py").read_text()
CONSOLE = f"import sys\nsys.argv.append('{{}}')\n{STUDENT}"
COMMANDS = {"engine": "python3 engine.py", "console": "velha-adapter -- python3 console.py"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def a_class(kind):
    write("a/engine.py", PYTHON)
    write("a/console.py", CONSOLE)
    tables = f'[[engine]]\nname = "Ana"\nfolder = "a"\ncommand = "{COMMANDS[kind]}"\n'
    write("class.toml", f'depth = 0\n{tables}[[engine]]\ncommand = "velha-engine"\n')


@pytest.fixture
def replace_program(tmp_path, monkeypatch):
    def replace_program(name, script):
        write(f"bin/{name}", f"#!/bin/sh\n{script}\n")
        Path("bin", name).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")

    return replace_program


@pytest.fixture
def sandbox_fails_after(replace_program, tmp_path):
    def fails_after(starts):
        count = f"echo >> {tmp_path}/starts; [ $(wc -l < {tmp_path}/starts) -le {starts} ]"
        works = f'{count} && exec {shutil.which("bwrap")} "$@"'
        replace_program("bwrap", f"{works}\necho 'bwrap: no more namespaces' >&2; exit 1")

    return fails_after


def stopped(*arguments, **how):
    """What the referee says as it stops. It must have blamed nobody."""
    done = subprocess.run(
        [*REFEREE, *arguments], capture_output=True, text=True, timeout=TIMEOUT, **how
    )
    assert done.returncode == 1, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    assert not [*Path().glob("out/faults/*")]
    assert not any("\n[[left-out]]" in file.read_text() for file in Path().glob("out/class.toml"))
    return done.stderr


@pytest.mark.slow
@needs.a_sandbox
@pytest.mark.parametrize(("kind", "starts"), [("engine", 1), ("console", 2)])
def test_a_sandbox_that_stops_working_in_a_tournament(kind, starts, sandbox_fails_after):
    a_class(kind)
    sandbox_fails_after(starts)
    said = stopped("tournament", "class.toml", "--out", "out")
    assert "no more namespaces" in said
    assert "not the fault of Ana" in said


@pytest.mark.slow
@needs.a_sandbox
@needs.programs("cc")
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.c", C), ("a.py", PYTHON), ("b.py", CONSOLE)],
    ids=["C", "engine", "console"],
)
@pytest.mark.parametrize("starts", [2, 3])
def test_a_sandbox_that_stops_working_in_enter(name, text, starts, sandbox_fails_after):
    write(f"inbox/A_2301/{name}", text)
    sandbox_fails_after(starts)
    assert "no more namespaces" in stopped("enter", "inbox", "--out", "out")


@needs.a_sandbox
@pytest.mark.parametrize("adapter", ["", "velha-adapter -- "])
def test_a_program_that_fails_like_a_sandbox_only_forfeits(adapter, referee):
    command = f"{adapter}sh -c 'echo bwrap: no more namespaces >&2; exit 125'"
    referee("match", command, "velha-engine", "--sandbox", "--games", 1, "--depth", 0)
    assert referee.games[0]["reason"] == "crash"


@pytest.mark.slow
def test_a_missing_compiler_stops_enter_which_goes_on_once_it_is_there(referee):
    write("inbox/A_2301/bot.c", C)
    words = "enter", "inbox", "--out", "out", "--no-sandbox"
    assert "cc is not installed" in stopped(*words, env=os.environ | {"PATH": "/nowhere"})
    if shutil.which("cc"):
        assert "Entered: 1 of 1" in referee("enter", "inbox").output


@pytest.mark.slow
def test_a_broken_compiler(replace_program):
    write("inbox/A_2301/bot.c", C)
    replace_program("cc", "echo 'fatal error: stdio.h: No such file' >&2; exit 1")
    said = stopped("enter", "inbox", "--out", "out", "--no-sandbox")
    assert "cannot build a correct C program: fatal error: stdio.h" in said


@pytest.mark.slow
@needs.programs("javac")
def test_a_java_that_cannot_start(replace_program):
    write("inbox/A_2301/Main.java", "class Main { public static void main(String[] a) {} }")
    replace_program("java", "echo 'UnsupportedClassVersionError' >&2; exit 1")
    said = stopped("enter", "inbox", "--out", "out", "--no-sandbox")
    assert "cannot run a correct Java program" in said


@pytest.mark.slow
@needs.a_sandbox
@needs.programs("cc")
@pytest.mark.parametrize("option", ["--sandbox", "--no-sandbox"])
@pytest.mark.parametrize("disk", ["out", "tmp"])
def test_a_disk_that_fills_while_compiling(option, disk, tmp_path):
    """The referee gets a disk of 2 MB, in a mount namespace of its own."""
    write("inbox/A_2301/bot.c", f"{C}\nint t[1000000] = {{[0 ... 999999] = -1}};")
    small = ["bwrap", "--dev-bind", "/", "/", "--size", "2000000", "--tmpfs", f"{tmp_path}/{disk}"]
    Path("tmp").mkdir()
    command = [*small, *REFEREE, "enter", "inbox", "--out", "out", option]
    environment = os.environ | {"TMPDIR": f"{tmp_path}/tmp"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    if "sandbox cannot start" in done.stderr:
        pytest.skip("this machine allows no sandbox inside another")
    assert done.returncode == 1, done.stdout + done.stderr
    assert "No space left" in done.stderr or "is full" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("threads", [0, 1])
def test_a_machine_that_is_out_of_threads(threads, tmp_path):
    write("inbox/A_2301/main.py", PYTHON)
    limit = f"""
import sys, threading
start, left = threading.Thread.start, [{threads}]
def start_if_possible(thread):
    if not left[0]:
        raise RuntimeError("can't start new thread")
    left[0] -= 1
    start(thread)
if "enter" in sys.orig_argv:
    threading.Thread.start = start_if_possible
"""
    write("site/sitecustomize.py", limit)
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}/site"}
    words = [*REFEREE, "enter", "inbox", "--out", "out", "--no-sandbox"]
    done = subprocess.run(words, capture_output=True, text=True, env=environment, timeout=TIMEOUT)
    assert done.returncode == 1
    assert "limit of processes" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("files", [8, 10, 12, 14])
def test_a_machine_that_is_out_of_descriptors(files):
    a_class("console")

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))

    said = stopped("tournament", "class.toml", "--out", "out", "--no-sandbox", preexec_fn=limit)
    assert "Too many open files" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    "breakage", ["os._exit(1)", "del os.openpty", "os.openpty = lambda: os.dup(99)"]
)
def test_a_broken_adapter(breakage, tmp_path):
    a_class("console")
    is_adapter = "'velha_gui.cli.adapter' in sys.orig_argv"
    write("site/sitecustomize.py", f"import os, sys\nif {is_adapter}: {breakage}\n")
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}/site"}
    said = stopped("tournament", "class.toml", "--out", "out", "--no-sandbox", env=environment)
    assert "velha-adapter failed" in said


@pytest.mark.parametrize("python", ["python2.1", "/an/old/installation/bin/python"])
def test_a_missing_interpreter(python, referee):
    said = referee("match", f"{python} bot.py", entrant("scatter"), status=1).output
    assert f"{python} is not installed" in said


@pytest.mark.parametrize("adapter", ["", "velha-adapter -- "])
def test_an_interpreter_that_cannot_start(adapter, referee, replace_program):
    replace_program("java", "echo 'Could not reserve enough space' >&2; exit 1")
    said = referee("match", f"{adapter}java Main", entrant("scatter"), status=1).output
    assert "java does not work on this machine" in said
    assert not (referee.out / "faults").exists()


@needs.a_sandbox
def test_a_program_that_the_sandbox_lacks(referee, replace_program):
    replace_program("luajot", "exit")
    said = referee("match", "luajot bot.lua", "velha-engine", "--sandbox", status=1).output
    assert "the sandbox has only the system's programs" in said


@pytest.mark.parametrize(
    "option", ["--no-sandbox", pytest.param("--sandbox", marks=needs.a_sandbox)]
)
@pytest.mark.parametrize(
    "command",
    [
        "./gone",
        "python3 -u gone.py",
        "velha-adapter -- python3 gone.py",
        pytest.param("java -cp gone Main", marks=needs.programs("java")),
    ],
)
def test_a_missing_file_did_not_start(command, option, referee):
    referee("match", command, entrant("scatter"), option, "--games", 1, "--depth", 0)
    assert referee.games[0]["fault"] == {"white": "cannot-start"}
    assert "gone" in referee.games[0]["detail"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells which pages are shared")
@pytest.mark.parametrize(
    "option", ["--no-sandbox", pytest.param("--sandbox", marks=needs.a_sandbox)]
)
def test_pages_that_processes_share_count_once(option, referee):
    forks = "t = b'1' * (60 << 20); [os.fork() or time.sleep(99) for _ in range(4)]; time.sleep(2)"
    command = shlex.join(on_go(f"{forks}; print('bestmove (9,9)')"))
    referee("match", command, "velha-engine", option, "--memory", 200, "--games", 1, "--depth", 0)
    assert referee.games[0]["reason"] == "illegal"


GARBAGE = """public class Main {
    public static void main(String[] words) {
        byte[][] live = new byte[32 * 1024][];
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (in.hasNextLine()) {
            String line = in.nextLine();
            if (line.equals("isready")) System.out.println("readyok");
            if (!line.startsWith("go")) continue;
            for (int i = 0; i < 1_000_000; i++) live[i % live.length] = new byte[1024];
            System.out.println("bestmove (9,9)");
        }
    }
}"""


@pytest.mark.slow
@needs.programs("javac")
@pytest.mark.parametrize(
    "option", ["--no-sandbox", pytest.param("--sandbox", marks=needs.a_sandbox)]
)
def test_java_collects_its_garbage_before_the_cap(option, referee):
    write("java/Main.java", GARBAGE)
    subprocess.run(["javac", "java/Main.java"], check=True)
    limits = "--for", 1, "memory=256", "--for", 1, "folder=java", "--games", 1, "--depth", 0
    referee("match", "java Main", "velha-engine", option, *limits)
    assert referee.games[0]["reason"] == "illegal"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [(0, 78, "line"), (78, 78, "line"), (0, 900, "line"), (900, 0, "line"), (300, 300, "crash")],
)
def test_a_move_amid_much_output(before, after, reason, referee):
    talk = "print(('thinking ' * 11 + '\\n') * 10 * {}, end='')".format
    says = "        tell(peg, last)"
    write("bot.py", CONSOLE.replace(says, f"        {talk(before)}\n{says}\n        {talk(after)}"))
    referee(
        "match", "velha-adapter -- python3 bot.py", entrant("first"), "--games", 1, "--depth", 0
    )
    assert referee.games[0]["reason"] == reason
    assert reason == "line" or "last 256 KB" in referee.games[0]["detail"]


def with_a_patch(code, tmp_path):
    """An environment in which each of our commands runs this code first."""
    write("site/sitecustomize.py", f"import sys\nif 'velha' in str(sys.orig_argv):\n    {code}\n")
    return os.environ | {"PYTHONPATH": f"{tmp_path}/site"}


@pytest.mark.slow
def test_an_unexpected_value_error_in_the_adapter(tmp_path):
    a_class("console")
    code = "import velha_gui.console.program as p; p.ProgramRun.move_after = lambda *_: int('x')"
    environment = with_a_patch(code, tmp_path)
    said = stopped("tournament", "class.toml", "--out", "out", "--no-sandbox", env=environment)
    assert "velha-adapter failed" in said


@pytest.mark.slow
@pytest.mark.parametrize("kind", COMMANDS)
def test_a_kill_is_the_machines_only_if_it_ran_out_of_memory(kind, referee, tmp_path):
    a_class(kind)
    write(f"a/{kind}.py", "import os; input(); os.kill(os.getpid(), 9)")
    environment = with_a_patch("import velha_gui.machine as m; m._KILLS_AT_START -= 1", tmp_path)
    said = stopped("tournament", "class.toml", "--out", "out", "--no-sandbox", env=environment)
    assert "ran out of memory" in said
    referee("tournament", "class.toml", "--no-sandbox")
    assert {game["reason"] for game in referee.games} == {"crash"}
