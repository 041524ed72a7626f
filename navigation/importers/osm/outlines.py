"""The shapes of OSM ways and relations on the campus plan."""

from collections.abc import Callable
from itertools import groupby

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.geometry.projection import Projection
from navigation.importers.osm.objects import OsmObjects, Tags

_SMALLEST_AREA_M2 = 0.1


class Outlines:
    def __init__(
        self, objects: OsmObjects, project: Projection, warn: Callable[[str, Tags, str], None]
    ) -> None:
        self.at = {node: project(*position) for node, position in objects.positions.items()}
        self._warn = warn

    def is_whole(self, rings: list[list[int]]) -> bool:
        return bool(rings) and all(len(ring) > 1 and all(node in self.at for node in ring) for ring in rings)

    def present(self, nodes: list[int]) -> list[list[int]]:
        """The stretches of a way that the file holds: an extract cuts ways at its edge."""
        runs = (list(run) for present, run in groupby(nodes, self.at.__contains__) if present)
        return [run for run in runs if len(run) > 1]

    def polygon(self, osm_id: str, tags: Tags, rings: list[list[int]]) -> BaseGeometry | None:
        if not self.is_whole(rings):
            self._warn(osm_id, tags, "的轮廓有一部分不在文件里，已跳过。")
            return None
        if len(rings) == 1 and len(rings[0]) > 3 and rings[0][0] == rings[0][-1]:
            # Nearly every outline is one sound ring, and a city has tens of thousands.
            plain = shapely.polygons([self.at[node] for node in rings[0]])
            if plain.is_valid and plain.area >= _SMALLEST_AREA_M2:
                return plain
        outline = shapely.line_merge(shapely.MultiLineString([[self.at[n] for n in ring] for ring in rings]))
        loops = [shapely.Polygon(loop.coords) for loop in shapely.get_parts(outline) if len(loop.coords) > 2]
        is_sound = all(loop.is_closed for loop in shapely.get_parts(outline)) and all(shapely.is_valid(loops))
        shape: BaseGeometry = shapely.Polygon()
        # Crossing a ring leads in or out, whatever role the mapper gave it.
        for loop in loops:
            shape = shape.symmetric_difference(
                shapely.make_valid(loop, method="structure", keep_collapsed=False)
            )
        if shape.area < _SMALLEST_AREA_M2:
            self._warn(osm_id, tags, "的轮廓围不成一个面，已跳过。")
            return None
        if not is_sound:
            self._warn(osm_id, tags, "的轮廓没有闭合或自相交叉，已修复，请核对。")
        return shape
