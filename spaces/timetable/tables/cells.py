"""Reads the timetable's cells. Each reader raises ValueError, worded for staff."""

import re
import unicodedata
from datetime import date, time

from django.utils import timezone

from spaces.details.hours import minutes_of
from spaces.tables.sheets import cells, moments
from spaces.timetable.models import MOST_PERIODS, MOST_WEEKS, NOT_A_MONDAY, as_lines
from spaces.timetable.notation.times import read_weeks
from spaces.timetable.notation.tokens import in_digits

MOST_PEOPLE = 1_000_000
EARLIEST_BELL = time(5)
_DAY_OFF = re.compile(r"放假|停课|休息?|不上课|无课")
# A number as a spreadsheet shows it: 521,021,910,001.
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3})+")
_SEVERAL_IDS = re.compile(r"\w*\d(?:[、,;/ ]+\w*\d)+")
# The T0001 of T0001/张三/教授, [T0001]张三 and 张三(T0001).
_ID_BESIDE_A_NAME = re.compile(r"\[?([\w.@-]*\d)[/\]]\W*[一-鿿].*|[一-鿿· ]+[(\[]([\w.@-]+)[)\]]")
_WEEKDAY = re.compile("(?:星期|周|礼拜)?(?:([1-7])|[日天])")


def in_parts(cell: str) -> str:
    """A line break in a cell stands between two times or rooms."""
    cells.text(cell)
    return ";".join(cells.tidy(line).rstrip(";；") for line in cell.rstrip().splitlines())


def when(cell: str) -> str:
    """It is read with its row, since other columns may complete it."""
    return ";".join(filter(None, in_parts(cell).split(";"))) if "\n" in cell else cells.identifier(cell)


def where(cell: str) -> str:
    """A blank line is a time with no room."""
    return in_parts(cell) if "\n" in cell else cells.identifier(cell)


def weeks(cell: str) -> str:
    cells.room_number(cell)  # refuses 1-16 as Excel saves it: 2026/1/16
    read_weeks(text := when(cell))
    return text


def weekday(cell: str) -> str:
    if not (found := _WEEKDAY.fullmatch(in_digits(_narrow(cells.identifier(cell))))):
        raise ValueError(f"“{cells.tidy(cell)}”不是星期几，请写成 星期三 或 3")
    return "星期" + "一二三四五六日"[int(found[1] or 7) - 1]


def user(cell: str) -> str:
    text = _narrow(cells.identifier(cell)).lstrip("'")
    if _IN_THOUSANDS.fullmatch(text):
        return re.sub(r"\D", "", text)
    if _SEVERAL_IDS.fullmatch(text):
        raise ValueError(f"“{text[:60]}”像是几个学号，请每人一行")
    return text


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
        value = time(*divmod(minutes_of(re.sub(r"^(\d\d)(\d\d)$", r"\1:\2", text)), 60))
    except ValueError:
        raise ValueError(f"“{cells.tidy(cell)}”不是有效的时刻，请写成 08:00") from None
    if value < EARLIEST_BELL:
        raise ValueError(f"“{cells.tidy(cell)}”是凌晨；请用 24 小时制，如 14:00")
    return value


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
