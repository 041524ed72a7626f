"""From the lines and texts of one floor to its rooms and doors."""

from collections.abc import Mapping
from types import MappingProxyType

import shapely
from shapely import Point, Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.access.vocabulary import count_and_examples
from navigation.importers.cad.drawing import Drawing
from navigation.importers.cad.floor_plan import FloorPlan, Room
from navigation.importers.cad.recognition.doorways import choose_ways
from navigation.importers.cad.recognition.floor.faces import polygons
from navigation.importers.cad.recognition.floor.labelling import label_of
from navigation.importers.cad.recognition.floor.layout import lay_out
from navigation.importers.cad.recognition.floor.merging import settle
from navigation.importers.cad.recognition.floor.voids import unbounded_voids
from navigation.importers.cad.recognition.layers import LayerRole
from navigation.importers.cad.recognition.linework import sort_lines
from navigation.importers.cad.recognition.roles import Roles, assign_roles
from navigation.importers.cad.recognition.text.tags import Tag, read_tags
from navigation.importers.cad.recognition.text.wording import WINDOW_CODE, Kind, number_pattern
from navigation.importers.features import Use
from navigation.importers.geometry.shapes import closed_up

_USES = {Kind.ROOM: Use.ROOM, Kind.HALLWAY: Use.HALLWAY, Kind.STAIRS: Use.STAIRS, Kind.LIFT: Use.ELEVATOR}
_UNLABELLED = (LayerRole.IGNORED, LayerRole.DOOR, LayerRole.GLAZING)
_HALF_THICKEST_WALL_M = 0.6
_OUTER_WALL_M = 0.2


def recognise(drawing: Drawing, roles: Mapping[str, LayerRole] = MappingProxyType({})) -> FloorPlan:
    """`roles` are staff's choices for layers, which overrule the guesses."""
    assigned = assign_roles(drawing, roles)
    linework = sort_lines(drawing, assigned)
    tags = read_tags(
        [t for t in drawing.texts if assigned.known.get(t.layer) not in _UNLABELLED], linework.walls
    )
    plan = FloorPlan(layer_roles=_all_roles(drawing, assigned, tags))
    if not len(linework.barriers) and not linework.outlines:
        return plan
    layout = lay_out(linework, tags)
    settle(layout, linework.walls)
    windows = [Point(text.at) for text in drawing.texts if WINDOW_CODE.fullmatch(text.text)]
    ways = choose_ways(layout.links, linework, windows)
    plan.doors = ways.doors
    plan.rooms = [
        Room(zone.shape, _USES[zone.kind], label_of(zone), zone in ways.open_zones)
        for zone in layout.zones
        if zone.is_floor and zone.kind
    ]
    plan.voids = [zone.shape for zone in layout.zones if zone.kind in (Kind.VOID, Kind.SHAFT)]
    plan.walls = [*linework.barriers.merged(), *ways.closed]
    plan.outline = _outline([room.shape for room in plan.rooms])
    plan.lost_numbers = _lost_numbers(tags, plan)
    if plan.lost_numbers:
        plan.warnings.append(
            f"有些房间号不在任何围合的房间里，没有导入（{count_and_examples(plan.lost_numbers)}）。"
        )
    if ways.has_bare_openings and not linework.doors:
        plan.warnings.append("图上没有画门，门的图层可能已关闭。墙上通向走廊的洞口都按门处理。")
    if unbounded := unbounded_voids(plan.voids, tags):
        plan.warnings.append(
            f"有些上空或下空没有画出边界，只避开了文字所在的位置，请核对（{count_and_examples(unbounded)}）。"
        )
    return plan


def _all_roles(drawing: Drawing, roles: Roles, tags: list[Tag]) -> dict[str, LayerRole]:
    layers = {stroke.layer for stroke in drawing.strokes} | {text.layer for text in drawing.texts}
    guessed = dict.fromkeys(sorted(layers), LayerRole.IGNORED) | {tag.layer: LayerRole.LABEL for tag in tags}
    return guessed | dict.fromkeys(roles.mixed_walls, LayerRole.WALL) | roles.known


def _outline(floors: list[Polygon]) -> BaseGeometry:
    whole = closed_up([Polygon(floor.exterior).simplify(0.1) for floor in floors], _HALF_THICKEST_WALL_M)
    filled = shapely.union_all([Polygon(part.exterior) for part in polygons(whole)])
    return filled.buffer(_OUTER_WALL_M, join_style="mitre", mitre_limit=2).simplify(0.05)


def _lost_numbers(tags: list[Tag], plan: FloorPlan) -> list[str]:
    found = {number for room in plan.rooms for number in (room.label.number, *room.label.aliases)}
    written = {tag.number for tag in tags if tag.kind == Kind.ROOM and tag.number}
    patterns = set(map(number_pattern, found))
    if not any(room.use == Use.ROOM for room in plan.rooms):
        return sorted(written - found)
    return sorted(number for number in written - found if number_pattern(number) in patterns)
