"""Recent routes, as they were sent. Between two periods whole classes walk the same way."""

from collections.abc import Callable, Hashable
from datetime import datetime
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver

from navigation.campus_map import CampusMap, campus_map
from navigation.journeys import Journey, place_of
from navigation.routing.cache import BoundedCache
from navigation.search.visits import note_visit
from spaces.api.rendering import QuickJSONRenderer
from spaces.context import Context
from spaces.details.opening import shut_on_arrival
from spaces.links import signature_for
from spaces.places import Place

BYTES_KEPT = 8_000_000
LONGEST_QUERY = 500
_BYTES_BESIDE_A_BODY = 600
# Stands for the caller's signature in the links. JSON never holds this byte.
_SIGNATURE = b"\0"


class _Answer(NamedTuple):
    body: bytes
    arrives_at: Place | None
    walk_minutes: int
    minute: datetime | None
    """An answer that names a desk holds for that minute only, since desks open and close."""


# An answer depends on the whole snapshot, and so goes with its map.
_answers: WeakKeyDictionary[CampusMap, BoundedCache[_Answer]] = WeakKeyDictionary()


def route_answer(context: Context, query: str, plan: Callable[[], tuple[Journey, dict[str, Any]]]) -> bytes:
    """The JSON for a query string. `plan` is called unless the same was asked under the same conditions."""
    # Nobody else stands at the same position, and a map service may answer otherwise at any time.
    if settings.MAP_PROVIDER_URL or "from_position" in query or len(query) > LONGEST_QUERY:
        return QuickJSONRenderer().render(plan()[1])
    campus, signature = campus_map(context), signature_for(context.caller).encode()
    recent = _answers.get(campus) or _answers.setdefault(campus, BoundedCache(BYTES_KEPT, _weight))
    key: Hashable = query, context.role.audiences, context.language, campus.router.shut_at(context.now)
    if (known := recent.find(key)) and _still_holds(context, known):
        note_visit(context, known.arrives_at)
        return known.body.replace(_SIGNATURE, signature)
    journey, payload = plan()
    body = QuickJSONRenderer().render(payload)
    # A signature changes on the hour, and one that was not replaced would be handed to others.
    is_signed_alike = signature_for(context.caller).encode() == signature
    if payload["reachable"] and not payload["closed_on_arrival"] and is_signed_alike:
        unsigned = body.replace(signature, _SIGNATURE)
        minute = _minute(context) if payload["service_desk"] else None
        recent.put(key, _Answer(unsigned, place_of(context, journey.goal), payload["walk_minutes"], minute))
    return body


def _still_holds(context: Context, known: _Answer) -> bool:
    if known.minute and known.minute != _minute(context):
        return False
    return not (known.arrives_at and shut_on_arrival(context, known.arrives_at, known.walk_minutes))


def _minute(context: Context) -> datetime:
    return context.now.replace(second=0, microsecond=0)


def _weight(answer: _Answer) -> int:
    return len(answer.body) + _BYTES_BESIDE_A_BODY


@receiver(setting_changed)
def _forget(**signal: Any) -> None:
    """The pace and the links' addresses are settings."""
    _answers.clear()
