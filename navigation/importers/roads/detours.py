"""Leads a road round the building that it is drawn through."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise

import networkx as nx

from navigation.importers.features import Access, Line, MapFeatures
from navigation.importers.graph.network import INFERRED_OPENING, INFERRED_WAY_ROUND, via
from navigation.importers.graph.obstacles import Obstacles
from navigation.importers.graph.open_air import Surroundings
from navigation.importers.roads.intrusions import Intrusion, intrusions
from navigation.importers.roads.steps import Piece, Vertex, recut

# Beyond this, the way round says more about the ground than the map does.
LONGEST_DETOUR_M = 60.0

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
        ways = list(_ways_round(intrusion.mouths, obstacles))
        like = _stand_in(intrusion)
        detours += [replace(like, vertices=ends) for way in ways for ends in pairwise(way)]
        if len(intrusion.mouths) > 1:
            warnings.append(_warning(intrusion, is_led_round=len(ways) == len(intrusion.mouths) - 1))
    return replace(
        features,
        lines=[*recut(features.lines, fates), *detours],
        warnings=[*features.warnings, *dict.fromkeys(warnings)],
    )


def _ways_round(mouths: list[Vertex], obstacles: Obstacles) -> Iterator[list[Vertex]]:
    """The fewest that join the mouths, nearest first."""
    joined: nx.utils.UnionFind = nx.utils.UnionFind()
    for start, end in sorted(combinations(mouths, 2), key=lambda pair: math.dist(pair[0][1], pair[1][1])):
        if joined[start] != joined[end]:
            longest = math.dist(start[1], end[1]) + LONGEST_DETOUR_M
            if (corners := obstacles.way_round(start[1], end[1], longest)) is not None:
                joined.union(start, end)
                yield [start, *map(via, corners), end]


def _stand_in(intrusion: Intrusion) -> Line:
    """Where several roads meet, each keeps its own restrictions on its way to the building."""
    lines = [piece.step.line for piece in intrusion.pieces]
    has_steps = any(line.kind in ("stairs", "escalator") for line in lines)
    return Line(
        id=lines[0].id,
        kind="stairs" if has_steps else "walk",
        vertices=(),
        name=lines[0].name if len({line.name for line in lines}) == 1 else "",
        access=Access(
            private=all(line.access.private for line in lines),
            wheelchair=all(line.access.wheelchair for line in lines),
        ),
        inferred=INFERRED_WAY_ROUND,
    )


def _warning(intrusion: Intrusion, *, is_led_round: bool) -> str:
    roads = "、".join(dict.fromkeys(piece.step.line.id for piece in intrusion.pieces))
    done = "已改为绕楼而行，请核对" if is_led_round else "附近绕不过去，穿楼的一段已跳过"
    return f"{roads} 在没有门的地方穿过{intrusion.building or '一栋无名建筑'}，{done}。{_WHAT_TO_DO}"
