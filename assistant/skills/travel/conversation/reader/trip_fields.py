"""The cities, dates and purpose that a reading gives, as a tool's arguments."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from assistant.dates import Moves, end_named
from assistant.language.cities import is_province, standard_name
from assistant.language.reader import FRESH
from assistant.language.reading import SURE, Part, Reading
from assistant.language.spans import Kind, Span
from assistant.language.text import simplified
from assistant.skills.travel.conversation.reader.trip_dates import dates_of
from assistant.skills.travel.conversation.state.draft import Draft, Field

_WRONG: dict[str, Field] = {
    "start": "departure_city",
    "destination": "destination",
    "departure": "departure_date",
    "return": "return_date",
    "purpose": "purpose",
}
# The network takes any talk of a field for a complaint: 日期不变, 事由没错.
_DATES = "日期|时间|日子|天数"
_CALLED = {"start": "出发地|出发城市", "destination": "目的地|地点|城市", "purpose": "事由"}
_IS_RIGHT = "[都也倒是]*(?:(?:不|没有?)(?:变|错|问题)|不用?[改动]|照旧|对的|没毛病)"
NAMED_PURPOSE = re.compile(r"事由[是:：]\s*(?!什么|啥|不是)([^,，。;；]{2,})")
"""The form that the question for a purpose offers. It holds whatever the reader makes of the words."""
_ROLE_AT_THE_HEAD = {Kind.DATE: "leave", Kind.LENGTH: "stay", Kind.CITY: "to"}
# 还要去天津, 顺便去趟天津, 天津也去; not 还是去天津, nor 再申请一个去天津的.
_ONE_MORE = "(?:还[要得想需会]|也[要得想]?|顺[便路道带]|然后|接着|之后|另外|再)"
_NO_ADDITION = re.compile("[改换不错]|还是|算了|申请|[一个份张]单|[报提开填]一?[个份张]")
_AFTER_GOING = re.compile(r"(?<=[去到趟])[^\W去到趟]+")
_OR = ("或", "或者", "或是")
_EDGES = " ,，。.;；:：!！、~～"
_PARTICLES = "吧啊呀呢哈啦呗嘛哦"
_GRAMMAR = "去到来是为就写填改换要得在嗯呃额那了的用?？"
LONGEST_GAP = 3
"""So few characters between two pieces of a purpose belong to it."""


def fields_of(reading: Reading, draft: Draft | None, asked: Sequence[Field], today: date) -> dict[str, Any]:
    """`draft` is what the message adds to, if that is known."""
    reading, is_applying = _with_facts_out_of_the_purpose(reading), reading.intent == "apply_for_trip"
    start, end = _city(reading, "from"), _city(reading, "to") or _city(reading, "via")
    if _starts_at_the_host(reading):
        start = ""
    if is_applying:
        start, end = _with_stray_cities(reading, start, end, draft, asked)
    if is_applying and not (end or draft) and _stands_alone(reading, "from"):
        start, end = "", start
    purpose = _purpose(reading)
    if standard_name(purpose):
        # A city whose name is also a word, such as 开封, may not have been marked.
        end, purpose = end or purpose, ""
    is_doubted = reading.detail_confidence < SURE and bool(
        start or end or purpose or len(reading.of("no")) > 1
    )
    withdrawn = [] if is_doubted else _said_to_be_wrong(reading)
    has_roles = bool(reading.of("leave", "back", "stay", "by"))
    is_awaited = not draft or bool({"departure_date", "return_date"} & {*asked})
    is_all_that_is_said = not (start or end or purpose or withdrawn)
    takes_strays = not has_roles and reading.detail_confidence < SURE and (is_awaited or is_all_that_is_said)
    when = dates_of(reading, today, takes_strays=takes_strays or _lacks_its_departure(reading, draft))
    if len(when.days) == 1 and asked and reading.detail_confidence < SURE and not when.days[0].is_role_named:
        # A lone day of doubtful role answers what was asked.
        day = when.days[0]
        when = when if day.role == "no" else replace(when, days=(replace(day, role=""),))
    if is_all_that_is_said and not when and list(asked) == ["purpose"] and reading.detail_confidence < SURE:
        purpose = "" if reading.of("no") else reading.text.strip(_EDGES + _PARTICLES)
    taken_back = [span.value.name for span in reading.spans_of("no", Kind.CITY)]
    if draft and not (when or purpose) and (city := _misread_as_taken_back(reading, draft, {start, end})):
        is_the_start = (start and not end) or "departure_city" in withdrawn
        start, end = (city, "") if is_the_start else ("", city)
        taken_back = []
    return {
        "departure_city": start,
        "destination": end,
        "purpose": purpose,
        "withdrawn": [name for name in withdrawn if not (when and name.endswith("date"))],
        "when": when or None,
        "cities_taken_back": taken_back,
        "adds_purpose": "adds_purpose" in reading.flags or None,
    }


def _said_to_be_wrong(reading: Reading) -> list[Field]:
    return [
        _WRONG[name]
        for name in reading.flagged("wrong")
        if not re.search(f"(?:{_CALLED.get(name, _DATES)}){_IS_RIGHT}", simplified(reading.text))
    ]


def added_city(reading: Reading, draft: Draft) -> str:
    """A destination that comes on top of the draft's, and not in its place."""
    if not draft.destination or _NO_ADDITION.search(simplified(reading.without("purpose"))):
        return ""
    cities = [(span.value.name, span.start, span.end) for span in reading.spans_of("to", Kind.CITY)]
    # A city whose name is also a word, such as 大同, may not have been marked.
    cities += [(standard_name(part.words), part.start, part.end) for part in reading.of("to", "purpose")]
    cities += [(standard_name(it[0]), *it.span()) for it in _AFTER_GOING.finditer(reading.text)]
    for name, start, end in cities:
        before, after = simplified(reading.text[:start]), simplified(reading.text[end:])
        is_added = re.search(rf"{_ONE_MORE}\w*[去到趟下]$|加[上个]?$", before) or re.match("也.?去", after)
        if is_added and name and name != draft.destination:
            return name
    return ""


def _stands_alone(reading: Reading, role: str) -> bool:
    """No word beside the city says which end it is: 周六回 北京 参加答辩."""
    clauses = re.split(f"[{_EDGES}]", reading.text)
    is_a_clause = any(part.words.strip(_EDGES) in clauses for part in reading.of(role))
    return is_a_clause and not re.search("[从從]|出[发發]|起点", reading.text)


def _starts_at_the_host(reading: Reading) -> bool:
    """The 北京 of 由北京大学主办 is in a name, and nothing says that the trip starts there."""
    starts = reading.spans_of("from", Kind.CITY)
    is_a_name = bool(starts) and all(span.value.is_part_of_name for span in starts)
    return is_a_name and bool(reading.of("to")) and not re.search("[从從]|出[发發]|[走飞]", reading.text)


def _lacks_its_departure(reading: Reading, draft: Draft | None) -> bool:
    """A new trip has a return but no departure, and the reader doubts the one day that got no role."""
    if reading.intent != "apply_for_trip" or reading.is_sure or (draft and draft.departure_date):
        return False
    days = [span for span in reading.spans if span.kind == Kind.DATE]
    return len(days) == 2 and not days[0].value.problem and reading.spans_of("back", Kind.DATE) == days[1:]


def _misread_as_taken_back(reading: Reading, draft: Draft, given: set[str]) -> str:
    """A correction that would change nothing is read the wrong way round: 我说的是南宁，你听成南京了."""
    held = {draft.departure_city, draft.destination, ""}
    cities = {span.value.name for span in reading.spans_of("no", Kind.CITY)}
    is_in_vain = draft.destination and len(cities) == 1 and not cities & held and given <= held
    return cities.pop() if is_in_vain and reading.detail_confidence < SURE else ""


def _with_facts_out_of_the_purpose(reading: Reading) -> Reading:
    """A day, a length or a city at its edge is the trip's, if no other is: 长沙调研, 培训 周五回."""
    parts = [piece for part in reading.parts for piece in _pieces(reading, part)]
    return replace(reading, parts=tuple(parts))


def _pieces(reading: Reading, part: Part) -> list[Part]:
    if part.role != "purpose" or not part.spans:
        return [part]
    head, tail = part.spans[0], part.spans[-1]
    role = _ROLE_AT_THE_HEAD.get(head.kind)
    is_a_name = head.kind == Kind.CITY and (head.value.is_part_of_name or reading.state != FRESH)
    is_vague = head.kind == Kind.DATE and head.value.problem
    if role and head.start == part.start and not (reading.of(role) or is_a_name or is_vague):
        first, *rest = _cut(reading, part, head.end, role, "purpose")
        return [first, *(piece for each in rest for piece in _pieces(reading, each))]
    if tail.kind == Kind.LENGTH and tail.end == part.end and not reading.of("stay"):
        return _cut(reading, part, tail.start, "purpose", "stay")
    is_a_day = tail.kind == Kind.DATE and not tail.value.problem
    if is_a_day and end_named(reading.text, tail.value) == Moves.RETURN and not reading.of("back"):
        return _cut(reading, part, tail.start, "purpose", "back")
    return [part]


def _cut(reading: Reading, part: Part, at: int, *roles: str) -> list[Part]:
    return [
        Part(
            role, reading.text[start:end], start, end, tuple(s for s in part.spans if start <= s.start < end)
        )
        for role, (start, end) in zip(roles, ((part.start, at), (at, part.end)), strict=True)
        if start < end
    ]


def _city(reading: Reading, role: str) -> str:
    """Several cities stay together, and so do words that name none. The user is asked about both."""
    own = reading.spans_of(role, Kind.CITY)
    own += [
        span
        for span in reading.spans
        if span.kind == Kind.CITY
        and any(reading.text[each.end : span.start] in _OR for each in own if each.end < span.start)
    ]
    if names := dict.fromkeys(span.value.name for span in own):
        return "和".join(names)
    return next((words for part in reading.of(role) if len(words := part.words.strip(_EDGES)) > 1), "")


def _with_stray_cities(
    reading: Reading, start: str, end: str, draft: Draft | None, asked: Sequence[Field]
) -> tuple[str, str]:
    """A city that got no role, or stands in the purpose (去南京大学交流), fills an end that is still open."""
    placed = {s.start for part in reading.parts if part.role not in ("purpose", "which") for s in part.spans}
    strays: list[Span] = [
        span for span in reading.spans if span.kind == Kind.CITY and span.start not in placed
    ]
    names = list(dict.fromkeys(span.value.name for span in strays if span.value.name not in (start, end)))
    if "departure_city" in asked and "destination" not in asked and (city := standard_name(reading.text)):
        # A bare city answers what was asked, whatever role it got.
        return city, ""
    if not end and is_province(reading.text):
        return start, reading.text.strip(_EDGES)
    if not end and not (draft and draft.destination):
        return (
            (start or names[0], names[1]) if len(names) == 2 else (start, names[0] if len(names) == 1 else "")
        )
    if (
        not start
        and len(names) == 1
        and "departure_city" in asked
        and not reading.spans_of("purpose", Kind.CITY)
    ):
        return names[0], end
    return start, end


def _to_the_edges(reading: Reading, start: int, end: int) -> tuple[int, int]:
    """One character between a purpose and the edge of its clause belongs to it, unless it is only grammar."""
    taken = [(span.start, span.end) for span in reading.spans] + [(p.start, p.end) for p in reading.parts]
    padded = f"  {reading.text}  "

    def is_cut_off(at: int, beyond: int) -> bool:
        is_free = not any(first <= at < last for first, last in taken)
        return (
            is_free and padded[beyond + 2] in _EDGES and padded[at + 2] not in _EDGES + _PARTICLES + _GRAMMAR
        )

    return start - is_cut_off(start - 1, start - 2), end + is_cut_off(end, end + 1)


def _purpose(reading: Reading) -> str:
    pieces: list[tuple[int, int]] = []
    others = [part.start for part in reading.parts if part.role != "purpose"]
    if named := NAMED_PURPOSE.search(reading.text):
        start, end = named.span(1)
        marked = [span.start for part in reading.of("from", "to", "leave", "back") for span in part.spans]
        if not any(start <= at < end for at in marked):
            return named[1].strip(_EDGES).rstrip(_PARTICLES)
    # The city of 南京大学 is the destination, and also the start of the purpose.
    institutions = {
        span.end: span.start
        for span in reading.spans
        if span.kind == Kind.CITY and span.value.is_part_of_name
    }
    for part in reading.of("purpose"):
        gap = range(pieces[-1][1], part.start) if pieces else None
        if gap and len(gap) <= LONGEST_GAP and not any(at in gap for at in others):
            pieces[-1] = (pieces[-1][0], part.end)
        else:
            pieces.append((institutions.get(part.start, part.start), part.end))
    if len(pieces) == 1 and pieces[0][1] - pieces[0][0] == 1:
        # One character is no purpose, but shows which clause holds it.
        clauses = (clause.span() for clause in re.finditer(f"[^{_EDGES}]+", reading.text))
        own = [(first, last) for first, last in clauses if first <= pieces[0][0] < last]
        pieces = [
            (first, last) for first, last in own if not any(first <= at < last for at in others)
        ] or pieces
    pieces = [_to_the_edges(reading, *each) for each in pieces]
    phrases = [
        re.sub("^有?一?[个场]?会$", "开会", reading.text[slice(*each)].strip(_EDGES)) for each in pieces
    ]
    return "，".join(phrase for phrase in phrases if len(phrase) > 1)
