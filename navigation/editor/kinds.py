"""What a name says that a place is."""

import re

from navigation.routing.anchors import is_entrance
from spaces.places import SpaceType
from spaces.resolver import KIND_WORDS, category_named, normalise
from spaces.tables.category_names import READABLE_NAMES

WITH_A_USE = (SpaceType.ROOM, SpaceType.FACILITY)
"""The types that a name gives a category to."""
NO_CATEGORY = "none"
CATEGORIES = {NO_CATEGORY: "不是设施", **dict(reversed(READABLE_NAMES.items()))}
# What tells namesakes apart: 女洗手间 2, 洗手间 B, 开水间二, 洗手间（东）.
_LABEL = re.compile(
    r"[\s#-]*(?:(?<![A-Za-z])[A-Za-z]\d{0,4}|\d{1,4}|[一二三四五六七八九十]|[(（][^()（）]*[)）])\s*[号#]?\s*$"
)


def _endings(name: str) -> list[str]:
    """The longest first. Chinese puts the kind last, as in 东侧洗手间; "uplift" is no lift."""
    bare = _LABEL.sub("", name)
    key = normalise(bare)
    starts = (start for start in range(1, len(key)) if not key[start - 1 : start + 1].isascii())
    return [name, bare, *(key[start:] for start in starts)]


def category_in(name: str) -> str:
    return next(filter(None, map(category_named, _endings(name))), "")


def type_in(name: str, building: str) -> SpaceType:
    """`building` is empty outdoors, where there are no rooms."""
    if is_entrance(name, building) or (not building and name.endswith("门")):
        return SpaceType.ENTRANCE
    kinds = (KIND_WORDS.get(normalise(ending), "") for ending in _endings(name))
    # 报告厅入口 is no way into the building.
    types = set(SpaceType) - ({SpaceType.ENTRANCE} if building else set())
    if kind := next((kind for kind in kinds if kind in types), None):
        return SpaceType(kind)
    return SpaceType.ROOM if building and not category_in(name) else SpaceType.FACILITY
