"""What words about dates do to a draft."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from assistant.dates import DateMention, Moves, Problem, find_dates, find_length, find_shifts
from assistant.language.text import NUMBER, WEEK, simplified
from assistant.skills.travel.reader import vocabulary as words
from assistant.skills.travel.reader.reading import Draft, Field
from assistant.skills.travel.reader.sentence import DAY, Sentence
from assistant.skills.travel.records.trip import MAX_DAYS, MAX_YEARS_AHEAD

HALF_A_MONTH = 15
A_YEAR = 365

BACK_BY_NIGHT = r"(?<![DLS的天日])(?<![DL],)(?:晚上|傍晚|下午|夜里)[就再能]?[赶飞]?(?:回来?|返[回程校])"
"""With no day of its own, and no other word on the return, it is the day of departure."""
FOLLOWS_SUIT = (
    r"(?:回来|回程|返程|返回)(?:的?时间|日期)?(?:也|跟着|相应)+(?:顺延|往[前后]|推|提前)"
    r"(?![^,]*[天周])|天数不变"
)
"""The return moves as far as the departure does."""

_BARE = rf"{NUMBER}\s*[号日]|{WEEK}"
_BARE_RANGE = rf"(?:{NUMBER}[号日]?|{WEEK}.)[到至、,-]?(?:{NUMBER}[号日]|{WEEK}?[一二三四五六日天])"
_IS = rf"的?(?:日期|时间|日子)?(?:{words.WRONG},?)?(?:应该|也|要|就)?(?:{words.BECOMES}|改|换|是|为|定?在|:)*"
_HOUR = (
    r"(?:[上中下]午|[早晚]上|一早|傍晚|[早晚]|[\d一二两三四五六七八九十]+点半?|之?前|当天|那天"
    r"|[再就才要能得]|从C|坐[^,]{2})*"
)
_BEFORE: dict[Field, str] = {
    "return_date": rf"(?:返回|返程|回程|回来|结束|归期){_IS}|(?:[待呆住]|延长|一直|出差|^)[到至]",
    "departure_date": rf"(?:出发|去程|开始|动身|启程){_IS}",
}
_AFTER: dict[Field, str] = {
    "return_date": rf"{_HOUR}(?:回来?|返[回程校]?|结束|赶回|飞回)",
    "departure_date": rf"{_HOUR}(?:出发|走|去|动身|启程|开始|过去|飞|到C|起)",
}
_DENIED_BEFORE = r"不是|不要|不在|别在?|而非"
_DENIED_AFTER = (
    rf"(?:出发|走|回来?)?的?,?(?:不行|不对|不[回走]|有事|[去走回]不了|(?:{words.BECOMES}|改|换)D"
    rf"|{words.SLIP},(?:应该)?是?D)"
)


@dataclass(frozen=True)
class Doubt:
    """Why some words were not taken."""

    about: str
    words: str = ""


def rescheduled(draft: Draft, text: str, asked: tuple[Field, ...], today: date) -> tuple[Draft, list[Doubt]]:
    """A date that is in doubt is left empty, so that it is asked for."""
    said, doubts = _days_said(draft, text, asked, today)
    start = said.get("departure_date", draft.departure_date)
    end = said.get("return_date", draft.return_date)
    length = find_length(text)
    days = length.days if length else None if "return_date" in said else draft.days
    is_back_by_night = Sentence.of(text, today).has(BACK_BY_NIGHT)
    is_day_trip = end == draft.departure_date if end else is_back_by_night
    if is_day_trip and not days and "return_date" not in said and (said or not end):
        days = 1
    if length and start and said.get("return_date") not in (None, _moved(start, length.days - 1)):
        doubts, end, days = [*doubts, Doubt("length_disagrees")], None, None
    elif days and start:
        end = _moved(start, days - 1)
    elif days and said.get("return_date") and not doubts:
        start = _moved(end, 1 - days)
    # In 会议是 12 到 14 号，我提前一天去 the dates are the meeting's. In a correction they are the result.
    is_counted_in = said and (draft.departure_date or len(said) == 1)
    for shift in [] if is_counted_in else find_shifts(text):
        if not (end if shift.moves == Moves.RETURN else start):
            doubts.append(Doubt("nothing_to_shift", text[shift.start : shift.end]))
        start = start if shift.moves == Moves.RETURN else _moved(start, shift.days)
        end = end if shift.moves == Moves.DEPARTURE else _moved(end, shift.days)
        days = days if shift.moves == Moves.WHOLE_TRIP else None
    end = _following_suit(draft, start, end) if re.search(FOLLOWS_SUIT, text) else end
    if start and start != draft.departure_date and start < today:
        doubts, start = [*doubts, Doubt(Problem.PAST)], None
    if start and end and end < start:
        doubts, end, days = [*doubts, Doubt(Problem.REVERSED)], None, None
    if not (said or length or is_back_by_night or find_shifts(text)):
        doubts.append(Doubt(Problem.VAGUE, text))
    vague = next((each.first for each in find_dates(text, today) if each.problem == Problem.VAGUE), None)
    not_before = None if start else vague or draft.not_before
    draft = replace(draft, departure_date=start, return_date=end, days=days, not_before=not_before)
    return _within_reason(draft, doubts, today)


def _following_suit(draft: Draft, start: date | None, end: date | None) -> date | None:
    if start and draft.departure_date and end == draft.return_date:
        return _moved(end, (start - draft.departure_date).days)
    return end


def _within_reason(draft: Draft, doubts: list[Doubt], today: date) -> tuple[Draft, list[Doubt]]:
    start, end = draft.departure_date, draft.return_date
    if start and start > today + timedelta(366 * MAX_YEARS_AHEAD):
        return replace(draft, departure_date=None, return_date=None), [*doubts, Doubt(Problem.TOO_FAR)]
    if ((end - start).days + 1 if start and end else draft.days or 0) > MAX_DAYS:
        return replace(draft, return_date=None, days=None), [*doubts, Doubt("too_long")]
    return draft, doubts


def _moved(day: date | None, days: int) -> date | None:
    return day + timedelta(days) if day else None


def _days_said(
    draft: Draft, text: str, asked: tuple[Field, ...], today: date
) -> tuple[dict[Field, date | None], list[Doubt]]:
    said: dict[Field, date | None] = {}
    doubts = []
    roles, withdrawn = _roles(draft, text, asked, today)
    if "return_date" not in roles or len(roles) == 1:
        roles = {role: _in_context(each, text, role, draft, today) for role, each in roles.items()}
    elif (leaves := _in_context(roles["departure_date"], text, "departure_date", draft, today)) != roles[
        "departure_date"
    ]:
        moved = replace(draft, departure_date=leaves.first)
        back = _in_context(roles["return_date"], text, "return_date", moved, today)
        roles = {"departure_date": leaves, "return_date": back}
    if slip := _year_slip(roles.get("departure_date"), text, draft, today):
        roles = {role: replace(each, problem=slip) for role, each in roles.items()}
    for role, mention in roles.items():
        own = text[mention.start : mention.end]
        if mention.problem:
            doubts.append(Doubt(mention.problem, own))
        if mention.is_range and mention.problem != Problem.VAGUE:
            said["departure_date"] = None if mention.problem else mention.first
            said["return_date"] = None if mention.problem else mention.last
        else:
            said[role] = None if mention.problem else mention.first
    return {**dict.fromkeys(withdrawn), **said}, doubts


def _year_slip(leaves: DateMention | None, text: str, draft: Draft, today: date) -> Problem | None:
    """Unless a year is said, last week's 12 月 20 日 is not next year's, nor 2 月 29 日 a later leap day."""
    if not leaves or leaves.problem or re.search(r"年|\d{4}|个月[之以]?后", text):
        return None
    ahead = (leaves.first - today).days
    held = draft.departure_date or draft.not_before or today
    if ahead < A_YEAR - HALF_A_MONTH or (held - today).days > A_YEAR / 2:
        return None
    return Problem.PAST if ahead <= A_YEAR else Problem.NO_SUCH_DAY


def _in_context(mention: DateMention, text: str, role: Field, draft: Draft, today: date) -> DateMention:
    """周五回 is the Friday after leaving, and 改成 25 号 the 25th nearest to the day that it replaces."""
    own, leaves = text[mention.start : mention.end], draft.departure_date
    is_bare_range = mention.is_range and re.fullmatch(_BARE_RANGE, simplified(own).replace(" ", ""))
    own += "号" if own.isdigit() else ""
    if role == "departure_date" and not (is_bare_range or re.match(_BARE, simplified(own))):
        return mention
    if not leaves:
        anchor = draft.not_before
    elif role == "return_date":
        anchor = leaves
    else:
        anchor = leaves - timedelta(leaves.weekday() if re.search(WEEK, own) else HALF_A_MONTH)
    if not anchor or anchor <= today:
        return mention
    # An anchor is for returns, so a departure is read as if it were said on that day.
    eve = anchor - timedelta(1 if re.search(WEEK, own) else 0)
    again = (
        find_dates(own, eve)
        if is_bare_range or role == "departure_date"
        else find_dates(own, today, anchor=anchor)
    )
    return replace(again[0], start=mention.start, end=mention.end) if again else mention


def _roles(
    draft: Draft, text: str, asked: tuple[Field, ...], today: date
) -> tuple[dict[Field, DateMention], list[Field]]:
    sentence = Sentence.of(text, today)
    mentions = {mention.start: mention for mention in find_dates(text, today)}
    roles: dict[Field, DateMention] = {}
    withdrawn: list[Field] = []
    loose, used = [], 0
    for at in sentence.places_of(DAY):
        mention = mentions[sentence.spans[at][0]]
        role, used = _cue(sentence, at, used)
        if sentence.precedes(_DENIED_BEFORE, at) or sentence.follows(_DENIED_AFTER, at):
            held = [
                name
                for name in reversed(_BEFORE)
                if getattr(draft, name) == _in_context(mention, text, name, draft, today).first
            ]
            withdrawn += [role] if role else held[:1]
        elif role:
            roles[role] = mention
        else:
            loose.append(mention)
    free: list[Field] = [name for name in reversed(_BEFORE) if name not in roles]
    if any(each.is_range and not each.problem for each in loose):
        # In 暑期社会实践，7 月 5 到 11 号 the period only says roughly what the days say exactly.
        loose = [each for each in loose if each.problem != Problem.VAGUE]
    if len(loose) == 1 and len(free) == 2:
        is_return = (
            "return_date" in asked and "departure_date" not in asked and not sentence.has(words.CHANGE)
        )
        free = withdrawn or ["return_date" if is_return else "departure_date"]
    if len(loose) > len(free) or sentence.has("D(?:或者?是?|还是)D"):
        either = replace(min(mentions.values(), key=lambda each: each.start), problem=Problem.VAGUE)
        if free:
            return {
                **roles,
                free[0]: replace(either, end=max(each.end for each in mentions.values())),
            }, withdrawn
    return {**dict(zip(free, loose, strict=False)), **roles}, withdrawn


def _cue(sentence: Sentence, at: int, used: int) -> tuple[Field | None, int]:
    """In 28 号出发 30 号回, 出发 is used up by the first date and says nothing of the second."""
    for role, cue in _BEFORE.items():
        if (found := sentence.precedes(cue, at)) and found.start() >= used:
            return role, used
    for role, cue in _AFTER.items():
        if found := sentence.follows(cue, at):
            return role, found.end()
    return None, used
