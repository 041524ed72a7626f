"""The usual variants of a stored name. Each keeps the name's numbers, letters and directions."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from spaces.resolver.text import join, normalise
from spaces.resolver.words.vocabulary import is_same_kind


class Form(Enum):
    """How a spelling stands to a building's name, from the surest to the least sure."""

    STORED = auto()
    VARIANT = auto()
    """A 栋 for A 楼, 三教 for 第三教学楼."""
    BARE = auto()
    """Mostly in front of a room: the 3 of 3-101, the 逸夫 of 逸夫 302."""
    FLOOR_LIKE = auto()
    """3 楼 for 3 号楼, which is first of all a floor; likewise the 3 号 that may be a lift's or a room's."""


_BUILDING_WORDS = ("号楼", "楼", "栋", "幢", "座", "号", "号栋")
# 12号楼, 综合楼b, 丹枫1栋.
_DESIGNATED = re.compile(
    r"(?P<stem>.*?)第?(?P<mark>(?<![a-z\d])(?:[a-z]{0,2}\d+[a-z]?|[a-z]{1,3}))(?P<word>号楼|楼|栋|幢|座|号|区)?"
)
# building5, ablock.
_ENGLISH = re.compile(r"(?:building|block)(\d+|[a-z]\d*)|(\d+|[a-z]\d*)(?:building|block)")
_COURT = re.compile(r"([东西南北][上中下])院")
_NAMED = re.compile(r"(.+?)(大楼|楼|大厦)")

# The full words of one kind of numbered place, and its short words.
_SERIES = (
    (("教学楼", "教学大楼"), ("教", "教学")),
    (("实验楼", "实验大楼"), ("实验",)),
    (("食堂",), ("食",)),
    (("餐厅", "餐饮大楼"), ("餐",)),
    (("宿舍", "宿舍楼", "学生宿舍"), ("舍",)),
)
# A numbered place of each series: 第3教学楼, 3教, 教3.
_SERIES_SHAPES = [
    (
        re.compile(
            rf"(\D*?)(?:第?(\d\d?)号?(?:{words})楼?|(?:{words})(\d\d?)(?:号?楼|栋|号)?)(?![室师])(\D*)"
        ),
        full,
        short,
    )
    for full, short in _SERIES
    for words in ["|".join(sorted(full + short, key=len, reverse=True))]
]
# 第1会议室, 1号会议室, 会议室1.
_ORDINAL = re.compile(r"第(\d{1,2})(\D{2,})|(\d{1,2})号(\D{2,})|([^\da-z]{2,})(\d{1,2})号?")
# 食堂(东区).
_BRACKETED = re.compile(r"(.+?)[(（【\[](.+)[)）】\]]\s*")
_SHORTEST_SECOND_NAME = 4


def building_spellings(name: str) -> dict[str, Form]:
    key = normalise(name)
    bases = (key, *numbered_spellings(key), *bracket_spellings(name))
    spellings = dict.fromkeys(bases, Form.VARIANT) | {key: Form.STORED}
    for base in bases:
        for spelling, form in _with_other_building_words(base):
            spellings.setdefault(spelling, form)
    spellings.pop("", None)
    return spellings


def _with_other_building_words(key: str) -> Iterator[tuple[str, Form]]:
    if english := _ENGLISH.fullmatch(key):
        yield from _designated("", english[1] or english[2])
    elif designated := _DESIGNATED.fullmatch(key):
        yield from _designated(designated["stem"], designated["mark"])
    elif court := _COURT.fullmatch(key):
        yield court[1], Form.BARE
    elif named := _NAMED.fullmatch(key):
        stem = named[1]
        if len(stem) > 1:
            yield from ((stem + word, Form.VARIANT) for word in ("楼", "大楼"))
            yield stem, Form.BARE
        elif stem in "东西南北中":
            yield from ((stem + word, Form.VARIANT) for word in ("栋", "座"))
            yield stem, Form.BARE


def _designated(stem: str, mark: str) -> Iterator[tuple[str, Form]]:
    """A building known by a number or a letter, with or without a name in front: 12 号楼, 综合楼 B."""
    if not stem:
        yield from ((word + mark, Form.VARIANT) for word in ("building", "block"))
    if not stem and mark.isdigit():
        yield mark, Form.BARE
        yield from ((mark + word, Form.FLOOR_LIKE) for word in "楼号")
    short = stem.removesuffix("楼")
    for head in (stem, short) if len(short) > 1 else (stem,):
        for word in (*_BUILDING_WORDS, "", *(["区"] if mark.isalpha() else [])):
            # 综合楼 3 楼 is a floor of 综合楼.
            is_floor = word == "楼" and mark.isdigit() and head.endswith("楼")
            yield head + mark + word, Form.FLOOR_LIKE if is_floor else Form.VARIANT


def numbered_spellings(key: str) -> list[str]:
    """三教, 教三 and 3 号教学楼 for 第三教学楼; 1 号会议室 and 会议室 1 for 第一会议室."""
    for shape, full, short in _SERIES_SHAPES:
        if found := shape.fullmatch(key):
            head, number, tail = found[1], found[2] or found[3], found[4]
            forms = [f"{number}号{word}" for word in full] + [f"{number}{short[0]}楼"]
            for word in full + short:
                forms += [f"第{number}{word}", number + word, word + number]
            forms += [f"{word}{number}{ending}" for word in short for ending in ("楼", "号楼")]
            return [head + form + tail for form in forms]
    if found := _ORDINAL.fullmatch(key):
        number, word = found[1] or found[3] or found[6], found[2] or found[4] or found[5]
        if not word.startswith(("楼", "栋")):
            return [f"第{number}{word}", f"{number}号{word}", number + word, word + number]
    return []


def bracket_spellings(name: str) -> list[str]:
    """东区食堂 for 食堂(东区), a shop without its branch, and either name of 鸟巢(国家体育场)."""
    found = _BRACKETED.fullmatch(name)
    if not found:
        return []
    outer, inner = normalise(found[1]), normalise(found[2])
    spellings = [join(inner, outer)]
    if inner.endswith("店"):
        spellings += [outer, join(inner[:-1], outer), join(outer, inner[:-1])]
    elif is_same_kind(outer, inner):
        spellings += [outer, inner.removeprefix("原")]
    elif not re.search(r"\d|^[a-z]{1,3}(?![a-z])|[东西南北上下新老]|中(?!心)", inner):
        spellings.append(outer)
        if len(inner) >= _SHORTEST_SECOND_NAME and not inner.endswith("区"):
            spellings.append(inner.removeprefix("原"))
    return [spelling for spelling in spellings if spelling]
