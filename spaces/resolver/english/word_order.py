"""The keys that an English phrase may stand for. It names the room first, and the resolver the building."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, permutations

from spaces.resolver.english.spelling import ARTICLE, standard
from spaces.resolver.text import normalise

_MOST_JOINTS, _MOST_PARTS = 4, 3
_JOINT = re.compile(r"\s*,\s*(?:(?:in|on|at) )?| (?:in|inside|of|on|at) ")
_OF = re.compile("(office|department|school|college) of ([a-z ]+)")
# The B of room B214 may be its building's.
_LETTERED_ROOM = re.compile(r"(?:class)?room (?P<room>[a-z][ -]?\d{3,4})")
_SIDES = {"north": "北", "south": "南", "east": "东", "west": "西"}
_SIDES |= {f"{a}{b}": _SIDES[b] + _SIDES[a] for a in ("north", "south") for b in ("east", "west")}
_TOILET = "(?:room|toilets?|restrooms?|bathrooms?|washrooms?|wc)"
_FLOORS = [
    (re.compile(rf"(?<![a-z\d])(?:{said})(?![a-z\d])"), chinese)
    for said, chinese in (
        (r"(?:basement|underground) (?:level |floor )?b?(\d)|(?:floor|level) (?:b|-)(\d)", "负{}层"),
        (r"b(\d) (?:floor|level)|(\d) basement(?: floor| level)?", "负{}层"),
        (r"(?<!building )(?<!block )(\d\d?)[ -]floor|(?:floor|level) (\d\d?)", "第{}层"),
        ("ground (?:floor|level)", "第1层"),
        ("basement|underground", "地下"),
    )
]
# What signs and maps call the places that every campus has, for those with no English name.
_USUAL_NAMES = [
    (re.compile(rf"(?<![a-z])(?:{said})$"), chinese)
    for said, chinese in (
        *((rf"{side} ?(?:gate|entrance|door)", f"{word}门") for side, word in reversed(_SIDES.items())),
        (r"gate (\d\d?)", "{}号门"),
        ("(?:main|front) (?:gate|entrance|door)", "正门"),
        ("(?:back|rear) (?:gate|entrance|door)", "后门"),
        ("side (?:gate|entrance|door)", "侧门"),
        (r"teaching building (\d\d?)|(\d\d?) teaching building", "第{}教学楼"),
        (r"(?:canteen|dining hall) (\d\d?)|(\d\d?) (?:canteen|dining hall)", "第{}食堂"),
        (f"(?:wom[ae]ns?|ladies|female) {_TOILET}|ladies", "女厕所"),
        (f"(?:m[ae]ns?|gents|male) {_TOILET}|gents", "男厕所"),
        (f"(?:accessible|disabled) {_TOILET}", "无障碍厕所"),
        ("main building", "主楼"),
        ("library", "图书馆"),
        ("gym", "体育馆"),
        ("lobby", "大堂"),
        ("(?:bike|bicycle) (?:parking|shed|racks?)|(?:park|leave) my (?:bike|bicycle)", "自行车库"),
    )
]
WORDS = frozenset(re.findall("[a-z]{2,}", " ".join(it.pattern for it, _ in (*_FLOORS, *_USUAL_NAMES))))
"""Most of the words that are understood without being part of a stored name."""


def english_keys(text: str) -> Iterator[str]:
    """The likeliest first: the phrase as one name, then cut at `in`, `of` and the like, then in Chinese."""
    plain = standard(text[article.end() :] if (article := ARTICLE.match(text)) else text)
    yield normalise(plain)
    if lettered := _LETTERED_ROOM.fullmatch(plain):
        yield normalise(lettered["room"])
    orders = list(_orders(plain))
    if turned := _OF.fullmatch(plain):
        yield normalise(f"{turned[2]} {turned[1]}")
    for tables in ((_FLOORS,), (_FLOORS, _USUAL_NAMES)):
        for parts in orders:
            for table in tables:
                parts = [_translated(part, table) for part in parts]
            yield normalise("的".join(parts))


def _orders(plain: str) -> Iterator[list[str]]:
    joints = [found.span() for found in _JOINT.finditer(plain)]
    for count in range(_MOST_PARTS if len(joints) <= _MOST_JOINTS else 1):
        for cuts in combinations(joints, count):
            bounds = pairwise([(0, 0), *cuts, (len(plain), 0)])
            parts = [plain[before[1] : after[0]] for before, after in bounds]
            yield from map(list, permutations(reversed(parts)))


def _translated(part: str, table: list[tuple[re.Pattern[str], str]]) -> str:
    for said, chinese in table:
        if found := said.search(part):
            number = next(filter(None, found.groups()), "")
            before, after = part[: found.start()].strip(), part[found.end() :].strip()
            return "的".join(filter(None, (before, chinese.format(number), after)))
    return part
