"""The `spaces` table."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import Any

from spaces.details.phones import doubt_about_phone
from spaces.floors import parse_floor
from spaces.models import Audience, Role, Space
from spaces.models.reading import instances
from spaces.models.space import TYPE_NAMES
from spaces.places import CONTAINERS, PRIVATE, SpaceType
from spaces.tables.loaders.aliased_buildings import AliasedBuildings
from spaces.tables.loaders.coded_rows import CodedRows
from spaces.tables.loaders.detail_columns import DETAIL_NAMES
from spaces.tables.loaders.hidden_rooms import (
    MAY_BE_PLANT,
    address_of,
    exposure,
    is_limited,
    is_office_or_plant,
    limiting,
    starts_private,
    turns_private,
)
from spaces.tables.loaders.locations import place_cells
from spaces.tables.loaders.lookalikes import RoomLookalikes
from spaces.tables.loaders.space_columns import SPACE_COLUMNS
from spaces.tables.loaders.space_matching import Occupants
from spaces.tables.loading import INHERIT, Loader
from spaces.tables.report import HiddenRoom
from spaces.tables.schema import Table
from spaces.tables.sheets.cells import fold
from spaces.tables.sheets.merged_cells import fill_merged_cells
from spaces.tables.sheets.rows import Row, RowFault


class SpaceLoader(Loader[Space]):
    def load(self) -> None:
        if not self.rows:
            return
        for row in self.rows:
            if row.get("type", SpaceType.ROOM) not in TYPE_NAMES:
                row.values.update(use=row.get("type"), type=SpaceType.ROOM.value)
        fill_merged_cells(self.rows, self.run.report)
        self.run.locations.prepare(self.rows)
        self._survivors: set[int] = set()
        kinds = [(row, self._type_of(row)) for row in self.rows]
        self._aliased = AliasedBuildings(
            self.run.locations, [row for row, its in kinds if its == SpaceType.BUILDING]
        )
        # Containers come first, so that the other rows can name a building by an alias from the same file.
        for kind in (SpaceType.CAMPUS, SpaceType.BUILDING, SpaceType.FLOOR):
            self.each((row for row, its in kinds if its == kind), self._load_container)
        self._occupant_rows = [row for row, its in kinds if its not in CONTAINERS]
        self._listed_ids = {row.get("space_id") for row in self._occupant_rows}
        self.each(sorted(self._occupant_rows, key=_vagueness), self._load_occupant)
        self._point_out_lookalikes()
        if self._numbers_are_unique():
            self.write()
        else:
            self.run.locations.write()

    @cached_property
    def _stored(self) -> list[Space]:
        spaces = instances(Space.objects.exclude(type__in=CONTAINERS).order_by("pk"))
        parent, containers = Space._meta.get_field("parent"), self.run.locations.by_pk
        for space in spaces:
            parent.set_cached_value(space, containers[space.parent_id or 0])
        return spaces

    @cached_property
    def _occupants(self) -> Occupants:
        return Occupants(self._stored)

    @cached_property
    def _codes(self) -> CodedRows:
        return CodedRows(self._occupant_rows, self._stored, self._occupants, self.run.report)

    def stored_records(self) -> Iterable[Space]:
        return (*self.run.locations.by_pk.values(), *self._stored) if self.rows else ()

    def row_key(self, row: Row) -> Hashable:
        return row.get("space_id") or tuple(map(row.get, ("campus", "building", "floor", _key_column(row))))

    def was_merged(self, deleted: dict[str, Any]) -> bool:
        return deleted["space_id"] in self.by_id

    @cached_property
    def by_id(self) -> dict[str, Space]:
        """Every space by its `space_id`, its former ones, and any other that its row gave."""
        spaces = (*self.run.locations.by_pk.values(), *self._stored)
        return {space_id: space for space in spaces for space_id in (*space.former_ids, space.space_id)}

    @cached_property
    def _roles(self) -> dict[str, str]:
        return {fold(word): role.code for role in Role.objects.all() for word in (role.code, role.name)}

    def _type_of(self, row: Row) -> str:
        known = self.by_id.get(row.get("space_id"))
        return row.get("type", known.type if known else SpaceType.ROOM)

    def _known(self, row: Row) -> Space | None:
        space = self.by_id.get(row.get("space_id"))
        if space and not self.run.locations.keeps(space):
            raise RowFault("space_id", "你没有权限改动这个空间ID：它不在你负责的楼栋里")
        kind = self._type_of(row)
        if space and space.type != kind and (space.is_container or kind in CONTAINERS):
            raise RowFault("space_id", f"这是{TYPE_NAMES[space.type]}“{space}”的空间ID")
        return space

    def _load_container(self, row: Row) -> None:
        locations, kind, space = self.run.locations, self._type_of(row), self._known(row)
        if space and row.get("space_id") in space.former_ids:
            self._pass_over(row, space)
            return
        name = row.get(kind)
        if space and name and self._is_called(space, name):
            name = ""
        found = space or self._container_named(row, kind)
        values = self._values(row, found)
        if space:
            values.update(self._renamed_or_moved(row, space, name or space.name))
        if row.get("name") and not self._is_called(found, row.get("name")) and row.get("name") != name:
            values["aliases"] = [*values.get("aliases", found.aliases), row.get("name")]
        if kind == SpaceType.FLOOR:
            values.update(row.pick("level"))
        if not space and (space_id := row.get("space_id")):
            if found.pk is None:
                values["space_id"] = space_id
            elif not row.sheet.map_source:
                self.warn(row, "space_id", f"“{found}”已有空间ID {found.space_id}，保持不变")
        self._put(row, found, values, key=kind)
        locations.index(found)

    def _container_named(self, row: Row, kind: str) -> Space:
        locations = self.run.locations
        if kind == SpaceType.CAMPUS:
            row.need("campus")
            return locations.campus(row)
        if kind == SpaceType.FLOOR:
            return locations.floor(locations.building(row), row)
        building = self._aliased.building_of(row, self.is_loaded) or locations.building(row)
        # Two rows of this type are two buildings, even if one's name is the other's alias.
        return locations.building(row, by_name_alone=True) if self.is_loaded(building) else building

    def _is_called(self, space: Space, name: str) -> bool:
        if space.type == SpaceType.FLOOR and parse_floor(name) is not None:
            return parse_floor(name) == parse_floor(space.name)
        return name == space.name or fold(name) in map(fold, space.aliases)

    def _renamed_or_moved(self, row: Row, space: Space, name: str) -> dict[str, Any]:
        locations, parent = self.run.locations, space.parent
        if space.type == SpaceType.BUILDING and row.get("campus"):
            parent = locations.campus_for(space, row)
        elif space.type == SpaceType.FLOOR and row.get("building"):
            parent = locations.building(row)
        if name == space.name and parent is space.parent:
            return {}
        for other in (*locations.by_pk.values(), *locations.created):
            if other is not space and other.parent is parent and fold(other.name) == fold(name):
                if not locations.keeps(other):
                    raise RowFault(space.type, f"“{name}”这个名称已被使用")
                raise RowFault(
                    space.type, f"这是“{space}”的空间ID，而“{other}”是另一个{TYPE_NAMES[space.type]}"
                )
        return {"name": name, "parent": parent}

    def _pass_over(self, row: Row, survivor: Space) -> None:
        """An older list still has the space that staff merged away, and must not bring it back."""
        self.warn(row, "", f"这个空间已合并到“{survivor}”，本行未导入")
        self.tally.unchanged += 1
        self._survivors.add(survivor.pk)

    def _load_occupant(self, row: Row) -> None:
        space = self._known(row)
        if not space and not (row.get("room_number") or row.get("name")):
            raise RowFault("room_number", "房间号和名称至少要填一个")
        parent = self._parent(row, space)
        space = space or self._codes.read(row, parent, lambda stored: not self.is_loaded(stored))
        if row.get("room_number") and not row.get("space_id"):
            row.values["room_number"] = self._occupants.number_meant(row, parent)
            self._occupants.mark_wing(row, parent)
        space = space or self.synced_before(row) or self._match(row, parent)
        if survivor := self._merged_into(row, parent, space):
            self._pass_over(row, survivor)
            return
        self._occupants.check_leading_zero(row, parent, space)
        space = space or Space(parent=parent)
        values = {**self._values(row, space), **row.pick("type", "name", "room_number")}
        if row.get("code"):
            values["code"] = row.get("code")
        if read := row.get("read_aliases"):
            values["aliases"] = list(dict.fromkeys([*values.get("aliases", space.aliases), *read]))
        if parent.type == SpaceType.FLOOR or parent is not space.above(SpaceType.BUILDING):
            values["parent"] = parent
        if space.pk is None:
            values.update(row.pick("space_id"))
        if turns_private(space, row) if space.pk else starts_private(row):
            values["audience_id"] = PRIVATE
        # Nobody reads a preview of a nightly sync, so its report names what it exposes.
        before = copy(space) if self.sync and space.pk else None
        self._put(row, space, values, key="space_id" if row.get("space_id") else _key_column(row))
        if before and (warning := exposure(before, space, row)):
            self.warn(row, "", warning)
        self._occupants.add(space)

    def _merged_into(self, row: Row, parent: Space, space: Space | None) -> Space | None:
        if space:
            return space if row.get("space_id") in space.former_ids else None
        return None if row.get("space_id") else self._occupants.survivor_of(row, parent)

    def _parent(self, row: Row, space: Space | None) -> Space:
        if space and space.parent and not row.get("building"):
            building = space.above(SpaceType.BUILDING)
            has_floor = building and self.run.locations.names_a_floor(row, building)
            return self.run.locations.floor(building, row) if building and has_floor else space.parent
        if parent := self.run.locations.locate(row):
            return parent
        if self._type_of(row) == SpaceType.ROOM and not (row.get("space_id") and row.get("name")):
            raise RowFault("building", "不能为空")
        return self.run.locations.campus(row)

    def _match(self, row: Row, parent: Space) -> Space | None:
        if not row.get("space_id"):
            return self._occupants.match(row, parent, lambda space: True)
        # A map's room takes over the one that a room list gave, and keeps its id. Any other new id is a
        # new space.
        if not (row.sheet.map_source and row.get("room_number")):
            return None
        return self._occupants.match(
            row, parent, lambda space: not self.is_loaded(space) and space.space_id not in self._listed_ids
        )

    def _values(self, row: Row, space: Space) -> dict[str, Any]:
        values = row.pick("category", "map_poi_id", "outline", "source", "enabled", *DETAIL_NAMES)
        if doubt := not row.sheet.map_source and doubt_about_phone(row.get("phone"), space.phone):
            self.warn(row, "phone", doubt)
        values |= self.run.audience_of(row)
        if row.get("status", None) is not None:
            values.setdefault("enabled", row.get("status"))
        if listed := row.get("aliases"):
            kept = [alias for alias in space.aliases if alias not in listed]
            # A map may give as an alias the name that a room list gave the building first.
            known = [*space.aliases, space.name] if space.pk and space.is_container else space.aliases
            values["aliases"] = listed if self.prunes else [*space.aliases, *_without(listed, known)]
            if kept and not (self.prunes or self.sync or row.sheet.map_source):
                self.warn(row, "aliases", f"表中没有的别名 {'、'.join(kept)} 仍然保留")
        if former := [key for key in row.get("former_ids", ()) if key not in self.by_id]:
            values["former_ids"] = [*space.former_ids, *former]
        if roles := row.get("usual_start_for"):
            if unknown := [role for role in roles if fold(role) not in self._roles]:
                raise RowFault("usual_start_for", f"没有“{unknown[0]}”这个角色")
            values["usual_start_for"] = [self._roles[fold(role)] for role in roles]
        return values

    def _put(self, row: Row, space: Space, values: dict[str, Any], *, key: str) -> None:
        self.put(row, space, values, key=key)
        self.by_id[row.get("space_id") or space.space_id] = space

    def _point_out_lookalikes(self) -> None:
        # A room that the file lists beside the new one is evidently another.
        unlisted = RoomLookalikes([space for space in self._stored if not self.is_loaded(space)])
        for row, space in self.loaded:
            if space.pk is None and not row.get("space_id") and (doubt := unlisted.doubt_about(space)):
                self.warn(row, _key_column(row), doubt)

    def _numbers_are_unique(self) -> bool:
        """Checked after all rows are loaded, so that rooms may swap numbers."""
        unique = True
        for row, space in self.loaded:
            if space.room_number and not space.source and not (self.sync and self.sync.listings.settled(row)):
                for other in self._occupants.sharing_number(space):
                    if not other.source:
                        self.refuse(row, "room_number", f"这一层已有这个房间号（空间ID {other.space_id}）")
                        unique = False
        return unique

    def held_parts(self) -> set[int]:
        holders = {space.lies_in()[0] for _, space in self.loaded if space.type != SpaceType.CAMPUS}
        return set(map(self.run.locations.part_of, holders))

    def leftovers(self) -> Iterator[Space]:
        # What a newer map lacks stays: staff may have added to it, and the POI check points it out.
        if self.prunes:
            self.map_sources = set()
            yield from (space for space in self.unlisted(self._stored) if space.pk not in self._survivors)

    def review(self) -> None:
        report, limits = self.run.report, dict(Audience.objects.values_list("code", "name"))
        inherited = {pk: limiting(container) for pk, container in self.run.locations.by_pk.items()}
        for _, space in self.loaded:
            limit = space if is_limited(space) else inherited.get(space.parent_id or 0)
            if space.type == SpaceType.ROOM:
                report.public_rooms += not limit
                report.hidden_rooms += bool(limit)
            if limit and space.type in MAY_BE_PLANT and self.run.may_see(space):
                reason = limits[limit.audience_id or ""] if limit.enabled else "未启用"
                report.hidden.append(HiddenRoom(address_of(space), reason))


def _vagueness(row: Row) -> tuple[bool, bool]:
    """Rows that say more go first, so that the others find what they made."""
    return not row.get("space_id"), not row.get("campus")


def _key_column(row: Row) -> str:
    return "room_number" if row.get("room_number") else "name"


def _without(items: list[str], others: list[str]) -> list[str]:
    return [item for item in items if item not in others]


def export_spaces(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
    for space in Space.kept_by(buildings).select_related("parent__parent__parent").order_by("tree_id", "lft"):
        record = {**space.recorded_values(), **place_cells(space), "audience": space.audience_id}
        if space.is_container:
            del record["name"]
        elif not space.audience_id and is_office_or_plant(
            space.name, space.category, space.code, *space.aliases
        ):
            record["audience"] = INHERIT  # it would start private in another database
        yield record


SPACES = Table("spaces", "空间", Space, SPACE_COLUMNS, SpaceLoader, export_spaces, order=10)
