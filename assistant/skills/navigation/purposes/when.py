"""The day, time and period that a question is about, and how a reply names a day."""

import re
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from typing import Any

from assistant.dates import ClockMention, DateMention, find_clock_times, find_dates, spelled
from assistant.language.reading import Reading
from assistant.language.spans import Kind
from assistant.language.text import simplified, value
from spaces.timetable.own_lessons import PartOfDay
from spaces.translation import gettext as _
from spaces.translation import gettext_noop, language

LAST, FIRST = -1, -2
"""The periods of 最后一节 and 最早的课: the caller's last and first lesson, whenever those are."""
MOST_DAYS = 7

_PART_NAMES = {
    "morning": gettext_noop("{day}上午"), "afternoon": gettext_noop("{day}下午"),
    "evening": gettext_noop("{day}晚上"),
}  # fmt: skip
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth",
)  # fmt: skip
_NUMERAL = r"1[0-4](?![0-9]节)|[1-9]|十[一二三四]?|[一二三四五六七八九]"
# 第三节, 三四节, 3-4 节, 第二大节, third period, period 3. The first 三 of 周三三四节 is the day's.
_PERIOD = re.compile(
    r"(?P<earliest>第 ?[一1] ?[节堂门](?=课)|头一?[节堂]|最早(?!(?:几点)?[能得要可])|earliest"
    r"|(?:first|1st) (?:class|lesson|lecture))"
    rf"|(?P<nth>第 ?)?(?:(?<![周期拜])|(?=[0-9]))(?<![下上这那哪有再])(?P<first>{_NUMERAL})"
    rf"(?P<second> ?[-~到至、,和]? ?第?(?:{_NUMERAL}))? ?(?P<double>大)?小?[节堂]"
    rf"|(?P<word>{'|'.join(_ORDINALS)}) (?:period|class|lesson|lecture)"
    r"|(?P<digits>\d\d?)(?:st|nd|rd|th) (?:period|class|lesson)"
    r"|periods? (?P<after>\d\d?)(?: ?(?:-|and|to) ?\d+)?"
    r"|(?P<last>最后一?[节堂门]|最晚的|last (?:period|class|lesson|lecture))"
)
_WEEK = re.compile(
    r"第 ?(?P<number>[0-9]{1,2}|[一二]?十[一二三四五六七八九]?|[一二三四五六七八九]) ?个?(?:教学)?周"
    r"|\bweek (?P<digits>[0-9]{1,2})\b"
)
_EARLY_CLASS = re.compile(r"早八(?!点)")
_BARE_WEEKDAY = re.compile(r"(?:周|星期|礼拜).|(?:on )?[a-z]+day")
_MORNING = re.compile(r"早|上午|morning")


@dataclass(frozen=True, slots=True)
class When:
    days: tuple[date, ...] = ()
    part: PartOfDay | None = None
    clock: time | None = None
    period: int | None = None
    last_period: int | None = None
    """The 2 of 一二节."""
    or_a_week_later: bool = False
    """Today was named by its weekday, which may mean next week's."""
    week: int | None = None
    """A teaching week. Until `in_week` is called, `days` only tell the weekdays."""

    def in_week(self, monday: date) -> "When":
        weekdays = sorted({day.weekday() for day in self.days}) or range(7)
        return replace(self, days=tuple(monday + timedelta(days=n) for n in weekdays), or_a_week_later=False)

    def for_a_week(self, first: date) -> "When":
        return replace(self, days=tuple(first + timedelta(days=n) for n in range(MOST_DAYS)))

    def __bool__(self) -> bool:
        return bool(self.days or self.part or self.clock or self.period)

    def following(self, earlier: "When") -> "When":
        """那下午呢 keeps the day that was asked about, and 那明天呢 the time."""
        timed = self if self.part or self.clock or self.period else earlier
        return replace(timed, days=self.days or earlier.days, or_a_week_later=self.or_a_week_later)

    def stored(self) -> dict[str, Any]:
        clock = self.clock.isoformat() if self.clock else None
        days = [day.isoformat() for day in self.days]
        return {"days": days, "part": self.part, "clock": clock, "periods": [self.period, self.last_period]}

    @classmethod
    def recalled(cls, stored: dict[str, Any]) -> "When":
        clock = time.fromisoformat(stored["clock"]) if stored["clock"] else None
        return cls(tuple(map(date.fromisoformat, stored["days"])), stored["part"], clock, *stored["periods"])


ANY_TIME = When()


def when_in(reading: Reading, today: date) -> tuple[When, str]:
    """With the message in which those words, and any that were taken back, are spaces."""
    text, period, last_period = simplified(reading.without("no")), None, None
    if week := _WEEK.search(text):
        text = _blanked(text, *week.span())
    for found in _PERIOD.finditer(text):
        is_marked = any(
            part.start < found.end() and found.start() < part.end for part in reading.of("period")
        )
        # 三节课 may be a count.
        if not found["first"] or found["nth"] or found["second"] or (is_marked and found["first"] != "一"):
            period, text = _period(found), _blanked(text, *found.span())
            last = re.search(_NUMERAL, found["second"] or "")
            last_period = value(last[0]) if last and not found["double"] else None
    is_early, text = _EARLY_CLASS.search(text), _EARLY_CLASS.sub("  ", text)
    # The marking pass keeps one of two spans that overlap, and 今晚 is both a day and a part of it.
    is_english = not re.search("[一-鿿]", _without_places(reading, text))
    dates: list[DateMention] = _marked(reading, text, Kind.DATE) if is_english else find_dates(text, today)
    clocks: list[ClockMention] = _marked(reading, text, Kind.CLOCK) if is_english else find_clock_times(text)
    when = When(clock=time(8) if is_early else None, period=period, last_period=last_period)
    when = replace(when, week=value(week["number"] or week["digits"])) if week else when
    if dates:
        when = _on(when, dates, text, today)
    if clocks and (clock := clocks[0]):
        words, at = text[clock.start : clock.end], clock.first or clock.last
        at = time(12) if words in ("中午", "午间") else at
        is_a_part = clock.is_part_of_day and words not in ("中午", "午间")
        when = replace(when, part=_part(at, words)) if is_a_part else replace(when, clock=at)
    for start, end in [(it.start, it.end) for it in dates] + [(it.start, it.end) for it in clocks]:
        text = _blanked(text, start, end)
    return when, text


def day_name(day: date, today: date) -> str:
    if (ahead := (day - today).days) in (0, 1):
        return _("明天") if ahead else _("今天")
    if language() == "zh":
        return f" {spelled(day, today)}"
    return f"on {day:%A, %B} {day.day}" + (f", {day.year}" if day.year != today.year else "")


def time_name(day: date, today: date, part: PartOfDay | None = None, clock: time | None = None) -> str:
    name = day_name(day, today)
    if clock:
        return _("{day} {time} ").format(day=name, time=f"{clock:%H:%M}")
    return _(_PART_NAMES[part]).format(day=name) if part else name


def _without_places(reading: Reading, text: str) -> str:
    for span in reading.spans:
        text = _blanked(text, span.start, span.end) if span.kind == Kind.PLACE else text
    return text


def _marked(reading: Reading, text: str, kind: Kind) -> list[Any]:
    return [it.value for it in reading.spans if it.kind == kind and text[it.start : it.end].strip()]


def _on(when: When, dates: list[DateMention], text: str, today: date) -> When:
    first = dates[0]
    if first.last - today == timedelta(weeks=1) and _BARE_WEEKDAY.fullmatch(text, first.start, first.end):
        return replace(when, days=(today,), or_a_week_later=True)
    named = {
        each.first + timedelta(days=n)
        for each in dates
        for n in range(min((each.last - each.first).days + 1, 31))
    }
    coming = sorted(day for day in named if day >= today) or sorted(named)
    return replace(when, days=tuple(coming[:MOST_DAYS]))


def _period(found: re.Match[str]) -> int | None:
    if found["earliest"]:
        return FIRST
    if found["first"]:
        number = value(found["first"])
        return 2 * number - 1 if number and found["double"] else number
    if found["word"]:
        return _ORDINALS.index(found["word"]) + 1
    return LAST if found["last"] else int(found["digits"] or found["after"])


def _part(begins: time | None, words: str) -> PartOfDay | None:
    if not begins or words == "白天":
        return None
    if _MORNING.search(words):
        return "morning"
    return "evening" if begins >= time(17) else "afternoon"


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]
