"""The places that a key names as it is spelled, whoever asks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from spaces.places import CONTAINERS, Place, SpaceType
from spaces.resolver.qualifiers import Reading
from spaces.resolver.section import BuildingName, Entry, Section, Source, splits_a_run
from spaces.resolver.section_index import SectionIndex
from spaces.resolver.text import join
from spaces.resolver.words.floor_words import ANY_BASEMENT, UNKNOWN
from spaces.resolver.words.name_variants import Form
from spaces.resolver.words.vocabulary import (
    FULL_NUMBER,
    KIND_WORDS,
    NUMBER,
    NUMBER_SHAPE,
    ROOM_HEADS,
    room_number_in,
)

_NUMBER_THEN_NAME = re.compile(rf"({NUMBER})(?:室|号)?(\D.+)")
_NAME_THEN_NUMBER = re.compile(rf"(.*?[^\da-z.-]|[a-z]{{4,}}?)({NUMBER})(?:室|号)?")
# b区, 2号楼, 东楼的.
_WING = re.compile(r"([a-z]|\d{1,2}(?!楼)|[东西南北])(?:号楼|[楼栋幢座区])的?")
_EXACT_SOURCES = frozenset({Source.NAME, Source.NUMBER, Source.CORE})
_ONLY_VARIANTS = frozenset({Source.VARIANT})
# Read for each name, and an enum's members are slow to look up.
_BUILDING, _ALIAS, _NUMBER = SpaceType.BUILDING, Source.ALIAS, Source.NUMBER
_LONGEST_QUALIFIER = 16
_IS_ALIAS, _SOURCE = attrgetter("is_alias"), attrgetter("source")


@dataclass(slots=True)
class Found:
    entries: list[Entry] = field(default_factory=list)
    is_exact: bool = False
    of_kind: list[Entry] = field(default_factory=list)
    """The places of the kind that the key names, for when it is no place's name."""
    by_alias: Sequence[Entry] = ()
    """Those whose alias gave way to a name, for whoever may not see the place of that name."""

    def __bool__(self) -> bool:
        return bool(self.entries or self.of_kind)


class Lookup:
    def __init__(
        self, section_index: SectionIndex, building_id: str | None = None, *, aliases: bool = True
    ) -> None:
        self._section_index = section_index
        self._building_id = building_id
        self._aliases = aliases

    def find(self, key: str) -> Found:
        found = self._find_in_order(key)
        if not (found.entries or found.of_kind):
            found = self._find_with_qualifiers_last(key) or found
        if not any(map(_IS_ALIAS, found.entries)):
            return found
        real = self._outranking(key, list(filter(_IS_ALIAS, found.entries)))
        return found if real is None else real

    def _outranking(self, key: str, aliased: list[Entry]) -> Found | None:
        """What the key names without any alias, if that is a place's name, number or address."""
        if key.endswith("校区") and key in self._section_index.qualifiers.campuses:
            return Found()
        lookup = Lookup(self._section_index, self._building_id, aliases=False)
        if not (real := lookup.find(key)):
            return None
        building = lookup.named_building(key)
        if building and all(entry.place.building_id != building.space_id for entry in aliased):
            return real
        if any(e.source in (Source.NAME, Source.NUMBER) or e.place.type in CONTAINERS for e in real.entries):
            real.by_alias = [] if building or room_number_in(key) else aliased
            return real
        # One canteen may be the 食堂, but a meeting room with that alias does not hide the canteens.
        if real.of_kind and {e.place.space_id for e in real.of_kind}.isdisjoint(
            e.place.space_id for e in aliased
        ):
            return Found([*aliased, *real.entries, *real.of_kind])
        return None

    def named_building(self, key: str) -> Place | None:
        """The one building that the key begins with."""
        named = [
            reading
            for reading in self._section_index.readings(key)
            if reading.building and reading.floor is None and not reading.doubtful
            if _clearly_names_building(reading.building, reading.rest, key)
            if self._aliases or reading.rest or not reading.building.is_alias
        ]
        if not named:
            return None
        shortest = min([len(reading.rest) for reading in named])
        buildings = [
            building
            for reading in named
            if len(reading.rest) == shortest and reading.building
            if (building := reading.building.section.building)
            if reading.campus_id in ("", building.campus_id)
        ]
        return buildings[0] if len(buildings) == 1 else None

    def _find_in_order(self, key: str) -> Found:
        sure, doubtful = Found(), Found()
        for reading in self._section_index.readings(key):
            kind = KIND_WORDS.get(reading.rest)
            if reading.doubtful and sure.entries and not kind:
                continue
            entries = self._named(reading)
            if not (entries or kind):
                continue
            found = doubtful if reading.doubtful else sure
            if kind:
                sure.of_kind += self._within(
                    reading, [e for section in self._sections(reading) for e in section.kinds.get(kind, ())]
                )
            sources = set(map(_SOURCE, entries))
            if kind and entries and min(sources) > _ALIAS:
                # Of three toilets, 洗手间 does not mean only the one called A 楼三层洗手间.
                entries += sure.of_kind
            elif len(sources) > 1:
                entries = _strongest(entries, sources)
            elif sources == _ONLY_VARIANTS:
                found = doubtful
            found.entries += entries
            by_alias = reading.building is not None and reading.building.is_alias
            found.is_exact |= (
                not by_alias
                and not sources.isdisjoint(_EXACT_SOURCES)
                and (not kind or Source.NAME in sources)
            )
            if reading.rest == key and entries and min(sources) <= _ALIAS:
                break  # A stored name is not taken apart.
        doubtful.of_kind = sure.of_kind
        return sure if sure.entries else doubtful

    def _find_with_qualifiers_last(self, key: str) -> Found | None:
        """302 (A 楼), 停车场 B2."""
        if NUMBER_SHAPE.fullmatch(key):
            return None
        heads = self._section_index.qualifiers.heads
        for start in range(max(len(key) - _LONGEST_QUALIFIER, 2), len(key) - 1):
            if key[start] not in heads or splits_a_run(key, start):
                continue
            head, tail = key[:start].rstrip("-"), key[start:]
            if not (head in self._section_index.names or head in KIND_WORDS or room_number_in(head)):
                continue
            if any(not (it.rest or it.doubtful) for it in self._section_index.readings(tail)):
                found = self._find_in_order(join(tail, head))
                if found:
                    return found
        return None

    def _named(self, reading: Reading) -> list[Entry]:
        rest = reading.rest
        if not rest:
            return self._containers(reading)
        heads = self._section_index.name_heads
        if not (rest[0] in ROOM_HEADS or rest[:2] in heads or rest[0] in heads):
            return self._named_after_building(reading)
        entries = self._keyed(reading, rest)
        if entries and rest.isdecimal():
            return entries
        if rest.isalpha():
            return entries or self._named_after_building(reading)
        number = room_number_in(rest)
        if number and number != rest and not (entries and not rest.endswith(("室", "房间"))):
            entries += self._numbered(reading, number, beside=entries)
        entries = entries or self._by_number_and_name(reading)
        if entries or not (reading.building or reading.floor):
            return entries
        return self._by_prefixed_number(reading) or self._named_after_building(reading)

    def _by_prefixed_number(self, reading: Reading) -> list[Entry]:
        """The room stored as B302, asked for as 综合楼 B 区 302 or, in a basement, as 负三层 302."""
        wing = _WING.match(reading.rest) if reading.building else None
        if wing and (number := room_number_in(reading.rest[wing.end() :])):
            return self._numbered(reading, join(wing[1], number))
        is_basement = reading.floor is not None and (reading.floor.level or 0) < 0
        number = room_number_in(reading.rest) if is_basement else None
        return self._numbered(reading, f"b{number}") if number else []

    def _numbered(self, reading: Reading, number: str, beside: Sequence[Entry] = ()) -> list[Entry]:
        """Rooms by number; one called 302 会议室 does not hide the other 302s."""
        if beside and not FULL_NUMBER.search(number):
            return []
        return [
            entry
            for entry in self._keyed(reading, number)
            if entry.source == _NUMBER and entry.place.type != _BUILDING
        ]

    def _by_number_and_name(self, reading: Reading) -> list[Entry]:
        if found := _NUMBER_THEN_NAME.fullmatch(reading.rest):
            number, name = found.groups()
        elif found := _NAME_THEN_NUMBER.fullmatch(reading.rest):
            name, number = found.groups()
        else:
            return []
        # The name first: nearly every building has the number, but the name is seldom a room's.
        if name in self._section_index.only_buildings or not (keyed := self._keyed(reading, name)):
            return []
        named = {entry.place.space_id for entry in keyed if entry.place.type != _BUILDING}
        return [e for e in self._numbered(reading, number) if e.place.space_id in named] if named else []

    def _named_after_building(self, reading: Reading) -> list[Entry]:
        """主楼东门 for an outdoor place called A 楼东门."""
        if reading.building is None or reading.floor is not None:
            return []
        key = join(reading.building.section.building_key, reading.rest)
        if key not in self._section_index.names:
            return []
        entries = self._keyed(Reading(reading.rest, reading.campus_id), key)
        return [entry for entry in entries if not entry.place.building_id]

    def _containers(self, reading: Reading) -> list[Entry]:
        if reading.floor == ANY_BASEMENT:
            return []
        if reading.floor is not None:
            floors = [entry for section in self._sections(reading) for entry in section.floors]
            return self._within(reading, floors)
        if reading.building is None or (building := reading.building.section.building) is None:
            return []
        source = Source.NUMBER if reading.building.form == Form.STORED else Source.ALIAS
        order = (reading.building.section.order, 0)
        return self._within(reading, [Entry(order, source, UNKNOWN, building, reading.building.is_alias)])

    def _sections(self, reading: Reading) -> Sequence[Section]:
        if reading.building:
            return (reading.building.section,)
        if self._building_id is None:
            return self._section_index.in_order
        scope = self._section_index.by_building_id.get(self._building_id)
        return (scope,) if scope else ()

    def _keyed(self, reading: Reading, key: str) -> list[Entry]:
        if reading.building:
            section = reading.building.section
            if not (inside := section.names.get(key)):
                return []
            return self._within(reading, [e for e in inside if e.place is not section.building])
        sections = self._section_index.names.get(key)
        if not sections:
            return []
        return self._within(reading, [entry for holder in sections for entry in holder.names[key]])

    def _within(self, reading: Reading, entries: list[Entry]) -> list[Entry]:
        if not self._aliases:
            entries = [entry for entry in entries if not entry.is_alias]
        if self._building_id is not None:
            entries = [entry for entry in entries if entry.place.building_id == self._building_id]
        if reading.campus_id:
            entries = [entry for entry in entries if entry.place.campus_id == reading.campus_id]
        if reading.floor is not None:
            entries = [entry for entry in entries if reading.floor.admits(entry.floor)]
        return entries


def _strongest(entries: list[Entry], sources: set[Source]) -> list[Entry]:
    """会议室 means B 楼会议室 as well, but a building's name or an alias means only what it was given to."""
    is_claimed = any(entry.source == Source.ALIAS or entry.place.type == _BUILDING for entry in entries)
    weakest = Source.NUMBER if is_claimed else Source.CORE
    return [entry for entry in entries if entry.source <= weakest]


def _clearly_names_building(name: BuildingName, rest: str, key: str) -> bool:
    """The A of A999 names a building; the B of B3 停车场 does not."""
    said = key[: len(key) - len(rest)]
    is_short = name.form == Form.BARE or (said.isascii() and len(said) <= 2)
    return not is_short or FULL_NUMBER.match(rest) is not None
