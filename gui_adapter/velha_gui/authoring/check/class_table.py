"""A class's findings as one table."""

from collections.abc import Iterator, Sequence

from velha_gui.authoring.check.findings import TASKS, DirectionResult, Findings
from velha_gui.language import Language
from velha_gui.results.text.tables import aligned


def class_table(everybody: Sequence[Findings], tr: Language) -> Iterator[str]:
    directions = list(dict.fromkeys(s.direction for each in everybody for s in each.directions))
    rows = [[tr("Entrant"), tr("Check"), *directions]]
    for findings in everybody:
        marks = {(each.direction, each.task): _mark(each) for each in findings.directions}
        cells = ("".join(marks.get((name, task), "?") for task in TASKS) for name in directions)
        rows.append([findings.name, tr("FAILED") if findings.faults else tr("ok"), *cells])
    yield from aligned(rows, gap=" ")
    if directions:
        yield ""
        yield tr("Under each direction, a win and then a block: . seen, X missed, ? not reached.")
        yield tr("A miss is certain. What was seen may be luck, if it liked that peg anyway.")
        yield tr("z is the level, and x-z is a line on which z falls as x rises.")


def _mark(result: DirectionResult) -> str:
    return "X" if result.miss else "." if result.tried else "?"
