"""What all messages have in common: each is one line, which starts with a keyword."""

import re

MAX_LINE = 1 << 20
"""Bytes in the longest line that either end accepts."""

_KEYWORD = re.compile(r"\s*([^\s(]*)\s*")


def split_keyword(line: str) -> tuple[str, str]:
    """A line's first word, in lower case, and the rest of it."""
    first, _, rest = line.partition(" ")
    if first.isalpha():  # the usual case, and three times as fast as the pattern
        return first.lower(), rest.strip()
    match = _KEYWORD.match(line)
    assert match
    return match[1].lower(), line[match.end() :].rstrip()


def split_at(keyword: str, text: str) -> tuple[str, str | None]:
    """What comes before a keyword, and what comes after it if it is there."""
    parts = re.split(rf"(?<!\S){keyword}(?![^\s(])", text, maxsplit=1, flags=re.IGNORECASE)
    return parts[0], parts[1] if len(parts) > 1 else None
