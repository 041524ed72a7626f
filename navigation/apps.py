from django.apps import AppConfig


class NavigationConfig(AppConfig):
    name = "navigation"
    verbose_name = "地图与路线"

    def ready(self) -> None:
        from navigation.campus_map import load_map
        from navigation.foreign_pois import foreign_bindings
        from navigation.importers.cad.building.placing.triggers import after_import, after_merge
        from navigation.importers.cad.format import CAD_FORMAT
        from navigation.importers.geojson.format import GEOJSON_FORMAT
        from navigation.importers.imdf.format import IMDF_FORMAT
        from navigation.importers.osm.format import OSM_FORMAT
        from navigation.models import Placement
        from navigation.tables.closure_table import CLOSURES
        from navigation.tables.layout_table import LAYOUT
        from navigation.tables.map_table import MAPS
        from navigation.tables.path_table import PATHS
        from navigation.tables.placement_table import PLACEMENTS
        from navigation.tables.poi_table import POIS
        from spaces import snapshot
        from spaces.access.side_effects import register_rule
        from spaces.restructuring.merging import merged
        from spaces.tables.files.floor_plans import PLAN_FORMATS, loaded
        from spaces.tables.schema import register_format, register_tables
        from spaces.tables.staff_edits import MOVES

        snapshot.register_map(load_map)
        register_rule(foreign_bindings)
        register_tables(POIS, PATHS, CLOSURES, LAYOUT, PLACEMENTS, MAPS)
        MOVES.add(Placement._meta.label_lower)
        register_format(OSM_FORMAT)
        register_format(GEOJSON_FORMAT)
        register_format(IMDF_FORMAT)
        PLAN_FORMATS.append(CAD_FORMAT)
        loaded.connect(after_import)
        merged.connect(after_merge)
