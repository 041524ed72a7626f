"""What is known of the map service's POIs without asking it: which exist, where, and who may see them."""

import re
from collections import defaultdict
from functools import cached_property
from math import dist, inf

from navigation.providers.protocol import MapPoi
from navigation.providers.stored_list import StoredList
from navigation.routing.anchors import entrance_rank, is_entrance
from navigation.routing.overlay import Overlay
from spaces.directory import Directory
from spaces.floors import parse_floor
from spaces.places import CONTAINERS, OUTSIDE, Place, SpaceType

_LIFT_HALL = re.compile(r"电梯(?:厅|间|口)?$|(?:lift|elevator)(?: hall| lobby)?$", re.IGNORECASE)
_LANDING = re.compile(r"[楼扶]梯(?:间|口)?$|(?:stairs|escalator)$", re.IGNORECASE)


class ServiceMap:
    """Never changed once built, apart from caches that are safe across threads."""

    def __init__(self, directory: Directory, listed: StoredList, overlay: Overlay) -> None:
        self.listed = listed
        self._directory = directory
        self._overlay = overlay
        self._containers: dict[tuple[str | None, str | None], tuple[Place, ...]] = {}
        self._stand_ins: dict[str, list[str]] = {}

    def has(self, poi_id: str) -> bool:
        """Until a list has been fetched, only the service can say no."""
        return poi_id in self.listed.pois if self.listed.pois else bool(poi_id)

    def hides(self, poi_id: str, audiences: frozenset[str]) -> bool:
        """A POI needs the audiences of its spaces, its floor and its building, listed or not."""
        node = self._overlay.node(poi_id)
        if node and not node.audiences <= audiences:
            return True
        return not all(place.visible_to(audiences) for place in self._places_at(poi_id))

    def shows(self, poi_id: str, audiences: frozenset[str]) -> bool:
        return self.has(poi_id) and not self.hides(poi_id, audiences)

    def poi_of(self, place: Place, audiences: frozenset[str]) -> str | None:
        own = place.map_poi_id
        is_container = place.type in (SpaceType.BUILDING, SpaceType.FLOOR)
        if not is_container or (own and not self.hides(own, audiences)):
            return own if self.has(own) else None
        if place.space_id not in self._stand_ins:
            self._stand_ins[place.space_id] = self._standing_for(place)
        return next((poi for poi in self._stand_ins[place.space_id] if self.shows(poi, audiences)), None)

    def lift_hall_near(self, place: Place, audiences: frozenset[str]) -> str | None:
        halls = [poi_id for poi_id, name, _ in self._named_around(place) if _LIFT_HALL.search(name)]
        shown = (hall for hall in halls if self.shows(hall, audiences))
        return min(shown, key=lambda hall: self.remoteness(place.map_poi_id, hall), default=None)

    def place_at(self, poi_id: str) -> Place | None:
        """The space of a POI, else its floor or building. Not filtered by role."""
        return next(iter(self._places_at(poi_id)), None)

    def part_of(self, poi_id: str) -> int | None:
        """The building that the service puts a POI in; None if it does not say, or names none or several."""
        poi = self.listed.pois.get(poi_id)
        if poi and poi.building == "":
            return OUTSIDE
        containers = self._containers_of(poi) if poi else ()
        return containers[0].part if len(containers) == 1 else None

    def pois_named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def remoteness(self, start: str, goal: str) -> tuple[bool, float, float]:
        """Orders goals by how near they are likely to be: the same building, few floors, a short line."""
        here, there = self.place_at(start), self.place_at(goal)
        a, b = self._position(start), self._position(goal)
        metres = dist(a, b) if a and b else inf
        if here and there and here.building_id and here.building_id == there.building_id:
            return False, abs((here.level or 0) - (there.level or 0)), metres
        return True, 0, metres

    def _position(self, poi_id: str) -> tuple[float, float] | None:
        poi = self.listed.pois.get(poi_id)
        return (poi.x, poi.y) if poi and poi.x is not None and poi.y is not None else None

    def _places_at(self, poi_id: str) -> list[Place]:
        poi = self.listed.pois.get(poi_id)
        return [*self._directory.by_poi.get(poi_id, ()), *(self._containers_of(poi) if poi else ())]

    def _containers_of(self, poi: MapPoi) -> tuple[Place, ...]:
        """The floor that the service's labels name, else the building. Several if the label fits several."""
        labels = poi.building, poi.floor
        if labels not in self._containers:
            match = self._directory.names.match(poi.building or "", None)
            named = () if match.match_type == "fuzzy" else match.places
            self._containers[labels] = tuple(
                self._floor(place, poi.floor) or place for place in named if place.type == SpaceType.BUILDING
            )
        return self._containers[labels]

    def _floor(self, building: Place, label: str | None) -> Place | None:
        floors = [place for place in self._directory.sections[building.part] if place.type == SpaceType.FLOOR]
        level = parse_floor(label or "")
        by_label = (floor for floor in floors if label in (floor.floor, *floor.aliases))
        by_level = (floor for floor in floors if level is not None and floor.level == level)
        return next(by_label, None) or next(by_level, None)

    def _standing_for(self, container: Place) -> list[str]:
        """The main entrance, else a lift hall, else a landing; those nearest to the ground first."""
        ranked = [
            (kind, entrance_rank(name, place.level), poi_id)
            for poi_id, name, place in self._named_around(container)
            if (kind := _kind(name, place)) is not None
        ]
        return [poi_id for *_, poi_id in sorted(ranked)]

    def _named_around(self, place: Place) -> list[tuple[str, str, Place]]:
        """The POIs on the place's floor, else in its building, by our names and by the service's."""
        section = self._directory.sections[place.part] if place.building_id else ()
        named = [(p.map_poi_id, p.name, p) for p in section if p.map_poi_id and p.type not in CONTAINERS]
        named += [
            (poi.poi_id, poi.name, floor) for poi, floor in self._by_building.get(place.building_id, ())
        ]
        return [(poi_id, name, at) for poi_id, name, at in named if place.floor_id in ("", at.floor_id)]

    @cached_property
    def _by_building(self) -> dict[str, list[tuple[MapPoi, Place]]]:
        """The named POIs of each building, each with its floor."""
        grouped = defaultdict(list)
        for poi in self.listed.pois.values():
            if poi.name and len(containers := self._containers_of(poi)) == 1:
                grouped[containers[0].building_id].append((poi, containers[0]))
        return dict(grouped)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        grouped = defaultdict(list)
        for poi in self.listed.pois.values():
            if poi.name:
                grouped[poi.name].append(poi.poi_id)
        return dict(grouped)


def _kind(name: str, place: Place) -> int | None:
    kinds = (
        place.type == SpaceType.ENTRANCE,
        is_entrance(name, place.building),
        _LIFT_HALL.search(name),
        _LANDING.search(name),
    )
    return next((rank for rank, fits in enumerate(kinds) if fits), None)
