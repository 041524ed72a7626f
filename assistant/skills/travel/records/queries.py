"""What a user may read: their own records, and nobody else's."""

import unicodedata
from collections.abc import Collection
from datetime import date

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from assistant.skills.travel.models import Approval, Booking, Order, Profile
from assistant.skills.travel.records.city_names import stored_name
from spaces.context import Context


def standard_id(text: str) -> str:
    """Forgives case, spaces, hyphens and full-width characters."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()


def owner(context: Context) -> str:
    """Many people share a service token, so it owns nothing: no record has an empty user."""
    return "" if context.caller.is_service else context.caller.user


def profile_of(context: Context) -> Profile | None:
    return Profile.objects.filter(user=owner(context)).first()


def name_of(user: str) -> str:
    """From their travel profile, else from their account. With neither, their id is all that there is."""
    if name := Profile.objects.filter(user=user).values_list("name", flat=True).first():
        return name
    account = User.objects.filter(username=user).first()
    if not account:
        return user
    # A Chinese name has its family name first, and no space.
    name = account.get_full_name()
    return (name if name.isascii() else account.last_name + account.first_name) or user


def find_orders(
    context: Context,
    *,
    statuses: Collection[str] = (),
    since: date | None = None,
    until: date | None = None,
    city: str = "",
) -> QuerySet[Order]:
    """The latest submitted first. An order fits if any of its days does, and if either of its cities does."""
    orders = Order.objects.filter(user=owner(context))
    if statuses:
        orders = orders.filter(status__in=statuses)
    if since:
        orders = orders.filter(return_date__gte=since)
    if until:
        orders = orders.filter(departure_date__lte=until)
    if city:
        name = stored_name(city)
        orders = orders.filter(Q(destination=name) | Q(departure_city=name))
    return orders.prefetch_related("approvals").order_by("-created_at", "-pk")


def destinations_among(context: Context, cities: Collection[str]) -> tuple[str, ...]:
    if not cities:
        return ()
    orders = Order.objects.filter(user=owner(context), destination__in=cities)
    return tuple(orders.values_list("destination", flat=True))


def order_by_id(context: Context, order_id: str) -> Order | None:
    return find_orders(context).filter(pk=standard_id(order_id)).first()


def approval_by_id(context: Context, approval_id: str) -> Approval | None:
    return _approvals(context).filter(pk=standard_id(approval_id)).first()


def latest_approval(context: Context) -> Approval | None:
    return _approvals(context).order_by("created_at", "order__created_at", "order_version").last()


def _approvals(context: Context) -> QuerySet[Approval]:
    return Approval.objects.filter(order__user=owner(context)).select_related("order")


def find_bookings(
    context: Context, *, booking_id: str = "", order_id: str = "", kind: str = "", status: str = ""
) -> QuerySet[Booking]:
    wanted = {"pk": standard_id(booking_id), "order": standard_id(order_id), "kind": kind, "status": status}
    given = {"pk": booking_id, "order": order_id, "kind": kind, "status": status}
    bookings = Booking.objects.filter(
        order__user=owner(context), **{name: value for name, value in wanted.items() if given[name]}
    )
    return bookings.select_related("order").order_by("created_at", "pk")
