"""Whether some words are a part of a name, or shorten it. Neither may cut a number, a code or a direction."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from spaces.resolver.text import Folded, fold
from spaces.resolver.words.vocabulary import KIND_WORDS

# So few letters are a code, like the A of A 楼, and not the beginning of a word.
LONGEST_CODE = 2
LONGEST_SHORT_FORM = 12
NAMES_KEPT = 4096

TOKEN = re.compile(r"\d+|.")
"""A whole number, or any other character."""
_PIECE = re.compile(r"[a-z\d负.-]+|.")
_LAST_LETTERS = re.compile(r"[a-z]*$")
# What is one word although it has parts: 东北, 新上, 负1, 302-1, and 302A but not 302 Hall.
_UNIT = re.compile(
    r"[东西南北新老][东西南北上中下](?![心海])|\d{3,}(?:-\d+)+"
    r"|负?\d+(?:\.\d+|-\d{1,2}(?!\d))*(?:[a-z](?![a-z区座]))?"
)
_BEFORE_DASH = re.compile(r"(?<=\d)-(?=\d)")
_DIGIT = re.compile(r"\d")

_folded = lru_cache(maxsize=NAMES_KEPT)(fold)


class Fit(IntEnum):
    """From the closest to the loosest."""

    END = 0
    """校医院 of 上海大学校医院, 钱伟长 of 钱伟长图书馆, either half of a name with brackets."""
    SHORT_FORM = 1
    """理教 of 理科教学楼."""
    MIDDLE = 2
    SCATTERED = 3
    """A short form that leaves out the beginning too: 本图 of 上海大学本部图书馆."""


def fit(name: str, key: str) -> Fit | None:
    folded = _folded(name)
    fits = [_fit_of_part(name, folded, start, start + len(key)) for start in _starts(folded, key)]
    if Fit.END not in fits and (start := _short_form_start(folded, key)) is not None:
        fits.append(Fit.SHORT_FORM if _is_end(name, folded, start) else Fit.SCATTERED)
    return min(fits, default=None)


def _starts(name: Folded, part: str, after: int = 0) -> Iterator[int]:
    """Where the name has the part, without cutting a number or code in two or beginning a word midway."""
    may_end_midway = len(next(_LAST_LETTERS.finditer(part))[0]) > LONGEST_CODE
    start = name.key.find(part, after)
    while start >= 0:
        end = start + len(part)
        is_cut = _cuts_unit(name.key, start) or _cuts_unit(name.key, end) or _cuts_word(name, start)
        # The K7 of K7-305 may be left out, but the 305 may not.
        is_cut = is_cut or _BEFORE_DASH.match(name.key, end) is not None
        if not is_cut and (may_end_midway or not _cuts_word(name, end)):
            yield start
        start = name.key.find(part, start + 1)


def _short_form_start(name: Folded, key: str) -> int | None:
    """Where the key's characters begin, if the name has them all in order."""
    # 电梯 is a word of its own, and not short for 电子阶梯教室.
    if len(key) > LONGEST_SHORT_FORM or key in KIND_WORDS or name.key.isascii():
        return None
    first, position = None, 0
    for piece in _pieces(key):
        start = next(_starts(name, piece, position), None)
        if start is None:
            return None
        # 1 号楼 is not short for 1 区 2 号楼.
        if first is not None and _DIGIT.search(key) and _DIGIT.search(name.key, position, start):
            return None
        first, position = start if first is None else first, start + len(piece)
    return first


def _pieces(key: str) -> Iterator[str]:
    """What a short form keeps or drops as one."""
    start = 0
    for piece in _PIECE.finditer(key):
        if not _cuts_unit(key, piece.end()):
            yield key[start : piece.end()]
            start = piece.end()


def _fit_of_part(name: str, folded: Folded, start: int, end: int) -> Fit:
    return Fit.END if _is_end(name, folded, start) or _is_end(name, folded, end) else Fit.MIDDLE


def _is_end(name: str, folded: Folded, at: int) -> bool:
    """Of the name, or of what it has in or before brackets. A leading 第 does not count."""
    if at in (0, len(folded.key)) or folded.key[:at] == "第":
        return True
    return bool(name[folded.ends[at - 1] : folded.starts[at]].strip())


def _cuts_unit(key: str, at: int) -> bool:
    return any(unit.start() < at < unit.end() for unit in _UNIT.finditer(key))


def _cuts_word(folded: Folded, at: int) -> bool:
    """A key has no spaces, so the name itself must tell whether two letters stood together."""
    if not 0 < at < len(folded.key):
        return False
    pair = folded.key[at - 1 : at + 1]
    return pair.isascii() and pair.isalpha() and folded.ends[at - 1] >= folded.starts[at]
