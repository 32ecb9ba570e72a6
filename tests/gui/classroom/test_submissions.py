import io
import tarfile
import zipfile

import pytest

from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.platforms import submissions
from velha_gui.classroom.submissions.rejection import Rejection


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def unpacked(tmp_path):
    def unpacked(content, name="work.zip"):
        (tmp_path / name).write_bytes(content)
        with archives.listed(tmp_path / name, name) as files:
            archives.Unpacker().unpack(files, out := tmp_path / "deep" / "out")
        return {path.relative_to(out).as_posix() for path in out.rglob("*") if not path.is_dir()}

    return unpacked


ROSTER = "Identifier;GitHub_Username;Name\r\n\r\n2024001;red-team;Equipe Ação\r\n"


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (
            ["Equipe Ac\u0327a\u0303o_71_assignsubmission_file_/a.c", "__MACOSX/x/._a.c"],
            {("Equipe Ação", "71"): ["a.c"]},
        ),
        (
            ["teamred_LATE_71_900_Main-1.java", "teamred_LATE_71_901_B.java", "blue_8_902_a.py"],
            {("teamred", "71"): ["Main.java", "B.java"], ("blue", "8"): ["a.py"]},
        ),
        (
            ["all/t1-red-team/a.c", "all/t1-blue/src/a.c", "all/classroom_roster.csv"],
            {("Equipe Ação", "2024001"): ["a.c"], ("blue", "blue"): ["src/a.c"]},
        ),
        (
            ["Team Red 20240012.py", "notes.pdf"],
            {("Team Red", "20240012"): ["Team Red 20240012.py"]},
        ),
    ],
    ids=["moodle", "canvas", "classroom", "loose"],
)
def test_each_platform_gives_names_and_ids(files, students, tmp_path):
    (source := tmp_path / "class.zip").write_bytes(zipped(dict.fromkeys(files, ROSTER)))
    with archives.listed(source, source.name) as listed:
        found = submissions(listed, "class", [])
    assert {(s.name, s.id): ["/".join(file.parts) for file in s.files] for s in found} == students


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
