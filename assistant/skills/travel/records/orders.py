"""Submitting, changing and cancelling one's own order. Each raises a `Refusal` and then changes nothing."""

from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Max

from assistant.skills.travel.models import Approval, Booking, Order
from assistant.skills.travel.records import notices, queries
from assistant.skills.travel.records.city_names import stored_name
from assistant.skills.travel.records.refusals import (
    Invalid,
    NotAllowed,
    OrderChanged,
    SameAsAnother,
    WrongState,
)
from assistant.skills.travel.records.statuses import (
    LIVE,
    STANDING,
    Action,
    ApprovalStatus,
    BookingStatus,
    OrderStatus,
)
from assistant.skills.travel.records.transitions import check_move, locked_order, move, note
from assistant.skills.travel.records.trip import MAX_CITY_LENGTH, MAX_PURPOSE_LENGTH, SAME_TRIP_FIELDS, Trip
from spaces.context import Context
from spaces.runtime.short_writes import short_write

_MAX_LENGTHS = {
    "departure_city": MAX_CITY_LENGTH,
    "destination": MAX_CITY_LENGTH,
    "purpose": MAX_PURPOSE_LENGTH,
}


@dataclass(frozen=True)
class Submitted:
    order: Order
    is_duplicate: bool = False


@dataclass(frozen=True)
class Modified:
    order: Order
    before: Trip
    bookings: list[Booking] = field(default_factory=list)
    """Those that still stand, which the change may affect."""

    @property
    def is_unchanged(self) -> bool:
        return self.before == self.order.trip


@dataclass(frozen=True)
class Cancelled:
    order: Order
    bookings: list[Booking]
    """Those that still stand. Cancelling the order does not cancel them."""
    was_already: bool = False


def submit(context: Context, trip: Trip, confirmed_conflicts: str = "") -> Submitted:
    if not queries.owner(context):
        raise NotAllowed("差旅申请需要用本人的账号登录后办理。")
    trip = checked(context, trip)
    with short_write(), transaction.atomic():
        while not (existing := find_duplicate(context, trip)):
            if order := _insert(context, trip):
                note(order, Action.SUBMIT, order.user, context.now, f"{trip}，{trip.purpose}")
                _ask_for_approval(context, order, confirmed_conflicts)
                return Submitted(Order.objects.get(pk=order.pk))
        return Submitted(existing, is_duplicate=True)


def modify(
    context: Context, order_id: str, version: int, trip: Trip, confirmed_conflicts: str = ""
) -> Modified:
    """`version` is that of the order which the user was shown, and `trip` the whole of the new trip."""
    with locked_order(queries.standard_id(order_id), user=queries.owner(context)) as order:
        before = order.trip
        _check_version(order, version)
        check_open(context, order, Action.MODIFY)
        if standardised(trip) == before:
            return Modified(order, before)
        trip = checked(context, trip, before)
        for name, value in asdict(trip).items():
            setattr(order, name, value)
        try:
            with transaction.atomic():
                move(order, Action.MODIFY, order.user, context.now, _difference(before, trip))
        except IntegrityError:
            if other := find_duplicate(context, trip):
                raise SameAsAnother(other, f"已有同一行程的差旅单 {other}。") from None
            raise
        _withdraw_approval(order)
        _ask_for_approval(context, order, confirmed_conflicts)
        return Modified(Order.objects.get(pk=order.pk), before, _standing_bookings(order))


def cancel(context: Context, order_id: str, version: int) -> Cancelled:
    with locked_order(queries.standard_id(order_id), user=queries.owner(context)) as order:
        if order.status == OrderStatus.CANCELLED:
            return Cancelled(order, _standing_bookings(order), was_already=True)
        _check_version(order, version)
        check_open(context, order, Action.CANCEL)
        move(order, Action.CANCEL, order.user, context.now)
        _withdraw_approval(order)
        return Cancelled(Order.objects.get(pk=order.pk), _standing_bookings(order))


def find_duplicate(context: Context, trip: Trip) -> Order | None:
    """The caller's live order for the same cities and dates."""
    trip = standardised(trip)
    same = {name: getattr(trip, name) for name in SAME_TRIP_FIELDS}
    return Order.objects.filter(user=queries.owner(context), status__in=LIVE, **same).first()


def check_open(context: Context, order: Order, action: Action) -> None:
    """Raises WrongState. A trip that is over cannot be changed, nor cancelled once it is approved."""
    check_move(order, action)
    if order.return_date >= context.now.date():
        return
    if order.status == OrderStatus.APPROVED:
        raise WrongState(order, f"差旅单 {order} 的行程已经结束，不能再{action.label}。")
    if action == Action.MODIFY:
        raise WrongState(order, f"差旅单 {order} 的日期已经过去，不能再修改。还要出差的话，请重新申请。")


def standardised(trip: Trip) -> Trip:
    return replace(
        trip,
        departure_city=stored_name(trip.departure_city),
        destination=stored_name(trip.destination),
        purpose=" ".join(trip.purpose.split()),
    )


def checked(context: Context, trip: Trip, before: Trip | None = None) -> Trip:
    """The trip as it would be stored. Raises Invalid. A day that has passed may only stay as it was."""
    trip = standardised(trip)
    for name, limit in _MAX_LENGTHS.items():
        if not 0 < len(getattr(trip, name)) <= limit:
            raise Invalid(name, f"{_title(name)}不能为空，且最多 {limit} 个字。")
    if trip.departure_city == trip.destination:
        raise Invalid("destination", "目的地不能和出发城市相同。")
    for name in ("departure_date", "return_date"):
        day: date = getattr(trip, name)
        if day < context.now.date() and day != getattr(before, name, None):
            raise Invalid(name, f"{_title(name)}已经过去了。")
    if trip.return_date < trip.departure_date:
        raise Invalid("return_date", "返回日期不能早于出发日期。")
    return trip


def _insert(context: Context, trip: Trip) -> Order | None:
    """None when another request has just submitted the same trip."""
    user = context.caller.user
    created_at = _after(Order.objects.filter(user=user).aggregate(at=Max("created_at"))["at"], context.now)
    try:
        return Order.create(
            user=user,
            status=OrderStatus.SUBMITTED,
            created_at=created_at,
            updated_at=created_at,
            **asdict(trip),
        )
    except IntegrityError:
        if find_duplicate(context, trip):
            return None
        raise


def _after(latest: datetime | None, now: datetime) -> datetime:
    """Keeps 上次的 the one made last even when the clock stands still or goes back, as under `replay`."""
    return max(now, latest + timedelta(microseconds=1)) if latest else now


def _check_version(order: Order, version: int) -> None:
    if order.version != version:
        raise OrderChanged(order, f"差旅单 {order} 刚刚有变动，现在的状态是{order.get_status_display()}。")


def _ask_for_approval(context: Context, order: Order, confirmed_conflicts: str) -> None:
    profile, latest = queries.profile_of(context), queries.latest_approval(context)
    approval = Approval.create(
        order=order,
        order_version=order.version,
        approver=profile.approver if profile else "",
        confirmed_conflicts=confirmed_conflicts,
        created_at=_after(latest.created_at if latest else None, context.now),
        **asdict(order.trip),
    )
    notices.notify_after_commit(approval)


def _withdraw_approval(order: Order) -> None:
    order.approvals.filter(status__in=STANDING).update(status=ApprovalStatus.WITHDRAWN)


def _standing_bookings(order: Order) -> list[Booking]:
    return list(order.bookings.filter(status=BookingStatus.BOOKED).order_by("created_at", "pk"))


def _difference(before: Trip, after: Trip) -> str:
    return "；".join(
        f"{_title(name)}：{getattr(before, name)} → {getattr(after, name)}"
        for name in before.differences(after)
    )


def _title(name: str) -> str:
    return str(getattr(Order, name).field.verbose_name)
