"""Leads a road round the building that it is drawn through."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import combinations, pairwise

import networkx as nx

from navigation.importers.features import Access, Line, MapFeatures
from navigation.importers.geometry.components import Groups
from navigation.importers.graph.network import INFERRED_OPENING, INFERRED_WAY_ROUND, via
from navigation.importers.graph.outdoors.obstacles import Obstacles
from navigation.importers.graph.outdoors.outdoor_paths import Surroundings
from navigation.importers.roads.intrusions import Intrusion, intrusions
from navigation.importers.roads.steps import Piece, Vertex, recut
from navigation.routing.graph import STEPPED
from spaces.details.hours import common_hours

# Detour limits, tried in order since the short one is faster. A longer detour would be guesswork.
_DETOURS_M = (40.0, 150.0)

_WHAT_TO_DO = "若那里确有过街楼或门洞，请在地图上给这一段标 tunnel=building_passage，或在“地图编辑”里补画。"


def with_detours(features: MapFeatures, around: Surroundings) -> MapFeatures:
    """An untagged archway and a road that is drawn astray look the same, so neither is walked through."""
    found = [intrusion for intrusion in intrusions(features, around) if intrusion.through_walls]
    if not found:
        return features
    obstacles = Obstacles(features, around.outlines)
    fates: dict[Piece, str | None] = {}
    detours, warnings = [], []
    for intrusion in found:
        if intrusion.leads_in:
            fates.update(dict.fromkeys(intrusion.through_walls, INFERRED_OPENING))
            continue
        fates.update(dict.fromkeys(intrusion.pieces))
        ways = list(_ways_round(intrusion, obstacles))
        detours += [replace(way, vertices=ends) for way in ways for ends in pairwise(way.vertices)]
        if len(intrusion.mouths) > 1:
            warnings.append(_warning(intrusion, is_led_round=len(ways) == len(intrusion.mouths) - 1))
    return replace(
        features,
        lines=[*recut(features.lines, fates), *detours],
        warnings=[*features.warnings, *dict.fromkeys(warnings)],
    )


def _ways_round(intrusion: Intrusion, obstacles: Obstacles) -> Iterator[Line]:
    """The fewest detours that join the roads' entry points: step-free pairs first, then the nearest."""
    inside: nx.Graph = nx.Graph()
    for piece in intrusion.pieces:
        inside.add_edge(*piece.ends, line=piece.step.line, weight=_has_steps(piece.step.line))
    likes = [_stand_in(inside, start, end) for start, end in combinations(intrusion.mouths, 2)]
    joined = Groups[Vertex]()
    for like in sorted(likes, key=lambda like: (_has_steps(like), math.dist(*like.course))):
        start, end = like.vertices
        for detour in _DETOURS_M if joined[start] != joined[end] else ():
            if (
                corners := obstacles.way_round(start[1], end[1], math.dist(*like.course) + detour)
            ) is not None:
                joined.join(start, end)
                yield replace(like, vertices=(start, *map(via, corners), end))
                break


def _stand_in(inside: nx.Graph, start: Vertex, end: Vertex) -> Line:
    """One line in place of the roads between two entry points.

    A private road stays private on its own stretch up to the building.
    """
    lines = [inside.edges[ends]["line"] for ends in pairwise(nx.shortest_path(inside, start, end, "weight"))]
    return Line(
        id=lines[0].id,
        kind="stairs" if any(line.kind in STEPPED for line in lines) else "walk",
        vertices=(start, end),
        name=lines[0].name if len({line.name for line in lines}) == 1 else "",
        access=Access(
            private=all(line.access.private for line in lines),
            wheelchair=all(line.access.wheelchair for line in lines),
            hours=reduce(common_hours, (line.access.hours for line in lines)),
        ),
        inferred=INFERRED_WAY_ROUND,
    )


def _has_steps(line: Line) -> bool:
    return line.kind in STEPPED or not line.access.wheelchair


def _warning(intrusion: Intrusion, *, is_led_round: bool) -> str:
    roads = "、".join(dict.fromkeys(piece.step.line.id for piece in intrusion.pieces))
    done = "已改为绕楼而行，请核对" if is_led_round else "附近绕不过去，穿楼的一段已跳过"
    return f"{roads} 在没有门的地方穿过{intrusion.building or '一栋无名建筑'}，{done}。{_WHAT_TO_DO}"
