"""`suggest`: the places that someone may mean by what they have typed so far."""

from collections.abc import Mapping
from itertools import chain
from math import inf
from types import MappingProxyType
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from spaces.context import Context
from spaces.places import CONTAINERS, Place
from spaces.resolver import normalise
from spaces.resolver.english.spelling import has_english, standard
from spaces.resolver.qualifiers import after_link
from spaces.resolver.section import Section
from spaces.resolver.words.everyday_needs import kinds_needed
from spaces.search.finder import Finder
from spaces.search.shortlist import Shortlist
from spaces.snapshot import PoiLookup

SUGGESTED_BY_DEFAULT = 10
MOST_SUGGESTED = 50
NOTHING_USED: Mapping[str, int] = MappingProxyType({})

_NOWHERE = complex(inf)


class _Doors(NamedTuple):
    sections: list[Section]
    by_part: dict[int, complex]
    points: NDArray[np.complex128]
    """In the order of `sections`."""


_doors: WeakKeyDictionary[PoiLookup, dict[frozenset[str], _Doors]] = WeakKeyDictionary()


def suggest(
    context: Context,
    typed: str,
    *,
    limit: int = SUGGESTED_BY_DEFAULT,
    point: complex | None = None,
    levels: Mapping[str, int] = NOTHING_USED,
) -> list[Place]:
    """The likeliest first. `point` is where the asker is; `levels` says how well used each `space_id` is."""
    if not (key := normalise(typed)):
        return []
    directory, audiences = context.snapshot.directory, context.role.audiences
    index, near = directory.search_index, None if point is None else _FromPoint(context, point)
    found = Shortlist(index, audiences, limit, index.well_used(levels, directory.by_id), near)
    Finder(index, found).find(key)
    for name, campus_id in index.section_index.qualifiers.campuses.items():
        if not found.places and key.startswith(name) and key != name:
            found.campus_id = campus_id
            Finder(index, found).find(after_link(key, len(name)))
    found.campus_id = ""
    if not found.is_full:
        found.take(directory.needs.begun(key))
    if not found.places:
        # The resolver knows typos, and the longer ways to say a whole name.
        match = directory.names.match(typed, audiences)
        found.take(match.places or directory.needs.match(typed, audiences).places or match.suggestions)
    if not found.places:
        for kind in kinds_needed(" ".join(typed.lower().split()) if key.isascii() else key):
            if kind in index.by_kind:
                found.add_kind(kind)
    if not found.places and has_english(typed) and (spelt := normalise(standard(typed))) not in ("", key):
        Finder(index, found).find(spelt)
    return found.ranked()


def metres_to(context: Context, place: Place, point: complex) -> float:
    """In a straight line; to its building if the place is not on the map, and infinite if neither is."""
    return _FromPoint(context, point).metres_to(place)


class _FromPoint:
    def __init__(self, context: Context, point: complex) -> None:
        self._point, self._map, self._audiences = point, context.snapshot.map, context.role.audiences
        self._doors = _doors_of(context)
        self._buildings: list[Section] = []

    def metres_to(self, place: Place) -> float:
        there = None if place.type in CONTAINERS else self._map.point_of(place.map_poi_id, self._audiences)
        return abs((self._doors.by_part.get(place.part, _NOWHERE) if there is None else there) - self._point)

    def buildings(self) -> list[Section]:
        if not self._buildings:
            nearest = np.abs(self._doors.points - self._point).argsort(kind="stable").tolist()
            self._buildings = list(map(self._doors.sections.__getitem__, nearest))
        return self._buildings


def _doors_of(context: Context) -> _Doors:
    """Where each building that the role sees is: at its door, or else at one of its places."""
    campus, audiences = context.snapshot.map, context.role.audiences
    by_audiences = _doors.setdefault(campus, {})
    if audiences not in by_audiences:
        doors = _Doors([], {}, np.empty(0, complex))
        for section in context.snapshot.directory.search_index.buildings:
            if section.building and context.sees(section.building):
                own = (it.map_poi_id for it in section.places if it.map_poi_id and context.sees(it))
                poi_ids = chain([context.poi_of(section.building) or ""], own)
                points = (campus.point_of(poi_id, audiences) for poi_id in poi_ids)
                doors.sections.append(section)
                doors.by_part[section.building.part] = next((it for it in points if it is not None), _NOWHERE)
        by_audiences[audiences] = doors._replace(points=np.array(list(doors.by_part.values()), complex))
    return by_audiences[audiences]
