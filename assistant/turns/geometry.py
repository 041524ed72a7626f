"""Geometry in a turn's `state`.

A skill writes it in the plan's metres, and it is stored so. It is converted for each reader. The user's own
position is not part of it: the line that starts there has None for its first point.
"""

from dataclasses import dataclass
from typing import Any

from navigation.journeys import place_of
from spaces.context import Context
from spaces.geometry.coordinates import Coordinates
from spaces.resolving import written_position


@dataclass(frozen=True, slots=True)
class Geometry:
    """What a request says of geometry."""

    coordinates: Coordinates
    position: complex | None = None
    """Where the user is, in the plan's metres."""


def as_asked(context: Context, response: dict[str, Any], geometry: Geometry | None) -> dict[str, Any]:
    """With its geometry in the reader's coordinates, or without any."""
    return {**response, "state": _converted(context, response["state"], geometry)}


def _converted(context: Context, value: Any, geometry: Geometry | None) -> Any:
    if isinstance(value, list):
        return [_converted(context, item, geometry) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {name: _converted(context, item, geometry) for name, item in value.items()}
    if "space_type" in fields and "position" in fields:  # a candidate
        point = fields.pop("position")
        if geometry:
            fields["position"] = _position(context, fields, point, geometry.coordinates) if point else None
    if "segment_type" in fields and "line" in fields:
        points, floor_id = fields.pop("line"), fields.pop("floor_id")
        if geometry:
            is_drawn = points and floor_id not in geometry.coordinates.unplaced
            fields |= {"line": _line(points, geometry) if is_drawn else None, "floor_id": floor_id}
    return fields


def _position(
    context: Context, candidate: dict[str, Any], stored: list[float], coordinates: Coordinates
) -> list[float] | None:
    place = context.place(candidate["space_id"] or "")
    holder = place_of(context, candidate["map_poi_id"] or "") or place
    if holder and holder.floor_id in coordinates.unplaced:
        return written_position(context, place, coordinates) if place else None
    return coordinates.write(complex(*stored))


def _line(stored: list[list[float] | None], geometry: Geometry) -> list[list[float]] | None:
    points = [complex(*point) if point else geometry.position for point in stored]
    known = [point for point in points if point is not None]
    return list(map(geometry.coordinates.write, known)) if known == points else None
