"""Splits a sheet into figures: groups of lines that lie together, such as a plan, a wing or a legend."""

from dataclasses import dataclass, field

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.drawing import Text
from navigation.importers.cad.sheet.linework import Flags, Floats, Linework
from navigation.importers.geometry.components import lowest_linked

# Lines in the same cell or in neighbouring ones lie together. All lengths are in metres.
CELL = 1.25
LONGEST_WALL = 400.0
# Layers are trusted to tell the building from the rest when this share of the lines is on layers of walls.
WALL_SHARE = 0.03
MOST_LABELS_IN_A_ROOM = 6
SMALLEST_ROOM, NARROWEST_ROOM = 9.0, 2.0


@dataclass(eq=False)
class Figure:
    hull: BaseGeometry
    length: float
    """Of all its lines."""
    segments: int
    has_walls: bool
    leaves: list[float] = field(default_factory=list)
    """The radius of each door's swing."""
    texts: list[Text] = field(default_factory=list)
    """Those inside its hull."""

    @property
    def swings(self) -> int:
        return len(self.leaves)

    @property
    def could_hold_rooms(self) -> bool:
        area, around = self.hull.area, self.hull.length
        is_roomy = area >= SMALLEST_ROOM and 4 * area / around >= NARROWEST_ROOM
        return is_roomy and self.segments >= 4 and self.length >= 0.7 * around


def find_figures(lines: Linework, unit: float, texts: list[Text], is_frame: Flags) -> list[Figure]:
    is_usable = ~is_frame & lines.is_solid & (lines.lengths * unit <= LONGEST_WALL)
    places = np.asarray(shapely.points(np.array([text.at for text in texts]).reshape(-1, 2)))
    if lines.lengths[is_usable & lines.is_wall].sum() > WALL_SHARE * lines.lengths[is_usable].sum():
        chosen = is_usable & (lines.is_building | _is_room_outline(lines, unit, places))
        figures = _figures(lines, unit, chosen, texts, places)
        roomy = [figure for figure in figures if figure.could_hold_rooms]
        if roomy and sum(figure.swings for figure in roomy) >= len(lines.swings) / 2:
            return figures
    return _figures(lines, unit, is_usable, texts, places)


def _is_room_outline(lines: Linework, unit: float, labels: NDArray[np.object_]) -> Flags:
    """Rooms may be closed lines around their labels, on a layer of any name."""
    is_ring = np.array(
        [len(s.points) > 4 and s.points[0] == s.points[-1] and not s.arc for s in lines.strokes]
    )
    in_ring = is_ring[lines.stroke_of_point]
    strokes, indices = np.unique(lines.stroke_of_point[in_ring], return_inverse=True)
    if len(strokes):
        areas = shapely.polygons(shapely.linearrings(lines.points[in_ring] * unit, indices=indices))
        counts = np.bincount(shapely.STRtree(labels).query(areas, "intersects")[0], minlength=len(strokes))
        is_ring[strokes] = (counts > 0) & (counts <= MOST_LABELS_IN_A_ROOM)
    return is_ring[lines.stroke_of]


def _figures(
    lines: Linework, unit: float, chosen: Flags, texts: list[Text], places: NDArray[np.object_]
) -> list[Figure]:
    if not chosen.any():
        return []
    starts, ends, lengths = (
        lines.starts[chosen] * unit,
        lines.ends[chosen] * unit,
        lines.lengths[chosen] * unit,
    )
    groups = _groups(starts, ends, lengths)
    order = np.argsort(groups, kind="stable")
    corners = np.stack([starts[order], ends[order]], axis=1).reshape(-1, 2)
    hulls = np.asarray(shapely.convex_hull(shapely.linestrings(corners, indices=np.repeat(groups[order], 2))))
    measures = (
        np.bincount(groups, lengths),
        np.bincount(groups),
        np.bincount(groups, lines.is_wall[chosen]) > 0,
    )
    figures = [Figure(*each) for each in zip(hulls, *(each.tolist() for each in measures), strict=True)]
    tree = shapely.STRtree(hulls)
    for swing, index in tree.query(shapely.points(lines.swings[:, :2] * unit), "dwithin", CELL / 2).T:
        figures[index].leaves.append(lines.swings[swing, 2] * unit)
    for text, index in tree.query(places, "intersects").T:
        figures[index].texts.append(texts[text])
    return figures


def _groups(starts: Floats, ends: Floats, lengths: Floats) -> NDArray[np.int_]:
    """Numbers the figures from 0, and gives each segment's."""
    counts = np.ceil(lengths / CELL).astype(int) + 1
    firsts = np.cumsum(counts) - counts
    segment = np.repeat(np.arange(len(counts)), counts)
    shares = (np.arange(len(segment)) - firsts[segment]) / (counts[segment] - 1)
    samples = starts[segment] + (ends - starts)[segment] * shares[:, None]
    # Complex numbers sort by column and then by row, however far apart the cells are.
    cells, cell_of = np.unique(np.floor(samples / CELL) @ [1, 1j], return_inverse=True)
    links = []
    for step in (0, 1j, 1 - 1j, 1, 1 + 1j):
        found = np.minimum(np.searchsorted(cells, cells + step), len(cells) - 1)
        own = np.flatnonzero(cells[found] == cells + step)
        links.append(np.stack([own, found[own]]))
    labels = lowest_linked(len(cells), np.hstack(links))[cell_of[firsts]]
    return np.unique(labels, return_inverse=True)[1]
