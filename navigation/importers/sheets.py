"""The steps that every map format shares: from its features to the sheets that `import_campus` loads."""

from collections.abc import Iterable
from dataclasses import replace

from navigation.importers.access.barriers import restrict_ways_through_gates
from navigation.importers.features import MapFeatures, UnreadableMapError
from navigation.importers.geometry.cutting import straightened
from navigation.importers.geometry.projection import Position, Projection
from navigation.importers.graph.build import build_network
from navigation.importers.places.buildings import Buildings, housed
from navigation.importers.places.duplicates import without_twins
from navigation.importers.places.indoor_places import with_lone_gates, with_toilet_blocks
from navigation.importers.places.miscounted_levels import miscounted_levels
from navigation.importers.roads.detours import with_detours
from navigation.importers.roads.gates import with_gates
from navigation.importers.storing.editions import map_key
from navigation.importers.storing.omissions import omissions
from navigation.importers.storing.rows import MapRows, Row
from navigation.importers.storing.stored import Stored
from navigation.importers.storing.summary import summary
from navigation.importers.storing.tables import as_sheets
from navigation.importers.storing.typed_in import without_typed_in
from navigation.origin import campus_origin
from spaces.tables.files.sources import Sheet
from spaces.tables.report import Report


def plan_around(middle: Position) -> Projection:
    """The first map that is imported fixes the campus origin."""
    return Projection(campus_origin() or middle, middle)


def sheets_of(
    features: MapFeatures, origin: Position, file_name: str, report: Report, campus: str = ""
) -> list[Sheet]:
    features = housed(features)
    key = map_key(features)
    stored = Stored(key, campus)
    features = with_lone_gates(with_toilet_blocks(without_twins(features, stored.names)))
    buildings = Buildings(features)
    features, typed_in = without_typed_in(features, buildings, stored)
    for warning in features.warnings:
        report.warn(file_name, warning)
    if not (buildings.listed or features.lines):
        raise UnreadableMapError(
            "没有可导入的内容：文件里既没有室内的房间和走廊（indoor=*），也没有带名称的建筑或可步行的道路。"
        )
    same = stored.same_buildings(buildings.listed)
    around = stored.surroundings(same)
    drawn = features
    features = straightened(with_detours(with_gates(replace(features, warnings=[])), around))
    network = build_network(features, buildings, around)
    restrict_ways_through_gates(drawn, network)
    for warning in (*features.warnings, *network.warnings):
        report.warn(file_name, warning)
    rows = MapRows(features, buildings, network, stored, same, typed_in)
    spaces = list(rows.spaces())
    for note in (
        *summary(features, buildings, network, around.network),
        *features.notes,
        *omissions(features, spaces, stored, typed_in.keys()),
    ):
        report.note(f"{file_name}：{note}")
    for warning in miscounted_levels(features, buildings):
        report.warn(file_name, warning)

    source = {"credit": features.credit, "latitude": str(origin.latitude), "longitude": str(origin.longitude)}
    tables: dict[str, Iterable[Row]] = {
        "spaces": spaces,
        "pois": rows.pois(),
        "paths": rows.paths(),
        "maps": [source],
    }
    return as_sheets(tables, file_name, key)
