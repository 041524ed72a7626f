"""What a question about the policy wants checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.dates import find_length
from assistant.language.numbers import number
from assistant.language.spans import Kind, Span
from assistant.language.text import simplified
from assistant.skills.travel.records.travel_classes import FlightCabin, TrainSeat

CHEAPEST_ROOM = 10


@dataclass(frozen=True)
class Spending:
    city: str | None = None
    hotel_per_night: float | None = None
    days: int | None = None
    train_seat: TrainSeat | None = None
    flight_cabin: FlightCabin | None = None


def spending_in(text: str, spans: Sequence[Span]) -> Spending:
    plain = simplified(text)
    # A price may be marked as the room of that number.
    priced = (span for span in spans if span.kind in (Kind.MONEY, Kind.NUMBER, Kind.PLACE))
    amounts = (number(plain[span.start : span.end]) or 0 for span in priced)
    price = next((amount for amount in amounts if amount >= CHEAPEST_ROOM), None)
    length = find_length(re.sub("[一每][晚天夜]", "", plain))
    return Spending(
        next((span.value.name for span in reversed(spans) if span.kind == Kind.CITY), None),
        price if re.search("[住晚宿店房]|宾馆", plain) else None,
        length.days if length else None,
        next((each for each in reversed(TrainSeat) if str(each.label) in plain), None),
        next((each for each in reversed(FlightCabin) if str(each.label) in plain), None),
    )
