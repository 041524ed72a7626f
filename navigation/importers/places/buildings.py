"""Decides which buildings a map gives, and which of them each indoor area is in."""

from dataclasses import dataclass, replace

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, XY, Area, Building, MapFeatures, Use
from navigation.importers.geometry.shapes import closed_up

# An area this near a building is part of it: a porch, a balcony, a loosely drawn wing.
_ADJOINING_M = 2.0
# With no outline to go by, areas this near one another are taken for one building.
_ONE_BUILDING_M = 16.0
_ON_OUTLINE_M = 0.3


@dataclass(frozen=True, slots=True)
class KnownBuilding:
    """One that an earlier import stored."""

    space_id: str
    name: str
    shape: BaseGeometry
    is_own: bool
    """Whether it came from an edition of the map that is being imported."""
    campus: str = ""


def housed(features: MapFeatures) -> MapFeatures:
    """Every indoor area gets its building. Areas in none, as under a square, make one of their own."""
    tree = shapely.STRtree([building.shape for building in features.buildings])

    def home(area: Area) -> str:
        near = [features.buildings[i] for i in sorted(tree.query(area.shape, "dwithin", _ADJOINING_M))]
        return max(near, key=lambda building: _fit(area, building)).id if near else ""

    areas = [area if area.use == Use.PLAZA else replace(area, building=home(area)) for area in features.areas]
    homeless = [i for i, area in enumerate(areas) if area.use != Use.PLAZA and not area.building]
    blocks = shapely.union_all(
        [areas[i].shape.buffer(_ONE_BUILDING_M / 2, join_style="mitre") for i in homeless]
    )
    buildings = list(features.buildings)
    strays = shapely.STRtree([areas[i].shape for i in homeless])
    for block in shapely.get_parts(blocks):
        members = [homeless[i] for i in sorted(strays.query(block, "intersects"))]
        shape = shapely.union_all(
            [block.buffer(-_ONE_BUILDING_M / 2, join_style="mitre"), *(areas[i].shape for i in members)]
        )
        footing = closed_up(
            (areas[i].shape for i in members if GROUND in areas[i].levels), _ONE_BUILDING_M / 2
        )
        buildings.append(
            Building(f"{areas[members[0]].id}-building", shape, footing=footing, spans_roads=True)
        )
        for i in members:
            areas[i] = replace(areas[i], building=buildings[-1].id)
    return replace(features, areas=areas, buildings=buildings)


def _fit(area: Area, building: Building) -> tuple[float, bool, float]:
    share = area.shape.intersection(building.shape).area / area.shape.area
    return round(share, 1), bool(building.label.name), -area.shape.distance(building.shape)


class Buildings:
    """Those worth a place in the directory: the ones that have a name or are mapped indoors."""

    def __init__(self, features: MapFeatures) -> None:
        indoors = {area.building for area in features.areas}
        self.listed = [b for b in features.buildings if b.id in indoors or b.label.name]
        self._tree = shapely.STRtree([building.shape for building in self.listed])

    def at(self, at: XY) -> str:
        """The id of the building at a point, or nothing outdoors."""
        found = self._tree.query(shapely.Point(at), "dwithin", _ON_OUTLINE_M)
        return self.listed[min(found)].id if len(found) else ""
