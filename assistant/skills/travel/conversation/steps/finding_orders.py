"""Which of the caller's orders some words mean."""

from typing import Any

from assistant.skill_protocol import Answer
from assistant.skills.travel.conversation.reader.references import Reference
from assistant.skills.travel.conversation.state.exchange import Exchange
from assistant.skills.travel.models import Approval, Booking, Order
from assistant.skills.travel.records import queries
from assistant.skills.travel.records.statuses import OrderStatus
from spaces.context import Context

MAX_LISTED = 10


def fitting(exchange: Exchange, reference: Reference) -> list[Order]:
    """The latest first. 上次的 is left to the caller, who knows which of them can be meant."""
    context, listed = exchange.context, exchange.memory.listed
    if reference.record_id:
        return list(filter(None, [_by_id(context, reference.record_id)]))
    if reference.position and (listed or reference.position > 0):
        chosen = (
            listed[-1:] if reference.position < 0 else listed[reference.position - 1 : reference.position]
        )
        return list(queries.find_orders(context).filter(pk__in=chosen))
    since, until = reference.period or (None, None)
    orders = list(queries.find_orders(context, statuses=reference.statuses, since=since, until=until))
    if not orders and reference.day_of_month:
        anytime = queries.find_orders(context, statuses=reference.statuses)
        orders = list(anytime.filter(departure_date__day=reference.day_of_month))
    if not orders and reference.statuses and reference.cities:
        # In 经费没批，北京那趟撤了 the status is not the order's.
        orders = list(queries.find_orders(context, since=since, until=until))
    if not (cities := set(reference.cities)):
        return orders
    between = [order for order in orders if {order.departure_city, order.destination} == cities]
    return between or [order for order in orders if order.destination in cities]


def meant(exchange: Exchange, reference: Reference, *, to_write: bool = False) -> list[Order]:
    """One order, unless the words leave it open."""
    orders, focus = fitting(exchange, reference), exchange.memory.focus
    is_open_ended = not reference.singles_out and not (to_write and reference.is_general)
    # Of two orders for 南京, 南京那个 is the one being talked about.
    is_the_same = reference.is_pointed_at and not (to_write or reference.is_latest or reference.position)
    if (is_open_ended or is_the_same) and not reference.is_all:
        orders = [order for order in orders if order.pk == focus] or orders
    is_latest = reference.is_latest or reference.position == -1
    if to_write and not (is_latest and orders and orders[0].pk == focus):
        orders = _writable(exchange, orders)
    return orders[:1] if is_latest else orders


def ask_which(exchange: Exchange, orders: list[Order], tool: str, **arguments: Any) -> Answer:
    """For no order, or several. The call is made again once the user has chosen."""
    if not orders:
        return exchange.aside("refused", exchange.voice.no_such_order())
    shown = orders[:MAX_LISTED]
    exchange.memory.listed = [order.pk for order in shown]
    exchange.memory.postponed = {"tool": tool, "arguments": arguments}
    voice = exchange.voice
    return exchange.answer(
        "need_fields", voice.which_order(shown, len(orders)), answers=voice.positions(len(shown))
    )


def is_open(exchange: Exchange, order: Order) -> bool:
    return order.status != OrderStatus.CANCELLED and order.return_date >= exchange.today


def _writable(exchange: Exchange, orders: list[Order]) -> list[Order]:
    """Trips to come, or else past ones that can still be withdrawn, or else all, for the refusal."""
    undecided = [order for order in orders if order.status in (OrderStatus.SUBMITTED, OrderStatus.REJECTED)]
    return [order for order in orders if is_open(exchange, order)] or undecided or orders


def _by_id(context: Context, record_id: str) -> Order | None:
    def as_one_of(prefix: str) -> str:
        return prefix + record_id if record_id.isdigit() else record_id

    if order := queries.order_by_id(context, as_one_of(Order.PREFIX)):
        return order
    record = (
        queries.approval_by_id(context, as_one_of(Approval.PREFIX))
        or queries.find_bookings(context, booking_id=as_one_of(Booking.PREFIX)).first()
    )
    return record.order if record else None
