"""An outside map service as a map provider. Its wire format is in docs/integrate/map-service.md."""

import logging
from collections.abc import Sequence
from typing import cast

from django.conf import settings

from navigation.campus_map import CampusMap
from navigation.providers import transport
from navigation.providers.poi_pages import fetch_pois
from navigation.providers.protocol import Goal, MapPoi, ProviderError, Where
from navigation.providers.route_reply import gaps, read_route
from navigation.providers.scope import gives_away
from navigation.routing.graph import STEPPED
from navigation.routing.results import Route
from spaces.context import Context
from spaces.places import PUBLIC
from spaces.snapshot import Snapshot

logger = logging.getLogger(__name__)

# Each goal costs a call, so only those that are likely to be the nearest are compared.
MAX_COMPARED = 6


class ServiceProvider:
    def __init__(self, snapshot: Snapshot) -> None:
        self._map = cast(CampusMap, snapshot.map).service

    def route(self, context: Context, start: Where, goal: Where, accessible: bool) -> Route:
        return self._routes(context, _poi_id(context, start), [_poi_id(context, goal)], accessible)[0]

    def quickest(
        self, context: Context, start: Where, goals: Sequence[Goal], accessible: bool, limit: int
    ) -> dict[Goal, Route]:
        here, audiences = _poi_id(context, start), context.role.audiences
        at: dict[str, list[Goal]] = {}
        for goal in goals:
            at.setdefault(_poi_id(context, goal), []).append(goal)
        shown = [poi_id for poi_id in at if self._map.shows(poi_id, audiences)]
        shown.sort(key=lambda poi_id: self._map.remoteness(here, poi_id))
        routes = self._routes(context, here, shown[:MAX_COMPARED], accessible)
        reached = [route for route in routes if route.reachable]
        reached.sort(key=lambda route: (_rough_seconds(route), route.distance_m))
        return {goal: route for route in reached[:limit] for goal in at[route.to_poi_id]}

    def seconds(
        self, context: Context, start: Where, goals: Sequence[Goal], accessible: bool
    ) -> dict[Goal, float]:
        try:
            routes = self.quickest(context, start, goals, accessible, MAX_COMPARED)
        except ProviderError:
            return {}
        return {goal: _rough_seconds(route) for goal, route in routes.items()}

    def pois(self) -> dict[str, MapPoi]:
        try:
            return fetch_pois()
        except ProviderError as error:
            logger.error("The map service's POI list was not accepted: %s", error)
            raise

    def _routes(self, context: Context, start: str, goals: Sequence[str], accessible: bool) -> list[Route]:
        """One for each goal. The calls run side by side, so together they take no longer than one."""
        routes = {goal: self._without_asking(context, start, goal, accessible) for goal in goals}
        asked = [goal for goal, route in routes.items() if route is None]
        request = {
            "from_poi_id": start,
            "mode": "walk",
            "accessible": accessible,
            "audiences": sorted({PUBLIC, *context.role.audiences}),
        }
        answers = transport.post_each(
            f"{settings.MAP_PROVIDER_URL}/routes/plan",
            [{**request, "to_poi_id": goal} for goal in asked],
            settings.MAP_PROVIDER_TIMEOUT_SECONDS,
        )
        for goal, answer in zip(asked, answers, strict=True):
            try:
                routes[goal] = self._accepted(context, answer, start, goal, accessible)
            except ProviderError as error:
                logger.error("The map service gave no route from %r to %r: %s", start, goal, error)
                raise
        return [route for route in routes.values() if route]

    def _without_asking(self, context: Context, start: str, goal: str, accessible: bool) -> Route | None:
        if not (self._map.has(start) and self._map.has(goal)):
            return Route(start, goal, accessible, "map_data_missing")
        if any(self._map.hides(poi_id, context.role.audiences) for poi_id in (start, goal)):
            return Route(start, goal, accessible, "restricted")
        return Route(start, goal, accessible, distance_m=0, walk_minutes=0) if start == goal else None

    def _accepted(self, context: Context, answer: object, start: str, goal: str, accessible: bool) -> Route:
        def note(fault: str) -> None:
            logger.warning("The map service's route from %r to %r: %s", start, goal, fault)

        if isinstance(answer, ProviderError):
            raise answer
        route = read_route(answer, start, goal, accessible)
        if gives_away(context, self._map, route):
            note(f"withheld, since it passes or names a place hidden from the role {context.role.code}")
            return Route(start, goal, accessible, "restricted")
        if accessible and STEPPED & {route.vertical_mode, *(step.vertical_mode for step in route.segments)}:
            note("withheld, since it has steps and a step-free one was asked for")
            return Route(start, goal, accessible, "no_path")
        for gap in gaps(route):
            note(gap)
        return route


def _poi_id(context: Context, end: Where) -> str:
    """Each door would cost a call, so a building is its one POI here."""
    return end if isinstance(end, str) else context.poi_of(end) or ""


def _rough_seconds(route: Route) -> float:
    """For ordering only, never told. Whole minutes tie often, so within its minute the distance decides."""
    on_foot = (route.distance_m or 0) / float(settings.WALK_METRES_PER_SECOND)
    if route.walk_minutes is None:
        return on_foot
    return min(max(on_foot, (route.walk_minutes - 1) * 60 + 1), route.walk_minutes * 60)
