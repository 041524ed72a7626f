"""The campus-wide index from a normalised name (a key) to the sections that have it."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TypeVar

from spaces.places import Place
from spaces.resolver.partial_names.name_parts import TOKEN
from spaces.resolver.qualifiers import Qualifiers
from spaces.resolver.section import Section
from spaces.resolver.slips.typo_index import TypoIndex
from spaces.resolver.words.vocabulary import EVERYDAY_WORDS

RECENT_KEYS = 64

_LONGEST_EVERYDAY_WORD = max(map(len, EVERYDAY_WORDS))
_ORDER = attrgetter("order")

Key = TypeVar("Key", bound=Hashable)


class SectionIndex:
    def __init__(self, parts: Mapping[int, Sequence[Place]], previous: "SectionIndex | None") -> None:
        before = previous.sections if previous else {}
        self.sections: dict[int, Section] = {
            part: before[part] if part in before and before[part].places is places else Section(places)
            for part, places in parts.items()
        }
        gone = [section for part, section in before.items() if self.sections.get(part) is not section]
        new = [section for part, section in self.sections.items() if before.get(part) is not section]
        self.names: dict[str, tuple[Section, ...]] = _patched(
            previous.names if previous else {}, gone, new, lambda section: section.names
        )
        self._buildings: dict[str, tuple[Section, ...]] = _patched(
            previous._buildings if previous else {}, gone, new, lambda section: section.building_names
        )
        self._tokens: dict[str, tuple[Section, ...]] = _patched(
            previous._tokens if previous else {}, gone, new, lambda section: section.tokens()
        )
        self._building_tokens: dict[str, tuple[Section, ...]] = _patched(
            previous._building_tokens if previous else {},
            gone,
            new,
            lambda section: section.building_tokens(),
        )
        self.in_order = sorted(self.sections.values(), key=_ORDER)
        self.by_building_id = {s.building.space_id: s for s in self.in_order if s.building}
        self.qualifiers = Qualifiers(self.in_order, self._buildings)
        # Cached: a key that names nothing is read for its slips, its suggestions and its building too.
        self.readings = lru_cache(RECENT_KEYS)(self.qualifiers.readings)
        self.university_places = [named for s in self.in_order for named in s.university_places]
        self.university_heads = {university[0] for university, _ in self.university_places}
        self.longest_name = max([_LONGEST_EVERYDAY_WORD, *(s.longest_name for s in self.in_order)])
        self.name_heads = set[str]().union(*(section.name_heads for section in self.in_order))
        self.only_buildings = {
            key for section in self.in_order for key in section.keys_of_building if len(self.names[key]) == 1
        }
        """The names that are one building's and no other place's."""
        self.english_words = {word for section in self.in_order for word in section.english_words}
        place_words, building_words = dict.fromkeys(EVERYDAY_WORDS, ""), dict[str, str]()
        for section in self.in_order:
            place_words.update(section.place_words)
            building_words.update(section.building_words)
        self.place_words: TypoIndex = TypoIndex(place_words, previous.place_words if previous else None)
        self.building_words: TypoIndex = TypoIndex(
            building_words, previous.building_words if previous else None
        )

    def sections_with(self, key: str) -> Sequence[Section]:
        """Those whose places have every number and character of the key between them."""
        return _holding(self._tokens, key)

    def buildings_with(self, key: str) -> Sequence[Section]:
        """Likewise for the spellings of the building's own names."""
        return _holding(self._building_tokens, key)

    def building_reach(self, key: str) -> int:
        """Where the key has its first number or character that no building's name has."""
        reach = 0
        for token in TOKEN.findall(key):
            if token not in self._building_tokens:
                break
            reach += len(token)
        return reach


def _holding(table: Mapping[str, tuple[Section, ...]], key: str) -> Sequence[Section]:
    if key.isdecimal():
        return table.get(key, ())
    tokens = key if key.isalpha() else TOKEN.findall(key)
    if not all(map(table.__contains__, tokens)):
        return ()
    fewest, *others = sorted(map(table.__getitem__, tokens), key=len)
    common = set(fewest).intersection(*others)
    return [section for section in fewest if section in common]


def _patched(
    table: dict[Key, tuple[Section, ...]],
    gone: Collection[Section],
    new: Iterable[Section],
    keys_of: Callable[[Section], Iterable[Key]],
) -> dict[Key, tuple[Section, ...]]:
    """A copy of `table` with some sections replaced; readers of the old one are not disturbed.

    A key's sections are kept in order, so that the rooms of a number that every building has need no sorting.
    """
    patched = table.copy()
    for section in gone:
        for key in keys_of(section):
            others = tuple([other for other in patched[key] if other is not section])
            if others:
                patched[key] = others
            else:
                del patched[key]
    for section in sorted(new, key=_ORDER):
        for key in keys_of(section):
            holders = (*patched.get(key, ()), section)
            is_in_order = len(holders) == 1 or holders[-2].order <= section.order
            patched[key] = holders if is_in_order else tuple(sorted(holders, key=_ORDER))
    return patched
