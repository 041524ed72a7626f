"""From validated arguments to the answer that is sent. REST and MCP share these."""

from typing import Any

from rest_framework.exceptions import ValidationError

from navigation import nearby
from navigation.api.failures import asking_the_map
from navigation.geometry.position_start import from_position, start_near
from navigation.journey_wording import toilet_caveats, unmapped_part
from navigation.journeys import Journey, Stop, journey_payload, journey_url, plan_journey, unmapped
from navigation.search.visits import note_visit
from navigation.toilets import wants_adapted
from spaces.api.geometry import blaming, coordinates_asked, position_given
from spaces.context import Context
from spaces.geometry.coordinates import Coordinates
from spaces.places import Place
from spaces.resolving import candidate
from spaces.search.categories import places_of_category
from spaces.search.category_words import category_code
from spaces.translation import gettext as _


def planned(context: Context, given: dict[str, Any]) -> dict[str, Any]:
    return journey_and_answer(context, given)[1]


def journey_and_answer(context: Context, given: dict[str, Any]) -> tuple[Journey, dict[str, Any]]:
    coordinates, position = coordinates_asked(context, given), position_given(context, given, "from_position")
    accessible, goal = bool(given.get("accessible")), stop_given(context, given, "to")
    start = _start(context, given, position, goal, accessible)
    with asking_the_map(context, given.get("from_poi_id") or "", given["to_poi_id"]):
        journey = plan_journey(context, start, goal, accessible=accessible)
    if position is not None:
        journey = from_position(context, journey, position)
    note_visit(context, goal)
    return journey, journey_payload(context, journey, coordinates=coordinates, position=position)


def nearest(context: Context, given: dict[str, Any]) -> dict[str, Any]:
    coordinates, position = coordinates_asked(context, given), position_given(context, given, "from_position")
    words, accessible = given["category"], bool(given.get("accessible"))
    start = _start(context, given, position, None, accessible or wants_adapted(words))
    if places_of_category(context, words):
        words = category_code(words)
    elif not nearby.is_a_kind(context, words):
        return {"results": [], "next": None}
    wanted = nearby.wanted(context, words, accessible=accessible)
    # Clients that did not ask for more count on every result having a route.
    mapped_only = not (given.get("include_unmapped") or unmapped(context, start))
    with asking_the_map(context, given.get("from_poi_id") or ""):
        found = nearby.nearest_journeys(context, start, wanted, limit=given["limit"], mapped_only=mapped_only)
    if position is not None:
        found = [from_position(context, journey, position) for journey in found]
    # Only the first link says "nearest": the map page would pick that same place for the others too.
    results = [
        _nearby(context, journey, "" if rank else nearby.kind_code(words), coordinates, position)
        for rank, journey in enumerate(found)
    ]
    left_out = sum(bool(unmapped(context, place)) for place in wanted.places) if mapped_only else 0
    return {"results": results, "next": None, **({"unmapped_count": left_out} if left_out else {})}


def _nearby(
    context: Context, journey: Journey, kind: str, coordinates: Coordinates | None, position: complex | None
) -> dict[str, Any]:
    assert isinstance(journey.goal, Place)
    url = journey_url(context, journey, nearest=kind)
    walk = journey_payload(context, journey, url=url, coordinates=coordinates, position=position)
    route = walk if journey.is_mapped else None
    caveats = toilet_caveats(
        context, journey.start, journey.goal, accessible=journey.accessible, is_nearest=bool(kind)
    )
    sentences = [
        unmapped_part(context, journey),
        *(_("{sentence}。").format(sentence=caveat) for caveat in caveats),
    ]
    note = (" " if context.language == "en" else "").join(filter(None, sentences))
    return {
        **candidate(context, journey.goal, coordinates),
        **{name: route[name] if route else None for name in ("distance_m", "walk_minutes")},
        "map_url": walk["map_url"],
        "route": route,
        "approach": walk if journey.route and not route else None,
        "note": note or None,
    }


def _start(
    context: Context, given: dict[str, Any], position: complex | None, goal: Stop | None, accessible: bool
) -> Stop:
    if position is None:
        return stop_given(context, given, "from")
    with blaming("from_position"):
        return start_near(context, position, goal, accessible=accessible)


def stop_given(context: Context, given: dict[str, Any], end: str) -> Stop:
    field = f"{end}_space_id"
    if not given.get(field):
        return str(given[f"{end}_poi_id"])
    if place := context.place(given[field]):
        return place
    raise ValidationError({field: [_("没有这个地点。")]})
