"""When the outing is to be."""

from datetime import date, time

from assistant.dates import Problem, find_clock_times, find_dates, find_duration
from assistant.language.text import WEEK
from assistant.skills.outing.reader.reading import Wish
from assistant.skills.outing.reader.sentence import COUNT, Sentence, count, pattern

SMALL_SHIFT_MINUTES = 30
DAYS_IN_WEEK = 7
AFTER_WORK = time(17, 30)
END_OF_DAY, SMALL_HOURS_END = time(23, 59), time(6)
_MEALS = {
    r"早[饭餐]": (time(7), time(10)),
    r"午[饭餐]|中饭": (time(11), time(14)),
    r"下午茶": (time(14), time(18)),
    r"晚[饭餐]": (time(17), time(21)),
    r"夜宵|宵夜": (time(21), time(2)),
}
_LATER, _EARLIER = r"推迟|推后|延后|往后[推挪]?|晚|迟", r"提前|提早|往前[推挪]?|早"
_NOT_MEANT = (
    r"(?:不是|不要|别在?)$",
    r"^(?:[我们还也都]*(?:不行|没空|有事|有课|去不了|不去|要?加班)|[我们刚才已经就]*[去吃玩来]过(?![去来生节周])|刚[去吃玩])",
)
_ENGAGED = r"[我们还得要就]*(?:有[个节]?(?:课|事|组?会)|上课|上班|开会|值班|考试|去?接[孩娃人]|赶[^,]?车)"
# The date reader leaves 一点 alone, since it mostly means "a little".
_ONE_O_CLOCK = (
    r"(?:^|,|(?<=开始|出发|集合|改成|改为)|[那就]+(?=一点吧))一点(?=$|[,吧]|怎么样|行|可以|集合|见)"
)
_NOW = r"(?:现在|马上|立刻|立即|这就|这会儿?|待会儿?|等会儿?|(?<![玩逛坐走])一会儿?)(?![在的人])"


def read_meal_time(sentence: Sentence, wish: Wish) -> None:
    """六点再吃, in an outing that is more than a meal, moves the meal and not the start."""
    text = sentence.rest
    for clock in find_clock_times(text):
        is_of_the_meal = pattern(r"[再去才]?(?:吃|开饭|用餐)").match(text, clock.end) or pattern(
            r"[饭餐](?:时间)?(?:[改放定推挪][到在成]|在)$"
        ).search(text, 0, clock.start)
        if is_of_the_meal and clock.first and not clock.last:
            wish.meal_at = clock.first
            sentence.blank(clock.start, clock.end)
            sentence.take(r"太[早晚]了")


def read_moves(sentence: Sentence, wish: Wish) -> None:
    """Words whose time is reckoned from the plan in hand, or that only seem to name one."""
    sentence.take(r"(?<![改换挪推到])(?:[月年][底末初])了")
    for found in pattern("现在(?=在)").finditer(sentence.whole):
        sentence.blank(*found.span())
    if moved := sentence.take_last(
        rf"(?:({_LATER}|顺延|后)|{_EARLIER}|(?<=[到成])前)个?({COUNT})(天|周|个?星期|个?礼拜)(?![一二三四五六日天])"
    ):
        days = count(moved[2]) * (1 if moved[3] == "天" else DAYS_IN_WEEK)
        wish.shift_days = days if moved[1] else -days
    if sentence.take(_ONE_O_CLOCK):
        wish.first = time(13)


def read_times(sentence: Sentence, today: date, wish: Wish) -> None:
    sentence.take(r"(?<=[到至-])(?:次日|第二天)")
    text = sentence.rest
    _read_days(sentence, text, today, wish)
    _read_clocks(sentence, text, wish)
    if sentence.take(r"(?:下了?班|放了?学)[之以]?后?") and not (wish.first or wish.part):
        wish.first = AFTER_WORK
    if duration := find_duration(text):
        before = text[: duration.start]
        if moved := pattern(rf"(?<![今明傍])(?:({_LATER})|{_EARLIER})个?$").search(before):
            wish.shift_minutes = duration.minutes if moved[1] else -duration.minutes
            sentence.blank(*moved.span())
        else:
            wish.minutes = duration.minutes
        sentence.blank(duration.start, duration.end)
    if moved := sentence.take_last(r"(?:([晚迟])|早)(?:一?点儿?|一些)(?!回|结束)|太(?:(早)|晚)了"):
        wish.shift_minutes = SMALL_SHIFT_MINUTES if moved[1] or moved[2] else -SMALL_SHIFT_MINUTES
    wish.is_now = bool(sentence.take(_NOW) or sentence.has("饿[死坏]?了")) and not (
        wish.first or wish.part or wish.day not in (None, today)
    )


def _read_days(sentence: Sentence, text: str, today: date, wish: Wish) -> None:
    for day in find_dates(text, today):
        sentence.blank(day.start, day.end)
        is_the_end = (
            text.endswith(("到", "至"), 0, day.start)
            and not text.endswith(("改到", "换到", "推到"), 0, day.start)
            and text.startswith("凌晨", day.end)
        )
        if _is_meant(text, day.start, day.end) and not is_the_end:
            wish.day, wish.last_day = day.first, day.last
            # 周六, said on a Saturday, is today while there is still time.
            if (day.first - today).days == DAYS_IN_WEEK and pattern(f"{WEEK}.").fullmatch(
                text, day.start, day.end
            ):
                wish.day = today
            wish.is_day_unclear = day.problem not in (None, Problem.PAST)


def _read_clocks(sentence: Sentence, text: str, wish: Wish) -> None:
    for clock in find_clock_times(text):
        sentence.blank(clock.start, clock.end)
        if clock.first and not clock.last and (engaged := pattern(_ENGAGED).match(text, clock.end)):
            wish.busy_at = clock.first
            sentence.blank(*engaged.span())
            continue
        if not _is_meant(text, clock.start, clock.end):
            continue
        if clock.is_part_of_day and clock.first and clock.last:
            wish.part = (min(clock.first, wish.part[0]) if wish.part else clock.first), clock.last
        elif (
            wish.first and clock.first and not clock.last and not SMALL_HOURS_END < clock.first <= wish.first
        ):
            wish.last = clock.first
        else:
            wish.first, wish.last = clock.first or wish.first, clock.last or wish.last
            if clock.last == END_OF_DAY:
                wish.last = _past_midnight(text[clock.start : clock.end])


def _past_midnight(span: str) -> time:
    """The date reader stops a span at the end of its day, so its last hour is read again."""
    closing = pattern(r"^.*[到至-](?:凌晨|半夜|夜里|晚上|早上)?").sub("凌晨", span)
    hours = [clock.first for clock in find_clock_times(closing) if clock.first and not clock.is_part_of_day]
    return hours[0] if hours and hours[0] <= SMALL_HOURS_END else time(0)


def meal_hours(sentence: Sentence) -> tuple[time, time] | None:
    return next((hours for meal, hours in _MEALS.items() if sentence.has(meal)), None)


def _is_meant(text: str, start: int, end: int) -> bool:
    before, after = map(pattern, _NOT_MEANT)
    return not (before.search(text[:start]) or after.search(text[end:]))
