"""The resolver's keys, laid out for matching as one types.

It holds each distinct key once. Rooms known by a number, which are most, stay in the resolver's sections.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from spaces.places import OUTSIDE, Place, SpaceType
from spaces.resolver.section import Entry, Section, Source
from spaces.resolver.section_index import SectionIndex
from spaces.resolver.text import normalise
from spaces.resolver.words.name_variants import Form
from spaces.resolver.words.vocabulary import KIND_WORDS
from spaces.search.category_words import category_code, category_ending, category_label
from spaces.search.everyday_words import NEED_WORDS, ON_EVERY_FLOOR
from spaces.search.key_text import KeyText, positions_where
from spaces.search.pinyin import steps_of

# The spellings that let `building5` find 5 号楼 would otherwise make `b` find every numbered building.
_ENGLISH_VARIANTS = ("building", "block")
# More would push each other out of the cache of masks.
BUILDINGS_WARMED = 100

Rank = Mapping[KeyText, tuple[int, Mapping[str, list[Place]]]]
"""Of some places: where their keys are in a text, and each key's places."""
ByRow = tuple[int, Mapping[int, Sequence[tuple[int, Place]]]]
"""Likewise, but by each key's row in the text, and with each place's level."""


class WellUsed(NamedTuple):
    levels: Mapping[str, int]
    """By `space_id`; higher is more used."""
    ranks: Sequence[Rank] = ()
    """For each level, the highest first."""
    everyone: Mapping[KeyText, ByRow] = {}
    """Of all levels."""
    by_kind: Mapping[str, list[Place]] = {}
    by_section: Mapping[Section, Rank] = {}


class SearchIndex:
    def __init__(self, section_index: SectionIndex) -> None:
        self.section_index = section_index
        self.outside = section_index.sections.get(OUTSIDE) or Section(())
        self.buildings = [section for section in section_index.in_order if section.building]
        self._lay_out_buildings()
        self.outdoor_text = KeyText(_shortest_first(self.outside.names))
        inside = [key for key, holders in section_index.names.items() if _is_inside(key, holders)]
        self.name_text = KeyText(_shortest_first(key for key in inside if not _is_number(key)))
        self.number_text = KeyText(_shortest_first(filter(_is_number, inside)))
        self._gather_named()
        self.by_kind: dict[str, dict[Section, list[Place]]] = {}
        for section in section_index.in_order:
            for kind, places in _kinds_in(section).items():
                self.by_kind.setdefault(kind, {})[section] = places
        self.kind_words = {word: kind for word, kind in KIND_WORDS.items() if kind in self.by_kind}
        for kind in self.by_kind:
            self.kind_words |= dict.fromkeys(filter(None, map(normalise, (kind, category_label(kind)))), kind)
        self.kinds_for = {word: [kind] for word, kind in self.kind_words.items()}
        for word, kinds in NEED_WORDS.items():
            if served := [kind for kind in kinds if kind in self.by_kind]:
                self.kinds_for.setdefault(word, []).extend(served)
        self.kind_text = KeyText(_shortest_first(self.kinds_for))
        self._contents: dict[Section, tuple[dict[int, Place], set[int]]] = {}
        self._called: dict[tuple[str, str], dict[int, Place]] = {}
        self._well_used = WellUsed({})

    def _lay_out_buildings(self) -> None:
        """Each has many spellings, which stand together under its `space_id` so that it is found once."""
        by_id = self.section_index.by_building_id
        ids = sorted(by_id, key=lambda space_id: len(by_id[space_id].building_key))
        self.building_text = KeyText(ids, {space_id: by_id[space_id].building_names for space_id in ids})
        self.building_rows = [by_id[space_id].building for space_id in ids]
        spelt = [pair for space_id in ids for pair in by_id[space_id].building_names.items()]
        keys = [key for key, _ in spelt]
        self.stored_names = positions_where(keys, (it.form == Form.STORED for _, it in spelt))
        is_usual = (not key.startswith(_ENGLISH_VARIANTS) for key in keys)
        self.usual_names = self.stored_names | positions_where(keys, is_usual)
        self.latin_names = positions_where(keys, ("a" <= key[0] <= "z" for key in keys))

    def _gather_named(self) -> None:
        """Reading a name's places through each building that has one costs more than finding the name."""
        self.named: list[tuple[Place, ...]] = []
        """For each key of `name_text`, in its order."""
        self._names_in: dict[Section, list[str]] = {}
        for key in self.name_text.keys:
            holders = self.section_index.names[key]
            self.named.append(tuple([entry.place for section in holders for entry in section.names[key]]))
            for section in holders:
                self._names_in.setdefault(section, []).append(key)

    def held_by(self, text: KeyText, section: Section) -> int:
        """The positions of a building's own keys."""
        return text.among(
            section, self._names_in.get(section, ()) if text is self.name_text else section.names
        )

    def contents(self, section: Section) -> tuple[dict[int, Place], set[int]]:
        """By pk: a building's named places, and apart from those its toilets, stairs and the like."""
        if section not in self._contents:
            common = {entry.place.pk for kind in ON_EVERY_FLOOR for entry in section.kinds.get(kind, ())}
            named = (entry.place for key in self._names_in.get(section, ()) for entry in section.names[key])
            self._contents[section] = {it.pk: it for it in named if it.pk not in common}, common
        return self._contents[section]

    def warm(self) -> None:
        """Loads the table of syllables and each building's keys, so that the first searches are not slow."""
        steps_of("a")
        for section in self.buildings[:BUILDINGS_WARMED]:
            self.contents(section)
            self.held_by(self.name_text, section)
            self.held_by(self.number_text, section)

    def called(self, kind: str, word: str) -> dict[int, Place]:
        """By pk, the places of a kind that have one of its words in a name: the earlier in it, the sooner."""
        if (kind, word) not in self._called:
            own = {place.pk for places in self.by_kind[kind].values() for place in places}
            named = [(key, it) for at in self.by_kind[kind] for key, it in at.names.items() if word in key]
            named.sort(key=lambda pair: (pair[0].index(word), len(pair[0])))
            places = (entry.place for _, entries in named for entry in entries)
            self._called[kind, word] = {place.pk: place for place in places if place.pk in own}
        return self._called[kind, word]

    def seen_by(self, text: KeyText, audiences: frozenset[str]) -> int:
        """The positions of the keys that name some visible place. Every building has its hidden 配电间."""
        holders = self.section_index.names
        seen = (
            key
            for key in text.keys
            if any(it.place.audiences <= audiences for section in holders[key] for it in section.names[key])
        )
        return text.among(audiences, seen)

    def well_used(self, levels: Mapping[str, int], by_id: Mapping[str, Place]) -> WellUsed:
        """Worked out again only when `levels` is another object."""
        if self._well_used.levels is levels:
            return self._well_used
        parts = sorted({by_id[space_id].part for space_id in levels if space_id in by_id})
        sections = [self.section_index.sections[part] for part in parts]
        by_level: dict[int, dict[KeyText, dict[str, list[Place]]]] = defaultdict(dict)
        by_section: dict[Section, dict[KeyText, dict[str, list[Place]]]] = defaultdict(dict)
        everyone: dict[KeyText, dict[str, list[Place]]] = {}
        for section in sections:
            for text, key, place in self._keys_of(section, levels):
                for group in (by_level[levels[place.space_id]], by_section[section], everyone):
                    group.setdefault(text, {}).setdefault(key, []).append(place)
        ranks = [_located(by_level[level]) for level in sorted(by_level, reverse=True)]
        by_kind = {
            kind: sorted(
                (place for it in sections for place in held.get(it, ()) if place.space_id in levels),
                key=lambda place: -levels[place.space_id],
            )
            for kind, held in self.by_kind.items()
        }
        inside = {section: _located(group) for section, group in by_section.items()}
        by_row = {text: _by_row(text, by_key, levels) for text, by_key in everyone.items()}
        self._well_used = used = WellUsed(levels, ranks, by_row, by_kind, inside)
        return used

    def _keys_of(self, section: Section, wanted: Container[str]) -> Iterator[tuple[KeyText, str, Place]]:
        if section.building and section.building.space_id in wanted:
            yield self.building_text, section.building.space_id, section.building
        for key, entries in section.names.items():
            for entry in entries:
                if entry.place.space_id in wanted and entry.place is not section.building:
                    inside = self.number_text if _is_number(key) else self.name_text
                    yield inside if section.building else self.outdoor_text, key, entry.place


def _located(group: Mapping[KeyText, Mapping[str, list[Place]]]) -> Rank:
    return {text: (text.positions_of(by_key), by_key) for text, by_key in group.items()}


def _by_row(text: KeyText, by_key: Mapping[str, list[Place]], levels: Mapping[str, int]) -> ByRow:
    positions = text.positions_of(by_key)
    rows = text.rows_at(positions)
    return positions, {row: [(levels[it.space_id], it) for it in by_key[text.keys[row]]] for row in rows}


def _kinds_in(section: Section) -> dict[str, list[Place]]:
    """With the places whose alias is a word for the kind, so that all of its words find the same."""
    kinds: dict[str, list[Entry]] = defaultdict(list)
    for kind, entries in section.kinds.items():
        kinds[category_code(kind)] += entries
    for key, named in section.names.items() if not section.building else _own_names(section):
        if ending := category_ending(key):
            kinds[ending] += [it for it in named if not it.place.category and it.source <= Source.ALIAS]
        elif key.endswith("门") and not section.building:
            kinds["gate"] += [it for it in named if it.place.type is SpaceType.ENTRANCE]
    for word in KIND_WORDS.keys() & section.names.keys():
        kinds[KIND_WORDS[word]] += section.names[word]
    return {
        kind: list({it.place.pk: it.place for it in sorted(entries, key=attrgetter("order"))}.values())
        for kind, entries in kinds.items()
        if entries
    }


def _own_names(section: Section) -> list[tuple[str, list[Entry]]]:
    keys = (key for key, it in section.building_names.items() if it.form == Form.STORED)
    return [(key, [it for it in section.names.get(key, ()) if it.place is section.building]) for key in keys]


def _is_inside(key: str, holders: Iterable[Section]) -> bool:
    return any(it.building and it.names[key][-1].place is not it.building for it in holders)


def _is_number(key: str) -> bool:
    return key.isascii() and not key.isalpha()


def _shortest_first(keys: Iterable[str]) -> list[str]:
    return sorted(sorted(keys), key=len)
