"""The line and the floor of each segment of a route."""

from typing import Any
from weakref import WeakKeyDictionary

from navigation.campus_map import CampusMap, campus_map
from navigation.routing.results import Route, Segment
from navigation.routing.spots.first_stretch import POSITION
from spaces.context import Context
from spaces.geometry.coordinates import Coordinates

# Routes share most of their points, and converting one takes longer than finding it did.
POINTS_KEPT = 20_000

Point = list[float]

_written: WeakKeyDictionary[CampusMap, dict[str, dict[str, Point]]] = WeakKeyDictionary()
"""By `crs` and POI id. Answers share these lists, so none is ever changed."""


def segment_geometry(
    context: Context, route: Route, coordinates: Coordinates, position: complex | None
) -> list[dict[str, Any]]:
    """For each segment. A map service says nothing of either, so its segments have neither.

    Without `position`, the stretch from a position has None for its first point.
    """
    campus = campus_map(context)
    known = _written.setdefault(campus, {}).setdefault(coordinates.crs, {})
    if len(known) > POINTS_KEPT:
        known.clear()

    def written(poi_id: str) -> Point | None:
        if poi_id == POSITION:
            return None if position is None else coordinates.write(position)
        node = campus.end_node(poi_id, context.role.audiences)
        assert node, "a route passes only what its role sees"
        point = coordinates.write(node.point)
        if campus.node(poi_id):  # a spot tells where someone stood
            known[poi_id] = point
        return point

    def line(poi_ids: tuple[str, ...]) -> list[Point | None] | None:
        nodes = filter(None, map(campus.node, poi_ids)) if coordinates.unplaced else ()
        if any(node.storey.floor_id in coordinates.unplaced for node in nodes):
            return None
        return [known.get(poi_id) or written(poi_id) for poi_id in poi_ids] or None

    floors = [step.action.floors[1].floor_id for step in route.steps] or [""] * len(route.segments)
    return [
        {
            "line": line(_drawn(segment)),
            "floor_id": floor_id or None,
        }
        for segment, floor_id in zip(route.segments, floors, strict=True)
    ]


def _drawn(segment: Segment) -> tuple[str, ...]:
    """Of a lift ride, only where it begins and ends."""
    poi_ids = segment.poi_ids
    return (poi_ids[0], poi_ids[-1]) if poi_ids and segment.vertical_mode == "elevator" else poi_ids
