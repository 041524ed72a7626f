"""Finds the stored space that a row without a known `space_id` means."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby
from operator import attrgetter

from spaces.models import Space
from spaces.places import SpaceType
from spaces.restructuring.building_names import wing_of
from spaces.tables.sheets.cells import fold
from spaces.tables.sheets.rows import Row, RowFault

_WITH_ROOM_WORD = re.compile(r"(.*\d[A-Za-z]?) ?号?(?:室|教室|房间)")
_SEVERAL_NUMBERS = re.compile(r"\d{3}[A-Za-z]?(?: ?[、,;~至到] ?| )[A-Za-z]?\d{3}")


class Occupants:
    """The rooms and other non-container spaces, by building and number or name."""

    def __init__(self, spaces: Iterable[Space]) -> None:
        self._buckets: dict[tuple[int, str, str], list[Space]] = defaultdict(list)
        self._survivors: dict[tuple[int, str, str], Space] = {}
        self._padded: dict[tuple[int, str, str], Space] = {}
        self._wings: set[tuple[int, str, str]] = set()
        self._unindexed: dict[int, list[Space]] = defaultdict(list)
        """By building. A sync often looks into only a few."""
        for _, siblings in groupby(spaces, key=attrgetter("parent_id")):
            first, *others = siblings
            assert first.parent
            self._unindexed[_building_key(first.parent)] += first, *others

    def _index(self, parent: Space) -> None:
        for space in self._unindexed.pop(_building_key(parent), ()) if self._unindexed else ():
            self.add(space)
            assert space.parent
            if space.former_ids:
                self._survivors.update((_key(space.parent, "", alias), space) for alias in space.aliases)
            for alias in space.aliases:
                name, _, number = alias.rpartition(" ")
                if name and (wing := wing_of(name)) and space.room_number == wing.mark + number:
                    self._wings.add(_key(space.parent, "", name))
            if space.room_number.startswith("0") and space.room_number.isdigit():
                self._padded[_key(space.parent, "", space.room_number.lstrip("0"))] = space

    def add(self, space: Space) -> None:
        assert space.parent
        self._index(space.parent)
        for column in ("room_number", "name"):
            if text := getattr(space, column):
                bucket = self._buckets[_key(space.parent, column, text)]
                if not any(known is space for known in bucket):
                    bucket.append(space)

    def number_meant(self, row: Row, parent: Space) -> str:
        """302室 is 302, unless it is stored with its 室."""
        number: str = row.get("room_number")
        worded, several = _WITH_ROOM_WORD.fullmatch(number), _SEVERAL_NUMBERS.search(number)
        if not (worded or several) or self._alike(parent, "room_number", number):
            return number
        if worded and not several:
            return worded[1]
        raise RowFault(
            "room_number", f"“{number}”是几个房间，请每间写一行；如果已打通成一间，请把其余的号写在别名里"
        )

    def mark_wing(self, row: Row, parent: Space) -> None:
        """The 101 of 教四楼A区 is A101, once that wing has been merged into 教四楼."""
        self._index(parent)
        name, number = row.get("building"), row.get("room_number")
        if self._wings and number[:1].isdigit() and _key(parent, "", name) in self._wings:
            wing = wing_of(name)
            row.values["room_number"] = wing.mark + number if wing else number
            row.values["read_aliases"] = (*row.get("read_aliases", ()), f"{name} {number}")

    def match(self, row: Row, parent: Space, is_free: Callable[[Space], bool]) -> Space | None:
        """By number, else by name. A floor may be missing on either side, but two floors never match."""
        for column in ("room_number", "name"):
            found = [space for space in self._alike(parent, column, row.get(column)) if is_free(space)]
            if column == "name" and row.get("room_number"):
                found = [space for space in found if not space.room_number]
            on_floor = parent.type == SpaceType.FLOOR
            found = [space for space in found if space.parent is parent] or [
                space for space in found if not on_floor or space.parent is parent.parent
            ]
            if len(found) > 1:
                found = [space for space in found if fold(space.name) == fold(row.get("name"))] or found
            if len(found) > 1:
                ids = "、".join(space.space_id for space in found)
                raise RowFault(column, f"有多个空间符合（{ids}），请填写楼层或空间ID")
            if found:
                return found[0]
        return None

    def survivor_of(self, row: Row, parent: Space) -> Space | None:
        """The space that has the row's number or name as an alias since a merge."""
        self._index(parent)
        if not self._survivors:
            return None
        texts = filter(None, (row.get("room_number") or row.get("name"), row.get("code")))
        return next(filter(None, (self._survivors.get(_key(parent, "", text)) for text in texts)), None)

    def check_leading_zero(self, row: Row, parent: Space, matched: Space | None) -> None:
        """Excel drops the 0 of 0302, which would silently renumber the room or double it."""
        self._index(parent)
        if not (self._padded and row.get("room_number")):
            return
        padded = self._padded.get(_key(parent, "", row.get("room_number")))
        is_new_beside_it = padded and not (matched or row.get("space_id")) and padded.parent is parent
        if padded and (padded is matched or is_new_beside_it) and not row.sheet.map_source:
            raise RowFault(
                "room_number",
                f"已有房间 {padded.room_number}，开头的 0 可能被 Excel 去掉了；请把这一列设为“文本”后补上。"
                "确实要改号或新增，请在空间页面里操作",
            )

    def sharing_number(self, space: Space, number: str = "") -> list[Space]:
        """The others on its floor that have this number, or its own."""
        assert space.parent
        alike = self._alike(space.parent, "room_number", number or space.room_number)
        return [other for other in alike if other is not space and other.parent is space.parent]

    def _alike(self, parent: Space, column: str, text: str) -> list[Space]:
        if not text:
            return []
        self._index(parent)
        key = _key(parent, column, text)
        # A space stays under its old key when a row renames or moves it, so each is checked again.
        return [
            space
            for space in self._buckets.get(key, ())
            if space.parent and _key(space.parent, column, getattr(space, column)) == key
        ]


def _key(parent: Space, column: str, text: str) -> tuple[int, str, str]:
    return _building_key(parent), column, fold(text)


def _building_key(parent: Space) -> int:
    return id(parent.above(SpaceType.BUILDING) or parent)
