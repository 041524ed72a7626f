"""Shops and toilets in a building that is mapped only from outside. The way to one ends at the building."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, Access, Building, Label, MapFeatures, Spot
from navigation.importers.graph.network import on_level
from navigation.importers.places.toilets import TOILET, toilet_kinds

_IN_A_WALL_M = 0.5


def with_toilet_blocks(features: MapFeatures) -> MapFeatures:
    """A building that is tagged as a toilet gets one, so that the search for the nearest finds it."""
    known = shapely.STRtree([shapely.Point(s.at) for s in features.spots if s.label.category == TOILET])
    added = [
        Spot(f"{block.id}-toilet", _inside(block), (GROUND,), _toilet_in(block), Access(block.private))
        for block in _known_from_outside(features)
        if block.label.category == TOILET and not len(known.query(block.shape, "intersects"))
    ]
    return replace(features, spots=[*features.spots, *added])


def with_lone_gates(features: MapFeatures) -> MapFeatures:
    """A named gate that no way is drawn through is joined to the nearest path, as a place is."""
    gates = {d.id: d for d in features.doors if d.label.name and not d.levels and d.role != "emergency"}
    for line in features.lines if gates else ():
        for vertex, _ in line.vertices:
            gates.pop(vertex, None)
    built = shapely.STRtree([building.standing for building in features.buildings] if gates else [])
    added = [
        Spot(gate.id, gate.at, (GROUND,), gate.label, gate.access)
        for gate in gates.values()
        if not len(built.query(shapely.Point(gate.at), "dwithin", _IN_A_WALL_M))
    ]
    return replace(features, spots=[*features.spots, *added])


def indoor_places(
    features: MapFeatures, others_floors: Sequence[BaseGeometry]
) -> Iterator[tuple[Spot, Building]]:
    """Leaves out a numbered room or a place upstairs, if it can be listed in its building instead."""
    floors, hosts = shapely.STRtree(others_floors), _known_from_outside(features)
    tree = shapely.STRtree([host.standing for host in hosts])
    for spot in features.spots:
        at = shapely.Point(spot.at)
        if len(spot.levels) > 1 or len(floors.query(at, "intersects")):
            continue
        around = [hosts[index] for index in sorted(tree.query(at, "dwithin", _IN_A_WALL_M))]
        host = max(around, key=lambda b: (b.standing.intersects(at), bool(b.label.name)), default=None)
        is_at_the_door = spot.levels == (GROUND,) and not spot.label.number
        # A named building hides what is in it if it is closed. One without a name is not stored.
        if host and (
            is_at_the_door if host.label.name else not host.private and (is_at_the_door or spot.label.name)
        ):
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
