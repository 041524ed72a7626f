"""What a room's number, or a name that mentions its floor, becomes on another floor."""

import re
from collections.abc import Collection
from itertools import product, starmap
from typing import NamedTuple

import cn2an

from spaces.floors import floor_label, parse_floor

# 3F, B1, 三楼, 地下一层; not 3楼梯.
_FLOOR_WORD = re.compile(
    r"(?<![A-Za-z\d])(?:B\d{1,2}|\d{1,2}F)(?![A-Za-z\d])"
    r"|(?:负|地下)?(?:[一二三四五六七八九十]+|(?<!\d)\d{1,2} ?)[层楼](?!梯)"
)
_SPELLINGS = (
    r"(?<!\d)0{}(?=\d\d(?!\d))",  # 0301
    r"{}(?=\d\d(?!\d))",  # 301, A301, 3-301, and 1301 in building 1
    r"(?<!\d){}(?=\d{{3}}(?!\d))",  # 3001
    r"(?<!\d){}(?=F|[-.]\d{{1,2}}(?!\d))",  # 3F-01, 3-01
)
# The nearest first. Any farther from the floor's sign, and the digit is more likely the building's.
_OFFSETS = (0, -1, 1, -2, 2)


class Numbering(NamedTuple):
    """How a floor's room numbers show the floor."""

    offset: int = 0
    """-1 where the rooms of 4F are 3xxx."""
    spelling: str = _SPELLINGS[0]
    """Tried first: among 1001 and 1002, the floor of 1101 is its first digit."""


def _sign(level: float, offset: int = 0) -> str:
    return f"{level + 1 + offset:g}" if offset else floor_label(level).removesuffix("F")


def _floor_in(number: str, level: float, offset: int, spelling: str) -> re.Match[str] | None:
    # With an offset only a leading digit counts, or the 0 of 3001 would.
    pattern = (r"(?<!\d)" if offset else "") + spelling.format(re.escape(_sign(level, offset)))
    return next(reversed(list(re.finditer(pattern, number, re.IGNORECASE))), None)


def numbering_of(numbers: Collection[str], level: float) -> Numbering:
    """The one that explains most of a floor's numbers. An offset must explain more than half."""
    offsets = [offset for offset in _OFFSETS if not offset or min(level, level + 1 + offset) >= 0]
    with_digits = [number for number in numbers if re.search(r"\d", number)]
    counts = {
        numbering: sum(bool(_floor_in(number, level, *numbering)) for number in with_digits)
        for numbering in starmap(Numbering, product(offsets, _SPELLINGS))
    }
    likely = (it for it, count in counts.items() if not it.offset or count * 2 > len(with_digits))
    return max(likely, key=counts.__getitem__)


def renumbered(number: str, source: float, target: float, numbering: Numbering | None = None) -> str | None:
    """`source` and `target` are levels. None for a number that does not show its floor."""
    offset, usual = numbering or Numbering()
    # A room that does not follow the floor's usual numbering may still match the floor's label.
    for shift, spelling in product((offset, 0), (usual, *_SPELLINGS)):
        if found := _floor_in(number, source, shift, spelling):
            new = _sign(target, shift)
            digits = new.zfill(len(found[0])) if found[0].startswith("0") else new
            return number[: found.start()] + digits + number[found.end() :]
    return None


def renamed(name: str, source: float, target: float) -> str:
    def reword(word: re.Match[str]) -> str:
        if parse_floor(word[0]) != source:
            return word[0]
        if word[0].isascii() or target < 0 or target % 1:
            return floor_label(target)
        if word[0][0].isdigit():
            return re.sub(r"\d+", _sign(target), word[0])
        return cn2an.an2cn(_sign(target)) + word[0][-1]

    return _FLOOR_WORD.sub(reword, name)
