"""The campus and the map's POIs side by side, as every check sees them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, cast

from navigation.campus_map import CampusMap
from navigation.checks.poi_names import BuildingWords
from navigation.providers.pois import PoiList
from navigation.providers.protocol import MapPoi
from spaces.floors import parse_floor
from spaces.models import Space
from spaces.places import CONTAINERS, OUTSIDE, Place, SpaceType
from spaces.resolver import normalise
from spaces.snapshot import Snapshot

# The last word of 3号楼, a座 or 12号.
_BUILDING_WORD = re.compile(r"(?<=[a-z\d])号?[楼栋座幢]$|(?<=\d)号$")


class Whereabouts(NamedTuple):
    parts: frozenset[int] | None
    """The buildings that the POI may be in: empty for an unknown one, None if the map does not say."""
    floor_ids: frozenset[str] | None
    """Likewise its floors."""


class Survey:
    def __init__(self, snapshot: Snapshot, listed: PoiList) -> None:
        self.snapshot = snapshot
        self.directory = snapshot.directory
        self.pois: Mapping[str, MapPoi] = listed.pois
        self.graph = cast(CampusMap, snapshot.map) if listed.is_builtin else None
        self.audiences = frozenset[str]().union(*(role.audiences for role in snapshot.roles.values()))
        """What at least one role may see."""
        self.places = [place for place in self.directory.by_id.values() if place.type != SpaceType.CAMPUS]
        self.bound = [(place, poi) for place in self.places if (poi := self.pois.get(place.map_poi_id))]
        self._whereabouts: dict[object, Whereabouts] = {}

    def is_navigable(self, place: Place) -> bool:
        return place.visible_to(self.audiences)

    def words(self, place: Place) -> BuildingWords:
        return self.words_of(place.part)

    def words_of(self, part: int) -> BuildingWords:
        return self._words[part]

    def whereabouts(self, poi: MapPoi) -> Whereabouts:
        node = self.graph.node(poi.poi_id) if self.graph else None
        # Our own graph says exactly, even where two campuses each have a 图书馆.
        key = (node.storey.part, node.storey.floor_id) if node else (poi.building, poi.floor)
        if key not in self._whereabouts:
            if node:
                floors = frozenset({node.storey.floor_id}) if node.storey.floor_id else None
                self._whereabouts[key] = Whereabouts(frozenset({node.storey.part}), floors)
            else:
                self._whereabouts[key] = self._read_labels(poi.building, poi.floor)
        return self._whereabouts[key]

    def _read_labels(self, building: str | None, floor: str | None) -> Whereabouts:
        if not building:
            return Whereabouts(None if building is None else frozenset({OUTSIDE}), None)
        key = normalise(building)
        parts = next((found[name] for found, name in self._building_lookups(key) if name in found), set())
        if not floor:
            return Whereabouts(frozenset(parts), None)
        level, key = parse_floor(floor), normalise(floor)
        floors = frozenset(
            place.floor_id
            for part in parts
            for place in self._floors[part]
            if key in map(normalise, (place.floor, *place.aliases))
            or (level is not None and level == _level_as_labelled(place))
        )
        return Whereabouts(frozenset(parts), floors if floors or level is not None else None)

    def _building_lookups(self, key: str) -> list[tuple[dict[str, set[int]], str]]:
        exact, loose = self._parts_by_name
        return [(exact, key), (loose, _BUILDING_WORD.sub("", key))]

    @cached_property
    def _parts_by_name(self) -> tuple[dict[str, set[int]], dict[str, set[int]]]:
        """By name or alias, and by these without their last word, since A 座 and A 栋 are A 楼."""
        exact: dict[str, set[int]] = defaultdict(set)
        loose: dict[str, set[int]] = defaultdict(set)
        for building in self.buildings.values():
            for key in map(normalise, (building.name, building.space_id, *building.aliases)):
                exact[key].add(building.part)
                loose[_BUILDING_WORD.sub("", key)].add(building.part)
        return exact, loose

    @cached_property
    def buildings(self) -> dict[int, Place]:
        return {place.part: place for place in self.places if place.type == SpaceType.BUILDING}

    @cached_property
    def _floors(self) -> dict[int, list[Place]]:
        floors: dict[int, list[Place]] = defaultdict(list)
        for place in self.places:
            if place.type == SpaceType.FLOOR:
                floors[place.part].append(place)
        return floors

    @cached_property
    def _words(self) -> dict[int, BuildingWords]:
        words = {part: BuildingWords((it.name, *it.aliases)) for part, it in self.buildings.items()}
        return defaultdict(lambda: BuildingWords(()), words)

    @cached_property
    def outlines(self) -> dict[int, str]:
        """WKT by the space's primary key. A snapshot holds none."""
        return dict(Space.objects.exclude(outline="").values_list("pk", "outline"))

    def holders(self, poi_id: str) -> list[Place]:
        """The spaces bound to the POI. A building or floor only borrows that of its door or lift hall."""
        return [place for place in self.directory.by_poi.get(poi_id, ()) if place.type not in CONTAINERS]


def _level_as_labelled(floor: Place) -> float | None:
    """A map file's level 0 may be signposted 2F, and a service names floors by their signs."""
    level = parse_floor(floor.floor)
    return floor.level if level is None else level
