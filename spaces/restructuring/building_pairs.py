"""A room list's building and a map's that may be one, under two names. Only staff can tell."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from django.db.models import QuerySet

from spaces.access.staff import Actor
from spaces.models import Space
from spaces.places import DEFAULT_CAMPUS, DRAWN, SpaceType
from spaces.resolver import normalise
from spaces.resolver.words.name_variants import Form, building_spellings
from spaces.restructuring.building_names import wing_of, without_campus, without_code

# A name that more of the map's buildings contain, such as 宿舍, is a kind of building.
MOST_PROPOSALS = 3
# The 3 of 3号楼, the a of a座, the 东 of 东楼.
_DESIGNATION = re.compile(r"\d+|(?<![a-z])[a-z]{1,2}(?![a-z])|[东西南北上中下新老旧]")
_NO_DESIGNATION = re.compile(r"^.{2,}?大学|中心|中国|中[医药文外]|新[闻能]|创新")
# The 东区 of 东区图书馆, but not the 北邮 of 北邮体育馆 or the 上海 of 上海美术学院.
_TELLS_APART = re.compile(r"[\da-z]|[东西南北上中下新老旧](?:$|[区院苑园楼馆座栋侧部配附]|校区)")
_MAY_HOLD_ROOMS = ("", "sports", "hospital", "clinic", "school", "college", "museum", "library", "theatre")
_ONLY_A_DESIGNATION = re.compile(r"第?[\da-z东西南北上中下新老旧]*号?[楼栋幢座区]?")


class BuildingPair(NamedTuple):
    listed: Space
    mapped: Space
    """The one to keep, since it has the outline and the doors. Or grounds, which only lend their POI."""


class Unjoined(NamedTuple):
    """The buildings of room lists that have no walk, though there is a map."""

    pairs: list[BuildingPair]
    unmatched: list[Space]
    """Nothing on the map has a like name."""


def map_grounds() -> QuerySet[Space]:
    """What maps give as places in the open, though lessons are held there: 体育场, 游泳馆."""
    places = Space.objects.filter(type=SpaceType.FACILITY, parent__type=SpaceType.CAMPUS)
    return places.exclude(source="").exclude(map_poi_id="").filter(category__in=_MAY_HOLD_ROOMS)


def likely_pairs(actor: Actor) -> list[BuildingPair]:
    return unjoined_buildings(actor).pairs


def unjoined_buildings(actor: Actor) -> Unjoined:
    """Among the buildings that the actor may see."""
    unjoined = Unjoined([], [])
    if not actor.may_view(Space):
        return unjoined
    found = Space.kept_by(actor.buildings).filter(type=SpaceType.BUILDING).select_related("parent")
    buildings = list(found.defer("outline").order_by("pk"))
    mapped = [building for building in buildings if building.source]
    lists = [building for building in buildings if not (building.source or building.map_poi_id)]
    # One that came from a drawing may be a list's, and may also be a map's.
    lists += [
        building for building in mapped if building.source.startswith(DRAWN) and not building.map_poi_id
    ]
    if lists and actor.buildings is None:
        # A university's own grounds would fit every building that carries its name.
        grounds = map_grounds().exclude(name__endswith="大学").select_related("parent")
        mapped += grounds.defer("outline").order_by("pk")
    if not (mapped and lists):
        return unjoined
    with_rooms = _buildings_of(Space.objects.filter(type=SpaceType.ROOM, source=""))
    with_pois = _buildings_of(Space.objects.exclude(map_poi_id=""))
    mapped_campuses = {other.parent_id for other in mapped}
    for listed in lists:
        # The list's 本部 may be the map's 西土城校区, but not for a building that has its rooms already.
        near = [
            other
            for other in mapped
            if not (listed.source and other.source.startswith(DRAWN))
            if _may_share_a_campus(str(listed.parent), str(other.parent))
            or not (listed.parent_id in mapped_campuses or other.pk in with_rooms)
        ]
        if likely := _likely(listed, near):
            unjoined.pairs.extend(BuildingPair(listed, other) for other in likely)
        elif listed.pk in with_rooms and listed.pk not in with_pois:
            unjoined.unmatched.append(listed)
    return unjoined


def _buildings_of(spaces: QuerySet[Space]) -> set[int | None]:
    """The keys of their parents and grandparents, which include their buildings'."""
    return set(chain.from_iterable(spaces.order_by().values_list("parent", "parent__parent").distinct()))


def _likely(listed: Space, mapped: list[Space]) -> list[Space]:
    """Those that fit in the surest way that any does."""
    written = [without_code(name) for name in _names(listed)]
    bare = [without_campus(name, str(listed.parent)) for name in written]
    wholes = [wing.building for name in bare if (wing := wing_of(name))]
    for names in dict.fromkeys(map(tuple, (written, bare, wholes))):
        for fits in (_is_respelt, _is_shortened):
            found = [
                other
                for other in mapped
                if any(fits(ours, theirs) for ours in names for theirs in _names(other))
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
    short, long = sorted((_key(one), _key(other)), key=len)
    if len(short) < 2 or _ONLY_A_DESIGNATION.fullmatch(short):
        return False
    if short in long and not any(map(_TELLS_APART.search, long.split(short, 1))):
        return True
    if _designations(one) != _designations(other):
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
