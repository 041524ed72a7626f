"""What the rules and a model may ask the skill to change.

A model says cities, dates and orders in plain arguments, and the reader passes typed values by keyword. Only
`confirm_travel` writes, and only on the turn's own consent, so no call can stand in for a yes.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from assistant.skill_protocol import Answer, Turn
from assistant.skills.travel.conversation import read_only_tools
from assistant.skills.travel.conversation.reader.references import Reference, reference_in
from assistant.skills.travel.conversation.reader.trip_dates import Dates, dates_in
from assistant.skills.travel.conversation.state.draft import Draft, Field
from assistant.skills.travel.conversation.state.exchange import Exchange, draft_of
from assistant.skills.travel.conversation.steps import confirming, drafting, finding_orders
from assistant.skills.travel.conversation.steps.drafting import Said
from assistant.skills.travel.conversation.wording.scope import Topic
from assistant.skills.travel.models import Order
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
    departure_date: str = "",
    return_date: str = "",
    *,
    when: Dates | None = None,
    cities_taken_back: Sequence[str] = (),
    adds_purpose: bool = False,
    added_city: str = "",
) -> Answer:
    """Start, fill in or correct an application for a business trip.

    Args:
        dates: The user's words, if you cannot work out the days
        withdrawn: Called wrong, with no new value
        departure_date: YYYY-MM-DD
        return_date: YYYY-MM-DD
    """
    exchange = Exchange(turn, "apply_for_trip")
    when = when or dates_in(dates, departure_date, return_date, exchange.today)
    said = Said(
        departure_city, destination, purpose, withdrawn, when, cities_taken_back, adds_purpose, added_city
    )
    return _apply(exchange, said, is_another, exchange.voice.declined(also_asked) if also_asked else "")


def _apply(exchange: Exchange, said: Said, is_another: bool = False, note: str = "") -> Answer:
    memory = exchange.memory
    if memory.work and (memory.change or is_another):
        note = exchange.voice.replaced(memory.work, memory.changing) + note
        memory.forget_change()
    if exchange.dropped and "submit" in exchange.turn.consent.asks_for:
        memory.draft = exchange.dropped
    elif is_another or not memory.draft:
        profile = queries.profile_of(exchange.context)
        memory.draft, memory.asked = Draft(departure_city=(profile and profile.base_city) or None), []
        exchange.draft_before = None
        if said.when and not said.destination:
            said = replace(said, destination=exchange.policy_city)
    memory.draft, doubts = drafting.revised(memory.draft, said, memory.asked, exchange.today)
    return confirming.submit(exchange, doubts, note)


def change_trip(
    turn: Turn,
    which: str = "",
    departure_city: str = "",
    destination: str = "",
    dates: str = "",
    purpose: str = "",
    withdrawn: Sequence[Field] = (),
    departure_date: str = "",
    return_date: str = "",
    *,
    reference: Reference | None = None,
    when: Dates | None = None,
    cities_taken_back: Sequence[str] = (),
    adds_purpose: bool = False,
    added_city: str = "",
) -> Answer:
    """Prepare a change to a submitted travel order. The values are as in apply_for_trip."""
    exchange = Exchange(turn, "change_trip")
    memory, reference = exchange.memory, reference or reference_in(which, exchange.today)
    when = when or dates_in(dates, departure_date, return_date, exchange.today)
    said = Said(
        departure_city, destination, purpose, withdrawn, when, cities_taken_back, adds_purpose, added_city
    )
    reference, said = _order_and_news(exchange, reference, said)
    found = finding_orders.meant(exchange, reference, to_write=True)
    if memory.draft and not reference.record_id:
        is_the_draft = not _any_open(exchange, found) and memory.draft.destination in reference.cities
        if is_the_draft or not reference.singles_out or reference.is_just_said:
            return _apply(exchange, said)
    if not found and not reference.record_id and destination and when and purpose:
        # 不去南昌了，改去赣州… changes a plan that was never an order.
        return _apply(exchange, said)
    if len(found) != 1:
        arguments = vars(said) | {"when": when.as_json()}
        return finding_orders.ask_which(exchange, found, "change_trip", **arguments)
    order = found[0]
    if not memory.change or memory.changing != order.pk:
        memory.change, memory.changing, memory.asked = draft_of(order.trip), order.pk, []
    is_untouched = not any(vars(said).values()) and memory.change == draft_of(order.trip)
    # An order keeps its dates until new ones are given, since 晚一天回 counts from them.
    wrong_dates = [name for name in said.withdrawn if name.endswith("date")]
    said = replace(said, withdrawn=[name for name in said.withdrawn if name not in wrong_dates])
    memory.change, doubts = drafting.revised(memory.change, said, memory.asked, exchange.today)
    is_whole = not (doubts or drafting.missing_from(memory.change))
    if (is_untouched or wrong_dates) and is_whole and finding_orders.is_open(exchange, order):
        memory.asked = wrong_dates
        return exchange.answer(
            "need_fields",
            exchange.voice.what_to_change(order, drafting.trip_of(memory.change), bool(wrong_dates)),
            order=order,
            answers=exchange.voice.likely_changes(),
        )
    return confirming.modify(exchange, order, doubts)


def _any_open(exchange: Exchange, orders: Sequence[Order]) -> bool:
    """A city names the draft before it names an order that is past or cancelled."""
    return any(finding_orders.is_open(exchange, order) for order in orders)


def _order_and_news(exchange: Exchange, reference: Reference, said: Said) -> tuple[Reference, Said]:
    """Which city names the order, and which is new, shows in the orders that there are."""
    memory, old = exchange.memory, said.cities_taken_back
    is_all_the_news = reference.is_unsure and not (reference.is_pointed_at or any(vars(said).values()))
    is_replacing = old or (memory.focus and is_all_the_news)
    is_new_city = is_replacing and reference.cities and not (said.destination or said.departure_city)
    if is_new_city and not queries.destinations_among(exchange.context, reference.cities):
        reference, said = replace(reference, cities=()), replace(said, destination=reference.cities[-1])
    if reference.singles_out:
        return reference, said
    if memory.changing or memory.draft:
        return replace(reference, record_id=memory.changing), said
    # 不去北京了，改南京 and 北京晚一天回 name their order by a city too.
    cities = old or ([said.destination] if said.destination and said.when and not memory.focus else [])
    return replace(reference, cities=queries.destinations_among(exchange.context, cities)), said


def cancel_trip(turn: Turn, which: str = "", *, reference: Reference | None = None) -> Answer:
    """Ask whether to cancel a travel order."""
    exchange = Exchange(turn, "cancel_trip")
    reference, draft = reference or reference_in(which, exchange.today), exchange.memory.draft
    found = finding_orders.meant(exchange, reference, to_write=True)
    names_a_past_one = found and (reference.record_id or reference.period)
    is_an_order = names_a_past_one or _any_open(exchange, found)
    if draft and not is_an_order and draft.destination in reference.cities:
        return hold_travel(turn, discard=True)
    means_each = reference.is_all or not reference.is_unsure
    if means_each and 1 < len(found) == len(set(reference.cities)) == len(
        {order.destination for order in found}
    ):
        # Each city names one order, and each order gets its own question.
        exchange.memory.queued += [f"取消 {order.pk}" for order in found[1:]]
        found = found[:1]
    if len(found) != 1:
        return finding_orders.ask_which(exchange, found, "cancel_trip")
    return confirming.cancel(exchange, found[0])


def cancel_bookings(turn: Turn, which: str = "", *, reference: Reference | None = None) -> Answer:
    """Ask whether to cancel a trip's tickets or hotel, such as 北京那趟的酒店."""
    exchange = Exchange(turn, "cancel_bookings")
    reference = replace(reference or reference_in(which, exchange.today), statuses=())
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


def choose_trip(turn: Turn, which: str, *, reference: Reference | None = None) -> Answer:
    """Pick one of the travel orders just listed."""
    exchange = Exchange(turn, "choose_trip")
    reference = reference or reference_in(which, exchange.today)
    if not (call := exchange.postponed):
        return read_only_tools.list_trips(turn, reference=reference)
    fitting = finding_orders.fitting(exchange, reference)
    found = [order for order in fitting if reference.record_id or order.pk in exchange.memory.listed]
    found = found[:1] if reference.is_latest else found
    if len(found) != 1 or not reference.singles_out:
        offered = queries.find_orders(turn.context).in_bulk(exchange.memory.listed)
        again = found or [offered[order_id] for order_id in exchange.memory.listed]
        return finding_orders.ask_which(exchange, again, call["tool"], **call["arguments"])
    arguments: dict[str, Any] = dict(call["arguments"])
    if "when" in arguments:
        arguments["when"] = Dates.from_json(arguments["when"])
    return TOOLS[call["tool"]](turn, which=found[0].pk + arguments.pop("kinds", ""), **arguments)


def confirm_travel(turn: Turn) -> Answer:
    """The user says yes to the question about a trip."""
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
    """The user says no or not yet about a trip. With `discard` they give up the draft."""
    exchange = Exchange(turn, "hold_travel")
    memory, voice, question = exchange.memory, exchange.voice, exchange.question
    order_id = question.order_id if question else memory.changing
    order = queries.order_by_id(turn.context, order_id) if order_id else None
    if question and question.act == "cancel_bookings":
        return exchange.aside("info", voice.bookings_kept())
    if exchange.postponed or not memory.work or (question and question.act == "cancel"):
        return exchange.aside("unchanged", voice.left_alone(order), order=order)
    if not discard:
        needed = voice.need(memory.work, memory.asked) if memory.asked else ""
        return exchange.answer(
            "info", voice.held(memory.changing), needed, order=order, answers=voice.ways_on()
        )
    if memory.change:
        memory.forget_change()
        return exchange.aside("unchanged", voice.left_alone(order), order=order)
    memory.dropped, memory.draft, memory.asked = memory.draft, None, []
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
