"""What was said of a trip's dates, as typed values: from a reading, or from a model's arguments."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any, Literal, cast

from assistant.dates import DateMention, Moves, Problem, end_named, find_dates, find_length, find_shifts
from assistant.language.reading import SURE, Part, Reading
from assistant.language.spans import Kind, Span
from assistant.language.text import simplified

Role = Literal["leave", "back", "no", ""]
SHORTEST_CLAUSE = 4
DAYS_OF_A_MONTH = range(1, 32)
_ROLE_OF: dict[Moves | None, Role] = {Moves.DEPARTURE: "leave", Moves.RETURN: "back", None: ""}
_SPEAKS_FOR = {"leave": re.compile("[走去]|出发|动身|启程|开始"), "back": re.compile("[回返延留待呆住]|结束")}
_AS_A_WHOLE = re.compile("[整全都]|一起|一块")
_SHIFT_FLAGS = {
    f"{end}{way}": (moves, sign)
    for end, moves in (("leave_", Moves.DEPARTURE), ("back_", Moves.RETURN), ("", Moves.WHOLE_TRIP))
    for way, sign in (("later", 1), ("earlier", -1))
}


@dataclass(frozen=True)
class Day:
    """A day or a run of days. Its words are kept, since 25 号 is read again beside the trip's own dates."""

    words: str
    first: date
    last: date
    is_range: bool = False
    problem: Problem | None = None
    role: Role = ""
    is_role_named: bool = False
    is_role_guessed: bool = False
    """No word of the message speaks for the role, which the reader chose without seeing the draft."""

    @classmethod
    def of(cls, mention: DateMention, text: str, role: Role = "") -> "Day":
        named = _ROLE_OF[end_named(text, mention)]
        when = (mention.first, mention.last, mention.is_range, mention.problem)
        return cls(text[mention.start : mention.end], *when, role or named, bool(named))


@dataclass(frozen=True)
class Dates:
    days: tuple[Day, ...] = ()
    length: int | None = None
    shifts: tuple[tuple[Moves, int], ...] = ()
    """What moves, and by how many days. 0: the user did not say how far."""
    keeps_length: bool = False
    undoes_last_shift: bool = False
    unclear: str = ""
    """Words on the dates that name no day and no length."""

    def __bool__(self) -> bool:
        return bool(self.days or self.length or self.shifts or self.unclear)

    def as_json(self) -> dict[str, Any]:
        days = [asdict(day) | {"first": str(day.first), "last": str(day.last)} for day in self.days]
        return asdict(self) | {"days": days}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Dates":
        days = (
            Day(**day | {end: date.fromisoformat(day[end]) for end in ("first", "last")})
            for day in stored["days"]
        )
        return replace(cls(**stored), days=tuple(days))


def dates_in(words: str, departure: str, back: str, today: date) -> Dates:
    """From a tool's plain arguments. A day that a model worked out replaces the words for it."""
    length = find_length(words)
    said = Dates(
        tuple(Day.of(mention, words) for mention in find_dates(words, today)),
        length.days if length else None,
        tuple((shift.moves, shift.days) for shift in find_shifts(words)),
    )
    if not (departure or back):
        return said or Dates(unclear=words)
    ends: dict[Role, str] = {"leave": departure, "back": back}
    exact = [_iso_day(iso, role, today) for role, iso in ends.items() if iso]
    others = [day for day in said.days if day.role and not ends[day.role]]
    # A length that agrees with both days is kept, so that the return follows a later change of departure.
    fits = len(exact) == 1 or (exact[1].first - exact[0].first).days + 1 == said.length
    return Dates((*exact, *others), said.length if fits else None)


def _iso_day(iso: str, role: Role, today: date) -> Day:
    try:
        day = date.fromisoformat(iso[:10])
    except ValueError:
        return Day(iso, today, today, problem=Problem.NO_SUCH_DAY, role=role)
    return Day(iso, day, day, problem=Problem.PAST if day < today else None, role=role, is_role_named=True)


def dates_of(reading: Reading, today: date, *, takes_strays: bool) -> Dates:
    """`takes_strays`: a date that got no role is the trip's, and not mentioned in passing."""
    days = tuple(_days(reading, today, takes_strays))
    shifts = _shifts(reading)
    if "same_length" in reading.flags and len(shifts) == 1:
        shifts = ((Moves.WHOLE_TRIP, shifts[0][1]),)
    length = _length(reading, days, bool(shifts))
    dates = Dates(days, length, () if (days or length) and not any(by for _, by in shifts) else shifts)
    unclear = [part.words for part in reading.of("leave", "back", "stay") if _may_be_a_day(part)]
    undoes = "instead" in reading.flags and bool(shifts)
    keeps_length = "same_length" in reading.flags or (undoes and bool(_AS_A_WHOLE.search(reading.text)))
    dates = replace(dates, keeps_length=keeps_length, undoes_last_shift=undoes)
    return dates or Dates(unclear="".join(unclear[:1]))


def _may_be_a_day(part: Part) -> bool:
    """The 1234 of CA1234 is none."""
    numbers = [span.value for span in part.spans if span.kind == Kind.NUMBER]
    return len(part.words) > 1 and (part.role == "stay" or all(each in DAYS_OF_A_MONTH for each in numbers))


def _length(reading: Reading, days: tuple[Day, ...], is_shifted: bool) -> int | None:
    has_a_return = any(day.role == "back" for day in days)
    if has_a_return and not reading.of("stay"):
        # The length of 一天来不及，21 号回 is only the reason.
        return None
    found = None
    if any(span.kind == Kind.LENGTH for span in reading.spans):
        # The marking pass keeps only the last length, which may be the one that is taken back.
        found = find_length(reading.without("no", "which", *["by"] * is_shifted))
    elif reading.state == "trip_asked_return" and not (days or is_shifted):
        # 第二天一早 leaves out the 回 of the question.
        words = next((part.words for part in reading.of("stay", "back")), reading.text)
        found = find_length(f"{words}回")
    is_in_doubt = has_a_return or (is_shifted and reading.detail_confidence < SURE)
    return found.days if found else 1 if "same_day" in reading.flags and not is_in_doubt else None


def _days(reading: Reading, today: date, takes_strays: bool) -> Iterator[Day]:
    role_of = {span.start: part.role for part in reading.parts for span in part.spans}
    is_unsure, before = reading.detail_confidence < SURE, None
    share_a_word = _share_a_word(reading)
    yield from _unmarked_days(reading, today)
    for span in reading.spans:
        role: Any = role_of.get(span.start, "")
        if span.kind != Kind.DATE or role in ("which", "purpose") or _is_on_the_agenda(reading, span):
            continue
        day = Day.of(span.value, reading.text)
        if role in ("leave", "back") and share_a_word:
            day = replace(day, role=role, is_role_named=False)
        elif role == "no" or (role in ("leave", "back") and not day.role):
            is_guessed = role != "no" and not _SPEAKS_FOR[role].search(reading.text)
            day = replace(day, role=role, is_role_guessed=is_guessed)
        elif not (role or takes_strays or (is_unsure and day.role)):
            continue
        if before and re.fullmatch(r"\W*(?:或者?是?|还是)", reading.text[before.end : span.start]):
            day = replace(day, words=reading.text[before.start : span.end], problem=Problem.VAGUE)
        before = span if role != "no" else None
        yield day


def _unmarked_days(reading: Reading, today: date) -> Iterator[Day]:
    """改成 19 到 21 and 18-20 leave out their 号."""
    runs: list[Part] = []
    for part in reading.of("leave", "back"):
        if not part.spans or any(span.kind not in (Kind.NUMBER, Kind.PLACE) for span in part.spans):
            continue
        if runs and simplified(reading.text[runs[-1].end : part.start]).strip() == "-":
            runs[-1] = replace(runs[-1], end=part.end)
        else:
            runs.append(part)
    for run in runs:
        words = f"{reading.text[run.start : run.end]}号"
        yield from (Day.of(each, words, cast(Role, run.role)) for each in find_dates(words, today))


def _is_on_the_agenda(reading: Reading, span: Span) -> bool:
    """In 12 日赴北京，13 日参加评审会 the second day is the meeting's, and replaces no departure."""
    leaves = reading.spans_of("leave", Kind.DATE)
    if span not in leaves[1:] or span.value.is_range or end_named(reading.text, span.value):
        return False
    leads_the_purpose = any(part.start == span.end for part in reading.of("purpose"))
    return leads_the_purpose and end_named(reading.text, leaves[0].value) == Moves.DEPARTURE


def _share_a_word(reading: Reading) -> bool:
    """The 回来 of 26 号回来 23 号走 stands beside both days, so only the reader can tell them apart."""
    spans = [span for part in reading.of("leave", "back") for span in part.spans if span.kind == Kind.DATE]
    if [end_named(reading.text, span.value) for span in spans] != [Moves.RETURN, Moves.RETURN]:
        return False
    by_words_before = [end_named(reading.text[: span.end], span.value) for span in spans]
    return by_words_before == [None, Moves.RETURN]


def _is_a_total(reading: Reading, part: Part) -> bool:
    """缩短到两天 gives the new length, and no move."""
    return any(reading.text.endswith(("到", "成", "为"), 0, span.start) for span in part.spans)


def _shifts(reading: Reading) -> tuple[tuple[Moves, int], ...]:
    """A span such as 晚一天回 says what moves. For 推两天 or a bare length, the flags do."""
    flagged = [_SHIFT_FLAGS[flag] for flag in sorted(reading.flags & _SHIFT_FLAGS.keys())]
    taken_back = reading.spans_of("no", Kind.SHIFT)
    marked = [span.value for span in reading.spans if span.kind == Kind.SHIFT and span not in taken_back]
    if len(marked) == 1 and flagged:
        shift, moved = marked[0], [moves for moves, _ in flagged]
        # In 晚两天走，回来也顺延 a further clause makes it the whole trip.
        is_widened = Moves.WHOLE_TRIP in moved and len(reading.text) - shift.end > SHORTEST_CLAUSE
        if shift.moves == Moves.DEPARTURE and is_widened:
            return ((Moves.WHOLE_TRIP, shift.days),)
        if shift.moves == Moves.WHOLE_TRIP and len(moved) == 1:
            return ((moved[0], shift.days),)
    if marked:
        # 会多开一天，我晚一天回 says one move twice.
        return tuple({shift.moves: shift.days for shift in marked}.items())
    lengths = [
        (part.words, find_length(part.words)) for part in reading.of("by") if not _is_a_total(reading, part)
    ]
    if reading.of("by") and not lengths:
        return ()
    # Two nights are a stay of three days, but a move by two.
    amounts = [found.days - bool(re.search("[晚夜宿]", words)) for words, found in lengths if found]
    return tuple((moves, sign * next(iter(amounts), 0)) for moves, sign in flagged[:1])
