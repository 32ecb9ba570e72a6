"""Archives and folders as lists of files, and copying those out within limits.

Only plain files are ever written, under names that we have checked, so nothing can land outside
the folder.
"""

import errno
import io
import lzma
import os
import stat
import struct
import tarfile
import tempfile
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import IO, NamedTuple, NoReturn

from msgspec import Struct

from velha_gui.classroom.submissions.rejection import Rejection
from velha_protocol.files import decode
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
_SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")
_IGNORED_NAMES = {"__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__", "node_modules", "venv"}
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_UNICODE_PATH_FIELD = 0x7075
_CODE_PAGE = "cp850"
"""The encoding in which Windows stores names in an archive, in western Europe and Brazil."""
_ARCHIVE_ERRORS = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError)
_CAUSED_BY_AN_ARCHIVE = {None, errno.EINVAL, errno.EILSEQ, errno.ENAMETOOLONG}
_CAUSED_BY_AN_ARCHIVE |= {errno.EEXIST, errno.EISDIR, errno.ENOTDIR}
"""Any other `OSError`, such as a full disk, is a failure of this machine and not of a student."""


class File(NamedTuple):
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes] | None]
    is_executable: bool = False
    modified: float = 0
    is_skipped: bool = False
    """A link; or, if the last of its parts is empty, a folder, which may hold nothing to copy."""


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
    with inventory(source, name) as files:
        yield [file for file in files if not file.is_skipped]


@contextmanager
def inventory(source: Path, name: str) -> Iterator[list[File]]:
    """Like `listed`, with the links and the folders too, so that nobody is overlooked."""
    with ExitStack() as stack:
        with _errors_as_rejection(name):
            if source.is_dir():
                found = _in_folder(source)
            elif tarfile.is_tarfile(source):  # first, as a tar that holds a zip passes for that zip
                found = _in_tar(stack.enter_context(tarfile.open(source)))
            else:
                archive = zipfile.ZipFile(source, metadata_encoding=_CODE_PAGE)
                found = _in_zip(stack.enter_context(archive), name)
            files = list(islice(found, MAX_TOTAL_FILES + 1))
        if len(files) > MAX_TOTAL_FILES:
            raise _too_many_files(MAX_TOTAL_FILES)
        yield [file for file in map(_without_ignored, files) if any(file.parts)]


def text_of(file: File, megabytes: int = 1) -> str:
    """The start of a file, as text."""
    with _errors_as_rejection("/".join(file.parts)):
        source = file.open()
        assert source
        with source:
            return decode(source.read(megabytes << 20))


def on_disk(path: Path, name: str) -> File:
    parts, opener = _parts(_from_file_system(name)), partial(io.FileIO, path)
    is_plain = path.is_file() and not path.is_symlink()
    return File(parts, opener, modified=path.lstat().st_mtime, is_skipped=not is_plain)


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
                self._copy(file, target if self.is_our_build else _vacated(target))
                continue
            if nesting == MAX_NESTING:
                raise Rejection("It has archives more than {count} deep.", count=nesting)
            with self.opened(file, folder) as inner:
                place = target.with_name(stem_of(target.name) + "_")
                self.unpack((each for each in inner if not each.is_skipped), place, nesting + 1)

    @contextmanager
    def opened(self, archive: File, scratch: Path) -> Iterator[list[File]]:
        """What `inventory` finds in an archive that may itself be inside another."""
        name = "/".join(archive.parts)
        with _errors_as_rejection(name):
            scratch.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=scratch, prefix=".archive-") as folder:
            self._copy(archive, copy := Path(folder, "archive"))
            with inventory(copy, name) as files:
                yield files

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


def _vacated(path: Path) -> Path:
    """If two files have one name, the later gets it, and the earlier is kept as `NAME~1`."""
    if os.path.isfile(path):  # noqa: PTH113, as `Path.is_file` raises for a name that is too long
        places = (path.with_name(f"{path.name[:60]}~{number}") for number in count(1))
        path.rename(next(place for place in places if not place.exists()))
    return path


def _in_folder(folder: Path) -> Iterator[File]:
    def fail(error: OSError) -> NoReturn:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if not _is_ignored(name))
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield _folder(_parts(_from_file_system(Path(parent).relative_to(folder).as_posix())))
        for path in (Path(parent, name) for name in sorted(names + links)):
            yield on_disk(path, path.relative_to(folder).as_posix())


def _in_zip(archive: zipfile.ZipFile, name: str) -> Iterator[File]:
    for entry in archive.infolist():
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise Rejection("{file} needs a password.", file=printable(name))
        parts = _parts(_zip_name(entry))
        if entry.filename.endswith(("/", "\\")):
            yield _folder(parts)
        else:
            modified = time.mktime((*entry.date_time, 0, 0, -1))
            is_link = stat.S_ISLNK(entry.external_attr >> 16)
            yield File(parts, partial(archive.open, entry), False, modified, is_link)


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """WinZip and WinRAR add the true name in a field, which `zipfile` reads from Python 3.12."""
    if entry.flag_bits & _UTF8_FLAG:
        return entry.filename
    version_and_checksum = struct.pack("<BL", 1, zlib.crc32(entry.orig_filename.encode(_CODE_PAGE)))
    fields = entry.extra
    while len(fields) >= 4:
        kind, size = struct.unpack_from("<HH", fields)
        value, fields = fields[4 : 4 + size], fields[4 + size :]
        if kind == _UNICODE_PATH_FIELD and value.startswith(version_and_checksum) and value[5:]:
            return value[5:].decode(errors="replace")
    return _as_utf8(entry.filename)


def _in_tar(archive: tarfile.TarFile) -> Iterator[File]:
    """Listing a tar means reading all of it, so the limits are checked at each entry."""
    for number, entry in enumerate(archive):
        if number > MAX_TOTAL_FILES:
            raise _too_many_files(MAX_TOTAL_FILES)
        if entry.offset_data + entry.size > MAX_TOTAL_MB << 20:
            raise _too_large(MAX_TOTAL_MB)
        parts, opener = _parts(_from_file_system(entry.name)), partial(archive.extractfile, entry)
        if entry.isdir():
            yield _folder(parts)
        else:
            yield File(parts, opener, bool(entry.mode & 0o100), entry.mtime, not entry.isfile())


def _folder(parts: tuple[str, ...]) -> File:
    return File((*parts, ""), lambda: None, is_skipped=True)


def _without_ignored(file: File) -> File:
    """Of an ignored file, only the folder that holds it is left."""
    ignored = [index for index, part in enumerate(file.parts) if _is_ignored(part)]
    return _folder(file.parts[: ignored[0]]) if ignored else file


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
        if isinstance(error, OSError) and error.errno not in _CAUSED_BY_AN_ARCHIVE:
            raise
        cause = printable(getattr(error, "strerror", None) or str(error), 100)
        raise Rejection("{file} cannot be unpacked: {cause}.", file=name, cause=cause) from None
