"""Sorts a drawing's lines into what stands in the way, and the symbols of doors, stairs, lifts and holes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import LineString, MultiLineString, MultiPoint, Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.drawing import Drawing, Stroke
from navigation.importers.cad.recognition.layers import (
    LayerRole,
    holds_only_doors,
    may_hold_doors,
    names_a_door,
)
from navigation.importers.cad.recognition.roles import (
    WALL_THICKNESS_M,
    Roles,
    closed_outlines,
    with_outlines_apart,
)
from navigation.importers.cad.recognition.symbols import doors as door_symbols
from navigation.importers.cad.recognition.symbols.doors import DoorSymbol
from navigation.importers.cad.recognition.symbols.marks import Mark, crosses, folds
from navigation.importers.cad.recognition.symbols.segments import Array, Segments, cross, groups
from navigation.importers.cad.recognition.symbols.stairs import Staircase, find_flights, staircases
from navigation.importers.cad.recognition.text.wording import UP_OR_DOWN

_RAILING_M = (0.015, 0.2)
_LIFT_CAR_M2 = (1.0, 9.0)
_CAR_TO_DOOR_M = 1.0
_LIFT_LEAF_M = 0.7
_THICKEST_COLUMN_M = 1.5
_IN_DOORWAY_M = 0.3
_SILL_M = 0.55


@dataclass(frozen=True)
class Linework:
    walls: Segments
    """Walls and columns."""
    barriers: Segments
    """Those, and glazing and railings, without what is drawn across a door."""
    faint: Segments
    """Lines that may be anything. They bound a void where nothing else does."""
    door_lines: Segments
    """What is drawn of doors without being a known symbol."""
    doors: list[DoorSymbol]
    stairs: list[Staircase]
    cars: list[BaseGeometry]
    holes: list[Mark]
    doubtful_holes: list[Mark]
    """Dashed, as a hole in the ceiling is, or on a layer that may hold anything."""
    outlines: list[Polygon]
    arrows: shapely.STRtree
    """Where 上 or 下 is written."""


def sort_lines(drawing: Drawing, roles: Roles) -> Linework:
    skipped = (LayerRole.IGNORED, LayerRole.LABEL)
    strokes = [stroke for stroke in drawing.strokes if roles.known.get(stroke.layer) not in skipped]
    arrows = shapely.STRtree([shapely.Point(t.at) for t in drawing.texts if UP_OR_DOWN.fullmatch(t.text)])
    return _Sorter(*with_outlines_apart(strokes, drawing.texts, roles)).sorted(arrows)


class _Sorter:
    """Works with masks over all the segments."""

    def __init__(self, strokes: Sequence[Stroke], roles: Roles) -> None:
        self.strokes, self.roles = strokes, roles
        self.lines = Segments.of(strokes)
        self.role = np.array([roles.known.get(s.layer, "") for s in strokes], dtype=str)[self.lines.stroke]
        self.unbroken = ~self._where([s.dashed for s in strokes])
        self.unknown = self.role == ""
        self.filled = self._where([s.filled for s in strokes])

    def _where(self, strokes: Sequence[bool] | Array) -> Array:
        return np.array(strokes, dtype=bool)[self.lines.stroke]

    def _on(self, *roles: LayerRole) -> Array:
        return np.isin(self.role, roles)

    def _doubled(self, among: Array, apart: tuple[float, float]) -> Array:
        mask = among.copy()
        mask[among] = self.lines[among].doubled(*apart)
        return mask

    def sorted(self, arrows: shapely.STRtree) -> Linework:
        lines, on_stairs = self.lines, self._on(LayerRole.STAIRS)
        flights = find_flights(lines[on_stairs | self.unknown], on_stairs[on_stairs | self.unknown])
        swings = self._swings()
        in_swing = lines.touching([door_symbols.swing_extent(swing) for swing in swings], "covers")
        on_flight = lines.touching([flight.shape.buffer(0.03, 1) for flight in flights], "covers")
        walls = self._on(LayerRole.WALL, LayerRole.COLUMN) & self.unbroken
        walls |= self._mixed_walls(~in_swing & ~on_flight)
        walls |= self._misplaced_walls(lines[walls], ~in_swing & ~on_flight)
        if slanting := self._slanting_leaves(walls, ~in_swing):
            swings += slanting
            in_swing |= lines.touching([door_symbols.swing_extent(swing) for swing in slanting], "covers")
        stairs = staircases(flights, lines[walls], arrows)
        cars = self._cars(~walls & ~on_flight, lines[walls])

        only_doors = self._on(LayerRole.DOOR) & self._where([holds_only_doors(s.layer) for s in self.strokes])
        panels = self._on(LayerRole.DOOR, LayerRole.GLAZING) & self.unbroken & ~in_swing
        doors = self._doors(swings, walls, panels, in_swing)
        at_lift = lines.touching([car.buffer(_CAR_TO_DOOR_M, 2) for car in cars], "covers")
        leaves = self._among_windows & (lines.length <= _LIFT_LEAF_M)
        door_lines = only_doors | (at_lift & (self._on(LayerRole.DOOR, LayerRole.LIFT) | leaves))
        panels |= self._high_windows(~only_doors, lines[walls])
        panels &= ~door_lines & ~lines.touching([door.extent for door in doors], "covers")

        on_void = self._on(LayerRole.VOID) & ~lines.touching([car.buffer(0.45, 1) for car in cars], "covers")
        holes = _marks(lines[on_void & self.unbroken])
        edges = on_void & self.unbroken & ~lines.touching([h.lines.buffer(0.01, 1) for h in holes], "covers")
        within_stairs = lines.touching([s.shape.buffer(0.3, 1) for s in stairs], "covers")
        railings = self._doubled(
            on_stairs & self.unbroken & ~self.filled & ~at_lift & ~within_stairs, _RAILING_M
        )
        walls |= self._columns(lines[walls], doors)
        fences = (panels | railings | edges) & ~lines.touching(
            [car.buffer(0.05, 1) for car in cars], "covers"
        )
        barriers = walls | fences
        walls |= self._jambs(doors, ~in_swing)
        passed = [door.line for door in doors] + [end for s in stairs if s.is_signed for end in s.entries]
        treads = [s.shape.buffer(-0.2) for s in stairs]
        clear = treads + [_way_across(line, _SILL_M) for line in passed]
        doorways = [_way_across(door.line, _IN_DOORWAY_M) for door in doors if not door.is_ajar]
        return Linework(
            walls=lines[walls],
            arrows=arrows,
            barriers=lines[walls & ~self.unknown].without(doorways)
            + lines[walls & self.unknown].without(doorways + treads)
            + lines[fences & ~walls].without(clear),
            faint=lines[(self.unknown | on_stairs) & self.unbroken & ~barriers & ~on_flight & ~in_swing],
            door_lines=lines[door_lines],
            doors=doors,
            stairs=stairs,
            cars=cars,
            holes=holes,
            doubtful_holes=[
                *(
                    replace(mark, is_dashed=True)
                    for among in (on_void, self.unknown)
                    for mark in _marks(lines[among & ~self.unbroken])
                ),
                *folds(lines[self.unknown & self.unbroken & ~walls]),
            ],
            outlines=closed_outlines(
                [s for s in self.strokes if self.roles.known.get(s.layer) == LayerRole.OUTLINE]
            ),
        )

    def _swings(self) -> list[door_symbols.Swing]:
        """A swing may be in a curtain wall, or on any layer where no layer is for doors."""
        hosts: list[LayerRole | None] = [LayerRole.DOOR, LayerRole.GLAZING, None]
        found = (door_symbols.swing_of(s) for s in self.strokes if self.roles.known.get(s.layer) in hosts)
        return list(filter(None, found))

    def _slanting_leaves(self, walls: Array, among: Array) -> list[door_symbols.Swing]:
        blocks = {block for block in {stroke.block for stroke in self.strokes} if names_a_door(block)}
        in_door = self._on(LayerRole.DOOR) | self._where([s.block in blocks for s in self.strokes])
        panels = self.lines[(in_door | self._among_windows) & among & ~walls & self.unbroken]
        return door_symbols.slanting_leaves(panels, self.lines[walls], self.strokes) if len(panels) else []

    @cached_property
    def _among_windows(self) -> Array:
        """On a layer for windows that may hold doors too."""
        has_door_layer = bool(self._on(LayerRole.DOOR).any())
        shared = {layer for layer in self.roles.known if may_hold_doors(layer, has_door_layer=has_door_layer)}
        return self._on(LayerRole.GLAZING) & self._where([s.layer in shared for s in self.strokes])

    def _doors(
        self, swings: list[door_symbols.Swing], walls: Array, panels: Array, in_swing: Array
    ) -> list[DoorSymbol]:
        lines = self.lines
        jambs = lines[walls | panels | self._on(LayerRole.OUTLINE)]
        found = door_symbols.swing_doors(swings, jambs, lines[in_swing & ~walls & (lines.length > 0.2)])
        found += door_symbols.block_doors(self.strokes, swings)
        found += door_symbols.sliding_doors(lines[panels & self._on(LayerRole.DOOR)])
        glazed = panels & self._among_windows
        found += [replace(door, may_be_window=True) for door in door_symbols.sliding_doors(lines[glazed])]
        # A door is often drawn twice, by the architect and by the interior designer.
        middles = np.array([door.line.centroid for door in found], dtype=object)
        first, second = shapely.STRtree(middles).query(middles, "dwithin", _IN_DOORWAY_M)
        repeats = set(second[first < second].tolist())
        return [door for index, door in enumerate(found) if index not in repeats]

    def _high_windows(self, among: Array, walls: Segments) -> Array:
        """Three or more dashed lines from jamb to jamb. Two are the lintel of an opening."""
        found = among & self._on(LayerRole.DOOR, LayerRole.GLAZING) & ~self.unbroken
        lines = self.lines[found]
        pairs = lines.parallel_pairs(WALL_THICKNESS_M[1])
        beside = pairs.first[(pairs.overlap > lines.length[pairs.first] / 2) & (np.abs(pairs.aside) > 0.01)]
        in_gap = walls.are_near(lines.ends.reshape(-1, 2), _IN_DOORWAY_M).reshape(-1, 2).all(axis=1)
        found[found] = in_gap & (np.bincount(beside, minlength=len(lines)) >= 2)
        return found

    def _mixed_walls(self, among: Array) -> Array:
        """The double lines of layers that hold walls and more, but for a lift's car and its doors."""
        among = among & self.unbroken & self._where([s.layer in self.roles.mixed_walls for s in self.strokes])
        found = self._doubled(among, WALL_THICKNESS_M)
        walls = self.lines[found]
        cars = [
            m.extent
            for m in crosses(self.lines[among])
            if m.extent.area > 1.8 and _is_walled_in(m.extent, walls)
        ]
        return found & ~self.lines.touching([car.buffer(0.45, join_style="mitre") for car in cars], "covers")

    def _misplaced_walls(self, walls: Segments, among: Array) -> Array:
        """Double lines from wall to wall that were left on layer 0, where everything starts."""
        among = among & self.unknown & self.unbroken & self._where([s.layer == "0" for s in self.strokes])
        found = self._doubled(among & (self.lines.length > 1.5), (0.09, WALL_THICKNESS_M[1]))
        found[found] = walls.are_near(self.lines.ends[found].reshape(-1, 2), 0.3).reshape(-1, 2).any(axis=1)
        return found

    def _jambs(self, doors: list[DoorSymbol], among: Array) -> Array:
        """A door hangs in a wall, so double lines that carry on from its ends are one, on whatever layer."""
        ends = shapely.get_coordinates([door.line for door in doors if not door.is_ajar]).reshape(-1, 2, 2)
        lines, hung = self.lines, Segments(ends, np.arange(len(ends)))
        door, index = lines.tree.query(hung.lines, "dwithin", _IN_DOORWAY_M)
        in_line = np.abs(cross(hung.direction[door], lines.direction[index])) < 0.05
        beside = (
            shapely.distance(shapely.points(hung.middle[door]), lines.lines[index]) > hung.length[door] * 0.45
        )
        found = np.isin(np.arange(len(lines)), index[in_line & beside])
        found[index[~beside]] = False
        return self._doubled(found & among & self.unknown & self.unbroken, (0.09, WALL_THICKNESS_M[1]))

    def _cars(self, among: Array, walls: Segments) -> list[BaseGeometry]:
        """A crossed box, or a walled-in knot of lines on a layer for lifts or stairs."""
        on_lifts = among & self._on(LayerRole.LIFT, LayerRole.STAIRS)
        found = [mark.extent for mark in crosses(self.lines[on_lifts | (among & self.unknown)])]
        # On a layer for shafts, only a cross that stands clear of the walls.
        boxes = [mark.extent for mark in crosses(self.lines[self._on(LayerRole.VOID)])]
        found += [
            box
            for box in boxes
            if not len(walls.tree.query(box, "dwithin", 0.1)) and _is_walled_in(box, walls)
        ]
        lines = self.lines[on_lifts & self.unbroken]
        for group in groups(len(lines), *lines.tree.query(lines.lines, "dwithin", 0.05)):
            hull = MultiPoint(lines.ends[group].reshape(-1, 2)).convex_hull
            if lines.length[group].sum() > hull.length * 0.9 and _is_walled_in(hull, walls):
                found.append(hull)
        return [car for car in found if _LIFT_CAR_M2[0] <= car.area <= _LIFT_CAR_M2[1]]

    def _columns(self, walls: Segments, doors: list[DoorSymbol]) -> Array:
        """Concrete is often only a fill, on a layer for all fills, between the ends of walls."""
        chosen = np.zeros(len(self.strokes), dtype=bool)
        doorways = shapely.STRtree([door.line.centroid for door in doors])
        for index in np.unique(self.lines.stroke[self.unknown & self.filled]):
            if len(points := self.strokes[index].points) > 3:
                fill = Polygon(points).buffer(0)
                chosen[index] = (
                    not fill.buffer(-0.07).is_empty
                    and fill.buffer(-_THICKEST_COLUMN_M / 2).is_empty
                    and len(walls.tree.query(fill, "dwithin", 0.05)) > 0
                    and not len(doorways.query(fill, "dwithin", _IN_DOORWAY_M))
                )
        return self._where(chosen)


def _marks(lines: Segments) -> list[Mark]:
    return [*crosses(lines), *folds(lines)]


def _way_across(line: LineString, depth: float) -> Polygon:
    """Sills, and a curtain wall or a wall drawn in one go, run on through their doors."""
    return LineString([line.interpolate(0.08), line.interpolate(-0.08)]).buffer(depth, cap_style="flat")


def _is_walled_in(car: BaseGeometry, walls: Segments) -> bool:
    if not car.length**2 / 20 < car.area <= _LIFT_CAR_M2[1]:
        return False
    around = MultiLineString(list(walls.lines[walls.tree.query(car, "dwithin", _CAR_TO_DOOR_M)]))
    return (car.boundary & around.buffer(_CAR_TO_DOOR_M * 0.8, 2)).length > car.length * 0.72
