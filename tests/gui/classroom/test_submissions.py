import io
import struct
import tarfile
import zipfile
import zlib

import pytest

from gui.classroom.handing_in import tarred, zipped
from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.rejection import Rejection


@pytest.fixture
def unpacked(tmp_path):
    def unpacked(content, name="work.zip"):
        (tmp_path / name).write_bytes(content)
        with archives.listed(tmp_path / name, name) as files:
            archives.Unpacker().unpack(files, out := tmp_path / "deep" / "out")
        return {path.relative_to(out).as_posix() for path in out.rglob("*") if not path.is_dir()}

    return unpacked


def test_archives_inside_are_opened_and_an_absolute_name_stays_inside(unpacked):
    inner = zipped({"src\\a.c": "", ".DS_Store": ""})
    assert unpacked(zipped({"work.zip": inner, "/b.c": ""})) == {"work_/src/a.c", "b.c"}


NAMES = ["Conceição/AÇÃO.c", "Luís É/peão.c", "Tõnu Mägi/a.c"]


@pytest.mark.parametrize(
    "encodings", [["cp850"] * 3, ["utf-8"] * 3, ["utf-8", "cp850", "utf-8"]], ids=str
)
def test_names_in_a_zip_without_the_utf8_flag(unpacked, encodings):
    stored = [name.encode(encoding) for name, encoding in zip(NAMES, encodings, strict=True)]
    stand_ins = {letter * len(name): name for letter, name in zip("XYZ", stored, strict=True)}
    content = zipped(dict.fromkeys(stand_ins, ""))
    for stand_in, name in stand_ins.items():  # zipfile would set the flag for these names
        content = content.replace(stand_in.encode(), name)
    assert unpacked(content) == set(NAMES)


@pytest.mark.parametrize(("described", "name"), [(b"Lukasz.c", "Łukasz.c"), (b"old.c", "Lukasz.c")])
def test_a_name_in_the_unicode_path_field_is_read_unless_it_is_stale(unpacked, described, name):
    entry, field = zipfile.ZipInfo("Lukasz.c"), struct.pack("<BL", 1, zlib.crc32(described))
    field += "Łukasz.c".encode()
    entry.extra = struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field
    assert unpacked(zipped({entry: ""})) == {name}


@pytest.mark.parametrize("name", ["work.tar", "work.zip", "velha-build"])
def test_a_tar_is_not_taken_for_a_zip_inside_it(unpacked, name):
    content = tarred({"a.c": "", "report.docx": zipped({"word/document.xml": ""})})
    assert unpacked(content, name) == {"a.c", "report.docx"}


def test_two_files_with_one_name_are_both_kept(unpacked):
    both = {"work.zip": zipped({"a.c": "1"}), "work.tar": tarred({"a.c": "2"})}
    assert unpacked(zipped(both)) == {"work_/a.c", "work_/a.c~1"}


def test_names_in_a_zip_with_the_utf8_flag(unpacked):
    names = {*NAMES, "Alıç/a.c", "Да/李.c"}  # noqa: RUF001
    assert unpacked(zipped(dict.fromkeys(names, ""))) == names


@pytest.mark.parametrize("encoding", ["cp850", "utf-8"])
def test_names_in_a_tar(unpacked, encoding):
    packed = io.BytesIO()
    with tarfile.open(
        fileobj=packed, mode="w", format=tarfile.GNU_FORMAT, encoding=encoding
    ) as tar:
        for name in NAMES:
            tar.addfile(tarfile.TarInfo(name), io.BytesIO())
    assert unpacked(packed.getvalue(), "work.tar") == set(NAMES)


def test_a_link_is_not_followed(unpacked, tmp_path):
    packed, link = io.BytesIO(), tarfile.TarInfo("place")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(link)
        archive.addfile(tarfile.TarInfo("place/a.c"), io.BytesIO())
    assert unpacked(packed.getvalue(), "work.tgz") == {"place/a.c"}
    assert not (tmp_path / "a.c").exists()


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth else {"a.c": ""})


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: zipped({"../a.c": ""}), "outside its folder"),
        (lambda: nested(4), "more than 3 deep"),
        (lambda: zipped({f"{i}.c": "" for i in range(2001)}), "2000 files"),
        (lambda: zipped({"a.c": bytes(101 << 20)}), "100 MB"),
        (lambda: nested(0)[:30], "work.zip cannot be unpacked"),
    ],
)
def test_an_archive_past_a_limit_is_refused_by_name(make, words, unpacked, tmp_path):
    with pytest.raises(Rejection, match=words):
        unpacked(make())
    assert not (tmp_path / "deep" / "a.c").exists()
