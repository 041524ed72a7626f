"""Whether a building has an inside to show, or is better seen among its streets."""

from navigation.campus_map import campus_map
from navigation.map_page.plan_data.closures import sees_way
from navigation.map_page.plan_data.landmarks import named_pois
from navigation.map_page.plan_data.plans import shows
from navigation.routing.anchors import is_entrance
from spaces.context import Context
from spaces.places import Place, SpaceType

_SHELL = frozenset({SpaceType.BUILDING, SpaceType.FLOOR, SpaceType.ENTRANCE})


def has_inside(context: Context, place: Place) -> bool:
    """False when the role knows no more of the place's building than its shell and its doors."""
    section = context.snapshot.directory.sections.get(place.part, ())
    types = {other.type for other in section if context.sees(other)}
    if types - _SHELL:
        return True
    if any(not is_entrance(mark.name, place.building) for mark in named_pois(context, place.part)):
        return True
    part = campus_map(context).parts.get(place.part)
    if not part or SpaceType.FLOOR not in types:
        return False
    seen = {node.pk for node in part.vertices if shows(context, node.poi_id)}
    return any(way.start in seen and way.end in seen and sees_way(context, way) for way in part.ways)
