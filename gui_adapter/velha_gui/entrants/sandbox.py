"""The sandbox: a command wrapped in bubblewrap, with no network and a copy of one folder."""

import os
import random
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import velha_protocol
from velha_gui.errors import Failure
from velha_protocol.text import printable

MAX_PROCESSES = 256
"""Threads count too, and Java starts one or two for each core."""
SCRATCH_MB = 64
"""What a program may write, beside its own files. It is kept in memory, and gone when it ends."""
DATA_MB = 8192
"""A memory limit for each process. It matters where the referee measures none, as in a build."""

_SYSTEM = (
    *("/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"),
    *(f"/usr/{name}" for name in ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include")),
    *(f"/usr/local/{name}" for name in ("bin", "lib", "include")),
    "/usr/share",
)
_PROTOCOL = Path(velha_protocol.__file__).parent
_COPY_AND_RUN = 'cp -R /submission/. . && exec "$@"'
_BUBBLEWRAP = "bubblewrap 0.7.0 or later"
_REMEDIES = (
    f"It needs {_BUBBLEWRAP}, and the right to make user namespaces. On Ubuntu 24.04 and later, "
    "AppArmor denies that right. To grant it, write this line in /etc/apparmor.d/bwrap:\n"
    "  abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }\n"
    "and run: sudo systemctl reload apparmor"
)
_UNUSED_IDS = range(2_000_000_000, 2_100_000_000)


@cache
def why_unavailable() -> str | None:
    """The cause and its remedy."""
    if sys.platform != "linux":
        return "it needs Linux. On Windows, use WSL 2; on macOS, a virtual machine"
    if not shutil.which("bwrap"):
        return f"bubblewrap is not installed. Install {_BUBBLEWRAP}: sudo apt install bubblewrap"
    done = subprocess.run(wrapped(["true"], Path(), False), capture_output=True, check=False)
    cause = printable(done.stderr.decode(errors="replace").strip(), 200)
    return f"bubblewrap does not work here: {cause}\n{_REMEDIES}" if done.returncode else None


def require() -> None:
    if cause := why_unavailable():
        raise Failure(
            f"the sandbox cannot start: {cause}.\n"
            "If you trust every program, give --no-sandbox: they then run with all your rights."
        )


def wrapped(command: Sequence[str], folder: Path, sees_folder: bool = True) -> list[str]:
    """The command, run in a copy of `folder`, or of only those files in it that it names."""
    named = [word for word in command if os.path.isfile(folder / word)]  # noqa: PTH113 (it raises)
    outside = [
        word for word in named if not (folder / word).resolve().is_relative_to(folder.resolve())
    ]
    shown = {"/submission": folder} if sees_folder else {}
    for word in outside if sees_folder else named:
        if not any(map(Path(word).is_relative_to, _system_paths())):
            shown[os.path.normpath(Path("/submission", word))] = folder / word
    files = folder.rglob("*") if sees_folder else shown.values()
    size = sum(path.lstat().st_size + 4096 for path in files)
    return [
        shutil.which("bwrap") or "bwrap",
        *("--die-with-parent", "--new-session", "--dev", "/dev", "--proc", "/proc"),
        *(f"--unshare-{what}" for what in ("ipc", "pid", "net", "uts", "cgroup-try")),
        *_tmpfs("/tmp", SCRATCH_MB << 20),
        *_tmpfs("/dev/shm", SCRATCH_MB << 20),
        *_tmpfs("/entry", size + (SCRATCH_MB << 20)),
        *_system_options(),
        *("--dir", "/submission"),
        *(word for place, path in shown.items() for word in _mount(path.absolute(), place)),
        *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/entry"),
        *_without_privileges(),
        *("prlimit", f"--nproc={MAX_PROCESSES}", f"--data={DATA_MB << 20}", "--core=0"),
        *("sh", "-c", _COPY_AND_RUN, "sh", *command),
    ]


def _tmpfs(place: str, size: int) -> list[str]:
    return ["--perms", "1777", "--size", str(size), "--tmpfs", place]


def _without_privileges() -> list[str]:
    """Linux does not limit root's processes, so under root each run gets an unused user id."""
    if os.geteuid():
        return ["--unshare-user"]
    user = random.choice(_UNUSED_IDS)
    rights = ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    ids = [f"--reuid={user}", f"--regid={user}", "--clear-groups", "--inh-caps=-all"]
    return [*rights, "setpriv", *ids]


@cache
def _system_paths() -> list[Path]:
    """The system's programs, Java, and our Python with `velha_protocol`."""
    javas = [_java().parent] if (_java().parent / "release").is_file() else []
    pythons = [path for path in (sys.base_prefix, sys.prefix) if path not in ("/usr", "/usr/local")]
    places = [*map(Path, (*_SYSTEM, *pythons)), *Path("/etc").glob("java*"), *javas, _PROTOCOL]
    return [path for path in dict.fromkeys(places) if path.exists()]


def _java() -> Path:
    return Path(shutil.which("java") or "/usr/bin/java").resolve().parent


@cache
def _system_options() -> list[str]:
    """Mount the system's files. Hide our engine, so that no entrant can use it to play."""
    words = [word for path in _system_paths() for word in _mount(path, str(path))]
    engine = find_spec("velha_engine")
    for path in (engine and engine.submodule_search_locations) or ():
        if any(map(Path(path).is_relative_to, _system_paths())):
            words += ["--tmpfs", path, "--remount-ro", path]
    folders = [Path(sys.executable).parent, _java(), "/usr/local/bin", "/usr/bin", "/bin"]
    environment = {
        "PATH": os.pathsep.join(map(str, folders)),
        "PYTHONPATH": "" if _PROTOCOL.is_relative_to(sys.prefix) else str(_PROTOCOL.parent),
        **{"HOME": "/tmp", "LANG": "C.UTF-8", "TERM": "dumb", "NO_COLOR": "1"},
    }
    settings = (word for item in environment.items() for word in ("--setenv", *item))
    return [*words, "--clearenv", *settings]


def _mount(path: Path, place: str) -> Iterator[str]:
    """Mount read-only. Parents come first, or bubblewrap lets only their owner enter them."""
    for parent in reversed(Path(place).parents[:-1]):
        yield from ("--dir", str(parent))
    yield from ("--ro-bind", str(path), place)
