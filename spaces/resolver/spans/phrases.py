"""How far a place phrase runs from a given point of a sentence: campus, building, floor, then the place."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from spaces.resolver.section_index import SectionIndex
from spaces.resolver.spans.sentence import Sentence
from spaces.resolver.words.floor_words import ANY_BASEMENT, FLOOR, leading_floor
from spaces.resolver.words.name_variants import Form
from spaces.resolver.words.vocabulary import (
    FULL_NUMBER,
    FUNCTION_WORD,
    KIND_WORDS,
    LINK_WORDS,
    PLACE_WORD,
    ROOM_WORD,
)

# What looks like a building in a key: 3号楼, 第3教学楼, a座, 教3, building5, 东上院.
_BUILDING = re.compile(
    r"第?\d{1,3}(?:号楼|号?[栋幢]|座(?!位)|号?教学楼|教(?![室师授工职学育务研]))"
    r"|[a-z]{1,2}\d{0,2}(?:号楼|[楼栋幢座区])"
    r"|(?:building|block)(?:\d{1,3}|[a-z])"
    r"|教\d{1,2}(?!\d)(?:号?楼)?"
    r"|[东西南北]{1,2}[上中下]?(?:校区|[院区楼苑馆])"
)
_WING = re.compile(r"[a-z\d]+[座区]|[东西南北]")
# What looks like a room number: 302, a302, 东302, 3-201.
_NUMBER = re.compile(r"[东西南北负]?(?P<letters>[a-z]{0,3})(?P<digits>\d{1,8}(?:[-.]\d{1,8}){0,3})(?!\d)")
_LAST_NUMBER = re.compile(r"\d{3,4}(?=$|到|去|怎么)")
_RANGE = re.compile(r"\d{3,}(?=-\d{3,}$)")
_LETTER_SUFFIX = re.compile(r"[a-z](?![\d楼栋幢座区])")
# 东门, 西北侧门, 2号门; not 东门诊.
_GATE = re.compile(r"(?:[东西南北]{1,2}侧?|\d+号|[正后侧])门(?!诊)")
_MEASURE = re.compile(r"[个位人名点分秒米步年月日天次首张件条份元块岁路节场趟辆种些]|小时|公里")
_LINK = re.compile(rf"[- ]|{LINK_WORDS}")
_SHAPES = re.compile(f"{_BUILDING.pattern}|{FLOOR.pattern}|地下|{_NUMBER.pattern}|{ROOM_WORD.pattern}")
_FULL_FORMS = (Form.STORED, Form.VARIANT)
_KIND_HEADS = frozenset(word[:2] for word in KIND_WORDS)
_NO_NAME_BEGINS = "和与及上下里"
_LONGEST_FREE_NAME = 8
# A name this long is taken for one even with a comma in it.
_SHORTEST_ACROSS_CLAUSES = 6


class End(NamedTuple):
    """A point that a phrase has reached."""

    position: int
    is_whole: bool = True
    """False where it cannot stop: after 地下, or after the 逸夫 of 逸夫 302."""
    is_clear: bool = True
    """False where it is a phrase only if such a place exists."""


_Step = Callable[[int, bool], Iterable[End]]


class Phrases:
    def __init__(self, section_index: SectionIndex, sentence: Sentence) -> None:
        self._section_index, self._qualifiers = section_index, section_index.qualifiers
        self._sentence = sentence
        self._key = sentence.key
        self._starts: dict[int, Sequence[int]] = {}
        self._places: dict[tuple[int, bool], list[End]] = {}

    def may_begin(self, start: int) -> bool:
        """A quick test that most characters of a sentence fail: whether a qualifier or a place may begin."""
        head = self._key[start : start + 2]
        return head[0] not in "-." and (
            head[0] in self._qualifiers.heads
            or head in self._section_index.name_heads
            or head in _KIND_HEADS
            or _SHAPES.match(self._sentence.loose, start) is not None
        )

    def ends(self, start: int) -> Iterator[End]:
        """Where a phrase that begins at `start` may end, the farthest first."""
        # Most are a building and a room number that nothing can follow, which spares trying every other way.
        for end in self._qualifiers.building_ends(self._key, start)[:1]:
            number = _LAST_NUMBER.match(self._sentence.loose, end)
            if number and self._is_an_address(start, end, number.end()):
                yield End(number.end(), is_clear=False)
        yield from self._all_ends(start)

    def _is_an_address(self, start: int, joint: int, end: int) -> bool:
        is_followed = self._key[end : end + 2] in self._section_index.name_heads  # by 到访室
        return not (is_followed or self._key[joint - 1].isascii()) and self._sentence.is_one_clause(
            start, end
        )

    def _all_ends(self, start: int) -> list[End]:
        reached = set(self._campus(start))
        for step in (self._building, self._floor, self._place):
            last = set(step(start, False))
            for before in reached:
                self._continue(last, step, before.position, before.is_clear)
            reached |= last
        # A number and a name together mean one room, if there is such a room.
        for position in {before.position for before in last}:
            self._continue(reached, self._place, position, False)
        return sorted([end for end in reached if end.is_whole], reverse=True)

    def _continue(self, ends: set[End], step: _Step, position: int, is_clear: bool) -> None:
        if position not in self._starts:
            self._starts[position] = self._starts_after(position)
        for start in self._starts[position]:
            for end in step(start, True):
                ends.add(end if is_clear else End(end.position, end.is_whole, False))

    def _starts_after(self, position: int) -> Sequence[int]:
        """Where the next part of a phrase may begin: at once, or after a word that links the two."""
        sentence = self._sentence
        if position == len(self._key) or self._is_time(position) or sentence.breaks_at(position):
            return ()
        link = _LINK.match(sentence.loose, position)
        if link and link.end() < len(self._key) and not sentence.breaks_at(link.end()):
            return position, link.end()
        return (position,)

    def _may_end(self, start: int, end: int) -> bool:
        sentence = self._sentence
        return sentence.is_edge(end) and (
            end - start >= _SHORTEST_ACROSS_CLAUSES or sentence.is_one_clause(start, end)
        )

    def _counts_something(self, end: int) -> bool:
        """The 教一 of 请教一个问题, the 10 of A 楼 10 点."""
        if not self._key[end - 1].isdigit() or end == len(self._key):
            return False
        if self._is_time(end):
            return True
        return not self._sentence.breaks_at(end) and bool(_MEASURE.match(self._key, end))

    def _is_time(self, joint: int) -> bool:
        return self._sentence.loose[joint] == " " and self._sentence.said(joint, joint + 1) in (
            "点",
            ":",
            "：",
        )

    def _campus(self, start: int) -> Iterator[End]:
        for name in self._qualifiers.campuses:
            if self._key.startswith(name, start):
                yield End(start + len(name), is_whole=False)

    def _building(self, start: int, _follows: bool) -> Iterator[End]:
        for end in self._one_building(start):
            yield end
            # 东区 3 号楼 and 3 号楼 A 座 are each one building; A 楼 B 楼 are two.
            part = _BUILDING.match(self._key, end.position)
            if not part or self._sentence.breaks_at(end.position):
                continue
            if _WING.match(part[0]) or not any(map(str.isascii, self._key[start : end.position])):
                yield End(part.end(), is_clear=end.is_clear)

    def _one_building(self, start: int) -> Iterator[End]:
        key, sentence = self._key, self._sentence
        shape = _BUILDING.match(key, start)
        if shape and self._may_end(start, shape.end()) and not self._counts_something(shape.end()):
            # 一栋 and 一座 mostly mean "a building".
            yield End(shape.end(), is_whole=sentence.said(start, shape.end()) not in ("一栋", "一座"))
        for end in self._qualifiers.building_ends(key, start):
            if sentence.is_one_clause(start, end) and not self._counts_something(end):
                names = self._qualifiers.buildings(key[start:end])
                is_full = end - start > 1 and any(name.form in _FULL_FORMS for name in names)
                is_full = is_full or sentence.said(end - 1, end) in ("#", "＃")
                is_word = not key[start:end].isascii() and not key[start].isdigit() and end - start > 1
                is_edge = sentence.is_edge(end)
                yield End(end, is_full and is_edge, (is_full or is_word) and is_edge)

    def _floor(self, start: int, _follows: bool) -> Iterator[End]:
        said = leading_floor(self._sentence.loose, start)
        if said and self._may_end(start, said[1]) and not self._counts_something(said[1]):
            yield End(said[1], is_whole=said[0] != ANY_BASEMENT)
        for label in self._qualifiers.floor_labels:
            if self._key.startswith(label, start) and self._may_end(start, start + len(label)):
                yield End(start + len(label), is_whole=len(label) > 1, is_clear=len(label) > 1)

    def _place(self, start: int, follows: bool) -> list[End]:
        if (start, follows) in self._places:
            return self._places[start, follows]
        ends: list[End] = []
        head = self._key[start : start + 2]
        if head in self._section_index.name_heads or head in _KIND_HEADS:
            ends += self._name(start, follows)
        if found := _NUMBER.match(self._sentence.loose, start):
            ends += self._number(found, follows)
        word = ROOM_WORD.match(self._key, start)
        if word and len(word[0]) > 1 and (found := _NUMBER.match(self._sentence.loose, word.end())):
            ends += self._number(found, follows=False)
        if follows:
            ends += self._unknown_name(start)
        self._places[start, follows] = ends
        return ends

    def _name(self, start: int, follows: bool) -> Iterator[End]:
        key, names = self._key, self._section_index.names
        for end in range(start + 2, min(start + self._section_index.longest_name, len(key)) + 1):
            word = key[start:end]
            is_name = word in KIND_WORDS or (word in names and not word.isdigit())
            if not is_name or not self._may_end(start, end):
                continue
            if not self._counts_something(end) or FULL_NUMBER.search(word):
                # One building after another is a stutter or a list, unless a room has that name too.
                yield End(end, is_clear=not (follows and self._qualifiers.buildings(word)))

    def _number(self, found: re.Match[str], follows: bool) -> Iterator[End]:
        sentence = self._sentence
        if not self._belong_to_number(*found.span("letters")):
            return
        end = found.end()
        if first := _RANGE.match(found["digits"]):
            # 302-501 is one room only if there is such a room.
            yield End(end, is_clear=False)
            yield End(found.start("digits") + first.end())
            return
        is_full = FULL_NUMBER.search(found["digits"]) is not None
        if not is_full and self._counts_something(end):
            return
        if _LETTER_SUFFIX.match(self._key, end) and sentence.is_edge(end + 1):
            is_clear = (is_full or follows) and sentence.gap(end) in ("", "-")
            yield End(end + 1, is_clear=is_clear)
            yield from self._room_word(end + 1, is_clear)
        yield from self._room_word(end, is_full or follows)
        if is_full or sentence.said(end - 1, end).isdigit():
            yield End(end, is_clear=is_full or (follows and not self._key.startswith("号", end)))

    def _room_word(self, start: int, is_clear: bool) -> Iterator[End]:
        word = ROOM_WORD.match(self._key, start + self._key.startswith("号", start))
        if word and self._may_end(start - 1, word.end()):
            yield End(word.end(), is_clear=is_clear or word[0] in ("室", "教室", "房间"))

    def _belong_to_number(self, start: int, end: int) -> bool:
        """The letters of E023 and A 302 do; those of `to 302` do not."""
        if start == end:
            return True
        if self._sentence.breaks_at(end) or any(map(self._sentence.gap, range(start + 1, end))):
            return False
        return (
            end - start == 1
            or " " not in self._sentence.gap(end)
            or self._sentence.said(start, end).isupper()
        )

    def _unknown_name(self, start: int) -> Iterator[End]:
        """After a building or a floor, so that A 楼游泳池 is not cut down to A 楼."""
        if gate := _GATE.match(self._key, start):
            yield End(gate.end())
        if self._key[start] in _NO_NAME_BEGINS or self._key[start].isascii():
            return
        for end in range(start + 1, min(start + _LONGEST_FREE_NAME, len(self._key)) + 1):
            if FUNCTION_WORD.match(self._key, end - 1) or (end - 1 > start and self._sentence.gap(end - 1)):
                return
            if end - start > 1 and PLACE_WORD.search(self._key, start, end):
                yield End(end)
                return
