"""The dishes, pastimes and venues in a part, as the words by which venues are matched."""

import re
from collections.abc import Sequence

from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind
from assistant.language.text import simplified
from assistant.skills.outing.planning.rules import words_matching
from assistant.skills.outing.planning.values import EAT, PLAY, Venue

SHORTEST_TAG, LONGEST_THING = 2, 8
# The word that staff are likely to have tagged, and what else people call it.
_SAME = {
    "展览": "看[个场看]?展|^个?展$",
    "手作": "手工|diy",
    "户外": "室外|露天",
    "室内": "屋[里内]|有空调",
    "酒": "喝[点杯两一]*小?酒|小酒$|喝[一两]杯",
    "茶": "喝[个点杯]?茶|下午茶",
    "球": "^打*球$",
    "唱歌": "唱k|k歌|^唱?个?歌$",
    "散步": "散散步|遛弯",
    "鲜花": "^[送买束]*花$",
    "运动": "动一?动|出出?[点身]?汗|锻炼|健身",
    "安静": "清[静净]",
    "甜品": "甜[的食点]",
    "烧烤": "撸[个点顿]?串|烤串|吃[个点顿]?串(?!串)|bbq",
    "火锅": "涮[个点顿]?(?:锅子?|羊?肉)|打边炉",
    "日料": "日本[菜料]|日式",
}
_IN_PASSING = re.compile("[不别没过腻完刚怕忌]|除了|讨厌")
_OCCASIONS = ("聚餐", "放松", "生日", "纪念", "食堂")
_AROUND = re.compile(r"^(?:[想去吃喝玩看做][个点顿场]?)+(?=..)|^个|(?:一?点儿?|之类|什么)?[的了吧啊]*$")


def things_in(part: Part, text: str, venues: Sequence[Venue]) -> list[str]:
    if names := [span.value for span in part.spans if span.kind == Kind.VENUE]:
        return names
    words = simplified(part.words)
    for span in part.spans:
        if span.kind in (Kind.DATE, Kind.CLOCK):
            words = words.replace(simplified(text[span.start : span.end]), " ")
    own = (_AROUND.sub("", each) for each in re.split(r"或者?|[和跟、, ]", words))
    return tagged(text, venues, part.start, part.end) or [
        each for each in own if 0 < len(each) <= LONGEST_THING
    ]


def unread_things(reading: Reading, venues: Sequence[Venue]) -> list[str]:
    """The campus's own dishes and pastimes in words that got no role, as the network knows no tags."""
    rest = list(reading.without(*{part.role for part in reading.parts}))
    for span in reading.spans:
        rest[span.start : span.end] = " " * (span.end - span.start)
    clauses = [
        each for each in re.finditer("[^,，。;；!！]+", reading.text) if not _IN_PASSING.search(each[0])
    ]
    tags = [tag for each in clauses for tag in tagged("".join(rest[each.start() : each.end()]), venues)]
    segments = {EAT} if "meal_only" in reading.flags else {EAT, PLAY}
    return [
        tag
        for tag in dict.fromkeys(tags)
        if tag not in _OCCASIONS and any(v.segment in segments and words_matching(v, [tag]) for v in venues)
    ]


def tagged(text: str, venues: Sequence[Venue], start: int = 0, end: int | None = None) -> list[str]:
    """The tags that overlap a stretch of the text, since a part may be a character short."""
    said, end = simplified(text), end or len(text)
    same = synonyms(said[start:end])
    known = {simplified(tag) for venue in venues for tag in venue.tags if len(tag) >= SHORTEST_TAG}
    tags = {tag for tag in known if tag in said[max(start - len(tag) + 1, 0) : end + len(tag) - 1]}
    longest = (tag for tag in tags if not any(tag in other for other in tags - {tag}))
    return same + sorted(tag for tag in longest if not any(w in tag or w in synonyms(tag) for w in same))


def synonyms(words: str) -> list[str]:
    """The likely tags for what the words call otherwise: 烧烤 for 撸串."""
    return [thing for thing, others in _SAME.items() if re.search(others, simplified(words))]
