"""Walls and doors straight from a map file of any format. It shares no code with the importer."""

import json
import re
import zipfile
from collections import defaultdict

import osmium
import shapely
from shapely.geometry import shape

from navigation.models import MapSource
from tests.navigation.importers.survey import levels_of, metres_per_degree

# A path this near a wall runs along it or ends on it, and one this near a door passes through it.
ON_WALL_M = 0.15
DOOR_M = 0.6


def imdf_layer(file, name):
    with zipfile.ZipFile(file) as archive:
        (member,) = [path for path in archive.namelist() if path.endswith(f"/{name}.geojson")]
        return json.loads(archive.read(member))["features"]


def imdf_heights(file):
    """Counted from each building's lowest floor."""
    levels = {level["id"]: level["properties"] for level in imdf_layer(file, "level")}
    return {
        key: level["ordinal"]
        - min(other["ordinal"] for other in levels.values() if other["building_ids"] == level["building_ids"])
        for key, level in levels.items()
    }


def on_plan(geometry):
    origin = MapSource.objects.first()
    scale = metres_per_degree(origin.latitude)
    return shapely.transform(geometry, lambda at: (at - [origin.longitude, origin.latitude]) * scale)


def _from_imdf(file):
    heights = imdf_heights(file)
    for layer, tags in (("unit", {"indoor": "room"}), ("opening", {"door": "yes"})):
        for feature in imdf_layer(file, layer):
            properties = feature["properties"]
            if properties["category"] != "walkway":
                yield {**tags, "level": str(heights[properties["level_id"]])}, shape(feature["geometry"])


def _from_geojson(file):
    for feature in json.loads(file.read_bytes())["features"]:
        yield feature["properties"], shape(feature["geometry"])


def _from_osm(file):
    for item in osmium.FileProcessor(file).with_locations():
        if item.is_node() and item.tags:
            yield dict(item.tags), shapely.Point(item.lon, item.lat)
        elif item.is_way() and all(node.location.valid() for node in item.nodes) and len(item.nodes) > 1:
            yield dict(item.tags), shapely.LineString([(node.lon, node.lat) for node in item.nodes])


def outlines(geometry):
    if geometry.geom_type == "LineString" and geometry.is_closed and len(geometry.coords) > 3:
        geometry = shapely.Polygon(geometry)
    return shapely.make_valid(geometry, method="structure")


def tagged(file):
    return {".zip": _from_imdf, ".geojson": _from_geojson}.get(file.suffix, _from_osm)(file)


class RawWalls:
    def __init__(self, file):
        tags, geometries = zip(*tagged(file), strict=True)
        self.rooms, self.walls, self.doors = defaultdict(list), defaultdict(list), defaultdict(list)
        for own, geometry in zip(tags, on_plan(geometries), strict=True):
            if {"door", "entrance"} & set(own) or own.get("indoor") == "door":
                for level in levels_of(own) if "level" in own else [None]:
                    self.doors[level].append(geometry)
            elif own.get("indoor") == "room":
                for level in levels_of(own) if outlines(geometry).area else ():
                    self.rooms[level].append(outlines(geometry))
            elif own.get("indoor") == "wall" and geometry.length:
                for level in levels_of(own):
                    self.walls[level].append(geometry.boundary if geometry.area else geometry)

    def crossing(self, level, steps):
        """The steps that pass from one side of a wall to the other with no door there."""
        doors = shapely.union_all(shapely.buffer([*self.doors[level], *self.doors[None]], DOOR_M))
        tree, found = shapely.STRtree(steps), set()
        for room in self.rooms[level]:
            wall, inner, outer = room.boundary, room.buffer(-ON_WALL_M), room.buffer(ON_WALL_M)
            for index in tree.query(inner, "intersects"):
                if not outer.covers(steps[index]) and not doors.covers(steps[index].intersection(wall)):
                    found.add(index)
        for wall in self.walls[level]:
            for index in tree.query(wall, "crosses"):
                ends = steps[index].boundary.buffer(ON_WALL_M)
                if not steps[index].intersection(wall).difference(ends).difference(doors).is_empty:
                    found.add(index)
        return [steps[index] for index in sorted(found)]

    def crossed_by(self, paths):
        """Of those that stay on one floor: how many, and those that cross."""
        steps = defaultdict(list)
        for path in paths.select_related("from_poi", "to_poi"):
            ends = (path.from_poi, path.to_poi)
            levels = {float(re.findall(r"-L(-?\d+(?:\.\d+)?)(?:-|$)", poi.poi_id)[0]) for poi in ends}
            if len(levels) == 1:
                steps[levels.pop()].append(shapely.LineString([(poi.x, poi.y) for poi in ends]))
        crossing = [(level, step) for level in steps for step in self.crossing(level, steps[level])]
        return sum(map(len, steps.values())), crossing
