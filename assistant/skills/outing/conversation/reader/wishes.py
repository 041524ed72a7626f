"""Everything that one message says of an outing, as typed values."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from assistant.language.reading import Reading
from assistant.language.spans import Kind, Span
from assistant.language.text import simplified
from assistant.skills.outing.conversation.reader import budget, diets, party, times
from assistant.skills.outing.conversation.reader.frames import Reference, Wish
from assistant.skills.outing.conversation.reader.names import RUN, kept_in
from assistant.skills.outing.conversation.reader.tastes import tagged, things_in, unread_things
from assistant.skills.outing.planning.rules import words_matching
from assistant.skills.outing.planning.values import ALONE, DATE, EAT, EXTRA, FAMILY, PLAY, Venue

_REPEATED = re.compile(r"^(?![0-9]+$)(.{2,}?)(?:[ ,，]?\1)+$")
_NOT_A_WISH = re.compile("不(?!错)|[别没过腻完刚](?![去来])|除了|附近|旁边|门口")
_ON_WHEELS = re.compile("(不[带推用坐要]?|没[有带]?)?(?:轮椅|婴儿车)(不[带推用要])?")
_SKIPS = {"no_play": PLAY, "no_meal": EAT, "no_extra": EXTRA}
# The 枫叶 of 从枫叶东门出发, which makes it no gate of this campus.
_QUALIFIER = re.compile(
    r"(?:从|(?<![现正实])在)((?!学校|校[园内]|[这那]|[东南西北][边面头])[^\W从在到去就0-9午晚早周天]{1,6})$"
)


def read_wish(
    reading: Reading, today: date, venues: Sequence[Venue], is_planning: bool = False, awaits: str = ""
) -> Wish:
    """`is_planning`: a card or a plan has been shown, so that much of what is said is said in passing."""
    flags, is_a_wish = reading.flags, reading.intent == "plan_outing"
    # A span without a role counts where the message would otherwise say nothing.
    takes_any = is_a_wish and not (is_planning and (reading.parts or flags))
    wish = Wish(
        start=_start(reading, takes_any or awaits == "start"),
        wanted=_things(reading, "want", venues),
        avoided=_things(reading, "avoid", venues),
        lifts_budget="any_price" in flags,
        step_free=_step_free(reading),
        skipped=[segment for flag, segment in _SKIPS.items() if flag in flags],
        reorders="meal_first" in flags,
        is_another="another" in flags,
        is_a_change=bool(reading.of("no") or re.search("[改换挪调延]|推[到迟后]|提前|错了", reading.text)),
    )
    for leaning in ("better", "nearer", "cheaper"):
        wish.leaning = leaning if leaning in flags else wish.leaning
    if is_a_wish:
        is_in_passing = wish.start and (is_planning or _NOT_A_WISH.search(reading.text))
        wish.wanted += [span.value for span in unclaimed(reading, Kind.VENUE) if not is_in_passing]
    times.read_times(reading, today, takes_any, wish)
    budget.read_budget(reading, is_a_wish, wish)
    diets.read_diets(reading, venues, wish)
    party.read_party(reading, is_planning, wish)
    if wish.scene == ALONE and wish.budget_each and not re.search("人均|每", reading.text):
        # The 一个人 beside the sum is the party, and not its unit.
        wish.budget, wish.budget_each = wish.budget_each, None
    if is_a_wish:
        if not (wish or reading.parts or re.search("[不别没过腻]", reading.text)):
            wish.wanted = tagged(reading.text, venues)
        elif not (is_planning or wish.wanted):
            wish.wanted = unread_things(reading, venues)
        _read_segments(reading, venues, is_planning, wish)
    return wish


def read_reference(reading: Reading, today: date) -> Reference:
    day = times.day_in(reading, today, takes_any=False)
    start, end = kept_in(reading.text)
    if not (end or reading.of("stop", "which")) and reading.intent == "cancel_outing":
        spared = [part for part in reading.of("no") if all(s.kind != Kind.DATE for s in part.spans)]
        start, end = (spared[0].start, spared[0].end) if spared else (0, 0)
    return Reference(
        kept=reading.text[start:end],
        days=(day.first, day.last) if day else None,
        records=frozenset(span.value for span in reading.spans if span.kind == Kind.RECORD_ID),
        number=None if reading.of("stop") or end else reading.position,
        is_added=bool(re.search("也|还有|加上|连|一[起并块]", reading.text)),
        is_all=not (reading.of("stop") or end or RUN.search(reading.text))
        and bool(re.search("全部|所有|[都全](?:取消|退)", reading.text)),
    )


def brings_the_meal_back(reading: Reading, wish: Wish) -> bool:
    """Once the meal is dropped, a wish that speaks of eating and of nothing else asks for it."""
    is_of_eating = re.search("[吃饭餐]", reading.text) and not re.search(
        "[不别没只光过]|回[家去]吃", reading.text
    )
    return bool(reading.intent == "plan_outing" and is_of_eating and not replace(wish, only=[]))


def unclaimed(reading: Reading, kind: Kind) -> list[Span]:
    claimed = [span for part in reading.parts for span in part.spans]
    return [span for span in reading.spans if span.kind == kind and span not in claimed]


def _step_free(reading: Reading) -> bool | None:
    """However the network read it, a wheelchair or a pram never passes in silence."""
    if "steps_ok" in reading.flags:
        return False
    is_on_wheels = any(not any(each.groups()) for each in _ON_WHEELS.finditer(reading.text))
    return "step_free" in reading.flags or is_on_wheels or None


def _things(reading: Reading, role: str, venues: Sequence[Venue]) -> list[str]:
    return list(dict.fromkeys(t for part in reading.of(role) for t in things_in(part, reading.text, venues)))


def _start(reading: Reading, takes_any: bool) -> str:
    text, found = reading.text, [(part.start, part.end) for part in reading.of("from", "right")]
    if not found and reading.spans_of("no", Kind.PLACE):
        found = [(part.start, part.end) for part in reading.of("to")]
    if not found and takes_any:
        places = [*unclaimed(reading, Kind.PLACE), *reading.spans_of("option", Kind.PLACE)]
        found = [(span.start, span.end) for span in places if span.value and len(places) == 1]
    if not found:
        return ""
    # A building and its room may be two parts. Of two that lie far apart, the later corrects the earlier.
    start, end = found.pop()
    while found and text[found[-1][1] : start] in ("", " ", "的"):
        start = found.pop()[0]
    qualifier = _QUALIFIER.search(reading.without("party", "leave", "begin", "no"), 0, start)
    return _REPEATED.sub(r"\1", text[qualifier.start(1) if qualifier else start : end].strip())


def _read_segments(reading: Reading, venues: Sequence[Venue], is_planning: bool, wish: Wish) -> None:
    plays = bool(re.search("玩|逛", simplified(reading.text))) and PLAY not in wish.skipped
    # In a plan under way, 想吃火锅 and 六点再吃 are about the meal and drop nothing else.
    is_about_the_meal = is_planning and bool(wish.wanted or wish.avoided or wish.meal_at or wish.has_needs)
    # Whoever wants 密室 and says nothing of eating wants more than a meal.
    homes = {venue.segment for venue in venues if words_matching(venue, wish.wanted)}
    is_a_meal = "meal_only" in reading.flags and (homes != {PLAY} or re.search("[吃饭餐]", reading.text))
    if is_a_meal and not (is_about_the_meal or wish.reorders or EAT in wish.skipped):
        wish.only = [EAT]
    elif plays:
        wish.named_segments = [PLAY]
    elif not is_planning and wish.meal_at and not (wish.first or wish.part or wish.last or wish.wanted):
        wish.only = [] if wish.minutes or wish.reorders or wish.is_now else [EAT]
    elif not is_planning and not wish.meal_at:
        words = wish.wanted if wish.scene not in (DATE, FAMILY) else []
        named = [venue for venue in venues if venue.name in wish.wanted or words_matching(venue, words)]
        wish.named_segments = sorted({venue.segment for venue in named})
    if wish.only and not (wish.part or wish.first or wish.meal_at or wish.is_now):
        wish.part = times.meal_hours(reading.text)
