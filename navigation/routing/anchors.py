"""The POIs that can stand for a building or floor that has none of its own."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from navigation.routing.graph import ELEVATOR, ESCALATOR, STAIRS, Node
from navigation.routing.overlay import Overlay
from navigation.routing.part import Part
from spaces.places import OUTSIDE, Place, SpaceType

# A named door this near to where a path leaves the building is that door.
PORCH_M = 10
_MAIN = re.compile(r"正门|主门|大门|主出?入口|main", re.IGNORECASE)
_LOBBY = re.compile(r"大堂|大厅|门厅|lobby", re.IGNORECASE)
# The whole name, apart from the building's: 报告厅入口 is a way into a room, not into the building.
_ENTRANCE = re.compile(
    r"[东西南北正主大侧前后号\d一二三四五六七八九a-z ]*(?:门口?|出?入口|entrance)", re.IGNORECASE
)


class Anchor(NamedTuple):
    node: Node
    audiences: frozenset[str]
    """The POI's own, and that of the way which makes it a door, a lift hall or a landing."""


def anchors_of(container: Place, places: Sequence[Place], overlay: Overlay) -> list[Anchor]:
    """The best first. `places` are those of the container's building."""
    part = overlay.parts.get(container.part)
    if not part:
        return []
    nodes = [node for node in nodes_in(container, part) if part.has_path(node.poi_id)]
    entrances = [
        (place.name, Anchor(node, node.audiences))
        for place in places
        if place.type == SpaceType.ENTRANCE and container.space_id in (place.floor_id, place.building_id)
        if (node := overlay.node(place.map_poi_id)) and overlay.part_of[node.poi_id].has_path(node.poi_id)
    ]
    named = [
        (node.name, Anchor(node, node.audiences))
        for node in nodes
        if is_entrance(node.name, container.building)
    ]
    doors = _ground_first(_doors_to_outside(nodes, part, overlay))
    unjoined = {
        anchor
        for name, anchor in (*entrances, *named)
        if is_entrance(name, container.building) and not _MAIN.search(name) and _is_unjoined(anchor, doors)
    }
    by_name = [*_main_first(entrances), *_main_first(named)]
    return [
        *(anchor for anchor in by_name if anchor not in unjoined),
        *doors,
        *(anchor for anchor in by_name if anchor in unjoined),
        *(anchor for kind in (ELEVATOR, STAIRS, ESCALATOR) for anchor in ends_of(kind, nodes, part)),
        *_central_first(nodes),
    ]


def is_entrance(name: str, building: str) -> bool:
    return bool(_ENTRANCE.fullmatch(_squeezed(name).removeprefix(_squeezed(building))))


def is_main(name: str, building: str) -> bool:
    return is_entrance(name, building) and bool(_MAIN.search(name))


def entrance_rank(name: str, level: float | None) -> tuple[bool, tuple[float, bool], bool]:
    """The main one first, then the one nearest to the ground, then a lobby."""
    return not _MAIN.search(name), height_of(level), not _LOBBY.search(name)


def nodes_in(container: Place, part: Part) -> list[Node]:
    """The POIs on the place's floor, or in its whole building when it has no floor."""
    nodes = part.vertices[: len(part.index)]
    return [node for node in nodes if container.floor_id in ("", node.storey.floor_id)]


def ends_of(kind: str, nodes: Iterable[Node], part: Part) -> list[Anchor]:
    by_pk = {node.pk: node for node in nodes}
    return _ground_first(
        _reached_by(by_pk[pk], way.audience)
        for way in part.ways
        if way.kind == kind
        for pk in (way.start, way.end)
        if pk in by_pk
    )


def _doors_to_outside(nodes: Iterable[Node], part: Part, overlay: Overlay) -> list[Anchor]:
    wanted = set(nodes)
    return [
        _reached_by(port.node, port.way.audience)
        for port in part.ports
        if port.node in wanted and overlay.leads_to(port) == OUTSIDE
    ]


def _is_unjoined(side_door: Anchor, doors: Sequence[Anchor]) -> bool:
    """Whether no path leads outdoors from it, while one does from another door that is as near the ground."""
    node = side_door.node
    rivals = [
        door.node for door in doors if height_of(door.node.storey.level) <= height_of(node.storey.level)
    ]
    return (
        bool(rivals)
        and not node.storey.outdoors
        and not any(it.storey == node.storey and abs(it.point - node.point) <= PORCH_M for it in rivals)
    )


def _reached_by(node: Node, audience: str) -> Anchor:
    return Anchor(node, node.audiences | {audience} if audience else node.audiences)


def _squeezed(name: str) -> str:
    return "".join(name.split())


def height_of(level: float | None) -> tuple[float, bool]:
    return (float("inf"), False) if level is None else (abs(level), level < 0)


def _ground_first(anchors: Iterable[Anchor]) -> list[Anchor]:
    return sorted(dict.fromkeys(anchors), key=lambda anchor: height_of(anchor.node.storey.level))


def _main_first(named: Iterable[tuple[str, Anchor]]) -> list[Anchor]:
    ranked = sorted(named, key=lambda it: entrance_rank(it[0], it[1].node.storey.level))
    return [anchor for _, anchor in ranked]


def _central_first(nodes: Sequence[Node]) -> list[Anchor]:
    """Only on one storey, and a corridor before a room. One for each set of audiences is enough."""
    if len({node.storey.floor_id for node in nodes}) != 1:
        return []
    centre = sum(node.point for node in nodes) / len(nodes)
    best: dict[frozenset[str], Node] = {}
    for node in sorted(nodes, key=lambda node: (node.place is not None, abs(node.point - centre))):
        best.setdefault(node.audiences, node)
    return [Anchor(node, audiences) for audiences, node in best.items()]
