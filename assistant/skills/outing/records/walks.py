"""Walking times for one caller at any moment, with each question put to the map once."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from datetime import datetime

from django.conf import settings

from navigation.campus_map import campus_map
from navigation.planning import walking_seconds
from navigation.providers.configured import provider_for
from navigation.routing.instructions.directions import whole_minutes
from spaces.context import Context


class GraphWalks:
    """One search from a POI serves all goals, at all moments with the same closures and opening hours."""

    def __init__(self, context: Context, goals: Sequence[str], step_free: bool) -> None:
        self._context, self._goals, self._step_free = context, goals, step_free
        self._router = campus_map(context).router
        self._shut: dict[datetime, Hashable] = {}
        self._seconds: dict[tuple[str, Hashable], dict[str, float]] = {}

    def minutes(self, start: str, goal: str, when: datetime) -> int | None:
        if when not in self._shut:
            self._shut[when] = self._router.shut_at(when)
        key = start, self._shut[when]
        if key not in self._seconds:
            then = replace(self._context, now=when)
            self._seconds[key] = walking_seconds(then, start, self._goals, accessible=self._step_free)
        seconds = self._seconds[key].get(goal)
        return None if seconds is None else whole_minutes(seconds)

    def expect(self, start: str, goals: Sequence[str]) -> None:
        """The first question from there answers them all."""

    def stop_asking(self) -> None:
        """The graph is in memory, so nobody waits for it."""


class ServiceWalks:
    """A map service takes no moment, and each pair costs a call. Its failure raises ProviderError."""

    def __init__(self, context: Context, step_free: bool) -> None:
        self._context, self._step_free = context, step_free
        self._minutes: dict[tuple[str, str], int | None] = {}
        self._may_ask = True

    def minutes(self, start: str, goal: str, when: datetime) -> int | None:
        self.expect(start, [goal])
        return self._minutes.get((start, goal))

    def expect(self, start: str, goals: Sequence[str]) -> None:
        # Imported here, so that an installation without a service never loads the HTTP client.
        from navigation.providers.service import MAX_COMPARED

        new = [goal for goal in dict.fromkeys(goals) if self._may_ask and (start, goal) not in self._minutes]
        for first in range(0, len(new), MAX_COMPARED):
            batch = new[first : first + MAX_COMPARED]
            provider = provider_for(self._context.snapshot)
            routes = provider.quickest(self._context, start, batch, self._step_free, len(batch)).values()
            found = {route.to_poi_id: _minutes_of(route.walk_minutes, route.distance_m) for route in routes}
            self._minutes.update({(start, goal): found.get(goal) for goal in batch})

    def stop_asking(self) -> None:
        """For a caller that holds a transaction. From now on, a way that is not known counts as none."""
        self._may_ask = False


def walks_for(context: Context, goals: Sequence[str], step_free: bool) -> GraphWalks | ServiceWalks:
    return (
        ServiceWalks(context, step_free)
        if settings.MAP_PROVIDER_URL
        else GraphWalks(context, goals, step_free)
    )


def _minutes_of(told: int | None, distance_m: int | None) -> int | None:
    if told is not None or distance_m is None:
        return told
    return whole_minutes(distance_m / float(settings.WALK_METRES_PER_SECOND))
