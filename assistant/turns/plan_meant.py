"""With a trip and an outing both in hand, 周六那个改成周日 and 出差不去了 are about the one that they name.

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

_POINTS = re.compile("的|那[个趟次]")
_BARE_WEEKDAY = re.compile(rf"{WEEK}.")
_STAYS = re.compile(r"(?:照旧|照常|不变|留着|保留|[不别]动)\W*$")
_CALLS_OFF = ("drop", "cancel_trip", "cancel_outing")
_CHANGES = (*_CALLS_OFF, "cancel_bookings", "apply_for_trip", "change_trip", "plan_outing", "skip_stop")


def for_the_plan_meant(message: Message) -> tuple[Message, str]:
    """The message as if that plan's skill had spoken last, and any clauses that are about the other plan."""
    if not (plans := message.plans_in_hand()) or message.reading.language != "zh":
        return message, ""
    named = _plans_named(message, plans)
    if len(named) > 1:
        return _first_called_off(message, plans) or (message, "")
    return (_readdressed(message, named[0]) if named else message), ""


def _readdressed(message: Message, meant: str) -> Message:
    """A question that was understood stays where it is: 吃饭能报销吗 is not about the outing's dinner."""
    reading = message.reading
    may_be_misread = not reading.is_sure or reading.skill == COMMON or reading.intent in _CHANGES
    if meant in (message.last_skill, reading.skill) or not (may_be_misread or _day_pointed_at(reading)):
        return message
    other = replace(message, addressee=meant)
    is_taken = other.reading.skill in (meant, COMMON) and other.reading.intent not in ("off_topic", "yes")
    return other if is_taken else message


def _first_called_off(message: Message, plans: dict[str, PlanInHand]) -> tuple[Message, str] | None:
    """In 出差不去了，玩的照旧 only the trip is."""
    for gap in list(BETWEEN_CLAUSES.finditer(message.text))[:MOST_CLAUSES_TRIED]:
        first = replace(message, text=message.text[: gap.start()])
        if len(named := _plans_named(first, plans)) == 1:
            first = _readdressed(first, named[0])
            if first.reading.intent in _CALLS_OFF:
                rest = message.text[gap.end() :]
                return first, "" if _STAYS.search(rest) else rest
    return None


def _plans_named(message: Message, plans: dict[str, PlanInHand]) -> list[str]:
    reading = message.reading
    text, day = simplified(reading.without("purpose")), _day_pointed_at(reading)
    # A plan that has no day yet may be getting this one.
    if (last := plans.get(message.last_skill)) and not last.days:
        day = None
    return [
        name
        for name, plan in plans.items()
        if re.search(plan.called, text) or (day and _falls_on(plan, day, text))
    ]


def _day_pointed_at(reading: Reading) -> Span | None:
    days = [span for span in reading.spans if span.kind == Kind.DATE]
    named = [span for span in days for part in reading.of("which", "no") if span in part.spans]
    in_doubt = [span for span in days if not reading.is_sure and _POINTS.match(reading.text, span.end)]
    return next(iter(named or in_doubt or days * (reading.intent in _CALLS_OFF)), None)


def _falls_on(plan: PlanInHand, day: Span, text: str) -> bool:
    """A bare 周三 is read as the coming one, but may point at that of any week."""
    if not plan.days:
        return False
    first, last = plan.days
    if _BARE_WEEKDAY.fullmatch(text, day.start, day.end):
        return first + timedelta((day.value.first.weekday() - first.weekday()) % 7) <= last
    return day.value.first <= last and first <= day.value.last
