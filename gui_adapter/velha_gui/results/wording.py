"""The results in words and figures, the same on the terminal and on the page."""

from collections.abc import Callable

from velha_gui.results.match import MatchResult, SprtState
from velha_gui.results.ratings import MOST_RATED
from velha_gui.results.sprt import ERROR_RATE
from velha_gui.results.standings import SHARED, Standing
from velha_gui.results.summary import Summary
from velha_protocol import Game

TIE_BREAK_NOTE = (
    "Ties are broken by head-to-head, Sonneborn-Berger, Buchholz, more wins, then fewer forfeits."
)
_TIE_BREAK_MEANINGS = {
    "head-to-head": "points in the games among those tied",
    "Sonneborn-Berger": "the points taken from each opponent times its total, summed",
    "Buchholz": "the totals of the opponents met, summed",
    SHARED: "no rule tells these entrants apart, so they have the same place",
}
_MOST_BOARDS_NAMED = 6
_GAME_NAMES = {Game.parse("classic"): "tic-tac-toe", Game.parse("connect4"): "Connect Four"}
RATING_NOTE = (
    "Ratings are logistic Elo (Bradley-Terry) around a mean of 0, with 95% intervals. "
    "One imaginary draw each keeps them finite."
)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def points(value: float) -> str:
    """In full however large, and without a needless `.0`."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def short_name(game: Game) -> str:
    """What a game is called. Score Four goes by its size alone, as in `n=4`."""
    if _is_cube(game):
        return str(game)
    sizes = f"{game.width}×{game.length}×{game.height}"
    return _GAME_NAMES.get(game, f"{game.k} in a line on {sizes}")


def game_name(game: Game) -> str:
    return f"Score Four ({game})" if _is_cube(game) else short_name(game)


def _is_cube(game: Game) -> bool:
    return game.width == game.length == game.height == game.k


def headline(summary: Summary, name: Callable[[Game], str] = short_name) -> str:
    white = summary.as_white
    names = [name(Game.parse(board)) for board in summary.boards[:_MOST_BOARDS_NAMED]]
    if others := len(summary.boards) - len(names):
        names.append(count(others, "other board"))
    boards = f" of {', '.join(names)}" if names else ""
    absent = summary.games - white.games
    neither = f", {absent:,} forfeited by both" if absent else ""
    return (
        f"{count(summary.games, 'game')}{boards}: "
        f"White won {white.wins:,}, Black won {white.losses:,}, {white.draws:,} drawn{neither}."
    )


def cells(row: Standing) -> dict[str, str]:
    """A line of the standings by column heading. What is unknown or does not apply is empty."""
    rated = row.elo is not None
    steps = [
        rule if value is None else f"{rule} {points(value)}" for rule, value in row.tie_break_steps
    ]
    return {
        "#": str(row.rank),
        "Entrant": row.name,
        "Points": points(row.points),
        "Games": str(row.games),
        "W-D-L": f"{row.wins}-{row.draws}-{row.losses}",
        "Bye": points(row.bye_points) if row.bye_points else "",
        "Score": "" if row.score is None else f"{row.score:.1%}",
        "Rating": f"{row.elo:+z.0f} ± {row.elo_error:.0f}" if rated else "",
        "ms/move": "" if row.ms_per_move is None else f"{row.ms_per_move:.1f}",
        "Tie-break": ", then ".join(steps),
    }


def columns(rows: list[dict[str, str]]) -> list[str]:
    """The headings under which there is something to show."""
    return [heading for heading in rows[0] if any(row[heading] for row in rows)] if rows else []


def notes(summary: Summary) -> list[str]:
    """What a reader must know in order to trust the table."""
    said = []
    if summary.games:
        too_many = f"Ratings are given for at most {MOST_RATED} entrants."
        rated = any(row.elo is not None for row in summary.standings)
        said += [TIE_BREAK_NOTE, *_tie_break_meanings(summary), RATING_NOTE if rated else too_many]
    if summary.match:
        said.append("The two ratings lie either side of 0, so each is about half the difference.")
    if summary.repeated:
        said.append(
            f"{count(summary.repeated, 'duplicate game')} (same players, same moves). "
            "Duplicates score points, but count once in ratings and error bars."
        )
    for row in summary.standings:
        if row.out_of_turn_ms:
            said.append(f"{row.name} used {row.out_of_turn_ms / 1000:.2f} s of CPU out of turn.")
        if late := row.late_moves:
            said.append(f"{row.name} was late, inside the margin, on {count(late, 'move')}.")
        if stray := row.stray_moves:
            repeated = count(stray, "repeated bestmove")
            said.append(f"{row.name} printed {repeated} that answered no go.")
    if summary.unfinished:
        said.append(f"Not counted: {count(summary.unfinished, 'unfinished game')}.")
    return said


def _tie_break_meanings(summary: Summary) -> list[str]:
    """The terms that the table uses, and only those."""
    used = {rule for row in summary.standings for rule, _ in row.tie_break_steps}
    return [
        f"{rule[0].upper()}{rule[1:]}: {meaning}."
        for rule, meaning in _TIE_BREAK_MEANINGS.items()
        if rule in used
    ]


def match_lines(match: MatchResult) -> list[str]:
    outcomes = "0, 0.5, 1, 1.5, 2 points" if match.unit == "pair" else "lost, drawn, won"
    sample = count(sum(match.counts), f"distinct {match.unit}")
    return [
        f"{match.first} against {match.second}, from {sample} "
        f"({outcomes}: {', '.join(map(str, match.counts))})",
        *_strength_lines(match),
        *([_sprt_line(match.sprt)] if match.sprt else []),
    ]


def _strength_lines(match: MatchResult) -> list[str]:
    found = match.estimate
    if found is None:
        return ["No game was played by both, so nothing was measured."]
    if found.elo is None:
        winner = match.first if found.score == 1 else match.second
        every = "both games of every pair" if match.unit == "pair" else "every game"
        return [f"{winner} won {every}, so the logistic Elo difference has no finite estimate."]
    elo = f"Elo {found.elo:+z.1f}"
    if found.los is None:
        return [f"{elo} (logistic). Every {match.unit} ended alike, so there is no error bar."]
    if found.elo_error is None:
        elo += " (logistic; too few or too one-sided games for an error bar)"
    else:
        elo += f" ± {found.elo_error:.1f} (logistic, 95%)"
    return [
        f"{elo}, normalized {found.normalized_elo:+z.1f} ± {found.normalized_elo_error:.1f}",
        f"Likelihood of superiority {found.los:.1%}",
    ]


def _sprt_line(test: SprtState) -> str:
    verdict = {
        "H0": f"H0 accepted: Elo {test.elo0:g} or less is likelier than {test.elo1:g}",
        "H1": f"H1 accepted: Elo {test.elo1:g} or more is likelier than {test.elo0:g}",
        None: "undecided",
    }[test.verdict]
    if test.void:
        verdict = "no verdict: an engine did not start"
    elif test.verdict and test.lower < test.llr < test.upper:
        verdict += " (decided before the last games ended)"
    return (
        f"SPRT [{test.elo0:g}, {test.elo1:g}] ({test.model}, {ERROR_RATE:.0%} errors): "
        f"LLR {test.llr:z.2f} ({test.lower:.2f}, {test.upper:.2f}), {verdict}"
    )
