"""Where things lie on the plan, and the queries for what is within a box."""

from collections.abc import Iterable
from typing import NamedTuple

import shapely
from django.db.models import Max, Min, Q

from navigation.models import Poi
from spaces.models import Space
from spaces.models.recorded import held_by
from spaces.places import SpaceType


class Box(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    def grown(self, metres: float) -> "Box":
        return Box(self.west - metres, self.south - metres, self.east + metres, self.north + metres)

    def pois(self) -> Q:
        return Q(x__range=(self.west, self.east), y__range=(self.south, self.north))

    def paths(self) -> Q:
        """Also a long road that passes by with both ends outside."""
        sides = (("x__lt", self.west), ("x__gt", self.east), ("y__lt", self.south), ("y__gt", self.north))
        return Q(*(~Q((f"from_poi__{side}", edge), (f"to_poi__{side}", edge)) for side, edge in sides))


def _around(outlines: Iterable[str], pois: Q) -> Box | None:
    shapes = list(shapely.from_wkt(list(outlines)))
    corners = Poi.objects.filter(pois).aggregate(a=Min("x"), b=Min("y"), c=Max("x"), d=Max("y"))
    if corners["a"] is not None:
        shapes.append(shapely.box(*corners.values()))
    return Box(*shapely.total_bounds(shapes).tolist()) if shapes else None


def extent_of(place: Space | None) -> Box | None:
    """Of the place's whole building, or of every POI for the outdoors. None while nothing is drawn."""
    building = place and place.above(SpaceType.BUILDING)
    if not building:
        return _around((), Q())
    spaces = Space.objects.filter(Q(pk=building.pk) | Q(parent=building))
    pois = held_by("location", [building.pk]) | Q(poi_id__in=spaces.values("map_poi_id"))
    return _around(spaces.exclude(outline="").values_list("outline", flat=True), pois)
