"""The sandbox: a command wrapped in bubblewrap, with no network and a copy of one folder."""

import errno
import os
import random
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

import velha_protocol
from velha_gui.console import SANDBOX_FAILED
from velha_gui.entrants.memory import with_heap_size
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
_PARTS_OF_PYTHON = ("bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg")
"""Not its whole folder: a teacher may keep a class beside a virtual environment's files."""
_PROTOCOL = Path(velha_protocol.__file__).parent
_OUTSIDE = ".outside"
"""In the copy of a folder, it holds the files that the command names from elsewhere."""
_USER = "entrant"
_UNUSED_IDS = range(2_000_000_000, 2_100_000_000)
_BUBBLEWRAP = "bubblewrap 0.7.0 or later"
_REMEDIES = (
    f"It needs {_BUBBLEWRAP}, and the right to make user namespaces. On Ubuntu 24.04 and later, "
    "AppArmor denies that right. To grant it, write this line in /etc/apparmor.d/bwrap:\n"
    "  abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }\n"
    "and run: sudo systemctl reload apparmor"
)

# Three shells start a program. The last one says on descriptor 3 that all is ready, and the first,
# which is outside, listens. So `SANDBOX_FAILED` is a status that no program can give by itself.
# `env -i` is needed because the program can read bubblewrap's own environment in /proc.
_SUPERVISE = (
    f"trap 'exit {SANDBOX_FAILED}' EXIT; "
    '{ ready=$(exec /usr/bin/env -i "$@" 3>&1 1>&4 4>&-); status=$?; } 4>&1; '
    f'[ "$ready" ] && trap - EXIT; exit $((status == {SANDBOX_FAILED} ? 1 : status))'
)
_PREPARE = (
    'umask 022 && cp -R /submission/. /named/. . && chown -hR "$1" . && '
    f'echo "{_USER}:x:$1::/tmp:/bin/sh" > /tmp/.passwd && cd "./$2" && shift 2 && exec "$@"'
)
_RUN = 'echo ready >&3 && exec "$@" 3>&-'


class View(Struct, frozen=True):
    """The user's files that a sandboxed program gets a copy of, beside those that it names."""

    folder: Path | None = None
    """It is, or contains, the folder in which the program runs."""
    hidden: frozenset[Path] = frozenset()
    """Files and subfolders of it that belong to other entrants."""

    def __str__(self) -> str:
        files = "its folder"
        if not self.folder:
            files = "only the files that its command names, since it has no folder of its own"
        elif self.hidden:
            files += ", without the other entrants' programs"
        limits = f"{MAX_PROCESSES} threads, {SCRATCH_MB} MB to write in each place, and no network"
        return f"In the sandbox it gets {files}. Its limits are {limits}."


@cache
def why_unavailable() -> str | None:
    """The cause and its remedy."""
    if sys.platform != "linux":
        return "it needs Linux. On Windows, use WSL 2; on macOS, a virtual machine"
    if not shutil.which("bwrap"):
        return f"bubblewrap is not installed. Install {_BUBBLEWRAP}: sudo apt install bubblewrap"
    reads_python = ["head", "-qc0", sys.executable, velha_protocol.__file__]
    done = subprocess.run(wrapped(reads_python, Path(), View()), capture_output=True, check=False)
    cause = printable(done.stderr.decode(errors="replace").strip(), 200)
    if "fork" in cause or os.strerror(errno.EAGAIN) in cause:
        return f"this machine is out of processes: {cause}"
    if done.returncode == SANDBOX_FAILED:
        return f"bubblewrap does not work here: {cause}\n{_REMEDIES}"
    if done.returncode:
        return f"programs cannot read Velha's Python in it ({cause}). Allow that with chmod -R a+rX"
    return None


def require() -> None:
    if cause := why_unavailable():
        raise Failure(
            f"the sandbox cannot start: {cause}.\n"
            "If you trust every program, give --no-sandbox: they then run with all your rights."
        )


def has_program(name: str) -> bool:
    """Whether this name is a program on the sandbox's own `PATH`."""
    return not Path(name).parent.parts and bool(shutil.which(name, path=_search_path()))


def wrapped(
    command: Sequence[str], folder: Path, view: View, memory: int = 0, scratch: int = SCRATCH_MB
) -> list[str]:
    """The command, run in the copy of `folder`. The memory cap and `scratch` are in megabytes."""
    top, folder = _normal(view.folder or folder), _normal(folder)
    shown = {path.relative_to(top): path for path in _all_but(view.hidden, top) if view.folder}
    words = [_name_inside(word, folder, top, shown) for word in command]
    files = (file for path in shown.values() for file in (path, *path.rglob("*")))
    size = sum(file.lstat().st_size + 4096 for file in files)
    workdir = folder.relative_to(top)
    owner, without_privileges = _user()
    return [
        *("/bin/sh", "-c", _SUPERVISE, "sandbox", shutil.which("bwrap") or "bwrap"),
        *("--die-with-parent", "--new-session", "--dev", "/dev", "--proc", "/proc"),
        *(f"--unshare-{what}" for what in ("ipc", "pid", "net", "uts", "cgroup-try")),
        *_tmpfs("/tmp", scratch << 20),
        *_tmpfs("/dev/shm", SCRATCH_MB << 20),
        *_tmpfs("/entry", size + (scratch << 20)),
        *_system_options(),
        *(word for item in with_heap_size({}, memory).items() for word in ("--setenv", *item)),
        *("--dir", "/submission", "--dir", "/named"),
        *(word for at, path in shown.items() for word in _mount(path, _original_of(at))),
        *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/entry"),
        *_rights(),
        *("sh", "-c", _PREPARE, "sandbox", owner, str(workdir), *without_privileges),
        *("prlimit", "--core=0", _limit("nproc", MAX_PROCESSES)),
        _limit("data", max(DATA_MB, 2 * memory) << 20),
        *("sh", "-c", _RUN, "sh", *words),
    ]


def _normal(path: Path) -> Path:
    """Absolute and without `..`. Links are not followed."""
    return Path(os.path.normpath(path.absolute()))


def _all_but(hidden: frozenset[Path], path: Path) -> Iterator[Path]:
    """The largest parts of a folder that hold no hidden file."""
    if not any(file.is_relative_to(path.resolve()) for file in hidden):
        yield path
    elif path.is_dir() and path.resolve() not in hidden:
        for child in path.iterdir():
            if not child.is_symlink():  # mounting it would show what it points to
                yield from _all_but(hidden, child)


def _name_inside(word: str, folder: Path, top: Path, shown: dict[Path, Path]) -> str:
    """If a word of the command names a file, add the file to `shown`, and name the copy."""
    if not os.path.isfile(folder / word):  # noqa: PTH113 (Path's can raise)
        return word
    path = _normal(folder / word)
    if _is_system(path):
        return str(path)
    is_shown = any(map(path.is_relative_to, shown.values()))
    leads_out = not path.resolve().is_relative_to(top.resolve()) and not _is_system(path.resolve())
    is_own = path.is_relative_to(top) and not (is_shown and leads_out)
    place = path.relative_to(top) if is_own else Path(_OUTSIDE, *path.parts[1:])
    if not (is_own and is_shown):
        shown[place] = path.resolve()
    return word if is_own and not Path(word).is_absolute() else f"/entry/{place}"


def _original_of(place: Path) -> Path:
    """Where a file is mounted, to be copied. A read-only folder has no room for a further mount."""
    return Path("/named" if place.is_relative_to(_OUTSIDE) else "/submission", place)


def _tmpfs(place: str, size: int) -> list[str]:
    return ["--perms", "1777", "--size", str(size), "--tmpfs", place]


def _limit(name: str, most: int) -> str:
    """An option of `prlimit`, which cannot raise a limit that the machine has set."""
    import resource  # which Windows lacks

    ours = resource.getrlimit(getattr(resource, f"RLIMIT_{name.upper()}"))[1]
    return f"--{name}={most if ours == resource.RLIM_INFINITY else min(most, ours)}"


def _rights() -> list[str]:
    """Under root, those that it takes to copy private files and to hand them to `_user`."""
    if os.geteuid():
        return ["--unshare-user"]
    needed = ("DAC_OVERRIDE", "CHOWN", "SETUID", "SETGID")
    return [
        "--cap-drop",
        "ALL",
        *(word for name in needed for word in ("--cap-add", f"CAP_{name}")),
    ]


def _user() -> tuple[str, list[str]]:
    """The program's user and group, and the command that becomes them.

    Linux does not limit root's processes, so under root each run gets an unused id.
    """
    if os.geteuid():
        return f"{os.getuid()}:{os.getgid()}", []
    user = random.choice(_UNUSED_IDS)
    ids = [f"--reuid={user}", f"--regid={user}", "--clear-groups", "--inh-caps=-all"]
    return f"{user}:{user}", ["setpriv", *ids]


def _is_system(path: Path) -> bool:
    return any(map(path.is_relative_to, _system_paths()))


@cache
def _system_paths() -> list[Path]:
    """The system's programs, Java, and our Python with `velha_protocol`."""
    javas = [_java().parent] if (_java().parent / "release").is_file() else []
    pythons = [
        Path(top, part) for top in (sys.base_prefix, sys.prefix) for part in _PARTS_OF_PYTHON
    ]
    places = [*map(Path, _SYSTEM), *pythons, *Path("/etc").glob("java*"), *javas, _PROTOCOL]
    return [path for path in dict.fromkeys(places) if path.exists()]


def _java() -> Path:
    return Path(shutil.which("java") or "/usr/bin/java").resolve().parent


def _search_path() -> str:
    folders = [Path(sys.executable).parent, _java(), "/usr/local/bin", "/usr/bin", "/bin"]
    return os.pathsep.join(map(str, folders))


@cache
def _system_options() -> list[str]:
    """Mount the system's files. Hide our engine, so that no entrant can use it to play."""
    words = [word for path in _system_paths() for word in _mount(path, path)]
    engine = find_spec("velha_engine")
    for path in (engine and engine.submodule_search_locations) or ():
        if _is_system(Path(path)):
            words += ["--tmpfs", path, "--remount-ro", path]
    environment = {
        "PATH": _search_path(),
        "PYTHONPATH": "" if _is_system(_PROTOCOL.parent) else str(_PROTOCOL.parent),
        **{"HOME": "/tmp", "USER": _USER, "LOGNAME": _USER},
        **{"LANG": "C.UTF-8", "TERM": "xterm-256color"},
    }
    settings = (word for item in environment.items() for word in ("--setenv", *item))
    return [*words, "--symlink", "/tmp/.passwd", "/etc/passwd", *settings]


def _mount(path: Path, place: Path) -> Iterator[str]:
    """Mount read-only. Parents come first, or bubblewrap lets only their owner enter them."""
    for parent in reversed(place.parents[:-1]):
        yield from ("--dir", str(parent))
    yield from ("--ro-bind", str(path), str(place))
