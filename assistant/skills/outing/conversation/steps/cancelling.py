"""Cancels booked stops, after a yes to the question that listed exactly those."""

from collections.abc import Sequence

from assistant.language.consent import LAST, position_in
from assistant.skill_protocol import Answer
from assistant.skills.outing.conversation.reader.frames import Reference
from assistant.skills.outing.conversation.reader.names import stops_meant
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.conversation.state.memory import Memory
from assistant.skills.outing.conversation.state.request import Request
from assistant.skills.outing.conversation.steps.booked_outings import (
    MOST_LISTED,
    Outings,
    called_off,
    held,
    leave_as_it_is,
    to_come,
)
from assistant.skills.outing.conversation.wording import bookings as wording
from assistant.skills.outing.conversation.wording import buttons, questions
from assistant.skills.outing.models import Booking
from assistant.skills.outing.records import bookings
from assistant.skills.outing.records.book_plan import stop_of


def cancel(exchange: Exchange, said: Reference, stop: str, gives_up: bool = False) -> Answer:
    memory, outings = exchange.memory, to_come(exchange)
    is_a_draft = memory.stage not in ("", "booked")
    if is_a_draft and (gives_up or not outings):
        exchange.memory, exchange.is_a_prompt = Memory(given_up=memory), False
        return exchange.answer("cancelled", questions.GIVEN_UP, actions=[buttons.GO_ON])
    if not outings:
        return exchange.answer(
            "details", called_off(exchange), wording.NOTHING_HELD, actions=buttons.EXAMPLES, booked=[]
        )
    # A model may name the stop again with the user's yes.
    is_agreed = "cancel" in exchange.turn.consent.agrees_to
    names_any = stop or said.kept or said.days or said.records or said.number
    if exchange.asked == "cancel" and (is_agreed or not names_any):
        return _answered(exchange, outings, said.is_all)
    if (
        said.is_the_command
        and len(outings) == 1
        and not exchange.asked
        and "cancel" in exchange.turn.consent.asks_for
    ):
        return _release(exchange, outings, _all_of(outings))

    # After a list of outings, 第二个 is one of them and 第二站 one of its stops.
    is_listed = len(memory.outings) > 1 and "站" not in stop
    if (
        number := (said.number or position_in(stop))
        if is_listed or (exchange.asked == "which" and not stop)
        else None
    ):
        keys, stop = memory.outings[-1:] if number == LAST else memory.outings[number - 1 : number], ""
        meant = {key: outings[key] for key in keys if key in outings}
    else:
        meant = _meant(exchange, said, outings)
        stop = stop or (
            f"第{said.number}站" if said.number and said.number != LAST and len(meant) == 1 else ""
        )
    if meant and (words := stop or said.kept):
        named = [each for own in meant.values() for each in stops_named(exchange, own, words)]
        if not named:
            return _ask_which_stop(exchange, _all_of(meant))
        added_to = memory.in_question if stop and said.is_added and exchange.asked == "cancel" else []
        named += [each for each in _all_of(meant) if each.confirmation in added_to]
        chosen = {
            key: [each for each in own if (each in named) == bool(stop)]
            for key, own in meant.items()
            if any(each in named for each in own)
        }
        if not (meant := {key: own for key, own in chosen.items() if own}):
            return leave_as_it_is(exchange, "wait")
    if meant and (len(meant) == 1 or said.is_all):
        return ask(exchange, _all_of(meant))
    return _ask_which(exchange, meant, outings)


def ask(exchange: Exchange, chosen: Sequence[Booking], replanned: Request | None = None) -> Answer:
    """`replanned` is what to plan in their place."""
    memory, keys = exchange.memory, list(dict.fromkeys(each.outing.key for each in chosen))
    memory.awaits, memory.outings, memory.replanned = "cancel", keys, replanned
    memory.in_question = [each.confirmation for each in chosen]
    outings = to_come(exchange)
    left = [each for key in keys for each in outings.get(key, ()) if each not in chosen]
    singly = [buttons.ONLY + each.name for each in chosen if len(chosen) > 1 and len(keys) == 1]
    return exchange.answer(
        "confirm",
        wording.about_to_cancel(chosen, exchange.context.now.date()),
        wording.kept(left),
        actions=[buttons.YES_CANCEL, buttons.KEEP, *singly * (not replanned)],
        booked=chosen,
    )


def stops_named(exchange: Exchange, own: Sequence[Booking], words: str) -> list[Booking]:
    venues = stops_meant(words, [stop_of(exchange.context, each).venue for each in own])
    return [each for each in own if each.venue_code in {venue.id for venue in venues}]


def _ask_which_stop(exchange: Exchange, own: list[Booking]) -> Answer:
    exchange.is_a_prompt = False
    actions = [*dict.fromkeys(buttons.ONLY + each.name for each in own), buttons.KEEP]
    return exchange.answer("need_fields", wording.NO_SUCH_STOP, actions=actions, booked=own)


def _answered(exchange: Exchange, outings: Outings, wants_all: bool) -> Answer:
    memory = exchange.memory
    whole = [each for key in memory.outings for each in outings.get(key, ())]
    shown = [each for each in whole if each.confirmation in memory.in_question]
    if not shown:
        return exchange.answer("details", called_off(exchange), wording.GONE, booked=[])
    if wants_all and shown != whole:
        return ask(exchange, whole)
    if "cancel" not in exchange.turn.consent.agrees_to:
        return ask(exchange, shown, memory.replanned)
    return _release(exchange, outings, shown, memory.replanned)


def _release(
    exchange: Exchange, outings: Outings, chosen: list[Booking], replanned: Request | None = None
) -> Answer:
    context, memory = exchange.context, exchange.memory
    exchange.turn.writes.begin()
    released = [gone for each in chosen if (gone := bookings.cancel(context, each.confirmation))]
    memory.outings, memory.in_question, memory.replanned = [], [], None
    if memory.stage == "booked" and not held(exchange):
        exchange.memory = Memory(request=replanned, stage="stuck") if replanned else memory.ended()
    exchange.is_a_prompt = False
    exchange.say(wording.cancelled(released, context.now.date()) if released else wording.GONE)
    keys = dict.fromkeys(each.outing.key for each in chosen)
    left = [each for key in keys for each in outings[key] if each not in chosen]
    is_a_draft = exchange.memory.stage not in ("", "booked")
    return exchange.answer(
        "cancelled",
        wording.kept(left) + wording.REPLAN * bool(replanned),
        actions=[buttons.GO_ON if is_a_draft else buttons.LIST],
        booked=left,
    )


def _meant(exchange: Exchange, said: Reference, outings: Outings) -> Outings:
    def fits(booking: Booking) -> bool:
        numbers = (booking.confirmation, booking.outing_id)
        return (not said.records or any(each.endswith(tuple(said.records)) for each in numbers)) and (
            not said.days or said.days[0] <= wording.day_of(booking) <= said.days[1]
        )

    memory = exchange.memory
    meant = {key: fitting for key, own in outings.items() if (fitting := list(filter(fits, own)))}
    in_hand = memory.outings[0] if exchange.asked and len(memory.outings) == 1 else memory.key
    is_in_hand = in_hand in meant and not (said.is_all or said.is_the_command)
    return {in_hand: meant[in_hand]} if is_in_hand else meant


def _ask_which(exchange: Exchange, meant: Outings, outings: Outings) -> Answer:
    offered, today = dict(list((meant or outings).items())[:MOST_LISTED]), exchange.context.now.date()
    exchange.memory.awaits, exchange.memory.outings = "which", list(offered)
    return exchange.answer(
        "need_fields",
        "" if meant else wording.NO_SUCH_OUTING,
        wording.which(list(offered.values()), today),
        actions=[buttons.KEEP],
        choices=[wording.label(each, today) for each in offered.values()],
    )


def _all_of(outings: Outings) -> list[Booking]:
    return [each for own in outings.values() for each in own]
