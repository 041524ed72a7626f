"""Weekly opening hours, read as staff write them: `08:00-20:00`, `周一至周五 8点-17点；周六 9:00~12:00`."""

import re
import unicodedata
from collections.abc import Set
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import groupby

DAY = 24 * 60
WEEK = 7 * DAY
_DAY_NAMES = "一二三四五六日"
_EVERY_DAY = tuple(range(7))
_ENGLISH_DAYS = ("mo", "tu", "we", "th", "fr", "sa", "su")
_TO_ENGLISH = str.maketrans(
    dict(zip(_DAY_NAMES, ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"), strict=True))
    | {"周": "", "至": "-", "、": ", ", "；": "; "}
)
_DAY_GROUPS = {
    "工作日": (0, 1, 2, 3, 4),
    "周末": (5, 6),
    "双休日": (5, 6),
    "每天": _EVERY_DAY,
    "每日": _EVERY_DAY,
    "全年": _EVERY_DAY,
    "daily": _EVERY_DAY,
}
_NIGHT = ("晚上", "晚", "夜里", "夜间")
# The hours that each part of the day moves past noon: 中午1点 is 13:00, but 夜里1点 is 01:00.
_AFTER_NOON = {
    "中午": range(1, 4),
    **dict.fromkeys(("pm", "下午", "傍晚"), range(1, 12)),
    **dict.fromkeys(_NIGHT, range(5, 12)),
}

_TO = r"\s*(?:[-~〜–—−]+|至|到|to)\s*"
_WEEK = r"(?:周|週|星期|礼拜)"
_WEEKDAY = rf"(?:{_WEEK}[一二三四五六日天]|(?:{'|'.join(_ENGLISH_DAYS)})[a-z]*)"
_NUMBER = r"(?:\d{1,2}|[零一二两三四五六七八九十]{1,3})"
_PART_OF_DAY = r"(?:凌晨|清晨|早晨|早上|上午|中午|下午|傍晚|晚上|夜里|夜间|早|晚)"
# 8:30, 0830, 下午两点半, 5pm, 次日2点.
_TIME = re.compile(
    rf"(?:次日|翌日)?(?P<part>{_PART_OF_DAY})?\s*(?P<hour>{_NUMBER})\s*"
    rf"(?:[:.]?(?P<digits>\d\d)(?::\d\d)?|[点时]钟?(?:(?P<half>半)|(?P<minute>{_NUMBER})分?)?)?"
    r"(?:\s*(?P<english>am|pm))?"
)
_ANY_TIME = re.sub(r"\?P<\w+>", "?:", _TIME.pattern)
# One piece of opening hours: 全天, 休息, 工作日, 周一至周五, 8:00-17:00, or a separator.
_TOKEN = re.compile(
    r"(?P<always>全天(?:开放)?|(?:7\s*[x×*]\s*)?24\s*(?:小时|h)(?:开放)?|24/7|7\s*[x×*]\s*24)"
    r"|(?P<closed>休息|关闭|不开放|闭馆|off|closed)"
    rf"|(?P<group>{'|'.join(_DAY_GROUPS)})"
    rf"|(?P<first>{_WEEKDAY})(?:{_TO}(?P<last>{_WEEKDAY}|[一二三四五六日天])|(?P<more>[一二三四五六日]+(?![点时十])))?"
    rf"|(?P<opens>{_ANY_TIME}){_TO}(?P<closes>{_ANY_TIME})"
    r"|[\s,;:|、和及()/。]+"
)

Span = tuple[int, int]
"""Minutes after a day's midnight. A span that runs into the next day ends past `DAY`."""


@dataclass(frozen=True, slots=True)
class Hours:
    week: tuple[tuple[Span, ...], ...]
    """Monday first."""

    def is_open(self, when: datetime) -> bool:
        """`when` is the campus's local time. The opening minute counts, the closing minute does not."""
        minute = when.hour * 60 + when.minute
        today, yesterday = self.week[when.weekday()], self.week[when.weekday() - 1]
        return any(a <= minute < b for a, b in today) or any(minute + DAY < b for _, b in yesterday)

    def minutes(self) -> frozenset[int]:
        """Those in which it is open, counted from Monday 00:00."""
        return frozenset(
            (day * DAY + minute) % WEEK
            for day, spans in enumerate(self.week)
            for span in spans
            for minute in range(*span)
        )

    @classmethod
    def of_minutes(cls, minutes: Set[int]) -> "Hours":
        def spans(day: int) -> tuple[Span, ...]:
            runs = groupby(range(DAY), lambda minute: day * DAY + minute in minutes)
            return tuple((run[0], run[-1] + 1) for run in (list(run) for is_open, run in runs if is_open))

        return cls(tuple(map(spans, _EVERY_DAY)))

    def __str__(self) -> str:
        """The standard spelling, which reads back as the same hours."""
        days_of: dict[tuple[Span, ...], list[int]] = {}
        for day, spans in enumerate(self.week):
            if spans:
                days_of.setdefault(spans, []).append(day)
        rules = (
            f"{_spell_days(days)} {'、'.join(_spell_span(span) for span in spans)}".strip()
            for spans, days in days_of.items()
        )
        return "；".join(rules) or "关闭"


@lru_cache(maxsize=1024)
def parse_hours(text: str) -> Hours:
    """Raises ValueError, worded for staff, when the text cannot be read in full."""
    plain = unicodedata.normalize("NFKC", text).lower().strip()
    rules: list[tuple[list[int], list[Span | None]]] = [([], [])]
    position = 0
    try:
        while position < len(plain):
            token = _TOKEN.match(plain, position)
            if not token:
                raise ValueError(plain[position:])
            position = token.end()
            _add_token(token, rules)
        if not rules[-1][1]:
            raise ValueError(plain)
    except ValueError:
        raise ValueError(f"无法识别时间“{text}”，请写成 08:00-20:00 或 周一至周五 08:00-17:00") from None
    return _week_of(rules)


@lru_cache(maxsize=1024)
def common_hours(one: str, other: str) -> str:
    """When both are open. No hours mean always."""
    if not (one and other) or one == other:
        return one or other
    return str(Hours.of_minutes(parse_hours(one).minutes() & parse_hours(other).minutes()))


def hours_in_english(text: str) -> str:
    """`Mon-Fri 08:00-12:00, 13:00-17:00; Sat 09:00-12:00` for the standard spelling."""
    return text.replace("关闭", "closed").translate(_TO_ENGLISH)


def _add_token(token: re.Match[str], rules: list[tuple[list[int], list[Span | None]]]) -> None:
    if token["group"] or token["first"]:
        if rules[-1][1]:
            rules.append(([], []))
        rules[-1][0].extend(_days(token))
    elif token["always"]:
        rules[-1][1].append((0, DAY))
    elif token["closed"]:
        rules[-1][1].append(None)
    elif token["opens"]:
        rules[-1][1].append(_span(token["opens"], token["closes"]))


def _week_of(rules: list[tuple[list[int], list[Span | None]]]) -> Hours:
    """Rules for named days add up, and replace a rule that names none."""
    named: dict[int, set[Span]] = {}
    otherwise: set[Span] = set()
    for days, spans in rules:
        opened = {span for span in spans if span}
        if not days:
            otherwise = opened
        for day in days:
            named[day] = (named.get(day, set()) | opened) if opened else set()
    return Hours(tuple(tuple(sorted(named.get(day, otherwise))) for day in _EVERY_DAY))


def _days(token: re.Match[str]) -> list[int]:
    if token["group"]:
        return list(_DAY_GROUPS[token["group"]])
    first = _weekday(token["first"])
    if token["last"]:
        return [(first + step) % 7 for step in range((_weekday(token["last"]) - first) % 7 + 1)]
    return [first, *map(_weekday, token["more"] or "")]


def _weekday(word: str) -> int:
    return _ENGLISH_DAYS.index(word[:2]) if word.isascii() else _DAY_NAMES.index(word[-1].replace("天", "日"))


def _span(opens: str, closes: str) -> Span:
    start, end = minutes_of(opens), minutes_of(closes)
    # In 下午2点-5点 the part of the day is said once and holds for both.
    if re.match("下午|中午|晚", opens) and not re.match(f"{_PART_OF_DAY}|次日|翌日", closes):
        end += DAY // 2 if end < start < end + DAY // 2 <= DAY else 0
    # 8:00-5:00 may end in the afternoon or the next morning; 08:00-05:00 and 8:00-次日5:00 are plain.
    is_doubtful = end < start < DAY // 2 and re.match(r"[1-9](?!\d)[^ap]*$", closes)
    if is_doubtful or start >= DAY or start == end != 0:
        raise ValueError(opens)
    return start, end if end > start else end + DAY


def minutes_of(text: str) -> int:
    """A time of day, such as `8:30` or `下午两点`, in minutes after midnight. Raises ValueError."""
    time = _TIME.fullmatch(text)
    if not time:
        raise ValueError(text)
    hour = _number(time["hour"])
    minute = 30 if time["half"] else _number(time["digits"] or time["minute"] or "0")
    part = time["part"] or time["english"] or ""
    if hour == 12 and part in ("am", "凌晨", *_NIGHT):
        hour = 0
    elif hour in _AFTER_NOON.get(part, ()):
        hour += 12
    if minute > 59 or hour * 60 + minute > DAY:
        raise ValueError(text)
    return hour * 60 + minute


def _number(text: str) -> int:
    if text.isdigit():
        return int(text)
    import cn2an  # Slow to import, and the process that parses a drawing loads this module.

    return int(cn2an.cn2an(text, "normal"))


def _spell_span(span: Span) -> str:
    start, end = span[0], span[1] - DAY if span[1] > DAY else span[1]
    return f"{start // 60:02}:{start % 60:02}-{end // 60:02}:{end % 60:02}"


def _spell_days(days: list[int]) -> str:
    if len(days) == 7:
        return ""
    if len(days) > 2 and days[-1] - days[0] == len(days) - 1:
        return f"周{_DAY_NAMES[days[0]]}至周{_DAY_NAMES[days[-1]]}"
    return "、".join(f"周{_DAY_NAMES[day]}" for day in days)
