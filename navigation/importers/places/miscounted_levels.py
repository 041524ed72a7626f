"""OSM counts the ground floor as 0. Where a mapper counts it as 1, every floor is named one too high."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from navigation.importers.features import GROUND, Area, Levels, MapFeatures, Spot, Use
from navigation.importers.places.buildings import Buildings

# 302 and 3021 are on the third floor.
_ROOM_NUMBER = re.compile(r"(?<!\d)(\d)\d{2,3}(?!\d)")


def miscounted_levels(features: MapFeatures, buildings: Buildings) -> Iterator[str]:
    places: dict[str, list[Area | Spot]] = defaultdict(list)
    for area in features.areas:
        places[area.building].append(area)
    for spot in features.spots:
        # One without a `level` is at ground level too, and tells nothing of how the mapper counts.
        if spot.levels != (GROUND,):
            places[buildings.at(spot.at)].append(spot)
    entrances: dict[str, set[Levels]] = defaultdict(set)
    for door in features.doors:
        if door.is_way_in and door.levels:
            entrances[buildings.at(door.at)].add(door.levels)
    signed = {buildings.at(name.at) for name in features.floor_names}
    for building in buildings.listed:
        inside = places.get(building.id)
        if inside and building.id not in signed and _seem_counted_from_one(inside, entrances[building.id]):
            yield (
                f"{building.label.name or building.id} 的 level 像是从 1 数起的。OSM 里一楼是 level=0，"
                "所以 level=1 导入成了 2F。如果那是一楼，请把 level 各减 1，或标上 level:ref，再导入一遍。"
            )


def _seem_counted_from_one(places: Sequence[Area | Spot], entrances: set[Levels]) -> bool:
    """By the room numbers, else by the entrances, else by rooms on levels 1 and 2 with none beneath."""
    if any(GROUND in place.levels for place in places):
        return False
    votes = [
        int(number[1]) == place.levels[0]
        for place in places
        if len(place.levels) == 1 and (number := _ROOM_NUMBER.search(place.label.number))
    ]
    if votes:
        return sum(votes) * 2 > len(votes)
    rooms = (place for place in places if isinstance(place, Area) and place.use == Use.ROOM)
    return entrances == {(1,)} or {level for room in rooms for level in room.levels} >= {1, 2}
