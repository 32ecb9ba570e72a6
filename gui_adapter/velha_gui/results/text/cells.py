"""The cells of the standings."""

from velha_gui.language import ENGLISH, N_, Language
from velha_gui.results.standings import SHARED, Standing

_TIE_BREAK_NAMES = {
    "head-to-head": N_("head-to-head"),
    "wins": N_("games won"),
    "forfeits": N_("forfeits"),
    SHARED: N_("shared"),
}
ONLY = {"white": N_("only White"), "black": N_("only Black")}


def format_points(value: float) -> str:
    """In full however large, and without a needless `.0`."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def standing_cells(row: Standing, tr: Language = ENGLISH) -> dict[str, str]:
    """A line of the standings, by untranslated heading. What does not apply is empty."""
    rated = row.elo is not None
    steps = [
        tr(_TIE_BREAK_NAMES.get(rule, rule)) + ("" if value is None else f" {format_points(value)}")
        for rule, value in row.tie_break_steps
    ]
    remarks = [tr("withdrawn")] * row.withdrawn + [tr("no legal move")] * row.never_moved
    remarks += [tr(ONLY[row.only_color])] if row.only_color else []
    remarks += [tr("not every board")] * row.skips_boards
    return {
        "#": str(row.rank),
        N_("Entrant"): row.name,
        N_("Points"): format_points(row.points),
        N_("Games"): str(row.games),
        N_("W-D-L"): f"{row.wins}-{row.draws}-{row.losses}",
        N_("Bye"): format_points(row.bye_points) if row.bye_points else "",
        N_("Score"): "" if row.score is None else f"{row.score:.1%}",
        N_("Adjusted"): "" if row.adjusted_score is None else f"{row.adjusted_score:.1%}",
        N_("Rating"): f"{row.elo:+z.0f} ± {row.elo_error:.0f}" if rated else "",
        N_("ms/move"): "" if row.ms_per_move is None else f"{row.ms_per_move:.1f}",
        N_("Tie-break"): tr(", then ").join(steps),
        N_("Remark"): ", ".join(remarks),
    }


def used_columns(rows: list[dict[str, str]]) -> list[str]:
    """The headings under which there is something to show."""
    return [heading for heading in rows[0] if any(row[heading] for row in rows)] if rows else []
