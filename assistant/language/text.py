"""The one normaliser of messages, and the numbers in them."""

import re
import unicodedata
from functools import lru_cache

import cn2an
from opencc import OpenCC

_SIMPLIFIER = OpenCC("t2s")
_SIGNS = dict.fromkeys("‐‑–—−~〜", "-") | dict.fromkeys("〇○◯", "零") | {"俩": "两", "仨": "三"}
# The space of 查下 下周一 is needed too.
_NEEDLESS_SPACE = re.compile(r"(?<![0-9下]) +|(?<!下) +(?![0-9])|(?<=下) +(?![下周星礼个月])")

NUMERALS = "0-9零一二两三四五六七八九十廿卅百千"
# A whole number below 1000, never a piece of a longer one.
NUMBER = (
    r"(?:(?<![0-9])[0-9]{1,3}(?![0-9])"
    r"|(?:[二三四五六七八九]?十|[廿卅])[一二三四五六七八九]?|零?[一二两三四五六七八九]|零)"
)
WEEK = "(?:周|星期|礼拜)"
RECENT_TEXTS = 64
"""A turn normalises its message, and pieces of it, some 25 times."""


@lru_cache(maxsize=8192)
def _plain_character(character: str) -> str:
    if character.isspace():
        return " "
    plain = unicodedata.normalize("NFKC", character)
    plain = plain.lower() if len(plain.lower()) == 1 else character
    if unicodedata.category(plain) == "Lo":
        plain = _SIMPLIFIER.convert(plain)[:1] or plain
    return _SIGNS.get(plain, plain)


@lru_cache(maxsize=RECENT_TEXTS)
def simplified(text: str) -> str:
    """Simplified, half-width and lower case, with every character where it was."""
    return "".join(map(_plain_character, text))


class Sentence:
    """A simplified text that has spaces only where they matter, and the way back to the original."""

    def __init__(self, original: str) -> None:
        self._spaced = simplified(original)
        self.text = _NEEDLESS_SPACE.sub("", self._spaced) if " " in self._spaced else self._spaced
        self._origin: list[int] = []

    def span(self, start: int, end: int) -> tuple[int, int]:
        if not self._origin:
            gone = {i for gap in _NEEDLESS_SPACE.finditer(self._spaced) for i in range(*gap.span())}
            self._origin = [i for i in range(len(self._spaced)) if i not in gone]
        return self._origin[start], self._origin[end - 1] + 1


@lru_cache(maxsize=1024)
def value(numeral: str) -> int:
    """The value of a `NUMBER`, or of a year said digit by digit."""
    if numeral.isascii():
        return int(numeral)
    return int(cn2an.cn2an(numeral.replace("廿", "二十").replace("卅", "三十"), "normal"))
