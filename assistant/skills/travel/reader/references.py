"""The words by which a user names orders: an id, 北京那趟, 上次的, 第二个, 下个月待审批的."""

import re
from dataclasses import dataclass
from datetime import date

from assistant.dates import Problem, find_dates
from assistant.language.cities import find_cities
from assistant.language.text import NUMBER, simplified, value
from assistant.skills.travel.reader.sentence import RECORD_ID
from assistant.skills.travel.reader.vocabulary import KEEPS, KINDS, RECORD

STATUSES = {
    "SUBMITTED": r"[待等未]审|审批中|审核中|在审|[没未]有?[批审]|已提交",
    "REJECTED": r"驳回|被拒|拒绝|[没未不]有?通过|退回|打回",
    "APPROVED": r"(?<![没未不有])通过(?![了没]*[吗没么])|已经?批|批准的|批了的|批下来的",
    "CANCELLED": r"已经?(?:取消|撤销)|(?:取消|撤销)(?:[了过掉]?的|[了过]哪)",
}
_BOOKING_STATUSES = {
    "BOOKED": "[没未]有?(?:取消|退)的|有效|已预[订定]",
    "CANCELLED": "已经?(?:取消|退)|(?:取消|退)[了掉]?的",
}
POSITION = re.compile(rf"第\s*({NUMBER})(?![天日])|^\s*(?:选|要)?({NUMBER})\s*[个条张]?[吧。.]?\s*$")
_LAST_SHOWN = re.compile(r"最后(?:一|那)|后面?[那一]|后者")
_LATEST = re.compile(r"上一?[次趟回单]|上一[个张条]|最新|最近一?[次趟个张条单]|最近(?:[的那]|提|申请)|刚")
_POINTS = re.compile(r"[这那]一?[趟次单张条个]|它|刚才|该")
_ALL = re.compile(r"所有|全部|全都|都")
_UNKNOWN_PLACE = re.compile(
    r"(?:^|[去把消销改查看下])([^\W\d去把消销改查看下我的]{2,6}?)的?(?:那一?[趟次]|的(?:出差|差旅|行程))"
)
_NO_PLACE = re.compile(r"[刚之以前最近上次这那所有全部已待提交请帮询批过回今明未来己人现在后]")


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

    @property
    def describes(self) -> bool:
        return bool(self.record_id or self.cities or self.period or self.statuses)

    @property
    def singles_out(self) -> bool:
        return bool(self.describes or self.position or self.is_latest)


def reference_in(text: str, today: date) -> Reference:
    plain = simplified(text)
    numbered = RECORD_ID.search(plain)
    plain = RECORD_ID.sub(",", plain)
    position = POSITION.search(plain)
    cities = tuple(city.name for city in find_cities(plain))
    period = _period(plain, today)
    bare = None if re.search("[月到至后前]", plain) else re.search(rf"({NUMBER})\s*[号日]", plain)
    # 取消火星那趟 must find no order, not the only one that there is.
    if not (cities or period) and (named := _UNKNOWN_PLACE.search(plain)) and not _NO_PLACE.search(named[1]):
        cities = (named[1],)
    return Reference(
        record_id="".join(filter(None, numbered.groups())).upper() if numbered else "",
        cities=cities,
        period=period,
        day_of_month=value(bare[1]) if bare else None,
        statuses=tuple(status for status, said in STATUSES.items() if re.search(said, plain)),
        kinds=_kinds(plain),
        booking_status=next((name for name, said in _BOOKING_STATUSES.items() if re.search(said, plain)), ""),
        position=value(position[1] or position[2]) if position else -1 if _LAST_SHOWN.search(plain) else None,
        is_latest=bool(_LATEST.search(plain)),
        is_just_said="刚" in plain and "提交" not in plain,
        is_pointed_at=bool(_POINTS.search(plain)),
        is_general=bool(re.search(RECORD, plain)) and not _POINTS.search(plain),
        is_all=bool(_ALL.search(plain)),
    )


def _kinds(text: str) -> tuple[str, ...]:
    """酒店退掉，机票留着 means the hotel, and so does 除了机票都退."""
    named = [kind for kind, said in KINDS.items() if re.search(said, text)]
    kept = [
        kind
        for kind, said in KINDS.items()
        if re.search(
            rf"(?:{said})[票就还是先暂时我要]*(?:{KEEPS})(?![票]?(?:{'|'.join(KINDS.values())}))", text
        )
        or re.search(rf"(?:除了|(?:^|[,\s先])(?:{KEEPS}))(?:{said})", text)
    ]
    wanted = [kind for kind in named if kind not in kept]
    return tuple(wanted or (kind for kind in KINDS if kept and kind not in kept))


def _period(text: str, today: date) -> tuple[date, date] | None:
    if year := re.search("([今去明])年(?![0-9一二三四五六七八九十底初])", text):
        number = today.year + "去今明".index(year[1]) - 1
        return date(number, 1, 1), date(number, 12, 31)
    mentions = [
        each
        for each in find_dates(text, today, looks_back=True)
        if each.problem != Problem.NO_SUCH_DAY and not text.startswith(("最近", "近期"), each.start)
    ]
    if not mentions:
        return None
    first, last = min(each.first for each in mentions), max(each.last for each in mentions)
    after = text[mentions[-1].end :].lstrip()
    if re.match("[以之]后", after):
        return first, date.max
    return (date.min, last) if re.match("[以之]前", after) else (first, last)
