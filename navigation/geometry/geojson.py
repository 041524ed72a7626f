"""A plan as a GeoJSON feature collection."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.geometry.plan_data.plans import Feature, Plan, Position, floors_of
from navigation.routing.instructions.marks import short_name
from navigation.routing.instructions.wording import KIND_WORDS
from spaces.context import Context
from spaces.geometry.coordinates import Coordinates
from spaces.resolving import details
from spaces.translation import gettext as _

Json = dict[str, Any]


def feature_collection(context: Context, plan: Plan, coordinates: Coordinates) -> Json:
    """The features are in the order in which to draw them."""
    location, writer = plan.location, _Writer(context, coordinates)
    floors = floors_of(context, location) if location else []
    return {
        "type": "FeatureCollection",
        "coordinate_system": coordinates.crs,
        "space_id": location.space_id if location else None,
        "name": context.name_of(location) if location else _("室外"),
        "floors": [{"space_id": floor.space_id, "name": floor.floor} for floor in floors],
        "credits": list(plan.credits),
        "is_thinned": plan.is_thinned,
        "features": [*writer.outlines(plan), *writer.spaces(plan), *writer.paths(plan), *writer.marks(plan)],
    }


class _Writer:
    def __init__(self, context: Context, coordinates: Coordinates) -> None:
        self._context, self._coordinates = context, coordinates

    def outlines(self, plan: Plan) -> Iterator[Json]:
        if plan.footprint:
            yield _feature(self._area(plan.footprint), "building_outline", None)
        if plan.outline:
            layer = "building_outline" if plan.is_outline_borrowed else "floor_outline"
            yield _feature(self._area(plan.outline), layer, None)

    def spaces(self, plan: Plan) -> Iterator[Json]:
        """The largest first, so that a sports ground does not cover its pavilion."""
        drawn = [it for it in plan.features if it.outline or it.position]
        return map(self._space, sorted(drawn, key=lambda it: -it.outline.area if it.outline else 0))

    def paths(self, plan: Plan) -> Iterator[Json]:
        """Paths that are alike and meet end to end are one line."""
        alike = defaultdict(list)
        for way in plan.ways:
            if way.start != way.end:
                alike[way.kind, way.name, way.is_closed].append((way.start, way.end))
        for (kind, name, is_closed), ends in sorted(alike.items()):
            for line in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(sorted(ends)))):
                geometry = {"type": "LineString", "coordinates": self._points(line)}
                yield _feature(geometry, "path", self._context.label_of(name), kind=kind, is_closed=is_closed)

    def marks(self, plan: Plan) -> Iterator[Json]:
        for shaft in plan.shafts:
            yield _feature(
                self._spot(shaft.position),
                "shaft",
                self._context.label_of(KIND_WORDS[shaft.kind]),
                kind=shaft.kind,
            )
        for mark in plan.landmarks:
            yield _feature(
                self._spot(mark.position),
                "landmark",
                self._context.label_of(mark.name, in_building=bool(plan.location)),
                map_poi_id=mark.node.poi_id,
            )
        for barrier in plan.barriers:
            ends = barrier.ends.astimezone(self._context.now.tzinfo).isoformat() if barrier.ends else None
            geometry = self._spot(barrier.position)
            yield _feature(geometry, "closure", barrier.what, reason=barrier.reason or None, ends=ends)

    def _space(self, feature: Feature) -> Json:
        place, outline = feature.place, feature.outline
        middle = outline.representative_point().coords[0] if outline else feature.position
        assert middle
        label = self._spot((middle[0], middle[1]))
        return _feature(
            self._area(outline) if outline else label,
            "space",
            (self._context.language == "en" and place.name_en) or short_name(place),
            label_position=label["coordinates"],
            space_id=place.space_id,
            name=self._context.name_of(place),
            space_type=str(place.type),
            category=place.category or None,
            map_poi_id=feature.poi_id,
            # Without `is_open`, since a client keeps the map for as long as its ETag holds.
            **{name: value for name, value in details(self._context, place).items() if name != "is_open"},
        )

    def _area(self, shape: BaseGeometry) -> Json:
        """Outer rings run anticlockwise, as RFC 7946 asks. Mending an outline can leave stray lines."""
        parts = shapely.get_parts(shapely.get_parts(shapely.orient_polygons(shape)))
        polygons = [[self._points(ring) for ring in shapely.get_rings(part)] for part in parts if part.area]
        if len(polygons) == 1:
            return {"type": "Polygon", "coordinates": polygons[0]}
        return {"type": "MultiPolygon", "coordinates": polygons}

    def _points(self, line: BaseGeometry) -> list[list[float]]:
        return [self._coordinates.write(complex(x, y)) for x, y in shapely.get_coordinates(line).tolist()]

    def _spot(self, position: Position) -> Json:
        return {"type": "Point", "coordinates": self._coordinates.write(complex(*position))}


def _feature(geometry: Json, layer: str, label: str | None, **properties: Any) -> Json:
    return {
        "type": "Feature",
        "geometry": geometry,
        "properties": {"layer": layer, "label": label or None, **properties},
    }
