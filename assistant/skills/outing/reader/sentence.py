"""A message that is used up piece by piece, so that what was not understood is left over."""

import re
from functools import cache

import cn2an

from assistant.language.text import Sentence as Folded

TAKEN = "·"
COUNT = (
    r"(?:(?<![0-9.])[0-9]{1,3}(?![0-9])|[一二两三四五]百(?=[个人位名])"
    r"|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
)

pattern = cache(re.compile)
_PUNCTUATION = re.compile(r"[。!?;、~…“”「」\"'()\[\]·]|(?<![0-9])[.:]|[.:](?![0-9])")


def tidy(text: str) -> str:
    """Simplified, half-width and without spaces, with a comma between clauses."""
    return _PUNCTUATION.sub(",", Folded(text).text).strip(",")


def number(numeral: str) -> float | None:
    """Also 一百五, 1.5k and 2 千."""
    if numeral.endswith("k"):
        return float(numeral[:-1]) * 1000
    try:
        return float(numeral) if numeral.isascii() else float(cn2an.cn2an(numeral, "smart"))
    except (ValueError, KeyError):
        return None


def count(numeral: str) -> int:
    return int(number(numeral) or 0)


class Sentence:
    def __init__(self, text: str) -> None:
        self.whole = self.rest = tidy(text)
        self._text = text

    def begins_a_clause(self, index: int) -> bool:
        """People part clauses with spaces too, which `tidy` removes."""
        gaps = (len(tidy(self._text[: gap.start()])) for gap in pattern(r"\s+").finditer(self._text))
        return not index or self.whole[index - 1] == "," or index in gaps

    def has(self, source: str) -> bool:
        return bool(pattern(source).search(self.whole))

    def take(self, source: str) -> list[re.Match[str]]:
        matches = list(pattern(source).finditer(self.rest))
        for found in matches:
            self.blank(*found.span())
        return matches

    def take_last(self, source: str) -> re.Match[str] | None:
        """A later word corrects an earlier one."""
        return next(reversed(self.take(source)), None)

    def blank(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + TAKEN * (end - start) + self.rest[end:]
