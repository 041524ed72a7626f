"""Puts a venue at a time, under the hard constraints that depend on one."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from assistant.skills.outing.planning.meals import MealTimes
from assistant.skills.outing.planning.results import Fault
from assistant.skills.outing.planning.rules import cost_of
from assistant.skills.outing.planning.surroundings import Surroundings
from assistant.skills.outing.planning.values import DELIVERY, EAT, Constraints, Stop, Venue
from spaces.details.hours import DAY, Hours

TIDY_MINUTES = 5
NOTICE = timedelta(minutes=10)
"""No stop is planned sooner than this, or it would have begun by the time that the user books it."""
_CHECKS: tuple[Fault, ...] = ("window", "hours", "no_room", "clash", "no_way")


class Whereabouts(NamedTuple):
    poi_id: str
    free_at: datetime

    @classmethod
    def at_start(cls, constraints: Constraints) -> "Whereabouts":
        return cls(constraints.start_poi_id, constraints.starts_at)

    @classmethod
    def after(cls, stop: Stop) -> "Whereabouts":
        return cls(stop.poi_id, stop.ends_at)


class Timing:
    def __init__(self, constraints: Constraints, around: Surroundings) -> None:
        self.constraints, self.around = constraints, around
        self.meals = MealTimes(constraints)
        self._open_starts: dict[str, list[datetime]] = {}

    def without_walks(self) -> "Timing":
        """As if every venue were next door. When each is open and has room is worked out once for both."""
        walkless = Timing(self.constraints, replace(self.around, walk_minutes=lambda *_: 0))
        walkless._open_starts = self._open_starts
        return walkless

    def after(self, stops: Sequence[Stop]) -> Whereabouts:
        poi_id, free_at = Whereabouts.after(stops[-1]) if stops else Whereabouts.at_start(self.constraints)
        return Whereabouts(poi_id, max(free_at, self.around.now))

    def at(self, venue: Venue, where: Whereabouts, start: datetime) -> Stop | Fault:
        return self._fault_at(venue, start) or self._reached(venue, where, start)

    def earliest(self, venue: Venue, where: Whereabouts) -> Stop | None:
        return next(self._stops(venue, where, self._starts(venue, where)), None)

    def best_first(self, venue: Venue, where: Whereabouts, usual: datetime | None = None) -> Iterator[Stop]:
        """Every time that fits: the `usual` one, then the soonest, or the nearest to a meal time."""
        if usual and isinstance(kept := self.at(venue, where, usual), Stop):
            yield kept
        starts = self._starts(venue, where)
        if venue.segment == EAT:
            starts = self.meals.best_first(starts, timedelta(minutes=venue.minutes))
        yield from self._stops(venue, where, starts)

    def why_not(self, venue: Venue, where: Whereabouts) -> Fault:
        """For a venue that fits at no time: the last of the checks that any time got to."""
        if self.constraints.ends_at <= self.around.now:
            return "passed"
        starts = (start for start in self._tidy_starts if self._reached(venue, where, start) != "window")
        tried = (self.at(venue, where, start) for start in starts)
        faults = [fault for fault in tried if not isinstance(fault, Stop)]
        return max(faults, key=_CHECKS.index, default="window")

    def clashes(self, start: datetime, end: datetime) -> bool:
        return any(start < until and since < end for since, until in self.around.busy)

    def _stops(self, venue: Venue, where: Whereabouts, starts: Iterable[datetime]) -> Iterator[Stop]:
        return (stop for start in starts if isinstance(stop := self._reached(venue, where, start), Stop))

    def _starts(self, venue: Venue, where: Whereabouts) -> list[datetime]:
        if venue.id not in self._open_starts:
            self._open_starts[venue.id] = [s for s in self._tidy_starts if not self._fault_at(venue, s)]
        starts = self._open_starts[venue.id]
        return starts[bisect_left(starts, where.free_at) :]

    @cached_property
    def _tidy_starts(self) -> list[datetime]:
        starts, start = [], tidy(max(self.constraints.starts_at, self.around.now + NOTICE))
        while start < self.constraints.ends_at:
            starts.append(start)
            start += timedelta(minutes=TIDY_MINUTES)
        return starts

    def _fault_at(self, venue: Venue, start: datetime) -> Fault | None:
        if venue.id in self.around.booked:
            return None if start == self.around.booked[venue.id] else "no_room"
        end = start + timedelta(minutes=venue.minutes)
        if start < self.around.now or end > self.constraints.ends_at:
            return "window"
        if venue.hours and not _is_open_for(venue.hours, start, venue.minutes):
            return "hours"
        if not self.around.has_room(venue, start, self.constraints.party):
            return "no_room"
        return "clash" if self.clashes(start, end) else None

    def _reached(self, venue: Venue, where: Whereabouts, start: datetime) -> Stop | Fault:
        queue = 0 if venue.id in self.around.booked else self.around.queue_minutes(venue, start)
        arrival = start - timedelta(minutes=queue)
        if arrival < where.free_at:
            return "window"
        walk = 0 if venue.kind == DELIVERY else self._walk(where.poi_id, venue.poi_id, arrival)
        if walk is None:
            return "no_way"
        if arrival - timedelta(minutes=walk) < where.free_at:
            return "window"
        return Stop(
            venue=venue,
            starts_at=start,
            ends_at=start + timedelta(minutes=venue.minutes),
            cost=cost_of(venue, self.constraints),
            from_poi_id=where.poi_id,
            walk_minutes=walk,
            queue_minutes=queue,
        )

    def _walk(self, start: str, goal: str, arrival: datetime) -> int | None:
        """A gate may shut or open on the way, so the time must do for the map at both ends of the walk."""
        allowed = 0
        while True:
            needed = self.around.walk_minutes(start, goal, arrival - timedelta(minutes=allowed))
            if needed is None:
                return None
            if needed <= allowed:
                return allowed
            allowed = needed


def tidy(moment: datetime) -> datetime:
    """The first tidy minute that is not before the moment."""
    hour = moment.replace(minute=0, second=0, microsecond=0)
    return moment + (hour - moment) % timedelta(minutes=TIDY_MINUTES)


def _is_open_for(hours: Hours, start: datetime, minutes: int) -> bool:
    """Spans that touch count as one, across midnight too."""
    open_until = begins = start.hour * 60 + start.minute
    for day in (-1, 0, 1):
        for opens, closes in hours.week[(start.weekday() + day) % 7]:
            if opens + day * DAY <= open_until:
                open_until = max(open_until, closes + day * DAY)
    return open_until >= begins + max(minutes, 1)
