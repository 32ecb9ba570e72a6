"""`grades.csv`: each student's share of the points."""

from collections.abc import Iterator, Sequence

from velha_gui.classroom.feedback.students import Student
from velha_gui.language import Language
from velha_gui.report.spreadsheet import as_csv
from velha_gui.results.standings import Standing
from velha_gui.results.summary import Summary
from velha_gui.results.text.cells import format_points
from velha_gui.results.text.notes import ONLY_COLOR

_FIGURES = ("rank", "points", "games", "forfeits")


def grades_csv(summary: Summary, students: Sequence[Student], tr: Language) -> str:
    """A student who withdrew gets no grade, because some of their games were never played."""
    tables = {"": summary.standings} | {f" {key}": rows for key, rows in summary.by_board.items()}
    rows = {board: {row.name: row for row in table} for board, table in tables.items()}
    lines = []
    for student in (each for each in students if each.is_graded):
        line: dict[str, object] = {"id": student.id, "name": student.name}
        if student.left_out:
            lines.append(line | {"remark": student.left_out})
            continue
        for board in tables:
            if (row := rows[board].get(student.name)) and row.games and not row.withdrawn:
                line[f"grade{board}"] = str(round(_percentage(row), 1))
        row = rows[""][student.name]
        if row.games:
            figures = row.rank, row.points, row.games, sum(row.forfeits.values())
            line |= zip(_FIGURES, figures, strict=True)
        lines.append(line | {"remark": " ".join(remarks(row, tr))})
    grades = [f"grade{board}" for board in tables]
    return as_csv(["id", "name", *grades, *_FIGURES, "remark"], lines)


def _percentage(row: Standing) -> float:
    if row.adjusted_score is not None:
        return 100 * row.adjusted_score
    return 100 * row.points / (row.games + row.bye_points)


def remarks(row: Standing, tr: Language) -> Iterator[str]:
    """Why a student's points are not simply those of a full set of games."""
    if row.withdrawn:
        yield tr("It was withdrawn.")
    if row.bye_points:
        points = format_points(row.bye_points)
        yield tr("The points include {points} for a bye (a round with no opponent).", points=points)
    if row.never_moved:
        yield tr("It never made a legal move, so it has no points.")
    if row.only_color:
        yield tr(ONLY_COLOR[row.only_color])
    if row.skips_boards:
        yield tr("It does not play every board.")
