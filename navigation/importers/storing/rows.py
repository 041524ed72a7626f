"""Writes a map's features and walking graph as rows of the campus tables."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, SHAFTS, Area, Building, Door, Label, MapFeatures, Spot, Use
from navigation.importers.geometry.shapes import closed_up
from navigation.importers.graph.network import Edge, Network, Point, on_level
from navigation.importers.places import naming
from navigation.importers.places.buildings import Buildings, KnownBuilding
from navigation.importers.places.indoor_places import doorstep_of
from navigation.importers.storing.stored import Stored
from navigation.importers.storing.typed_in import TypedIn
from navigation.tables.poi_table import OUTDOORS
from spaces.floors import floor_label
from spaces.places import PRIVATE, SpaceType

Row = dict[str, str]

_LONGEST_NAME = 150
_LONGEST_CODE = 50
_LONGEST_PHONE = 100
_LONGEST_DESCRIPTION = 1000
_CENTIMETRE = 0.01
# Gaps narrower than twice this are walls, and are part of the floor.
_HALF_WALL_M = 0.25


class MapRows:
    """A record that two maps share belongs to the first imported, but the interior to the indoor map."""

    def __init__(
        self,
        features: MapFeatures,
        buildings: Buildings,
        network: Network,
        stored: Stored,
        same: Mapping[str, KnownBuilding],
        typed_in: Mapping[str, TypedIn],
    ) -> None:
        self.features, self.buildings, self.network = features, buildings.listed, network
        self._building_at = buildings.at
        self._stored, self._same, self._typed_in = stored, same, typed_in
        own = {known.space_id for known in same.values()}
        here = [b for b in stored.buildings if b.space_id in own or stored.may_lie_in(b.campus)]
        self._labels = naming.building_labels(self.buildings, same, here)
        self._indoors = {area.building for area in features.areas} - {""}
        self._points = {key: point for key, point in network.points.items() if self._is_own(point)}
        self._floor_names = shapely.STRtree([shapely.Point(name.at) for name in features.floor_names])
        self._shapes: dict[str, dict[float, list[BaseGeometry]]] = defaultdict(lambda: defaultdict(list))
        for area in features.areas:
            for level in area.levels:
                self._shapes[area.building][level].append(area.shape)
        for point in self._points.values():
            if self._is_on_floor(point):
                self._shapes[point.building].setdefault(point.level, [])
        self._floors = {building.id: self._floor_labels(building) for building in self.buildings}

    def spaces(self) -> Iterator[Row]:
        for building in self.buildings:
            yield from self._containers(building)
        for area in self.features.areas:
            for level in area.levels if area.is_space else ():
                yield {**area_row(area, level, self.network), **self._where(area.building, level)}
        for row in (*self._spots(), *self._entrances()):
            is_new_outdoors = not (row.get("building") or row["space_id"] in self._stored.names)
            yield {"campus": self._stored.campus, **row} if is_new_outdoors else row

    def pois(self) -> Iterator[Row]:
        for point in self._points.values():
            yield {**poi_row(point), **self._place_of(point)}

    def paths(self) -> Iterator[Row]:
        for key, edge in self.network.edges.items():
            is_indoors = all(self.network.points[end].building in self._indoors for end in key[:2])
            if is_indoors or key not in self._stored.others_paths:
                yield path_row(edge)

    def _is_own(self, point: Point) -> bool:
        if point.id in self.network.borrowed:
            return False
        return point.id not in self._stored.others_pois or point.building in self._indoors

    def _is_on_floor(self, point: Point) -> bool:
        """A building that is known only from outside has no floors."""
        is_on_wall = not point.passable and point.id.startswith(on_level(point.building, GROUND))
        return point.level != GROUND or (point.building in self._indoors and not is_on_wall)

    def _place_of(self, point: Point) -> Row:
        if point.building and not self._is_on_floor(point):
            return self._in(point.building)
        return self._where(point.building, point.level)

    def _space_id(self, building: str, level: float | None = None) -> str:
        """Of the building, or of its floor on that level."""
        space_id = self._same[building].space_id if building in self._same else building
        return space_id if level is None else on_level(f"{space_id}-floor", level)

    def _in(self, building: str, name: str = "") -> Row:
        """Rows find their building by name, so they use the one that it will have."""
        name = name or self._stored.staffs_names.get(self._space_id(building), self._labels[building].name)
        name = name[:_LONGEST_NAME]
        return {"campus": self._stored.campus_to_name(name, self._same.get(building)), "building": name}

    def _floor_labels(self, building: Building) -> dict[float, str]:
        found = sorted(self._floor_names.query(building.shape, "intersects"))
        names = (self.features.floor_names[index] for index in found)
        given = {name.level: name.name[:_LONGEST_CODE] for name in names}
        return naming.floor_labels(sorted(self._shapes[building.id]), given)

    def _where(self, building: str, level: float) -> Row:
        if not building:
            return {}
        floor = self._stored.staffs_names.get(self._space_id(building, level), self._floors[building][level])
        return {**self._in(building), "floor": floor}

    def _containers(self, building: Building) -> Iterator[Row]:
        label = self._labels[building.id]
        known = self._same.get(building.id)
        space_id = self._space_id(building.id)
        row = space_row(space_id, SpaceType.BUILDING, replace(label, name=""), building.private, self.network)
        # A blank cell keeps what is stored.
        shared = {"source": ""} if known and not known.is_own else {"outline": _wkt(building.shape)}
        yield {**row, **self._in(building.id, label.name), **shared}
        for level, shapes in sorted(self._shapes[building.id].items()):
            yield {
                "space_id": self._space_id(building.id, level),
                "type": SpaceType.FLOOR,
                **self._in(building.id),
                "floor": self._floors[building.id][level],
                "level": f"{level:g}",
                "outline": _wkt(closed_up(shapes, _HALF_WALL_M).simplify(_CENTIMETRE * 2)),
            }

    def _spots(self) -> Iterator[Row]:
        areas = [area for area in self.features.areas if area.access.private]
        hidden = {on_level(area.id, level) for area in areas for level in area.levels}
        for lift in self.features.lifts:
            yield from self._placed(replace(lift, label=_shaft_label(lift.label, Use.ELEVATOR)), hidden)
        for spot in self.features.spots:
            yield from list(self._placed(spot, hidden)) or self._unplaced(spot, areas)

    def _placed(self, spot: Spot, hidden: Set[str]) -> Iterator[Row]:
        for level in spot.levels:
            point = self._points.get(on_level(spot.id, level)) or self._points.get(doorstep_of(spot))
            if not point or point.id in self.network.doors:
                continue
            if typed := self._typed_in.get(spot.id):
                yield typed.row(point.id)
            else:
                row = self._spot(spot, level, point.inside in hidden)
                yield {**row, **self._place_of(point), "map_poi_id": point.id}

    def _unplaced(self, spot: Spot, hidden: Sequence[Area]) -> Iterator[Row]:
        """A place that no path leads to. The walk to its building is still worth giving."""
        level = min(spot.levels, key=abs)
        if spot.id in self._typed_in or on_level(spot.id, level) in self.network.doors:
            return
        if spot.label.name and (where := self._unmapped_place_of(spot, level)):
            around = (area for area in hidden if level in area.levels)
            is_in_hidden_room = any(shapely.intersects_xy(area.shape, *spot.at) for area in around)
            yield {**self._spot(spot, level, is_in_hidden_room), **where}

    def _spot(self, spot: Spot, level: float, is_in_hidden_room: bool) -> Row:
        label = naming.place_label(spot.label)
        kind = SpaceType.ROOM if label.number and label.category in ("", "office") else SpaceType.FACILITY
        return space_row(
            on_level(spot.id, level), kind, label, spot.access.private or is_in_hidden_room, self.network
        )

    def _unmapped_place_of(self, spot: Spot, level: float) -> Row:
        building = self._building_at(spot.at)
        if not building or self._stored.is_others(spot):
            return {}
        if level in self._floors[building]:
            return self._where(building, level)
        where = self._in(building)
        has_other_plan = building in self._same and not self._same[building].is_own
        if level == GROUND or building in self._indoors or has_other_plan:
            return where
        return {**where, "floor": floor_label(level), "level": f"{level:g}"}

    def _entrances(self) -> Iterator[Row]:
        for point_id, door in self.network.doors.items():
            point = self._points.get(point_id)
            if door.is_way_in and point and point.building:
                label = naming.entrance_label(door, self._labels[point.building].name)
            elif door.label.name and point and self._is_a_gate(door, point):
                label = replace(door.label, number="")
            else:
                continue
            row = space_row(point_id, SpaceType.ENTRANCE, label, door.access.private, self.network)
            yield {**row, **self._place_of(point)}

    def _is_a_gate(self, door: Door, point: Point) -> bool:
        """In the open, or in a gatehouse that does not go by the gate's name."""
        if not point.building:
            return door.role != "emergency"
        gatehouse = naming.plain_name(self._labels[point.building].name)
        return point.building not in self._indoors and door.role == "inner" and door.label.name != gatehouse


def space_row(space_id: str, kind: SpaceType, label: Label, private: bool, network: Network) -> Row:
    return {
        "space_id": space_id,
        "type": kind,
        "name": label.name[:_LONGEST_NAME],
        "room_number": label.number[:_LONGEST_CODE],
        "category": label.category[:_LONGEST_CODE],
        "aliases": "|".join(alias[:_LONGEST_NAME] for alias in label.aliases),
        "audience": PRIVATE if private else "",
        "map_poi_id": space_id if space_id in network.points else "",
        "name_en": label.name_en[:_LONGEST_NAME],
        "hours": label.details.hours,
        "phone": label.details.phone[:_LONGEST_PHONE],
        "description": label.details.description[:_LONGEST_DESCRIPTION],
        "department": label.details.department[:_LONGEST_NAME],
    }


def area_row(area: Area, level: float, network: Network) -> Row:
    label = _shaft_label(area.label, area.use) if area.use in SHAFTS else area.label
    is_room = area.walled and area.use in (Use.ROOM, Use.HALLWAY)
    kind = SpaceType.ROOM if is_room else SpaceType.FACILITY
    row = space_row(on_level(area.id, level), kind, naming.place_label(label), area.access.private, network)
    return {**row, "outline": _wkt(area.shape)}


def poi_row(point: Point) -> Row:
    return {
        "poi_id": point.id,
        "building": OUTDOORS,
        "x": f"{point.at[0]:.2f}",
        "y": f"{point.at[1]:.2f}",
        "inside": point.inside,
        "passable": _yes_no(point.passable),
    }


def path_row(edge: Edge) -> Row:
    return {
        "from_poi": edge.start,
        "to_poi": edge.end,
        "kind": edge.kind,
        "name": edge.name[:_LONGEST_NAME],
        "length_m": "" if edge.length_m is None else f"{edge.length_m:.1f}",
        "one_way": _yes_no(edge.one_way),
        # A blank cell keeps what staff have set, and clears what the map had set.
        "wheelchair": "" if edge.access.wheelchair else "no",
        "audience": PRIVATE if edge.access.private else "",
        "hours": edge.access.hours,
        "inferred": edge.inferred,
    }


def _shaft_label(label: Label, use: Use) -> Label:
    """Lift 1 is not room 1, so a bare number goes into the name only."""
    aliases = (*label.aliases, label.number) if label.number and not label.number.isdigit() else label.aliases
    return Label(naming.shaft_name(label, use), aliases=aliases, category=use, name_en=label.name_en)


def _wkt(shape: BaseGeometry) -> str:
    rounded = shapely.set_precision(shape, _CENTIMETRE)
    return "" if rounded.is_empty else shapely.to_wkt(rounded, rounding_precision=2)


def _yes_no(value: bool) -> str:
    return "yes" if value else "no"
