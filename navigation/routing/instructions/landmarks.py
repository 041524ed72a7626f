"""The buildings and places that can be seen from the ways outdoors. All is worked out when first asked."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.routing.graph import CLIMBING, Node
from navigation.routing.instructions.steps import Compass, Mark, Passing
from navigation.routing.instructions.stretches import compass
from navigation.routing.overlay import Overlay
from spaces.places import OUTSIDE, Place, SpaceType

BUILDING_SEEN_M = 30
SPOT_SEEN_M = 15
# A door further than this from its building's outline is on no side of it.
_ON_WALL_M = 3
# How a map import begins the names that it makes up. No sign shows them.
MADE_UP_NAME = "未命名"
_TOO_SMALL = frozenset({"vending_machine", "drinking_water", "atm", "printer", *CLIMBING})

_Step = tuple[Node, Node]


class Outline(NamedTuple):
    place: Place
    wkt: str


class Landmark(NamedTuple):
    mark: Mark
    audiences: frozenset[str]


class Sighting(NamedTuple):
    """A landmark beside a way."""

    off_m: float
    along_m: float
    passing: Passing
    audiences: frozenset[str]


class _Index(NamedTuple):
    tree: shapely.STRtree
    landmarks: list[Landmark | None]
    """None for what only blocks the view."""
    seen_from_m: np.ndarray
    is_solid: np.ndarray
    middles: np.ndarray
    outlines: dict[int, BaseGeometry]
    """By the building's part."""


class Landmarks:
    """Not filtered by role: each comes with the audiences that it needs."""

    def __init__(self, overlay: Overlay, outlines: Mapping[int, Sequence[Outline]]) -> None:
        self._overlay, self._outlines = overlay, outlines
        self._along: dict[_Step, tuple[Sighting, ...]] = {}
        self._around: dict[int, list[Landmark]] = {}
        self._sides: dict[int, Compass] = {}

    def along(self, nodes: Sequence[Node]) -> list[tuple[Sighting, ...]]:
        """For each step from one node to the next."""
        try:
            return list(map(self._along.__getitem__, pairwise(nodes)))
        except KeyError:
            seen = self.survey([step for step in pairwise(nodes) if step not in self._along])
        return [seen[step] if step in seen else self._along[step] for step in pairwise(nodes)]

    def survey(self, steps: Sequence[_Step]) -> dict[_Step, tuple[Sighting, ...]]:
        """Works out and keeps what is seen on these steps. Many at once take hardly longer than one."""
        seen = dict(zip(steps, map(tuple, self._sight([(a.point, b.point) for a, b in steps])), strict=True))
        # A spot on a path is made for one request.
        self._along.update(((a, b), found) for (a, b), found in seen.items() if min(a.pk, b.pk) >= 0)
        return seen

    def around(self, node: Node) -> list[Landmark]:
        """Nearest first."""
        if (found := self._around.get(node.pk)) is None:
            index, at = self._index, shapely.Point(node.point.real, node.point.imag)
            near = index.tree.query(at, "dwithin", BUILDING_SEEN_M)
            lines = shapely.shortest_line(at, index.tree.geometries[near])
            seen = self._in_view(lines, near)
            ranked = sorted(zip(shapely.length(lines[seen]).tolist(), near[seen].tolist(), strict=True))
            found = self._around[node.pk] = [it for _, number in ranked if (it := index.landmarks[number])]
        return found

    def side_of(self, node: Node) -> Compass:
        """The way that the wall faces there. Nothing in a courtyard or recess, where that would mislead."""
        if node.pk >= 0 and node.pk not in self._sides:
            outline = self._index.outlines.get(node.storey.part)
            self._sides[node.pk] = _side(outline, node.point) if outline else ""
        return self._sides.get(node.pk, "")

    def _sight(self, steps: Sequence[tuple[complex, complex]]) -> list[list[Sighting]]:
        index, ends = self._index, np.array(steps)
        found: list[list[Sighting]] = [[] for _ in steps]
        lines = shapely.linestrings(np.stack([ends.real, ends.imag], axis=-1))
        step, near = index.tree.query(lines, "dwithin", BUILDING_SEEN_M)
        start, line = ends[step, 0], ends[step, 1] - ends[step, 0]
        heading = np.exp(1j * np.angle(line))
        ahead = ((index.middles[near] - start) / heading).real
        abreast = (ahead >= 0) & (ahead < abs(line))
        step, near, start, heading, ahead = (it[abreast] for it in (step, near, start, heading, ahead))
        feet = start + heading * ahead
        views = shapely.shortest_line(shapely.points(feet.real, feet.imag), index.tree.geometries[near])
        walls = shapely.get_coordinates(views)[1::2] @ np.array([1, 1j])
        for row in np.flatnonzero(self._in_view(views, near)).tolist():
            if landmark := index.landmarks[near[row]]:
                aside = complex((walls[row] - feet[row]) / heading[row])
                if abs(aside.imag) >= abs(aside.real):
                    passing = Passing(
                        "left" if aside.imag > 0 else "right" if aside else "through", landmark.mark
                    )
                    found[step[row]].append(
                        Sighting(abs(aside), float(ahead[row]), passing, landmark.audiences)
                    )
        return found

    def _in_view(self, lines: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Whether each line to a landmark is short enough, and passes through no other building."""
        index = self._index
        seen = shapely.length(lines) <= index.seen_from_m[targets]
        line, crossed = index.tree.query(lines, "crosses")
        seen[line[index.is_solid[crossed] & (crossed != targets[line])]] = False
        return seen

    @cached_property
    def _index(self) -> _Index:
        drawn = [
            outline
            for part, outlines in self._outlines.items()
            for outline in outlines
            if part == OUTSIDE or outline.place.type == SpaceType.BUILDING
        ]
        things = [(_landmark(place), shape, place.part) for place, shape in shapes_of(drawn)]
        outlines = {part: shape for _, shape, part in things if part != OUTSIDE}
        outlined = {outline.place.space_id for outline in drawn}
        is_solid = [part != OUTSIDE for _, _, part in things]
        things += self._undrawn(outlines, outlined)
        shapes = np.array([shape for _, shape, _ in things], dtype=object)
        return _Index(
            shapely.STRtree(shapes),
            [landmark for landmark, _, _ in things],
            np.where(shapely.area(shapes) > 0, BUILDING_SEEN_M, SPOT_SEEN_M),
            np.array(is_solid + [False] * (len(things) - len(is_solid)), dtype=bool),
            shapely.get_coordinates(shapely.centroid(shapes)) @ np.array([1, 1j]),
            outlines,
        )

    def _undrawn(
        self, outlines: Mapping[int, BaseGeometry], outlined: set[str]
    ) -> Iterable[tuple[Landmark | None, BaseGeometry, int]]:
        """With no outline, a place is seen at its POI and a building at its doors."""
        for key, part in self._overlay.parts.items():
            if key == OUTSIDE:
                for node in part.vertices[: len(part.index)]:
                    if node.place and node.place.space_id not in outlined and (it := _landmark(node.place)):
                        yield Landmark(it.mark, node.audiences), _point(node), key
            elif key not in outlines:
                for door in dict.fromkeys(port.node for port in part.ports if not port.node.storey.level):
                    if not door.storey.building.startswith(MADE_UP_NAME):
                        mark = Mark("building", door.storey.building, door.storey)
                        yield Landmark(mark, door.audiences), _point(door), key


def shapes_of(outlines: Sequence[Outline]) -> list[tuple[Place, BaseGeometry]]:
    """Staff may store an outline that crosses itself."""
    shapes = shapely.from_wkt([outline.wkt for outline in outlines], on_invalid="ignore")
    valid = shapely.make_valid(shapes, method="structure", keep_collapsed=False)
    return [(it.place, shape) for it, shape in zip(outlines, valid, strict=True) if shape and shape.area]


def _landmark(place: Place) -> Landmark | None:
    if not place.own_name or place.name.startswith(MADE_UP_NAME) or place.category in _TOO_SMALL:
        return None
    mark = Mark(
        "building" if place.type == SpaceType.BUILDING else "place", place.name, space_id=place.space_id
    )
    return Landmark(mark, place.audiences)


def _point(node: Node) -> shapely.Point:
    return shapely.Point(node.point.real, node.point.imag)


def _side(outline: BaseGeometry, at: complex) -> Compass:
    spot = shapely.Point(at.real, at.imag)
    ring = min(shapely.get_rings(shapely.get_parts(shapely.orient_polygons(outline))), key=spot.distance)
    if ring.distance(spot) > _ON_WALL_M:
        return ""
    here = ring.project(spot)
    before, after = (ring.interpolate((here + off) % ring.length) for off in (-_ON_WALL_M, _ON_WALL_M))
    # The building is on the left of an oriented ring.
    outward = complex(after.x - before.x, after.y - before.y) * -1j
    middle = outline.centroid
    faces_away = (outward.conjugate() * (at - complex(middle.x, middle.y))).real > 0
    return compass(outward) if faces_away else ""
