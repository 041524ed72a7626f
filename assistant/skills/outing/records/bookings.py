"""Books and cancels. Each function is atomic, alone or inside the caller's transaction.

A plan is known by a `key` that the caller makes up, such as a UUID kept in the conversation.
"""

import secrets
from datetime import datetime

from django.db import models, transaction
from django.db.models import QuerySet
from django.utils import timezone

from assistant.skills.outing.models import Booking, Outing, Venue
from assistant.skills.outing.models.booking import HELD
from assistant.skills.outing.planning.values import TABLE, Stop
from assistant.skills.outing.records.availability import availability
from assistant.skills.outing.records.booking_lock import lock_bookings
from assistant.skills.outing.records.catalogue import venue_by_id
from assistant.skills.outing.records.refusals import Clash, NoTable, NotOffered, SoldOut
from spaces.context import Context

DIGITS = 8


def outings_of(context: Context) -> QuerySet[Outing]:
    """The caller's own, the latest first."""
    own = Outing.objects.filter(user=context.caller.user)
    return own.prefetch_related("bookings").order_by("-created_at", "pk")


def bookings_of(context: Context, key: str) -> list[Booking]:
    """What one plan holds, in the order of time."""
    return list(_held_by(context).filter(outing__key=key))


def cancelled_by_staff(context: Context) -> QuerySet[Booking]:
    """Those of the caller's that would still be to come."""
    own = Booking.objects.filter(outing__user=context.caller.user, ends_at__gt=context.now)
    return own.exclude(HELD).exclude(cancelled_by="")


def booked_intervals(context: Context, except_key: str = "") -> list[tuple[datetime, datetime]]:
    """When the caller is already expected somewhere, in local time."""
    held = _held_by(context).filter(ends_at__gt=context.now).exclude(outing__key=except_key)
    return [(timezone.localtime(each.starts_at), timezone.localtime(each.ends_at)) for each in held]


@transaction.atomic
def book(context: Context, key: str, stop: Stop, party: int, step_free: bool = False) -> Booking:
    """Raises a `Refusal`. If the plan holds a booking for the stop's segment, that one is returned."""
    lock_bookings()
    held = _held_by(context)
    if earlier := held.filter(outing__key=key, segment=stop.venue.segment).first():
        return earlier
    starts_at, ends_at = timezone.localtime(stop.starts_at), timezone.localtime(stop.ends_at)
    stocks = availability([stop.venue.id], starts_at, ends_at)
    venue = Venue.objects.filter(venue_id=stop.venue.id).first()
    if not (venue and stocks.stocks and venue_by_id(context, venue.venue_id)) or ends_at <= context.now:
        raise NotOffered(stop.venue.name)
    if other := held.exclude(outing__key=key).filter(starts_at__lt=ends_at, ends_at__gt=starts_at).first():
        raise Clash(other.name, timezone.localtime(other.starts_at), timezone.localtime(other.ends_at))
    if not stocks.has_room(venue.venue_id, starts_at, ends_at, party):
        raise (NoTable if venue.kind == TABLE else SoldOut)(venue.name)
    user = context.caller.user
    outing = Outing.objects.filter(user=user, key=key).first() or Outing.objects.create(
        pk=_unused_number(Outing, "XC"), user=user, key=key, created_at=context.now
    )
    return Booking.objects.create(
        pk=_unused_number(Booking, "YD"),
        outing=outing,
        venue=venue,
        venue_code=venue.venue_id,
        name=venue.name,
        is_invented=venue.is_invented,
        segment=stop.venue.segment,
        kind=venue.kind,
        starts_at=starts_at,
        ends_at=ends_at,
        party=party,
        units=stocks.stocks[venue.venue_id].units_for(party),
        cost=stop.cost,
        from_poi_id=stop.from_poi_id,
        poi_id=stop.poi_id,
        walk_minutes=stop.walk_minutes,
        is_step_free=step_free,
        created_at=context.now,
    )


def cancel(context: Context, confirmation: str) -> Booking | None:
    """None if the caller holds no such booking, or it is over."""
    return next(iter(release(_held_by(context).filter(pk=confirmation), context.now)), None)


def cancel_outing(context: Context, key: str) -> list[Booking]:
    """The bookings that this cancelled. Those that are over stay."""
    return release(_held_by(context).filter(outing__key=key), context.now)


@transaction.atomic
def release(chosen: QuerySet[Booking], now: datetime, staff: str = "", reason: str = "") -> list[Booking]:
    """Cancels those that are neither over nor cancelled. The caller has checked whose they are."""
    lock_bookings()
    found = list(chosen.filter(HELD, ends_at__gt=now))
    for booking in found:
        booking.cancelled_at, booking.cancelled_by, booking.cancel_reason = now, staff, reason
        booking.save(update_fields=["cancelled_at", "cancelled_by", "cancel_reason"])
    return found


def _held_by(context: Context) -> QuerySet[Booking]:
    return Booking.objects.filter(HELD, outing__user=context.caller.user)


def _unused_number(model: type[models.Model], prefix: str) -> str:
    """Random, so that a slip names no other record."""
    lowest = 10 ** (DIGITS - 1)
    while model._default_manager.filter(pk=(number := f"{prefix}{lowest + secrets.randbelow(9 * lowest)}")):
        pass
    return number
