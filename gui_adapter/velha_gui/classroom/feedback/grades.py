"""`grades.csv`: each student's share of the points."""

from collections.abc import Sequence

from velha_gui.classroom.feedback.students import Student
from velha_gui.report.spreadsheet import as_csv
from velha_gui.results.summary import Summary

_FIGURES = ("rank", "points", "games", "forfeits")


def grades_csv(summary: Summary, students: Sequence[Student]) -> str:
    """Entrants with no id, such as the teacher's engine, are left out: a gradebook refuses them."""
    lines: dict[str, dict[str, object]] = {
        each.name: {"id": each.id, "name": each.name, "remark": each.left_out}
        for each in students
        if each.id or not any(other.id for other in students)
    }
    tables = {"": summary.standings} | {f" {key}": rows for key, rows in summary.by_board.items()}
    for board, rows in tables.items():
        for row in (row for row in rows if row.name in lines and row.games):
            grade = round(100 * row.points / (row.games + row.bye_points), 1)
            lines[row.name] |= {f"grade{board}": str(grade)}
            if not board:
                figures = row.rank, row.points, row.games, sum(row.forfeits.values())
                lines[row.name] |= dict(zip(_FIGURES, figures, strict=True))
    grades = [f"grade{board}" for board in tables]
    return as_csv(["id", "name", *grades, *_FIGURES, "remark"], list(lines.values()))
