"""Spaces, quotes and stops, which Chinese and English set differently."""

import re
from collections.abc import Iterable

from assistant.markdown import plain
from spaces.translation import language
from spaces.translation.labels import capitalised

LONGEST_ECHO = 30

_LOOSE_SPACE = re.compile(
    r" +(?=[，。；：？、（）“”]|$)|(?<=[，。；：？、（）“”]) +|^ +|(?<= ) +", re.MULTILINE
)


def echo(words: str) -> str:
    longest = LONGEST_ECHO if language() == "zh" else 2 * LONGEST_ECHO
    return f"“{plain(words[:longest])}{'…' if len(words) > longest else ''}”"


def spaced(text: str) -> str:
    """Latin letters and digits are set off from the Chinese around them."""
    if language() == "en":
        return text
    return f"{' ' if text[:1].isascii() else ''}{text}{' ' if text[-1:].isascii() else ''}"


def set_off(name: str) -> str:
    return spaced(plain(name))


def tidy(line: str) -> str:
    """Without the spaces that `spaced` put beside punctuation. An English line gets its capital."""
    return _LOOSE_SPACE.sub("", line) if language() == "zh" else capitalised(line)


def sentences(*parts: str) -> str:
    """One after the other. Each has its own stop, and an empty one is left out."""
    return "".join(parts) if language() == "zh" else " ".join(capitalised(part) for part in parts if part)


def full_stop(clause: str) -> str:
    return clause and clause + ("。" if language() == "zh" else ".")


def with_commas(clauses: Iterable[str]) -> str:
    return ("，" if language() == "zh" else ", ").join(clauses)


def with_semicolons(clauses: Iterable[str]) -> str:
    """Long clauses, which in English are sentences of their own. The last has no stop."""
    first, *others = clauses
    return (
        "；".join([first, *others]) if language() == "zh" else ". ".join([first, *map(capitalised, others)])
    )
