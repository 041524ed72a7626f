"""Works out when the outing is to be, from the dates and times that were given a role."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Protocol, TypeVar

from assistant.dates import Problem, find_clock_times, find_dates, find_duration
from assistant.dates.lengths import days_of
from assistant.dates.mentions import ClockMention, DateMention
from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind
from assistant.language.text import NUMBER, NUMERALS, WEEK, simplified
from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.conversation.reader.repairs import CORRECTION

SMALL_SHIFT_MINUTES = 30
DAYS_IN_WEEK = 7
NOON = 12
LONGEST_WAIT = 24
"""In characters, with the verb before it."""
END_OF_DAY, SMALL_HOURS_END = time(23, 59), time(6)
_MEALS = {
    "早[饭餐]": (time(7), time(10)),
    "午[饭餐]|中饭": (time(11), time(14)),
    "下午茶": (time(14), time(18)),
    "晚[饭餐]": (time(17), time(21)),
    "夜宵|宵夜": (time(21), time(2)),
}
# The starts that the clock reader does not know. It leaves 一点 alone, which mostly means "a little".
_STARTS = {"下了?班|放了?学": time(17, 30), "^一点|午[饭餐]": time(13), "晚[饭餐]": time(19)}
_SETS_OUT = re.compile("[再才就]?(?:出[门发]|动身|集合)")
_MEAL_MOVES = re.compile(
    "[饭餐](?:时间)?[也再]?(?:能不能|能|可以|想|要|得)?(?:往[前后])?"
    rf"(?:[改挪调推延]|提[前早]|[早晚]一?点|[早晚]个?[半{NUMERALS}]+个?(?:小时|分钟|刻钟))"
)
_IS_BUSY = re.compile(
    "[我他她们还也都要得]*(?:[加值上]班|[加补有上]课|监考|考试|没空|有事|不行)(?![完后了]|[以之]后)"
)
# A part with such a role holds a day or a time only by a slip.
_TIMELESS = ("want", "avoid", "diet", "party", "joins", "leaves")


class _Mention(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


M = TypeVar("M", bound=_Mention)


def read_times(reading: Reading, today: date, takes_any: bool, wish: Wish) -> None:
    """`takes_any`: a day or a time that got no role counts too, if no other did."""
    if day := day_in(reading, today, takes_any):
        wish.day, wish.last_day = day.first, day.last
        wish.is_day_unclear = day.problem not in (None, Problem.PAST)
    # 今晚十点 is marked as one span, but holds both a day and a time.
    clocks = [clock for clock in find_clock_times(reading.text) if not _is_taken_up(reading, clock)]
    for role, clock in _counting(reading, clocks, takes_any):
        is_the_start = role != "busy" and _SETS_OUT.match(reading.text, clock.end)
        role = "meal" if role == "begin" and moves_the_meal(reading.text[: clock.start]) else role
        _take_clock("begin" if is_the_start else role, clock, reading.text[clock.start : clock.end], wish)
    for part in reading.of("begin"):
        if not (wish.first or wish.part):
            said = reading.text[part.start : part.end + 1]
            wish.first = next((at for words, at in _STARTS.items() if re.search(words, said)), None)
    _read_lengths(reading, takes_any, wish)
    wish.is_now = "now" in reading.flags and not (wish.first or wish.part or wish.day not in (None, today))
    if not (wish.first or wish.last or wish.meal_at or wish.is_now):
        _read_loose_time(reading, wish)


def _read_loose_time(reading: Reading, wish: Wish) -> None:
    for clock in find_clock_times(reading.text):
        roles = {part.role for part in reading.parts if part.start < clock.end and clock.start < part.end}
        # With no other time and no word of a class, the 七点 of 明晚七点约会 may well be the start.
        is_placed = "busy" in roles and (wish.part or _IS_BUSY.match(reading.text, clock.end))
        if not (clock.is_part_of_day or is_placed or roles & {"no", "stop", "which"}):
            wish.loose_time = clock.first or clock.last


def day_in(reading: Reading, today: date, takes_any: bool) -> DateMention | None:
    text = reading.text
    # 周六，周日 alone is a list of days, and after 不是 it is none.
    mentions = find_dates(CORRECTION.sub(r"\1是", text), today)
    days = [
        day
        for role, day in _counting(reading, mentions, takes_any)
        # The 明天 of 玩到明天凌晨两点 is no day of its own.
        if not (text.startswith("凌晨", day.end) and (role == "end" or text.endswith("到", 0, day.start)))
        if role or day.problem is None
    ]
    if not days:
        return None
    # The 上周 of 明晚吃饭，火锅上周吃伤了 is said in passing.
    day = ([each for each in days if each.problem != Problem.PAST] or days)[-1]
    # 周六, said on a Saturday, is today while there is still time.
    if (day.first - today).days == DAYS_IN_WEEK and re.fullmatch(f"{WEEK}.", text[day.start : day.end]):
        return DateMention(day.start, day.end, today, day.last)
    return day


def within(period: tuple[date, date], reading: Reading, today: date) -> DateMention | None:
    """The day that the message names, if it may lie in the period: 周三, after 下周."""
    said = day_in(reading, today, takes_any=True)
    days = find_dates(reading.text[said.start : said.end], today, anchor=period[0]) if said else []
    return next((day for day in days if period[0] <= day.first <= period[1]), None)


def near_the_old_start(said: time | None, text: str, old: datetime) -> time | None:
    """改成八点, said of a dinner, is not in the morning."""
    if not said or said.hour >= NOON or re.search("[上中]午|早[上晨饭餐]|[一明今]早|凌晨|[0-9][:：]", text):
        return said
    is_later_nearer = abs(said.hour + NOON - old.hour) < abs(said.hour - old.hour)
    return said.replace(hour=said.hour + NOON) if is_later_nearer else said


def counted_from(now: datetime, text: str) -> datetime | None:
    """The moment of 一个小时后."""
    for after in re.finditer("(?<=[时钟头半])[以之]?[后後]", text):
        said = text[max(after.start() - LONGEST_WAIT, 0) : after.start()]
        wait = find_duration(said)
        if wait and wait.end == len(said) and not re.search("[玩逛看吃待]了?完?$", said[: wait.start]):
            return now + timedelta(minutes=wait.minutes)
    return None


def moves_the_meal(text: str) -> bool:
    """晚饭改到七点 and 晚饭推迟半小时 leave the rest of the outing where it is."""
    return bool(_MEAL_MOVES.search(simplified(text)))


def without_busy_days(reading: Reading) -> Reading:
    """她周日要加班 moves no plan to Sunday."""
    days = [s for s in reading.spans if s.kind == Kind.DATE and _IS_BUSY.match(reading.text, s.end)]
    busy = [Part("no", reading.text[day.start : day.end], day.start, day.end, (day,)) for day in days]
    others = [part for part in reading.parts if not any(day in part.spans for day in days)]
    return replace(reading, parts=tuple(sorted([*busy, *others], key=lambda part: part.start)))


def _is_taken_up(reading: Reading, clock: ClockMention) -> bool:
    """上午有课，下午出去玩 does not begin in the morning."""
    return clock.is_part_of_day and bool(_IS_BUSY.match(reading.text, clock.end))


def meal_hours(text: str) -> tuple[time, time] | None:
    return next((hours for meal, hours in _MEALS.items() if re.search(meal, simplified(text))), None)


def _counting(reading: Reading, mentions: Sequence[M], takes_any: bool) -> list[tuple[str, M]]:
    parts = [part for part in reading.parts if part.role not in _TIMELESS]
    found = [
        (next((p.role for p in parts if p.start < each.end and each.start < p.end), ""), each)
        for each in mentions
    ]
    own = [(role, each) for role, each in found if role not in ("", "no", "stop", "from")]
    return own or [(role, each) for role, each in found if takes_any and not role]


def _take_clock(role: str, clock: ClockMention, words: str, wish: Wish) -> None:
    is_one = not (clock.first and clock.last)
    if role == "busy":
        wish.busy_at = clock.first or clock.last
    elif role == "meal":
        wish.meal_at = None if clock.is_part_of_day else clock.first or clock.last
    elif role == "end" and (is_one or clock.is_part_of_day):
        wish.last = clock.first or clock.last
    elif clock.is_part_of_day and clock.first and clock.last:
        wish.part = (min(clock.first, wish.part[0]) if wish.part else clock.first), clock.last
    elif wish.first and clock.first and is_one and clock.first <= SMALL_HOURS_END:
        wish.last = clock.first
    else:
        wish.first, wish.last = clock.first or wish.first, clock.last or wish.last
        if clock.last == END_OF_DAY:
            wish.last = _past_midnight(words)


def _read_lengths(reading: Reading, takes_any: bool, wish: Wish) -> None:
    sign = ("later" in reading.flags) - ("earlier" in reading.flags)
    unmeant = {span for part in reading.of("no") for span in part.spans}
    spans = {span.kind: span for span in reading.spans if span not in unmeant}
    is_stay = bool(reading.spans_of("stay", Kind.DURATION))
    by = simplified("".join(part.words for part in reading.of("by")))
    if end_sign := ("back_later" in reading.flags) - ("back_earlier" in reading.flags):
        by_how_much = spans.get(Kind.DURATION)
        wish.more_minutes = end_sign * (by_how_much.value.minutes if by_how_much else SMALL_SHIFT_MINUTES)
    elif duration := spans.get(Kind.DURATION):
        if sign and not is_stay:
            wish.shift_minutes = sign * duration.value.minutes
        elif is_stay or takes_any or by:
            wish.minutes = duration.value.minutes
    if shift := spans.get(Kind.SHIFT):
        wish.shift_days = shift.value.days
    elif sign and (days := re.search(rf"({NUMBER})(个?(?:天|{WEEK}))", by)):
        wish.shift_days = sign * days_of(days[1], days[2])
    elif sign and not (wish.has_time or wish.meal_at):
        wish.shift_minutes = sign * SMALL_SHIFT_MINUTES


def _past_midnight(span: str) -> time:
    """The clock reader stops a span at the end of its day, so its last hour is read again."""
    closing = re.sub(r"^.*[到至-](?:凌晨|半夜|夜里|晚上|早上)?", "凌晨", span)
    hours = [clock.first for clock in find_clock_times(closing) if clock.first and not clock.is_part_of_day]
    return hours[0] if hours and hours[0] <= SMALL_HOURS_END else time(0)
