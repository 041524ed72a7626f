"""Entering the bookings of an approved order, and cancelling them. Both can be repeated safely."""

import logging
from collections.abc import Collection, Sequence
from datetime import datetime
from decimal import Decimal
from functools import partial

from django.db import connection, transaction
from django.db.models import Q

from assistant.skills.travel.models import Booking
from assistant.skills.travel.records import queries
from assistant.skills.travel.records.officials import CANCEL_BOOKINGS, ENTER_BOOKINGS, Official
from assistant.skills.travel.records.refusals import Invalid, NotAllowed, NotFound, WrongState
from assistant.skills.travel.records.statuses import LIVE, Action, BookingKind, BookingStatus, OrderStatus
from assistant.skills.travel.records.transitions import locked_order, note
from spaces.context import Context

logger = logging.getLogger(__name__)

UNSETTLED = Q(status=BookingStatus.BOOKED) & (
    Q(cancel_requested_at__isnull=False) | ~Q(order__status__in=LIVE)
)
"""Bookings that still stand although their cancelling was asked for, or their trip is off."""


def enter(
    official: Official,
    order_id: str,
    now: datetime,
    *,
    kind: str,
    reference: str,
    description: str,
    amount: Decimal | None = None,
) -> tuple[Booking, bool]:
    """The booking, and whether it is new."""
    if not official.may(ENTER_BOOKINGS):
        raise NotAllowed("你没有登记预订的权限。")
    with locked_order(queries.standard_id(order_id)) as order:
        if order.user == official.user:
            raise NotAllowed("不能为自己的差旅单登记预订。")
        if existing := order.bookings.filter(kind=kind, reference=reference).first():
            if (existing.description, existing.amount) != (description, amount):
                raise Invalid("reference", f"这个订单号已登记为 {existing}，内容或金额与这次的不同。")
            return existing, False
        if order.status != OrderStatus.APPROVED:
            raise WrongState(order, f"差旅单 {order} {order.get_status_display()}，审批通过的才能登记预订。")
        booking = Booking.create(
            order=order,
            kind=kind,
            reference=reference,
            description=description,
            amount=amount,
            created_at=now,
        )
        note(order, Action.BOOK, official.user, now, _label(booking))
        return booking, True


def cancel_bookings(context: Context, booking_ids: Collection[str]) -> list[Booking]:
    """The caller's bookings as they are afterwards: see `is_cancelled` of each.

    Call it before the turn's `writes.begin()`. Inside a transaction the service is asked only after the
    commit, so tickets come back as not yet cancelled.
    """
    wanted = set(map(queries.standard_id, booking_ids))
    bookings = list(queries.find_bookings(context).filter(pk__in=wanted))
    if len(bookings) < len(wanted):
        raise NotFound("没有找到这条预订。")
    return _cancel(bookings, context.caller.user, context.now)


def cancel_for_staff(
    official: Official, booking: Booking, now: datetime, *, is_done_by_hand: bool
) -> Booking:
    if not official.may(CANCEL_BOOKINGS):
        raise NotAllowed("你没有取消预订的权限。")
    if is_done_by_hand:
        _store(booking, official.user, now, failure="")
        return booking
    return _cancel([booking], official.user, now)[0]


def _cancel(bookings: list[Booking], actor: str, now: datetime) -> list[Booking]:
    for booking in bookings:
        # Stored first, so that staff see the wish even if this process dies while it waits.
        _store(booking, actor, now, "" if booking.kind == BookingKind.HOTEL else "还没有收到订票服务的答复")
    ask = partial(_ask_the_service, [booking for booking in bookings if not booking.is_cancelled], actor, now)
    if _is_in_a_transaction():
        transaction.on_commit(ask, robust=True)
    else:
        ask()
    return bookings


def _is_in_a_transaction() -> bool:
    """Django marks the one that wraps a test, as it does for `atomic(durable=True)`."""
    return any(not getattr(block, "_from_testcase", False) for block in connection.atomic_blocks)


def _ask_the_service(tickets: Sequence[Booking], actor: str, now: datetime) -> None:
    from assistant.skills.travel.records import booking_service  # its HTTP client is slow to load

    for ticket, failure in zip(tickets, booking_service.cancel_each(tickets), strict=True):
        if failure:
            logger.warning("Booking %s is not cancelled: %s", ticket, failure)
        _store(ticket, actor, now, failure)


def _store(booking: Booking, actor: str, now: datetime, failure: str) -> None:
    with locked_order(booking.order_id) as order:
        booking.refresh_from_db()
        if booking.is_cancelled:
            return
        booking.cancel_requested_at = booking.cancel_requested_at or now
        booking.cancel_failure = failure
        if not failure:
            booking.status, booking.cancelled_at = BookingStatus.CANCELLED, now
            note(order, Action.UNBOOK, actor, now, _label(booking))
        booking.save()


def _label(booking: Booking) -> str:
    return f"{booking} {booking.get_kind_display()}：{booking.description}"
