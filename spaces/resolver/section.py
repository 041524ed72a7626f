"""The keys of one building's places. A section depends on no other, so it is prepared once and reused."""

import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from string import ascii_letters
from typing import NamedTuple

from spaces.floors import parse_floor
from spaces.places import Place, SpaceType
from spaces.resolver.english.spelling import is_english_name, name_keys, standard, words_in
from spaces.resolver.partial_names.name_parts import TOKEN
from spaces.resolver.partial_names.searchable import Searchable
from spaces.resolver.slips.typo_index import words_of
from spaces.resolver.text import normalise
from spaces.resolver.words.floor_words import FLOOR, UNKNOWN, Floor, label_spellings, leading_floor
from spaces.resolver.words.name_variants import (
    Form,
    bracket_spellings,
    building_spellings,
    numbered_spellings,
)
from spaces.resolver.words.vocabulary import (
    FULL_NUMBER,
    KIND_WORDS,
    KINDS,
    NUMBER_SHAPE,
    UNIVERSITY,
    kinds_of,
    room_number_in,
    synonyms,
)

_DIGITS = re.compile(r"\d+")
# Captures the floor: the 3 of a302, the 12 of 1205b.
_FLOOR_IN_NUMBER = re.compile(r"[a-z]?([1-9]\d?)\d\d[a-z]?")
# The b2 of 停车场b2.
_TRAILING_FLOOR = re.compile(rf"(?<=[^\da-z负])(?:{FLOOR.pattern})$")
_SORT_WIDTH = 8
_RUN_OF = {character: run for run in (ascii_letters, "0123456789.") for character in run}


class Source(IntEnum):
    """What a key was made from."""

    NAME = 0
    ALIAS = 1
    NUMBER = 2
    CORE = 3
    """A name without the building and floor in it."""
    VARIANT = 4
    KIND = 5


class Entry(NamedTuple):
    order: tuple[str, int]
    source: Source
    floor: Floor
    place: Place
    is_alias: bool = False
    """Whether only an alias gave the key."""


class Spelling(NamedTuple):
    form: Form
    is_alias: bool


class BuildingName(NamedTuple):
    """Made when asked for: a section that held these would be a cycle, and never freed once frozen."""

    section: "Section"
    form: Form
    is_alias: bool


class Section:
    def __init__(self, places: Sequence[Place]) -> None:
        self.places = places
        self.building = next((place for place in places if place.type == SpaceType.BUILDING), None)
        self.building_key = normalise(self.building.name) if self.building else ""
        self.building_names: dict[str, Spelling] = {}
        self.campuses: dict[str, str] = {}
        self._named: dict[str, list[Entry]] = defaultdict(list)
        self.kinds: dict[str, list[Entry]] = {}
        self.floors: list[Entry] = []
        self.floor_labels: dict[str, Floor] = {}
        self._written: dict[str, str] = {}
        self.english_words: list[str] = []
        self.searchable = Searchable()
        # Namesakes stay apart, and what lies in no building comes last.
        self.order = f"{_natural(self.building_key)} {self.building.pk:010}" if self.building else "\uffff"
        if self.building:
            self._add_building(self.building)
        numbered = [(normalise(place.room_number), place) for place in places]
        numbered.sort(key=lambda pair: _position(*pair))
        starts = {number[0] for number, _ in numbered if number}
        # The a and b of a building whose rooms are all numbered like A101 and B101.
        self.wings = starts if len(starts) > 1 and all(map(str.isalpha, starts)) else set()
        for position, (number, place) in enumerate(numbered):
            if place.type == SpaceType.CAMPUS:
                self._add_campus(place)
            else:
                self._add_place(Entry((self.order, position), Source.NAME, self._floor(place), place), number)
        # Interned, since the buildings have the same numbers.
        self.names = {sys.intern(key): tuple(entries) for key, entries in self._named.items()}
        self._named.clear()
        self.university_places = [
            (named[0], place) for place in places if (named := UNIVERSITY.match(place.name))
        ]
        self.name_heads = {key[:2] for key in self.names if not key.isdigit()}
        self.keys_of_building = [
            key
            for key, entries in self.names.items()
            if len(entries) == 1 and entries[0].place is self.building
        ]
        self.longest_name = max(map(len, self.names), default=0)
        self.place_words = self._words(key for key in self.names if not key.isdigit())
        self.building_words = self._words(
            key for key, name in self.building_names.items() if name.form in (Form.STORED, Form.VARIANT)
        )

    def tokens(self) -> set[str]:
        """The numbers and other characters in the keys of its places."""
        return set(TOKEN.findall("\n".join([keys for keys, _ in self.searchable.rows])))

    def building_tokens(self) -> set[str]:
        return set(TOKEN.findall("\n".join(self.building_names)))

    def _words(self, keys: Iterable[str]) -> dict[str, str]:
        return {word: self._written.get(key, "") for key in keys for word in words_of(key)}

    def _add_building(self, building: Place) -> None:
        for index, name in enumerate((building.name, *building.aliases)):
            for key, form in building_spellings(name).items():
                known = self.building_names.get(key)
                is_own = known is not None and not known.is_alias and known.form == Form.VARIANT
                if known is None or (form.value < known.form.value and not is_own):
                    self.building_names[key] = Spelling(form, is_alias=index > 0)
        for name, is_alias in _english_names(building):
            for whole in name_keys(name):
                # Building 1 makes no 1 号楼 of a building that is called otherwise in Chinese.
                for key, form in building_spellings(whole).items():
                    if key.isascii() and not key.isdigit():
                        self.building_names.setdefault(key, Spelling(form, is_alias))

    def _add_campus(self, campus: Place) -> None:
        for key in filter(None, map(normalise, (campus.name, *campus.aliases))):
            stem = key.removesuffix("校区")
            for spelling in (key, f"{stem}校区", stem if len(stem) > 1 else key):
                self.campuses.setdefault(spelling, campus.space_id)

    def _floor(self, place: Place) -> Floor:
        floor = stored_floor(place.floor)
        if floor.label:
            self.floor_labels.update(dict.fromkeys(label_spellings(floor.label), floor))
        return floor

    def _add_place(self, entry: Entry, number: str) -> None:
        place = entry.place
        name = place.own_name or ("" if place.room_number else place.name)
        if place.type == SpaceType.FLOOR:
            self.floors.append(entry)
            name = ""
        texts = [(name, Source.NAME)] if name else []
        texts += [(alias, Source.ALIAS) for alias in place.aliases]
        keys = [normalise(text) for text, _ in texts]
        if entry.floor == UNKNOWN and place.type != SpaceType.BUILDING:
            entry = entry._replace(floor=self._implied_floor(keys[0] if name else "", number))
        sources: dict[str, Source] = {}
        for key, source in self._keys(entry, number, texts, keys):
            if key and source < sources.get(key, Source.KIND):
                sources[key] = source
        own: Collection[str] = sources
        if place.aliases:
            own = dict(self._keys(entry, number, texts[: bool(name)], keys[: bool(name)]))
        if english := _english_names(place):
            own = self._add_english(place, english, sources, own)
            keys += [key for key in sources if key.isascii() and sources[key] <= Source.ALIAS]
        for key, source in sources.items():
            self._named[key].append(Entry(entry.order, source, entry.floor, place, key not in own))
        kinds = kinds_of(place, keys[0] if name else "")
        # The alias 第一食堂 makes a canteen. The bare 食堂 does not, or it would hide the real ones.
        kinds.update(*(kinds_of(place, key) for key in keys[bool(name) :] if key not in KIND_WORDS))
        for kind in kinds:
            self.kinds.setdefault(kind, []).append(entry._replace(source=Source.KIND))
            if kind not in KINDS and (word := normalise(kind)) and word not in sources:
                # A category of the campus's own is asked for by its name.
                self._named[word].append(entry._replace(source=Source.VARIANT))
        standard = [] if name else [self.building_key + (number or normalise(place.own_name))]
        self.searchable.rows.append(("\n".join([*standard, number, *keys]), place))

    def _add_english(
        self, place: Place, names: list[tuple[str, bool]], sources: dict[str, Source], own: Collection[str]
    ) -> set[str]:
        """Adds to `sources`, and gives the keys that are not from an alias alone."""
        own = set(own)
        building = standard(self.building.name_en) if self.building else ""
        for name, is_alias in names:
            self.english_words += map(sys.intern, words_in(name))
            keyed = dict.fromkeys(name_keys(name), Source.ALIAS if is_alias else Source.NAME)
            plain = standard(name)
            if building and plain.startswith(f"{building} "):
                keyed.setdefault(normalise(plain.removeprefix(building)), Source.CORE)
            if plain.startswith("campus "):
                keyed.setdefault(normalise(plain.removeprefix("campus")), Source.VARIANT)
            for key, source in keyed.items():
                # Room 302 hides no other 302, and Toilet no toilet that has only a Chinese name.
                if key and key not in sources and not (place.room_number and room_number_in(key)):
                    sources[key] = Source.CORE if key in KIND_WORDS else source
                    self._written[key] = name if key == normalise(name) else standard(name)
                    own.update(() if is_alias else (key,))
        return own

    def _keys(
        self, entry: Entry, number: str, texts: list[tuple[str, Source]], keys: list[str]
    ) -> Iterator[tuple[str, Source]]:
        if number:
            yield from ((key, Source.NUMBER) for key in self._number_keys(number, entry.floor))
        for (text, source), key in zip(texts, keys, strict=True):
            if re.search("[a-z]{4}", key):
                self._written[key] = text
            yield key, Source.NUMBER if NUMBER_SHAPE.fullmatch(key) else source
            if entry.place.type == SpaceType.BUILDING:
                continue  # Its other spellings are in `building_names`.
            cores = self._cores(key, entry.floor)
            for core in (key, *cores):
                inner = room_number_in(core)
                if inner and FULL_NUMBER.search(inner):
                    yield from ((key, Source.NUMBER) for key in self._number_keys(inner, entry.floor))
                elif not inner or not NUMBER_SHAPE.fullmatch(core):
                    yield core, Source.CORE
            core = cores[-1] if cores else key
            variants = [*bracket_spellings(text), *synonyms(core)]
            if _DIGITS.search(core):
                variants += numbered_spellings(core)
            yield from ((variant, Source.VARIANT) for variant in variants)

    def _number_keys(self, stored: str, floor: Floor) -> set[str]:
        """A302室 in A 楼 is also A302 and 302."""
        if stored.isdigit():
            return {stored}
        keys = {stored, room_number_in(stored) or stored}
        # The B of B102 in a basement is the floor's, even in B 楼.
        if not (stored[0] == "b" and floor.level is not None and floor.level < 0):
            for rest in self._after_building(stored, bare=True):
                if (number := room_number_in(rest)) and (FULL_NUMBER.search(number) or stored[0].isalpha()):
                    keys.add(number)
        return keys

    def _after_building(self, key: str, *, bare: bool) -> Iterator[str]:
        """What follows each spelling of this building at the start of `key`, the longest spelling first."""
        for end in range(len(key) - 1, 0, -1):
            name = self.building_names.get(key[:end])
            if name is None or name.form == Form.FLOOR_LIKE or splits_a_run(key, end):
                continue
            if bare or (name.form != Form.BARE and not key[:end].isascii()) or FULL_NUMBER.match(key, end):
                yield key[end:].lstrip("-的")

    def _cores(self, key: str, floor: Floor) -> list[str]:
        """A 楼三层洗手间 without its building, and then without its floor."""
        cores = []
        if rest := next(self._after_building(key, bare=False), ""):
            cores.append(key := rest)
        if (said := leading_floor(key)) and said[0].admits(floor):
            cores.append(key[said[1] :].lstrip("-的"))
        elif (last := _TRAILING_FLOOR.search(key)) and Floor(parse_floor(last[0])) == floor:
            cores.append(key[: last.start()])
        return [core for core in cores if len(core) > 1]

    def _implied_floor(self, name: str, number: str) -> Floor:
        """Where a room list has no floors, 一楼大堂 and 302 still say theirs."""
        if said := leading_floor(next(self._after_building(name, bare=False), name)):
            return said[0]
        hundreds = _FLOOR_IN_NUMBER.fullmatch(number)
        return Floor(int(hundreds[1]) - 1) if hundreds else UNKNOWN


def _english_names(place: Place) -> list[tuple[str, bool]]:
    """Each with whether it is an alias. A map in English has them as names and aliases."""
    if place.type == SpaceType.FLOOR:
        return []
    names = [(place.name_en, False)] if place.name_en else []
    if is_english_name(place.own_name):
        names.append((place.own_name, False))
    return names + [(alias, True) for alias in place.aliases if is_english_name(alias)]


def splits_a_run(key: str, index: int) -> bool:
    """Whether `index` lies inside a number or between two Latin letters."""
    return 0 < index < len(key) and key[index - 1] in _RUN_OF.get(key[index], "")


@lru_cache(maxsize=1024)
def stored_floor(label: str) -> Floor:
    level = parse_floor(label)
    return Floor(label=normalise(label)) if level is None else Floor(level)


def _natural(key: str) -> str:
    return _DIGITS.sub(lambda digits: digits[0].zfill(_SORT_WIDTH), key)


def _position(number: str, place: Place) -> tuple[bool, float, str, str]:
    is_inside = place.type != SpaceType.BUILDING
    return is_inside, place.level or 0, _natural(number or normalise(place.name)), place.space_id
