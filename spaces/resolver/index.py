"""The index of a campus's names, and what may be told of a match to whom."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, compress, islice
from operator import attrgetter, is_not
from typing import Literal

from spaces.places import Place, SpaceType
from spaces.resolver.english.spans import IS_ENGLISH, english_spans
from spaces.resolver.english.spelling import ARTICLE, has_english, standard
from spaces.resolver.english.word_order import english_keys
from spaces.resolver.lookup import Found, Lookup
from spaces.resolver.partial_names.lookalikes import homophones, related_words
from spaces.resolver.partial_names.suggestions import Suggester, buildings_meant
from spaces.resolver.section import Entry
from spaces.resolver.section_index import SectionIndex
from spaces.resolver.slips.corrections import respellings
from spaces.resolver.spans.mentions import Mention, find_mentions
from spaces.resolver.text import normalise
from spaces.resolver.words.floor_words import leading_floor, with_floor_spelled_out
from spaces.resolver.words.vocabulary import is_common_noun

MatchType = Literal["exact", "alias", "fuzzy"]

RECENT_NAMES = 256
EXACT_CONFIDENCE = 1.0
ALIAS_CONFIDENCE = 0.95
_WARMING_TEXTS = ("從十二號樓三層去圖書舘", "tushuguan B-2-201")
_ORDER, _PLACE, _AUDIENCES = attrgetter("order"), attrgetter("place"), attrgetter("audiences")
_NO_AUDIENCES = frozenset[str]()


@dataclass(frozen=True, slots=True)
class Match:
    places: tuple[Place, ...] = ()
    """All that match and are visible, by building, floor and number."""
    match_type: MatchType | None = None
    confidence: float = 0.0
    out_of_scope: bool = False
    """Only hidden places matched."""
    building: Place | None = None
    """On a miss, the visible building that the query named."""
    suggestions: tuple[Place, ...] = ()
    """On a miss, the visible places that the query may be short for or a part of, the closest first."""


@dataclass(slots=True)
class _Named:
    """What some words name as they are written, whoever asks."""

    found: Found
    places: tuple[Place, ...]
    """Those of its entries, in order."""
    audiences: frozenset[str]
    """A role that has these sees them all."""


class NameIndex:
    """Immutable once built. Audiences of None stand for staff, who see everything."""

    def __init__(self, sections: Mapping[int, Sequence[Place]], previous: "NameIndex | None" = None) -> None:
        """A section that is the same object as in `previous` is not prepared again."""
        self._section_index: SectionIndex = SectionIndex(
            sections, previous._section_index if previous else None
        )
        self._shared_numbers: dict[str, _Named] = {}
        # Cached: a turn looks up each name up to three times, and many users often ask for the same room.
        self._named = lru_cache(RECENT_NAMES)(partial(_named, self._section_index, self._shared_numbers))
        self._buildings_meant = buildings_meant(self._section_index)

    @property
    def section_index(self) -> SectionIndex:
        return self._section_index

    def match(self, query: str, audiences: frozenset[str] | None, *, building_id: str | None = None) -> Match:
        named = self._named(query, building_id)
        if named.places or named.found:
            told = _told(named, audiences)
            # 办公室 means no room in particular, though a hidden one is called just that.
            if told.out_of_scope and is_common_noun(key := normalise(query)):
                return Match(out_of_scope=True, suggestions=self.suggest(key, audiences, building_id))
            return told
        if not (key := normalise(query)):
            return Match()
        lookup = Lookup(self._section_index, building_id)
        if " " in query and has_english(query):
            key = normalise(standard(query)) or key
        guess = self._guess(lookup, key, audiences)
        if guess and guess.places:
            return guess
        suggestions = self.suggest(key, audiences, building_id)
        if guess and not suggestions:
            return guess
        building = lookup.named_building(key)
        is_visible = building is not None and (audiences is None or building.visible_to(audiences))
        return Match(building=building if is_visible else None, suggestions=suggestions)

    def suggest(
        self, key: str, audiences: frozenset[str] | None, building_id: str | None = None
    ) -> tuple[Place, ...]:
        suggester = Suggester(self._section_index, self._buildings_meant, audiences, building_id)
        return suggester.places(key) if key else ()

    def lookalikes(self, query: str, audiences: frozenset[str] | None) -> tuple[Place, ...]:
        """For words with no match and no suggestion: what sounds the same, or else has a related name."""
        key, lookup = normalise(query), Lookup(self._section_index)

        def named(words: str) -> tuple[Place, ...]:
            found = lookup.find(words)
            return _visible(_in_order(found.entries or found.of_kind), audiences)

        def holding(word: str) -> list[Place]:
            return [it for it in self.suggest(word, audiences) if word in normalise(it.own_name or it.name)]

        places = [it for words in homophones(self._section_index, key) for it in named(words)]
        places = places or [it for word in related_words(key) for it in named(word) or holding(word)]
        return tuple({place.space_id: place for place in places}.values())

    def buildings(self, audiences: frozenset[str]) -> list[Place]:
        return [
            s.building
            for s in self._section_index.in_order
            if s.building and s.building.visible_to(audiences)
        ]

    def rest_after_building(self, query: str) -> list[tuple[Place, str]]:
        """Each building that the query begins with, hidden or not, and the key of the rest."""
        return [
            (building, reading.rest)
            for reading in self._section_index.readings(normalise(query))
            if reading.building and reading.rest and reading.floor is None and not reading.doubtful
            if (building := reading.building.section.building)
        ]

    def _guess(self, lookup: Lookup, key: str, audiences: frozenset[str] | None) -> Match | None:
        """The places of the likeliest respellings that name any."""
        guesses = respellings(self._section_index, key)
        for confidence in sorted(set(guesses.values()), reverse=True):
            found = [lookup.find(guess) for guess in guesses if guesses[guess] == confidence]
            if any(found):
                entries = [entry for each in found for entry in each.entries or each.of_kind]
                places = _visible(_in_order(entries), audiences)
                return Match(places, "fuzzy", confidence) if places else Match(out_of_scope=True)
        return None

    def warm(self) -> None:
        """Loads the tables of characters, numerals and sounds, and fills those of numbers and parts."""
        for key in filter(partial(_is_shared_number, self._section_index), self._section_index.names):
            self._named(key, None)
        for section in self._section_index.in_order:
            section.searchable.table()
        for text in _WARMING_TEXTS:
            self.match(text, None)
            self.mentions(text)

    def search(self, text: str, audiences: frozenset[str] | None, limit: int | None = None) -> list[Place]:
        """What `match` finds, then the places whose name, number or alias contains the text."""
        key = normalise(text)
        if not key:
            return []
        matched = self.match(text, audiences).places
        seen = {place.space_id for place in matched}
        containing = (
            place
            for section in self._section_index.in_order
            for keys, place in section.searchable.rows
            if key in keys and place.space_id not in seen
            if audiences is None or place.visible_to(audiences)
        )
        return list(islice(chain(matched, containing), limit))

    def mentions(self, text: str) -> list[Mention]:
        """The spans of a sentence that name a place, known or not, whatever the role."""
        found = find_mentions(self._section_index, text, self._is_known)
        if not IS_ENGLISH.search(text):
            return found
        ranges = [(mention.start, mention.end) for mention in found]
        spans = english_spans(text, ranges, self._section_index.english_words, self._places_named)
        return [Mention(start, end, self._is_known(text[start:end])) for start, end in spans]

    def _is_known(self, text: str) -> bool:
        return bool(self._named(text, None).found)

    def _places_named(self, text: str) -> list[Place]:
        found = self._named(text, None).found
        return [entry.place for entry in found.entries or found.of_kind]


def _named(
    section_index: SectionIndex, shared_numbers: dict[str, _Named], text: str, building_id: str | None
) -> _Named:
    """The rooms of a number that several buildings have are gathered once, and kept with the index."""
    key = normalise(text)
    if building_id is None and (named := shared_numbers.get(key)):
        return named
    named = _ordered(_as_written(section_index, text, key, building_id))
    if building_id is None and _is_shared_number(section_index, key):
        shared_numbers[key] = named
    return named


def _is_shared_number(section_index: SectionIndex, key: str) -> bool:
    return key.isdecimal() and len(section_index.names.get(key, ())) > 1


def _ordered(found: Found) -> _Named:
    if len(found.entries) == 1:
        place = found.entries[0].place
        return _Named(found, (place,), place.audiences)
    places = _in_order(found.entries)
    return _Named(found, places, _NO_AUDIENCES.union(*set(map(_AUDIENCES, places))))


def _as_written(section_index: SectionIndex, text: str, key: str, building_id: str | None) -> Found:
    lookup = Lookup(section_index, building_id)
    if text[1:2] in " n" and ARTICLE.match(text):  # "a toilet" is not in building A
        return _in_english(lookup, text)
    found = lookup.find(key)
    # B-2-201 normalises like basement B2, so for such a key building B is tried first.
    if (found.entries or found.of_kind) and not leading_floor(key):
        return found
    spelled_out = with_floor_spelled_out(text)
    with_floor = key if spelled_out == text else normalise(spelled_out)
    found = found if with_floor == key else lookup.find(with_floor) or found
    return _in_english(lookup, text) if not found and has_english(text) else found


def _in_english(lookup: Lookup, text: str) -> Found:
    keys = filter(None, dict.fromkeys(english_keys(text)))
    return next(filter(None, map(lookup.find, keys)), Found())


def _told(named: _Named, audiences: frozenset[str] | None) -> Match:
    found, sees_all = named.found, audiences is None or named.audiences <= audiences
    if places := _visible(named.places, None if sees_all else audiences):
        if found.is_exact:
            return Match(places, "exact", EXACT_CONFIDENCE)
        return Match(places, "alias", ALIAS_CONFIDENCE)
    for entries in (found.by_alias, found.of_kind):
        if places := _visible(_in_order(entries), audiences):
            return Match(places, "alias", ALIAS_CONFIDENCE)
    return Match(out_of_scope=True)


def _in_order(entries: Sequence[Entry]) -> tuple[Place, ...]:
    if not entries:
        return ()
    places = list(map(_PLACE, sorted(entries, key=_ORDER)))
    # Drops duplicates, which the sort has made neighbours.
    return tuple(compress(places, map(is_not, places, [None, *places])))


def _visible(places: tuple[Place, ...], audiences: frozenset[str] | None) -> tuple[Place, ...]:
    visible = places if audiences is None else tuple([it for it in places if it.audiences <= audiences])
    if not visible or visible[-1].building_id:  # What lies in no building comes last.
        return visible
    # A room list's 游泳馆 and the map's grounds of that name, whose POI it has, are one place.
    grounds = {p.map_poi_id for p in visible if p.type == SpaceType.BUILDING and p.map_poi_id}
    return tuple(p for p in visible if p.building_id or p.map_poi_id not in grounds)
