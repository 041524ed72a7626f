"""The POIs at which a walk to a building can end, or a walk from it begin."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from navigation.routing.anchors import PORCH_M, height_of, is_entrance, is_main
from navigation.routing.graph import Node, Storey, Way
from navigation.routing.overlay import Overlay
from navigation.routing.part import Part
from navigation.routing.rules import Rules
from spaces.places import Place, SpaceType


def stands_for_building(node: Node) -> bool:
    """A POI of the building as a whole, such as a map import puts on a wall that has no door mapped."""
    storey = node.storey
    return not (node.passable or storey.outdoors or storey.floor_id or node.name or node.place)


class _Door(NamedTuple):
    node: Node
    inward: Sequence[tuple[Way, Node]]
    """The ways on into the building, each with its other end."""

    def is_usable(self, rules: Rules, *, leaving: bool) -> bool:
        """A door with nothing mapped behind it is assumed to be usable."""
        return not self.inward or any(
            rules.may_take(way, self.node, inner) and not (way.one_way and (way.end == inner.pk) == leaving)
            for way, inner in self.inward
        )


class Entrances:
    """Of one building, hidden or not. `places` are the building's."""

    def __init__(self, building: Place, places: Sequence[Place], overlay: Overlay) -> None:
        part = overlay.parts.get(building.part) or Part(building.part, (), ())
        nodes = part.vertices[: len(part.index)]
        self.walls = [node for node in nodes if stands_for_building(node) and part.has_path(node.poi_id)]
        ways_out = list(dict.fromkeys(_ways_out(part, overlay)))
        called = [
            *((it.name, overlay.node(it.map_poi_id)) for it in places if it.type == SpaceType.ENTRANCE),
            *((node.name, node) for node in nodes if is_entrance(node.name, building.name)),
        ]
        at_way_out = _near([node for _, node in called if node], ways_out)
        named = [
            node
            for name, node in called
            if node and (node.storey.outdoors or node in at_way_out or is_main(name, building.name))
        ]
        if (own := overlay.node(building.map_poi_id)) and not stands_for_building(own):
            named.insert(0, own)
        named = list(dict.fromkeys(named))
        # A car park's ramp leads outdoors too, and is nobody's way into the building.
        ground = min((height_of(node.storey.level) for node in (*named, *ways_out)), default=None)
        at_named = _near(ways_out, named)
        plain = [it for it in ways_out if height_of(it.storey.level) == ground and it not in at_named]
        inward = _inward_ways(part, [*named, *plain])
        self._named = [_Door(node, inward[node.pk]) for node in named]
        self._plain = [_Door(node, inward[node.pk]) for node in plain]

    def ends(self, rules: Rules, *, leaving: bool) -> dict[str, bool]:
        """The POI ids, each with whether the rules let one pass on through it."""
        named = [door for door in self._named if rules.sees(door.node.audiences)]
        if not named and self.walls:
            return dict.fromkeys((wall.poi_id for wall in self.walls), True)
        ends = {door.node.poi_id: door.is_usable(rules, leaving=leaving) for door in named}
        # Beside real entrances, a plain door may be a fire exit that a path passes. It is the last resort.
        for door in () if any(ends.values()) else self._plain:
            is_door = not named or (door.inward and door.node.storey.floor_id)
            if is_door and door.is_usable(rules, leaving=leaving):
                ends[door.node.poi_id] = True
        return ends


class WholeBuilding(NamedTuple):
    """An end of a route that is a building, and not one of its POIs."""

    part: int
    entrances: Entrances
    main: str
    """The POI for a walk within the building, and for saying why there is no way."""


def _near(nodes: Sequence[Node], others: Sequence[Node]) -> set[Node]:
    """Those within a porch's length of one of the others on their floor."""
    points: dict[Storey, list[complex]] = defaultdict(list)
    for other in others:
        points[other.storey].append(other.point)
    on_floor = {storey: np.array(its) for storey, its in points.items()}
    return {
        node
        for node in nodes
        if node.storey in on_floor and abs(on_floor[node.storey] - node.point).min() <= PORCH_M
    }


def _ways_out(part: Part, overlay: Overlay) -> Iterator[Node]:
    """A path between two ground floors may be all that is mapped of the outdoors."""
    for port in part.ports:
        node, beyond = port.node, overlay.beyond(port)
        # A shop's own door to the street is not the building's.
        is_door = node.passable or (node.place.type == SpaceType.ENTRANCE if node.place else bool(node.name))
        if is_door and beyond and (beyond.storey.outdoors or beyond.storey.level == node.storey.level == 0):
            yield node


def _inward_ways(part: Part, doors: Sequence[Node]) -> dict[int, list[tuple[Way, Node]]]:
    inside = {node.pk: node for node in part.vertices if not stands_for_building(node)}
    wanted = {door.pk for door in doors}
    found: dict[int, list[tuple[Way, Node]]] = defaultdict(list)
    for way in part.ways:
        for here, there in ((way.start, way.end), (way.end, way.start)):
            if here in wanted and there in inside:
                found[here].append((way, inside[there]))
    return found
