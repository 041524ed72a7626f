"""The list that a search fills: what the role may see, and of equal matches the nearer or the more used."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from operator import attrgetter, itemgetter
from typing import NamedTuple, Protocol

from spaces.places import Place, SpaceType
from spaces.resolver.section import Section, stored_floor
from spaces.resolver.words.floor_words import Floor
from spaces.search.index import ByRow, Rank, SearchIndex, WellUsed
from spaces.search.key_text import KeyText

# Up to this many keys it is quicker to ask each for its buildings than each building for its keys.
FEW_KEYS = 3
# A building's distance is its door's, so a few more places than are needed are measured.
SPARE_PLACES = 5
# Up to this many well-used places it is quicker to sort them than to go level by level.
FEW_USED = 10
# Read for each place, and an enum's members are slow to look up.
_BUILDING, _FLOOR, _ENTRANCE = SpaceType.BUILDING, SpaceType.FLOOR, SpaceType.ENTRANCE
_TYPE, _BUILDING_ID = attrgetter("type"), attrgetter("building_id")
_LEVEL, _PLACE = itemgetter(0), itemgetter(1)
_NONE_USED: ByRow = 0, {}

Matched = tuple[KeyText, int]
"""Positions in a text, which stand for the keys that they lie in."""


class Hits(NamedTuple):
    """No position is in two of them."""

    whole: Matched
    begun: Matched
    part: Matched


class Nearness(Protocol):
    def metres_to(self, place: Place) -> float:
        """Infinite for what is not on the map."""

    def buildings(self) -> Sequence[Section]:
        """The nearest first."""


@dataclass(slots=True)
class Shortlist:
    """Each way of adding gives back whether the list is full."""

    index: SearchIndex
    audiences: frozenset[str]
    limit: int
    used: WellUsed
    near: Nearness | None = None
    campus_id: str = ""
    passes_over: Callable[[Place], bool] | None = None
    places: dict[int, Place] = field(default_factory=dict)
    is_full: bool = False

    def may_show(self, place: Place) -> bool:
        return place.audiences <= self.audiences and self.campus_id in ("", place.campus_id)

    def ranked(self) -> list[Place]:
        """Floors go last. A building and the grounds whose POI it has are one place."""
        places = list(self.places.values())
        if _FLOOR in map(_TYPE, places):
            places.sort(key=lambda place: place.type is _FLOOR)
        if all(map(_BUILDING_ID, places)):
            return places
        grounds = {place.map_poi_id for place in places if place.type is _BUILDING} - {""}
        return [place for place in places if place.building_id or place.map_poi_id not in grounds]

    def add(
        self, *matches: Matched, within: Sequence[Section] | None = None, floor: Floor | None = None
    ) -> bool:
        """The matches are about equally good: a well-used place of the last goes before the first's."""
        if within is not None and len(within) == 1:
            matches = tuple([(text, at and at & self.index.held_by(text, within[0])) for text, at in matches])
        matches = tuple([match for match in matches if match[1]])
        if is_by_use := matches and self.used.ranks and not self.near:
            self.take(self._most_used(matches, within), floor)
        for text, positions in matches:
            if is_by_use and text is self.index.building_text:
                positions ^= positions & self.used.everyone.get(text, _NONE_USED)[0]  # taken above
            if positions and not self.is_full:
                if self.near and text is self.index.building_text and positions.bit_count() > self.limit:
                    buildings = (section.building for section in self.near.buildings() if section.building)
                    self.take(it for it in buildings if positions & text.among(it.pk, (it.space_id,)))
                elif text is self.index.building_text or text is self.index.outdoor_text:
                    self.take(self._nearest(self._outdoors(text, positions)))
                elif within is not None or self.near:
                    positions &= self.index.seen_by(text, self.audiences)
                    sections = self._holders(text, positions) if within is None else within
                    self._by_building(sections, _places_at(self.index, text, positions), floor)
                else:
                    self.take(self._indoors(text, positions & self.index.seen_by(text, self.audiences)))
        return self.is_full

    def add_kind(
        self, kind: str, within: Sequence[Section] | None = None, floor: Floor | None = None
    ) -> bool:
        held = self.index.by_kind[kind]
        sections = list(held) if within is None else [section for section in within if section in held]
        if not self.near:
            if within is None:
                self.take(self.used.by_kind.get(kind, ()), floor)
            self.take((s.building for s in sections if s.building and held[s][0] is s.building), floor)
        self._by_building(sections, held.__getitem__, floor)
        return self.is_full

    def add_called(self, kind: str, word: str) -> bool:
        """Of the shops, those called 超市."""
        called = self.index.called(kind, word)
        if not self.near:
            self.take(place for place in self.used.by_kind.get(kind, ()) if place.pk in called)
        self.take(self._nearest(called.values()))
        return self.is_full

    def add_of_building(self, section: Section, places: Mapping[int, Place]) -> bool:
        """Some of its named places, by pk."""
        text = self.index.name_text
        if not self.near and text in self.used.by_section.get(section, ()):
            used = [
                it
                for each in self.used.by_section[section][text][1].values()
                for it in each
                if it.pk in places
            ]
            self.take(sorted(used, key=lambda place: -self.used.levels[place.space_id]))
        self.take(self._nearest(places.values()))
        return self.is_full

    @contextmanager
    def without(self, unwanted: Callable[[Place], bool]) -> Iterator[None]:
        self.passes_over = unwanted
        try:
            yield
        finally:
            self.passes_over = None

    def add_floors(self, sections: Sequence[Section], floor: Floor | None) -> bool:
        self._by_building(sections, lambda section: (entry.place for entry in section.floors), floor)
        return self.is_full

    def take(self, places: Iterable[Place], floor: Floor | None = None) -> None:
        if self.is_full or not places:
            return
        listed, limit = self.places, self.limit
        for place in self._new(places, floor):
            listed[place.pk] = place
            if len(listed) == limit:
                self.is_full = True
                return

    def _new(self, places: Iterable[Place], floor: Floor | None) -> Iterator[Place]:
        listed, audiences, campus_id, passes_over = (
            self.places,
            self.audiences,
            self.campus_id,
            self.passes_over,
        )
        for place in places:
            if place.pk in listed or not place.audiences <= audiences:
                continue
            if (campus_id and campus_id != place.campus_id) or (passes_over and passes_over(place)):
                continue
            # 教四楼 入口 matches by its building's name, and would push other places off the list.
            if place.type is _ENTRANCE and place.part in listed and place.name.startswith(place.building):
                continue
            if floor is None or (place.floor and floor.admits(stored_floor(place.floor))):
                yield place

    def _by_building(
        self,
        sections: Iterable[Section],
        places_in: Callable[[Section], Iterable[Place]],
        floor: Floor | None,
    ) -> None:
        """With a position: enough places from the nearest buildings, and any outdoors, by their distance."""
        if not self.near:
            self.take((place for section in sections for place in places_in(section)), floor)
            return
        wanted = None if sections is self.index.buildings else set(sections)
        buildings = (
            self.near.buildings() if wanted is None else filter(wanted.__contains__, self.near.buildings())
        )
        inside = (place for section in buildings for place in places_in(section))
        nearest = list(islice(self._new(inside, floor), self.limit - len(self.places) + SPARE_PLACES))
        if wanted and self.index.outside in wanted:
            nearest += places_in(self.index.outside)
        self.take(self._nearest(nearest), floor)

    def _nearest(self, places: Iterable[Place]) -> Iterable[Place]:
        return sorted({it.pk: it for it in places}.values(), key=self.near.metres_to) if self.near else places

    def _most_used(self, matches: Sequence[Matched], within: Sequence[Section] | None) -> Iterable[Place]:
        if within is not None:
            places = list(_ranked(filter(None, map(self.used.by_section.get, within)), matches))
            levels = self.used.levels
            return sorted(places, key=lambda place: -levels[place.space_id]) if len(places) > 1 else places
        few: list[tuple[int, Place]] = []
        for text, at in matches:
            positions, by_row = self.used.everyone.get(text, _NONE_USED)
            if positions := positions & at:
                if positions.bit_count() > FEW_USED:
                    return _ranked(self.used.ranks, matches)
                for row in text.rows_at(positions):
                    few += by_row[row]
        if len(few) > FEW_USED:
            return _ranked(self.used.ranks, matches)
        few.sort(key=_LEVEL, reverse=True)
        return list(map(_PLACE, few)) if few else ()

    def _outdoors(self, text: KeyText, positions: int) -> Iterator[Place]:
        if text is self.index.building_text:
            return filter(None, map(self.index.building_rows.__getitem__, text.rows_at(positions)))
        return (entry.place for key in text.keys_at(positions) for entry in self.index.outside.names[key])

    def _indoors(self, text: KeyText, positions: int) -> Iterator[Place]:
        if text is self.index.name_text:
            return chain.from_iterable(map(self.index.named.__getitem__, text.rows_at(positions)))
        holders = self.index.section_index.names
        return (it.place for key in text.keys_at(positions) for at in holders[key] for it in at.names[key])

    def _holders(self, text: KeyText, positions: int) -> Iterable[Section]:
        if positions.bit_count() > FEW_KEYS:
            return self.index.buildings
        holders = self.index.section_index.names
        return dict.fromkeys(section for key in text.keys_at(positions) for section in holders[key])


def _ranked(ranks: Iterable[Rank], matches: Sequence[Matched]) -> Iterator[Place]:
    for rank in ranks:
        for text, positions in matches:
            if text in rank and (matched := positions & rank[text][0]):
                for key in text.keys_at(matched):
                    yield from rank[text][1][key]


def _places_at(index: SearchIndex, text: KeyText, positions: int) -> Callable[[Section], Iterator[Place]]:
    def places_in(section: Section) -> Iterator[Place]:
        for key in text.keys_at(positions & index.held_by(text, section)):
            for entry in section.names[key]:
                yield entry.place

    return places_in
