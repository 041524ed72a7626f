"""Reads the layers of an IMDF archive as map features."""

from collections import defaultdict
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import (
    GROUND,
    Area,
    Door,
    FloorName,
    Label,
    MapFeatures,
    UnreadableMapError,
    Use,
    Wall,
)
from navigation.importers.geojson.file import Feature, mapping, text
from navigation.importers.geometry.projection import Projection
from navigation.importers.imdf import categories
from navigation.importers.imdf.access import AccessReader
from navigation.importers.imdf.archive import Archive
from navigation.importers.imdf.buildings import buildings_of
from navigation.importers.imdf.climbs import climbs
from navigation.importers.imdf.labels import named, place_label
from navigation.importers.imdf.occupants import settle_occupants
from navigation.importers.imdf.site import Site

# An opening this near a unit is in its wall, and this near a building's outline is in the outer wall.
_IN_WALL_M = 0.5


def read_features(archive: Archive, project: Projection, *, hide_restricted: bool = False) -> MapFeatures:
    return _Reader(Site(archive, project), hide_restricted).read()


class _Reader:
    def __init__(self, site: Site, hide_restricted: bool) -> None:
        self.site, self.archive, self.hide_restricted = site, site.archive, hide_restricted
        self.access = AccessReader(hide_restricted)
        self.features = MapFeatures(credit=f"{site.venue.name}（IMDF）" if site.venue.name else "IMDF")
        self.features.warnings = site.warnings
        self.units: dict[str, Area] = {}
        """By the archive's id, as are the openings."""
        self.openings: dict[str, Door] = {}
        self.floor_shapes: dict[str, list[BaseGeometry]] = defaultdict(list)
        self.closed_levels = self._closed_levels()

    def read(self) -> MapFeatures:
        for unit in self.archive["unit"]:
            self._read_unit(unit)
        if not self.units:
            raise UnreadableMapError("没有可导入的内容：unit.geojson 里没有既有轮廓又有楼层的房间或走廊。")
        self._read_fixtures()
        self.features.buildings = list(buildings_of(self.site, self.floor_shapes, self.hide_restricted))
        self._read_openings()
        self.features.lines = climbs(self.site, self.units, self.openings, self.access)
        self.features.spots = settle_occupants(self.site, self.units)
        self.features.areas = list(self.units.values())
        self.features.doors = list(self.openings.values())
        self._clear_floors_inside_solids()
        self.features.warnings += self.access.warnings()
        return self.features

    def _closed_levels(self) -> set[str]:
        closed = {level.id for level in self.archive["level"] if categories.is_restricted(level)}
        if self.hide_restricted and len(closed) == len(self.site.levels) > 1:
            self.site.warnings.append("所有楼层都标有 restriction，像是导出时的默认值，因此没有整层隐藏。")
            return set()
        return closed

    def _read_unit(self, unit: Feature) -> None:
        level = self.site.level_of(unit)
        shape = self.site.polygon(unit) if level else None
        if level is None or shape is None:
            return
        levels, family, use = (
            (self.site.heights[level.id],),
            categories.family_of(unit),
            categories.use_of(unit),
        )
        is_outdoors = text(level.properties.get("outdoor")) == "yes" and levels == (GROUND,)
        if not is_outdoors:
            self.floor_shapes[level.id].append(shape)
        if family in categories.SOLID_UNITS:
            self.features.walls.append(Wall(levels, shape))
            return
        access = self.access.of_unit(unit, is_on_closed_level=level.id in self.closed_levels)
        label = place_label(unit, self.site.language, numbered=use != Use.HALLWAY)
        if use == Use.HALLWAY and family in categories.BETWEEN_FLOORS:
            label = Label()
        area_id = self.site.id_of("unit", unit)
        if (unit.id or area_id) in self.units:
            self.site.warn(unit, "的 id 与另一个 unit 重复，已跳过。")
            return
        walled = use != Use.HALLWAY
        use = Use.PLAZA if is_outdoors and not walled else use
        self.units[unit.id or area_id] = Area(area_id, use, levels, shape, walled, label, access)
        if not is_outdoors and (name := self.site.short_name(level)):
            inner = shape.representative_point()
            self.features.floor_names.append(FloorName(levels[0], name, (inner.x, inner.y)))

    def _read_fixtures(self) -> None:
        for fixture in self.archive["fixture"]:
            level = categories.family_of(fixture) in categories.SOLID_FIXTURES and self.site.level_of(fixture)
            if level and (shape := self.site.polygon(fixture)):
                self.features.walls.append(Wall((self.site.heights[level.id],), shape))

    def _clear_floors_inside_solids(self) -> None:
        """Walls are often one outline around a whole block, with its rooms drawn on top."""
        areas = self.features.areas
        tree = shapely.STRtree([area.shape for area in areas])
        for index, wall in enumerate(self.features.walls):
            around = (areas[i] for i in tree.query(wall.shape, "intersects"))
            inner = [a.shape for a in around if a.levels == wall.levels and a.shape.area < wall.shape.area]
            inner = [shape for shape in inner if wall.shape.contains(shape.representative_point())]
            if inner and (rest := wall.shape.difference(shapely.union_all(inner))).area:
                self.features.walls[index] = replace(wall, shape=rest)

    def _read_openings(self) -> None:
        indoors = [area for area in self.units.values() if area.use != Use.PLAZA]
        units = shapely.STRtree([area.shape for area in indoors])
        outer_walls = shapely.STRtree([building.shape.boundary for building in self.features.buildings])
        for opening in self.archive["opening"]:
            level, course = self.site.level_of(opening), self.site.course(opening)
            if not course:
                self.site.warn(opening, "没有位置，已跳过。")
            if not (level and course):
                continue
            at = shapely.Point(course[0])
            if len(set(course)) > 1:
                at = shapely.LineString(course).interpolate(0.5, normalized=True)
            levels = (self.site.heights[level.id],)
            sides = [i for i in units.query(at, "dwithin", _IN_WALL_M) if indoors[i].levels == levels]
            is_outer = len(sides) < 2 and len(outer_walls.query(at, "dwithin", _IN_WALL_M)) > 0
            family = categories.family_of(opening)
            door = Door(
                self.site.id_of("opening", opening),
                (at.x, at.y),
                levels,
                has_leaf=family in ("emergencyexit", "service")
                or mapping(opening.properties.get("door")).get("type") not in (None, "open"),
                label=named(opening, self.site.language),
                access=self.access.of_opening(opening),
            )
            if family == "emergencyexit":
                door = replace(door, role="emergency")
            elif is_outer and categories.category_of(opening) == "pedestrian.principal":
                door = replace(door, role="main")
            elif is_outer and levels == (GROUND,):
                door = replace(door, role="entrance")
            self.openings[opening.id or door.id] = door
