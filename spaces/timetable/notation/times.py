"""Reads when a section meets: `星期一第1-2节{1-8周};周四3-4节(双)`, with its parts in any order."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise

from spaces.timetable.notation.tokens import Token, tokens_of

LAST_WEEK = 53
EXAMPLE = "星期一第1-2节{1-16周}"
_BETWEEN_TIMES = re.compile(r"[;；\n]|<br ?/?>")
_OF_WEEKS = ("weeks", "parity")


@dataclass(frozen=True, slots=True)
class Slot:
    """Periods in a row, on one day of the week."""

    weekday: int
    """0 is Monday."""
    first: int
    last: int
    weeks: tuple[int, ...] = ()
    """None at all stands for the whole term."""
    parity: int | None = None
    """1 for odd weeks only, 0 for even ones."""


Time = tuple[Slot, ...]
"""What a registrar counts as one time, and gives one room: `周一1-2,5-6节` has two slots."""


@dataclass
class _Draft:
    days: list[int] = field(default_factory=list)
    periods: list[int] = field(default_factory=list)
    weeks: list[int] = field(default_factory=list)
    parity: list[int] = field(default_factory=list)


@lru_cache(maxsize=4096)
def read_times(text: str, weeks: str = "") -> tuple[Time, ...]:
    """`weeks` holds for the times that name none. Raises ValueError, worded for staff."""
    drafts: list[tuple[str, _Draft]] = []
    for part in _parts(text):
        with _reading(part):
            drafts += [(part, draft) for draft in _drafts(_grouped(list(tokens_of(part))))]
    times = []
    for (part, draft), usual in zip(drafts, _weeks_for([it for _, it in drafts], weeks), strict=True):
        with _reading(part):
            times.append(_time(draft, usual))
    return tuple(times)


def read_weeks(text: str) -> _Draft:
    """Weeks alone, such as `1-8周,10-16周(双)` or `单周`. Raises ValueError."""
    try:
        groups = _grouped(list(tokens_of(_BETWEEN_TIMES.sub(",", text))), bare="weeks")
        if any(group.kind in ("days", "periods") for group in groups):
            raise ValueError("这里只填周次")
        weeks, parity = ([n for it in groups if it.kind == kind for n in it.values] for kind in _OF_WEEKS)
        return _Draft(weeks=list(_checked(weeks)), parity=parity if len(set(parity)) == 1 else [])
    except ValueError as error:
        raise ValueError(f"无法识别周次“{text[:60]}”：{error}。请写成 1-16周") from None


def _parts(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _BETWEEN_TIMES.split(text))))


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(
            f"无法识别上课时间“{part[:60]}”：{error}。请写成 {EXAMPLE}；不排时间的课请留空"
        ) from None


def _weeks_for(drafts: Sequence[_Draft], text: str) -> list[_Draft]:
    """The column's weeks for each time. Like rooms, they may be given for each: 1-8;9-16."""
    parts = _parts(text)
    if len(parts) == len(drafts):
        return [read_weeks(part) for part in parts]
    if len(set(parts)) > 1 and len(drafts) > 1 and not all(draft.weeks for draft in drafts):
        raise ValueError(f"有 {len(drafts)} 个上课时间，上课周次却有 {len(parts)} 段，分不清哪个时间在哪几周")
    return [read_weeks(text)] * len(drafts)


def _grouped(tokens: Sequence[Token], bare: str = "") -> list[Token]:
    """Gives each list of numbers its unit, and applies a 单 or 双 to the weeks that it follows."""
    groups: list[Token] = []
    waiting: list[int] = []
    last_range = Token("numbers")
    for after, token in enumerate(tokens, start=1):
        if token.kind in ("numbers", "periods", "weeks"):
            waiting, last_range = [*waiting, *token.values], token
            following = [it.kind for it in tokens[after : after + 2]]
            if token.kind == "numbers" and following[:1] == ["comma"]:
                continue
            # The 1-16 of 星期一 1-16(单周)[01-02节] is not the periods, which are still to come.
            leads = following == ["parity", "periods"]
            groups.append(_with_unit(token, waiting, groups, "weeks" if leads else bare))
            waiting = []
        elif token.kind == "parity" and groups and groups[-1].kind == "weeks":
            groups[-1].values = _narrowed(groups[-1].values, last_range, token)
        elif not (waiting and token.kind == "comma"):
            if waiting:
                groups += [_with_unit(Token("numbers"), waiting, groups, bare), Token("comma")]
            groups.append(token)
            waiting = []
    return groups + ([_with_unit(Token("numbers"), waiting, groups, bare)] if waiting else [])


def _with_unit(last: Token, numbers: list[int], before: list[Token], bare: str) -> Token:
    if last.kind != "numbers":
        return Token(last.kind, tuple(numbers))
    # Without a unit, what follows the day is its periods.
    kinds = [group.kind for group in before if group.kind != "parity"]
    if not bare and kinds[-2:] == ["periods", "comma"]:
        raise ValueError("逗号后面的数字没有写是节还是周")
    return Token("periods" if not bare and kinds[-1:] == ["days"] else "weeks", tuple(numbers))


def _narrowed(weeks: tuple[int, ...], last_range: Token, mark: Token) -> tuple[int, ...]:
    """The mark of 1-4,7-15(单) is for the last range alone. That of 1-4,7-15周(单) may be for both."""
    earlier, parity = weeks[: -len(last_range.values)], mark.values[0]
    if mark.closes_a_list:
        return _of_parity(weeks, parity)
    if last_range.kind == "weeks" and any(week % 2 != parity for week in earlier):
        raise ValueError("分不清单双周管哪几段，每一段都要写明，如 1-4周,7-15周(单)")
    return (*earlier, *_of_parity(weeks[len(earlier) :], parity))


def _of_parity(weeks: Sequence[int], parity: int) -> tuple[int, ...]:
    if kept := tuple(week for week in weeks if week % 2 == parity):
        return kept
    raise ValueError("周次与单双周矛盾")


def _drafts(groups: Sequence[Token]) -> list[_Draft]:
    """A part that comes a second time begins the next time, which shares what it leaves out."""
    drafts, previous = [_Draft()], ""
    for index, group in enumerate(groups):
        if group.kind == "comma":
            continue
        draft = drafts[-1]
        # The 双周 of 周一1-2节,双周周三3-4节.
        leads = (
            group.kind != previous
            and draft.periods
            and [each.kind for each in groups[index - 1 : index + 2 : 2]] == ["comma", "days"]
        )
        if leads or (getattr(draft, group.kind) and (group.kind != previous or previous == "parity")):
            drafts.append(draft := _Draft())
        getattr(draft, group.kind).extend(group.values)
        previous = group.kind
    for earlier, later in pairwise(drafts):
        later.days = later.days or earlier.days
    kinds = [group.kind for group in groups if group.kind in ("weeks", "periods")]
    in_order = drafts if kinds[:1] == ["weeks"] else drafts[::-1]
    for giver, taker in pairwise(in_order):
        taker.weeks = taker.weeks or giver.weeks
    return drafts


def _time(draft: _Draft, usual: _Draft) -> Time:
    if not (draft.days and draft.periods):
        raise ValueError("没有写第几节" if draft.days else "没有写星期几")
    weeks, parity = _checked(draft.weeks or usual.weeks), next(iter(draft.parity or usual.parity), None)
    if weeks and parity is not None:
        weeks, parity = _of_parity(weeks, parity), None
    return tuple(
        Slot(day, first, last, weeks, parity)
        for day in dict.fromkeys(draft.days)
        for first, last in _runs(draft.periods)
    )


def _checked(weeks: Sequence[int]) -> tuple[int, ...]:
    if max(weeks, default=0) > LAST_WEEK:
        raise ValueError(f"没有第 {max(weeks)} 周")
    return tuple(sorted(set(weeks)))


def _runs(periods: Sequence[int]) -> Iterator[tuple[int, int]]:
    for _, run in groupby(enumerate(sorted(set(periods))), key=lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        yield numbers[0], numbers[-1]
