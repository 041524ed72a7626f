"""Reads what is left and the queues. Never cached, since a booking changes no snapshot."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import FilteredRelation, Q
from django.utils import timezone

from assistant.skills.outing.models import Booking, Venue
from assistant.skills.outing.models.booking import HELD
from assistant.skills.outing.records.capacity import SLOT, Availability, Rule, Stock, slots_of
from spaces.details.hours import parse_hours

_DAY = timedelta(days=1)


def availability(venue_ids: Iterable[str], starts_at: datetime, ends_at: datetime) -> Availability:
    """In two queries. It can be asked about any visit on the days from `starts_at` to `ends_at`."""
    first = timezone.localtime(starts_at).replace(hour=0, minute=0, second=0, microsecond=0)
    last = timezone.localtime(ends_at).replace(hour=0, minute=0, second=0, microsecond=0) + _DAY
    venues = Venue.objects.filter(venue_id__in=list(venue_ids), is_active=True)
    applies = Q(capacityrules__day=None) | Q(capacityrules__day__range=((first - _DAY).date(), last.date()))
    rows = venues.annotate(rule=FilteredRelation("capacityrules", condition=applies)).values_list(
        *("venue_id", "kind", "capacity", "table_seats", "queue_minutes", "queue_set_at"),
        *("rule__day", "rule__hours", "rule__capacity", "rule__wait_minutes"),
    )
    stocks: dict[str, Stock] = {}
    for venue_id, kind, usual, seats, queue, set_at, day, hours, capacity, wait in rows:
        stock = stocks.setdefault(venue_id, Stock(kind, usual, seats, queue, set_at))
        if hours is not None:
            stock.rules.append(Rule(day, parse_hours(hours) if hours else None, capacity, wait))
    bookings = Booking.objects.filter(HELD, venue__in=venues, ends_at__gt=first, starts_at__lt=last + SLOT)
    held = bookings.order_by().values_list(
        "venue__venue_id", "starts_at", "ends_at", "kind", "party", "units"
    )
    for venue_id, starts, ends, kind, party, booked in held:
        if venue_id in stocks:
            # After staff change the kind, the capacity counts something else.
            units = booked if kind == stocks[venue_id].kind else stocks[venue_id].units_for(party)
            stocks[venue_id].held.update(dict.fromkeys(slots_of(timezone.localtime(starts), ends), units))
    return Availability(stocks)
