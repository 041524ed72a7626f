"""Joins a building's stored floors by their stairs and lifts, however and whenever each floor came."""

from collections.abc import Iterator
from dataclasses import replace

import shapely
from django.db.models import F, Q

from navigation.importers.features import SHAFTS, STEPS, Area, Label, Use
from navigation.importers.graph.cells import Cell
from navigation.importers.graph.indoors.shafts import join_shafts
from navigation.importers.graph.network import Edge, Network, Point
from navigation.importers.layout.stored import shape_of
from navigation.models import Path, Poi
from spaces.edits import editing
from spaces.models import Space
from spaces.places import DRAWN
from spaces.tables.staff_edits import StaffEdits

SHAFT_LINKS = "楼层连接"
"""The source of the paths that this makes."""
INFERRED_SHAFT = "推断的上下层楼梯或电梯的连接"
# Two landings that share less than this of the floor that they cover may be of two shafts.
_SURE_SHARE = 0.5
_NO_NAME = ("楼梯", "楼梯间", "电梯", "电梯间", "电梯井", "stair", "stairs", "lift", "elevator")


def join_floors(building: Space) -> list[Path]:
    """Gives the links that it keeps. One that staff drew is not doubled, nor one that they deleted remade."""
    with editing() as edit:
        within = Q(from_poi__location__parent=building, to_poi__location__parent=building)
        climbs = Path.objects.filter(within, kind__in=SHAFTS).select_related(*Path.located_through)
        own = {_key(path): path for path in climbs if path.source == SHAFT_LINKS}
        others = [path for path in climbs if path.source != SHAFT_LINKS]
        links = [own.pop(_key(path), path) for path in _links(building, others)]
        if any(path.pk is None for path in links):
            deleted = {
                (frozenset((path["from_poi_id"], path["to_poi_id"])), path["kind"])
                for path in StaffEdits(Path).deleted
            }
            links = [path for path in links if path.pk or _key(path) not in deleted]
        edit.remove(list(own.values()))
        edit.add([path for path in links if path.pk is None])
    return links


def _key(path: Path) -> tuple[frozenset[int], str]:
    return frozenset((path.from_poi_id, path.to_poi_id)), path.kind


def _links(building: Space, others: list[Path]) -> Iterator[Path]:
    floors = building.children.filter(pois__isnull=False).distinct()
    if len(levels := floors.values_list("level", flat=True)) < 2:
        return
    landings = {cell.id: (cell, space, poi) for cell, space, poi in _landings(building)}
    network = Network()
    for level in levels:
        network.add(Point(f"{level}", (0, 0), level or 0.0))
    join_shafts([cell for cell, _, _ in landings.values()], network)
    for edge in network.edges.values():
        ends = sorted((landings[edge.start], landings[edge.end]), key=lambda end: end[0].level)
        (lower, _, start), (upper, _, end) = ends
        is_a_maps = all(space.source and not space.source.startswith(DRAWN) for _, space, _ in ends)
        if not is_a_maps and not any(_joins(path, ends) for path in others):
            edge = _doubted(edge, lower, upper)
            values = {"kind": edge.kind, "name": edge.name, "inferred": edge.inferred}
            yield Path(from_poi=start, to_poi=end, source=SHAFT_LINKS, **values)


def _doubted(edge: Edge, lower: Cell, upper: Cell) -> Edge:
    is_stacked = (
        lower.shape.intersection(upper.shape).area >= lower.shape.union(upper.shape).area * _SURE_SHARE
    )
    is_sure = is_stacked and (edge.kind == "elevator" or upper.level - lower.level <= 1)
    return edge if is_sure else replace(edge, inferred=INFERRED_SHAFT)


def _joins(path: Path, ends: list[tuple[Cell, Space, Poi]]) -> bool:
    return all(
        any(
            poi == own
            or (poi.location_id == own.location_id and shapely.intersects_xy(cell.shape, poi.x, poi.y))
            for poi in (path.from_poi, path.to_poi)
        )
        for cell, _, own in ends
    )


def _landings(building: Space) -> Iterator[tuple[Cell, Space, Poi]]:
    """The stairs and lifts that can be walked to on their own floor."""
    spaces = Space.objects.filter(parent__parent=building, category__in=SHAFTS)
    spaces = spaces.exclude(outline="").exclude(name=STEPS)
    pois = Poi.objects.filter(location__parent=building, poi_id__in=spaces.values("map_poi_id"))
    walks = Path.objects.filter(Q(from_poi__in=pois) | Q(to_poi__in=pois))
    walks = walks.filter(from_poi__location=F("to_poi__location"))
    entered = {pk for ends in walks.values_list("from_poi", "to_poi") for pk in ends}
    by_id = {poi.poi_id: poi for poi in pois if poi.pk in entered}
    for space in spaces.annotate(floor_level=F("parent__level")).order_by("pk"):
        poi, use, level = by_id.get(space.map_poi_id), Use(space.category), space.floor_level
        if poi and poi.location_id == space.parent_id and (shape := shape_of(space)):
            label = Label("" if space.name.lower() in _NO_NAME else space.name)
            yield Cell(Area(str(space.pk), use, (level,), shape, True, label), level, shape, use), space, poi
