"""Stretches of floor while it is being worked out what they are, and the ways between them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.recognition.symbols.segments import Array, Segments
from navigation.importers.cad.recognition.text.tags import Tag
from navigation.importers.cad.recognition.text.wording import Kind

NARROWEST_OPENING_M = 0.62
_PROBES_M = (0.06, 0.15, 0.3, 0.45, 0.6, 0.9)


@dataclass(eq=False, slots=True)
class Zone:
    shape: Polygon
    kind: Kind | None = None
    tags: list[Tag] = field(default_factory=list)
    is_outside: bool = False

    @property
    def is_floor(self) -> bool:
        return not self.is_outside and self.kind not in (Kind.VOID, Kind.SHAFT)


class Way(Enum):
    DOOR = auto()
    STEP = auto()
    """The end of a flight that stands in the open."""
    LANDING = auto()
    """Any end of such a flight. It is no way, but a dead end beyond it belongs to the stairs."""
    GAP = auto()
    """Nothing is drawn there."""
    OUTLINE = auto()
    """Only a room's outline is drawn there."""
    FRONT = auto()
    """The open side of a gallery or a foyer."""


@dataclass(eq=False, slots=True)
class Link:
    line: LineString
    way: Way
    sides: tuple[Zone, Zone]

    @property
    def is_passable(self) -> bool:
        return self.way != Way.GAP or self.line.length >= NARROWEST_OPENING_M

    def beyond(self, zone: Zone) -> Zone:
        return self.sides[self.sides[0] is zone]


class ZoneIndex:
    def __init__(self, zones: Sequence[Zone]) -> None:
        self.zones = zones
        self._tree = shapely.STRtree([zone.shape for zone in zones])
        shapely.prepare(self._tree.geometries)

    def at(self, point: Point) -> Zone | None:
        return next(
            (self.zones[i] for i in self._tree.query(point) if self.zones[i].shape.intersects(point)), None
        )

    def near(self, shape: BaseGeometry, within: float) -> list[Zone]:
        """Nearest first."""
        west, south, east, north = shape.bounds
        box = shapely.box(west - within, south - within, east + within, north + within)
        around = (self.zones[i] for i in sorted(self._tree.query(box)))
        found = [zone for zone in around if shapely.dwithin(zone.shape, shape, within)]
        return sorted(found, key=lambda zone: zone.shape.distance(shape)) if len(found) > 1 else found

    def overlaps(self, shapes: Array) -> tuple[Array, Array]:
        """For each piece that one of the shapes shares with a zone, the shape's index and the piece."""
        found = self._tree.query(shapes)
        shape, zone = found[:, np.lexsort(found[::-1])]
        is_hit = shapely.intersects(self._tree.geometries[zone], shapes[shape])
        shape, zone = shape[is_hit], zone[is_hit]
        shared = shapely.intersection(self._tree.geometries[zone], shapes[shape])
        pieces, pair = shapely.get_parts(shared, return_index=True)
        has_area = shapely.area(pieces) > 0
        return shape[pair[has_area]], pieces[has_area]

    def links(self, lines: Iterable[LineString], way: Way, barriers: Segments) -> list[Link]:
        """For those of the lines that have a zone within reach on each side."""
        drawn = np.array(list(lines), dtype=object)
        start, end = (shapely.get_coordinates(shapely.get_point(drawn, index)) for index in (0, -1))
        left = (end - start)[:, ::-1] * (-1, 1) / np.hypot(*(end - start).T)[:, None]
        ones, others = (self._beside((start + end) / 2, left * side, barriers) for side in (1, -1))
        return [
            Link(line, way, (self.zones[one], self.zones[other]))
            for line, one, other in zip(drawn, ones, others, strict=True)
            if min(one, other) >= 0
        ]

    def _beside(self, middles: Array, headings: Array, barriers: Segments) -> Array:
        """The index of the first zone in each heading, or -1 where there is none or a barrier comes first."""
        found, ends = np.full(len(middles), -1), middles.copy()
        for metres in _PROBES_M:
            sought = np.flatnonzero(found < 0)
            ends[sought] = middles[sought] + headings[sought] * metres
            probe, zone = self._tree.query(shapely.points(ends[sought]))
            is_in = shapely.intersects_xy(self._tree.geometries[zone], *ends[sought[probe]].T)
            hit, first = np.unique(probe[is_in], return_index=True)
            found[sought[hit]] = zone[is_in][first]
        steps = shapely.linestrings(np.stack([middles + headings * _PROBES_M[0] / 2, ends], axis=1))
        found[barriers.tree.query(steps, "intersects")[0]] = -1
        return found


def links_by_zone(links: Iterable[Link]) -> dict[Zone, list[Link]]:
    found = defaultdict(list)
    for link in links:
        if link.sides[0] is not link.sides[1]:
            for zone in link.sides:
                found[zone].append(link)
    return found
