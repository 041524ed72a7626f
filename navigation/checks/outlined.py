"""The free POIs that lie inside a room's outline, and which of them may stand for the room."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import shapely

from navigation.checks.survey import Survey
from navigation.providers.protocol import MapPoi
from spaces.places import CONTAINERS, Place
from spaces.resolver import category_of


def pois_inside(
    survey: Survey, rooms: Sequence[Place], free: Mapping[int, Sequence[MapPoi]]
) -> dict[Place, list[MapPoi]]:
    """For those of the rooms that hold any. A POI belongs to the smallest outline around it."""
    wanted = {room for room in rooms if room.pk in survey.outlines}
    found: dict[Place, list[MapPoi]] = defaultdict(list)
    for part, floor_id in sorted({(room.part, room.floor_id) for room in wanted}):
        outlined = [
            place
            for place in survey.directory.sections[part]
            if place.floor_id == floor_id and place.type not in CONTAINERS and place.pk in survey.outlines
        ]
        shapes = shapely.from_wkt([survey.outlines[place.pk] for place in outlined], on_invalid="ignore")
        tree, areas = shapely.STRtree(shapely.make_valid(shapes)), shapely.area(shapes)
        for poi in free[part]:
            if poi.x is None or poi.y is None or (survey.whereabouts(poi).floor_ids or {""}) != {floor_id}:
                continue
            around = tree.query(shapely.Point(poi.x, poi.y), predicate="within")
            if len(around) and (room := outlined[min(around, key=lambda at: areas[at])]) in wanted:
                found[room].append(poi)
    return found


def likeliest(survey: Survey, room: Place, inside: Sequence[MapPoi]) -> list[MapPoi]:
    """The POIs that may be the room's. Of several, dead ends are preferred: the others only lead to them."""
    possible = [poi for poi in inside if not _is_something_else(survey, room, poi)]
    if len(possible) < 2 or not survey.graph:
        return possible
    ends = [pk for way in survey.graph.parts[room.part].ways for pk in (way.start, way.end)]
    nodes = ((poi, survey.graph.node(poi.poi_id)) for poi in possible)
    return [poi for poi, node in nodes if node and ends.count(node.pk) == 1] or possible


def _is_something_else(survey: Survey, room: Place, poi: MapPoi) -> bool:
    words = survey.words(room)
    category = category_of(words.read(poi.name).rest)
    if poi.name and (words.has_drifted(room, poi.name) or category not in (None, room.category)):
        return True
    numbers = words.numbers_in_id(poi.poi_id) - {room.room_number}
    return bool(numbers) and any(it.room_number in numbers for it in survey.directory.sections[room.part])
