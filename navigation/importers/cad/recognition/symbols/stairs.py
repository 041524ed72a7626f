"""Staircases, known by their treads: lines of one length, a step apart."""

from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, MultiPoint, Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.recognition.symbols.doors import sides_of
from navigation.importers.cad.recognition.symbols.segments import Array, Segments, cross, groups

_GOING_M = (0.21, 0.42)
_WIDTH_M = (0.75, 8.0)
_FEWEST_TREADS = 4
_FEWEST_TREADS_BY_SHAPE = 7
_LONGEST_LANDING_M = 2.6
_ARROW_M = 2.5
LONGEST_STEPS_M = 2.2
_BREAK_LINE_M = 0.4


@dataclass(frozen=True, slots=True)
class Flight:
    shape: BaseGeometry
    ends: tuple[LineString, LineString]
    """The first and the last tread."""
    is_steps: bool
    """Too few for a storey, and not cut short by a break line."""


@dataclass(frozen=True, slots=True)
class Staircase:
    shape: BaseGeometry
    """Its flights and the landings between them."""
    ends: list[LineString]
    entries: list[LineString]
    """The ends where it is stepped on: those by 上 or 下 if that is written, or else all, as of steps."""
    is_signed: bool
    is_steps: bool
    """A few steps within one floor, as at an entrance or between two wings."""


def find_flights(lines: Segments, on_stairs_layer: Array) -> list[Flight]:
    fits = (lines.length >= _WIDTH_M[0]) & (lines.length <= _WIDTH_M[1])
    every, lines, on_stairs_layer = lines, lines[fits], on_stairs_layer[fits]
    pairs = lines.parallel_pairs(_GOING_M[1])
    longer = np.maximum(lines.length[pairs.first], lines.length[pairs.second])
    # A break line cuts some treads short.
    share = np.where(on_stairs_layer[pairs.first] & on_stairs_layer[pairs.second], 0.45, 0.75)
    is_step = (np.abs(pairs.aside) >= _GOING_M[0]) & (pairs.overlap > longer * share)
    flights = []
    for group in groups(len(lines), pairs.first[is_step], pairs.second[is_step]):
        if len(group) < _FEWEST_TREADS:
            continue
        # A railing that goes on from the top step is no tread.
        group = group[lines.length[group] < np.percentile(lines.length[group], 70) * 1.3]
        rise = cross(lines.direction[group[0]], lines.middle[group] - lines.middle[group[0]])
        goings = np.diff(np.sort(rise))
        goings = goings[goings > _GOING_M[0] / 2]
        is_named = on_stairs_layer[group].mean() > 0.5
        if len(goings) + 1 < (_FEWEST_TREADS if is_named else _FEWEST_TREADS_BY_SHAPE):
            continue
        if is_named or np.median(np.abs(goings - np.median(goings))) < 0.01:
            hull = MultiPoint(lines.ends[group].reshape(-1, 2)).convex_hull
            ends = lines.lines[group[rise.argmin()]], lines.lines[group[rise.argmax()]]
            is_low = np.ptp(rise) <= LONGEST_STEPS_M
            is_steps = is_low and not _is_broken(hull, lines.direction[group[0]], every)
            flights.append(Flight(hull, ends, bool(is_steps)))
    return flights


def _is_broken(flight: BaseGeometry, tread: Array, lines: Segments) -> bool:
    near = lines[lines.tree.query(flight, "dwithin", _GOING_M[1])]
    slant = np.abs(cross(tread, near.direction[near.length > _BREAK_LINE_M]))
    return bool(((slant > 0.15) & (slant < 0.95)).any())


def staircases(flights: list[Flight], walls: Segments, arrows: shapely.STRtree) -> list[Staircase]:
    """Flights a landing apart, with no wall between them, are one staircase."""
    shapes = np.array([flight.shape for flight in flights], dtype=object)
    first, second = shapely.STRtree(shapes).query(shapes, "dwithin", _LONGEST_LANDING_M)
    clear = np.ones(len(first), dtype=bool)
    between = shapely.shortest_line(shapely.centroid(shapes[first]), shapely.centroid(shapes[second]))
    clear[walls.tree.query(between, "intersects")[0]] = False
    parts = {index: [shape] for index, shape in enumerate(shapes)}
    clear &= first < second
    for pair in np.flatnonzero(clear):
        one, other = first[pair], second[pair]
        landing = _landing(flights[one], flights[other])
        # 上 or 下 between two flights in a row: that is the floor, and each leads away from it.
        between = landing - (shapes[one] | shapes[other]).buffer(0.1, 1)
        clear[pair] = shapes[one].distance(shapes[other]) < 1 or not len(arrows.query(between, "contains"))
        if clear[pair]:
            parts[one].append(landing)
    found = []
    for group in groups(len(flights), first[clear], second[clear]):
        whole = shapely.union_all([part.buffer(0.01, 1) for index in group for part in parts[index]])
        shape = Polygon(max(shapely.get_parts(whole), key=shapely.area).exterior).simplify(0.03)
        found.append(_staircase(shape, [flights[index] for index in group], arrows))
    return found


def _staircase(shape: BaseGeometry, flights: list[Flight], arrows: shapely.STRtree) -> Staircase:
    treads = [end for flight in flights for end in flight.ends]
    ends = [tread for tread in treads if not all(map(shape.contains, sides_of(tread, _GOING_M[1])))]
    near = arrows.geometries[arrows.query(shape, "dwithin", _ARROW_M)]
    nearest = {min(ends, key=arrow.distance) for arrow in near if ends}
    is_steps = len(flights) == 1 and flights[0].is_steps
    entries = [end for end in ends if end in nearest and not is_steps]
    return Staircase(shape, ends, entries or ends, bool(nearest), is_steps)


def _landing(one: Flight, other: Flight) -> BaseGeometry:
    """Between flights side by side, that is the well."""
    both = shapely.union(one.shape, other.shape).convex_hull
    if both.area < (one.shape.area + other.shape.area) * 1.5:
        return both
    facing = min(((a, b) for a in one.ends for b in other.ends), key=lambda ends: shapely.distance(*ends))
    return shapely.union(*facing).convex_hull
