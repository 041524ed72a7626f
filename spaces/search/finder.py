"""Finds the first few places for what has been typed, from the closest kind of match to the loosest.

It stops as soon as it has enough, so a query that matches half the campus costs no more than another.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from spaces.resolver.qualifiers import after_link
from spaces.resolver.section import Section, splits_a_run
from spaces.resolver.words.floor_words import Floor, leading_floor
from spaces.resolver.words.vocabulary import KIND_WORDS, KINDS, room_number_in
from spaces.search.category_words import category_label
from spaces.search.everyday_words import ON_EVERY_FLOOR, is_for_other_sex, other_wordings
from spaces.search.index import SearchIndex
from spaces.search.key_text import KeyText
from spaces.search.pinyin import LONGEST_SYLLABLE, Steps, by_sound, steps_of
from spaces.search.shortlist import Hits, Shortlist

# Fewer characters say too little to be a short form, a kind of place or a building in front of a room.
SHORTEST_WORD = 2
# Two characters sound like too many other words.
SHORTEST_MISSPELT = 3
# In fewer characters, a number left out is more likely another name.
SHORTEST_WITHOUT_NUMBER = 4
_LETTER = re.compile("[a-z]")


class Finder:
    def __init__(self, index: SearchIndex, shortlist: Shortlist) -> None:
        self.index, self.list = index, shortlist

    def find(self, key: str) -> None:
        for is_full in self._stages(key):
            if is_full:
                return

    def _stages(self, key: str, *, is_reworded: bool = False) -> Iterator[bool]:
        """Each stage adds to the list and says whether it is full, so that the next is run only if needed."""
        index, found, steps = self.index, self.list, steps_of(key)
        buildings, outdoors = index.building_text, index.outdoor_text
        heads = buildings.walk(steps, buildings.starts)
        is_chinese = not key.isascii() and len(key) >= SHORTEST_WORD
        named = heads[-1] & buildings.ends
        kind = index.kind_words.get(key)
        if kind and (key in KIND_WORDS or key.isascii()):
            yield self._add_category(kind, key)
        # S1 is S1 公寓 before it is 食一.
        literal = heads[-1] & index.latin_names
        yield found.add((buildings, literal & named), (buildings, literal & index.stored_names))
        outdoor = _matches(outdoors, key, steps)
        yield found.add((buildings, named & index.stored_names), (buildings, named), outdoor.whole)
        if kind:
            yield found.add_called(kind, key)
        inner = buildings.part_starts(key) & index.stored_names
        # The 校 of 附中分校 says less than that of 校医院.
        last = (
            inner & buildings.last_characters if len(key) <= (LONGEST_SYLLABLE if key.isascii() else 1) else 0
        )
        parts = buildings.walk(steps, inner ^ last)[-1]
        short = self._short_heads(key, steps) if is_chinese else []
        yield found.add(
            (buildings, begun := heads[-1] & index.stored_names),
            (buildings, heads[-1] & index.usual_names ^ begun),
            (buildings, parts ^ begun),
            (buildings, short[-1] if short else 0),
        )
        numbers, names = self._inside(key, steps)
        yield found.add(numbers.whole, names.whole)
        yield from self._after_buildings(key, [at & buildings.ends for at in heads], is_whole=True)
        if not key.isalpha():
            yield found.add(numbers.begun)
        words, spelt = self._kind_words(key, steps)
        ended = buildings, last and buildings.walk(steps, last)[-1]
        if spelt and key.isascii():  # `cs` is 超市 and 厕所 before it is a part of 女厕所
            yield found.add(outdoor.begun, names.begun, ended, outdoor.part)
            yield from self._kinds(spelt)
        yield found.add(outdoor.begun, names.begun, ended, outdoor.part, names.part)
        yield found.add(numbers.begun, numbers.part)
        for wording in () if is_reworded else other_wordings(key):
            yield from self._stages(wording, is_reworded=True)
        if is_reworded:
            return
        yield from self._kinds(words)
        yield from self._last_stages(key, steps, named, short)

    def _add_category(self, kind: str, word: str) -> bool:
        """A bookshop is a shop but no 超市, and an archive may be filed as a library."""
        if kind == "shop" or kind not in KINDS:
            self.list.add_called(kind, category_label(kind) if word.isascii() else word)
        return self.list.add_kind(kind)

    def _last_stages(self, key: str, steps: Steps, named: int, short: list[int]) -> Iterator[bool]:
        index, found, outdoors = self.index, self.list, self.index.outdoor_text
        if named and not key.isdigit():
            yield from self._contents(self._sections(named))
        if said := leading_floor(key):
            yield from self._on_floor(index.buildings, said[0], after_link(key, said[1]))
        if not key.isascii() and len(key) >= SHORTEST_WORD and key not in KIND_WORDS:
            yield found.add((outdoors, outdoors.walk(steps, outdoors.starts, skipping=True)[-1]))
        # Almost any few letters are the initials of something, once characters may be left out.
        if not found.places and len(key) >= SHORTEST_WORD and not key.isdigit():
            yield from self._loosely(key, steps, short or self._short_heads(key, steps))

    def _loosely(self, key: str, steps: Steps, short: list[int]) -> Iterator[bool]:
        index, found = self.index, self.list
        yield found.add((index.building_text, short[-1]))
        # 电梯 is a word of its own, and not short for 电子阶梯教室.
        texts = () if key in KIND_WORDS else (index.outdoor_text, index.name_text)
        yield found.add(*[(text, text.walk(steps, text.starts, skipping=True)[-1]) for text in texts])
        if not found.places:
            yield from self._after_buildings(key, short, is_whole=False)
        if not found.places:
            text = index.building_text
            parts = text.walk(steps, text.part_starts(key) & index.stored_names, skipping=not key.isascii())
            yield found.add((text, parts[-1]))
            yield from self._after_buildings(key, parts, is_whole=False)
        if not found.places and not key.isascii():
            yield found.add(*[(it, it.walk(steps, it.part_starts(key), skipping=True)[-1]) for it in texts])
        if not found.places and len(key) >= SHORTEST_MISSPELT and key.isalpha() and not key.isascii():
            sounds = by_sound(key, steps)
            everywhere = (index.building_text, *texts)
            yield found.add(*[(it, it.walk(sounds, it.part_starts(key))[-1]) for it in everywhere])

    def _short_heads(self, key: str, steps: Steps) -> list[int]:
        text, is_long = self.index.building_text, len(key) >= SHORTEST_WITHOUT_NUMBER
        starts = text.starts & self.index.stored_names
        return text.walk(steps, starts, skipping=True, numbers_too=is_long and key.isalpha())

    def _after_buildings(self, key: str, heads: Sequence[int], *, is_whole: bool) -> Iterator[bool]:
        """四教42 and 理教305: the rest is looked for in the buildings that the beginning may mean."""
        for end in range(len(key) - 1, 0, -1):
            if not heads[end] or not _may_part(key, end, is_whole):
                continue
            rest, before = after_link(key, end), len(self.list.places)
            positions = heads[end]
            if key[end - 1].isdigit():
                positions = self.index.building_text.after_whole_numbers(positions)
                if key[end].isdigit() and key[:end].isascii():
                    positions &= ~self.index.latin_names  # `j3217` is in 教3, but B1201 is in B and not B1
            sections = self._sections(positions)
            said = leading_floor(rest)
            yield from self._within(sections, rest, None)
            if said:
                yield from self._on_floor(sections, said[0], after_link(rest, said[1]))
            elif rest.isdigit():
                yield self.list.add_floors(sections, Floor(int(rest) - 1))
            if len(self.list.places) > before:
                return

    def _on_floor(self, sections: Sequence[Section], floor: Floor, rest: str) -> Iterator[bool]:
        if rest:
            yield from self._within(sections, rest, floor)
        else:
            yield self.list.add_floors(sections, floor)

    def _within(self, sections: Sequence[Section], key: str, floor: Floor | None) -> Iterator[bool]:
        found, steps = self.list, steps_of(key)
        numbers, names = self._inside(key, steps)
        yield found.add(numbers.whole, names.whole, within=sections, floor=floor)
        # The 4 of 第4教学楼入口 is the building's.
        parts = (numbers.part,) if key.isdigit() else (numbers.part, names.part)
        yield found.add(numbers.begun, names.begun, *parts, within=sections, floor=floor)
        yield from self._kinds(self._kind_words(key, steps)[0], sections, floor)

    def _contents(self, sections: Sequence[Section]) -> Iterator[bool]:
        """After a building named in full come its named places, its rooms, its toilets and its floors."""
        if len(sections) != 1:
            return
        found, names, numbers = self.list, self.index.name_text, self.index.number_text
        named, common = self.index.contents(sections[0])
        yield found.add_of_building(sections[0], named)
        with found.without(lambda place: place.pk in common):
            found.add((numbers, numbers.ends), within=sections)
        yield found.is_full
        yield found.add((names, names.ends), within=sections)
        yield found.add_floors(sections, None)

    def _kind_words(self, key: str, steps: Steps) -> tuple[Iterable[str], list[str]]:
        """The words for kinds of place that begin so, and those of them that are spelt in full."""
        text = self.index.kind_text
        if len(key) < SHORTEST_WORD and key.isascii():
            return [], []
        begun = text.walk(steps, text.starts)[-1]
        spelt = list(text.keys_at(begun & text.ends))
        return spelt if key.isascii() and len(key) == SHORTEST_WORD else text.keys_at(begun), spelt

    def _kinds(
        self, words: Iterable[str], within: Sequence[Section] | None = None, floor: Floor | None = None
    ) -> Iterator[bool]:
        asked = [(kind, word) for word in words for kind in self.index.kinds_for[word]]
        for kind, word in sorted(asked, key=lambda pair: pair[0] in ON_EVERY_FLOOR):
            if within is None and kind not in KINDS:
                self.list.add_called(kind, category_label(kind))
            with self.list.without(partial(is_for_other_sex, word)):
                self.list.add_kind(kind, within, floor)
            yield self.list.is_full

    def _inside(self, key: str, steps: Steps) -> tuple[Hits, Hits]:
        number = key if key.isdigit() else room_number_in(key) or key
        numbers = _matches(self.index.number_text, number, steps if number == key else steps_of(number))
        if number != key:  # 302 室 is a whole number, and no beginning of 3021.
            numbers = Hits(numbers.whole, (self.index.number_text, 0), (self.index.number_text, 0))
        return numbers, _matches(self.index.name_text, key, steps)

    def _sections(self, positions: int) -> list[Section]:
        by_id = self.index.section_index.by_building_id
        sections = map(by_id.__getitem__, self.index.building_text.keys_at(positions))
        return [it for it in sections if it.building and self.list.may_show(it.building)]


def _matches(text: KeyText, key: str, steps: Steps) -> Hits:
    part = text.walk(steps, text.part_starts(key))[-1] if text.keys else 0
    if not part or _LETTER.search(key):
        begun = part and text.walk(steps, text.starts)[-1]
    else:  # Without pinyin, each typed character is one of the name's.
        begun = part & text.starts << len(key)
    whole = begun & text.ends
    return Hits((text, whole), (text, begun ^ whole), (text, part ^ begun))


def _may_part(key: str, end: int, is_whole: bool) -> bool:
    """Whether a building's name may end here. 教3201 may be 教3 201, but 3201 is just a number."""
    head, follows = key[:end], key[end]
    if head.isdigit():
        return follows == "-"
    if follows.isdigit() and splits_a_run(key, end):
        return is_whole
    return end >= SHORTEST_WORD or (is_whole and (follows.isdigit() or follows == "-"))
