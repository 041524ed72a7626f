"""What the dates that were said do to a draft."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from assistant.dates import Moves, Problem, find_dates
from assistant.language.text import NUMBER, WEEK, simplified
from assistant.skills.travel.conversation.reader.trip_dates import Dates, Day, Role
from assistant.skills.travel.conversation.state.draft import Doubt, Draft, Field
from assistant.skills.travel.records.trip import MAX_DAYS, MAX_YEARS_AHEAD

HALF_A_MONTH = 15
A_YEAR = 365

_ENDS: dict[str, Field] = {"leave": "departure_date", "back": "return_date"}
_MOVED = {
    Moves.DEPARTURE: {"departure_date"},
    Moves.RETURN: {"return_date"},
    Moves.WHOLE_TRIP: {"departure_date", "return_date"},
}
# 25 号 or 周五, and 8 到 10 号 or 周三到五: with no month and no week.
_BARE = rf"{NUMBER}\s*[号日]|{WEEK}"
_BARE_RANGE = rf"(?:{NUMBER}[号日]?|{WEEK}.)[到至、,-]?(?:{NUMBER}[号日]|{WEEK}?[一二三四五六日天])"


def rescheduled(draft: Draft, dates: Dates, asked: Sequence[Field], today: date) -> tuple[Draft, list[Doubt]]:
    """A date that is in doubt is left empty, so that it is asked for."""
    if dates.undoes_last_shift:
        dates = _for_the_end_last_moved(dates, draft)
        draft, _ = _shifted(
            draft, zip((Moves.DEPARTURE, Moves.RETURN), (-by for by in draft.last_shift), strict=True)
        )
    if by := _days_to_the_period(dates, draft, today):
        dates = Dates(shifts=((Moves.WHOLE_TRIP, by),))
    said, doubts = _days_said(draft, dates.days, asked, today)
    start = said.get("departure_date", draft.departure_date)
    end = said.get("return_date", draft.return_date)
    days = dates.length or (None if "return_date" in said else draft.days)
    is_day_trip = draft.return_date == draft.departure_date
    if said and not days and "return_date" not in said and (is_day_trip or dates.keeps_length):
        days = _length(draft)
    if dates.length and start and said.get("return_date") not in (None, _moved(start, dates.length - 1)):
        doubts, end, days = [*doubts, Doubt("length_disagrees")], None, None
    elif days and start:
        end = _moved(start, days - 1)
    elif days and said.get("return_date") and not doubts:
        start = _moved(end, 1 - days)
    # In 会议是 12 到 14 号，我提前一天去 the dates are the meeting's. In a correction they are the result.
    is_the_meetings = len(said) == 2 and not draft.departure_date
    shifts = [(moves, by) for moves, by in dates.shifts if is_the_meetings or not said.keys() & _MOVED[moves]]
    unknown: dict[str, Any] = {field: None for moves, by in shifts if not by for field in _MOVED[moves]}
    dated = replace(draft, departure_date=start, return_date=end, days=days)
    moved, about_shifts = _shifted(replace(dated, **unknown), shifts)
    doubts += [Doubt("how_far")] if unknown else about_shifts
    start, end, days = moved.departure_date, moved.return_date, moved.days
    if start and start != draft.departure_date and start < today:
        doubts, start = [*doubts, Doubt(Problem.PAST)], None
    if start and end and end < start:
        doubts, end, days = [*doubts, Doubt(Problem.REVERSED)], None, None
    if dates.unclear:
        doubts.append(Doubt(Problem.VAGUE, dates.unclear))
    moved = replace(
        moved,
        departure_date=start,
        return_date=end,
        days=days,
        not_before=None if start else _period_start(dates.days) or draft.not_before,
        former_departure=None if start == draft.departure_date else draft.departure_date,
        former_return=None if end == draft.return_date else draft.return_date,
    )
    return _within_reason(moved, doubts, today)


def _days_to_the_period(dates: Dates, draft: Draft, today: date) -> int:
    """是下下周 keeps the trip's weekdays, and 是 6 月 its day of the month. 下个月 is asked about."""
    given, start = [day for day in dates.days if day.role != "no"], draft.departure_date
    if not start or len(given) != 1 or dates.length or dates.shifts:
        return 0
    period = given[0]
    if period.problem != Problem.VAGUE or period.role == "back":
        return 0
    length = (period.last - period.first).days + 1
    if length == 7 and period.first.weekday() == 0 and re.search(WEEK, simplified(period.words)):
        meant = period.first + timedelta(start.weekday())
    elif re.search(rf"{NUMBER}\s*月份?$", period.words) and period.first.day == 1 and start.day <= length:
        meant = period.first.replace(day=start.day)
    else:
        return 0
    return (meant - start).days if meant >= today else 0


def _for_the_end_last_moved(dates: Dates, draft: Draft) -> Dates:
    """After 晚两天回, 不对，晚一天 is still about the return."""
    start_by, end_by = draft.last_shift
    if dates.keeps_length or bool(start_by) == bool(end_by):
        return dates
    end = Moves.DEPARTURE if start_by else Moves.RETURN
    return replace(dates, shifts=tuple((end if m == Moves.WHOLE_TRIP else m, by) for m, by in dates.shifts))


def _period_start(days: Sequence[Day]) -> date | None:
    """After 4 月 31 号, a bare 30 号 or 1 号 is the one nearest to it."""
    margins = {Problem.VAGUE: 0, Problem.NO_SUCH_DAY: HALF_A_MONTH}
    return next((day.first - timedelta(margins[day.problem]) for day in days if day.problem in margins), None)


def _shifted(draft: Draft, shifts: Iterable[tuple[Moves, int]]) -> tuple[Draft, list[Doubt]]:
    start_by = end_by = 0
    for moves, by in shifts:
        start_by += by * (moves != Moves.RETURN)
        end_by += by * (moves != Moves.DEPARTURE)
    start, end = _moved(draft.departure_date, start_by), _moved(draft.return_date, end_by)
    if start and end and end < start and not end_by:
        # 晚一周去 leaves after the return, so it means the whole trip.
        end, end_by = _moved(end, start_by), start_by
    is_in_vain = not start if start_by else end_by and not end
    days = draft.days if start_by == end_by else None
    moved = replace(draft, departure_date=start, return_date=end, days=days, last_shift=(start_by, end_by))
    return moved, [Doubt("nothing_to_shift")] if is_in_vain else []


def _length(draft: Draft) -> int | None:
    start, end = draft.departure_date, draft.return_date
    return (end - start).days + 1 if start and end else draft.days


def _within_reason(draft: Draft, doubts: list[Doubt], today: date) -> tuple[Draft, list[Doubt]]:
    if draft.departure_date and draft.departure_date > today + timedelta(366 * MAX_YEARS_AHEAD):
        return replace(draft, departure_date=None, return_date=None), [*doubts, Doubt(Problem.TOO_FAR)]
    if (_length(draft) or 0) > MAX_DAYS:
        return replace(draft, return_date=None, days=None), [*doubts, Doubt("too_long")]
    return draft, doubts


def _moved(day: date | None, days: int) -> date | None:
    return day + timedelta(min(days, (date.max - day).days)) if day else None


def _days_said(
    draft: Draft, days: Sequence[Day], asked: Sequence[Field], today: date
) -> tuple[dict[Field, date | None], list[Doubt]]:
    ends, withdrawn = _ends(draft, days, asked, today)
    if leaves := ends.get("departure_date"):
        ends["departure_date"] = leaves = _in_context(leaves, "departure_date", draft, today)
    if back := ends.get("return_date"):
        moved = replace(draft, departure_date=leaves.first) if leaves else draft
        ends["return_date"] = back = _in_context(back, "return_date", moved, today)
        if leaves and back.is_role_guessed and (back.first, back.last) == (leaves.first, leaves.last):
            # 30 号，4 月 30 号 says one day twice.
            del ends["return_date"]
    if slip := _year_slip(leaves, draft, today):
        ends = {end: replace(day, problem=slip) for end, day in ends.items()}
    said: dict[Field, date | None] = dict.fromkeys(withdrawn)
    for end, day in sorted(ends.items(), key=lambda each: not each[1].is_range):
        if day.is_range and day.problem != Problem.VAGUE:
            said["departure_date"] = None if day.problem else day.first
            said["return_date"] = None if day.problem else day.last
        else:
            said[end] = None if day.problem else day.first
    return said, [Doubt(day.problem, day.words) for day in ends.values() if day.problem]


def _ends(
    draft: Draft, days: Sequence[Day], asked: Sequence[Field], today: date
) -> tuple[dict[Field, Day], list[Field]]:
    """The day for each end, and the ends whose day in the draft is taken back."""
    withdrawn = [
        held[0]
        for day in days
        if day.role == "no"
        and (
            held := [
                e for e in _ENDS.values() if getattr(draft, e) == _in_context(day, e, draft, today).first
            ]
        )
    ]
    given = [day for day in days if day.role != "no"]
    if not given and len(days) == 2 and len(withdrawn) == 1:
        # Only one of two days that seem taken back is in the draft, so the last is the new one.
        given = [replace(days[-1], role="", is_role_named=False)]
    if any(not day.problem and day.role != "back" for day in given):
        # In 暑期社会实践，7 月 5 到 11 号 the period only says roughly what the days say exactly.
        given = [
            day
            for day in given
            if day.problem != Problem.VAGUE or day.role == "back" or day.first == day.last
        ]
    if run := next((day for day in given if day.is_range and not day.problem), None):
        # In 25 至 27 日开会，10 日前注册 the earlier day cannot be the return.
        given = [day for day in given if day.is_role_named or day.role != "back" or day.last >= run.first]
    if len(given) == 1 and withdrawn and not given[0].is_role_named and _length(draft) != 1:
        # In 8 号不行，改 9 号 only the draft shows which end is meant.
        return {withdrawn[0]: given[0]}, withdrawn
    given = _with_roles_that_fit(draft, given, today)
    ends = {_ENDS[day.role]: day for day in given if day.role}
    loose = [day for day in given if not day.role]
    free = [end for end in _ENDS.values() if end not in ends]
    if len(loose) == 1 and "return_date" in asked and "departure_date" not in asked:
        free = free[-1:]
    return dict(zip(free, loose, strict=False)) | ends, withdrawn if not given else []


def _with_roles_that_fit(draft: Draft, days: list[Day], today: date) -> list[Day]:
    """Where no word says which end a day is, the draft does."""
    if len(days) == 1 and not days[0].is_role_named and (days[0].is_role_guessed or not days[0].role):
        return [replace(days[0], role=_end_corrected(days[0], draft, today) or days[0].role)]
    if [day.role for day in days] == ["back", "back"] and not (draft.departure_date or days[0].is_role_named):
        # A trip has one return, so the first day of 29 号，31 号回 is the departure.
        return [replace(days[0], role="leave"), days[1]]
    return days


def _end_corrected(day: Day, draft: Draft, today: date) -> Role:
    """The end that was just moved, if the day is its former one or is nearer to it than to the other."""
    former: dict[Role, date | None] = {"leave": draft.former_departure, "back": draft.former_return}
    meant = {role: _in_context(day, _ENDS[role], draft, today).first for role in former}
    if len(restored := [role for role in former if former[role] == meant[role]]) == 1:
        return restored[0]
    start, end = draft.departure_date, draft.return_date
    if day.is_range or not (start and end):
        return ""
    if start == end:
        return "leave"  # which moves the whole of a day trip
    if all(former.values()):
        return ""
    is_nearer_the_return = abs(meant["back"] - end) < abs(meant["leave"] - start)
    nearer: Role = "back" if is_nearer_the_return else "leave"
    return nearer if former[nearer] else ""


def _year_slip(leaves: Day | None, draft: Draft, today: date) -> Problem | None:
    """Unless a year is said, last week's 12 月 20 日 is not next year's, nor 2 月 29 日 a later leap day."""
    if not leaves or leaves.problem or re.search(r"年|\d{4}|个月[之以]?后", leaves.words):
        return None
    ahead = (leaves.first - today).days
    held = draft.departure_date or draft.not_before or today
    if ahead < A_YEAR - HALF_A_MONTH or (held - today).days > A_YEAR / 2:
        return None
    return Problem.PAST if ahead <= A_YEAR else Problem.NO_SUCH_DAY


def _in_context(day: Day, end: Field, draft: Draft, today: date) -> Day:
    """周五回 is the Friday after leaving, and 改成 25 号 the 25th nearest to the day that it replaces."""
    words, leaves = simplified(day.words) + "号" * day.words.isdigit(), draft.departure_date
    is_bare_range = day.is_range and re.fullmatch(_BARE_RANGE, words.replace(" ", ""))
    is_weekday = bool(re.search(WEEK, words))
    if end == "departure_date" and not (is_bare_range or re.match(_BARE, words)):
        return day
    if not leaves:
        anchor = draft.not_before
    elif end == "return_date" and not day.is_range:
        anchor = leaves
    else:
        anchor = leaves - timedelta(leaves.weekday() if is_weekday else HALF_A_MONTH)
    if not anchor or anchor <= today:
        return day
    # An anchor is for returns, so a departure is read as if it were said on that day.
    if is_bare_range or end == "departure_date":
        again = find_dates(words, anchor - timedelta(is_weekday))
    else:
        again = find_dates(words, today, anchor=anchor)
    return (
        replace(day, first=again[0].first, last=again[0].last, problem=again[0].problem)
        if len(again) == 1
        else day
    )
