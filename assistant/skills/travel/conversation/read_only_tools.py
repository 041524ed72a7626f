"""The tools that only read."""

from dataclasses import replace

from assistant.skill_protocol import Answer, Turn
from assistant.skills.travel.conversation import finding_orders
from assistant.skills.travel.conversation.exchange import Exchange
from assistant.skills.travel.models import Booking
from assistant.skills.travel.reader import Matter, Topic
from assistant.skills.travel.reader.references import Reference, reference_in
from assistant.skills.travel.reader.spending import spending_in
from assistant.skills.travel.records import policy, queries
from assistant.skills.travel.records.city_tiers import Tier
from assistant.skills.travel.records.statuses import BookingStatus, OrderStatus
from assistant.skills.travel.records.travel_classes import FlightCabin, TrainSeat

MAX_BOOKINGS_LISTED = 20


def list_trips(turn: Turn, which: str = "") -> Answer:
    """Show the user's own travel orders, or one of them.

    Args:
        which: The user's words for an id, a city, a status or dates. Empty for all.
    """
    exchange = Exchange(turn, "list_trips")
    reference = reference_in(which, exchange.today)
    is_one = reference.is_latest or reference.is_pointed_at
    found = (
        finding_orders.meant(exchange, reference) if is_one else finding_orders.fitting(exchange, reference)
    )
    if len(found) == 1:
        return exchange.aside("listed", exchange.voice.order(found[0]), order=found[0])
    shown = found[: finding_orders.MAX_LISTED]
    if shown:
        exchange.memory.listed, exchange.memory.focus = [order.pk for order in shown], ""
    return exchange.aside("listed", exchange.voice.orders(shown, len(found), reference.singles_out))


def show_approval(turn: Turn, which: str = "") -> Answer:
    """Show how far the approval of a travel order has got.

    Args:
        which: The user's words for the order or the approval. Empty for the latest.
    """
    exchange = Exchange(turn, "show_approval")
    reference = reference_in(which, exchange.today)
    # 通过了没有 asks for the status and does not choose by it.
    reference = replace(
        reference, statuses=tuple({OrderStatus.REJECTED} & {*reference.statuses} if "为" in which else ())
    )
    approval = queries.approval_by_id(turn.context, reference.record_id) if reference.record_id else None
    if not approval and (reference.singles_out or exchange.memory.focus):
        found = finding_orders.meant(exchange, reference)
        if len(found) > 1:
            return finding_orders.ask_which(exchange, found, "show_approval")
        approval = found[0].approval if found else None
    elif not approval:
        approval = queries.latest_approval(turn.context)
    if not approval:
        return exchange.aside("listed", exchange.voice.no_approval())
    return exchange.aside("listed", exchange.voice.approval(approval), order=approval.order)


def list_bookings(turn: Turn, which: str = "") -> Answer:
    """Show the flights, trains and hotels that were booked for the user's trips.

    Args:
        which: The user's words for an id, an order, a kind or a status. Empty for all.
    """
    exchange = Exchange(turn, "list_bookings")
    reference = reference_in(which, exchange.today)
    found = bookings_meant(exchange, replace(reference, statuses=()), in_focus=reference.is_pointed_at)
    if reference.booking_status:
        found = [booking for booking in found if booking.status == BookingStatus(reference.booking_status)]
    order = found[0].order if len({booking.order_id for booking in found}) == 1 else None
    return exchange.aside(
        "listed", exchange.voice.bookings(found[-MAX_BOOKINGS_LISTED:], len(found)), order=order
    )


def bookings_meant(exchange: Exchange, reference: Reference, *, in_focus: bool) -> list[Booking]:
    found = list(queries.find_bookings(exchange.context))
    if named := [
        each for each in found if reference.record_id in (each.pk, each.pk.removeprefix(each.PREFIX))
    ]:
        return named
    if reference.singles_out or in_focus:
        orders = {order.pk for order in finding_orders.meant(exchange, replace(reference, is_all=False))}
        found = [booking for booking in found if booking.order_id in orders]
    return [booking for booking in found if not reference.kinds or booking.kind in reference.kinds]


def travel_policy(turn: Turn, question: str = "") -> Answer:
    """Tell the limits on hotels, seats and days that hold for the user, and check a wish against them.

    Args:
        question: The user's words, with any city, price, seat or length.
    """
    exchange = Exchange(turn, "travel_policy")
    asked, work = spending_in(question), exchange.memory.work
    city = next(reversed(asked.cities), work.destination if work else None)
    if city:
        limits = [policy.look_up(turn.context, city)]
    else:
        profile = queries.profile_of(turn.context)
        limits = [policy.limits_for(tier, profile.rank if profile else "") for tier in Tier]
    seat = next((each for each in reversed(TrainSeat) if str(each.label) in question), None)
    cabin = next((each for each in reversed(FlightCabin) if str(each.label) in question), None)
    wishes = {
        "days": asked.days,
        "hotel_per_night": asked.hotel_per_night,
        "train_seat": seat,
        "flight_cabin": cabin,
    }
    checked = [
        (
            each,
            policy.check(
                each,
                days=asked.days,
                hotel_per_night=asked.hotel_per_night,
                train_seat=seat,
                flight_cabin=cabin,
            ),
        )
        for each in limits
    ]
    wanted = ["max_days" if name == "days" else name for name, wish in wishes.items() if wish]
    return exchange.aside("info", exchange.voice.policy(city, checked, wanted))


def travel_profile(turn: Turn) -> Answer:
    """Tell the user's base city, rank, contact and approver for trips."""
    exchange = Exchange(turn, "travel_profile")
    return exchange.aside("info", exchange.voice.profile(queries.profile_of(turn.context)))


def explain_travel(turn: Turn, matter: Matter) -> Answer:
    """Explain how to apply, what the purpose is for, whether an order can be changed, or how it is approved.

    Args:
        matter: What was asked about.
    """
    exchange = Exchange(turn, "explain_travel")
    return exchange.aside("info", exchange.voice.explained(matter))


def decline_travel(turn: Turn, topic: Topic) -> Answer:
    """Decline to buy tickets or rooms, plan a trip, handle expenses, approve, or act for somebody else.

    Args:
        topic: What was asked for.
    """
    exchange = Exchange(turn, "decline_travel")
    return exchange.aside("refused", exchange.voice.declined(topic) + exchange.voice.introduction())


TOOLS = (
    list_trips,
    show_approval,
    list_bookings,
    travel_policy,
    travel_profile,
    explain_travel,
    decline_travel,
)
