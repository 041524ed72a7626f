"""Points out new buildings and rooms that may be known ones, written another way.

They are never taken for the same: 1 号楼 and 1 栋, or A302 and 302, are two places on some campuses.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from spaces.models import Space
from spaces.places import SpaceType
from spaces.resolver import normalise
from spaces.resolver.words.name_variants import Form, building_spellings
from spaces.resolver.words.vocabulary import FULL_NUMBER, room_number_in


def doubt_about_building(name: str, known: Iterable[Space]) -> str | None:
    """三教 beside 第三教学楼."""
    key = normalise(name)
    for other in known:
        if _spellings(*other.aliases, other.name).get(key) == Form.VARIANT:
            return f"将新建楼栋“{name}”，但它可能就是“{other}”。如果是，请改成同一个名称，或先加为它的别名"
    return None


class RoomLookalikes:
    def __init__(self, stored: list[Space]) -> None:
        self._stored = stored

    def doubt_about(self, room: Space) -> str | None:
        """A302 or A 楼 302 beside the 302 of A 楼, or a 302 on another floor."""
        for building, number in _numbers(room):
            for other in self._buckets.get((building, number), ()):
                if FULL_NUMBER.search(number) or other.parent is room.parent:
                    stored = f"“{other.parent}”已有的“{other.room_number or other}”"
                    return f"将新增“{room}”，但它可能就是{stored}。如果是，请把楼层和房间号改成一致"
        return None

    @cached_property
    def _buckets(self) -> dict[tuple[int, str], list[Space]]:
        buckets = defaultdict(list)
        for room in self._stored:
            for key in _numbers(room):
                buckets[key].append(room)
        return buckets


@lru_cache(maxsize=4096)
def _spellings(*names: str) -> dict[str, Form]:
    return dict(pair for name in names for pair in building_spellings(name).items())


def _numbers(room: Space) -> list[tuple[int, str]]:
    """A stored building, and the room's number with and without that building's name in front."""
    building = room.above(SpaceType.BUILDING)
    if room.is_container or not building or building.pk is None:
        return []
    key, heads = normalise(room.room_number or room.name), _spellings(*building.aliases, building.name)
    rests = (
        key[at:].lstrip("-")
        for at in range(len(key))
        if not at or (key[:at] in heads and not key[at - 1 : at + 1].isdigit())
    )
    return [(building.pk, number) for rest in rests if (number := room_number_in(rest))]
