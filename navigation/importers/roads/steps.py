"""The straight steps of the roads on the ground, and the cutting of pieces out of them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import shapely

from navigation.importers.features import GROUND, XY, Levels, Line, MapFeatures
from navigation.importers.graph.network import via

Vertex = tuple[str, XY]

# A piece begins this far before a wall and ends this far behind it.
MARGIN_M = 1.5
_SHORTEST_PIECE_M = 0.5


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    line: Line
    index: int

    @property
    def ends(self) -> tuple[Vertex, ...]:
        return self.line.vertices[self.index : self.index + 2]

    @property
    def shape(self) -> shapely.LineString:
        return shapely.LineString([at for _, at in self.ends])

    @property
    def length(self) -> float:
        return math.dist(*(at for _, at in self.ends))

    def vertex(self, metres: float) -> Vertex:
        if metres < _SHORTEST_PIECE_M or metres > self.length - _SHORTEST_PIECE_M:
            return self.ends[metres > self.length / 2]
        x, y = self.shape.interpolate(metres).coords[0]
        return via((x, y))


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """Of a step, in metres from its start."""

    step: Step
    start: float
    end: float

    @property
    def ends(self) -> tuple[Vertex, Vertex]:
        """With the margin."""
        return self.step.vertex(self.start - MARGIN_M), self.step.vertex(self.end + MARGIN_M)


def ground_steps(features: MapFeatures, also_on: Levels = ()) -> list[Step]:
    """A way of no stated level is not on the ground where it meets a door or a way on another floor."""
    stated: dict[str, set[float]] = defaultdict(set)
    for door in features.doors:
        stated[door.id].update(door.levels)
    for line in features.lines:
        for vertex, _ in line.vertices if line.levels else ():
            stated[vertex].update(line.levels)
    elsewhere = {vertex for vertex, levels in stated.items() if levels and GROUND not in levels}
    return [
        Step(line, index)
        for line in features.lines
        if line.levels in ((), also_on) and not line.off_ground
        for index, (start, end) in enumerate(pairwise(line.vertices))
        if start[1] != end[1] and not elsewhere & {start[0], end[0]}
    ]


def meeting(steps: list[Step], tree: shapely.STRtree, within: float) -> dict[Step, list[int]]:
    """The steps that come near any of the tree's shapes, each with the indexes of those."""
    found = defaultdict(list)
    if steps:
        shapes = shapely.linestrings([[at for _, at in step.ends] for step in steps])
        for step, shape in sorted(tree.query(shapes, "dwithin", within).T.tolist()):
            found[steps[step]].append(shape)
    return found


def pieces_of(step: Step, stretches: Iterable[tuple[float, float]]) -> list[Piece]:
    """Stretches whose margins would meet make one piece."""
    pieces: list[Piece] = []
    for start, end in sorted(stretches):
        if pieces and start - pieces[-1].end < 2 * MARGIN_M + _SHORTEST_PIECE_M:
            pieces[-1] = replace(pieces[-1], end=max(end, pieces[-1].end))
        else:
            pieces.append(Piece(step, start, end))
    return pieces


def recut(lines: list[Line], fates: Mapping[Piece, str | None]) -> list[Line]:
    """Each piece becomes a line of its own, inferred for the reason given, or with none is left out."""
    by_step: dict[tuple[int, int], list[Piece]] = defaultdict(list)
    for piece in sorted(fates, key=lambda piece: piece.start):
        by_step[id(piece.step.line), piece.step.index].append(piece)
    touched = {line for line, _ in by_step}

    def stretches(line: Line) -> Iterator[tuple[str | None, Vertex, Vertex]]:
        for index, (start, end) in enumerate(pairwise(line.vertices)):
            for piece in by_step.get((id(line), index), ()):
                yield line.inferred, start, piece.ends[0]
                yield fates[piece], *piece.ends
                start = piece.ends[1]
            yield line.inferred, start, end

    def parts(line: Line) -> Iterator[Line]:
        for fate, run in groupby((s for s in stretches(line) if s[1] != s[2]), key=lambda s: s[0]):
            if fate is not None:
                _, starts, ends = zip(*run, strict=True)
                yield replace(line, vertices=(starts[0], *ends), inferred=fate)

    return [part for line in lines for part in (parts(line) if id(line) in touched else [line])]
