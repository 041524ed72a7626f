"""Gives the parts of a newer drawing the ids that they had in the older one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.building.parts import number_of
from navigation.importers.layout.network import SAME_PLACE_M
from navigation.importers.layout.parts import Part
from navigation.models.layout import AREAS, DOORS, PartKind

_SAME_DOOR_M = 0.6
# Of the floor that two outlines cover, the share that both must.
_SAME_ROOM_SHARE = 0.5


def with_stored_ids(drawn: Sequence[Part], stored: Sequence[Part]) -> list[Part]:
    """A room is known by its number, else by its place, else by its name. All else only by its place."""
    if not stored:
        return list(drawn)
    olds: dict[int, Part] = {}
    taken: set[str] = set()
    alike = sorted(_overlapping(drawn, stored), key=lambda found: -found[0])
    by_place = [(index, old) for _, index, old in alike]
    for index, old in (
        *((i, old) for i, old in by_place if number_of(old) and number_of(old) == number_of(drawn[i])),
        *_uniquely(drawn, stored, number_of),
        *by_place,
        *_uniquely(drawn, stored, lambda part: "" if number_of(part) else part.label.name),
    ):
        if index not in olds and old.id not in taken:
            olds[index] = old
            taken.add(old.id)
    used = {part.id for part in stored}
    return [_as(part, olds[i]) if i in olds else _apart_from(used, part) for i, part in enumerate(drawn)]


def _as(part: Part, old: Part) -> Part:
    """Rounding differs once a building has been moved, and must not count as a change."""
    is_unchanged = _lies_on(part.shape, old.shape) and _lies_on(old.shape, part.shape)
    return replace(part, id=old.id, shape=old.shape if is_unchanged else part.shape)


def _lies_on(one: BaseGeometry, other: BaseGeometry) -> bool:
    """Not by the corners alone: those of a new doorway all lie on the old wall."""
    spots = shapely.points(shapely.get_coordinates(shapely.segmentize(one, _SAME_DOOR_M / 2)))
    lines = other.boundary if shapely.get_dimensions(other) == 2 else other
    shapely.prepare(lines)
    return bool(shapely.dwithin(lines, spots, SAME_PLACE_M).all())


def _apart_from(used: set[str], part: Part) -> Part:
    while part.id in used:
        part = replace(part, id=f"{part.id}x")
    return part


def _uniquely(
    drawn: Sequence[Part], stored: Sequence[Part], key: Callable[[Part], str]
) -> Iterator[tuple[int, Part]]:
    uses = Counter(map(key, drawn)) | Counter(map(key, stored))
    olds = {key(part): part for part in stored}
    for index, part in enumerate(drawn):
        if key(part) and uses[key(part)] == 1 and key(part) in olds:
            yield index, olds[key(part)]


def _overlapping(drawn: Sequence[Part], stored: Sequence[Part]) -> Iterator[tuple[float, int, Part]]:
    tree = shapely.STRtree([part.shape for part in stored])
    shapes = np.array([part.shape for part in drawn], dtype=object)
    around = shapely.buffer(shapely.envelope(shapes), _SAME_DOOR_M, quad_segs=1)
    for index, found in sorted(tree.query(around).T.tolist()):
        if likeness := _likeness(drawn[index], stored[found]):
            yield likeness, index, stored[found]


def _likeness(part: Part, old: Part) -> float:
    """0 for two different things."""
    if part.kind in DOORS and old.kind in DOORS:
        return max(1 - part.shape.centroid.distance(old.shape.centroid) / _SAME_DOOR_M, 0)
    is_alike = part.kind == old.kind or {part.kind, old.kind} == {PartKind.ROOM, PartKind.CORRIDOR}
    if is_alike and part.kind in (*AREAS, PartKind.VOID):
        shared = part.shape.intersection(old.shape).area
        share = shared / (part.shape.area + old.shape.area - shared)
        return share if share >= _SAME_ROOM_SHARE else 0
    sides = zip(part.shape.bounds, old.shape.bounds, strict=True)
    return max(1 - max(abs(a - b) for a, b in sides) / SAME_PLACE_M, 0) if is_alike else 0
