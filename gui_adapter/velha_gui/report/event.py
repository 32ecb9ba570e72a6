"""The little that a report takes from the referee's `event.json`, where there is one."""

import json
from pathlib import Path

from velha_gui.referee.manifest import FORMAT
from velha_gui.results.sprt import Sprt
from velha_protocol.files import decode


def names_and_sprt(path: Path) -> tuple[list[str], Sprt | None]:
    """The entrants in the order of entry, which says whose match it is, and the match's test."""
    if not path.exists():
        return [], None
    try:
        event = json.loads(decode(path.read_bytes()))
        if event["format"] <= FORMAT:
            bounds, model = event.get("sprt"), event.get("sprt_model") or "logistic"
            return list(event["entrants"].keys()), bounds and Sprt(bounds[0], bounds[1], model)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(
            f"{path} is damaged, or is not the referee's: "
            "move it away to report from the games alone"
        ) from None
    raise ValueError(f"{path} is from a newer Velha: upgrade to read it")
