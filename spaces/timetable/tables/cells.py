"""Reads the timetable's cells. Each reader raises ValueError, worded for staff."""

import re
import unicodedata
from datetime import date, time

from django.utils import timezone

from spaces.details.hours import minutes_of
from spaces.tables.sheets import cells, moments
from spaces.timetable.models import MOST_PERIODS, MOST_WEEKS, NOT_A_MONDAY, as_lines
from spaces.timetable.notation.times import read_times, read_weeks
from spaces.timetable.notation.tokens import in_digits

MOST_PEOPLE = 1_000_000
_DAY_OFF = re.compile(r"放假|停课|休息?|不上课|无课")
# A number as a spreadsheet shows it: 521,021,910,001.
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3})+")
# The T0001 of T0001/张三/教授 and of 张三(T0001).
_ID_BESIDE_A_NAME = re.compile(r"([\w.@-]*\d)/\W*[一-鿿].*|[一-鿿· ]+[(\[]([\w.@-]+)[)\]]")


def in_parts(cell: str) -> str:
    """A line break in a cell stands between two times or rooms."""
    cells.text(cell)
    return ";".join(filter(None, (cells.tidy(line).rstrip(";；") for line in cell.splitlines())))


def when(cell: str) -> str:
    text = in_parts(cell)
    read_times(text)
    return text


def where(cell: str) -> str:
    return in_parts(cell) if "\n" in cell else cells.identifier(cell)


def weeks(cell: str) -> str:
    read_weeks(text := cells.text(cell))
    return text


def user(cell: str) -> str:
    text = _narrow(cells.identifier(cell))
    return re.sub(r"\D", "", text) if _IN_THOUSANDS.fullmatch(text) else text


def teachers(cell: str) -> str:
    found = []
    for item in cells.items(cell):
        for part in map(str.strip, _narrow(item).split(",")):
            named = _ID_BESIDE_A_NAME.fullmatch(part)
            found += [named[1] or named[2]] if named else re.split("[ /]", part)
    return as_lines(cells.identifier(each) for each in found if each)


def period(cell: str) -> int:
    return _whole(in_digits(cells.text(cell)).strip("第小节 "), 1, MOST_PERIODS)


def term_weeks(cell: str) -> int:
    return _whole(cells.text(cell).strip("共周 "), 1, MOST_WEEKS)


def headcount(cell: str) -> int:
    return _whole(cells.text(cell).strip("人 "), 0, MOST_PEOPLE)


def clock(cell: str) -> time:
    # Excel adds seconds, and sometimes its first day.
    text = re.sub(r"^(?:1899|1900)\S+ |(?<=:\d\d):00(?= ?(?:[ap]m)?$)", "", _narrow(cells.tidy(cell)).lower())
    try:
        return time(*divmod(minutes_of(re.sub(r"^(\d\d)(\d\d)$", r"\1:\2", text)), 60))
    except ValueError:
        raise ValueError(f"“{cells.tidy(cell)}”不是有效的时刻，请写成 08:00") from None


def day(cell: str) -> date:
    try:
        return timezone.localtime(moments.moment(cell)).date()
    except ValueError:
        raise ValueError(f"“{cells.tidy(cell)}”不是明确的日期，请连同年份写成 2026-09-14") from None


def monday(cell: str) -> date:
    if (value := day(cell)).weekday():
        raise ValueError(f"{value} {NOT_A_MONDAY}")
    return value


def day_or_off(cell: str) -> date | None:
    return None if _DAY_OFF.fullmatch(cells.tidy(cell)) else day(cell)


def _whole(text: str, least: int, most: int) -> int:
    if not (value := cells.number(text)).is_integer() or not least <= value <= most:
        raise ValueError(f"“{text}”须是 {least} 到 {most} 的整数")
    return int(value)


def _narrow(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
