"""Downloads to give to `enter`, and a class folder that takes them in without trying them."""

import io
import os
import tarfile
import zipfile

from velha_gui.authoring.check.findings import Findings
from velha_gui.classroom.delivery import Delivery, Source
from velha_gui.classroom.folder.class_folder import ClassFolder
from velha_gui.classroom.folder.entry import ENGINE
from velha_gui.classroom.questions import Questions
from velha_gui.language import ENGLISH


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(as_bytes(content))
            archive.addfile(entry, io.BytesIO(as_bytes(content)))
    return packed.getvalue()


class Class:
    def __init__(self, place):
        self.place, self.out = place, place / "class"
        self.out.mkdir(exist_ok=True)

    def receive(self, name, files, modified=None):
        """A folder, a zip or a tar. Files given as a list each hold their own name."""
        files = files if isinstance(files, dict) else {each: f"# {each}" for each in files}
        path = self.place / name
        if pack := {".zip": zipped, ".tar": tarred}.get(path.suffix):
            path.write_bytes(pack(files))
            return
        for each, content in files.items():
            (path / each).parent.mkdir(parents=True, exist_ok=True)
            (path / each).write_bytes(as_bytes(content))
            if modified:
                os.utime(path / each, (modified, modified))

    def enter(self, name, files=None, answers=None, **options):
        """Returns the notes of the listing. With `answers`, the teacher is at a terminal."""
        if files is not None:
            self.receive(name, files)
        ask = Questions(ENGLISH, None if answers is None else lambda _: answers.pop(0))
        folder = ClassFolder(self.out)
        Delivery(Source(self.place / name, **options), folder, ask).take_in(ENGLISH)
        for entry in folder.entries.values():
            if entry.digest and not entry.is_tried and not folder.is_withdrawn(entry):
                entry.is_tried, (name, student_id) = True, folder.identity_of(entry)
                folder.write(entry, ENGINE, {"command": "bot"}, Findings(name, student_id))
        folder.save()
        assert not answers
        return "\n".join(ask.notes)

    @property
    def students(self):
        """Each student's files and their text, by name and id."""
        folder = ClassFolder(self.out)
        return {
            folder.identity_of(entry): contents(self.out / entry.folder)
            for entry in folder.entries.values()
            if folder.kind_of(entry)
        }

    def edit(self, old, new):
        text = (self.out / "class.toml").read_text()
        assert old in text
        (self.out / "class.toml").write_text(text.replace(old, new))


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}
