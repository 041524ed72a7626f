"""Shops and toilets in a building that is mapped only from outside. The way to one ends at the building."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, Access, Building, Label, MapFeatures, Spot
from navigation.importers.graph.network import on_level
from navigation.importers.toilets import TOILET, toilet_kinds


def with_toilet_blocks(features: MapFeatures) -> MapFeatures:
    """A building that is tagged as a toilet gets one, so that the search for the nearest finds it."""
    known = shapely.STRtree([shapely.Point(s.at) for s in features.spots if s.label.category == TOILET])
    added = [
        Spot(f"{block.id}-toilet", _inside(block), (GROUND,), _toilet_in(block), Access(block.private))
        for block in _known_from_outside(features)
        if block.label.category == TOILET and not len(known.query(block.shape, "intersects"))
    ]
    return replace(features, spots=[*features.spots, *added])


def indoor_places(
    features: MapFeatures, others_floors: Sequence[BaseGeometry]
) -> Iterator[tuple[Spot, Building]]:
    """A numbered room is not one: it needs its floor's plan."""
    floors, hosts = shapely.STRtree(others_floors), _known_from_outside(features)
    tree = shapely.STRtree([host.standing for host in hosts])
    for spot in features.spots:
        at = shapely.Point(spot.at)
        if spot.levels != (GROUND,) or spot.label.number or len(floors.query(at, "intersects")):
            continue
        around = [hosts[index] for index in sorted(tree.query(at, "intersects"))]
        host = max(around, key=lambda building: bool(building.label.name), default=None)
        # A named building hides what is in it if it is closed. One without a name is not stored.
        if host and (host.label.name or not host.private):
            yield spot, host


def doorstep_of(spot: Spot) -> str:
    """Not the id of the spot's own point, which a plan of the floor may bring."""
    return f"{on_level(spot.id, GROUND)}-doorstep"


def _toilet_in(block: Building) -> Label:
    return Label(aliases=tuple(toilet_kinds(block.label)), category=TOILET)


def _known_from_outside(features: MapFeatures) -> list[Building]:
    indoors = {area.building for area in features.areas}
    return [building for building in features.buildings if building.id not in indoors]


def _inside(building: Building) -> tuple[float, float]:
    at = building.shape.representative_point()
    return at.x, at.y
