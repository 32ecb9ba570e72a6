"""Made-up marks, and a teacher who hands them back."""

from velha_gui.classroom.assessment.handback import Handback
from velha_gui.classroom.gradebooks.gradebook import Gradebook
from velha_gui.classroom.marking.marks import Evidence, Marks, Result, Student
from velha_gui.classroom.questions import Questions
from velha_gui.language import ENGLISH, Phrase


def result(points, out_of=10, *evidence, title="It plays", **more):
    """With no points, it is unknown."""
    verdict = "unknown" if points is None else "pass" if points else "fail"
    evidence = list(evidence) or [Evidence(Phrase("It was tried."))]
    return Result(title, verdict, points or 0, out_of, evidence, **more)


def student(name, student_id, points=10, **more):
    more.setdefault("requirements", {"plays": result(points)})
    return Student(id=str(student_id), name=name, **more)


class Teacher:
    def __init__(self, place):
        self.file, self.out = place / "grades.csv", place / "marks"
        self.class_file, self.said = place / "class" / "class.toml", ""

    def hand_back(
        self,
        students,
        sheet=None,
        overwrite=False,
        assignment="",
        answers=None,
        event=None,
        tr=ENGLISH,
    ):
        """Returns the gradebook's bytes, if there is one. With `answers`, there is a terminal."""
        if sheet is not None:
            self.file.write_bytes(sheet)
        self.out.mkdir(exist_ok=True)
        lines, marks = [], Marks(rubric="Velha", students=students)
        back = Handback(marks, self.class_file, self.out, lines.append, tr)
        if self.file.exists():
            ask = Questions(tr, None if answers is None else lambda _: answers.pop(0))
            back.fill(Gradebook(self.file, self.out, ask, assignment), overwrite)
        back.write(event)
        self.said = "\n".join(lines)
        return self.file.read_bytes() if self.file.exists() else None
