"""How a user names orders: an id, 北京那趟, 上次的, 第二个, 下个月待审批的."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from assistant.dates import Problem, find_dates
from assistant.language.consent import BOOKING_KINDS, kinds_in, position_in
from assistant.language.marking import mark
from assistant.language.reading import SURE, Reading
from assistant.language.spans import Kind, Span
from assistant.language.text import NUMBER, simplified, value

_STATUSES = {
    "SUBMITTED": r"[待等未]审|审批中|审核中|在审|[没未]有?[批审]",
    "REJECTED": r"驳回|被拒|拒绝|[没未不]有?通过|退回|打回",
    "APPROVED": r"(?<![没未不有])通过(?![了没]*[吗没么])|已经?批|批准的|批了的|批下来的",
    "CANCELLED": r"已经?(?:取消|撤)|(?:取消|撤[销回]?)(?:[了过掉]?的|[了过]哪)",
}
_BOOKING_STATUSES = {
    "BOOKED": "[没未]有?(?:取消|退)的|有效|已预[订定]",
    "CANCELLED": "已经?(?:取消|退)|(?:取消|退)[了掉]?的",
}
_KEEPS = r"留着|保留|留下|(?:不|别|不要|不用)(?:退|取消|动)"
_NAMES_A_POSITION = re.compile(r"第|最后[一那]|后者|前者")
_LATEST = re.compile(r"上一?[次趟回单]|上一[个张条]|最新|最近一?[次趟个张条单]|最近(?:[的那]|提|申请)|刚")
_POINTS = re.compile(r"[这那]一?[趟次单张条个]|它|刚才|该")
_RECORD = re.compile(r"差旅|出过?差|[次趟个]差|单|行程|申请")
# The 火星 of 取消火星那趟, which must find no order and not the only one that there is.
_UNKNOWN_PLACE = re.compile(
    r"(?:^|[去把消销改查看下])([^\W\d去把消销改查看下我的]{2,6}?)的?(?:那一?[趟次]|的(?:出差|差旅|行程))"
)
_NO_PLACE = re.compile(r"[刚之以前最近上下次这那所有全部已待提交请帮询批过回今明未来己人现在后第个]")
_NEW_VALUES = ("from", "to", "leave", "back", "stay", "by", "purpose")


@dataclass(frozen=True)
class Reference:
    record_id: str = ""
    """With its letters if they were said, in capitals."""
    cities: tuple[str, ...] = ()
    period: tuple[date, date] | None = None
    day_of_month: int | None = None
    """Of a 23 号 with no month, which may be that of any order."""
    statuses: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    booking_status: str = ""
    position: int | None = None
    """In the list last shown, from 1. -1 is its last."""
    is_latest: bool = False
    is_just_said: bool = False
    is_pointed_at: bool = False
    is_all: bool = False
    is_general: bool = False
    """取消出差 may mean any order, where 取消吧 means the one being talked about."""
    asks_why: bool = False
    asks_for_the_id: bool = False
    is_unsure: bool = False
    """The reader doubts a role, so one of several cities may not be meant."""

    @property
    def describes(self) -> bool:
        return bool(self.record_id or self.cities or self.period or self.statuses)

    @property
    def singles_out(self) -> bool:
        return bool(self.describes or self.position or self.is_latest)


def reference_in(which: str, today: date) -> Reference:
    """From a tool's `which` argument."""
    if not which:
        return Reference()
    unknown = _UNKNOWN_PLACE.findall(simplified(which))
    reference = _reference(which, mark(which, today), unknown, today)
    return replace(reference, position=None if reference.describes else position_in(which))


def reference_of(reading: Reading, today: date) -> Reference:
    """Except in a change, which has new values, a city or a date names the order whatever its role."""
    is_a_change = reading.intent in ("change_trip", "apply_for_trip")
    others = ("no", *_NEW_VALUES) if is_a_change else ("no",)
    text = reading.without(*others)
    spans = [span for part in reading.parts if part.role not in others for span in part.spans]
    named = {span.kind for span in spans}
    # What got no role is mentioned in passing, unless the reader is unsure or nothing else names an order.
    spans += [
        span
        for span in reading.spans
        if span.kind not in named and text[span.start : span.end].strip()
        if span.kind == Kind.RECORD_ID
        or (span.kind == Kind.CITY and not spans)
        or (reading.detail_confidence < SURE and not is_a_change)
    ]
    unknown = [part.words for part in reading.of("which") if not part.spans and len(part.words) > 1]
    reference = _reference(text, spans, unknown, today)
    is_a_pick = reading.intent in ("pick", "choose_trip") or _NAMES_A_POSITION.search(text)
    position = position_in(text) if is_a_pick and not reference.cities else None
    return replace(reference, position=position, is_unsure=not reading.is_sure)


def _reference(text: str, spans: Sequence[Span], unknown: Sequence[str], today: date) -> Reference:
    plain = simplified(text)
    cities = tuple(span.value.name for span in spans if span.kind == Kind.CITY)
    dated = sorted((span for span in spans if span.kind == Kind.DATE), key=lambda span: span.start)
    words = plain[dated[0].start : dated[-1].end] if dated else ""
    period = _year(plain, today) or (_period(words, plain[dated[-1].end :], today) if dated else None)
    bare = re.fullmatch(rf"({NUMBER})\s*[号日]", words)
    statuses = tuple(status for status, said in _STATUSES.items() if re.search(said, plain))
    if not (cities or period or statuses):
        cities = tuple(name for name in unknown if not _NO_PLACE.search(name))[:1]
    return Reference(
        record_id=next((span.value for span in spans if span.kind == Kind.RECORD_ID), ""),
        cities=cities,
        period=period,
        day_of_month=value(bare[1]) if bare else None,
        statuses=statuses,
        kinds=_kinds(plain),
        booking_status=next((name for name, said in _BOOKING_STATUSES.items() if re.search(said, plain)), ""),
        is_latest=bool(_LATEST.search(plain)),
        is_just_said="刚" in plain and "交" not in plain,
        is_pointed_at=bool(_POINTS.search(plain)),
        is_general=bool(_RECORD.search(plain)) and not _POINTS.search(plain),
        is_all=bool(re.search("所有|全部|都", plain)),
        asks_why="为" in plain,
        asks_for_the_id=bool(re.search("(?:确认|单|编)号", plain)),
    )


def _kinds(text: str) -> tuple[str, ...]:
    """酒店退掉，机票留着 means the hotel, and so does 除了机票都退."""
    any_kind = "|".join(BOOKING_KINDS.values())
    named = kinds_in(text)
    kept = [
        kind
        for kind in named
        if re.search(
            rf"(?:{BOOKING_KINDS[kind]})[票就还是先暂时我要]*(?:{_KEEPS})(?!票?(?:{any_kind}))", text
        )
        or re.search(rf"(?:除了|(?:^|[,\s先])(?:{_KEEPS}))(?:{BOOKING_KINDS[kind]})", text)
    ]
    wanted = [kind for kind in named if kind not in kept]
    return tuple(wanted or (kind for kind in BOOKING_KINDS if kept and kind not in kept))


def _year(text: str, today: date) -> tuple[date, date] | None:
    if not (year := re.search("([今去明])年(?![0-9一二三四五六七八九十底初])", text)):
        return None
    number = today.year + "去今明".index(year[1]) - 1
    return date(number, 1, 1), date(number, 12, 31)


def _period(words: str, after: str, today: date) -> tuple[date, date] | None:
    mentions = [
        each
        for each in find_dates(words, today, looks_back=True)
        if each.problem != Problem.NO_SUCH_DAY and not words.startswith(("最近", "近期"), each.start)
    ]
    if not mentions:
        return None
    first, last = min(each.first for each in mentions), max(each.last for each in mentions)
    if re.match(" *[以之]后", after):
        return first, date.max
    return (date.min, last) if re.match(" *[以之]前", after) else (first, last)
