"""OSM's `opening_hours` syntax, which IMDF uses too, as far as it fits in a week that repeats."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from opening_hours import OpeningHours, ParserError, State  # type: ignore[attr-defined]  # not in its stubs

from navigation.importers.access.vocabulary import Interpreter
from navigation.importers.features import Access
from spaces.details.hours import WEEK, Hours, parse_hours

ALWAYS = frozenset(range(WEEK))

# `Mo-Fr 08:00-12:00,14:00-17:00; PH off`, and not `Apr-Oct`, `Mo[1]`, `sunset` or `08:00+`.
_WEEKLY = re.compile(r"(?:Mo|Tu|We|Th|Fr|Sa|Su|[PS]H|\d\d?:\d\d|24/7|open|off|closed|[-,; ])+")
_HOLIDAYS = re.compile(r"\b[PS]H\b")
_LONGEST_HOURS = 300
_ANY_MONDAY = datetime(2024, 1, 1)
_MINUTE = timedelta(minutes=1)


def minutes_in(feature_id: str, text: str, interpreter: Interpreter) -> frozenset[int] | None:
    """The minutes of the week that the text covers. None, with a line in the report, if it does not fit."""
    minutes = _minutes(text)
    if minutes is None:
        interpreter.doubt(feature_id, f"时间或条件“{text}”不是每周固定的时段，没有采用")
    elif _HOLIDAYS.search(text):
        interpreter.doubt(feature_id, f"时间“{text}”里节假日的安排没有采用")
    return minutes


def open_during(minutes: frozenset[int]) -> Access:
    if not minutes or len(minutes) == WEEK:
        return Access(private=not minutes)
    return Access(hours=str(Hours.of_minutes(minutes)))


def opening_access(feature_id: str, text: str, interpreter: Interpreter) -> Access:
    minutes = minutes_in(feature_id, text, interpreter) if text else None
    return Access() if minutes is None else open_during(minutes)


@lru_cache(maxsize=4096)
def own_hours(text: str) -> str:
    """Of a place, as `spaces.details.hours` spells them. Empty if they do not fit a week."""
    minutes = _minutes(text) if text else None
    spelt = "" if minutes is None else str(Hours.of_minutes(minutes))
    return spelt if len(spelt) <= _LONGEST_HOURS else ""


def is_read_in_full(text: str) -> bool:
    return bool(own_hours(text)) and not _HOLIDAYS.search(text)


@lru_cache(maxsize=64)
def _minutes(text: str) -> frozenset[int] | None:
    try:
        if not _WEEKLY.fullmatch(text):
            # Some mappers copy the sign on the gate: 周一至周五 6点-22点.
            return parse_hours(text).minutes()
        week = OpeningHours(text).intervals(_ANY_MONDAY, _ANY_MONDAY + WEEK * _MINUTE)
    except (ValueError, ParserError):
        return None
    return frozenset(
        minute
        for start, end, state, _ in week
        if state == State.OPEN
        for minute in range((start - _ANY_MONDAY) // _MINUTE, (end - _ANY_MONDAY) // _MINUTE)
    )
