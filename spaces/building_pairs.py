"""A room list's building and a map's that may be one, under two names. Only staff can tell."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from spaces.access.staff import Actor
from spaces.models import Space
from spaces.places import DEFAULT_CAMPUS, SpaceType
from spaces.resolver import normalise
from spaces.resolver.name_variants import Form, building_spellings

# A name that more of the map's buildings contain, such as 宿舍, is a kind of building.
MOST_PROPOSALS = 3
# The 3 of 3号楼, the a of a座, the 东 of 东楼.
_DESIGNATION = re.compile(r"\d+|(?<![a-z])[a-z]{1,2}(?![a-z])|[东西南北上中下新老旧]")
_NO_DESIGNATION = re.compile(r"^.{2,}?大学|中心|中国|中[医药文外]|新[闻能]|创新")
_ONLY_A_DESIGNATION = re.compile(r"第?[\da-z东西南北上中下新老旧]*号?[楼栋幢座区]?")


class BuildingPair(NamedTuple):
    listed: Space
    mapped: Space
    """The one to keep, since it has the outline and the doors."""


def likely_pairs(actor: Actor) -> list[BuildingPair]:
    """Among the buildings that the actor may see."""
    if not actor.may_view(Space):
        return []
    found = Space.kept_by(actor.buildings).filter(type=SpaceType.BUILDING).select_related("parent")
    buildings = list(found.defer("outline").order_by("pk"))
    mapped = [building for building in buildings if building.source]
    pairs = []
    for listed in buildings:
        if mapped and not (listed.source or listed.map_poi_id):
            near = [other for other in mapped if _may_share_a_campus(str(listed.parent), str(other.parent))]
            pairs += [BuildingPair(listed, other) for other in _likely(listed, near)]
    return pairs


def _likely(listed: Space, mapped: list[Space]) -> list[Space]:
    for fits in (_is_respelt, _is_shortened):
        found = [
            other
            for other in mapped
            if any(fits(ours, theirs) for ours in _names(listed) for theirs in _names(other))
        ]
        if found:
            return found if len(found) <= MOST_PROPOSALS else []
    return []


def _names(building: Space) -> Iterable[str]:
    return building.name, *building.aliases


def _is_respelt(one: str, other: str) -> bool:
    """第四教学楼, 教四 and 四教; A教学楼 and A楼."""
    if _key(one).replace("教学楼", "楼") == _key(other).replace("教学楼", "楼"):
        return True
    return _designations(one) == _designations(other) and not _spellings(one).isdisjoint(_spellings(other))


def _is_shortened(one: str, other: str) -> bool:
    """图书馆 and 钱伟长图书馆, 理教 and 理科教学楼. Not 1号楼 and 丹枫1号楼: many have that number."""
    if _designations(one) != _designations(other):
        return False
    short, long = sorted((_key(one), _key(other)), key=len)
    if len(short) < 2 or _ONLY_A_DESIGNATION.fullmatch(short):
        return False
    return short in long or (short[0] == long[0] and _runs_through(short.removesuffix("楼"), long))


def _runs_through(short: str, long: str) -> bool:
    left = iter(long)
    return all(character in left for character in short)


def _may_share_a_campus(one: str, other: str) -> bool:
    """宝山校区 and 上海大学宝山校区, or a campus that nobody named."""
    return DEFAULT_CAMPUS in (one, other) or one in other or other in one


_key = lru_cache(maxsize=4096)(normalise)


@lru_cache(maxsize=4096)
def _spellings(name: str) -> frozenset[str]:
    return frozenset(
        key for key, form in building_spellings(name).items() if form in (Form.STORED, Form.VARIANT)
    )


@lru_cache(maxsize=4096)
def _designations(name: str) -> list[str]:
    """The numbers, letters and directions that tell a building from its neighbours."""
    return sorted(_DESIGNATION.findall(_NO_DESIGNATION.sub("", _key(name))))
