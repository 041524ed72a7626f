"""One floor of a drawing as rows of the campus tables."""

from collections.abc import Iterator
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.building.binding import bound_spaces
from navigation.importers.cad.building.editions import with_stored_ids
from navigation.importers.cad.building.expected_numbers import expected_in
from navigation.importers.cad.building.floors import DrawnFloor
from navigation.importers.cad.building.parts import outline_of, parts_of
from navigation.importers.cad.building.placing.pose import Pose
from navigation.importers.features import Area, Building, Door
from navigation.importers.graph.network import marked, on_level
from navigation.importers.layout.network import SAME_PLACE_M, floor_network, keep_waypoints
from navigation.importers.layout.parts import rounded
from navigation.importers.layout.stored import Layout, part_of, shape_of
from navigation.importers.places import naming
from navigation.importers.storing.rows import Row, area_row, path_row, poi_row, space_row
from navigation.importers.storing.tables import as_sheets
from navigation.models import LayoutPart
from spaces.models import Space
from spaces.places import DRAWN, SpaceType
from spaces.tables.files.sources import Sheet
from spaces.tables.loaders.locations import place_cells
from spaces.tables.staff_edits import StaffEdits


class FloorRows:
    """Each floor is a source of its own, so that a newer drawing of it replaces nothing on another."""

    def __init__(self, drawn: DrawnFloor, floor: Space, pose: Pose, staff: StaffEdits) -> None:
        self.drawn, self.floor, self._staff = drawn, floor, staff
        self._level = floor.level or 0.0
        self._where = place_cells(floor)
        records = list(floor.layout_parts.filter(source__startswith=DRAWN).order_by("pk"))
        self.key = records[0].source if records else self._new_key()
        # An id that an older drawing gave up goes to nothing else, since a printed code may hold it.
        edition = marked(DRAWN[:-1], self.key, *(room.shape.wkt for room in drawn.plan.rooms))
        parts = parts_of(drawn.plan, drawn.level or 0.0, pose, edition)
        parts = [replace(part, level=self._level) for part in parts]
        self._parts = with_stored_ids(parts, [part_of(record, self._level) for record in records])
        self._outline = rounded(
            pose.shape(outline_of(drawn.plan).difference(shapely.union_all(drawn.plan.voids)))
        )
        layout = self._layout()
        self.is_first = not (floor.outline or layout.records or layout.pois)
        """Nothing was drawn on the floor before."""
        self.features = layout.features(Building("building", self._outline))
        self.network = floor_network(self.features)
        layout.fit(self.network)
        derived = (poi for poi in layout.pois.values() if poi.source in layout.sources)
        keep_waypoints(self.network, self.features, derived)
        own = {part.id for part in self._parts}
        self.expected = {part.id: number for part in self._parts if (number := expected_in(part.inferred))}
        self.areas = [area for area in self.features.areas if area.id in own and area.is_space]
        doors = (door for door in self.features.doors if door.id in own and door.is_way_in)
        self.entrances = [door for door in doors if on_level(door.id, self._level) in self.network.points]
        deleted = {space["space_id"] for space in staff.deleted}
        rows = [*map(self._area, self.areas), *map(self._entrance, self.entrances)]
        self.spaces = [row for row in rows if row["space_id"] not in deleted]
        self._space_ids = {on_level(key, self._level): space.space_id for key, space in self.bound.items()}
        self._space_ids.update((row["space_id"], "") for row in rows if row["space_id"] in deleted)
        self._traced = list(self._traced_rooms(layout))

    def sheets(self) -> list[Sheet]:
        floor = {
            "space_id": self.floor.space_id,
            "type": SpaceType.FLOOR.value,
            "outline": self._floor_outline(),
        }
        tables = {
            "spaces": [floor, *({**row, **self._where} for row in self.spaces), *self._traced],
            "pois": self._pois(),
            "paths": map(path_row, self.network.edges.values()),
            "layout": ({**part.row(), **self._where} for part in self._parts),
        }
        return as_sheets(tables, self.drawn.title, self.key)

    def _new_key(self) -> str:
        """The same in a preview and in the import. A renamed building may have taken the first."""
        key = marked(DRAWN[:-1], *self._where.values())
        while LayoutPart.objects.filter(source=key).exists():
            key = marked(DRAWN[:-1], key)
        return key

    def _layout(self) -> Layout:
        """Where staff have traced a room that the drawing has too, theirs stays. A map's gives way."""
        layout = Layout(self.floor, self._parts)
        self.bound = bound_spaces(self.floor, self._parts, layout)
        traced = {room: key for key, room in layout.rooms.items() if key not in layout.records}
        doubles = {key: room for key, room in self.bound.items() if room in traced}
        staffs = {key for key, room in doubles.items() if "outline" in self._staff.fields_of(room)}
        self._parts = [part for part in self._parts if part.id not in staffs]
        dropped = staffs | {traced[room] for key, room in doubles.items() if key not in staffs}
        layout.parts = [part for part in layout.parts if part.id not in dropped]
        return layout

    def _traced_rooms(self, layout: Layout) -> Iterator[Row]:
        """Those of staff's rooms that get their first POI. The blank source leaves them staff's."""
        for part in layout.parts:
            room = layout.rooms.get(part.id)
            if part.is_staffs and room and not room.map_poi_id and part.point_id in self.network.points:
                yield {"space_id": room.space_id, "map_poi_id": part.point_id, "source": ""}

    def _floor_outline(self) -> str:
        is_same = self.floor.outline and _is_same(shape_of(self.floor), self._outline)
        return (
            "" if is_same or self._outline.is_empty else shapely.to_wkt(self._outline, rounding_precision=2)
        )

    def _area(self, area: Area) -> Row:
        row, space = area_row(area, self._level, self.network), self.bound.get(area.id)
        if not space:
            return row
        is_own, is_renamed = space.space_id == row["space_id"], space.name != row["name"]
        row["space_id"] = space.space_id
        if not (is_own and is_renamed):
            row["audience"] = ""
        if not is_own:
            # The list's or staff's words stand, and the drawing's name finds the room too.
            row["type"] = space.type
            row["category"] = "" if space.category else row["category"]
            row["room_number"] = "" if space.room_number else row["room_number"]
            name, row["name"] = area.label.name, "" if space.name or space.room_number else row["name"]
            row["aliases"] = "|".join(
                filter(None, (row["aliases"], "" if name == space.name else name[:150]))
            )
        return row

    def _entrance(self, door: Door) -> Row:
        label = naming.entrance_label(door, self._where["building"])
        return space_row(on_level(door.id, self._level), SpaceType.ENTRANCE, label, False, self.network)

    def _pois(self) -> Iterator[Row]:
        for point in self.network.points.values():
            if point.id not in self.network.borrowed:
                inside = self._space_ids.get(point.inside, point.inside)
                yield {**poi_row(point), **self._where, "inside": inside}


def _is_same(one: BaseGeometry, other: BaseGeometry) -> bool:
    return bool(shapely.hausdorff_distance(one, other) <= SAME_PLACE_M)
