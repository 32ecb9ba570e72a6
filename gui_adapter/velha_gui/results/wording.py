"""The results in words and figures, the same on the terminal and on the page."""

from collections.abc import Callable, Iterator

from velha_gui.language import ENGLISH, N_, Language
from velha_gui.results.ratings import MOST_RATED
from velha_gui.results.standings import SHARED, Standing
from velha_gui.results.summary import Summary
from velha_protocol import Game

TIE_BREAK_NOTE = N_(
    "Ties are broken by head-to-head, Sonneborn-Berger, Buchholz, more wins, then fewer forfeits."
)
RATING_NOTE = N_(
    "Ratings are logistic Elo (Bradley-Terry) around a mean of 0, with 95% intervals. "
    "One imaginary draw each keeps them finite."
)
FORFEIT_HEADINGS = (N_("illegal"), N_("time"), N_("crash"), N_("protocol"))

_TIE_BREAK_NAMES = {
    "head-to-head": N_("head-to-head"),
    "wins": N_("games won"),
    "forfeits": N_("forfeits"),
    SHARED: N_("shared"),
}
_TIE_BREAK_MEANINGS = {
    "head-to-head": N_("Head-to-head: points in the games among those tied."),
    "Sonneborn-Berger": N_(
        "Sonneborn-Berger: the points taken from each opponent times its total, summed."
    ),
    "Buchholz": N_("Buchholz: the totals of the opponents met, summed."),
    SHARED: N_("Shared: no rule tells these entrants apart, so they have the same place."),
}
_MOST_BOARDS_NAMED = 6
_GAME_NAMES = {Game.parse("classic"): N_("tic-tac-toe"), Game.parse("connect4"): N_("Connect Four")}


def count(number: int, noun: str) -> str:
    """For messages that are only in English."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def games(number: int, tr: Language) -> str:
    return tr.count(number, "{count} game", "{count} games")


def points(value: float) -> str:
    """In full however large, and without a needless `.0`."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def short_name(game: Game, tr: Language = ENGLISH) -> str:
    """What a game is called. Score Four goes by its size alone, as in `n=4`."""
    if _is_cube(game):
        return str(game)
    if game in _GAME_NAMES:
        return tr(_GAME_NAMES[game])
    return tr("{k} in a line on {size}", k=game.k, size=f"{game.width}×{game.length}×{game.height}")


def game_name(game: Game, tr: Language = ENGLISH) -> str:
    return tr("Score Four ({game})", game=game) if _is_cube(game) else short_name(game, tr)


def _is_cube(game: Game) -> bool:
    return game.width == game.length == game.height == game.k


def headline(
    summary: Summary, name: Callable[[Game, Language], str] = short_name, tr: Language = ENGLISH
) -> str:
    white = summary.as_white
    names = [name(Game.parse(board), tr) for board in summary.boards[:_MOST_BOARDS_NAMED]]
    if others := len(summary.boards) - len(names):
        names.append(tr.count(others, "{count} other board", "{count} other boards"))
    played = games(summary.games, tr)
    if names:
        played = tr("{games} of {boards}", games=played, boards=", ".join(names))
    wins, losses, draws = map(tr.figure, (white.wins, white.losses, white.draws))
    ends = tr("White won {wins}, Black won {losses}, {draws} drawn")
    parts = [ends.format(wins=wins, losses=losses, draws=draws)]
    if absent := summary.games - white.games:
        parts.append(tr("{count} forfeited by both", count=tr.figure(absent)))
    return f"{played}: {', '.join(parts)}."


def cells(row: Standing, tr: Language = ENGLISH) -> dict[str, str]:
    """A line of the standings, by untranslated heading. What does not apply is empty."""
    rated = row.elo is not None
    steps = [
        tr(_TIE_BREAK_NAMES.get(rule, rule)) + ("" if value is None else f" {points(value)}")
        for rule, value in row.tie_break_steps
    ]
    return {
        "#": str(row.rank),
        N_("Entrant"): row.name,
        N_("Points"): points(row.points),
        N_("Games"): str(row.games),
        N_("W-D-L"): f"{row.wins}-{row.draws}-{row.losses}",
        N_("Bye"): points(row.bye_points) if row.bye_points else "",
        N_("Score"): "" if row.score is None else f"{row.score:.1%}",
        N_("Rating"): f"{row.elo:+z.0f} ± {row.elo_error:.0f}" if rated else "",
        N_("ms/move"): "" if row.ms_per_move is None else f"{row.ms_per_move:.1f}",
        N_("Tie-break"): tr(", then ").join(steps),
    }


def columns(rows: list[dict[str, str]]) -> list[str]:
    """The headings under which there is something to show."""
    return [heading for heading in rows[0] if any(row[heading] for row in rows)] if rows else []


def notes(summary: Summary, tr: Language = ENGLISH) -> list[str]:
    """What a reader must know in order to trust the table."""
    said = []
    if summary.games:
        too_many = tr("Ratings are given for at most {count} entrants.", count=MOST_RATED)
        rated = any(row.elo is not None for row in summary.standings)
        said += [tr(TIE_BREAK_NOTE), *map(tr, _tie_break_meanings(summary))]
        said.append(tr(RATING_NOTE) if rated else too_many)
    if summary.match:
        said.append(
            tr("The two ratings lie either side of 0, so each is about half the difference.")
        )
    if summary.repeated:
        repeats = tr.count(summary.repeated, "{count} duplicate game", "{count} duplicate games")
        message = tr(
            "{games} (same players, same moves). "
            "Duplicates score points, but count once in ratings and error bars."
        )
        said.append(message.format(games=repeats))
    for row in summary.standings:
        said += conduct(row, tr)
    if summary.unfinished:
        left = tr.count(summary.unfinished, "{count} unfinished game", "{count} unfinished games")
        said.append(tr("Not counted: {games}.", games=left))
    return said


def conduct(row: Standing, tr: Language) -> Iterator[str]:
    """What an entrant did that is noted, and not punished."""
    if row.out_of_turn_ms:
        seconds = f"{row.out_of_turn_ms / 1000:.2f}"
        yield tr("{name} used {seconds} s of CPU out of turn.", name=row.name, seconds=seconds)
    if row.late_moves:
        moves = tr.count(row.late_moves, "{count} move", "{count} moves")
        yield tr("{name} was late, inside the margin, on {moves}.", name=row.name, moves=moves)
    if row.stray_moves:
        lines = tr.count(row.stray_moves, "{count} repeated bestmove", "{count} repeated bestmoves")
        yield tr("{name} printed {lines} that answered no go.", name=row.name, lines=lines)


def likenesses(summary: Summary, tr: Language = ENGLISH) -> Iterator[str]:
    message = tr("{one} and {other} chose the same move in {same} of {count} positions.")
    for each in summary.alike:
        one, other = each.entrants
        yield message.format(one=one, other=other, same=each.same_moves, count=each.positions)
    if summary.alike:
        yield tr(
            "That is far beyond chance, with forced moves left out. It does not prove copying: "
            "the same simple rule does it too."
        )


def _tie_break_meanings(summary: Summary) -> list[str]:
    """The terms that the table uses, and only those."""
    used = {rule for row in summary.standings for rule, _ in row.tie_break_steps}
    return [meaning for rule, meaning in _TIE_BREAK_MEANINGS.items() if rule in used]
