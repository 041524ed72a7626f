"""Which days a match of each pattern means."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from assistant.dates.arithmetic import (
    Days,
    Frame,
    coming_day,
    coming_weekday,
    coming_year,
    day_in,
    monday,
    month_end,
    month_start,
    one,
    vague,
)
from assistant.dates.festivals import festival
from assistant.dates.formatting import WEEKDAYS
from assistant.dates.lengths import days_of
from assistant.dates.mentions import Problem
from assistant.language.text import value

SOON = timedelta(14)
AROUND_A_FESTIVAL = timedelta(7)
SATURDAY = 5
FIRST_YEAR, LAST_YEAR = 1900, 2099
"""Any other year is a typo, and date arithmetic with it could overflow."""
_YEARS_AHEAD = {"大前": -3, "前": -2, "去": -1, "今": 0, "本": 0, "明": 1, "后": 2, "大后": 3}
_PARTS_OF_A_MONTH = {"初": (1, 10), "上旬": (1, 10), "中": (11, 20), "中旬": (11, 20), "下旬": (21, 31)}
_PARTS_OF_A_MONTH |= {"上半月": (1, 15), "下半月": (16, 31), "底": (21, 31), "末": (21, 31), "": (1, 31)}
_PARTS_OF_A_YEAR = {
    "初": (1, 2),
    "底": (12, 12),
    "末": (12, 12),
    "上半年": (1, 6),
    "下半年": (7, 12),
    "": (1, 12),
}

Found = re.Match[str]


def weekday_number(name: str) -> int:
    return int(name) - 1 if name.isascii() else WEEKDAYS.index(name.replace("天", "日"))


def _steps(which: str) -> int:
    return which.count("下") + which.count("次") - which.count("上")


def _in_year(year: str | None, days_of_year: Callable[[int], Days], frame: Frame) -> Days:
    if not year:
        return coming_year(days_of_year, frame)
    year = year.removesuffix("年")
    number = frame.today.year + _YEARS_AHEAD[year] if year in _YEARS_AHEAD else value(year)
    number += 2000 if number < 100 else 0
    if FIRST_YEAR <= number <= LAST_YEAR:
        return days_of_year(number)
    bound = date(max(FIRST_YEAR, min(number, LAST_YEAR)), 1, 1)
    return Days(bound, bound, Problem.PAST if number < FIRST_YEAR else Problem.TOO_FAR)


def _in_month(found: Found, days_of_month: Callable[[date], Days], frame: Frame) -> Days:
    parts = found.groupdict()
    if which := parts.get("which"):
        since = frame.anchor if frame.anchor and which == "次" else frame.today
        return days_of_month(month_start(since, _steps(which)))
    if not (name := parts["month"] or parts.get("mm")):
        days = days_of_month(month_start(frame.anchor or frame.today))
        return days if days.last >= frame.today else days_of_month(month_start(frame.today, 1))
    month = 1 if name == "元" else value(name)
    if not 1 <= month <= 12:
        return Days(frame.today, frame.today, Problem.NO_SUCH_DAY)
    return _in_year(parts.get("year"), lambda year: days_of_month(date(year, month, 1)), frame)


def read_near_day(found: Found, frame: Frame) -> Days:
    if found["word"]:
        return one(frame.today + timedelta("昨今明".index(found["word"]) - 1))
    return one(frame.today + timedelta((2 + len(found["far"])) * (1 if found["side"] == "后" else -1)))


def read_week_day(found: Found, frame: Frame) -> Days:
    steps = _steps(found["which"] or "")
    if found["weekend"]:
        saturday = monday(frame.today if found["which"] else frame.anchor or frame.today, steps) + timedelta(
            SATURDAY
        )
        return Days(saturday if steps else max(saturday, frame.today), saturday + timedelta(1))
    weekday = weekday_number(found["weekday"] or found["monday"])
    return (
        one(monday(frame.today, steps) + timedelta(weekday))
        if found["which"]
        else coming_weekday(weekday, frame)
    )


def read_whole_week(found: Found, frame: Frame) -> Days:
    first = monday(frame.today, _steps(found["which"]))
    return vague(first, first + timedelta(6))


def read_month_day(found: Found, frame: Frame) -> Days:
    return _in_month(found, lambda month: day_in(month, value(found["day"] or found["dd"])), frame)


def read_year_last(found: Found, frame: Frame) -> Days:
    if int(found["month"]) > 12 >= int(found["day"]) > 0:
        return day_in(date(int(found["year"]), int(found["day"]), 1), int(found["month"]))
    return read_month_day(found, frame)


def read_month_part(found: Found, frame: Frame) -> Days:
    part = (found["part"] or "").removeprefix("月")

    def days_of_month(month: date) -> Days:
        end = month_end(month)
        if part not in _PARTS_OF_A_MONTH:
            return one(month if part == "第一天" else end)
        first, last = _PARTS_OF_A_MONTH[part]
        return vague(month.replace(day=first), month.replace(day=min(last, end.day)))

    return _in_month(found, days_of_month, frame)


def read_bare_day(found: Found, frame: Frame) -> Days:
    return coming_day(value(found["day"] or found["after_weekday"]), frame)


def _moved(day: date, found: Found, sign: int) -> date:
    if found["unit"] == "个月" and found["count"] != "半":
        return day_in(month_start(day, sign * value(found["count"])), day.day).first
    return day + timedelta(sign * days_of(found["count"], found["unit"]))


def read_after_a_while(found: Found, frame: Frame) -> Days:
    is_return = re.match("[就再]?[回返]", found.string[found.end() :][:2])
    since = frame.anchor if frame.anchor and is_return else frame.today
    return one(_moved(since, found, -1 if found["side"] == "前" else 1))


def read_stretch(found: Found, frame: Frame) -> Days:
    return vague(*sorted((frame.today, _moved(frame.today, found, -1 if found["past"] else 1))))


def read_festival(found: Found, frame: Frame) -> Days:
    days = _in_year(found["year"], lambda year: festival(found["name"], year), frame)
    if not (around := found["around"]):
        return days
    first = days.first - AROUND_A_FESTIVAL if "前" in around else days.first
    return vague(first, days.last if around.endswith("前") else days.last + AROUND_A_FESTIVAL)


def read_whole_year(found: Found, frame: Frame) -> Days:
    first, last = _PARTS_OF_A_YEAR[(found["part"] or "").removeprefix("年")]
    return _in_year(
        found["year"], lambda year: vague(date(year, first, 1), month_end(date(year, last, 1))), frame
    )


def read_lunar(found: Found, frame: Frame) -> Days:
    return vague(frame.today, month_start(frame.today, 13))


def read_sometime(found: Found, frame: Frame) -> Days:
    return vague(frame.today - SOON, frame.today) if found["past"] else vague(frame.today, frame.today + SOON)
