"""Joins the levels through stairwells and lifts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import shapely

from navigation.importers.features import Access, Label, PathKind, Use
from navigation.importers.graph.cells import Cell
from navigation.importers.graph.network import Edge, Network
from navigation.importers.places.naming import shaft_name

# A shaft drawn floor by floor overlaps itself by at least this share of the smaller outline.
_STACKED_SHARE = 0.3


def join_stops(stops: Iterable[str], kind: PathKind, label: Label, access: Access, network: Network) -> None:
    for lower, upper in pairwise(stops):
        network.join(Edge(lower, upper, kind, access, shaft_name(label, kind)))


def join_shafts(landings: Sequence[Cell], network: Network) -> set[Cell]:
    """Joins each landing to the next one up, and returns those that are joined to any."""
    floors = defaultdict(set)
    for point in network.points.values():
        if point.level.is_integer():
            floors[point.building].add(point.level)
    tree = shapely.STRtree([cell.shape for cell in landings])
    joined: set[Cell] = set()
    for cell in landings:
        around = (landings[i] for i in sorted(tree.query(cell.shape, "intersects")))
        above = [other for other in around if _continues(cell, other, floors[cell.area.building])]
        if above:
            upper = min(above, key=lambda other: (other.level, other.area is not cell.area))
            kind: PathKind = "stairs" if cell.use == Use.STAIRS else "elevator"
            join_stops(
                (cell.id, upper.id), kind, cell.area.label, cell.area.access & upper.area.access, network
            )
            joined.update((cell, upper))
    return joined


def _continues(cell: Cell, upper: Cell, floors: set[float]) -> bool:
    if upper.level <= cell.level or upper.use != cell.use:
        return False
    if upper.area is cell.area:
        return True
    # A lift may pass a floor without stopping; stairs that are missing from a floor are two staircases.
    top, bottom = max(cell.area.levels), min(upper.area.levels)
    if cell.use == Use.STAIRS and any(top < level < bottom for level in floors):
        return False
    overlap = cell.shape.intersection(upper.shape).area
    return overlap >= _STACKED_SHARE * min(cell.shape.area, upper.shape.area)
