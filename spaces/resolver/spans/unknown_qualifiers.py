"""Extends a span over unknown qualifiers on its left: 化学楼 302 is not 302, nor 新图书馆 the 图书馆."""

import re

from spaces.resolver.section_index import SectionIndex
from spaces.resolver.spans.sentence import Sentence
from spaces.resolver.words.vocabulary import FUNCTION_WORD, PLACE_WORD, SUBJECT

_REACH = 24
_LONGEST_STEM = 10

# 上 and 下 are verbs unless they follow a direction, as in 东上院.
_MODIFIER = re.compile(
    rf"(?:[东西南北][上下]?|[中新老旧男女]|[男女][生士]|无障碍|第\d+|(?<![\d月点 ])\d+号|{SUBJECT.pattern})$"
)
# One or two digits at the end, as in 去2; not the end of a longer number or a time.
_COUNT = re.compile(r"(?<![\d点 .-])\d{1,2}$")
_BUILDING_ENDING = re.compile(r"(?:校区|大厦|中心|公寓|宿舍|实验站|食堂|[楼馆院区园苑斋])(?P<link>的?)$")
_NO_BUILDING = re.compile(r"[上下大本全整校1栋座幢]+[楼园区]|[本全]院")
_ENGLISH_BUILDING = re.compile(r"(?:[A-Z][a-z]+ )+(?:Hall|Building|Library|Tower|Center|Centre) $")
# The 2 to 6 Chinese characters after a verb of motion: the 钱学森 of 去钱学森.
_AFTER_MOTION = re.compile(r"(?<=[从到去往在找至回])[^\x00-\x7f]{2,6}$")
_NO_OWNER = re.compile(r"学校|校[园内]|最近|咱们?|楼[上下里]|隔壁|一[下趟]")


def widened(section_index: SectionIndex, sentence: Sentence, start: int, end: int, limit: int) -> int:
    """Where the span really begins, which is not before `limit`."""
    limit = max(limit, start - _REACH)
    while start > limit and not sentence.breaks_at(start):
        wider = min(
            _modifier(sentence, start, limit),
            _unknown_building(sentence, start, limit),
            _latin_prefix(sentence, start, limit),
        )
        if wider == start:
            wider = min(
                _misspelt_building(section_index, sentence, start, limit), _owner(sentence, start, end, limit)
            )
        if wider == start:
            break
        start = wider
    return start


def _modifier(sentence: Sentence, start: int, limit: int) -> int:
    if sentence.key[start].isdigit() and sentence.key[start - 1] not in "东西南北上中下新老":
        return start
    found = _MODIFIER.search(sentence.loose, limit, start)
    if not found and not sentence.gap(start) and not sentence.key[start].isascii():
        found = _COUNT.search(sentence.loose, limit, start)  # 二食堂
    return found.start() if found and sentence.is_one_clause(found.start(), start) else start


def _unknown_building(sentence: Sentence, end: int, limit: int) -> int:
    key = sentence.key
    ending = _BUILDING_ENDING.search(key, limit, end)
    if not ending or not sentence.is_one_clause(ending.start(), end):
        return end
    start = ending.start()
    limit = max(limit, start - _LONGEST_STEM)
    for word in FUNCTION_WORD.finditer(key, limit, start):
        limit = word.end()
    while start > limit and key[start - 1].isalnum():
        if sentence.gap(start) and (sentence.breaks_at(start) or not key[start - 1].isascii()):
            break
        start -= 1
    name = key[start : ending.start("link")]
    return end if len(name) < 2 or _NO_BUILDING.fullmatch(name) else start


def _latin_prefix(sentence: Sentence, end: int, limit: int) -> int:
    """SEIEE302 and Smith Hall 302."""
    key, start = sentence.key, end
    left, right = sentence.span(limit, limit + 1)[0], sentence.span(end, end + 1)[0]
    if english := _ENGLISH_BUILDING.search(sentence.text, left, right):
        return max(limit, end - len(english[0].replace(" ", "")))
    if key[end].isdigit():
        while start > limit and "a" <= key[start - 1] <= "z" and sentence.gap(start) in ("", "-"):
            start -= 1
    return start


def _misspelt_building(section_index: SectionIndex, sentence: Sentence, end: int, limit: int) -> int:
    key, words = sentence.key, section_index.building_words
    stop = end - (key[end - 1] == "的")
    for start in range(limit, stop - 1):
        if (
            not words.may_begin(key[start:stop])
            or not sentence.is_edge(start)
            or FUNCTION_WORD.match(key, start)
        ):
            continue
        if sentence.is_one_clause(start, end) and words.corrections(key[start:stop]):
            return start
    return end


def _owner(sentence: Sentence, start: int, end: int, limit: int) -> int:
    """In 去钱学森图书馆, whatever lies between the verb and a common noun is part of the name."""
    if not PLACE_WORD.match(sentence.key, start, end):
        return start
    for word in FUNCTION_WORD.finditer(sentence.key, limit, start):
        limit = word.end()
    owner = _AFTER_MOTION.match(sentence.key, limit, start)
    if not owner or _NO_OWNER.search(owner[0]) or not sentence.is_one_clause(limit - 1, start):
        return start
    return owner.start()
