"""Running one command of a build, within limits. It is other people's input, so in the sandbox."""

import os
import selectors
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.console import SANDBOX_FAILED
from velha_gui.entrants import sandbox
from velha_gui.entrants.blame import full_disk
from velha_gui.errors import Failure
from velha_protocol.process_tree import kill_all, process_tree
from velha_protocol.text import decode_line, printable

MAX_SECONDS = 60

_SCRATCH_MB = 2 * archives.MAX_BUILT_MB
_MAX_LOG_BYTES = 1 << 20
_BUILD_AND_PACK = '"$@" >&2 && tar -c .'
_NO_SPACE = "No space left on device"


def run_build(command: Sequence[str], folder: Path, is_sandboxed: bool) -> str | None:
    """What it printed if it failed. A limit raises `Rejection`, and this machine `Failure`."""
    if not shutil.which(command[0]):
        raise Failure(f"{command[0]} is not installed on this machine")
    if is_sandboxed:  # which discards what is written in it, so the folder comes back as a tar
        command = ["sh", "-c", _BUILD_AND_PACK, "sh", *command]
        command = sandbox.wrapped(command, folder, sandbox.View(folder), scratch=_SCRATCH_MB)
    with tempfile.NamedTemporaryFile() as packed:
        status, printed = _run_within_limits(command, folder, packed if is_sandboxed else None)
        if status == 0 and is_sandboxed:
            packed.flush()
            with archives.listed(Path(packed.name), "velha-build") as files:
                archives.Unpacker(is_our_build=True).unpack(files, folder)
    if status == 0:
        return None
    if is_sandboxed and status == SANDBOX_FAILED:
        raise Failure(f"the sandbox did not start: {printable(printed.strip(), 300)}")
    if _NO_SPACE in printed:
        if is_sandboxed:
            raise _too_large()
        if cause := full_disk(folder, _SCRATCH_MB):  # a compiler deletes what it has half written
            raise Failure(cause)
    return printed


def _run_within_limits(
    command: Sequence[str], folder: Path, output: IO[bytes] | None
) -> tuple[int, str]:
    """We write the output ourselves, so that a full disk is our error and not the build's."""
    deadline, log = time.monotonic() + MAX_SECONDS, bytearray()
    with (
        selectors.DefaultSelector() as streams,
        subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | {"LANGUAGE": "en"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as process,
    ):
        assert process.stdout and process.stderr
        streams.register(process.stdout, selectors.EVENT_READ, output)
        streams.register(process.stderr, selectors.EVENT_READ)
        try:
            while len(log) < _MAX_LOG_BYTES:
                status = process.poll()
                ready = streams.select(0.1 if streams.get_map() else 0.002)
                if status is not None and not ready:
                    return status, decode_line(bytes(log))
                for stream, _ in ready:
                    if not (chunk := os.read(stream.fd, 1 << 20)):
                        streams.unregister(stream.fd)
                    (stream.data.write if stream.data else log.extend)(chunk)
                if output and output.tell() > archives.MAX_BUILT_MB << 20:
                    raise _too_large()
                if time.monotonic() > deadline:
                    raise Rejection("Its build took more than {count} s.", count=MAX_SECONDS)
            return 1, decode_line(bytes(log))
        finally:
            if process.poll() is None:
                kill_all(process_tree(process.pid))


def _too_large() -> Rejection:
    return Rejection(
        "Its build writes more than the limit of {count} MB. Look for a very large array.",
        count=archives.MAX_BUILT_MB,
    )
