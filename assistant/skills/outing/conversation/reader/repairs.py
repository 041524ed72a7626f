"""Undoes the network's usual slips at the edges of parts, by what the marking pass knows for certain."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind
from assistant.language.text import NUMERALS, simplified
from assistant.skills.outing.planning.values import Venue

_CLAUSE = re.compile(r"(?:[^\s,，。;；]|(?<=[0-9A-Za-z])\s|\s(?=[0-9A-Za-z]))+")
EACH_AFTER_A_SUM = re.compile("(?:块钱?|元)?(?:一个?人|一位|每个?人|/[人位])(?![均吃去带玩])")
CORRECTION = re.compile("(不是[^,， ]+)[,， ]")
_MEETS = re.compile("出发|[集汇会]合|碰[头面]")
_LAST_CHARACTER = re.compile(r"(?![的了啊呀吧呢哦哈嘛啦哟噢])[一-鿿](?![一-鿿])")
_BEFORE_A_SUM = re.compile(rf"(?:人均|每人|预算|总共|budget)[^\W{NUMERALS}从]{{0,4}} ?$")
_ONE_SHARE = re.compile(rf"(?<![我就])一个?人[^\W{NUMERALS}]{{0,4}} ?")
_GIVEN_UP = re.compile("不想?[吃去玩看要]了")
# 不想吃, but not 想不想吃 or 不是不想吃.
_NOT_WANTED = re.compile("(?<![是说想要])不(?:太?想|要|爱|喜欢)再?[吃喝看玩去做]?$")
_A_COUNT = re.compile(f"[{NUMERALS}]+[个位]?人?")
_ITEM = r"(?:(?![都也全就不别先给和跟与把]|取消|退|一起)\w)+"
_LIST = re.compile(rf"{_ITEM}(?:[和跟与、]{_ITEM})+")
SMALLEST_ROOM = 100
ANY_RESTAURANT = "餐厅"
"""It is marked as a place, since a campus's canteens go by it too."""
_ROLE_OF = {Kind.DATE: "leave", Kind.CLOCK: "begin", Kind.PLACE: "from", Kind.MONEY: "budget"}
_PLACELESS = (
    "party",
    "joins",
    "leaves",
    "diet",
    "want",
    "avoid",
    "leave",
    "begin",
    "end",
    "each",
    "total",
    "to",
)


def repaired(reading: Reading, venues: Sequence[Venue]) -> Reading:
    reading = _without_any_restaurant(reading)
    starts = reading.of("from")
    # Beside a start that is a name, a number far from it is something else.
    numbers = [
        p for p in starts[1:] if [s.kind for s in p.spans] == [Kind.NUMBER] and p.start > starts[0].end + 1
    ]
    reading = replace(reading, parts=tuple(part for part in reading.parts if part not in numbers))
    parts = [kept for part in reading.parts for kept in _without_a_number(part, reading)]
    parts = [kept for part in parts for kept in _without_strays(part, reading.text, venues)]
    for repair in (
        _without_a_sum,
        _without_a_share,
        _without_some_of_them,
        _with_the_new_value,
        _as_part_of_the_one_before,
        _with_its_last_character,
        _as_a_wanted_venue,
        _as_avoided,
        _as_an_age,
        _as_the_stop_that_goes,
        _with_the_whole_list,
        _without_a_place_before,
    ):
        parts = [kept for part in parts for kept in repair(part, reading)]
    return replace(reading, parts=tuple(parts))


def _cut(reading: Reading, role: str, start: int, end: int) -> list[Part]:
    spans = tuple(span for span in reading.spans if start <= span.start and span.end <= end)
    return [Part(role, reading.text[start:end], start, end, spans)] if start < end else []


def _without_any_restaurant(reading: Reading) -> Reading:
    """The 餐厅 of 订个餐厅 is no start, unlike that of 我在餐厅."""
    text = reading.text
    kinds = [
        span
        for span in reading.spans
        if text[span.start : span.end] == ANY_RESTAURANT
        and re.search("[订定约找个家的下]$", text[: span.start])
        and not any(span in part.spans and part.start < span.start for part in reading.of("from"))
    ]
    parts = tuple(p for p in reading.parts if not (p.words == ANY_RESTAURANT and p.role in ("from", "want")))
    spans = tuple(span for span in reading.spans if span not in kinds)
    return replace(reading, spans=spans, parts=parts) if kinds else reading


def _without_a_number(part: Part, reading: Reading) -> list[Part]:
    """Neither the 五十 of 人均控制在五十 nor the 500 of 500 东门 is a start."""
    if part.role != "from" or not part.spans or part.spans[0].start != part.start:
        return [part]
    first, *others = part.spans
    is_a_number = first.kind == Kind.NUMBER
    said = reading.text[first.start : first.end]
    is_a_sum = (
        (first.kind == Kind.MONEY and bool(others))
        # Nobody calls a room 四百, and 一千五西门 is no room of a gate.
        or (is_a_number and re.search("[百千]", said) and (others or first.value % 10 == 0))
        or (
            (is_a_number or said.isdigit()) and _BEFORE_A_SUM.search(simplified(reading.text), 0, first.start)
        )
    )
    own = _cut(reading, "budget", first.start, first.end) if is_a_sum else []
    if others:
        is_apart = own or (is_a_number and reading.text[first.end] == " ")
        return own + _cut(reading, "from", others[0].start, part.end) if is_apart else [part]
    is_no_room = is_a_number and first.value < SMALLEST_ROOM and reading.state != "outing_asked_start"
    return own if first.end == part.end and (is_a_sum or is_no_room) else [part]


def _as_an_age(part: Part, reading: Reading) -> list[Part]:
    """她九岁了 brings nobody along, and an age with none in its place is not taken back."""
    ages = tuple(span for span in reading.spans if span.kind == Kind.AGE)
    if part.role == "no" and len(ages) == 1 and part.spans == ages and not re.search("[不没]", reading.text):
        return [replace(part, role="party")]
    is_an_age = part.role == "joins" and [span.kind for span in part.spans] == [Kind.AGE]
    is_told = (
        is_an_age
        and len(reading.of("joins")) == 1
        and not re.search("[也还又再来去加带多个]|一起", reading.text)
    )
    return [replace(part, role="party") if is_told else part]


def _as_the_stop_that_goes(part: Part, reading: Reading) -> list[Part]:
    """晚饭不吃了，退掉 spares no dinner."""
    is_given_up = part.role == "no" and not part.spans and _GIVEN_UP.match(reading.text, part.end)
    return [replace(part, role="stop") if is_given_up and reading.intent == "cancel_outing" else part]


def _with_the_whole_list(part: Part, reading: Reading) -> list[Part]:
    """The network may stop short in 晚饭和收尾都不要了."""
    is_a_stop = part.role == "stop" and reading.intent in ("cancel_outing", "skip_stop")
    listed = _LIST.match(reading.text, part.start) if is_a_stop else None
    return _cut(reading, "stop", part.start, max(part.end, listed.end())) if listed else [part]


def _without_a_place_before(part: Part, reading: Reading) -> list[Part]:
    """The gate of 东门 五个人 is free to be the start."""
    first = part.spans[0] if part.role == "party" and part.spans else None
    if not (first and first.kind == Kind.PLACE and first.start == part.start):
        return [part]
    is_apart = reading.text.startswith((" ", ",", "，"), first.end) and not part.words[0].isdigit()
    return _cut(reading, "party", first.end + 1, part.end) if is_apart else [part]


def _without_a_sum(part: Part, reading: Reading) -> list[Part]:
    """The party of 一个人 三十块 ends before the sum, and the 一个人 of 三十块一个人 is no party."""
    if part.role != "party":
        return [part]
    for span in reading.spans:
        if span.kind == Kind.MONEY:
            unit = EACH_AFTER_A_SUM.match(reading.text, span.end)
            end = unit.end() if unit else span.end
            if span.start < part.end and part.start < end:
                before = _cut(reading, "party", part.start, span.start)
                own = _cut(reading, "budget", span.start, span.end) if span in part.spans else []
                return [*before, *own, *_cut(reading, "party", end, part.end)]
    return [part]


def _without_a_share(part: Part, reading: Reading) -> list[Part]:
    """Where the party is known, the 一个人 of 一个人最多五十 belongs to the sum."""
    share = _ONE_SHARE.match(reading.text, part.start)
    if part.role != "party" or not share or not any(p.start == share.end() for p in reading.of("each")):
        return [part]
    is_known = reading.state in ("outing_card", "outing_plan") or reading.of("party")[0] != part
    return [] if is_known else [part]


def _without_some_of_them(part: Part, reading: Reading) -> list[Part]:
    """In 六个人，两个不吃辣 the second number counts those with the diet."""
    count = _A_COUNT.match(reading.text, part.start)
    if part.role != "party" or not count or part.end > count.end():
        return [part]
    has_a_diet = any(0 <= each.start - count.end() <= 1 for each in reading.of("diet"))
    is_counted = any(
        each.end < part.start and each.spans and _A_COUNT.search(each.words) for each in reading.of("party")
    )
    return [] if has_a_diet and is_counted and reading.text[count.end()] not in " ,，" else [part]


def _with_the_new_value(part: Part, reading: Reading) -> list[Part]:
    """不是周三，周四 takes back only the first."""
    said = CORRECTION.match(reading.text, max(part.start - 2, 0))
    kinds = {span.kind for span in part.spans}
    if part.role == "no" and said and said.end() < part.end and len(kinds) == 1 and kinds <= _ROLE_OF.keys():
        old = _cut(reading, "no", part.start, said.end() - 1)
        return old + _cut(reading, _ROLE_OF[kinds.pop()], said.end(), part.end)
    return [part]


def _as_part_of_the_one_before(part: Part, reading: Reading) -> list[Part]:
    """A count keeps its noun: 不是两|大一小 is all taken back, and 加两个|大人 all join."""
    before = next((each for each in reading.of("no", "joins", "leaves") if each.end == part.start), None)
    is_cut = before and re.search(f"[{NUMERALS}]个?$", before.words) and part.words.startswith(("大", "小"))
    return [replace(part, role=before.role)] if before and is_cut and part.role == "party" else [part]


def _with_its_last_character(part: Part, reading: Reading) -> list[Part]:
    """The network tends to stop short in a food that it does not know, such as 折耳根."""
    is_short = part.role == "diet" and _LAST_CHARACTER.match(reading.text, part.end)
    is_free = part.end not in [p.start for p in reading.parts] + [s.start for s in reading.spans]
    return _cut(reading, part.role, part.start, part.end + 1) if is_short and is_free else [part]


def _as_a_wanted_venue(part: Part, reading: Reading) -> list[Part]:
    """In 换成望月楼 the venue is the new stop, and not the one to be replaced."""
    is_a_venue = [span.kind for span in part.spans] == [Kind.VENUE]
    is_new = reading.text.endswith(("换成", "改成", "换到", "改去"), 0, part.start)
    is_wanted = reading.intent in ("plan_outing", "swap_stop") and (part.role == "to" or is_new)
    return [replace(part, role="want") if is_a_venue and is_wanted and part.role in ("to", "stop") else part]


def _as_avoided(part: Part, reading: Reading) -> list[Part]:
    """The network may miss the 不 of 吃饭不想吃烧烤."""
    is_refused = part.role == "want" and _NOT_WANTED.search(reading.text, 0, part.start)
    return [replace(part, role="avoid") if is_refused else part]


def _without_strays(part: Part, text: str, venues: Sequence[Venue]) -> Iterator[Part]:
    """In 虾蟹过敏 东门集合 the gate is no part of the diet, nor is 同学 a part of the start 同学 南门."""
    places = [span for span in part.spans if span.kind == Kind.PLACE and span.value]
    start, end = part.start, part.end
    if places and part.role == "from":
        start = max(each.start() for each in _CLAUSE.finditer(text) if each.start() <= places[0].start)
        start = max(start, part.start + text.startswith(("从", "自", "在"), part.start, places[0].start))
    elif places and part.role in _PLACELESS and places[-1].end == end:
        name, opens = text[places[-1].start : end], places[-1].start
        is_apart = not opens or text[opens - 1] in " ,，。" or _MEETS.match(text, end)
        is_a_thing = part.role in ("want", "avoid") and any(name in venue.tags for venue in venues)
        # 宿舍四个人 and 食堂的人 go on after the place.
        goes_on = part.role == "party" and text[end : end + 1] not in " ,，。出集见碰走"
        if is_apart and not (is_a_thing or goes_on or name.isdigit()):
            end = start + len(text[start:opens].rstrip(" ,，。"))
    if start < end:
        is_an_age = part.role in ("want", "avoid", "diet") and [s.kind for s in part.spans] == [Kind.AGE]
        spans = tuple(span for span in part.spans if start <= span.start and span.end <= end)
        yield Part("party" if is_an_age else part.role, text[start:end], start, end, spans)
