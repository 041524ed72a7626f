"""From a draft or an order to a write: the summary, each yes that it needs, and the write itself.

Each function works out afresh what it would show. It writes only if that is exactly what the user has just
said yes to; otherwise it shows it.
"""

from collections.abc import Sequence
from dataclasses import replace

from assistant.skill_protocol import Answer
from assistant.skills.travel.conversation.state.draft import Doubt, Draft
from assistant.skills.travel.conversation.state.exchange import Exchange
from assistant.skills.travel.conversation.state.memory import DEEDS, Question, Step
from assistant.skills.travel.conversation.steps import drafting
from assistant.skills.travel.models import Booking, Order
from assistant.skills.travel.records import bookings, orders, policy, queries
from assistant.skills.travel.records.conflicts import Conflict, Severity, find_conflicts, for_the_approver
from assistant.skills.travel.records.refusals import Refusal, SameAsAnother
from assistant.skills.travel.records.statuses import Action, BookingStatus, OrderStatus
from assistant.skills.travel.records.trip import Trip


def granted(exchange: Exchange) -> Question | None:
    """The last turn's question, if this message, as the user wrote it, is a plain yes to it."""
    question, turn = exchange.question, exchange.turn
    is_next = question is not None and question.number + 1 == turn.number
    is_yes = question and is_next and turn.consent.allows(DEEDS[question.act], question.kinds)
    return question if is_yes else None


def submit(
    exchange: Exchange, doubts: Sequence[Doubt] = (), note: str = "", yes: Question | None = None
) -> Answer:
    memory, voice = exchange.memory, exchange.voice
    draft, stale = drafting.without_past_days(memory.draft or Draft(), None, exchange.today)
    memory.draft, memory.asked = draft, drafting.missing_from(draft)
    trip = drafting.trip_of(draft)
    if set(memory.asked) <= {"purpose"} and (existing := orders.find_duplicate(exchange.context, trip)):
        memory.draft, memory.asked = None, []
        return duplicate(exchange, existing)
    if memory.asked:
        return exchange.answer(
            "need_fields",
            note,
            voice.need(draft, memory.asked, [*doubts, *stale], exchange.draft_before),
            answers=voice.likely_answers(draft, memory.asked),
        )
    conflicts = find_conflicts(exchange.context, trip)
    question = Question("submit", exchange.turn.number, terms=repr((trip, conflicts)))
    if step := _next_step(exchange, question, yes, conflicts):
        summary = voice.doubts(doubts) + voice.summary(trip, _breaches(exchange, trip), exchange.draft_before)
        return _ask(exchange, replace(question, step=step), [note, summary], conflicts)
    done = orders.submit(exchange.context, trip, for_the_approver(conflicts))
    memory.draft = None
    if done.is_duplicate:
        return duplicate(exchange, done.order)
    memory.question = replace(question, step="done", order_id=done.order.pk)
    return exchange.answer(
        "submitted", voice.submitted(done.order), order=done.order, trip=trip, conflicts=conflicts
    )


def duplicate(exchange: Exchange, order: Order) -> Answer:
    exchange.memory.question = Question("submit", exchange.turn.number, "done", order_id=order.pk)
    return exchange.answer("duplicate", exchange.voice.duplicate(order), order=order, trip=order.trip)


def modify(
    exchange: Exchange, order: Order, doubts: Sequence[Doubt] = (), yes: Question | None = None
) -> Answer:
    memory, voice, context = exchange.memory, exchange.voice, exchange.context
    draft, stale = drafting.without_past_days(memory.change or Draft(), order.trip, exchange.today)
    memory.change, memory.asked = draft, drafting.missing_from(draft)
    try:
        orders.check_open(context, order, Action.MODIFY)
        if memory.asked:
            return exchange.answer(
                "need_fields",
                voice.need(draft, memory.asked, [*doubts, *stale]),
                order=order,
                answers=voice.likely_answers(draft, memory.asked),
            )
        trip = drafting.trip_of(draft)
        if trip == order.trip:
            memory.forget_change()
            return exchange.answer(
                "unchanged", voice.doubts(doubts) + voice.unchanged(order), order=order, trip=trip
            )
        if (other := orders.find_duplicate(context, trip)) and other.pk != order.pk:
            raise SameAsAnother(other, voice.same_as(other))
        conflicts = find_conflicts(context, trip, without=order.pk)
        terms = repr((order.pk, order.version, trip, conflicts))
        question = Question("modify", exchange.turn.number, terms=terms, order_id=order.pk)
        if step := _next_step(exchange, question, yes, conflicts, order):
            summary = voice.doubts(doubts) + voice.changes(
                order, trip, _standing(order), _breaches(exchange, trip)
            )
            return _ask(exchange, replace(question, step=step), [summary], conflicts, order)
        done = orders.modify(context, order.pk, order.version, trip, for_the_approver(conflicts))
    except Refusal as refusal:
        memory.forget_change()
        return exchange.aside("refused", voice.refusal(refusal), order=order)
    memory.forget_change()
    reply = voice.modified(done.order, done.bookings)
    return exchange.answer(
        "modified", reply, exchange.reminder(), order=done.order, trip=trip, conflicts=conflicts
    )


def cancel(exchange: Exchange, order: Order, yes: Question | None = None) -> Answer:
    voice = exchange.voice
    if order.status == OrderStatus.CANCELLED:
        return _offer_bookings(exchange, "unchanged", voice.already_cancelled(order), order)
    question = Question(
        "cancel", exchange.turn.number, terms=repr((order.pk, order.version)), order_id=order.pk
    )
    try:
        orders.check_open(exchange.context, order, Action.CANCEL)
        if step := _next_step(exchange, question, yes, [], order):
            return _ask(
                exchange, replace(question, step=step), [voice.cancelling(order, _standing(order))], [], order
            )
        done = orders.cancel(exchange.context, order.pk, order.version)
    except Refusal as refusal:
        return exchange.aside("refused", voice.refusal(refusal), order=order)
    if exchange.memory.changing == order.pk:
        exchange.memory.forget_change()
    return _offer_bookings(exchange, "cancelled", voice.cancelled(done.order), done.order)


def ask_about_bookings(
    exchange: Exchange, chosen: list[Booking], outcome: str = "confirm", lead: str = ""
) -> Answer:
    ids, voice = [booking.pk for booking in chosen], exchange.voice
    kinds = [str(booking.kind) for booking in chosen]
    exchange.memory.question = Question("cancel_bookings", exchange.turn.number, booking_ids=ids, kinds=kinds)
    order = chosen[0].order if len({booking.order_id for booking in chosen}) == 1 else None
    answers = voice.answers("cancel_bookings", "summary")
    return exchange.answer(outcome, lead, voice.cancelling_bookings(chosen), order=order, answers=answers)


def cancel_bookings(exchange: Exchange, question: Question, yes: Question | None) -> Answer:
    """Outside the turn's transaction, since it waits for the booking service. A repeat does no harm."""
    if not yes:
        chosen = list(queries.find_bookings(exchange.context).filter(pk__in=question.booking_ids))
        return ask_about_bookings(exchange, chosen)
    after = bookings.cancel_bookings(exchange.context, yes.booking_ids)
    outcome = "cancelled" if all(booking.is_cancelled for booking in after) else "info"
    return exchange.aside(outcome, exchange.voice.bookings_cancelled(after), order=after[0].order)


def _next_step(
    exchange: Exchange,
    question: Question,
    yes: Question | None,
    conflicts: list[Conflict],
    order: Order | None = None,
) -> Step | None:
    """None: every yes has been given."""
    if not yes or (yes.act, yes.terms) != (question.act, question.terms):
        return "summary"
    is_grave = any(conflict.severity == Severity.HIGH for conflict in conflicts)
    if yes.step == "summary" and is_grave and not exchange.turn.consent.accepts_conflict:
        return "conflict"
    is_approved = order is not None and order.status == OrderStatus.APPROVED
    return "approved" if is_approved and yes.step != "approved" else None


def _ask(
    exchange: Exchange,
    question: Question,
    summary: list[str],
    conflicts: list[Conflict],
    order: Order | None = None,
) -> Answer:
    voice, before = exchange.voice, exchange.question
    exchange.memory.question = question
    if question.step == "summary":
        is_outdated = before and before.terms != question.terms and granted(exchange)
        lead = [voice.outdated() if is_outdated else "", *summary, voice.conflicts(conflicts)]
    else:
        grave = [each for each in conflicts if each.severity == Severity.HIGH]
        lead = [voice.conflicts(grave) if question.step == "conflict" else ""]
    return exchange.answer(
        "confirm",
        *lead,
        voice.question(question.act, question.step, conflicts, order),
        order=order,
        trip=order.trip if order and question.act == "cancel" else None,
        conflicts=conflicts,
        answers=voice.answers(question.act, question.step),
    )


def _offer_bookings(exchange: Exchange, outcome: str, reply: str, order: Order) -> Answer:
    if standing := _standing(order):
        return ask_about_bookings(exchange, standing, outcome, reply)
    return exchange.aside(outcome, reply, order=order)


def _standing(order: Order) -> list[Booking]:
    return list(order.bookings.filter(status=BookingStatus.BOOKED).order_by("created_at", "pk"))


def _breaches(exchange: Exchange, trip: Trip) -> list[policy.Breach]:
    return policy.check(policy.look_up(exchange.context, trip.destination), days=trip.days)
