"""The planner, bound to the campus's map, its venues and their bookings. It writes nothing."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.utils import timezone

from assistant.skills.outing.planning.offers import next_offer
from assistant.skills.outing.planning.recheck import recheck
from assistant.skills.outing.planning.results import Offer, Rechecked
from assistant.skills.outing.planning.rules import segments_of
from assistant.skills.outing.planning.surroundings import Surroundings
from assistant.skills.outing.planning.values import DELIVERY, Constraints, Stop, Venue
from assistant.skills.outing.records.availability import availability
from assistant.skills.outing.records.bookings import booked_intervals, bookings_of
from assistant.skills.outing.records.catalogue import venues_for
from assistant.skills.outing.records.walks import walks_for
from spaces.context import Context


class Planner:
    """Make one for each turn and set of constraints. With a map service it may raise ProviderError."""

    def __init__(self, context: Context, constraints: Constraints, key: str = "") -> None:
        """`key` names the plan in `bookings`, so that what it has booked does not stand in its own way."""
        self.context, self.key = context, key
        # A time read back from JSON has a fixed offset, and opening hours need the campus's own zone.
        starts_at, ends_at = map(timezone.localtime, (constraints.starts_at, constraints.ends_at))
        self.constraints = replace(constraints, starts_at=starts_at, ends_at=ends_at)
        self._venues = venues_for(context)
        goals = [venue.poi_id for venue in self._venues if venue.kind != DELIVERY]
        self.walks = walks_for(context, goals, constraints.step_free)

    @property
    def segments(self) -> tuple[str, ...]:
        return segments_of(self.constraints)

    def offer(
        self, accepted: Sequence[Stop] = (), rejected: Collection[str] = (), skipped: Collection[str] = ()
    ) -> Offer:
        """The best six for the first open segment, even one before an accepted stop.

        `rejected` holds venue ids and `skipped` segments. To accept a candidate, keep its `plan`.
        """
        return next_offer(self.constraints, self.surroundings(), accepted, rejected, skipped)

    def recheck(self, stops: Sequence[Stop]) -> Rechecked:
        """After the constraints change or a stop is taken out. `offer` then fills the gaps."""
        return recheck(self.constraints, self.surroundings(), stops)

    def surroundings(self) -> Surroundings:
        """Reads the bookings anew."""
        context, constraints = self.context, self.constraints
        left = availability([venue.id for venue in self._venues], constraints.starts_at, constraints.ends_at)
        own = bookings_of(context, self.key) if self.key else []

        def has_room(venue: Venue, start: datetime, party: int) -> bool:
            return left.has_room(venue.id, start, start + timedelta(minutes=venue.minutes), party)

        return Surroundings(
            now=context.now,
            venues=self._venues,
            walk_minutes=self.walks.minutes,
            expect_walks=self.walks.expect,
            has_room=has_room,
            queue_minutes=lambda venue, start: left.wait_minutes(venue.id, start),
            busy=booked_intervals(context, self.key),
            booked={each.venue_code: timezone.localtime(each.starts_at) for each in own},
        )
