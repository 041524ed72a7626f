"""Buildings, fences and passages straight from an OSM file. It shares no code with the importer."""

import osmium
import shapely
from django.db.models import Q

from navigation.models import Path
from tests.navigation.importers.real_maps.raw_walls import DOOR_M, ON_WALL_M, on_plan, outlines, tagged

STRAIGHTENED_M = 0.6
FENCES = {"wall", "fence", "hedge", "city_wall", "retaining_wall"}


def _multipolygons(file):
    factory = osmium.geom.WKBFactory()
    for item in osmium.FileProcessor(file).with_areas() if file.suffix != ".geojson" else ():
        if item.is_area() and not item.from_way() and item.num_rings()[0]:
            yield dict(item.tags), shapely.from_wkb(factory.create_multipolygon(item))


def _is_aloft(tags):
    return int(tags.get("building:min_level", 0)) > 0 or int(tags.get("layer", 0)) != 0


def _is_passage(tags):
    said = any(tags.get(key, "no") != "no" for key in ("tunnel", "bridge", "covered", "indoor", "level"))
    return said or _is_aloft(tags)


def outdoor_steps():
    """The stored paths on the ground that have an end outdoors."""
    paths = Path.objects.filter(Q(from_poi__location=None) | Q(to_poi__location=None))
    paths = paths.filter(from_poi__poi_id__regex="-L0(-|$)", to_poi__poi_id__regex="-L0(-|$)")
    ends = paths.values_list("from_poi__x", "from_poi__y", "to_poi__x", "to_poi__y")
    return [shapely.LineString([row[:2], row[2:]]) for row in ends]


class RawGround:
    def __init__(self, file):
        tags, geometries = zip(*tagged(file), *_multipolygons(file), strict=True)
        things = list(zip(tags, on_plan(geometries), strict=True))

        def union(is_meant, shape):
            return shapely.union_all([shape(geometry) for own, geometry in things if is_meant(own)])

        buildings = union(lambda own: own.get("building", "roof") != "roof" and not _is_aloft(own), outlines)
        archways = union(lambda own: "building:part" in own and _is_aloft(own), outlines)
        below = union(lambda own: "building:part" in own and not _is_aloft(own), outlines)
        self.buildings = buildings.difference(archways.difference(below))
        self.fences = union(lambda own: own.get("barrier") in FENCES and "level" not in own, _lines)
        self.passages = union(lambda own: "highway" in own and _is_passage(own), _course)
        self.roads = union(lambda own: "highway" in own, _course)
        self.streets = [
            shape for own, shape in things if "highway" in own and shape.geom_type == "LineString"
        ]
        self.doors = union(
            lambda own: {"door", "entrance"} & set(own) or own.get("barrier") == "gate",
            lambda door: door.buffer(DOOR_M),
        )

    def through_buildings(self, steps):
        """Those that are inside one, other than on a mapped passage or in a doorway."""
        solid = self.buildings.buffer(-ON_WALL_M).difference(self.passages).difference(self.doors)
        shapely.prepare(solid)
        return [step for step in steps if solid.intersects(step)]

    def through_fences(self, steps):
        """Those that cross one, other than on a mapped road or at a gate."""
        closed = self.fences.difference(self.roads).difference(self.doors.buffer(DOOR_M))
        return [s for s in steps if closed.intersects(s.difference(s.boundary.buffer(ON_WALL_M)))]


def _lines(geometry):
    return geometry.boundary if geometry.area else geometry


def _course(geometry):
    return _lines(geometry).buffer(STRAIGHTENED_M)
