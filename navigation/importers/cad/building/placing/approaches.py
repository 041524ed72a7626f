"""Joins the doors of a placed building to the paths outside, as the import of a map does."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import cast

import shapely
from django.db.models import Q, QuerySet
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, NOWHERE, Access, Building, MapFeatures, PathKind
from navigation.importers.graph.network import INFERRED_APPROACH, Edge, Network, Point, marked
from navigation.importers.graph.outdoors.joiner import Joiner
from navigation.importers.graph.outdoors.obstacles import Obstacles
from navigation.importers.graph.outdoors.outdoor_paths import Paths, Surroundings
from navigation.importers.layout.parts import features_of
from navigation.importers.layout.stored import part_of, shape_of
from navigation.importers.storing.stored import level_in
from navigation.models import Closure, LayoutPart, Path, Poi
from navigation.models.layout import DOORS, PartKind
from navigation.models.placement import unplaced_buildings
from spaces.edits import Edit, editing
from spaces.models import Space
from spaces.places import DRAWN, PUBLIC, SpaceType
from spaces.tables.staff_edits import StaffEdits

_OUTSIDE = f"{DRAWN}outside"
"""Begins the source of the points and paths that this makes."""
_AROUND_M = 300.0
_IN_OUTER_WALL_M = 0.6
_RULES = ("audience_id", "hours", "wheelchair")


def approaches_of(building: Space) -> QuerySet[Path]:
    return Path.objects.filter(source=_source_of(building))


def outer_doors(building: Space) -> list[Poi]:
    """Its entrances, and the street door of each public room that has no other."""
    records = LayoutPart.objects.filter(location__parent=building, kind__in=DOORS, is_removed=False)
    records = records.filter(location__level__range=(-1, 1)).select_related("location")
    parts = {part.point_id: part for part in (part_of(it, it.location.level or GROUND) for it in records)}
    pois = Poi.objects.filter(location__parent=building, location__level__range=(-1, 1))
    walks = Path.objects.filter(from_poi__in=pois, to_poi__in=pois).values_list("from_poi", "to_poi")
    beside = {one: other for pair in walks for one, other in (pair, pair[::-1])}
    degree = Counter(pk for pair in walks for pk in pair)
    ground = building.children.filter(level=GROUND).exclude(outline="").first()
    facade = shape_of(ground).boundary if ground else NOWHERE
    public = Space.objects.filter(Q(audience=None) | Q(audience=PUBLIC), parent=ground, type=SpaceType.ROOM)
    rooms = set(pois.filter(poi_id__in=public.values("map_poi_id")).values_list("pk", flat=True))

    def is_outer(poi: Poi) -> bool:
        part = parts[poi.poi_id]
        if part.kind != PartKind.DOOR:
            return part.kind != PartKind.FIRE_EXIT
        is_only_door = degree[poi.pk] == 1 and beside[poi.pk] in rooms and degree[beside[poi.pk]] == 1
        return is_only_door and bool(facade.dwithin(part.shape, _IN_OUTER_WALL_M))

    return [
        poi for poi in pois.order_by("poi_id") if poi.poi_id in parts and degree[poi.pk] and is_outer(poi)
    ]


def join_doors(building: Space, doors: Sequence[Poi], *, has_moved: bool) -> int:
    """Replaces the building's earlier approaches, and gives the number of doors that have a way outside.

    One that staff deleted stays away until the building is moved.
    """
    with editing() as edit:
        source = _source_of(building)
        old = list(Path.objects.filter(source=source).select_related(*Path.located_through))
        touching = Q(from_poi__in=doors, to_poi__location=None) | Q(to_poi__in=doors, from_poi__location=None)
        by_hand = {pk for path in Path.objects.filter(touching).exclude(source=source) for pk in _ends(path)}
        deleted = [] if has_moved or not doors else StaffEdits(Path).deleted
        refused = {
            frozenset((it["from_poi_id"], it["to_poi_id"])) for it in deleted if it["source"] == source
        }
        shut = set().union(*refused) - {pk for path in old for pk in _ends(path)}
        network = _derive(building, [door for door in doors if door.pk not in by_hand | shut])
        pois = _stored_points(network, source, edit)
        stored = {_ends(path): path for path in old}
        paths = []
        for edge in network.edges.values():
            path = Path(from_poi=pois[edge.start], to_poi=pois[edge.end], kind=edge.kind, name=edge.name)
            path.one_way, path.wheelchair, path.hours = (
                edge.one_way,
                edge.access.wheelchair,
                edge.access.hours,
            )
            path.inferred, path.source = edge.inferred, source
            if _ends(path) not in refused:
                paths.append(stored.pop(_ends(path), path))
        new = [path for path in paths if path.pk is None]
        _hand_down(list(stored.values()), new, edit)
        edit.remove(list(stored.values()))
        edit.add(new)
        idle = Poi.objects.filter(source=source, paths_in=None, paths_out=None)
        edit.remove(list(idle.filter(closures_in=None, closures_out=None)))
    reached = by_hand | {pk for path in paths for pk in _ends(path)}
    return sum(door.pk in reached for door in doors)


def _source_of(building: Space) -> str:
    """By its doors' paths if it has any, since a merge gives a building another id."""
    into = Q(from_poi__location__parent=building) | Q(to_poi__location__parent=building)
    known = Path.objects.filter(into, source__startswith=_OUTSIDE).values_list("source", flat=True).first()
    floors = (
        building.children.filter(source__startswith=DRAWN).order_by("pk").values_list("source", flat=True)
    )
    return known or marked(_OUTSIDE, *floors[:1])


def _ends(record: Path | Closure) -> frozenset[int]:
    return frozenset(filter(None, (record.from_poi_id, record.to_poi_id)))


def _derive(building: Space, doors: Sequence[Poi]) -> Network:
    network = Network()
    if not doors:
        return network
    box = shapely.MultiPoint([(door.x, door.y) for door in doors]).buffer(_AROUND_M).bounds
    paths = Paths(network, [], Surroundings(_roads_in(box)))
    features, others = _standing(building, doors), _other_outlines(building, shapely.box(*box))
    joiner = Joiner(paths, Obstacles(features, others), network, frozenset())
    for door in doors:
        joiner.join_doors([Point(door.poi_id, (door.x, door.y), GROUND, "building")])
    paths.lay_junctions()
    # The first few centimetres from a door are not checked where the way is found.
    walls = shapely.STRtree([wall.shape for wall in features.walls if not wall.is_doorway])
    for key, edge in list(network.edges.items()):
        step = shapely.LineString([network.points[end].at for end in key[:2]])
        if edge.inferred == INFERRED_APPROACH and len(walls.query(step, "crosses")):
            del network.edges[key]
    return network


def _standing(building: Space, doors: Sequence[Poi]) -> MapFeatures:
    """The drawn rooms and walls, which say better than the map's outline what is in the way."""
    records = LayoutPart.objects.filter(location__in={door.location_id for door in doors}, is_removed=False)
    return features_of((part_of(record, GROUND) for record in records), Building("building", NOWHERE))


def _other_outlines(building: Space, box: shapely.Polygon) -> list[BaseGeometry]:
    others = Space.objects.filter(type=SpaceType.BUILDING).exclude(
        pk__in={building.pk, *unplaced_buildings()}
    )
    shapes = shapely.from_wkt(list(others.exclude(outline="").values_list("outline", flat=True)))
    return [shapely.make_valid(shape) for shape in shapes if shape.envelope.intersects(box)]


def _roads_in(box: tuple[float, float, float, float]) -> Network:
    near = Poi.objects.filter(location=None, x__range=box[::2], y__range=box[1::2])
    paths = Path.objects.filter(Q(from_poi__in=near) | Q(to_poi__in=near)).exclude(
        source__startswith=_OUTSIDE
    )
    paths = paths.filter(from_poi__location=None, to_poi__location=None)
    roads = Network()
    for path in paths.select_related(*Path.located_through).order_by("pk"):
        ends = [
            Point(poi.poi_id, (poi.x, poi.y), level_in(poi.poi_id)) for poi in (path.from_poi, path.to_poi)
        ]
        if not (path.from_poi.passable and path.to_poi.passable):
            continue
        # A path with a length of its own may not run straight, and so cannot be joined half way.
        is_straight = path.length_m is None or path.length_m < math.dist(ends[0].at, ends[1].at) + 1
        access = Access(path.audience_id not in (None, PUBLIC), path.wheelchair, path.hours)
        details = (path.name, None if is_straight else path.length_m, path.one_way, path.inferred)
        start, end = map(roads.add, ends)
        kind = cast(PathKind, path.kind)
        roads.edges[start, end, kind] = Edge(start, end, kind, access, *details)
    return roads


def _stored_points(network: Network, source: str, edit: Edit) -> dict[str, Poi]:
    ends = sorted({end for key in network.edges for end in key[:2]})
    pois = Poi.objects.in_bulk(ends, field_name="poi_id")
    points = (network.points[end] for end in ends if end not in pois)
    new = [Poi(poi_id=it.id, x=round(it.at[0], 2), y=round(it.at[1], 2), source=source) for it in points]
    edit.add(new)
    return pois | {poi.poi_id: poi for poi in new}


def _hand_down(old: Sequence[Path], new: Sequence[Path], edit: Edit) -> None:
    """The hours, audience and closures of a door's way outside pass to its new way."""
    for path in old:
        door = next((poi for poi in (path.from_poi, path.to_poi) if poi.location_id), None)
        heirs = [heir for heir in new if door and door.pk in _ends(heir)]
        ends = _ends(path)
        closures = list(Closure.objects.filter(from_poi__in=ends, to_poi__in=ends)) if heirs else []
        for heir in heirs:
            for name in _RULES:
                setattr(heir, name, getattr(path, name))
            times = ({"starts": it.starts, "ends": it.ends, "reason": it.reason} for it in closures)
            edit.add([Closure(from_poi=heir.from_poi, to_poi=heir.to_poi, **values) for values in times])
        edit.remove(closures)
