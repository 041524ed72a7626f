"""Where a walk can end when the map has a building's outline and no path that leads up to it."""

from weakref import WeakKeyDictionary

import shapely
from django.conf import settings

from navigation.campus_map import CampusMap, campus_map
from navigation.routing.graph import Node
from spaces.context import Context
from spaces.models import Space
from spaces.places import OUTSIDE, Place

# A path further from the building than this does not count as arriving at it.
ROADSIDE_M = 80

_found: WeakKeyDictionary[CampusMap, dict[int, list[Node]]] = WeakKeyDictionary()


def roadside_poi(context: Context, building: Place) -> str | None:
    """The point of an outdoor path that is nearest to its walls. A map service knows no such points."""
    if settings.MAP_PROVIDER_URL:
        return None
    campus = campus_map(context)
    known = _found.setdefault(campus, {})
    if building.pk not in known:
        known[building.pk] = _points_near(campus, building)
    return next((it.poi_id for it in known[building.pk] if it.audiences <= context.role.audiences), None)


def _points_near(campus: CampusMap, building: Place) -> list[Node]:
    outside = campus.parts.get(OUTSIDE)
    outline = outside and Space.objects.filter(pk=building.pk).values_list("outline", flat=True).first()
    if not (outside and outline):
        return []
    nodes = [
        it for it in outside.vertices if it.storey.outdoors and it.passable and outside.has_path(it.poi_id)
    ]
    points = shapely.points([it.point.real for it in nodes], [it.point.imag for it in nodes])
    metres = shapely.distance(shapely.from_wkt(outline), points)
    return [nodes[row] for row in metres.argsort(kind="stable") if metres[row] <= ROADSIDE_M]
