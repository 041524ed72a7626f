"""What the conversation waits for, and a message read again in that light."""

import re
from dataclasses import replace

from assistant.language import reader
from assistant.language.reading import LIKELY, SURE, Reading
from assistant.language.spans import Kind
from assistant.language.text import NUMBER
from assistant.skill_protocol import PlanInHand, Turn
from assistant.skills.travel.conversation.reader.trip_dates import DAYS_OF_A_MONTH
from assistant.skills.travel.conversation.reader.trip_fields import NAMED_PURPOSE
from assistant.skills.travel.conversation.state.memory import Memory
from assistant.skills.travel.records.queries import order_by_id
from assistant.turns.understanding import understand

NAME = "travel"
LONE_DAYS = range(10, 32)
"""A smaller number on its own may as well be a length."""
SURE_OF_A_DROP = 0.7
"""Below this a draft is only paused, since dropping it loses what was typed."""
# 出发改 5, 回程推到 9: a number after these words is a day, however small.
_MOVES_AN_END = re.compile(
    rf"(?:出发|[回返]程?|回来)(?:日期|时间)?\s*(?:改[成为到]?|(?:提前|[推延挪])到)\s*{NUMBER}吧?$"
)
# In 出差回来吃个饭 the trip only gives the time.
_A_TRIP = "差旅|出差(?![回前后完刚])"

# The first of these that is missing gives the state.
_ASKED_STATES = {
    "destination": "trip_asked_destination",
    "departure_date": "trip_asked_dates",
    "return_date": "trip_asked_return",
    "departure_city": "trip_asked_start",
    "purpose": "trip_asked_purpose",
}


def state(turn: Turn) -> str:
    if not turn.memory:
        return ""
    memory = Memory.recalled(turn)
    if turn.is_active and memory.last_tool == "travel_policy":
        return "trip_policy"
    if (waiting := _waiting_state(memory)) or not turn.is_active:
        return waiting
    return "trip_order" if memory.focus else "trip_options" if memory.listed else "trip_policy"


def plans_in_hand(turn: Turn) -> list[PlanInHand]:
    """Only the last one, since the skill finds the other orders by itself."""
    memory = Memory.recalled(turn)
    trip = memory.work or (order_by_id(turn.context, memory.focus) if memory.focus else None)
    called = [_A_TRIP, *["提交|^继续$"] * bool(memory.work or memory.dropped)]
    if not trip:
        return [PlanInHand(NAME, "|".join(called), None)]
    if city := re.escape(trip.destination or ""):
        called.append(f"{city}(?:那|的[单会行]|不去)|不[去是]{city}")
    first = trip.departure_date
    days = (first, trip.return_date or first) if first else None
    return [PlanInHand(NAME, "|".join(called), days, is_waiting_for_a_day=not days)]


def _waiting_state(memory: Memory) -> str:
    if memory.postponed:
        return "trip_options"
    if memory.question and memory.question.act in ("cancel", "cancel_bookings"):
        return "trip_confirm_cancel"
    if memory.work:
        return next((name for field, name in _ASKED_STATES.items() if field in memory.asked), "trip_summary")
    return ""


def in_full_context(turn: Turn, reading: Reading, memory: Memory) -> Reading:
    """A state names one thing that the conversation waits for. This reads again where it waits for two."""
    if reading.state == "trip_policy" and memory.work and reading.intent != "travel_policy":
        reading = read_in(_waiting_state(memory), reading)
    reading = _with_numbers_as_days(turn, reading)
    has_a_city = any(span.kind == Kind.CITY for span in reading.spans)
    if (
        has_a_city
        and "departure_city" in memory.asked
        and reading.state in ("trip_asked_dates", "trip_asked_return")
    ):
        again = read_in("trip_asked_start", reading)
        if again.intent == "apply_for_trip" and again.of("from") and not reading.of("from"):
            return again
    if "purpose" in memory.asked and NAMED_PURPOSE.match(reading.text) and reading.intent != "change_trip":
        return replace(reading, intent="apply_for_trip", skill=NAME, confidence=1.0)
    is_a_doubtful_drop = reading.intent == "drop" and reading.confidence < SURE_OF_A_DROP
    if memory.work and is_a_doubtful_drop and reading.of("leave", "back"):
        # 算了，还是 22 号 gives up a change, and not the trip.
        return replace(reading, intent="apply_for_trip", skill=NAME, confidence=LIKELY)
    is_in_doubt = reading.intent == "off_topic" and reading.confidence < SURE
    if memory.asked == ["purpose"] and is_in_doubt and reading.of("purpose"):
        return replace(reading, intent="apply_for_trip", skill=NAME, confidence=LIKELY)
    return reading


def _with_numbers_as_days(turn: Turn, reading: Reading) -> Reading:
    """Where days are awaited, 十八 and 17 到 19 only lack their 号."""
    numbers = reading.spans
    is_asked = reading.state in ("trip_asked_dates", "trip_asked_return")
    names_an_end = bool(_MOVES_AN_END.search(reading.text))
    is_a_correction = len(numbers) == 2 or bool(reading.of("from", "to"))
    is_awaited = is_asked or names_an_end or (reading.state == "trip_summary" and is_a_correction)
    days = LONE_DAYS if len(numbers) == 1 and not names_an_end else DAYS_OF_A_MONTH
    if not (is_awaited and numbers and all(s.kind == Kind.NUMBER and s.value in days for s in numbers)):
        return reading
    text = reading.text
    for span in reversed(numbers):
        text = f"{text[: span.end]}号{text[span.end :]}"
    again = understand(turn.context, text, reading.state)
    return (
        again if again.intent in ("apply_for_trip", "change_trip") and again.of("leave", "back") else reading
    )


def read_in(other_state: str, reading: Reading) -> Reading:
    return reader.read(reading.text, reading.spans, other_state)
