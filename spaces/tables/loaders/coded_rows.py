"""Puts door numbers and names in the place of a room list's codes, and finds the rooms that they mean."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from spaces.floors import parse_floor
from spaces.models import Space
from spaces.places import SpaceType
from spaces.tables.codes.reading import DOOR_LIKE, Listed, Reading, read_rooms
from spaces.tables.loaders.space_matching import Occupants
from spaces.tables.report import CodeReading, Report
from spaces.tables.sheets.cells import fold
from spaces.tables.sheets.rows import Row

_CODE_HEADER = re.compile(r"编号|编码|代码")
_HOLDS_A_CODE = re.compile(r"[#＃]|\d{3}|^[A-Za-z]{2}|^[\[【]")


class CodedRows:
    def __init__(
        self, rows: Iterable[Row], stored: Iterable[Space], occupants: Occupants, report: Report
    ) -> None:
        self._occupants, self._report = occupants, report
        self._rows: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self._coded: dict[int, dict[str, Space]] = defaultdict(dict)
        self._readings: dict[int, Reading | None] = {}
        for row in filter(_is_listed_room, rows):
            self._rows[row.get("campus"), row.get("building")].append(row)
        for space in stored:
            if space.code:
                self._coded[id(space.above(SpaceType.BUILDING))][fold(space.code)] = space

    def read(self, row: Row, parent: Space, is_free: Callable[[Space], bool]) -> Space | None:
        """Rewrites the row. Returns the stored room that the row's code belongs to, if there is one."""
        building = parent.above(SpaceType.BUILDING)
        if not (building and _is_listed_room(row)):
            return None
        self._read_building(row, building)
        reading, coded = self._readings.get(id(row)), self._coded.get(id(building), {})
        if not (reading or coded):
            return None
        number, name = row.get("room_number"), row.get("name")
        is_door = DOOR_LIKE.fullmatch(number) and not _has_code_header(row)
        space = None if is_door else coded.get(fold(number or name))
        if reading:
            row.values["read_aliases"] = reading.aliases
        if space and (not name or name in (space.name, space.code, *space.aliases)):
            # The row adds nothing, so keep the stored name and number, which staff may have edited.
            row.values.pop("name", None)
            row.values["room_number"] = space.room_number
            return space
        if not reading:
            return space
        space = space or self._stored_as_written(row, parent, is_free)
        if space and self._is_taken(reading.number, space, row):
            message = f"“{number or name}”应该就是这一层已有的 {reading.number}，可在后台把两者合并"
            self._report.warn(row.sheet.name, message, *row.where("room_number"))
            return space
        self._rewrite(row, reading, space)
        return space

    def _read_building(self, row: Row, building: Space) -> None:
        rows = self._rows.pop((row.get("campus"), row.get("building")), [])
        if not any(map(_may_hold_a_code, rows)):
            return
        listed = [
            Listed(
                each.get("room_number"), each.get("name"), _storey(each.get("floor")), _has_code_header(each)
            )
            for each in rows
        ]
        given = {fold(room.number or room.name) for room in listed}
        known = [_as_listed(space) for code, space in self._coded[id(building)].items() if code not in given]
        names = [row.get("building"), building.name, *building.aliases]
        self._readings.update(zip(map(id, rows), read_rooms(names, listed, known), strict=True))

    def _stored_as_written(self, row: Row, parent: Space, is_free: Callable[[Space], bool]) -> Space | None:
        """A room that was imported with its code for a number."""
        could_be_a_door = DOOR_LIKE.fullmatch(row.get("room_number"))
        return self._occupants.match(
            row,
            parent,
            lambda space: (
                is_free(space) and not space.code and (not could_be_a_door or space.name == row.get("name"))
            ),
        )

    def _is_taken(self, number: str, space: Space, row: Row) -> bool:
        # Where the codes look like door numbers, the room that has this one is about to lose it.
        if DOOR_LIKE.fullmatch(row.get("room_number")):
            return False
        return bool(self._occupants.sharing_number(space, number))

    def _rewrite(self, row: Row, reading: Reading, space: Space | None) -> None:
        number, name = row.get("room_number"), row.get("name")
        if reading.number != number or not number:
            if "code" in row.values:
                row.values["read_aliases"] = (*reading.aliases, *filter(None, [number]))
            row.values.setdefault("code", number or name)
        row.values["room_number"] = reading.number
        if reading.name or (space and space.name == name):
            row.values["name"] = reading.name
        else:
            row.values.pop("name", None)
        written = " / ".join(dict.fromkeys(filter(None, (number, name))))
        also = "、".join(filter(DOOR_LIKE.fullmatch, reading.aliases))
        place = row.sheet.name, row.number, row.get("building")
        self._report.readings.append(CodeReading(*place, written, reading.number, reading.name, also))


def _is_listed_room(row: Row) -> bool:
    """A row with a `space_id` comes from an export or a map, and says exactly what to store."""
    values = row.values
    return not ("space_id" in values or row.sheet.map_source) and values.get("type", "room") == SpaceType.ROOM


def _has_code_header(row: Row) -> bool:
    return bool(_CODE_HEADER.search(row.headers.get("room_number", "")))


def _may_hold_a_code(row: Row) -> bool:
    number = row.get("room_number")
    is_plain = not number or (DOOR_LIKE.fullmatch(number) and "-" not in number and not _has_code_header(row))
    return not is_plain or bool(_HOLDS_A_CODE.search(row.get("name")))


def _storey(floor: str) -> int | None:
    level = parse_floor(floor)
    return int(level) + 1 if level is not None and level >= 0 else None


def _as_listed(space: Space) -> Listed:
    """The row that a stored room was read from."""
    name = next((alias for alias in space.aliases if "#" in alias), space.name)
    floor = space.above(SpaceType.FLOOR)
    return Listed(space.code, name, _storey(floor.name) if floor else None, is_code=True)
