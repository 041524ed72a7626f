"""Keeps the old import path of each released module that has moved. Both paths give the same module."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "assistant.agent.rationing": "assistant.agent.usage_limits",
    "assistant.dates.reckoning": "assistant.dates.arithmetic",
    "assistant.dates.spelling": "assistant.dates.formatting",
    "assistant.dates.text": "assistant.language.text",
    "assistant.evaluation.playing": "assistant.evaluation.runner",
    "assistant.mcp.admission": "assistant.mcp.request_checks",
    "benchmarks.race": "benchmarks.timing",
    "benchmarks.stage": "benchmarks.temporary_home",
    "navigation.checks.folding": "navigation.checks.grouping",
    "navigation.editor.reach": "navigation.editor.unreachable_pois",
    "navigation.editor.trial": "navigation.editor.route_preview",
    "navigation.importers.geojson_file": "navigation.importers.geojson.file",
    "navigation.importers.geojson_format": "navigation.importers.geojson.format",
    "navigation.importers.geojson_objects": "navigation.importers.geojson.objects",
    "navigation.importers.geojson_tags": "navigation.importers.geojson.tags",
    "navigation.importers.graph.open_air": "navigation.importers.graph.outdoor_paths",
    "navigation.importers.imdf_format": "navigation.importers.imdf.format",
    "navigation.importers.lodgers": "navigation.importers.indoor_places",
    "navigation.importers.osm_format": "navigation.importers.osm.format",
    "navigation.map_page.blocked": "navigation.map_page.pages.blocked",
    "navigation.map_page.choices": "navigation.map_page.search_box.choices",
    "navigation.map_page.closures": "navigation.map_page.plan_data.closures",
    "navigation.map_page.drawing": "navigation.map_page.picture.drawing",
    "navigation.map_page.ends": "navigation.map_page.route_ends.ends",
    "navigation.map_page.figures": "navigation.map_page.pages.figures",
    "navigation.map_page.finding": "navigation.map_page.route_ends.locating",
    "navigation.map_page.frame": "navigation.map_page.picture.frame",
    "navigation.map_page.gcj02": "navigation.map_page.route_ends.gcj02",
    "navigation.map_page.insides": "navigation.map_page.plan_data.insides",
    "navigation.map_page.labels": "navigation.map_page.picture.labels",
    "navigation.map_page.landmarks": "navigation.map_page.plan_data.landmarks",
    "navigation.map_page.legs": "navigation.map_page.pages.legs",
    "navigation.map_page.name_parts": "navigation.map_page.search_box.name_parts",
    "navigation.map_page.outdoor_index": "navigation.map_page.plan_data.outdoor_index",
    "navigation.map_page.outdoors": "navigation.map_page.plan_data.outdoors",
    "navigation.map_page.plan_page": "navigation.map_page.pages.plan_page",
    "navigation.map_page.plans": "navigation.map_page.plan_data.plans",
    "navigation.map_page.route_page": "navigation.map_page.pages.route_page",
    "navigation.map_page.search": "navigation.map_page.search_box.search",
    "navigation.map_page.snapping": "navigation.map_page.route_ends.snapping",
    "navigation.map_page.spots": "navigation.map_page.route_ends.spots",
    "navigation.map_page.walking": "navigation.map_page.route_ends.walking",
    "navigation.map_page.ways": "navigation.map_page.picture.ways",
    "navigation.routing.directions": "navigation.routing.instructions.directions",
    "navigation.routing.legs": "navigation.routing.instructions.legs",
    "navigation.routing.stretches": "navigation.routing.instructions.stretches",
    "navigation.routing.wording": "navigation.routing.instructions.wording",
    "navigation.tables.succession": "navigation.tables.inherited_restrictions",
    "spaces.admin.base": "spaces.admin.components.base",
    "spaces.admin.bulk_edit": "spaces.admin.components.bulk_edit",
    "spaces.admin.deleting": "spaces.admin.components.deleting",
    "spaces.admin.export_files": "spaces.admin.import_export.export_files",
    "spaces.admin.filters": "spaces.admin.components.filters",
    "spaces.admin.forms": "spaces.admin.components.forms",
    "spaces.admin.import_form": "spaces.admin.import_export.import_form",
    "spaces.admin.import_pages": "spaces.admin.import_export.import_pages",
    "spaces.admin.pickers": "spaces.admin.components.pickers",
    "spaces.admin.posting": "spaces.admin.components.posting",
    "spaces.admin.read_only": "spaces.admin.components.read_only",
    "spaces.admin.refusals": "spaces.admin.components.refusals",
    "spaces.admin.space_forms": "spaces.admin.space_pages.forms",
    "spaces.admin.space_list": "spaces.admin.space_pages.changelist",
    "spaces.admin.space_search": "spaces.admin.space_pages.search",
    "spaces.admin.space_steps": "spaces.admin.space_pages.action_pages",
    "spaces.admin.spaces": "spaces.admin.space_pages.model_admin",
    "spaces.admin.steps": "spaces.admin.components.steps",
    "spaces.lanes": "spaces.runtime.lanes",
    "spaces.long_lived": "spaces.runtime.garbage_collection",
    "spaces.remote_calls": "spaces.runtime.remote_calls",
    "spaces.resolver.catalogue": "spaces.resolver.section_index",
    "spaces.resolver.lexicon": "spaces.resolver.typo_index",
    "spaces.resolver.respelling": "spaces.resolver.corrections",
    "spaces.resolver.spellings": "spaces.resolver.name_variants",
    "spaces.resolver.widening": "spaces.resolver.unknown_qualifiers",
    "spaces.short_writes": "spaces.runtime.short_writes",
    "spaces.tables.cells": "spaces.tables.sheets.cells",
    "spaces.tables.collector": "spaces.runtime.garbage_collection",
    "spaces.tables.decoding": "spaces.tables.files.decoding",
    "spaces.tables.delimited": "spaces.tables.files.delimited",
    "spaces.tables.desk_table": "spaces.tables.loaders.desk_table",
    "spaces.tables.headers": "spaces.tables.sheets.headers",
    "spaces.tables.locations": "spaces.tables.loaders.locations",
    "spaces.tables.lookalikes": "spaces.tables.loaders.lookalikes",
    "spaces.tables.merged_cells": "spaces.tables.sheets.merged_cells",
    "spaces.tables.moments": "spaces.tables.sheets.moments",
    "spaces.tables.rows": "spaces.tables.sheets.rows",
    "spaces.tables.sources": "spaces.tables.files.sources",
    "spaces.tables.space_columns": "spaces.tables.loaders.space_columns",
    "spaces.tables.space_matching": "spaces.tables.loaders.space_matching",
    "spaces.tables.space_table": "spaces.tables.loaders.space_table",
    "spaces.tables.web_tables": "spaces.tables.files.web_tables",
    "spaces.tables.workbook_writing": "spaces.tables.files.workbook_writing",
    "spaces.tables.workbooks": "spaces.tables.files.workbooks",
}


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def keep_old_paths() -> None:
    sys.meta_path.append(_OldPaths())
