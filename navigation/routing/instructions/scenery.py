"""What a walker finds beside the ways: junctions, the doors of rooms, halls and landmarks.

What is kept serves every role, so it comes with the audiences that it needs.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.routing.graph import CLIMBING, Node, Way
from navigation.routing.instructions.landmarks import MADE_UP_NAME, Landmark, Landmarks, Outline, shapes_of
from navigation.routing.instructions.marks import WALLED, way_in
from navigation.routing.instructions.steps import Mark
from navigation.routing.overlay import Overlay
from navigation.routing.rules import Rules
from spaces.places import OUTSIDE, Place, SpaceType

# A door this far along the corridor is still at a corner.
AT_DOOR_M = 5
# From a corridor to the POI of a room that opens on it. That of an end-only room may lie deep inside.
_INTO_ROOM_M, _INTO_END_ROOM_M = 8, 20
# On a map with more POIs than this outdoors, as of a city, landmarks are found only where routes go.
MOST_POIS_SURVEYED = 5000


class Branch(NamedTuple):
    """A way that leaves a POI outdoors and leads on, unlike the step to a door or a statue."""

    heading: complex
    name: str
    audiences: frozenset[str]


@dataclass(slots=True, eq=False)
class Junction:
    branches: tuple[Branch, ...]
    has_through_road: bool
    """Whether there are four ways or more, and two of them have one name."""

    def seen_by(self, audiences: frozenset[str] | None) -> list[Branch]:
        return [branch for branch in self.branches if audiences is None or branch.audiences <= audiences]


class Junctions(dict[Node, Junction | None]):
    """Each is worked out when first asked for. None where there is no choice of ways."""

    def __init__(self, overlay: Overlay) -> None:
        self._overlay = overlay

    def __missing__(self, node: Node) -> Junction | None:
        branches = [
            Branch(other.point - node.point, way.name, _needed(way, other))
            for way, other in self._overlay.part_of[node.poi_id].neighbours(node.poi_id)
            if other.passable and other.point != node.point
        ]
        names = [branch.name for branch in branches if branch.name]
        has_through_road = len(branches) > 3 and len(set(names)) < len(names)
        found = self[node] = Junction(tuple(branches), has_through_road) if len(branches) > 2 else None
        return found


class Scenery:
    def __init__(self, overlay: Overlay, outlines: Mapping[int, Sequence[Outline]]) -> None:
        self.landmarks = Landmarks(overlay, outlines)
        self.junctions = Junctions(overlay)
        self._overlay, self._outlines, self._is_warm = overlay, outlines, False
        self._ways_in: dict[Node, Mark] = {}
        self._halls: dict[int, dict[str, list[tuple[Landmark, BaseGeometry]]]] = {}

    def warm(self) -> None:
        """Works out what the first routes would wait for."""
        if self._is_warm:
            return
        self._is_warm = True
        for part in self._overlay.parts.values():
            part.warm()
        outdoors = self._overlay.parts.get(OUTSIDE)
        if outdoors and len(outdoors.index) <= MOST_POIS_SURVEYED:
            nodes = outdoors.vertices[: len(outdoors.index)]
            steps = [(node, other) for node in nodes for _, other in self._neighbours(node)]
            for start, end in self._overlay.crossings.values():
                if start.node.storey.outdoors or end.node.storey.outdoors:
                    steps += [(start.node, end.node), (end.node, start.node)]
            if steps:
                self.landmarks.survey(steps)
            for node in nodes:
                self.junctions[node]
                self.landmarks.around(node)

    def is_dead_end(self, node: Node) -> bool:
        """Whether a POI has one way out on foot, which then shows how its door faces."""
        return node.pk >= 0 and self._overlay.parts[node.storey.part].is_dead_end(node.poi_id)

    def way_in(self, node: Node) -> Mark:
        """The POI of a building at which a walk in the open air begins or ends."""
        if not (mark := self._ways_in.get(node)):
            mark = way_in(node, self.landmarks.side_of(node))
            # A spot on a path is made for one request.
            if node.pk >= 0:
                self._ways_in[node] = mark
        return mark

    def rooms_at(self, start: Node, rules: Rules) -> Iterator[tuple[float, Node, Place]]:
        """The rooms that the role sees and that open within a few steps, so never one behind a wall.

        Each comes with the metres to its door and its POI.
        """
        reached, pending = {start}, [(0.0, start)]
        for walked, here in pending:
            for way, other in self._neighbours(here):
                if other in reached or other.storey is not start.storey or way.kind in CLIMBING:
                    continue
                if (way.audience or other.audiences) and not rules.sees(_needed(way, other)):
                    continue
                reached.add(other)
                length, place = abs(other.point - here.point), other.place
                if not place:
                    if other.passable and walked + length <= AT_DOOR_M:
                        pending.append((walked + length, other))
                elif (
                    place.type in WALLED
                    and length <= (_INTO_ROOM_M if other.passable else _INTO_END_ROOM_M)
                    and not place.name.startswith(MADE_UP_NAME)
                ):
                    yield walked, other, place

    def halls(self, node: Node) -> Sequence[tuple[Landmark, BaseGeometry]]:
        """The named halls and corridors on a POI's floor, with their outlines."""
        part = node.storey.part
        if (floors := self._halls.get(part)) is None:
            floors = defaultdict(list)
            outlines = self._outlines.get(part, ()) if part != OUTSIDE else ()
            for place, shape in shapes_of([it for it in outlines if it.place.type != SpaceType.BUILDING]):
                if place.category not in CLIMBING and not place.name.startswith(MADE_UP_NAME):
                    shapely.prepare(shape)
                    mark = Mark("place", place.own_name, space_id=place.space_id)
                    floors[place.floor_id].append((Landmark(mark, place.audiences), shape))
            self._halls[part] = floors
        return floors.get(node.storey.floor_id, ())

    def _neighbours(self, node: Node) -> list[tuple[Way, Node]]:
        return self._overlay.parts[node.storey.part].neighbours(node.poi_id)


def _needed(way: Way, other: Node) -> frozenset[str]:
    return other.audiences | {way.audience} if way.audience else other.audiences
