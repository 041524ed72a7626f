"""With several plans in hand, 周六那个改成周日 and 出差不去了 are about the one that they name.

The learned reader sees only the state of the skill that spoke last, and no plan's days or venues.
"""

import re
from dataclasses import replace
from datetime import timedelta

from assistant.language.reading import COMMON, Reading
from assistant.language.spans import Kind, Span
from assistant.language.text import WEEK, simplified
from assistant.skill_protocol import PlanInHand
from assistant.turns.message import Message
from assistant.turns.two_requests import BETWEEN_CLAUSES, MOST_CLAUSES_TRIED

_POINTS = re.compile("那[个趟次顿家]")
_BARE_WEEKDAY = re.compile(rf"{WEEK}.")
_STAYS = re.compile(r"(?:照旧|照常|不变|留着|保留|[不别]动)\W*$")
_CALLS_OFF = ("drop", "cancel_trip", "cancel_outing")
_CHANGES = (*_CALLS_OFF, "cancel_bookings", "apply_for_trip", "change_trip", "plan_outing", "skip_stop")
# Words in these roles are new values: 想吃火锅 does not name the dinner at 红炉火锅.
_VALUES = ("purpose", "want", "avoid", "party", "joins", "leaves")


def for_the_plan_meant(message: Message) -> tuple[Message, str]:
    """The message as if that plan had been spoken of last, and any clauses that are about another skill's."""
    if not (plans := message.plans_in_hand()) or message.reading.language != "zh":
        return message, ""
    if not (named := _plans_named(message, plans)):
        return message, ""
    return _first_called_off(message, plans) or (_readdressed(message, named), "")


def _readdressed(message: Message, named: list[PlanInHand]) -> Message:
    """A question that was understood stays where it is: 吃饭能报销吗 is not about the outing's dinner."""
    if len(named) != 1:
        return message
    [plan], reading = named, message.reading
    is_reached = plan.skill == message.last_skill or (plan.skill == reading.skill and reading.is_sure)
    is_understood = reading.is_sure and reading.skill not in (COMMON, plan.skill)
    is_a_question = is_understood and reading.intent not in _CHANGES and not _day_pointed_at(reading)
    if (is_reached and not plan.memory) or is_a_question:
        return message
    other = replace(message, plan_meant=plan)
    is_taken = other.reading.skill in (plan.skill, COMMON) and other.reading.intent != "off_topic"
    return other if is_taken or re.fullmatch(plan.called, message.text) else message


def _first_called_off(message: Message, plans: list[PlanInHand]) -> tuple[Message, str] | None:
    """In 出差不去了，玩的照旧 only the trip is."""
    for gap in list(BETWEEN_CLAUSES.finditer(message.text))[:MOST_CLAUSES_TRIED]:
        first, rest = replace(message, text=message.text[: gap.start()]), message.text[gap.end() :]
        others = {plan.skill for plan in plans if re.search(plan.called, simplified(rest))}
        if not others:
            break
        first = _readdressed(first, named := _plans_named(first, plans))
        skill = first.last_skill if first.reading.skill == COMMON else first.reading.skill
        is_called_off = first.reading.intent in _CALLS_OFF and (named or first.reading.of("which"))
        if is_called_off and skill not in others:
            return first, "" if _STAYS.search(rest) else rest
    return None


def _plans_named(message: Message, plans: list[PlanInHand]) -> list[PlanInHand]:
    """At most one of each skill, and none of which less is said than of another."""
    reading = message.reading
    text, day = simplified(reading.without(*_VALUES)), _day_pointed_at(reading)
    # A plan that has no day yet may be getting this one.
    if any(plan.skill == message.last_skill and plan.is_waiting_for_a_day for plan in plans):
        day = None
    best: dict[str, tuple[set[str], PlanInHand]] = {}
    for plan in plans:
        said = {found[0] for found in re.finditer(plan.called, text)}
        said |= {"day"} if day and _falls_on(plan, day, reading.text) else set()
        if said and (plan.skill not in best or len(said) > len(best[plan.skill][0])):
            best[plan.skill] = said, plan
    return [plan for said, plan in best.values() if not any(said < more for more, _ in best.values())]


def _day_pointed_at(reading: Reading) -> Span | None:
    def is_pointed_at(day: Span) -> bool:
        is_of_it = not reading.is_sure and reading.text.startswith("的", day.end)
        is_named = any(day in part.spans for part in reading.of("which", "no"))
        return is_named or is_of_it or bool(_POINTS.match(reading.text, day.end))

    days = [span for span in reading.spans if span.kind == Kind.DATE]
    return next(filter(is_pointed_at, days), days[0] if days and reading.intent in _CALLS_OFF else None)


def _falls_on(plan: PlanInHand, day: Span, text: str) -> bool:
    """A bare 周三 is read as the coming one, but may point at that of any week."""
    if not plan.days:
        return False
    first, last = plan.days
    if _BARE_WEEKDAY.fullmatch(simplified(text), day.start, day.end):
        return first + timedelta((day.value.first.weekday() - first.weekday()) % 7) <= last
    return day.value.first <= last and first <= day.value.last
