"""The time that a user has for an outing, from what they have said of it so far."""

from datetime import date, datetime, time, timedelta
from functools import partial

from pydantic import BaseModel

from assistant.dates.arithmetic import monday
from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.conversation.reader.times import SMALL_HOURS_END
from assistant.skills.outing.planning.rules import SHORT_OUTING
from assistant.skills.outing.planning.timing import tidy

Window = tuple[datetime, datetime]

USUAL_START, USUAL_MEAL = time(14), time(17, 30)
MEALS = (time(11, 30), time(13, 30)), (USUAL_MEAL, time(20))
NOON = time(12)
DAYTIME = time(8), time(20)
HALF_DAY, MEAL_LENGTH = timedelta(hours=4), timedelta(hours=2)
WHOLE_DAY_START, WHOLE_DAY = time(10), timedelta(hours=6)
WEEK = timedelta(weeks=1)
SHORTEST, LONGEST = timedelta(minutes=20), timedelta(hours=16)


class When(BaseModel):
    day: date | None = None
    other_day: date | None = None
    is_day_unclear: bool = False
    first: time | None = None
    last: time | None = None
    part: tuple[time, time] | None = None
    minutes: int | None = None
    is_now: bool = False
    is_first_assumed: bool = False
    """`first` is only the usual start, pinned by an end that came later."""

    def hear(self, wish: Wish, old: Window | None) -> None:
        if wish.day:
            self.day, self.other_day, self.is_day_unclear = wish.day, wish.last_day, wish.is_day_unclear
        if wish.shift_days and old and wish.day in (None, old[0].date()):
            self.day = old[0].date() + timedelta(days=wish.shift_days)
        if wish.shift_minutes and old and not wish.first:
            shift = timedelta(minutes=wish.shift_minutes)
            self.first, self.last = (old[0] + shift).time(), (old[1] + shift).time()
        if wish.more_minutes and old and not wish.last:
            self.first, self.last = old[0].time(), (old[1] + timedelta(minutes=wish.more_minutes)).time()
        # 改到周日下午 keeps the hours that were given for Saturday afternoon.
        is_restated = wish.day and wish.part and self.first and wish.part[0] <= self.first < wish.part[1]
        if (wish.part and not is_restated) or wish.is_now:
            self.first = self.last = None
            self.part = wish.part
        if wish.is_now:
            self.day, self.other_day, self.is_day_unclear = None, None, False
        if wish.minutes or (wish.first and self.last and SMALL_HOURS_END < self.last <= wish.first):
            self.last = None
        is_unpinned = not (self.first or self.part or self.is_now)
        if wish.last and old and is_unpinned and not SMALL_HOURS_END < wish.last <= old[0].time():
            self.first, self.is_first_assumed = old[0].time(), True
        self.is_first_assumed &= not (wish.first or wish.part or wish.is_now)
        self.first, self.last = wish.first or self.first, wish.last or self.last
        self.minutes = wish.minutes or self.minutes
        self.is_now = wish.is_now or (self.is_now and not (wish.day or wish.first or wish.part))
        if wish.busy_at:
            self._end_by(wish.busy_at, old)

    def _end_by(self, moment: time, old: Window | None) -> None:
        begins = self.first or (self.part[0] if self.part else old[0].time() if old else None)
        ends = self.last or (old[1].time() if old else time.max)
        if (
            begins
            and moment < min(begins, NOON)
            and begins < (later := moment.replace(hour=moment.hour + 12))
        ):
            # 八点有晚课, said of a dinner, is in the evening.
            moment = later if begins >= USUAL_MEAL else moment
        if begins and begins < moment and (moment < ends or ends <= begins):
            self.first, self.last = begins, moment

    def period_in_mind(self, today: date) -> tuple[date, date] | None:
        """The vague one that was asked back, or the week of a day too far off to be called just 周六."""
        if self.day and self.is_day_unclear:
            return max(self.day, today), self.other_day or self.day
        if not self.day or self.day - today < WEEK:
            return None
        return monday(self.day), monday(self.day, 1) - timedelta(days=1)

    @property
    def is_timed(self) -> bool:
        return bool(self.first or self.last or self.part or self.is_now)

    @property
    def has_both_ends(self) -> bool:
        return bool(self.first and (self.last or self.minutes))

    def window(self, now: datetime, is_a_meal: bool) -> Window | None:
        """None: it is over, or nearly."""
        days = [day for day in (self.day, self.other_day) if day] or [now.date()]
        is_brief = is_a_meal or timedelta() < timedelta(minutes=self.minutes or 0) <= SHORT_OUTING
        if not (self.day or self.is_timed or is_brief) and now.time() > DAYTIME[1]:
            days = [now.date() + timedelta(days=1)]
        return next(filter(None, (self._on(day, now, is_a_meal) for day in days)), None)

    def _on(self, day: date, now: datetime, is_a_meal: bool) -> Window | None:
        usual = MEAL_LENGTH if is_a_meal else HALF_DAY
        length = min(timedelta(minutes=self.minutes), LONGEST) if self.minutes else usual
        soonest = tidy(now)
        start = self._start(day, now, length, is_a_meal)
        if self.last:
            end = self._end(day, self.last, now)
        elif self.part and not self.first:
            closes = self._end(day, self.part[1], now)
            if closes - soonest < SHORTEST:
                return None
            end = max(start, soonest) + length if self.minutes else closes
        elif soonest - start > SHORTEST:
            return None
        else:
            end = max(start, soonest) + length
        start = max(start, soonest)
        return (start, end) if end - start >= SHORTEST else None

    def _end(self, day: date, last: time, now: datetime) -> datetime:
        """An end in the small hours belongs to the night that begins on `day`."""
        begins = self.first or (self.part[0] if self.part else now.time() if day == now.date() else time.max)
        is_next_day = last <= SMALL_HOURS_END and last < begins
        return datetime.combine(day + timedelta(days=is_next_day), last, now.tzinfo)

    def _start(self, day: date, now: datetime, length: timedelta, is_a_meal: bool) -> datetime:
        at, soonest = partial(datetime.combine, day, tzinfo=now.tzinfo), tidy(now)
        if self.first:
            return at(self.first)
        if self.part:
            return at(self.part[0])
        if self.last and (self.minutes or day != now.date()) and not self.is_now:
            return self._end(day, self.last, now) - length
        if is_a_meal and day == now.date() and not self.is_now:
            return next((max(at(a), soonest) for a, b in MEALS if soonest <= at(b)), soonest)
        if day == now.date() and (self.is_now or now.time() >= DAYTIME[0]):
            return soonest
        return at(WHOLE_DAY_START if length >= WHOLE_DAY else USUAL_MEAL if is_a_meal else USUAL_START)
