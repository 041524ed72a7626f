"""Floors as they are said in front of a name: 三楼, 负二层, B2, 3F, 地下."""

import re
import unicodedata
from typing import NamedTuple

from spaces.floors import parse_floor

# In a key: b2, 负1层, 3楼, 3f, level2, 首层.
FLOOR = re.compile(
    r"(?:负|地下第?|b|lg|f|l|level|floor)\d{1,2}(?:\.5)?(?![\d.])(?:楼层|层|楼|f(?![a-z]))?"
    r"|(?:第|地上)?\d{1,3}(?:\.5)?(?:楼层|层楼|层|楼|(?:st|nd|rd|th)?floor|f)"
    r"|首层|底层|底楼|地面层|g[层楼]|gf(?![a-z])"
)
FLOOR_HEADS = frozenset("负地blf第首底g0123456789")
"""What a floor may begin with."""
# The floor in B-2-201 or 3号楼2-201.
_BETWEEN_BUILDING_AND_ROOM = re.compile(
    r"(?:(?<=[a-z\d])(?P<after_mark>[-‐‑–—−#\s]+)|(?<=[^\x00-\x7f])[-‐‑–—−]|(?<=[楼栋幢座教])\s*)"
    r"(?P<floor>\d{1,2})[-‐‑–—−\s]+(?=[a-z]?\d{3})"
)
# Its second half, which is quicker to look for.
_FLOOR_THEN_ROOM = re.compile(r"\d[-‐‑–—−\s]+[a-z]?\d{3}")
_UNDERGROUND = "地下"


class Floor(NamedTuple):
    """A stored floor or one that was asked for: by its level, or by its label where that gives no level."""

    level: float | None = None
    label: str = ""

    def admits(self, other: "Floor") -> bool:
        if self == ANY_BASEMENT and other.level is not None:
            return other.level < 0
        return self == other


UNKNOWN = Floor()
ANY_BASEMENT = Floor(label=_UNDERGROUND)


def leading_floor(key: str, start: int = 0) -> tuple[Floor, int] | None:
    """The floor that `key` names at `start`, and where its name ends."""
    if key[start : start + 1] not in FLOOR_HEADS or key.isdecimal():
        return None
    if found := FLOOR.match(key, start):
        level = parse_floor(found[0])
        return None if level is None else (Floor(level), found.end())
    if key.startswith(_UNDERGROUND, start):
        return ANY_BASEMENT, start + len(_UNDERGROUND)
    return None


def with_floor_spelled_out(text: str) -> str:
    """B 栋 2 层 201 for B-2-201. It takes the text, since in a key B-2 and the basement B2 are the same."""
    plain = unicodedata.normalize("NFKC", text).lower()
    if not _FLOOR_THEN_ROOM.search(plain):
        return plain
    return _BETWEEN_BUILDING_AND_ROOM.sub(
        lambda found: f"{'栋' if found['after_mark'] else ''}{found['floor']}层", plain
    )


def label_spellings(label: str) -> set[str]:
    """M, M 层 and M 楼 for a floor with an unusual label."""
    stem = label.removesuffix("层").removesuffix("楼")
    return {label, f"{stem}层", f"{stem}楼"} if stem else {label}
