"""Books a plan stop by stop, inside the turn's transaction."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from assistant.skills.outing.models import Booking
from assistant.skills.outing.models.booking import HELD
from assistant.skills.outing.planning.results import Adjustment, Dropped, Settlement
from assistant.skills.outing.planning.rules import cost_of, in_order, total_of
from assistant.skills.outing.planning.settling import settle
from assistant.skills.outing.planning.values import Constraints, Stop, Venue
from assistant.skills.outing.records import bookings
from assistant.skills.outing.records.booking_lock import lock_bookings
from assistant.skills.outing.records.campus_planner import Planner
from assistant.skills.outing.records.catalogue import venue_by_id
from assistant.skills.outing.records.refusals import NotOffered, Refusal
from assistant.skills.outing.records.walks import ServiceWalks
from assistant.turns.turn_writes import TurnWrites
from spaces.context import Context


@dataclass(frozen=True)
class Booked:
    stop: Stop
    confirmation: str
    is_new: bool
    """False: an earlier execution booked it."""


@dataclass(frozen=True)
class Execution:
    booked: tuple[Booked, ...]
    unbooked: tuple[Dropped, ...]
    adjustments: tuple[Adjustment, ...]
    outing_id: str | None
    """None while nothing is booked."""

    @property
    def total(self) -> Decimal:
        return total_of(each.stop for each in self.booked)


def execute(
    context: Context,
    writes: TurnWrites,
    key: str,
    constraints: Constraints,
    stops: Sequence[Stop],
    rejected: Collection[str] = (),
) -> Execution:
    """Begins the turn's writes itself. With the same `key` again, it tries only what is not yet booked."""
    planner = Planner(context, constraints, key)
    if isinstance(planner.walks, ServiceWalks) and not writes.have_begun:
        # The transaction may not wait for a map service, so a dry run asks for the walks beforehand.
        _settle(planner, bookings.bookings_of(context, key), stops, rejected)
    planner.walks.stop_asking()
    writes.begin()
    lock_bookings()
    held = bookings.bookings_of(context, key)
    settlement = _settle(planner, held, stops, rejected)
    booked, unbooked, outing_id = [], list(settlement.unbooked), None
    for stop in settlement.stops:
        try:
            booking = bookings.book(context, key, stop, constraints.party, constraints.step_free)
        except Refusal:  # staff take no lock to lower a capacity or withdraw a venue
            unbooked.append(Dropped(stop, ("no_room",)))
        else:
            booked.append(Booked(stop, booking.confirmation, is_new=booking not in held))
            outing_id = booking.outing_id
    return Execution(tuple(booked), tuple(unbooked), settlement.adjustments, outing_id)


@transaction.atomic
def exchange_stop(
    context: Context, old: Booking, new: Stop, plan: Sequence[Stop], constraints: Constraints
) -> Booking:
    """Books `new` in place of `old`, or raises a `Refusal` and changes nothing. `plan` has the new walks."""
    if cost_of(new.venue, constraints) != new.cost or not bookings.cancel(context, old.confirmation):
        raise NotOffered(new.venue.name)
    booking = bookings.book(context, old.outing.key, new, old.party, old.is_step_free)
    later = Booking.objects.filter(HELD, outing=old.outing, starts_at__gt=new.starts_at)
    for stop in plan:
        later.filter(venue_code=stop.venue.id).update(
            from_poi_id=stop.from_poi_id, poi_id=stop.poi_id, walk_minutes=stop.walk_minutes
        )
    return booking


def _settle(
    planner: Planner, held: Sequence[Booking], stops: Sequence[Stop], rejected: Collection[str]
) -> Settlement:
    """What is booked stands in for what was planned, which it may have replaced."""
    by_segment = {stop.venue.segment: stop for stop in stops}
    by_segment.update({booking.segment: stop_of(planner.context, booking) for booking in held})
    return settle(planner.constraints, planner.surroundings(), in_order(by_segment.values()), rejected)


def stop_of(context: Context, booking: Booking) -> Stop:
    starts_at, ends_at = timezone.localtime(booking.starts_at), timezone.localtime(booking.ends_at)
    withdrawn = Venue(
        id=booking.venue_code,
        name=booking.name,
        space_id="",
        poi_id=booking.poi_id,
        segment=booking.segment,
        kind=booking.kind,
        price=booking.price_per_person,
        minutes=int((ends_at - starts_at).total_seconds() // 60),
        is_invented=booking.is_invented,
    )
    return Stop(
        venue=venue_by_id(context, booking.venue_code) or withdrawn,
        starts_at=starts_at,
        ends_at=ends_at,
        cost=booking.cost,
        from_poi_id=booking.from_poi_id,
        walk_minutes=booking.walk_minutes,
    )
