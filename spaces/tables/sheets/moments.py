"""Reads a cell that holds a day, with or without a time, in the campus's time zone."""

import re
import unicodedata
from datetime import date, datetime, timedelta

from django.utils import timezone

from spaces.details.hours import minutes_of
from spaces.tables.sheets.cells import tidy

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})[a-z]*\.?"
# 2026年3月2日, 20260302, 3/2/2026, 2 mar 2026, march 2, 2026.
_DAYS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?) ?[日号]?",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?!\d)",
        r"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>\d{4})",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th)?[- ]{_MONTH}[-, ]+(?P<year>\d{{4}})",
        rf"{_MONTH} (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})",
    )
]
_WEEKDAY = re.compile(r"\(?(?:星期|周)[一二三四五六日天]\)?|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?")
_OPEN_END = re.compile(r"长期|永久|无限期|不限|待定|未定|(?:直至|待)?另行通知")
# Excel's serial number of a date: 46083, or 46083.5 with a time.
_EXCEL_DAY = re.compile(r"[3-9]\d{4}(?:\.\d+)?")
_EXCEL_EPOCH = datetime(1899, 12, 30)
# 0001-01-01 and 9999-12-31 stand for "always" and "until further notice". Moving them between time zones
# would overflow, so they are brought in to these years.
_FIRST_YEAR, _LAST_YEAR = 1970, 9000


def moment(cell: str) -> datetime:
    return _read(cell)[0]


def end_moment(cell: str) -> datetime | None:
    """An end given as a day includes that day. None for one that is said to be open."""
    if _OPEN_END.fullmatch(tidy(cell)):
        return None
    value, has_time = _read(cell)
    return value if has_time else value + timedelta(days=1)


def spelled(value: datetime) -> str:
    return timezone.localtime(value).replace(tzinfo=None).isoformat(" ").removesuffix(":00")


class _Ambiguous(ValueError):
    pass


def _read(cell: str) -> tuple[datetime, bool]:
    """The moment, and whether the cell gave a time of day."""
    plain = unicodedata.normalize("NFKC", tidy(cell))
    try:
        value, has_time = _iso(plain) or _as_written(_WEEKDAY.sub(" ", plain.lower()).strip())
        value = value.replace(year=min(max(value.year, _FIRST_YEAR), _LAST_YEAR))
    except _Ambiguous:
        raise ValueError(f"“{plain}”分不清月和日，请写成 2026-09-01 08:00") from None
    except (ValueError, OverflowError):
        raise ValueError(f"“{plain}”不是有效的时间，请连同年份写成 2026-09-01 08:00") from None
    return (timezone.make_aware(value) if timezone.is_naive(value) else value), has_time


def _iso(plain: str) -> tuple[datetime, bool] | None:
    try:
        return (datetime.fromisoformat(plain), True) if ":" in plain else None
    except ValueError:
        return None


def _as_written(plain: str) -> tuple[datetime, bool]:
    if _EXCEL_DAY.fullmatch(plain):
        return _EXCEL_EPOCH + timedelta(minutes=round(float(plain) * 24 * 60)), "." in plain
    found = next(filter(None, (pattern.match(plain) for pattern in _DAYS)), None)
    if not found:
        raise ValueError(plain)
    time = plain[found.end() :].strip(" ,t")
    midnight = datetime.combine(_day(found.groupdict()), datetime.min.time())
    return midnight + timedelta(minutes=minutes_of(time) if time else 0), bool(time)


def _day(parts: dict[str, str]) -> date:
    if "first" in parts:
        month, day = sorted((int(parts["first"]), int(parts["second"])))
        if month != day <= len(_MONTHS):
            raise _Ambiguous
    else:
        month = _MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
        day = int(parts["day"])
    return date(int(parts["year"]), month, day)
