"""Archives and folders as lists of files, and copying those out within limits.

Only plain files are ever written, under names that we have checked, so nothing can land outside
the folder.
"""

import io
import lzma
import os
import stat
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from msgspec import Struct

from velha_gui.classroom.submissions.rejection import Rejection
from velha_protocol.text import printable

MAX_MB = 100
MAX_FILES = 2000
MAX_NESTING = 3
"""For one student, once unpacked. An archive counts, and so does what is in it."""
MAX_BUILT_MB = 300
"""For one student, with all that the build has added."""
MAX_TOTAL_FILES = 100_000
MAX_TOTAL_MB = 4096
"""For the whole class."""

UNSUPPORTED = (".rar", ".7z")
_SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
_IGNORED_NAMES = {"__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__", "node_modules", "venv"}
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_CODE_PAGE = "cp850"
"""The encoding in which Windows stores names in an archive, in western Europe and Brazil."""
_ARCHIVE_ERRORS = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError)


class File(NamedTuple):
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes] | None]
    is_executable: bool = False


def is_archive(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def is_script(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"#!"


def stem_of(name: str) -> str:
    suffix = next((each for each in _SUFFIXES if name.lower().endswith(each)), Path(name).suffix)
    return name[: len(name) - len(suffix)]


@contextmanager
def listed(source: Path, name: str) -> Iterator[list[File]]:
    """The files of a folder or an archive, without links, hidden files and `_IGNORED_NAMES`."""
    with ExitStack() as stack:
        with _errors_as_rejection(name):
            if source.is_dir():
                found = _in_folder(source)
            elif zipfile.is_zipfile(source) or name.lower().endswith(".zip"):
                archive = zipfile.ZipFile(source, metadata_encoding=_CODE_PAGE)
                found = _in_zip(stack.enter_context(archive), name)
            else:
                found = _in_tar(stack.enter_context(tarfile.open(source)))
            files = list(islice(found, MAX_TOTAL_FILES + 1))
        if len(files) > MAX_TOTAL_FILES:
            raise _too_many_files(MAX_TOTAL_FILES)
        yield [file for file in files if file.parts and not any(map(_is_ignored, file.parts))]


class Unpacker(Struct):
    """Copies one student's files, and opens the archives among them."""

    files: int = 0
    size: int = 0
    is_our_build: bool = False
    """In the result of our own build, archives stay closed, and programs executable."""

    def unpack(self, files: Iterable[File], folder: Path, nesting: int = 0) -> None:
        for file in files:
            name = "/".join(file.parts)
            if ".." in file.parts:
                raise Rejection("{file} would be written outside its folder.", file=printable(name))
            self.files += 1
            if self.files > MAX_FILES:
                raise _too_many_files(MAX_FILES)
            target = folder.joinpath(*file.parts)
            if self.is_our_build or not is_archive(name):
                self._copy(file, target)
                continue
            if nesting == MAX_NESTING:
                raise Rejection("It has archives more than {count} deep.", count=nesting)
            with tempfile.TemporaryDirectory() as scratch:
                self._copy(file, archive := Path(scratch, "archive"))
                with listed(archive, name) as inner:
                    self.unpack(inner, target.with_name(stem_of(target.name) + "_"), nesting + 1)

    def _copy(self, file: File, target: Path) -> None:
        """Sizes are counted as the bytes come, since an archive may lie about them."""
        with _errors_as_rejection("/".join(file.parts)):
            target.parent.mkdir(parents=True, exist_ok=True)
            source = file.open()
            assert source
            with source, target.open("wb") as copy:
                while chunk := source.read(1 << 20):
                    self.size += len(chunk)
                    if self.size > (limit := MAX_BUILT_MB if self.is_our_build else MAX_MB) << 20:
                        raise _too_large(limit)
                    copy.write(chunk)
            is_program = is_script(target) or (file.is_executable and self.is_our_build)
            target.chmod(0o755 if is_program else 0o644)


def _in_folder(folder: Path) -> Iterator[File]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_ignored(name))
        for path in (Path(parent, name) for name in sorted(names)):
            if path.is_file() and not path.is_symlink():
                parts = _parts(_from_file_system(path.relative_to(folder).as_posix()))
                yield File(parts, partial(io.FileIO, path))


def _in_zip(archive: zipfile.ZipFile, name: str) -> Iterator[File]:
    for entry in archive.infolist():
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise Rejection("{file} needs a password.", file=printable(name))
        is_folder = entry.filename.endswith(("/", "\\"))
        if not is_folder and not stat.S_ISLNK(entry.external_attr >> 16):
            path = entry.filename if entry.flag_bits & _UTF8_FLAG else _as_utf8(entry.filename)
            yield File(_parts(path), partial(archive.open, entry))


def _in_tar(archive: tarfile.TarFile) -> Iterator[File]:
    """Listing a tar means reading all of it, so the limits are checked at each entry."""
    for number, entry in enumerate(archive):
        if number > MAX_TOTAL_FILES:
            raise _too_many_files(MAX_TOTAL_FILES)
        if entry.offset_data + entry.size > MAX_TOTAL_MB << 20:
            raise _too_large(MAX_TOTAL_MB)
        if entry.isfile():
            opener = partial(archive.extractfile, entry)
            yield File(_parts(_from_file_system(entry.name)), opener, bool(entry.mode & 0o100))


def _as_utf8(name: str) -> str:
    """Correct a name read in the code page, if macOS or Linux wrote it as UTF-8 with no flag."""
    with suppress(UnicodeError):
        return name.encode(_CODE_PAGE).decode()
    return name


def _from_file_system(name: str) -> str:
    """A name in a folder or a tar is only bytes, as one in a zip without the UTF-8 flag is."""
    return _as_utf8(os.fsencode(name).decode(_CODE_PAGE))


def _parts(name: str) -> tuple[str, ...]:
    """The folders and the file of a path. macOS stores a letter and its accent apart: join them."""
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return tuple(printable(part) for part in parts if part not in ("", "."))


def _is_ignored(name: str) -> bool:
    return name in _IGNORED_NAMES or (name.startswith(".") and name != "..")


def _too_large(limit: int) -> Rejection:
    return Rejection("It is larger than the limit of {count} MB.", count=limit)


def _too_many_files(limit: int) -> Rejection:
    return Rejection("It has more than the limit of {count} files.", count=limit)


@contextmanager
def _errors_as_rejection(name: str) -> Iterator[None]:
    try:
        yield
    except (*_ARCHIVE_ERRORS, EOFError, ValueError, OSError, NotImplementedError) as error:
        cause = printable(getattr(error, "strerror", None) or str(error), 100)
        raise Rejection("{file} cannot be unpacked: {cause}.", file=name, cause=cause) from None
