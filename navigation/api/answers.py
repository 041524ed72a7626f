"""From validated arguments to the answer that is sent. REST and MCP share these."""

from typing import Any

from rest_framework.exceptions import ValidationError

from navigation import nearby
from navigation.api.failures import asking_the_map
from navigation.journey_wording import toilet_caveats, unmapped_part
from navigation.journeys import Journey, Stop, journey_payload, plan_journey, unmapped
from spaces.context import Context
from spaces.places import Place
from spaces.resolving import candidate


def planned(context: Context, given: dict[str, Any]) -> dict[str, Any]:
    start, goal = _stop(context, given, "from"), _stop(context, given, "to")
    with asking_the_map(context, given["from_poi_id"], given["to_poi_id"]):
        journey = plan_journey(context, start, goal, accessible=bool(given.get("accessible")))
    return journey_payload(context, journey)


def nearest(context: Context, given: dict[str, Any]) -> list[dict[str, Any]]:
    start, words = _stop(context, given, "from"), given["category"]
    if not nearby.is_a_kind(context, words):
        return []
    wanted = nearby.wanted(context, words, accessible=bool(given.get("accessible")))
    # Clients that did not ask for more count on every result having a route.
    mapped_only = not (given.get("include_unmapped") or unmapped(context, start))
    with asking_the_map(context, given["from_poi_id"]):
        found = nearby.nearest_journeys(context, start, wanted, limit=given["limit"], mapped_only=mapped_only)
    # Only the first link says "nearest": the map page would pick that same place for the others too.
    return [_nearby(context, it, "" if rank else nearby.kind_code(words)) for rank, it in enumerate(found)]


def _nearby(context: Context, journey: Journey, kind: str) -> dict[str, Any]:
    assert isinstance(journey.goal, Place)
    walk = journey_payload(context, journey, nearest=kind)
    route = walk if journey.is_mapped else None
    caveats = toilet_caveats(
        context, journey.start, journey.goal, accessible=journey.accessible, is_nearest=bool(kind)
    )
    note = unmapped_part(context, journey) + "".join(f"{caveat}。" for caveat in caveats)
    return {
        **candidate(context, journey.goal),
        **{name: route[name] if route else None for name in ("distance_m", "walk_minutes")},
        "map_url": walk["map_url"],
        "route": route,
        "approach": walk if journey.route and not route else None,
        "note": note or None,
    }


def _stop(context: Context, given: dict[str, Any], end: str) -> Stop:
    field = f"{end}_space_id"
    if not given.get(field):
        return str(given[f"{end}_poi_id"])
    if place := context.place(given[field]):
        return place
    raise ValidationError({field: ["没有这个地点。"]})
