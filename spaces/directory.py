"""Every space in memory, as places, with the index of their names."""

import sys
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from django.db.models import Q

from spaces.models import Space
from spaces.models.recorded import BATCH
from spaces.places import (
    CONTAINERS,
    NO_DETAILS,
    OUTSIDE,
    PRIVATE,
    PUBLIC,
    Details,
    Place,
    SpaceType,
    standard_name,
)
from spaces.resolver import NameIndex, category_of, normalise
from spaces.resolver.english.spelling import name_keys
from spaces.resolver.section import splits_a_run
from spaces.resolver.words.name_variants import Form, building_spellings
from spaces.resolver.words.vocabulary import room_number_in

if TYPE_CHECKING:
    from spaces.resolver.needs import NeedIndex
    from spaces.search.index import SearchIndex

_COLUMNS = (
    "pk", "parent_id", "space_id", "type", "name", "room_number", "category", "aliases", "audience_id",
    "map_poi_id", "usual_start_for", "former_ids", "level", "code", "enabled",
    "name_en", "hours", "phone", "description", "department", "services",
)  # fmt: skip
_LONGEST_DOOR_NUMBER = 4
# A registrar gives thousands of rooms the same department, and nothing else.
_shared_details = lru_cache(maxsize=1024)(Details)


class Directory:
    """Never changed once built. A section that no write touched is the same object as in the last one."""

    def __init__(self, sections: Mapping[int, tuple[Place, ...]], previous: "Directory | None") -> None:
        self.sections = sections
        self.names: NameIndex = NameIndex(sections, previous.names if previous else None)
        self.by_id = {place.space_id: place for section in sections.values() for place in section}
        self.by_poi: dict[str, tuple[Place, ...]] = _bound_places(sections, previous)
        """The places bound to each POI, rooms before their floors and buildings."""
        self._by_own_name: dict[int, dict[str, list[Place]]] = {}

    def find(self, space_id: str) -> Place | None:
        """The space with this id, or the one that it was merged into."""
        return self.by_id.get(space_id) or self._by_former_id.get(space_id)

    def with_own_name(self, part: int, name: str) -> Sequence[Place]:
        """The places of one building that have this name, hidden or not."""
        if (by_name := self._by_own_name.get(part)) is None:
            by_name = defaultdict(list)
            for place in self.sections.get(part, ()):
                by_name[place.own_name].append(place)
            self._by_own_name[part] = by_name
        return by_name.get(name, ())

    @cached_property
    def _by_former_id(self) -> dict[str, Place]:
        return {former: place for place in self.by_id.values() for former in place.former_ids}

    @cached_property
    def search_index(self) -> "SearchIndex":
        from spaces.search.index import SearchIndex  # which needs NumPy, as most commands do not

        return SearchIndex(self.names.section_index)

    @cached_property
    def needs(self) -> "NeedIndex":
        from spaces.resolver.needs import NeedIndex  # whose patterns take a while to compile

        return NeedIndex(self.by_id.values())

    @cached_property
    def by_pk(self) -> dict[int, Place]:
        return {place.pk: place for place in self.by_id.values()}

    def buildings_named_in(self, text: str) -> list[tuple[Place, str]]:
        """Each building that the text names, hidden or not, with the key of the rest of the text."""
        key, found, start = normalise(text), list[tuple[Place, str]](), 0
        while start < len(key):
            end = next((end for end in range(len(key), start, -1) if self._buildings_at(key, start, end)), 0)
            found += [(place, key[:start] + key[end:]) for place in self._buildings_at(key, start, end)]
            start = max(end, start + 1)
        return found

    def _buildings_at(self, key: str, start: int, end: int) -> list[Place]:
        spelt = self._building_spellings.get(key[start:end])
        if not spelt or splits_a_run(key, start) or splits_a_run(key, end):
            return []
        # A short form, such as the B of B303, counts only before a room number.
        heads_a_number = start == 0 and room_number_in(key[end:].lstrip("-"))
        return [place for place, form in spelt if form in (Form.STORED, Form.VARIANT) or heads_a_number]

    @cached_property
    def _building_spellings(self) -> dict[str, list[tuple[Place, Form]]]:
        spelt: dict[str, list[tuple[Place, Form]]] = defaultdict(list)
        for building in (section[0] for part, section in self.sections.items() if part != OUTSIDE):
            english = name_keys(building.name_en) if building.name_en else ()
            for name in (building.name, *building.aliases, *english):
                for key, form in building_spellings(name).items():
                    spelt[key].append((building, form))
        return dict(spelt)

    def categories_called(self, word: str) -> list[str]:
        """The stored categories that a code, or an everyday word for one, means."""
        return [name for name in self.by_category if _category_code(name) == _category_code(word)]

    @cached_property
    def usual_starts(self) -> list[Place]:
        """The places that staff have marked as a usual start of some role."""
        return [place for place in self.by_id.values() if place.usual_start_for]

    @cached_property
    def by_category(self) -> dict[str, list[Place]]:
        grouped: dict[str, list[Place]] = defaultdict(list)
        for place in self.by_id.values():
            if place.category:
                grouped[place.category].append(place)
        return dict(grouped)


def _bound_places(
    sections: Mapping[int, tuple[Place, ...]], previous: Directory | None
) -> dict[str, tuple[Place, ...]]:
    """Patched from the previous directory's, since making it anew would be most of an edit's cost."""
    bound, before = (previous.by_poi.copy(), previous.sections) if previous else ({}, {})
    for part, section in before.items():
        if sections.get(part) is not section:
            for poi_id in {place.map_poi_id for place in section if place.map_poi_id}:
                if others := tuple(place for place in bound.pop(poi_id) if place.part != part):
                    bound[poi_id] = others
    for part, section in sections.items():
        if before.get(part) is not section:
            for place in section:
                if others := bound.get(place.map_poi_id, ()):
                    bound[place.map_poi_id] = tuple(sorted((*others, place), key=_rooms_first))
                elif place.map_poi_id:
                    bound[place.map_poi_id] = (place,)
    return bound


def _rooms_first(place: Place) -> tuple[bool, int]:
    return place.type in CONTAINERS, place.part


def _category_code(category: str) -> str:
    return category_of(category) or category.casefold()


def load_directory(previous: Directory | None, stale: Collection[int]) -> Directory:
    """Reads the stale parts again, or everything when there is no previous directory."""
    if previous and not stale:
        return previous
    spaces = Space.objects.order_by("pk").values(*_COLUMNS)
    if previous is None or len(stale) * 3 > BATCH:
        return Directory(_sections(list(spaces)), None)
    buildings = [part for part in stale if part != OUTSIDE]
    holders = Space.objects.filter(Q(pk__in=buildings) | Q(parent__in=buildings, type=SpaceType.FLOOR))
    wanted = Q(type=SpaceType.CAMPUS) | Q(pk__in=buildings) | Q(parent__in=holders)
    if OUTSIDE in stale:
        wanted |= Q(parent__in=Space.objects.filter(type=SpaceType.CAMPUS)) & ~Q(type=SpaceType.BUILDING)
    fresh = _sections(list(spaces.filter(wanted)))
    sections = {part: section for part, section in previous.sections.items() if part not in stale}
    sections.update((part, section) for part, section in fresh.items() if part in stale)
    return Directory(dict(sorted(sections.items())), previous)


def _sections(rows: Sequence[Mapping[str, Any]]) -> dict[int, tuple[Place, ...]]:
    """Follows `parent` alone, so damage to the tree's other columns cannot reach a reader."""
    children: dict[int | None, list[Mapping[str, Any]]] = defaultdict(list)
    for row in rows:
        children[row["parent_id"]].append(row)
    sections: dict[int, list[Place]] = {OUTSIDE: []}
    pending: list[tuple[Mapping[str, Any], Place | None]] = [(row, None) for row in reversed(children[None])]
    while pending:
        place = _place(*pending.pop())
        sections.setdefault(place.part, []).append(place)
        pending.extend((row, place) for row in reversed(children.get(place.pk, ())))
    return {part: tuple(places) for part, places in sorted(sections.items())}


def _is_asked_by_code(row: Mapping[str, Any]) -> bool:
    """A short serial number is not, since it would pass for another room's door number."""
    code, number = row["code"], row["room_number"]
    if not code or code == number or code == row["name"]:
        return False
    return not (code.isdigit() and len(code) <= _LONGEST_DOOR_NUMBER) or bool(
        number and code.endswith(number)
    )


def _place(row: Mapping[str, Any], parent: Place | None) -> Place:
    space_type, space_id, name = SpaceType(row["type"]), row["space_id"], row["name"]
    above = parent or Place(0, "", SpaceType.CAMPUS, "", campus_id=space_id)
    is_building, is_floor = space_type is SpaceType.BUILDING, space_type is SpaceType.FLOOR
    building = name if is_building else above.building
    audience = row["audience_id"] if row["enabled"] else PRIVATE
    return Place(
        pk=row["pk"],
        space_id=space_id,
        type=space_type,
        name=standard_name(space_type, name, row["room_number"], building),
        own_name=name,
        room_number=sys.intern(row["room_number"]),
        category=row["category"],
        aliases=(*row["aliases"], row["code"]) if _is_asked_by_code(row) else tuple(row["aliases"]),
        audiences=above.audiences if audience in (None, PUBLIC) else above.audiences | {audience},
        map_poi_id=row["map_poi_id"],
        usual_start_for=tuple(row["usual_start_for"]),
        former_ids=tuple(row["former_ids"]),
        parent_id=above.space_id,
        campus_id=above.campus_id,
        building_id=space_id if is_building else above.building_id,
        building=building,
        floor_id=space_id if is_floor else above.floor_id,
        floor=name if is_floor else above.floor,
        level=row["level"] if is_floor else above.level,
        part=row["pk"] if is_building else above.part,
        name_en=row["name_en"],
        details=_details(row),
    )


def _details(row: Mapping[str, Any]) -> Details:
    values = row["hours"], row["phone"], row["description"], row["department"]
    return _shared_details(*values, tuple(row["services"])) if any(values) or row["services"] else NO_DETAILS
