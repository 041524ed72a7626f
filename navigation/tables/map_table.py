"""The `maps` table: the credit and origin of each imported map file."""

from collections.abc import Collection, Iterator
from typing import Any

from navigation.models import MapSource
from spaces.tables.loading import Loader
from spaces.tables.schema import Column, Table
from spaces.tables.sheets import cells
from spaces.tables.sheets.rows import Row


class MapLoader(Loader[MapSource]):
    def load(self) -> None:
        self._by_key = MapSource.objects.in_bulk(field_name="key")
        self.each(self.rows, self._load_row)
        self.write()

    def _load_row(self, row: Row) -> None:
        origin = {"latitude": row.need("latitude"), "longitude": row.need("longitude")}
        source = self._by_key.setdefault(row.need("source"), MapSource())
        self.put(row, source, {"key": row.get("source"), **origin, **row.pick("credit")}, key="source")


def export_maps(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
    for source in MapSource.kept_by(buildings).order_by("pk"):
        yield {**source.recorded_values(), "source": source.key}


COLUMNS = (
    Column("source", "来源地图", required=True),
    Column("credit", "数据署名"),
    Column("latitude", "原点纬度", cells.number, required=True),
    Column("longitude", "原点经度", cells.number, required=True),
)
MAPS = Table("maps", "来源地图", MapSource, COLUMNS, MapLoader, export_maps, order=60)
