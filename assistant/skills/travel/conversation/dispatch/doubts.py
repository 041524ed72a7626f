"""Readings that the skill leaves alone, although the reader takes them for its own."""

import re

from assistant.dates import Problem
from assistant.language.reading import SURE, Reading
from assistant.language.spans import Kind
from assistant.language.text import simplified
from assistant.skill_protocol import Turn
from assistant.skills.travel.conversation.dispatch.states import SURE_OF_A_DROP
from assistant.skills.travel.conversation.state.memory import Memory
from assistant.skills.travel.records import queries

LONG_MESSAGE = 30
SHORTEST_MONTH = 28
_ONLY_TELLING = ("list_", "show_", "travel_", "explain_")
_SUBJECT = ("出差", "差旅")
_FROM_TO = re.compile("从.+[到去至]")
_IN_TOWN = re.compile("出租|计程车|网约车|的士|打车|叫.?车|地铁|公交")


def is_too_doubtful(turn: Turn, reading: Reading, memory: Memory) -> bool:
    if _is_a_ride(reading) or _is_a_groundless_refusal(reading):
        return True
    if memory.work:
        return reading.intent == "apply_for_trip" and _is_a_memory(reading)
    # Doubt between two of the skill's own intents is no doubt about the subject.
    return not (turn.is_active or _names_the_subject(reading)) and _is_a_doubtful_opening(turn, reading)


def _is_a_ride(reading: Reading) -> bool:
    """A ride within one city is no trip, however sure the reader is."""
    is_in_one_city = len(_cities(reading)) < 2
    if not _rambles(reading):
        return is_in_one_city and _takes_a_local_vehicle(reading)
    # A shop's name may hold a second city: 玉林串串香.
    has_both_ends = bool(reading.of("from") and reading.of("to"))
    return _takes_a_local_vehicle(reading) or (is_in_one_city and (has_both_ends or _may_be_a_ride(reading)))


def _takes_a_local_vehicle(reading: Reading) -> bool:
    """With no day and no word on a trip or its expenses. The 地铁 of 调研地铁建设 is no vehicle."""
    text = simplified(reading.text)
    if _names_the_subject(reading) or "报" in text or any(span.kind == Kind.DATE for span in reading.spans):
        return False
    is_a_way = _FROM_TO.search(text) or (_rambles(reading) and "到" in text)
    return bool(is_a_way and _IN_TOWN.search(simplified(reading.without("purpose"))))


def _is_a_groundless_refusal(reading: Reading) -> bool:
    """Nothing but the last reply speaks for a trip, so the miss is admitted."""
    is_doubted = reading.intent == "decline_travel" and reading.confidence < SURE_OF_A_DROP
    return is_doubted and not (reading.spans or _names_the_subject(reading))


def _is_a_doubtful_opening(turn: Turn, reading: Reading) -> bool:
    """Out of the blue, most of what is read with doubt is about no trip."""
    cities, is_doubted = _cities(reading), reading.confidence < SURE
    if reading.intent.startswith(_ONLY_TELLING):
        return reading.intent == "travel_policy" and _may_be_a_ride(reading) and (is_doubted or not cities)
    if reading.intent.startswith(("change", "cancel")):
        return is_doubted and not queries.destinations_among(turn.context, cities)
    if reading.intent in ("apply_for_trip", "decline_travel") and _rambles(reading):
        return not reading.is_sure
    return is_doubted


def _cities(reading: Reading) -> list[str]:
    return list({span.value.name for span in reading.spans if span.kind == Kind.CITY})


def _rambles(reading: Reading) -> bool:
    return len(reading.text) > LONG_MESSAGE and all(span.kind != Kind.DATE for span in reading.spans)


def _names_the_subject(reading: Reading) -> bool:
    return any(word in simplified(reading.text) for word in _SUBJECT)


def _may_be_a_ride(reading: Reading) -> bool:
    is_a_trip = reading.intent == "apply_for_trip" or _names_the_subject(reading)
    return not is_a_trip and bool(_FROM_TO.search(reading.text))


def _is_a_memory(reading: Reading) -> bool:
    """我去年去过南京 corrects nothing. A past day may be a slip, but a whole past month or year is none."""
    days = [span.value for span in reading.spans if span.kind == Kind.DATE]
    past = [day for day in days if day.problem == Problem.PAST]
    is_a_period = any((day.last - day.first).days + 1 >= SHORTEST_MONTH for day in past)
    return bool(past) and past == days and (is_a_period or reading.confidence < SURE)
