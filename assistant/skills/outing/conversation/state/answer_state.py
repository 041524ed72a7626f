"""The `state` of an answer, as clients read it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.utils import timezone

from assistant.skills.outing.conversation.state.memory import SavedStop
from assistant.skills.outing.conversation.state.request import Request
from assistant.skills.outing.models import Booking
from spaces.context import Context

Payload = dict[str, Any]


def state_of(constraints: Payload, card: Payload | None = None, stops: Sequence[Payload] = ()) -> Payload:
    """`choices` are the names in the reply's numbered list, and `actions` the answers that it suggests."""
    return {"constraints": constraints, "card": card, "stops": list(stops), "choices": [], "actions": []}


def of_request(context: Context, request: Request) -> Payload:
    place, (adults, ages) = context.place(request.start_id), request.party.counted()
    start, end = (
        moment and timezone.localtime(moment).isoformat() for moment in request.window or (None, None)
    )
    return {
        "origin": {"space_id": place.space_id, "name": place.name} if place else None,
        "start": start,
        "end": end,
        "scene": request.party.scene or None,
        "party_size": adults + len(ages),
        "adults": adults,
        "child_ages": list(ages),
        "diets": request.diets,
        "unchecked": request.unchecked,
        "wanted": request.wanted,
        "avoided": request.avoided,
        "budget_per_person": _number(request.budget_each),
        "budget_total": _number(request.budget_total),
        "accessible": request.step_free,
        "segments": request.segments,
    }


def of_stop(stop: SavedStop | Booking, party: int) -> Payload:
    return {
        "venue_id": stop.venue_code if isinstance(stop, Booking) else stop.venue_id,
        "name": stop.name,
        "segment": stop.segment,
        "start": timezone.localtime(stop.starts_at).isoformat(),
        "end": timezone.localtime(stop.ends_at).isoformat(),
        "price_per_person": _number(stop.cost / party),
        "cost": _number(stop.cost),
        "walk_minutes": stop.walk_minutes,
        "confirmation": stop.confirmation if isinstance(stop, Booking) else None,
    }


def _number(amount: Decimal | None) -> float | None:
    return None if amount is None else float(round(amount, 2))
