"""What earlier imports stored, as far as a map must fit in with it.

Only what came from maps is read: typed-in tables may use a plan of their own.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely
from django.db.models import Q
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, Access, Building, Spot
from navigation.importers.graph.network import Edge, Network, Point, on_level
from navigation.importers.graph.outdoors.facades import BY_FACADE_M
from navigation.importers.graph.outdoors.outdoor_paths import Surroundings
from navigation.importers.places.buildings import KnownBuilding
from navigation.importers.places.indoor_places import doorstep_of
from navigation.importers.places.naming import folded, is_unnamed, plain_name
from navigation.models import LayoutPart, Path, Poi
from navigation.models.placement import unplaced_buildings
from spaces.models import Space
from spaces.places import DEFAULT_CAMPUS, DRAWN, SpaceType
from spaces.tables.loaders.locations import campus_called
from spaces.tables.staff_edits import StaffEdits

# The level in an id: -L2, -L-1, -L0.5.
_LEVEL = re.compile(r"-L(-?\d+(?:\.\d+)?)")
# Two outlines are one building if they share this much of the larger, or of the smaller where names agree.
_SAME_BUILDING_SHARE = 0.5


class Stored:
    def __init__(self, key: str, campus: str = "") -> None:
        """`campus` is the import's campus option."""
        self.key = key
        rows = Space.objects.filter(type=SpaceType.BUILDING).exclude(source="").exclude(outline="")
        columns = ("space_id", "name", "outline", "source", "parent__name")
        self.buildings = [
            KnownBuilding(
                space_id, name, shapely.make_valid(shapely.from_wkt(outline)), source == key, parent
            )
            for space_id, name, outline, source, parent in rows.values_list(*columns)
        ]
        self._earlier = {known.campus for known in self.buildings if known.is_own}
        self.campus = _campus_of(campus, self._earlier)
        """Where the map's new places go."""
        self._campuses_with = defaultdict(set)
        for name, parent in Space.objects.filter(type=SpaceType.BUILDING).values_list("name", "parent__name"):
            self._campuses_with[folded(name)].add(parent)
        self.names = dict(Space.objects.exclude(source="").values_list("space_id", "name"))
        self.staffs_names = _renamed_by_staff() if self.names else {}
        """By id: the buildings and floors that keep staff's name, whatever the map calls them."""
        self.others_pois = set(Poi.objects.exclude(source__in=["", key]).values_list("poi_id", flat=True))
        paths = Path.objects.exclude(source__in=["", key])
        self.others_paths = set(paths.values_list("from_poi__poi_id", "to_poi__poi_id", "kind"))

    def may_lie_in(self, campus: str) -> bool:
        """Whether what is stored in that campus may be on this map."""
        return campus in (self.campus, DEFAULT_CAMPUS) or self.campus == DEFAULT_CAMPUS

    def campus_to_name(self, building: str, known: KnownBuilding | None) -> str:
        """For a building's rows: only where the import would look in the wrong campus, or in two."""
        if known:
            return known.campus if self._campuses_with[folded(building)] - {known.campus} else ""
        return self.campus if self._earlier == {self.campus} != {DEFAULT_CAMPUS} else ""

    def is_others(self, spot: Spot) -> bool:
        """Whether another map has given it a point."""
        points = (doorstep_of(spot), *(on_level(spot.id, level) for level in spot.levels))
        return not self.others_pois.isdisjoint(points)

    def same_buildings(self, buildings: Sequence[Building]) -> dict[str, KnownBuilding]:
        """By the id that this map gives them."""
        by_id = {known.space_id: known for known in self.buildings}
        same = {building.id: by_id.pop(building.id) for building in buildings if building.id in by_id}
        free = list(by_id.values())
        tree = shapely.STRtree([known.shape for known in free])
        matches = [
            (_likeness(building, free[index]), building.id, free[index].space_id)
            for building in buildings
            if building.id not in same
            for index in tree.query(building.shape, "intersects")
        ]
        for likeness, building_id, space_id in sorted(matches, reverse=True):
            if likeness >= _SAME_BUILDING_SHARE and building_id not in same and space_id in by_id:
                same[building_id] = by_id.pop(space_id)
        return same

    def surroundings(self, same: dict[str, KnownBuilding]) -> Surroundings:
        own_id = {known.space_id: building_id for building_id, known in same.items()}
        network = Network()
        paths = Path.objects.filter(Q(from_poi__location=None) | Q(to_poi__location=None))
        paths = paths.exclude(source=self.key).exclude(from_poi__source="").exclude(to_poi__source="")
        columns = ("from_poi__poi_id", "to_poi__poi_id", "kind", "audience", "wheelchair", "hours", "name")
        rows = paths.order_by("pk").values_list(*columns, "length_m", "one_way", "inferred")
        for start, end, kind, audience, wheelchair, hours, *details in rows:
            access = Access(audience not in (None, "public"), wheelchair, hours)
            network.edges[start, end, kind] = Edge(start, end, kind, access, *details)
        doors = Space.objects.filter(type=SpaceType.ENTRANCE, audience=None).exclude(
            source__in=["", self.key]
        )
        # A drawing's entrances are joined by a step that knows its walls.
        entrances = set(doors.exclude(source__startswith=DRAWN).values_list("map_poi_id", flat=True))
        ends = {end for start, stop, _ in network.edges for end in (start, stop)}
        others = {known.space_id: known.shape for known in self.buildings}
        barred = Path.objects.exclude(audience=None).values_list("from_poi__poi_id", "to_poi__poi_id")
        locked = {end for pair in barred for end in pair}
        fronts = []
        for point, is_in_corridor in self._points():
            is_front = is_in_corridor and point.id in self.others_pois and point.id not in locked
            outline = others.get(point.building) if is_front else None
            is_front = outline is not None and outline.boundary.dwithin(shapely.Point(point.at), BY_FACADE_M)
            if is_front or point.id in ends or point.id in entrances:
                point = replace(point, building=own_id.get(point.building, point.building))
                network.add(point)
                fronts += [point] * is_front
        lowest = {front.building: front.level for front in sorted(fronts, key=lambda front: -front.level)}
        points = network.points.values()
        return Surroundings(
            network,
            entrances=[point for point in points if point.id in entrances],
            fronts=[front for front in fronts if front.level == lowest[front.building]],
            outlines=[known.shape for known in self.buildings if not known.is_own],
            lent=[
                *(p for p in points if p.passable and not p.building and p.id not in self.others_pois),
                *self._built_on(),
            ],
            placed=self.others_pois,
            ground_floors=self._ground_floors(),
        )

    def _built_on(self) -> list[Point]:
        """This map's points on the street that staff's paths lead to, directly or through a door."""
        drawn = Path.objects.filter(source="")
        used = Poi.objects.filter(Q(pk__in=drawn.values("from_poi")) | Q(pk__in=drawn.values("to_poi")))
        doors, own = used.exclude(location=None), Path.objects.filter(source=self.key)
        before = Q(pk__in=own.filter(to_poi__in=doors).values("from_poi"))
        before |= Q(pk__in=own.filter(from_poi__in=doors).values("to_poi"))
        pois = Poi.objects.filter(Q(pk__in=used) | before, source=self.key, location=None, passable=True)
        rows = pois.order_by("pk").values_list("poi_id", "x", "y")
        return [Point(poi_id, (x, y), GROUND) for poi_id, x, y in rows if level_in(poi_id) == GROUND]

    def _ground_floors(self) -> list[tuple[BaseGeometry, str]]:
        """Other maps' floors, not their buildings: one of those may be a skywalk or lie underground."""
        floors = Space.objects.filter(type=SpaceType.FLOOR, level=GROUND).exclude(source__in=["", self.key])
        floors = floors.exclude(parent__in=unplaced_buildings())
        rows = floors.exclude(outline="").order_by("pk").values_list("outline", "parent__name")
        return [(shapely.make_valid(shapely.from_wkt(outline)), name) for outline, name in rows]

    def _points(self) -> Iterator[tuple[Point, bool]]:
        """Each with whether it is in a corridor at street level, on a floor whose doors are not all known."""
        laid_out = set(LayoutPart.objects.values_list("location__space_id", flat=True).distinct())
        places = ("location__level", "location__space_id", "location__parent__space_id", "inside")
        pois = Poi.objects.exclude(source="").values_list("poi_id", "x", "y", "passable", *places)
        for poi_id, x, y, passable, floor, location, parent, room in pois.order_by("pk"):
            building = (location if floor is None else parent) or ""
            point = Point(poi_id, (x, y), level_in(poi_id), building, passable=passable)
            yield point, passable and not room and floor in (GROUND, 1) and location not in laid_out


def _renamed_by_staff() -> dict[str, str]:
    staff = StaffEdits(Space)
    spaces = Space.objects.filter(type__in=(SpaceType.BUILDING, SpaceType.FLOOR)).exclude(source="")
    return {space.space_id: space.name for space in spaces.iterator() if "name" in staff.fields_of(space)}


def _campus_of(told: str, earlier: set[str]) -> str:
    """The campus that the import was given, else that of the map's earlier edition, else the only one."""
    campuses = list(Space.objects.filter(type=SpaceType.CAMPUS))
    if told:
        return str(campus_called(told, campuses) or told)
    choices = earlier or set(map(str, campuses))
    return min(choices) if len(choices) == 1 else DEFAULT_CAMPUS


def level_in(poi_id: str) -> float:
    return float(match[1]) if (match := _LEVEL.search(poi_id)) else GROUND


def _likeness(building: Building, known: KnownBuilding) -> float:
    name, areas = building.label.name, (building.shape.area, known.shape.area)
    names_agree = not name or is_unnamed(known.name) or plain_name(known.name) == name
    shared = building.shape.intersection(known.shape).area
    # Of several small outlines within a large one, the largest is the likeliest.
    return (
        shared / max(areas)
        + (names_agree and shared >= min(areas) * _SAME_BUILDING_SHARE) * _SAME_BUILDING_SHARE
    )
