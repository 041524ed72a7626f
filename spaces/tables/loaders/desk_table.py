"""The `desks` table."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from spaces.details.phones import doubt_about_phone
from spaces.models import Desk
from spaces.tables.loaders.locations import place_cells
from spaces.tables.loaders.space_columns import BUILDING, CAMPUS, FLOOR, MAP_POI_ID, NAME
from spaces.tables.loaders.space_table import SpaceLoader
from spaces.tables.loading import Loader
from spaces.tables.schema import Column, Table
from spaces.tables.sheets import cells
from spaces.tables.sheets.rows import Row


class DeskLoader(Loader[Desk]):
    key_columns = ("campus", "building", "floor", "name")

    def stored_records(self) -> list[Desk]:
        return self._stored

    def load(self) -> None:
        containers = self.run.locations.by_pk
        self._stored = list(Desk.objects.all())
        self._by_key = {
            (id(containers.get(desk.serves_id or 0)), cells.fold(desk.name)): desk for desk in self._stored
        }
        self.each(self.rows, self._load_row)
        self.write()

    def _load_row(self, row: Row) -> None:
        name, locations = row.need("name"), self.run.locations
        serves = locations.locate(row) or (locations.campus(row) if row.get("campus") else None)
        locations.need_kept(serves)
        desk = self.synced_before(row) or self._by_key.setdefault(
            (id(serves), cells.fold(name)), Desk(serves=serves)
        )
        phone, stored_phone = row.get("phone"), desk.phone
        self.put(row, desk, row.pick("name", "phone", "location", "hours", "map_poi_id"), key="name")
        if doubt := doubt_about_phone(phone, stored_phone):
            self.warn(row, "phone", doubt)

    def held_parts(self) -> set[int]:
        return super().held_parts() | self.run.loader(SpaceLoader).held_parts()

    def leftovers(self) -> Iterator[Desk]:
        return self.unlisted(self._stored)


def export_desks(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
    for desk in Desk.kept_by(buildings).select_related("serves__parent__parent").order_by("pk"):
        yield {**desk.recorded_values(), **place_cells(desk.serves)}


COLUMNS = (
    CAMPUS,
    replace(BUILDING, help="服务哪栋楼；全校的服务台留空"),
    replace(FLOOR, help=""),
    replace(NAME, required=True, synonyms=("服务台", "服务台名称"), help="如 大堂服务台"),
    Column(
        "phone",
        "电话",
        cells.identifier,
        synonyms=("联系电话", "电话号码", "值班电话", "服务电话", "办公电话", "联系方式", "tel"),
        help="如 021-5550-0110",
    ),
    Column(
        "location",
        "位置",
        synonyms=("地点", "值班地点", "办公地点", "所在位置", "地址"),
        help="如 A 楼大堂正门右侧",
    ),
    Column(
        "hours",
        "值班时间",
        cells.hours,
        synonyms=("服务时间", "开放时间", "工作时间", "时间"),
        help="如 08:00-20:00 或 周一至周五 08:00-17:00",
    ),
    MAP_POI_ID,
)
DESKS = Table("desks", "服务台", Desk, COLUMNS, DeskLoader, export_desks, order=40)
