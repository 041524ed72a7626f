"""Floor labels and the levels they stand for.

A level counts floors from the ground with no gap, as OSM does: B1 is -1, 1F is 0, 2F is 1.
"""

import re
import unicodedata
from functools import lru_cache

_GROUND = frozenset({"g", "gf", "g层", "g楼", "首层", "底层", "底楼", "地面层"})
# 3, 3f, f3, 三楼, b2, 负二层, 地下一层, 3rdfloor.
_FLOOR = re.compile(
    r"(?:(?P<below>负|負|地下第?|b|lg|-|f-|l-)|第|地上|f|l|level|floor)?"
    r"(?P<number>\d{1,3}(?:\.\d+)?|[零〇一二两兩三四五六七八九十]{1,3})"
    r"(?:/?f|st|nd|rd|th)?(?:层|層|楼|樓|楼层|层楼|floor)?"
)
_MINUS_SIGNS = str.maketrans("−–—", "---")


@lru_cache(maxsize=1024)
def parse_floor(text: str) -> float | None:
    """The level that `B2`, `负二层`, `-2`, `三楼`, `F3` or `3` means, or None if it is no floor."""
    plain = "".join(unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).lower().split())
    if plain in _GROUND:
        return 0.0
    match = _FLOOR.fullmatch(plain)
    if not match:
        return None
    digits = match["number"].replace("兩", "两").replace("〇", "零")
    try:
        number = _number(digits)
    except ValueError:
        return None
    if match["below"]:
        return -number if number else None
    return number - 1 if number >= 1 else None


def _number(digits: str) -> float:
    if digits[0].isdigit():
        return float(digits)
    import cn2an  # Slow to import, and the process that parses a drawing loads this module.

    return float(cn2an.cn2an(digits, "normal"))


def floor_label(level: float) -> str:
    """The standard label of a level: `B2`, `1F`, `1.5F`."""
    return f"B{-level:g}" if level < 0 else f"{level + 1:g}F"
