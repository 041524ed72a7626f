"""Calendar arithmetic: which month, year or week is meant when a phrase leaves it out."""

from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from assistant.dates.mentions import Problem

# 28 号到 5 号 ends next month, but 28 号到 26 号 is more likely a mistake than a trip of four weeks.
LONGEST_IMPLIED_TRIP = timedelta(20)
# Likewise a return up to this long before the departure is a mistake, and not in the following year.
LONGEST_SLIP = timedelta(90)
HALF_A_YEAR = timedelta(183)
YEARS_BETWEEN_LEAP_DAYS = 8


@dataclass(frozen=True, slots=True)
class Days:
    first: date
    last: date
    problem: Problem | None = None


@dataclass(frozen=True, slots=True)
class Frame:
    """What a phrase is read against: the `anchor` that it follows, or the day that it `corrects`."""

    today: date
    anchor: date | None = None
    corrects: date | None = None
    looks_back: bool = False


def one(day: date) -> Days:
    return Days(day, day)


def vague(first: date, last: date) -> Days:
    return Days(first, last, Problem.VAGUE)


def month_start(day: date, months_later: int = 0) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months_later, 12)
    return date(year, month + 1, 1)


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def monday(day: date, weeks_later: int = 0) -> date:
    return day + timedelta(7 * weeks_later - day.weekday())


def day_in(month: date, number: int) -> Days:
    last = month_end(month)
    return (
        one(month.replace(day=number)) if 1 <= number <= last.day else Days(last, last, Problem.NO_SUCH_DAY)
    )


def nth_weekday(month: date, nth: int, weekday: int) -> Days:
    return day_in(month, 1 + (weekday - month.weekday()) % 7 + 7 * (nth - 1))


def coming_day(number: int, frame: Frame) -> Days:
    """A bare X 号: in this month, or in the next once it has passed."""
    if frame.corrects and (same_month := day_in(frame.corrects, number)).first >= frame.today:
        return same_month
    since = frame.anchor or frame.today
    days = day_in(month_start(since, number < since.day), number)
    if (
        number < since.day
        and (frame.anchor or frame.looks_back)
        and days.first - since > LONGEST_IMPLIED_TRIP
    ):
        return day_in(since, number)
    return days


def coming_weekday(weekday: int, frame: Frame) -> Days:
    """A bare 周X: the first one after today, or the first on or after the anchor."""
    if frame.corrects and (same_week := monday(frame.corrects) + timedelta(weekday)) > frame.today:
        return one(same_week)
    since = frame.anchor or frame.today + timedelta(1)
    return one(since + timedelta((weekday - since.weekday()) % 7))


def coming_year(days_of: Callable[[int], Days], frame: Frame) -> Days:
    """A phrase with no year, in the first year where it exists and has not passed."""
    if frame.anchor:
        since = frame.anchor - LONGEST_SLIP
    else:
        since = frame.today - HALF_A_YEAR if frame.looks_back else frame.today
    years = range(since.year, since.year + YEARS_BETWEEN_LEAP_DAYS + 1)
    coming = (days for days in map(days_of, years) if days.last >= since)
    nearest = next(coming)
    if nearest.problem is not Problem.NO_SUCH_DAY or nearest.first.month != 2 or frame.anchor:
        return nearest
    return next((days for days in coming if days.problem is None), nearest)
