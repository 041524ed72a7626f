"""An importer's rows as the sheets that `import_campus` loads."""

from collections.abc import Iterable, Mapping

from navigation.importers.layout import parts
from navigation.importers.storing.rows import Row
from spaces.tables.files.sources import Sheet

_COLUMNS = {
    "spaces": "space_id campus building floor level room_number name type category aliases audience "
    "map_poi_id outline name_en hours phone description department",
    "pois": "poi_id campus building floor x y inside passable",
    "paths": "from_poi to_poi kind name length_m one_way wheelchair audience hours inferred",
    "layout": parts.COLUMNS,
    "maps": "credit latitude longitude",
}


def as_sheets(tables: Mapping[str, Iterable[Row]], file_name: str, key: str) -> list[Sheet]:
    """Loading them replaces the POIs and paths that have this `key` as their source."""
    return [
        Sheet(file_name, _cells(table, made, key), table, map_source=key) for table, made in tables.items()
    ]


def _cells(table: str, rows: Iterable[Row], key: str) -> list[list[str]]:
    header = _COLUMNS[table].split()
    return [
        [*header, "source"],
        *([*(str(row.get(column, "")) for column in header), row.get("source", key)] for row in rows),
    ]
