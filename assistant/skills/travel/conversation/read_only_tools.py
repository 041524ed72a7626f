"""The tools that only read."""

from dataclasses import replace

from assistant.language.marking import mark
from assistant.skill_protocol import Answer, Turn
from assistant.skills.travel.conversation.reader.references import Reference, reference_in
from assistant.skills.travel.conversation.reader.spending import Spending, spending_in
from assistant.skills.travel.conversation.state.exchange import Exchange
from assistant.skills.travel.conversation.steps import finding_orders
from assistant.skills.travel.conversation.wording.scope import Matter, Topic
from assistant.skills.travel.models import Booking
from assistant.skills.travel.records import policy, queries
from assistant.skills.travel.records.city_tiers import Tier
from assistant.skills.travel.records.statuses import BookingStatus, OrderStatus

MAX_BOOKINGS_LISTED = 20


def list_trips(turn: Turn, which: str = "", *, reference: Reference | None = None) -> Answer:
    """Show travel orders, by id, city, status or dates."""
    exchange = Exchange(turn, "list_trips")
    reference = reference or reference_in(which, exchange.today)
    is_one = reference.is_latest or reference.is_pointed_at or reference.asks_for_the_id
    found = (
        finding_orders.meant(exchange, reference) if is_one else finding_orders.fitting(exchange, reference)
    )
    if len(found) == 1:
        return exchange.aside("listed", exchange.voice.order(found[0]), order=found[0])
    shown = found[: finding_orders.MAX_LISTED]
    if shown:
        exchange.memory.listed, exchange.memory.focus = [order.pk for order in shown], ""
    return exchange.aside(
        "listed",
        exchange.voice.orders(shown, len(found), reference.singles_out),
        answers=exchange.voice.positions(len(shown)),
    )


def show_approval(turn: Turn, which: str = "", *, reference: Reference | None = None) -> Answer:
    """Show how far an order's approval is."""
    exchange = Exchange(turn, "show_approval")
    reference = reference or reference_in(which, exchange.today)
    # 通过了没有 asks for the status and does not choose by it.
    reference = replace(
        reference,
        statuses=tuple({OrderStatus.REJECTED} & {*reference.statuses} if reference.asks_why else ()),
    )
    approval = queries.approval_by_id(turn.context, reference.record_id) if reference.record_id else None
    if not approval and (reference.singles_out or exchange.memory.focus):
        found = finding_orders.meant(exchange, reference)
        if len(found) > 1 and reference.is_all:
            return list_trips(turn, reference=reference)
        if len(found) > 1:
            return finding_orders.ask_which(exchange, found, "show_approval")
        approval = found[0].approval if found else None
    elif not approval:
        approval = queries.latest_approval(turn.context)
    if not approval:
        return exchange.aside("listed", exchange.voice.no_approval())
    return exchange.aside("listed", exchange.voice.approval(approval), order=approval.order)


def list_bookings(turn: Turn, which: str = "", *, reference: Reference | None = None) -> Answer:
    """Show a trip's tickets and hotels."""
    exchange = Exchange(turn, "list_bookings")
    reference = reference or reference_in(which, exchange.today)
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


def travel_policy(turn: Turn, question: str = "", *, spending: Spending | None = None) -> Answer:
    """Tell the limits on hotels, seats and days."""
    exchange = Exchange(turn, "travel_policy")
    asked, work = spending or spending_in(question, mark(question, exchange.today)), exchange.memory.work
    city = asked.city or (work.destination if work else None)
    if city:
        exchange.memory.policy_city = city
        limits = [policy.look_up(turn.context, city)]
    else:
        profile = queries.profile_of(turn.context)
        limits = [policy.limits_for(tier, profile.rank if profile else "") for tier in Tier]
    wishes = {name: wish for name, wish in vars(asked).items() if name != "city"}
    checked = [(each, policy.check(each, **wishes)) for each in limits]
    wanted = ["max_days" if name == "days" else name for name, wish in wishes.items() if wish]
    return exchange.aside("info", exchange.voice.policy(city, checked, wanted))


def travel_profile(turn: Turn) -> Answer:
    """Tell the user's base city, rank and approver."""
    exchange = Exchange(turn, "travel_profile")
    return exchange.aside("info", exchange.voice.profile(queries.profile_of(turn.context)))


def explain_travel(turn: Turn, matter: Matter) -> Answer:
    """Explain how travel orders work."""
    exchange = Exchange(turn, "explain_travel")
    return exchange.aside("info", exchange.voice.explained(matter))


def decline_travel(turn: Turn, topic: Topic) -> Answer:
    """Decline a travel request that no tool covers."""
    exchange = Exchange(turn, "decline_travel")
    return exchange.aside("refused", exchange.voice.declined(topic) + exchange.voice.introduction())


def acknowledge_travel(turn: Turn) -> Answer:
    """Answer a thank-you about a trip."""
    exchange = Exchange(turn, "acknowledge_travel")
    memory, question = exchange.memory, exchange.question
    memory.postponed = exchange.postponed
    memory.question = question if question and question.step != "done" else None
    answers = exchange.voice.positions(len(memory.listed)) if memory.postponed else []
    if memory.question:
        answers = exchange.voice.answers(memory.question.act, "summary")
    return exchange.aside("info", exchange.voice.welcome(), answers=answers)


TOOLS = (
    acknowledge_travel,
    list_trips,
    show_approval,
    list_bookings,
    travel_policy,
    travel_profile,
    explain_travel,
    decline_travel,
)
