"""Makes kerbs, stiles and gates restrict the few metres of way that pass them, and no more."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby, pairwise

import shapely

from navigation.importers.features import GROUND, Access, Line, MapFeatures
from navigation.importers.graph.line_levels import is_flat
from navigation.importers.graph.network import Network
from navigation.importers.roads.gates import GATE_OFF_FENCE_M
from navigation.importers.roads.steps import MARGIN_M, Step, Vertex


def cut_at_barriers(line: Line, barriers: Mapping[str, Access]) -> Iterator[Line]:
    """`barriers` is by vertex. Buildings along the way may then join the rest of it."""
    met = [barriers[vertex] for vertex, _ in line.vertices if vertex in barriers]
    if not met or not is_flat(line):
        for access in met:
            line = replace(line, access=line.access & access)
        yield line
        return
    for access, run in groupby(_stretches(line, barriers), key=lambda stretch: stretch[0]):
        _, starts, ends = zip(*run, strict=True)
        yield replace(line, vertices=(starts[0], *ends), access=line.access & access)


def _stretches(line: Line, barriers: Mapping[str, Access]) -> Iterator[tuple[Access, Vertex, Vertex]]:
    for index, (start, end) in enumerate(pairwise(line.vertices)):
        step, stops = Step(line, index), [start]
        if step.length > 3 * MARGIN_M:
            margins = ((start, MARGIN_M), (end, step.length - MARGIN_M))
            stops += [step.vertex(metres) for (vertex, _), metres in margins if vertex in barriers]
        for one, other in pairwise([*stops, end]):
            yield barriers.get(one[0], Access()) & barriers.get(other[0], Access()), one, other


def restrict_ways_through_gates(features: MapFeatures, network: Network) -> None:
    """A path may pass a gate in a fence without its node: one that is inferred, or a walk across a square.

    `features` has the fences as they are drawn, before their gates are opened.
    """
    gates = [door for door in features.doors if GROUND in (door.levels or (GROUND,))]
    if not features.fences or all(gate.access.wheelchair and not gate.access.hours for gate in gates):
        return
    fences = shapely.STRtree(features.fences)
    tree = shapely.STRtree([shapely.Point(gate.at) for gate in gates])
    for key, edge in network.edges.items():
        ends = [network.points[edge.start], network.points[edge.end]]
        if edge.off_ground or any(end.level != GROUND for end in ends):
            continue
        step = shapely.LineString([end.at for end in ends])
        for fence in fences.geometries[fences.query(step, "intersects")]:
            for crossing in shapely.get_parts(step.intersection(fence)):
                for index in tree.query_nearest(crossing, GATE_OFF_FENCE_M)[:1]:
                    access = network.edges[key].access & replace(gates[index].access, private=False)
                    network.edges[key] = replace(edge, access=access)
