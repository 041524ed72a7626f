"""Whether some words are a part of a name, or shorten it. Neither may cut a number, a code or a direction."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from spaces.resolver.text import fold
from spaces.resolver.words.vocabulary import KIND_WORDS

# So few letters are a code, like the A of A 楼, and not the beginning of a word.
LONGEST_CODE = 2
LONGEST_SHORT_FORM = 12
NAMES_KEPT = 4096
KEYS_KEPT = 64

TOKEN = re.compile(r"\d+|.")
"""A whole number, or any other character."""
_PIECE = re.compile(r"[a-z\d负.-]+|.")
_ENDS_IN_WORD = re.compile(rf"[a-z]{{{LONGEST_CODE + 1}}}$")
_BETWEEN_LETTERS = re.compile(r"(?<=[a-z])(?=[a-z])")
# What is one word although it has parts: 东北, 新上, 负1, 302-1, and 302A but not 302 Hall.
_UNIT = re.compile(
    r"[东西南北新老][东西南北上中下](?![心海])|\d{3,}(?:-\d+)+"
    r"|负?\d+(?:\.\d+|-\d{1,2}(?!\d))*(?:[a-z](?![a-z区座]))?"
)
_BEFORE_DASH = re.compile(r"(?<=\d)-(?=\d)")
_DIGIT = re.compile(r"\d")


class Fit(IntEnum):
    """From the closest to the loosest."""

    END = 0
    """校医院 of 上海大学校医院, 钱伟长 of 钱伟长图书馆, either half of a name with brackets."""
    SHORT_FORM = 1
    """理教 of 理科教学楼."""
    MIDDLE = 2
    SCATTERED = 3
    """A short form that leaves out the beginning too: 本图 of 上海大学本部图书馆."""


class _Name(NamedTuple):
    """A name's key, and the positions in it at which a part may not begin or end."""

    key: str
    ends: tuple[int, ...]
    """Of the name, and of what it has in or before brackets. A leading 第 does not count."""
    no_starts: tuple[int, ...]
    no_ends: tuple[int, ...]
    in_words: tuple[int, ...]


def fit(name: str, key: str) -> Fit | None:
    whole = _prepared(name)
    if key[:1] not in whole.key:
        return None
    start = _find(whole, key, 0)
    is_part = start >= 0
    while start >= 0:
        if start in whole.ends or start + len(key) in whole.ends:
            return Fit.END
        start = _find(whole, key, start + 1)
    first = _short_form_start(whole, key)
    if first in whole.ends:
        return Fit.SHORT_FORM
    if is_part:
        return Fit.MIDDLE
    return None if first is None else Fit.SCATTERED


@lru_cache(maxsize=NAMES_KEPT)
def _prepared(name: str) -> _Name:
    folded = fold(name)
    key, starts, ends = folded.key, folded.starts, folded.ends
    marks = [at for at in range(1, len(key)) if name[ends[at - 1] : starts[at]].strip()]
    # A key has no spaces, so the name itself must tell whether two letters stood together.
    between_letters = (found.start() for found in _BETWEEN_LETTERS.finditer(key))
    in_words = tuple([at for at in between_letters if ends[at - 1] >= starts[at]])
    in_units = _inside_units(key)
    # The K7 of K7-305 may be left out, but the 305 may not.
    before_dashes = tuple([found.start() for found in _BEFORE_DASH.finditer(key)])
    name_ends = (0, int(key.startswith("第")), len(key), *marks)
    return _Name(key, name_ends, in_units + in_words, in_units + before_dashes, in_words)


def _find(name: _Name, part: str, after: int) -> int:
    """As `str.find`, but without cutting a number or code in two or beginning a word midway."""
    while (start := name.key.find(part, after)) >= 0:
        end = start + len(part)
        is_cut = start in name.no_starts or end in name.no_ends
        if not is_cut and (end not in name.in_words or _ENDS_IN_WORD.search(part)):
            break
        after = start + 1
    return start


def _short_form_start(name: _Name, key: str) -> int | None:
    """Where the key's characters begin, if the name has them all in order."""
    # 电梯 is a word of its own, and not short for 电子阶梯教室.
    if len(key) > LONGEST_SHORT_FORM or key in KIND_WORDS or name.key.isascii():
        return None
    first, position, has_number = None, 0, _DIGIT.search(key)
    for piece in _pieces(key):
        if (start := _find(name, piece, position)) < 0:
            return None
        # 1 号楼 is not short for 1 区 2 号楼.
        if first is not None and has_number and _DIGIT.search(name.key, position, start):
            return None
        first, position = start if first is None else first, start + len(piece)
    return first


@lru_cache(maxsize=KEYS_KEPT)
def _pieces(key: str) -> tuple[str, ...]:
    """What a short form keeps or drops as one."""
    in_units = _inside_units(key)
    cuts = [piece.end() for piece in _PIECE.finditer(key) if piece.end() not in in_units]
    return tuple([key[start:end] for start, end in pairwise([0, *cuts])])


def _inside_units(key: str) -> tuple[int, ...]:
    return tuple([at for unit in _UNIT.finditer(key) for at in range(unit.start() + 1, unit.end())])
