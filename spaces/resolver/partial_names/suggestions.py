"""What a key that names nothing may be short for, or a part of. These are offers, and never a match."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice

from spaces.places import CONTAINERS, Place
from spaces.resolver.lookup import Lookup
from spaces.resolver.partial_names.name_parts import Fit, fit
from spaces.resolver.partial_names.university import after_university
from spaces.resolver.qualifiers import Reading, after_link
from spaces.resolver.section import Section, splits_a_run, stored_floor
from spaces.resolver.section_index import SectionIndex
from spaces.resolver.text import join, normalise
from spaces.resolver.words.vocabulary import room_number_in

# One common character is a part of half a city's names.
MOST_SUGGESTIONS = 2000
RECENT_BUILDING_WORDS = 1024

_DIGITS = re.compile(r"\d+")
_DOOR_DIGITS = re.compile(r"(?<!\d)\d{3,4}(?!\d)")
# The 楼 of 学十楼, which people say of 学生 10 号公寓 too, and that of S1 楼 for S1 公寓.
_BUILDING_WORD = re.compile(r"((?<=[^\x00-\x7f])(?:\d+|[a-z]\d*)|^[a-z]\d+)(?:号楼|号?[栋幢]|[楼座号])$")
_LONGEST_BUILDING_WORD = 2

_Offer = tuple[Fit, Place]
BuildingsMeant = Callable[[str], Sequence[tuple[Fit, Section]]]


def buildings_meant(section_index: SectionIndex) -> BuildingsMeant:
    """Cached: every miss tries each beginning of its key, and what people call the buildings recurs."""
    return lru_cache(RECENT_BUILDING_WORDS)(partial(_buildings_meant, section_index))


@dataclass(slots=True)
class Suggester:
    section_index: SectionIndex
    buildings_meant: BuildingsMeant
    audiences: frozenset[str] | None
    building_id: str | None = None

    def places(self, key: str) -> tuple[Place, ...]:
        return self._fitting(key) or self._without_university(key)

    def _fitting(self, key: str) -> tuple[Place, ...]:
        """The closest first, and a building before a room that fits as well."""
        offers = [
            offer
            for reading in self.section_index.readings(key)
            if reading.rest and not reading.doubtful
            for offer in self._offers(reading)
        ]
        if len(offers) < 2:
            return (offers[0][1],) if offers else ()
        # 创新楼 入口 fits only by its building's name, and would push other buildings off the list.
        offered = {place.space_id: place for _, place in offers}
        offers = [(fits, p) for fits, p in offers if not _is_named_after(p, offered.get(p.building_id))]
        if any(closeness < Fit.SCATTERED for closeness, _ in offers):
            offers = [offer for offer in offers if offer[0] < Fit.SCATTERED]
        offers.sort(key=lambda offer: (offer[0] >= Fit.MIDDLE, offer[1].type not in CONTAINERS, offer[0]))
        places = {place.space_id: place for _, place in offers}
        return tuple(islice(places.values(), MOST_SUGGESTIONS))

    def _without_university(self, key: str) -> tuple[Place, ...]:
        """游泳馆 for 北邮游泳馆, on the campus of 北京邮电大学 alone."""
        if not (rest := after_university(self.section_index, key, self.audiences)):
            return ()
        found = Lookup(self.section_index, self.building_id).find(rest)
        named = {
            e.place.space_id: e.place for e in found.entries or found.of_kind if self._may_offer(e.place)
        }
        return tuple(islice(named.values(), MOST_SUGGESTIONS)) or self._fitting(rest)

    def _buildings(self, key: str) -> list[tuple[Fit, Section]]:
        meant = self.buildings_meant(key)
        return [(closeness, it) for closeness, it in meant if it.building and self._may_offer(it.building)]

    def _offers(self, reading: Reading) -> Iterable[_Offer]:
        if not reading.building:
            offers = self._anywhere(reading.rest)
        elif reading.building.section in self._holding(reading.rest):
            offers = self._inside([reading.building.section], reading.rest)
        else:
            return ()
        if reading.campus_id:
            offers = (offer for offer in offers if offer[1].campus_id == reading.campus_id)
        if (floor := reading.floor) is not None:
            offers = ((fits, it) for fits, it in offers if it.floor and floor.admits(stored_floor(it.floor)))
        return islice(offers, MOST_SUGGESTIONS)

    def _anywhere(self, key: str) -> Iterator[_Offer]:
        reach = self.section_index.building_reach(key) + _LONGEST_BUILDING_WORD
        if len(key) <= reach and not key.isdigit():
            yield from [(closeness, s.building) for closeness, s in self._buildings(key) if s.building]
        if holding := self._holding(key):
            yield from self._inside(holding, key)
        for end in range(2, min(len(key), reach + 1, self.section_index.qualifiers.longest_building + 2)):
            if not splits_a_run(key, end) and (buildings := self._buildings(key[:end])):
                yield from self._in_buildings(buildings, after_link(key, end))

    def _in_buildings(self, buildings: list[tuple[Fit, Section]], rest: str) -> Iterator[_Offer]:
        """理教 305: what the rest names in each building that the first words may mean."""
        lookup, holding = Lookup(self.section_index), self._holding(rest)
        if not (holding or lookup.find(rest)):
            return
        for closeness, section in buildings:
            found = lookup.find(join(section.building_key, rest))
            named = [entry.place for entry in found.entries or found.of_kind]
            inside = [p for p in named if p.part == section.places[0].part and p is not section.building]
            yield from [(closeness, place) for place in inside if self._may_offer(place)]
            if not inside and section in holding:
                yield from ((max(closeness, part), place) for part, place in self._inside([section], rest))

    def _holding(self, key: str) -> Sequence[Section]:
        return self.section_index.sections_with(room_number_in(key) or key)

    def _inside(self, sections: Iterable[Section], key: str) -> Iterator[_Offer]:
        key = room_number_in(key) or key
        characters, asked = set(key), _DOOR_DIGITS.findall(key)
        for section in sections:
            for place in section.searchable.having(characters):
                if place.type in CONTAINERS or not self._may_offer(place) or _has_other_number(place, asked):
                    continue
                closeness = _closest((place.own_name, place.room_number, place.name_en, *place.aliases), key)
                if closeness is not None:
                    yield closeness, place

    def _may_offer(self, place: Place) -> bool:
        is_visible = self.audiences is None or place.visible_to(self.audiences)
        return is_visible and self.building_id in (None, place.building_id)


def _buildings_meant(section_index: SectionIndex, key: str) -> list[tuple[Fit, Section]]:
    """Hidden or not."""
    bare = _BUILDING_WORD.search(key)
    return [
        (closeness, section)
        for words in ((key, key[: bare.end(1)]) if bare else (key,))
        for section in section_index.buildings_with(words)
        if (closeness := _fit_of_building(section, words)) is not None
    ]


def _fit_of_building(section: Section, words: str) -> Fit | None:
    if not (building := section.building):
        return None
    if (closeness := _closest((building.name, building.name_en, *building.aliases), words)) is not None:
        return closeness
    # By its other spellings too, for 教六 and 丹枫 1 栋; these have no word breaks to go by.
    others = [name for name in section.building_names if words in name]
    closeness = _closest(others, words)
    # 学一 ends 教学一, which is only a way to spell 教一楼.
    return closeness if closeness is None or any(it.startswith(words) for it in others) else Fit.SCATTERED


def _is_named_after(place: Place, building: Place | None) -> bool:
    return building is not None and place is not building and place.own_name.startswith(building.name)


def _closest(names: Iterable[str], key: str) -> Fit | None:
    return min([found for name in names if name and (found := fit(name, key)) is not None], default=None)


def _has_other_number(place: Place, asked: list[str]) -> bool:
    """Room 305 is not offered for 302, whatever its name says. A registrar's 202407305 is on no door."""
    if not asked or not _DOOR_DIGITS.search(number := normalise(place.room_number)):
        return False
    return set(asked).isdisjoint(_DIGITS.findall(number))
