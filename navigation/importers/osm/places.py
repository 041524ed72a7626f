"""Whatever an OSM file names is a place, unless it is a kind that nobody walks to."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from navigation.importers.features import GROUND, XY, Label, Levels, MapFeatures, Spot
from navigation.importers.osm.access import AccessReader
from navigation.importers.osm.labels import BUS_STOP, is_sought, label_of, place_category
from navigation.importers.osm.objects import Kinds, OsmObjects, Tags, first_kind, has
from navigation.importers.osm.outlines import Outlines

_TRACKS, _GONE = "轨道、列车停车点和管线", "工地、禁区和已不存在的"
# Tags that are not imported as places, keyed by the reason shown in the report.
_NOBODY_WALKS_TO: Kinds = {
    _TRACKS: {
        "railway": "rail subway light_rail tram monorail narrow_gauge stop switch signal abandoned disused",
        "power": "line minor_line cable tower pole",
        "man_made": "pipeline survey_point surveillance",
        "route": "",
    },
    "河道": {"waterway": "river canal stream drain ditch"},
    "行政区和片区": {
        "boundary": "administrative postal_code political",
        "place": "country state province region district county city town borough suburb quarter",
    },
    "路口和路牌": {
        "highway": "traffic_signals crossing motorway_junction milestone speed_camera",
        "junction": "",
        "traffic_sign": "",
        "information": "guidepost route_marker",
    },
    _GONE: {
        "landuse": "construction military",
        "building": "construction demolished",
        "railway": "construction proposed razed",
        **dict.fromkeys(("proposed", "demolished", "disused"), ""),
    },
}
_KINDS = (
    "amenity|shop|office|tourism|leisure|historic|building|craft|healthcare|highway|public_transport|railway"
)
_IN_USE = frozenset({*_KINDS.split("|"), "place", "natural", "landuse", "man_made"})
# A key with a lifecycle prefix: disused:shop, proposed:amenity.
_LIFE_CYCLE = re.compile(
    rf"(?:disused|abandoned|demolished|razed|removed|was|proposed|construction):(?:{_KINDS})"
)
_INSTITUTION_KEYS = frozenset({"amenity", "shop", "office", "healthcare", "craft"})
_OPEN_AIR = ("parking", "bicycle_parking", "motorcycle_parking", "fountain", "marketplace", "grave_yard")
_CLEAR_OF_WALLS_M = 0.6
_ONE_STOP_M = 200.0


class PlaceReader:
    """Reads what the buildings, floors, doors and ways in `features` have left over."""

    def __init__(
        self,
        objects: OsmObjects,
        features: MapFeatures,
        outlines: Outlines,
        access: AccessReader,
        levels_of: Callable[[str, Tags], Levels | None],
    ) -> None:
        self._objects, self._features, self._outlines = objects, features, outlines
        self._access, self._levels_of = access, levels_of
        self._buildings = shapely.STRtree([building.standing for building in features.buildings])
        lines = (
            line for line in features.lines if not (line.levels or line.off_ground or line.access.private)
        )
        self._paths = shapely.STRtree([shapely.LineString(line.course) for line in lines])

    def read(self, taken: Set[str]) -> None:
        stop_positions: list[Spot] = []
        for osm_id, tags, shape in self._candidates(taken):
            label = _label(tags)
            if why := _why_not(tags):
                if label.name:
                    self._features.left_out.append((Spot(osm_id, _middle(shape), (), label), why))
            elif (levels := self._levels_of(osm_id, tags)) is not None:
                spot = self._spot(osm_id, tags, label, shape, levels)
                if tags.get("public_transport") == "stop_position":
                    stop_positions.append(spot)
                else:
                    self._features.spots.append(spot)
        self._add_stop_positions(stop_positions)

    def _candidates(self, taken: Set[str]) -> Iterator[tuple[str, Tags, BaseGeometry]]:
        objects, at = self._objects, self._outlines.at
        for number, tags in sorted(objects.node_tags.items()):
            if (osm_id := objects.id_of("n", number, number)) not in taken and is_sought(tags):
                yield osm_id, tags, shapely.Point(at[number])
        for osm_id, tags, rings in objects.drawn():
            if osm_id in taken or tags.get("indoor") in ("level", "wall") or _is_a_road(tags):
                continue
            if is_sought(tags) and (shape := self._shape(osm_id, tags, rings)):
                yield osm_id, tags, shape
        for number, (tags, nodes, ways) in sorted(objects.sites.items()):
            nodes = [*nodes, *(node for way in ways if way in objects.ways for node in objects.ways[way][1])]
            if (present := [node for node in nodes if node in at]) and is_sought(tags):
                hull = shapely.MultiPoint([at[node] for node in present]).convex_hull
                yield objects.id_of("r", number, present[0]), tags, hull

    def _shape(self, osm_id: str, tags: Tags, rings: list[list[int]]) -> BaseGeometry | None:
        """Of a lake that the extract cuts through, the stretch of bank that it holds will do."""
        if self._outlines.is_whole(rings) and (len(rings) > 1 or rings[0][0] == rings[0][-1]):
            return self._outlines.polygon(osm_id, tags, rings)
        runs = (run for ring in rings for run in self._outlines.present(ring))
        return shapely.MultiLineString([[self._outlines.at[node] for node in run] for run in runs])

    def _spot(self, osm_id: str, tags: Tags, label: Label, shape: BaseGeometry, levels: Levels) -> Spot:
        is_point, at = shape.geom_type == "Point", _middle(shape)
        near = self._buildings.geometries[self._buildings.query(shape, "dwithin", _CLEAR_OF_WALLS_M)]
        is_indoors = bool(levels) or any(
            shapely.intersects_xy(built, *at) and built.intersection(shape).area >= shape.area / 2
            for built in near
        )
        if not (is_point or is_indoors):
            at = self._edge_by_a_path(shape, shapely.union_all(near).buffer(_CLEAR_OF_WALLS_M))
        return Spot(
            osm_id,
            at,
            levels or (GROUND,),
            label,
            self._access.of_place(
                osm_id, tags, outdoors=not (is_indoors or is_point) or _is_in_the_open(tags)
            ),
            extent=None if is_point else shape,
            is_premises=_is_premises(tags),
        )

    def _edge_by_a_path(self, shape: BaseGeometry, built: BaseGeometry) -> XY:
        """A sports ground, garden or lake is reached where its edge is nearest to a path."""
        edge = shape.boundary if shape.area else shape
        edge = edge.difference(built) or edge
        found = self._paths.query_nearest(edge).tolist()
        nearest = self._paths.geometries[min(found)] if found else shape.centroid
        x, y = nearest_points(edge, nearest)[0].coords[0]
        return x, y

    def _add_stop_positions(self, stop_positions: list[Spot]) -> None:
        """A stop position on the road is used as the bus stop only if no platform is mapped."""
        stops: dict[str, list[XY]] = defaultdict(list)
        for spot in self._features.spots:
            if spot.label.category == BUS_STOP:
                stops[spot.label.name].append(spot.at)
        for position in stop_positions:
            if all(math.dist(position.at, at) > _ONE_STOP_M for at in stops[position.label.name]):
                stops[position.label.name].append(position.at)
                self._features.spots.append(position)


def _label(tags: Tags) -> Label:
    label = label_of(tags)
    # The `ref` of a stop or a pitch is no room number.
    is_room = tags.get("indoor") == "room" or has(tags, "room") or has(tags, "office")
    is_room = is_room or ("level" in tags and bool(label.category))
    if "highway" in tags and "bridge:name" in tags:
        label = Label(tags["bridge:name"].strip())
    number = label.number if is_room else ""
    return replace(label, number=number, category=label.category or place_category(tags))


def _why_not(tags: Tags) -> str:
    if tags.get("public_transport") == "stop_position" and place_category(tags) != BUS_STOP:
        return _TRACKS
    # `disused:shop=books` with nothing in its place. `was:name` tells only of a renaming.
    is_gone = _IN_USE.isdisjoint(tags) and any(map(_LIFE_CYCLE.fullmatch, tags))
    return first_kind(tags, _NOBODY_WALKS_TO) or (_GONE if is_gone else "")


def _is_a_road(tags: Tags) -> bool:
    """A road's name is for directions. A bridge, a square or a platform is somewhere to go as well."""
    if "highway" not in tags:
        return False
    name = label_of(tags).name
    is_bridge = has(tags, "bridge") and ("bridge:name" in tags or name.endswith("桥"))
    is_square = tags["highway"] in ("pedestrian", "footway") and name.endswith(("广场", "步行街"))
    return not (is_bridge or is_square or place_category(tags) or "amenity" in tags)


def _is_premises(tags: Tags) -> bool:
    is_institution = bool(_INSTITUTION_KEYS & tags.keys()) and tags.get("amenity") not in _OPEN_AIR
    return (
        is_institution or tags.get("tourism") in ("hotel", "museum") or tags.get("leisure") == "sports_centre"
    )


def _is_in_the_open(tags: Tags) -> bool:
    return "level" not in tags and place_category(tags) not in ("", "office")


def _middle(shape: BaseGeometry) -> XY:
    at = shape.representative_point()
    return at.x, at.y
