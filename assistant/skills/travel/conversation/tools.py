"""What the rules and a model may ask the skill to change.

Cities, dates and orders arrive in the user's own words, and code reads them. Only `confirm_travel` writes,
and it judges the user's message itself, so no call can stand in for a yes.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.skill_protocol import Answer, Turn
from assistant.skills.travel.conversation import confirming, drafting, finding_orders, read_only_tools
from assistant.skills.travel.conversation.drafting import Words
from assistant.skills.travel.conversation.exchange import Exchange, draft_of
from assistant.skills.travel.reader import Draft, Field, Topic
from assistant.skills.travel.reader.references import reference_in
from assistant.skills.travel.records import queries


def apply_for_trip(
    turn: Turn,
    departure_city: str = "",
    destination: str = "",
    dates: str = "",
    purpose: str = "",
    withdrawn: Sequence[Field] = (),
    is_another: bool = False,
    also_asked: Topic | None = None,
) -> Answer:
    """Start an application for a business trip, or add to or correct the one in progress. It submits nothing.

    Args:
        departure_city: As the user said it.
        destination: As the user said it.
        dates: The user's own words on when and how long, such as 下周三出发，周五回.
        purpose: As the user said it.
        withdrawn: What the user called wrong without giving a new value.
        is_another: True to drop the application in progress and start another.
        also_asked: What else the message asked for that the skill does not do.
    """
    exchange = Exchange(turn, "apply_for_trip")
    memory = exchange.memory
    if memory.change:
        memory.forget_change()
    if is_another or not memory.draft:
        profile = queries.profile_of(turn.context)
        memory.draft, memory.asked = Draft(departure_city=(profile and profile.base_city) or None), []
    said = Words(departure_city, destination, dates, purpose, withdrawn)
    memory.draft, doubts = drafting.revised(memory.draft, said, memory.asked, exchange.today)
    return confirming.submit(exchange, doubts, exchange.voice.declined(also_asked) if also_asked else "")


def change_trip(
    turn: Turn,
    which: str = "",
    departure_city: str = "",
    destination: str = "",
    dates: str = "",
    purpose: str = "",
    withdrawn: Sequence[Field] = (),
) -> Answer:
    """Prepare a change to a travel order that was already submitted. It changes nothing yet.

    Args:
        which: The user's words for the order, such as 北京那趟. Empty for the one being talked about.
        departure_city: The new one, as the user said it.
        destination: The new one, as the user said it.
        dates: The user's words for the new dates, such as 晚一天回.
        purpose: The new one, as the user said it.
        withdrawn: What the user called wrong without giving a new value.
    """
    exchange = Exchange(turn, "change_trip")
    memory, reference = exchange.memory, reference_in(which, exchange.today)
    said = Words(departure_city, destination, dates, purpose, withdrawn)
    if memory.changing and not reference.singles_out:
        reference = replace(reference, record_id=memory.changing)
    found = finding_orders.meant(exchange, reference, to_write=True)
    if memory.draft and not reference.record_id:
        is_the_draft = not found and memory.draft.destination in reference.cities
        if is_the_draft or not reference.singles_out or reference.is_just_said:
            return apply_for_trip(turn, **vars(said))
    if not found and not reference.record_id and destination and dates and purpose:
        # 不去南昌了，改去赣州… changes a plan that was never an order.
        return apply_for_trip(turn, **vars(said))
    if len(found) != 1:
        return finding_orders.ask_which(exchange, found, "change_trip", **vars(said))
    order = found[0]
    if not memory.change or memory.changing != order.pk:
        memory.change, memory.changing, memory.asked = draft_of(order.trip), order.pk, []
    is_untouched = not any(vars(said).values()) and memory.change == draft_of(order.trip)
    if is_untouched and finding_orders.is_open(exchange, order):
        return exchange.answer("need_fields", exchange.voice.what_to_change(order), order=order)
    memory.change, doubts = drafting.revised(memory.change, said, memory.asked, exchange.today)
    return confirming.modify(exchange, order, doubts)


def cancel_trip(turn: Turn, which: str = "") -> Answer:
    """Prepare the cancelling of a travel order. It cancels nothing yet.

    Args:
        which: The user's words for the order. Empty for the one being talked about.
    """
    exchange = Exchange(turn, "cancel_trip")
    reference, draft = reference_in(which, exchange.today), exchange.memory.draft
    found = finding_orders.meant(exchange, reference, to_write=True)
    if not found and draft and draft.destination in reference.cities:
        return hold_travel(turn, discard=True)
    if 1 < len(found) == len(set(reference.cities)) == len({order.destination for order in found}):
        # Each city names one order, and each order gets its own question.
        exchange.memory.queued += [f"取消 {order.pk}" for order in found[1:]]
        found = found[:1]
    if len(found) != 1:
        return finding_orders.ask_which(exchange, found, "cancel_trip")
    return confirming.cancel(exchange, found[0])


def cancel_bookings(turn: Turn, which: str = "") -> Answer:
    """Prepare the cancelling of flights, trains or hotels that were booked. It cancels nothing yet.

    Args:
        which: The user's words for the bookings, such as 北京那趟的酒店.
    """
    exchange = Exchange(turn, "cancel_bookings")
    reference = replace(reference_in(which, exchange.today), statuses=())
    found = read_only_tools.bookings_meant(
        exchange, reference, in_focus=not reference.is_all or reference.is_pointed_at
    )
    standing = [booking for booking in found if not booking.is_cancelled]
    if not standing:
        return exchange.aside("info", exchange.voice.nothing_to_unbook(found))
    owners = list({booking.order_id: booking.order for booking in standing}.values())
    if len(owners) > 1:
        return finding_orders.ask_which(
            exchange, owners, "cancel_bookings", kinds=exchange.voice.kinds(reference.kinds)
        )
    return confirming.ask_about_bookings(exchange, standing)


def choose_trip(turn: Turn, which: str) -> Answer:
    """The user picks one of the travel orders just listed.

    Args:
        which: The user's words, such as 第二个.
    """
    exchange = Exchange(turn, "choose_trip")
    if not (call := exchange.postponed):
        return read_only_tools.list_trips(turn, which)
    fitting = finding_orders.fitting(exchange, reference := reference_in(which, exchange.today))
    found = [order for order in fitting if reference.record_id or order.pk in exchange.memory.listed]
    found = found[:1] if reference.is_latest else found
    if len(found) != 1 or not reference.singles_out:
        offered = queries.find_orders(turn.context).in_bulk(exchange.memory.listed)
        again = found or [offered[order_id] for order_id in exchange.memory.listed]
        return finding_orders.ask_which(exchange, again, call["tool"], **call["arguments"])
    arguments = dict(call["arguments"])
    return TOOLS[call["tool"]](turn, which=found[0].pk + arguments.pop("kinds", ""), **arguments)


def confirm_travel(turn: Turn) -> Answer:
    """The user says a plain yes to the question about a trip that was just asked, and nothing else."""
    exchange = Exchange(turn, "confirm_travel")
    memory, question, yes = exchange.memory, exchange.question, confirming.granted(exchange)
    if question and question.act == "cancel_bookings":
        return confirming.cancel_bookings(exchange, question, yes)
    if yes:
        turn.writes.begin()
    order_id = question.order_id if question else memory.changing
    order = queries.order_by_id(turn.context, order_id) if order_id else None
    if order and question and question.step == "done":
        return confirming.duplicate(exchange, order)
    if order and question and question.act == "cancel":
        return confirming.cancel(exchange, order, yes)
    if order:
        return confirming.modify(exchange, order, yes=yes)
    if memory.draft:
        return confirming.submit(exchange, yes=yes)
    return exchange.answer("info", exchange.voice.nothing_to_confirm())


def hold_travel(turn: Turn, discard: bool = False) -> Answer:
    """The user says no or not yet to a question about a trip, or gives up what was being filled in.

    Args:
        discard: True to throw the unsubmitted application or change away, false to keep it for later.
    """
    exchange = Exchange(turn, "hold_travel")
    memory, voice, question = exchange.memory, exchange.voice, exchange.question
    order_id = question.order_id if question else memory.changing
    order = queries.order_by_id(turn.context, order_id) if order_id else None
    if question and question.act == "cancel_bookings":
        return exchange.aside("info", voice.bookings_kept())
    if exchange.postponed or not memory.work or (question and question.act == "cancel"):
        return exchange.aside("unchanged", voice.left_alone(order), order=order)
    if not discard:
        return exchange.answer("info", voice.held(memory.changing), order=order)
    if memory.change:
        memory.forget_change()
        return exchange.aside("unchanged", voice.left_alone(order), order=order)
    memory.draft, memory.asked = None, []
    return exchange.answer("info", voice.dropped())


def unavailable(turn: Turn) -> Answer:
    exchange = Exchange(turn, "")
    return exchange.answer("refused", exchange.voice.unavailable())


_CHANGING = (
    apply_for_trip,
    change_trip,
    cancel_trip,
    cancel_bookings,
    choose_trip,
    confirm_travel,
    hold_travel,
)
TOOLS: dict[str, Callable[..., Answer]] = {
    tool.__name__: tool for tool in (*_CHANGING, *read_only_tools.TOOLS)
}
