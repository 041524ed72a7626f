"""Where the campus and its spaces lie. Each piece is read when it is first asked for."""

from collections.abc import Mapping
from functools import cached_property

import shapely
from django.db.models import Q

from navigation.geometry.coordinates import Degrees, PlanMetres
from navigation.models.placement import unplaced_buildings
from navigation.origin import campus_origin
from navigation.routing.part import Part
from spaces.geometry.coordinates import LOCAL, BadPosition, Coordinates, Crs
from spaces.models import Space
from spaces.places import OUTSIDE, Place, SpaceType
from spaces.translation import gettext as _

# A position further than this outside the box around every building's POIs, and the outdoors', is off campus.
NEAR_CAMPUS_M = 1000


class Extent:
    def __init__(self, parts: Mapping[int, Part]) -> None:
        self._parts = parts

    def is_near(self, point: complex) -> bool:
        if not self._boxes:
            raise BadPosition(_("校园地图上还没有带坐标的点位，用不了位置。"))
        return any(
            west <= point.real <= east and south <= point.imag <= north
            for west, south, east, north in self._boxes
        )

    @cached_property
    def _boxes(self) -> list[tuple[float, float, float, float]]:
        boxes = []
        for part in self._parts.values():
            if xs := [node.point.real for node in part.vertices]:
                ys, margin = [node.point.imag for node in part.vertices], NEAR_CAMPUS_M
                boxes.append((min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin))
        return boxes


class Layout:
    """Lives as long as one state of the campus."""

    def __init__(self, parts: Mapping[int, Part]) -> None:
        self._extent = Extent(parts)
        self._coordinates: dict[Crs, Coordinates] = {LOCAL: PlanMetres(self._extent.is_near)}
        self._middles: dict[int, dict[int, complex]] = {}

    def coordinates(self, crs: Crs) -> Coordinates:
        if crs not in self._coordinates:
            floors = Space.objects.filter(parent__in=unplaced_buildings(), type=SpaceType.FLOOR)
            unplaced = frozenset(floors.values_list("space_id", flat=True))
            self._coordinates[crs] = Degrees(crs, campus_origin(), unplaced, self._extent.is_near)
        return self._coordinates[crs]

    def middle_of(self, place: Place) -> complex | None:
        """A point within its outline."""
        part = OUTSIDE if place.type == SpaceType.BUILDING else place.part
        if part not in self._middles:
            self._middles[part] = _read_middles(part)
        return self._middles[part].get(place.pk)


def _read_middles(part: int) -> dict[int, complex]:
    """By `pk`. The buildings themselves are read with the outdoors."""
    if part == OUTSIDE:
        within = Q(parent=None) | Q(parent__type=SpaceType.CAMPUS)
    else:
        within = Q(parent__in=Space.objects.filter(Q(pk=part) | Q(parent=part)))
    rows = dict(Space.objects.filter(within).exclude(outline="").values_list("pk", "outline"))
    shapes = shapely.make_valid(shapely.from_wkt(list(rows.values())), method="structure")
    middles = zip(rows, shapely.point_on_surface(shapes), strict=True)
    return {pk: complex(middle.x, middle.y) for pk, middle in middles if not middle.is_empty}
