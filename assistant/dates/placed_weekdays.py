"""A weekday that is placed by the phrase before it: 月底那个周六, 3 月第二个周一, 20 号那周的周五."""

from datetime import timedelta

from assistant.dates import patterns
from assistant.dates.arithmetic import Days, monday, vague
from assistant.dates.mentions import Problem
from assistant.dates.readings import AROUND_A_FESTIVAL, SATURDAY, Found, weekday_number
from assistant.language.text import value

A_DAY = timedelta(1)
FIVE_WEEKS = timedelta(35)
_CALENDAR_PERIODS = (patterns.MONTH_PART, patterns.WHOLE_WEEK, patterns.WHOLE_YEAR)


def weekday_placed_by(head: Found) -> Found | None:
    """With nothing but 的 between them, a weekday only describes a day: 28 号的周一."""
    tail = patterns.PLACED_WEEKDAY.match(head.string, head.end())
    if not tail:
        return None
    is_linked = tail["link"] not in ("", "的") or head.re is patterns.MONTH_PART
    return tail if is_linked or head[0].endswith(("前", "后")) else None


def read_placed_weekday(head: Found, days: Days, tail: Found) -> Days:
    """`days` are those of `head`. Where the words leave several weekdays open, the result is vague."""
    side = tail["after"] or tail["before"]
    if head.re is patterns.FESTIVAL and head[0][-1] in "前后" and days.last - days.first == AROUND_A_FESTIVAL:
        # 元旦后 is read as a week, but a weekday is counted from the day itself.
        side = head[0][-1]
        day = days.first if side == "后" else days.last
        days = Days(day, day)
    has_bounds = days.problem is Problem.VAGUE and head.re in _CALENDAR_PERIODS and not (side or tail["week"])
    if days.problem and not has_bounds:
        return days
    first, last = days.first, days.last
    if side:
        first, last = (
            (last + A_DAY, last + FIVE_WEEKS) if side == "后" else (first - FIVE_WEEKS, first - A_DAY)
        )
    elif not has_bounds:
        first, last = monday(first), monday(first, 1) - A_DAY
    weekday = SATURDAY if tail["weekend"] else weekday_number(tail["weekday"] or tail["monday"])
    fitting = range((weekday - first.weekday()) % 7, (last - first).days + 1, 7)
    if tail["from_end"] or side == "前" or (head[0].endswith(("月底", "月末")) and not tail["nth"]):
        fitting = fitting[::-1]
    elif not (tail["from_start"] or tail["nth"] or side or head[0].endswith("月初")) and len(fitting) > 1:
        return vague(first, last)
    if (nth := value(tail["nth"] or "1")) > len(fitting):
        return Days(last, last, Problem.NO_SUCH_DAY)
    day = first + timedelta(fitting[nth - 1])
    return Days(day, day + A_DAY if tail["weekend"] else day)
