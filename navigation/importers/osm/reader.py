"""Reads OSM objects, with Simple Indoor Tagging, as map features."""

from collections import defaultdict
from dataclasses import replace
from statistics import median

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.access.barriers import cut_at_barriers
from navigation.importers.features import (
    GROUND,
    NOWHERE,
    Access,
    Area,
    Building,
    Door,
    FloorName,
    Levels,
    Line,
    MapFeatures,
    PathKind,
    Spot,
    UnreadableMapError,
    Use,
    Wall,
)
from navigation.importers.geometry.projection import Position, Projection
from navigation.importers.osm import tags as meaning
from navigation.importers.osm.access import AccessReader
from navigation.importers.osm.archways import Part, with_archways
from navigation.importers.osm.barrier_nodes import BarrierNodes
from navigation.importers.osm.labels import label_of
from navigation.importers.osm.levels import levels_of, parse_levels
from navigation.importers.osm.objects import OsmObjects, Tags, has
from navigation.importers.osm.outlines import Outlines
from navigation.importers.osm.places import PlaceReader

CREDIT = "© OpenStreetMap contributors (ODbL)"
_INSIDE_FLOOR_M = 0.5
_POINT_BUILDING_M = 4.0


def middle_of(objects: OsmObjects) -> Position:
    if not objects.positions:
        raise UnreadableMapError("文件里没有带坐标的节点，没有可导入的内容。")
    latitudes, longitudes = zip(*objects.positions.values(), strict=True)
    return Position(round(median(latitudes), 5), round(median(longitudes), 5))


def read_features(objects: OsmObjects, project: Projection, *, hide_restricted: bool = False) -> MapFeatures:
    return _Reader(objects, project, hide_restricted).read()


class _Reader:
    def __init__(self, objects: OsmObjects, project: Projection, hide_restricted: bool) -> None:
        self.objects = objects
        self.access = AccessReader(hide_restricted)
        self.barriers = BarrierNodes(objects, self.access)
        self.outlines = Outlines(objects, project, self._warn)
        self.at = self.outlines.at
        self.features = MapFeatures(credit=CREDIT)
        self.floors: list[Area] = []
        self.taken: set[str] = set()
        """The ids of the buildings, floors and doors, which are not read again as places."""
        self.parts: list[Part] = []
        self.levels_through: dict[int, set[float]] = defaultdict(set)
        """The levels of the outlines that each node is part of."""

    def read(self) -> MapFeatures:
        for osm_id, tags, rings in self.objects.drawn():
            if osm_id.startswith("osm-w"):
                self._read_way(osm_id, tags, rings[0])
            else:
                self._read_outline(osm_id, tags, rings)
            self._read_what_stands(tags, rings)
        for number, tags in sorted(self.objects.node_tags.items()):
            self._read_node(number, tags)
        self.features.buildings = with_archways(self.features.buildings, self.parts)
        self._read_buildings_mapped_as_points()
        self._open_floors_without_corridors()
        PlaceReader(self.objects, self.features, self.outlines, self.access, self._levels).read(self.taken)
        self.features.warnings += self.access.warnings()
        self.features.notes += self.access.notes()
        return self.features

    def _read_what_stands(self, tags: Tags, ways: list[list[int]]) -> None:
        """Reads building parts, water and fences.

        A fence is often just a tag on a campus's or a pitch's outline.
        """
        runs = ([self.at[node] for node in run] for nodes in ways for run in self.outlines.present(nodes))
        if has(tags, "building:part"):
            self.parts.append((tags, list(runs)))
        elif meaning.is_water(tags):
            self.features.banks += map(shapely.LineString, runs)
        elif meaning.is_fence(tags):
            self.features.fences += map(shapely.LineString, runs)

    def _read_buildings_mapped_as_points(self) -> None:
        """The point names the outline around it, or stands for a building whose outline is not drawn."""
        buildings = self.features.buildings
        tree = shapely.STRtree([building.shape for building in buildings])
        for number, tags in sorted(self.objects.node_tags.items()):
            if tags.get("building", "no") in ("no", "entrance") or meaning.door_role(tags):
                continue
            label, at = label_of(tags), shapely.Point(self.at[number])
            around = tree.query(at, "intersects").tolist()
            if label.name and not (around and buildings[min(around)].label.name):
                self.taken.add(self.objects.id_of("n", number, number))
            if label.name and not around:
                mark = at.buffer(_POINT_BUILDING_M / 2, cap_style="square")
                buildings.append(
                    Building(self.objects.id_of("n", number, number), mark, label, footing=NOWHERE)
                )
            elif label.name and not buildings[min(around)].label.name:
                buildings[min(around)] = replace(buildings[min(around)], label=label)

    def _open_floors_without_corridors(self) -> None:
        """Some mappers draw a floor's outline and its rooms, and mean the rest to be the corridor."""
        ways = [(area.levels, area.shape) for area in self.features.areas if area.use == Use.HALLWAY]
        for line in self.features.lines:
            if len(line.levels) == 1:
                ways.append((line.levels, shapely.LineString(line.course)))
        tree = shapely.STRtree([shape for _, shape in ways])
        for floor in self.floors:
            inner = floor.shape.buffer(-_INSIDE_FLOOR_M)
            mapped = {level for index in tree.query(inner, "intersects") for level in ways[index][0]}
            if levels := tuple(level for level in floor.levels if level not in mapped):
                self.features.areas.append(replace(floor, levels=levels))
                self._warn(floor.id, {}, "这一层没有画走廊，已把楼层轮廓内房间以外的部分当作走廊，请核对。")

    def _warn(self, osm_id: str, tags: Tags, message: str) -> None:
        name = tags.get("ref") or tags.get("name")
        self.features.warnings.append(f"{osm_id}（{name}）{message}" if name else f"{osm_id} {message}")

    def _levels(self, osm_id: str, tags: Tags) -> Levels | None:
        try:
            return levels_of(tags)
        except ValueError:
            given = ";".join(tags[key] for key in ("level", "repeat_on") if key in tags)
            self._warn(osm_id, tags, f"的楼层“{given}”无法识别，已跳过。")
            return None

    def _read_way(self, osm_id: str, tags: Tags, nodes: list[int]) -> None:
        kind = meaning.path_kind(tags)
        if meaning.is_wall(tags) and not has(tags, "area"):
            levels = self._levels(osm_id, tags)
            for run in self.outlines.present(nodes) if levels is not None else ():
                self._add_wall(levels, shapely.LineString([self.at[node] for node in run]), run)
        elif kind and (nodes[0] != nodes[-1] or not meaning.use_of(tags)):
            self._read_line(osm_id, tags, nodes, kind)
        elif nodes[0] == nodes[-1] or "indoor" in tags or "building" in tags:
            self._read_outline(osm_id, tags, [nodes])

    def _add_wall(self, levels: Levels | None, shape: BaseGeometry, nodes: list[int]) -> None:
        self.features.walls.append(Wall(levels or (GROUND,), shape))
        for node in nodes:
            self.levels_through[node].update(levels or ())

    def _read_line(self, osm_id: str, tags: Tags, nodes: list[int], kind: PathKind) -> None:
        if self._levels(osm_id, tags) is None:
            return
        levels = parse_levels(tags.get("level", "")) or ((GROUND,) if has(tags, "indoor") else ())
        repeats = parse_levels(tags.get("repeat_on", "")) if levels else ()
        copies = {levels, *(tuple(level + start - levels[0] for level in levels) for start in repeats)}
        direction, rises, name = meaning.direction(tags), meaning.rises(tags), label_of(tags).name
        if direction < 0:
            nodes, rises = nodes[::-1], None if rises is None else not rises
        if kind == "stairs" and self.access.has_wheelchair_ramp(osm_id, tags):
            kind, name = "ramp", name and f"{name}旁的坡道"
        off_ground = has(tags, "bridge") or has(tags, "tunnel") or tags.get("layer", "0") != "0"
        line = Line(
            id=osm_id,
            kind=kind,
            vertices=(),
            rises=rises,
            one_way=bool(direction),
            off_ground=off_ground and not levels,
            name=name,
            access=self.access.of_passage(osm_id, tags, outdoors=not levels),
            covered=has(tags, "covered") or tags.get("highway") == "corridor",
        )
        for run in self.outlines.present(nodes):
            vertices = tuple((self.objects.id_of("n", node, node), self.at[node]) for node in run)
            barriers = self.barriers.on(run, tags, outdoors=not levels)
            for copy in sorted(copies):
                self.features.lines += cut_at_barriers(
                    replace(line, vertices=vertices, levels=copy), barriers
                )

    def _read_outline(self, osm_id: str, tags: Tags, rings: list[list[int]]) -> None:
        use, is_wall = meaning.use_of(tags), meaning.is_wall(tags)
        is_building = tags.get("building", "no") not in ("no", "roof") and not (use and "indoor" in tags)
        if not (use or is_wall or is_building or tags.get("indoor") == "level"):
            return
        levels = self._levels(osm_id, tags) if not is_building else ()
        shape = self.outlines.polygon(osm_id, tags, rings) if levels is not None else None
        # A building that the extract cuts through is still somewhere to go, and so is a statue in a hall.
        if (shape or not is_building) and not is_wall:
            self.taken.add(osm_id)
        if shape is None or levels is None:
            return
        label, nodes = label_of(tags), [node for ring in rings for node in ring]
        if is_building:
            private = self.access.of_place(osm_id, tags, outdoors=True).private
            footing = NOWHERE if meaning.is_off_the_ground(tags) else None
            self.features.buildings.append(
                Building(osm_id, shape, label, private, footing, meaning.spans_roads(tags))
            )
        elif is_wall:
            self._add_wall(levels, shape, nodes)
        elif use:
            area = Area(osm_id, use, levels or (GROUND,), shape, meaning.is_walled(tags), label)
            access_of = self.access.of_place if use == Use.ROOM else self.access.of_floor
            access = access_of(osm_id, tags, outdoors=use == Use.PLAZA and not levels)
            self.features.areas.append(replace(area, access=access))
            for node in nodes if use != Use.PLAZA else ():
                self.levels_through[node].update(area.levels)
        else:
            self.floors.append(Area(osm_id, Use.HALLWAY, levels, shape, walled=False))
        if len(levels) == 1 and tags.get("level:ref", "").strip():
            inner = shape.representative_point()
            self.features.floor_names.append(
                FloorName(levels[0], tags["level:ref"].strip(), (inner.x, inner.y))
            )

    def _read_node(self, number: int, tags: Tags) -> None:
        role, is_lift = meaning.door_role(tags), tags.get("highway") == "elevator"
        osm_id, at = self.objects.id_of("n", number, number), self.at[number]
        if meaning.blocks_a_road(tags):
            access = self.access.of_passage(osm_id, tags, outdoors=True)
            self.features.doors.append(Door(osm_id, at, (), access=access))
        if not (role or is_lift or meaning.is_wall(tags)):
            return
        label, levels = label_of(tags), self._levels(osm_id, tags)
        if role or is_lift or levels is None:
            self.taken.add(osm_id)
        if levels is None:
            return
        if is_lift:
            self.features.lifts.append(Spot(osm_id, at, levels, label, self.access.of_passage(osm_id, tags)))
        elif role:
            if "level" not in tags:
                own = sorted(self.levels_through[number], key=abs)
                levels = tuple(sorted({*levels, *(own if role == "inner" and not levels else own[:1])}))
            has_leaf = tags.get("door") != "no"
            is_gate = "barrier" in tags and not levels
            access = self.access.of_passage(osm_id, tags, outdoors=is_gate)
            access &= Access(private=is_gate and role == "emergency")
            self.features.doors.append(Door(osm_id, at, levels, role, has_leaf, label, access))
        else:
            self.features.walls.append(Wall(levels or (GROUND,), shapely.Point(at)))
