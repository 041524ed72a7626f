"""Reads POIs, paths, closures and outlines into the router's plain values."""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from navigation import models
from navigation.routing.graph import OUTDOORS, Node, Storey, Way
from navigation.routing.instructions.landmarks import Outline
from navigation.routing.part import Part
from navigation.routing.rules import Closure, closed_key
from spaces.directory import Directory
from spaces.models import Space
from spaces.models.recorded import BATCH
from spaces.places import CONTAINERS, OUTSIDE, PUBLIC, Place, SpaceType

_POI_COLUMNS = ("pk", "poi_id", "x", "y", "name", "passable", "location_id", "inside_id")
_PATH_COLUMNS = (
    "pk", "from_poi_id", "to_poi_id", "kind", "name", "length_m", "one_way", "wheelchair", "audience_id",
    "hours",
)  # fmt: skip


@dataclass(slots=True)
class PartRows:
    nodes: list[Node] = field(default_factory=list)
    ways: list[Way] = field(default_factory=list)
    lenders: set[int] = field(default_factory=set)
    """The other parts that hold a room which one of these POIs is bound to or lies in."""


def read_parts(directory: Directory, wanted: Collection[int] | None) -> dict[int, PartRows]:
    """The wanted parts that have POIs; all of them for None."""
    pois, paths = models.Poi.objects.all(), models.Path.objects.all()
    if wanted is not None:
        sections = (directory.sections.get(key, ()) for key in wanted)
        locations = [place.pk for section in sections for place in section if place.type in CONTAINERS]
        if len(locations) * 2 <= BATCH:
            pois = pois.filter(Q(location__in=locations) | (Q(location=None) if OUTSIDE in wanted else Q()))
            paths = paths.filter(Q(from_poi__in=pois) | Q(to_poi__in=pois))
    parts: dict[int, PartRows] = defaultdict(PartRows)
    part_of = {}
    for node, rooms in _nodes(directory, pois):
        key = node.storey.part
        if wanted is None or key in wanted:
            rows = part_of[node.pk] = parts[key]
            rows.nodes.append(node)
            rows.lenders.update(room.part for room in rooms if room.part != key)
    for way in _ways(paths, {pk: pk for pk in part_of}):
        start, end = part_of.get(way.start), part_of.get(way.end)
        if start:
            start.ways.append(way)
        if end and end is not start:
            end.ways.append(way)
    return parts


def read_closures() -> list[Closure]:
    columns = ("from_poi__poi_id", "to_poi__poi_id", "starts", "ends", "reason")
    return [
        Closure(closed_key(poi_id, "" if other in (None, poi_id) else other), starts, ends, reason)
        for poi_id, other, starts, ends, reason in models.Closure.objects.order_by("pk").values_list(*columns)
    ]


def read_outlines(
    directory: Directory, parts: Mapping[int, Part], wanted: Collection[int] | None
) -> dict[int, list[Outline]]:
    """By part, those that directions use: of buildings, of places outdoors, and of halls."""
    places = {
        place.pk: place
        for key in (directory.sections if wanted is None else wanted)
        for place in directory.sections.get(key, ())
        if place.own_name and _is_scenery(place, parts.get(key))
    }
    spaces = Space.objects.exclude(outline="").exclude(name="").order_by("pk")
    if len(places) <= BATCH:
        spaces = spaces.filter(pk__in=places)
    found = defaultdict(list)
    for pk, wkt in spaces.values_list("pk", "outline"):
        if place := places.get(pk):
            found[place.part].append(Outline(place, wkt))
    return found


def _is_scenery(place: Place, part: Part | None) -> bool:
    if place.type in CONTAINERS:
        return place.type == SpaceType.BUILDING
    if place.part == OUTSIDE:
        return True
    return part is not None and place.map_poi_id in part.index and part.node(place.map_poi_id).passable


def _nodes(directory: Directory, pois: QuerySet[models.Poi]) -> Iterator[tuple[Node, list[Place]]]:
    """Each POI with the rooms whose audiences it needs."""
    places, bound = directory.by_pk, directory.by_poi
    storeys: dict[int | None, tuple[Storey, frozenset[str]]] = {None: (OUTDOORS, frozenset())}
    for pk, poi_id, x, y, name, passable, location, inside in pois.order_by("pk").values_list(*_POI_COLUMNS):
        if (location and location not in places) or (inside and inside not in places):
            # Written after the spaces were read, so its audience is unknown. Its part will be read again.
            continue
        if location not in storeys:
            storeys[location] = _storey(places[location]), places[location].audiences
        storey, audiences = storeys[location]
        rooms = [place for place in bound.get(poi_id, ()) if place.type not in CONTAINERS]
        if inside:
            rooms.append(places[inside])
        for room in rooms:
            if not room.audiences <= audiences:
                audiences = audiences | room.audiences
        name = "" if name == poi_id else name
        if rooms and rooms[0].map_poi_id == poi_id:
            poi_id = rooms[0].map_poi_id  # share the string, to save memory
        yield (
            Node(pk, poi_id, complex(x, y), storey, name, audiences, passable, next(iter(rooms), None)),
            rooms,
        )


def _storey(location: Place) -> Storey:
    if location.part == OUTSIDE:
        return OUTDOORS
    level = location.level if location.floor_id else 0.0
    return Storey(location.part, location.building, location.floor, level, location.floor_id)


def _ways(paths: QuerySet[models.Path], pks: Mapping[int, int]) -> Iterator[Way]:
    """`pks` gives the nodes' own numbers, which saves each way two objects."""
    rows = paths.order_by("pk").values_list(*_PATH_COLUMNS)
    for pk, start, end, kind, name, length, one_way, wheelchair, audience, hours in rows:
        start, end = pks.get(start, start), pks.get(end, end)
        needed = "" if audience in (None, PUBLIC) else audience
        yield Way(
            pk, start, end, sys.intern(kind), sys.intern(name), length, one_way, wheelchair, needed, hours
        )
