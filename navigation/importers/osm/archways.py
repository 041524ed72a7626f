"""Finds the archways that `building:part` shows: where a part is raised and none stands beneath it."""

from collections.abc import Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import XY, Building
from navigation.importers.osm.objects import Tags
from navigation.importers.osm.tags import is_raised

Part = tuple[Tags, list[list[XY]]]

# A part is drawn a little short of the outline as often as on it.
_SLIVER_M = 0.3


def with_archways(buildings: list[Building], parts: Sequence[Part]) -> list[Building]:
    raised = shapely.STRtree([_shape(ways) for tags, ways in parts if is_raised(tags)])
    if not len(raised):
        return buildings
    grounded = shapely.STRtree([_shape(ways) for tags, ways in parts if not is_raised(tags)])

    def arched(building: Building) -> Building:
        above = _over(building, raised)
        if above.is_empty:
            return building
        archways = above.buffer(_SLIVER_M, join_style="mitre").difference(_over(building, grounded))
        return replace(building, archways=archways)

    return list(map(arched, buildings))


def _shape(ways: list[list[XY]]) -> BaseGeometry:
    return shapely.build_area(shapely.union_all(list(map(shapely.LineString, ways))))


def _over(building: Building, parts: shapely.STRtree) -> BaseGeometry:
    """The union of the building's own parts. A neighbour's parts only touch it, and are left out."""
    near = parts.geometries[parts.query(building.shape, "intersects")]
    return shapely.union_all([part for part in near if building.shape.intersects(part.point_on_surface())])
