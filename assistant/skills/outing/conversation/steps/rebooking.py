"""Changes a booked outing. One stop is exchanged in place; for more, it is cancelled and planned anew."""

from dataclasses import replace
from datetime import time

from django.utils import timezone

from assistant.skill_protocol import Answer
from assistant.skills.outing.conversation.reader.frames import Reference, Wish
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.conversation.state.memory import SavedStop
from assistant.skills.outing.conversation.steps import booked_outings, cancelling
from assistant.skills.outing.conversation.steps.cards import Cards, worst
from assistant.skills.outing.conversation.wording import bookings as wording
from assistant.skills.outing.conversation.wording import buttons, cautions, stops
from assistant.skills.outing.models import Booking
from assistant.skills.outing.planning.results import Candidate
from assistant.skills.outing.planning.rules import words_matching
from assistant.skills.outing.planning.values import EAT, SEGMENTS, Constraints, Stop
from assistant.skills.outing.records.book_plan import exchange_stop, stop_of
from assistant.skills.outing.records.campus_planner import Planner
from assistant.skills.outing.records.catalogue import venues_for
from assistant.skills.outing.records.refusals import Refusal


def change(exchange: Exchange, wish: Wish) -> Answer:
    """Of this conversation's booked outing."""
    own, request = _own(exchange), exchange.memory.request
    if wish.has_needs:
        request.hear_needs(wish)
        exchange.say(cautions.declared(wish.diets, [stop_of(exchange.context, each).venue for each in own]))
    if skipped := [each for each in own if each.segment in wish.skipped]:
        return cancelling.ask(exchange, skipped)
    if (
        [each.segment for each in own] == request.segments == [EAT]
        and wish.first
        and wish == Wish(first=wish.first)
    ):
        return swap(exchange, "", Wish(meal_at=wish.first))
    if own and (wish.has_time or wish.has_party or wish.has_budget or wish.start or wish.step_free):
        replanned = request.model_copy(deep=True)
        replanned.hear(wish, exchange.context.now, is_first=False)
        if replanned != request or wish.start:
            replanned.start_id = "" if wish.start else replanned.start_id
            exchange.say(wording.CANNOT_CHANGE)
            return cancelling.ask(exchange, own, replanned)
    if own and not wish.has_needs and (wish.wanted or wish.avoided or wish.meal_at or wish.leaning):
        return swap(exchange, "", wish)
    return booked_outings.show(exchange)


def swap(exchange: Exchange, words: str, wish: Wish) -> Answer:
    memory, own = exchange.memory, _own(exchange)
    if not own:
        # The conditions of an outing stay in the conversation that booked it.
        exchange.say(wording.BOOKED_ELSEWHERE * bool(booked_outings.to_come(exchange)))
        return cancelling.cancel(exchange, Reference(), words)
    if not (old := _stop_meant(exchange, own, words, wish)):
        actions = [buttons.swap(each.name) for each in own]
        return exchange.answer("need_fields", wording.WHICH_STOP, actions=actions, booked=own)
    if exchange.proposed and not wish.meal_at:
        memory.rejected.append(exchange.proposed.venue_id)
    memory.request.hear_needs(wish)
    request = memory.request.model_copy(deep=True)
    request.hear(
        Wish(wanted=wish.wanted, avoided=wish.avoided, meal_at=wish.meal_at), exchange.context.now, False
    )
    constraints = request.constraints(exchange.context)
    found = _substitute(exchange, constraints, old, wish) if constraints else None
    if not (constraints and found):
        others = _in_the_way(own, old, wish.meal_at) if wish.meal_at else []
        actions = [*(buttons.ONLY + each.name for each in others or [old]), buttons.KEEP]
        text = wording.no_other_time(old, others) if wish.meal_at else wording.no_substitute(old)
        return exchange.answer("nothing_fits", text, actions=actions, booked=own)
    memory.awaits, memory.in_question = "swap", [old.confirmation]
    memory.replanned = request if wish.meal_at else None
    memory.card, memory.exchanged = SavedStop.of(found.stop), [SavedStop.of(each) for each in found.plan]
    return _ask(exchange, constraints, old, found.stop)


def carry_out(exchange: Exchange) -> Answer:
    """The exchange that the last reply proposed. The old booking stands unless the new one is made."""
    context, memory = exchange.context, exchange.memory
    old = next((each for each in _own(exchange) if each.confirmation in memory.in_question), None)
    new = exchange.proposed.restored(context) if exchange.proposed else None
    request = memory.replanned or memory.request
    constraints = request.constraints(context)
    if not (old and new and constraints):
        return booked_outings.show(exchange, wording.NOT_EXCHANGED)
    if not exchange.agrees_to_book:
        memory.awaits, memory.card = "swap", exchange.proposed
        return _ask(exchange, constraints, old, new)
    plan = [stop for saved in memory.exchanged if (stop := saved.restored(context))]
    exchange.turn.writes.begin()
    try:
        booking = exchange_stop(context, old, new, plan, constraints)
    except Refusal:
        return booked_outings.show(exchange, wording.NOT_EXCHANGED)
    memory.request, memory.replanned = request, None
    exchange.turn.emit("tool", wording.booked_event(booking), tool="book")
    return booked_outings.show(exchange, wording.exchanged(old, booking))


def _own(exchange: Exchange) -> list[Booking]:
    return booked_outings.to_come(exchange).get(exchange.memory.key, [])


def _in_the_way(own: list[Booking], old: Booking, moment: time) -> list[Booking]:
    """The stops that would overlap the moved one, or change places with it."""
    start = timezone.localtime(old.starts_at).replace(hour=moment.hour, minute=moment.minute)
    end = start + (old.ends_at - old.starts_at)
    return [
        each
        for each in own
        if old.starts_at < each.starts_at < end or (each.starts_at < old.starts_at and start < each.ends_at)
    ]


def _stop_meant(exchange: Exchange, own: list[Booking], words: str, wish: Wish) -> Booking | None:
    booked = {each.segment: stop_of(exchange.context, each) for each in own}
    wanted = {venue.segment for venue in venues_for(exchange.context) if words_matching(venue, wish.wanted)}
    if words:
        meant = cancelling.stops_named(exchange, own, words)
    elif exchange.asked == "swap":
        meant = [each for each in own if each.confirmation in exchange.memory.in_question]
    elif wish.meal_at or wanted:
        meant = [each for each in own if each.segment in ({EAT} if wish.meal_at else wanted)]
    elif wish.leaning:
        meant = [each for each in own if booked[each.segment] == worst(list(booked.values()), wish.leaning)]
    else:
        meant = [each for each in own if words_matching(booked[each.segment].venue, wish.avoided)] or own
    return meant[0] if len(meant) == 1 else None


def _substitute(exchange: Exchange, constraints: Constraints, old: Booking, wish: Wish) -> Candidate | None:
    """It leaves the other stops at the times for which they are booked."""
    context, memory = exchange.context, exchange.memory
    others = [stop_of(context, each) for each in _own(exchange) if each != old]
    search = memory.model_copy(
        update={
            "skipped": [segment for segment in SEGMENTS if segment != old.segment],
            "unfilled": [],
            "rejected": [*memory.rejected, *[old.venue_code] * (not wish.meal_at)],
        }
    )
    cards = Cards(Planner(context, constraints, memory.key), search)
    pinned = {venue: start for venue, start in cards.around.booked.items() if venue != old.venue_code}
    cards.around = replace(cards.around, booked=pinned)
    if wish.meal_at:
        offer = cards.of_venue(others, old.segment, old.venue_code)
    else:
        offer = (
            cards.beyond(others, stop_of(context, old), wish.leaning) if wish.leaning else cards.offer(others)
        )
    candidates = offer.candidates if offer else ()
    is_as_wanted = (
        each for each in candidates if not wish.wanted or words_matching(each.stop.venue, wish.wanted)
    )
    found = next(is_as_wanted, None)
    return None if found and wish.meal_at and found.stop.starts_at == old.starts_at else found


def _ask(exchange: Exchange, constraints: Constraints, old: Booking, new: Stop) -> Answer:
    return exchange.answer(
        "confirm",
        wording.about_to_exchange(old),
        stops.card(exchange.context, new, constraints, (), ""),
        cautions.unchecked(exchange.memory.request),
        cautions.undeclared(exchange.memory.request, [new.venue]),
        actions=[buttons.YES_SWAP, buttons.SWAP, buttons.KEEP],
        booked=[old],
    )
