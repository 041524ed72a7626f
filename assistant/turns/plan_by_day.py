"""With a trip and an outing both in hand, 周六那个改成周日 is about whichever of them falls on Saturday."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import timedelta

from assistant.language import reader
from assistant.language.reading import COMMON, Reading
from assistant.language.spans import Kind, Span
from assistant.language.text import WEEK, simplified
from assistant.skill_protocol import PlanInHand

SURE_ENOUGH_TO_SWITCH = 0.6

_POINTS = re.compile("的|那[个趟次]")
_BARE_WEEKDAY = re.compile(rf"{WEEK}.")


def about_the_plan_meant(
    reading: Reading, active: str, plans_in_hand: Callable[[], Mapping[str, PlanInHand]]
) -> Reading:
    """Read in the state of another skill's plan, if the message points at a day that only that one has."""
    day = _day_pointed_at(reading)
    if not day or reading.language != "zh" or active not in (plans := plans_in_hand()):
        return reading
    meant = [name for name, plan in plans.items() if _falls_on(plan, day, reading.text)]
    if len(meant) != 1 or meant == [active]:
        return reading
    again = reader.read(reading.text, reading.spans, plans[meant[0]].state)
    if again.skill == meant[0] and again.confidence >= SURE_ENOUGH_TO_SWITCH:
        return again
    if again.skill == active or reading.skill not in (active, COMMON):
        return reading  # 周六那趟出差 is a trip in any state
    # Asking back is better than changing the plan that was not meant.
    return replace(reading, confidence=0.0)


def _day_pointed_at(reading: Reading) -> Span | None:
    days = [span for span in reading.spans if span.kind == Kind.DATE]
    named = [span for span in days for part in reading.of("which", "no") if span in part.spans]
    in_doubt = [span for span in days if not reading.is_sure and _POINTS.match(reading.text, span.end)]
    return next(iter(named or in_doubt), None)


def _falls_on(plan: PlanInHand, day: Span, text: str) -> bool:
    """A bare 周三 is read as the coming one, but may point at that of any week."""
    days = [plan.first + timedelta(n) for n in range((plan.last - plan.first).days + 1)]
    if _BARE_WEEKDAY.fullmatch(simplified(text), day.start, day.end):
        return any(it.weekday() == day.value.first.weekday() for it in days)
    return any(day.value.first <= it <= day.value.last for it in days)
