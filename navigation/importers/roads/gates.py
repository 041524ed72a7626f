"""Opens the fences at their gates, and wherever a road is drawn through one."""

from dataclasses import replace

import shapely

from navigation.importers.features import GROUND, Access, MapFeatures
from navigation.importers.graph.network import INFERRED_OPENING
from navigation.importers.roads.steps import Piece, ground_steps, meeting, pieces_of, recut

_HALF_GATE_M = 1.2
# A gate is often a node of the road that is drawn just off the fence.
GATE_OFF_FENCE_M = 2.0
_SAME_NODE_M = 0.05


def with_gates(features: MapFeatures) -> MapFeatures:
    """A road that crosses a fence with neither a gate nor a common node is taken to have a gate there."""
    features = _with_shut_gates_set_apart(features)
    if not features.fences:
        return features
    fences = shapely.STRtree(features.fences)
    doors = [door for door in features.doors if GROUND in (door.levels or (GROUND,))]
    gates = shapely.STRtree([shapely.Point(door.at) for door in doors])
    is_shut = [door.access.private or door.role == "emergency" for door in doors]
    gaps = [gate for gate, shut in zip(gates.geometries, is_shut, strict=True) if not shut]
    fates: dict[Piece, str | None] = {}
    for step, found in meeting(ground_steps(features, (GROUND,)), fences, _SAME_NODE_M).items():
        fence, shape, unmapped = shapely.union_all(fences.geometries[found]), step.shape, []
        nodes = shapely.extract_unique_points(fence).buffer(_SAME_NODE_M).intersection(shape.boundary)
        for crossing in shapely.get_parts(shape.intersection(fence)):
            if crossing.geom_type != "Point":
                continue
            near = gates.query(crossing, "dwithin", GATE_OFF_FENCE_M).tolist()
            if not (step.line.access.private or any(is_shut[gate] for gate in near)):
                gaps.append(crossing)
            if not (near or nodes.dwithin(crossing, _SAME_NODE_M)):
                unmapped.append((shape.project(crossing),) * 2)
        fates.update(dict.fromkeys(pieces_of(step, unmapped), INFERRED_OPENING))
    open_at = shapely.STRtree(gaps)

    def opened(fence: shapely.Geometry) -> shapely.Geometry:
        near = open_at.geometries[open_at.query(fence, "dwithin", _HALF_GATE_M)]
        return shapely.difference(fence, shapely.union_all(shapely.buffer(near, _HALF_GATE_M)))

    left = [part for part in shapely.get_parts(list(map(opened, features.fences))) if not part.is_empty]
    return replace(features, fences=left, lines=recut(features.lines, fates))


def _with_shut_gates_set_apart(features: MapFeatures) -> MapFeatures:
    """A gate restricts the paths that end at it. Buildings along the road may still join the rest."""
    shut = {
        door.id for door in features.doors if door.access != Access() and not (door.levels or door.is_way_in)
    }
    fates: dict[Piece, str | None] = {}
    for step in ground_steps(features) if shut else ():
        ends = zip(step.ends, (0, step.length), strict=True)
        at_gates = [(metres, metres) for (vertex, _), metres in ends if vertex in shut]
        fates.update(dict.fromkeys(pieces_of(step, at_gates), step.line.inferred))
    return replace(features, lines=recut(features.lines, fates))
