"""A match's Elo, likelihood of superiority and SPRT, in words."""

from velha_gui.language import ENGLISH, Language
from velha_gui.results.match import MatchResult, SprtState
from velha_gui.results.sprt import ERROR_RATE


def match_lines(match: MatchResult, tr: Language = ENGLISH) -> list[str]:
    if match.unit == "pair":
        sample = tr.plural("{count} distinct pair", "{count} distinct pairs", sum(match.counts))
        outcomes = tr("0, 0.5, 1, 1.5, 2 points")
    else:
        sample = tr.plural("{count} distinct game", "{count} distinct games", sum(match.counts))
        outcomes = tr("lost, drawn, won")
    title = tr("{first} against {second}, from {sample}")
    title = title.format(first=match.first, second=match.second, sample=sample)
    return [
        f"{title} ({outcomes}: {', '.join(map(str, match.counts))})",
        *_strength_lines(match, tr),
        *([_sprt_line(match.sprt, tr)] if match.sprt else []),
    ]


def _strength_lines(match: MatchResult, tr: Language) -> list[str]:
    estimate, in_pairs = match.estimate, match.unit == "pair"
    if estimate is None:
        return [tr("No game was played by both, so nothing was measured.")]
    if estimate.elo is None:
        winner = match.first if estimate.score == 1 else match.second
        every = tr("both games of every pair") if in_pairs else tr("every game")
        message = tr("{name} won {games}, so the logistic Elo difference has no finite estimate.")
        return [message.format(name=winner, games=every)]
    elo = f"Elo {estimate.elo:+z.1f}"
    if estimate.los is None or estimate.elo_low is None or estimate.elo_high is None:
        alike = tr("Every pair ended alike") if in_pairs else tr("Every game ended alike")
        return [tr("{elo} (logistic). {alike}, so there is no error bar.", elo=elo, alike=alike)]
    elo = tr(
        "{elo} (logistic; 95% interval {interval})",
        elo=elo,
        interval=_interval(estimate.elo_low, estimate.elo_high, tr),
    )
    middle, margin = estimate.normalized_elo or 0, estimate.normalized_elo_error or 0
    normalized = f"{middle:+z.1f} ({_interval(middle - margin, middle + margin, tr)})"
    chance = f"{estimate.los:.1%}"
    chance = {"100.0%": "> 99.9%", "0.0%": "< 0.1%"}.get(chance, chance)  # it is never certain
    return [
        tr("{elo}, normalized {normalized}", elo=elo, normalized=normalized),
        tr("Likelihood of superiority {chance}", chance=chance),
    ]


def _interval(low: float, high: float, tr: Language) -> str:
    return tr("{low} to {high}", low=f"{low:+z.1f}", high=f"{high:+z.1f}")


def _sprt_line(test: SprtState, tr: Language) -> str:
    verdict = {
        "H0": tr("H0 accepted: Elo {low} or less is likelier than {high}"),
        "H1": tr("H1 accepted: Elo {high} or more is likelier than {low}"),
        None: tr("undecided"),
    }[test.verdict].format(low=f"{test.elo0:g}", high=f"{test.elo1:g}")
    if test.void:
        verdict = tr("no verdict: an engine did not start")
    elif test.verdict and test.lower < test.llr < test.upper:
        verdict = tr("{verdict} (decided before the last games ended)", verdict=verdict)
    errors = tr("{share} errors", share=f"{ERROR_RATE:.0%}")
    return (
        f"SPRT [{test.elo0:g}, {test.elo1:g}] ({test.model}, {errors}): "
        f"LLR {test.llr:z.2f} ({test.lower:.2f}, {test.upper:.2f}), {verdict}"
    )
