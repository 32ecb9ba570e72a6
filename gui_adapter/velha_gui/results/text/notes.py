"""The notes under the standings."""

from collections.abc import Iterator

from velha_gui.language import ENGLISH, N_, Language
from velha_gui.results.ratings import MAX_RATED
from velha_gui.results.standings import SHARED, Standing
from velha_gui.results.summary import Summary

_TIE_BREAK_NOTE = N_(
    "Ties are broken by head-to-head, Sonneborn-Berger, Buchholz, more wins, then fewer forfeits."
)
_RATING_NOTE = N_(
    "Ratings are logistic Elo (Bradley-Terry) around a mean of 0, with 95% intervals. "
    "One imaginary draw each keeps them finite."
)
_UNEVEN_NOTE = N_(
    "Some entrants play only one colour or some boards, so the numbers of games differ. "
    "The places follow Adjusted: the score, corrected for the advantage of the first move."
)
_ONE_COLOR_MATCH_NOTE = N_(
    "The colours never changed, "
    "so the match cannot tell strength from the advantage of the first move."
)
ONLY_COLOR = {
    "white": N_("It plays only White, which moves first."),
    "black": N_("It plays only Black, which moves second."),
}
_TIE_BREAK_MEANINGS = {
    "head-to-head": N_("Head-to-head: points in the games among those tied."),
    "Sonneborn-Berger": N_(
        "Sonneborn-Berger: the points taken from each opponent times its total, summed."
    ),
    "Buchholz": N_("Buchholz: the totals of the opponents met, summed."),
    SHARED: N_("Shared: no rule tells these entrants apart, so they have the same place."),
}


def notes(summary: Summary, tr: Language = ENGLISH) -> list[str]:
    """What a reader must know in order to trust the table."""
    lines = []
    rated = any(row.elo is not None for row in summary.standings)
    if any(row.adjusted_score is not None for row in summary.standings):
        lines.append(tr(_UNEVEN_NOTE))
    if summary.match and any(row.only_color for row in summary.standings):
        lines.append(tr(_ONE_COLOR_MATCH_NOTE))
    if summary.games:
        too_many = tr("Ratings are given for at most {count} entrants.", count=MAX_RATED)
        used = {rule for row in summary.standings for rule, _ in row.tie_break_steps}
        lines.append(tr(_TIE_BREAK_NOTE))
        lines += [tr(meaning) for rule, meaning in _TIE_BREAK_MEANINGS.items() if rule in used]
        if rated or len(summary.standings) > MAX_RATED:
            lines.append(tr(_RATING_NOTE) if rated else too_many)
    if any(row.bye_points for row in summary.standings):
        lines.append(tr("Bye: points for a round with no opponent. They are included in Points."))
    if any(row.withdrawn for row in summary.standings):
        lines.append(tr("An entrant that withdrew keeps its points, and is ranked after the rest."))
    if any(row.never_moved for row in summary.standings):
        lines.append(tr("An entrant that never made a legal move gets no points."))
    if rated and summary.match and summary.match.estimate:
        lines.append(
            tr("The two ratings lie either side of 0, so each is about half the difference.")
        )
    if summary.repeated:
        repeats = tr.plural("{count} duplicate game", "{count} duplicate games", summary.repeated)
        message = tr(
            "{games} (same players, same moves). "
            "Duplicates score points, but count once in ratings and error bars."
        )
        lines.append(message.format(games=repeats))
    for row in summary.standings:
        lines += conduct_notes(row, tr)
    if summary.unfinished:
        left = tr.plural("{count} unfinished game", "{count} unfinished games", summary.unfinished)
        lines.append(tr("Not counted: {games}.", games=left))
    return lines


def conduct_notes(row: Standing, tr: Language) -> Iterator[str]:
    """An entrant's small faults, which are reported but cost no points."""
    if row.out_of_turn_ms:
        seconds = f"{row.out_of_turn_ms / 1000:.2f}"
        yield tr("{name} used {seconds} s of CPU out of turn.", name=row.name, seconds=seconds)
    if row.late_moves:
        moves = tr.plural("{count} move", "{count} moves", row.late_moves)
        yield tr("{name} was late, inside the margin, on {moves}.", name=row.name, moves=moves)
    if row.stray_moves:
        stray = tr.plural(
            "{count} repeated bestmove", "{count} repeated bestmoves", row.stray_moves
        )
        yield tr("{name} printed {lines} that answered no go.", name=row.name, lines=stray)


def similarity_notes(summary: Summary, tr: Language = ENGLISH) -> Iterator[str]:
    message = tr("{one} and {other} chose the same move in {same} of {count} positions.")
    for pair in summary.alike:
        one, other = pair.entrants
        yield message.format(one=one, other=other, same=pair.same_moves, count=pair.positions)
    if summary.alike:
        yield tr(
            "That is far beyond chance, with forced moves left out. It does not prove copying: "
            "the same simple rule does it too."
        )
