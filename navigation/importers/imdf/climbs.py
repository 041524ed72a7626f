"""The ways between floors that stacked stairwells and lifts do not show: relationships, escalators, ramps."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, permutations

import shapely

from navigation.importers.access.opening_times import opening_access
from navigation.importers.access.vocabulary import Interpreter
from navigation.importers.features import SHAFTS, XY, Access, Area, Door, Line, PathKind
from navigation.importers.geojson.file import text
from navigation.importers.graph.cells import centre_of
from navigation.importers.imdf.categories import family_of
from navigation.importers.imdf.site import Site, references

_KINDS: dict[str, PathKind] = {
    "stairs": "stairs",
    "elevator": "elevator",
    "escalator": "escalator",
    "ramp": "ramp",
    "movingwalkway": "escalator",
}
# One escalator or ramp, drawn on both its floors, overlaps itself by this share of the smaller outline.
_STACKED_SHARE = 0.3
_AT_DOOR_M = 0.3


def climbs(
    site: Site, units: dict[str, Area], openings: Mapping[str, Door], interpreter: Interpreter
) -> list[Line]:
    """A stairwell or lift in `units` gets the hours of its relationship."""
    places: dict[str, Area | Door] = {**units, **openings}
    lines = []
    related: set[str] = set()
    shafts: dict[str, Access] = {}
    for relationship in site.archive["relationship"]:
        given = relationship.properties
        chain = [
            key for end in ("origin", "intermediary", "destination") for key in references(given.get(end))
        ]
        stops = [places[key] for key in chain if key in places]
        kind = _KINDS.get(family_of(relationship))
        one_way = text(given.get("direction")) == "directed"
        hours = opening_access(relationship.id, text(given.get("hours")), interpreter)
        if len(stops) < len(chain) and kind:
            site.warn(relationship, "连接的 unit 或 opening 不在压缩包里，已跳过。")
        elif not kind or len({stop.levels for stop in stops}) < 2:
            if one_way or hours != Access():
                site.warn(relationship, "规定的单向通行或开放时间没有导入，如有需要请在通道里设置。")
        else:
            related.update(area.id for stop in stops for area in _units_at(stop, units))
            # The first stop on each floor stands for it, but the way ends at its destination.
            floors = {stop.levels: stop for stop in reversed(stops)} | {stops[-1].levels: stops[-1]}
            ordered = [floors[levels] for levels in dict.fromkeys(stop.levels for stop in stops)]
            for start, end in pairwise(ordered):
                start, end = (_landing(stop, kind, units) for stop in (start, end))
                if not _is_one_shaft(start, end):
                    line = _line(site.id_of("relationship", relationship), kind, start, end, one_way)
                    lines.append(replace(line, access=line.access & hours))
                else:
                    shafts.update(
                        (key, hours) for key, area in units.items() if area.id in (start.id, end.id)
                    )
    units.update(
        (key, replace(units[key], access=units[key].access & hours)) for key, hours in shafts.items()
    )
    return [*lines, *_flights(site, units, related)]


def _flights(site: Site, units: Mapping[str, Area], related: set[str]) -> Iterator[Line]:
    """The escalators and ramps that lie above one another and are in no relationship."""
    for kind in (_KINDS["escalator"], _KINDS["ramp"]):
        drawn = [unit for unit in site.archive["unit"] if family_of(unit) == kind and unit.id in units]
        for unit, above in permutations(drawn, 2):
            lower, upper = units[unit.id], units[above.id]
            is_stacked = 0 < upper.levels[0] - lower.levels[0] <= 1 and _overlap(lower, upper)
            if is_stacked and not related.issuperset((lower.id, upper.id)):
                yield _line(lower.id, kind, lower, upper, one_way=False)
                if kind == "escalator":
                    site.warn(unit, "是扶梯，但没有写明方向，暂按双向处理，请核对。")


def _landing(stop: Area | Door, kind: PathKind, units: Mapping[str, Area]) -> Area | Door:
    """The door of a stairwell or lift stands for the shaft, so that one ride is not mapped twice."""
    return next((area for area in _units_at(stop, units) if area.use == kind), stop)


def _units_at(stop: Area | Door, units: Mapping[str, Area]) -> list[Area]:
    if isinstance(stop, Area):
        return [stop]
    at = shapely.Point(stop.at)
    return [
        area for area in units.values() if area.levels == stop.levels and area.shape.dwithin(at, _AT_DOOR_M)
    ]


def _overlap(one: Area, other: Area) -> bool:
    return one.shape.intersection(other.shape).area >= _STACKED_SHARE * min(one.shape.area, other.shape.area)


def _is_one_shaft(start: Area | Door, end: Area | Door) -> bool:
    if isinstance(start, Door) or isinstance(end, Door):
        return False
    return start.use in SHAFTS and start.use == end.use and _overlap(start, end)


def _line(line_id: str, kind: PathKind, start: Area | Door, end: Area | Door, one_way: bool) -> Line:
    return Line(
        id=line_id,
        kind=kind,
        vertices=(_vertex(start), _vertex(end)),
        levels=tuple(sorted((*start.levels, *end.levels))),
        rises=start.levels < end.levels,
        one_way=one_way,
        access=Access(private=start.access.private or end.access.private),
    )


def _vertex(stop: Area | Door) -> tuple[str, XY]:
    if isinstance(stop, Door):
        return stop.id, stop.at
    return stop.id, centre_of(stop.shape)
