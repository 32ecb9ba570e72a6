"""A suite's results, for a reader and for a script."""

from typing import Any

from velha_gui.authoring.suite.attempts import Attempt, Totals, by_group
from velha_gui.authoring.suite.problems import Problem, Verdict
from velha_protocol.rules import format_moves

JSON_FORMAT = 1


def attempt_line(attempt: Attempt) -> str:
    start = f"line {attempt.problem.line_number:<4} {attempt.verdict:<6}"
    if attempt.error:
        return f"{start} {attempt.error}"
    answer = f"{attempt.move!s:<7} {attempt.score or 'no score'!s:<9}"
    line = f"{start} {answer} {_count(attempt.nodes):>13} nodes {attempt.time:>9,.1f} ms"
    if attempt.verdict is Verdict.WRONG:
        return f"{line}  expected {_expected(attempt.problem)}"
    return line


def _expected(problem: Problem) -> str:
    moves = problem.best and f"by one of {format_moves(problem.best)}"
    moves = moves or (problem.good and f"by a move such as {problem.good[0]}")
    return " ".join(str(part) for part in (problem.score, moves) if part) or "a win at once"


def totals_table(attempts: list[Attempt]) -> str:
    groups = by_group(attempts)
    rows = [
        ["beads" if groups else "", "positions", *Verdict, "nodes", "seconds", "nodes/s", "solved"],
        *(_row(str(beads), totals) for beads, totals in groups.items()),
        _row("total", Totals(attempts)),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)


def _row(label: str, totals: Totals) -> list[str]:
    counts = (totals.verdicts.total(), *(totals.verdicts[v] for v in Verdict), totals.nodes)
    seconds = f"{totals.time / 1000:,.3f}"
    return [label, *map(_count, counts), seconds, _count(totals.nps), _count(totals.solved)]


def _count(count: int | None) -> str:
    return "-" if count is None else f"{count:,}"


def as_json(attempts: list[Attempt]) -> dict[str, Any]:
    groups = by_group(attempts).items()
    return {
        "format": JSON_FORMAT,
        "total": _totals_json(Totals(attempts)),
        "groups": [{"beads": beads, **_totals_json(totals)} for beads, totals in groups],
        "positions": [_attempt_json(attempt) for attempt in attempts],
    }


def _totals_json(totals: Totals) -> dict[str, Any]:
    return {
        "positions": totals.verdicts.total(),
        **{verdict.value: totals.verdicts[verdict] for verdict in Verdict},
        "nodes": totals.nodes,
        "time": round(totals.time, 3),
        "nps": totals.nps,
        "solved": totals.solved,
    }


def _attempt_json(attempt: Attempt) -> dict[str, Any]:
    return {
        "line": attempt.problem.line_number,
        "beads": len(attempt.problem.moves),
        "verdict": attempt.verdict.value,
        "move": attempt.move and str(attempt.move),
        "score": attempt.score and str(attempt.score),
        "nodes": attempt.nodes,
        "time": round(attempt.time, 3),
        "error": attempt.error,
    }
