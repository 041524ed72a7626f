"""Which of the caller's lessons a question means."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from assistant.skills.navigation.purposes.when import FIRST, LAST, When
from spaces.context import Context
from spaces.timetable.own_lessons import PARTS, Occurrence, OwnLessons

# 十点的课 is also the one at 09:55 or 10:10.
ROUNDED_BY = timedelta(minutes=30)
MOST_PERIODS = 20


def fitting(context: Context, own: OwnLessons, course: str, when: When) -> list[Occurrence]:
    """All on the days asked, or today, in order. Those that are over too."""
    days = when.days or (context.now.date(),)
    found = [lesson for day in days for lesson in _on(context, own, course, when, day)]
    if when.or_a_week_later and found and found[-1].ends < context.now:
        return _on(context, own, course, when, days[0] + timedelta(weeks=1)) or found
    return found


def foremost(context: Context, lessons: list[Occurrence]) -> Occurrence:
    """The first that has not begun, else the last."""
    return next((lesson for lesson in lessons if lesson.starts >= context.now), lessons[-1])


def under_way(context: Context, own: OwnLessons) -> Occurrence | None:
    lesson = own.current()
    return lesson if lesson and lesson.ends > context.now else None


def after(context: Context, own: OwnLessons, lesson: Occurrence, course: str) -> Occurrence | None:
    later = replace(context, now=max(context.now, lesson.starts + timedelta(minutes=1)))
    return own.seen_from(later).next(course=course)


def beside(own: OwnLessons, lesson: Occurrence) -> list[Occurrence]:
    """The others that begin at the same time."""
    return [it for it in own.on(lesson.starts.date()) if it.starts == lesson.starts and it != lesson]


def in_the_way(own: OwnLessons, lesson: Occurrence, leave_by: datetime) -> Occurrence | None:
    """An earlier lesson that is still being taught at the time to leave."""
    return next(
        (it for it in own.on(lesson.starts.date()) if it.starts < leave_by < it.ends <= lesson.starts), None
    )


def key_of(lesson: Occurrence) -> list[str]:
    """What the conversation keeps of it. The timetable may change between two turns."""
    return [lesson.section, lesson.starts.isoformat()]


def recalled(own: OwnLessons, purpose: dict[str, Any]) -> Occurrence | None:
    if not (key := purpose.get("lesson")):
        return None
    return next((it for it in own.on(datetime.fromisoformat(key[1]).date()) if key_of(it) == key), None)


def _on(context: Context, own: OwnLessons, course: str, when: When, day: date) -> list[Occurrence]:
    lessons = own.on(day, course=course, part=when.part)
    if when.period == LAST:
        return lessons[-1:]
    if when.period == FIRST:
        return lessons[:1]
    if when.period:
        period = _counted_from_morning(context, when)
        last = period + max((when.last_period or 0) - when.period, 0)
        return [it for it in lessons if it.first_period <= last and period <= it.last_period]
    if when.clock:
        at = datetime.combine(day, when.clock, context.now.tzinfo)
        starting = [it for it in lessons if abs(it.starts - at) <= ROUNDED_BY]
        return starting or [it for it in lessons if it.starts <= at < it.ends]
    return lessons


def _counted_from_morning(context: Context, when: When) -> int:
    """下午第一节 is the fifth period, where the morning has four."""
    assert when.period
    bells, begins = context.snapshot.schedule.bells, PARTS[when.part or "morning"][0]
    earlier = sum(bool((span := bells.of(n, "")) and span[0] < begins) for n in range(1, MOST_PERIODS))
    return when.period + (earlier if when.period <= earlier else 0)
