"""Books the plan that was shown, and lists and cancels what is booked."""

from assistant.skill_protocol import Answer
from assistant.skills.outing.conversation.draft import Draft
from assistant.skills.outing.conversation.exchange import Exchange
from assistant.skills.outing.conversation.memory import HAS_BOOKED, Memory
from assistant.skills.outing.conversation.wording import adjustments, questions, stops
from assistant.skills.outing.conversation.wording import bookings as wording
from assistant.skills.outing.models import Booking
from assistant.skills.outing.models.booking import HELD
from assistant.skills.outing.planning.rules import cost_of
from assistant.skills.outing.planning.values import Stop
from assistant.skills.outing.reader import Reference, read_reference
from assistant.skills.outing.reader.names import named
from assistant.skills.outing.records import bookings
from assistant.skills.outing.records.book_plan import execute

MOST_LISTED = 5

Outings = dict[str, list[Booking]]
"""By key, the soonest first."""


def held(exchange: Exchange) -> list[Booking]:
    return bookings.bookings_of(exchange.context, exchange.memory.key)


def book(draft: Draft) -> Answer:
    exchange, memory = draft.exchange, draft.memory
    if memory.stage != "ready":
        exchange.say(stops.NOT_BOOKED_YET if memory.stage == "card" else "")
        return draft.fill()
    is_repriced = any(cost_of(stop.venue, draft.constraints) != stop.cost for stop in draft.accepted)
    if is_repriced or len(draft.accepted) != len(memory.accepted):
        exchange.say(stops.CHANGED_SINCE)
        draft.settle_on(draft.accepted)
        return draft.go_on()
    return _execute(draft, draft.accepted)


def book_again(exchange: Exchange) -> Answer:
    """Tries the stops that were never booked. One that was cancelled stays so."""
    memory = exchange.memory
    if memory.is_partly_booked and held(exchange) and (draft := Draft.of(exchange)):
        ever = Booking.objects.filter(outing__user=exchange.context.caller.user, outing__key=memory.key)
        tried = set(ever.values_list("segment", flat=True))
        return _execute(draft, [stop for stop in draft.accepted if stop.venue.segment not in tried])
    return show(exchange, wording.REPEATED)


def _execute(draft: Draft, chosen: list[Stop]) -> Answer:
    exchange, memory = draft.exchange, draft.memory
    done = execute(
        draft.context, exchange.turn.writes, memory.key, draft.constraints, chosen, memory.rejected
    )
    exchange.report(done.adjustments)
    exchange.say(wording.unbooked(done.unbooked))
    if not done.booked:
        memory.stage, memory.accepted, memory.unfilled = "stuck", [], []
        return exchange.answer("nothing_fits", wording.NONE_BOOKED + adjustments.LOOSEN)
    memory.stage, memory.is_partly_booked, exchange.turn.habits[HAS_BOOKED] = (
        "booked",
        bool(done.unbooked),
        True,
    )
    for booking in held(exchange):
        exchange.turn.emit("tool", wording.booked_event(booking), tool="book")
    return show(exchange, wording.PARTLY if done.unbooked else wording.DONE)


def show(exchange: Exchange, opening: str = "") -> Answer:
    """This conversation's booked outing, as it stands."""
    called_off = _called_off(exchange, outing__key=exchange.memory.key)
    if not (own := held(exchange)):
        exchange.memory = Memory()
        return exchange.answer("cancelled", wording.GONE, called_off, booked=[])
    return exchange.answer(
        "partly_booked" if exchange.memory.is_partly_booked or called_off else "booked",
        opening,
        called_off,
        wording.timeline(exchange.context, own) + stops.NO_MONEY,
        wording.HOW_TO_CANCEL + stops.INVENTED * any(each.is_invented for each in own),
        booked=own,
    )


def list_all(exchange: Exchange) -> Answer:
    outings = _to_come(exchange)
    shown = list(outings.values())[:MOST_LISTED]
    exchange.memory.outings = list(outings)[:MOST_LISTED]
    exchange.turn.habits[HAS_BOOKED] = bool(outings)
    exchange.say(_called_off(exchange))
    if not outings:
        return exchange.answer("details", wording.NOTHING_HELD, booked=[])
    timelines = [wording.timeline(exchange.context, each) for each in shown]
    closing = wording.more(len(outings) - MOST_LISTED) + stops.NO_MONEY
    return exchange.answer("details", *timelines, closing, booked=[each for own in shown for each in own])


def cancel(exchange: Exchange) -> Answer:
    context, memory, today = exchange.context, exchange.memory, exchange.context.now.date()
    said = read_reference(exchange.turn.text, today)
    outings = _to_come(exchange)
    is_of_another = said.is_of_bookings or said.number or said.days or exchange.was_asked_which
    if memory.stage not in ("", "booked") and not (outings and is_of_another):
        exchange.memory = Memory()
        return exchange.answer("cancelled", questions.GIVEN_UP)
    if not outings:
        return exchange.answer("details", _called_off(exchange), wording.NOTHING_HELD, booked=[])
    meant = _meant(exchange, said, outings)
    is_clear = said.is_plain or _venue_named(exchange, outings)
    if not (meant and is_clear) or (len(meant) > 1 and not said.is_all):
        offered = dict(list((meant or outings).items())[:MOST_LISTED])
        memory.awaits, memory.outings = "which", list(offered)
        question = wording.which(list(offered.values()), today)
        labels = [wording.label(each, today) for each in offered.values()]
        return exchange.answer(
            "need_fields", "" if meant else wording.NO_SUCH_OUTING, question, choices=labels
        )
    exchange.turn.writes.begin()
    chosen = [each for own in meant.values() for each in own]
    released = [gone for each in chosen if (gone := bookings.cancel(context, each.confirmation))]
    memory.outings = []
    if memory.stage == "booked" and not held(exchange):
        exchange.memory = Memory()
    exchange.say(wording.cancelled(released, today) if released else wording.GONE)
    left = [each for key in meant for each in outings[key] if each not in chosen]
    return exchange.answer("cancelled", wording.kept(left), booked=left)


def _called_off(exchange: Exchange, **only: str) -> str:
    gone = bookings.cancelled_by_staff(exchange.context).filter(**only)
    return wording.called_off(gone, exchange.context.now.date())


def _to_come(exchange: Exchange) -> Outings:
    context = exchange.context
    own = Booking.objects.filter(HELD, outing__user=context.caller.user, ends_at__gt=context.now)
    outings: Outings = {}
    for booking in own.select_related("outing"):
        outings.setdefault(booking.outing.key, []).append(booking)
    return outings


def _meant(exchange: Exchange, said: Reference, outings: Outings) -> Outings:
    """With only those of their bookings that the message points at."""
    memory = exchange.memory
    if said.number:
        keys = (memory.outings or list(outings))[said.number - 1 : said.number]
        return {key: outings[key] for key in keys if key in outings}
    if said.is_yes:
        return {key: outings[key] for key in memory.outings if key in outings}
    name = _venue_named(exchange, outings)

    def fits(booking: Booking) -> bool:
        return (
            (not said.records or bool(said.records & {booking.confirmation, booking.outing_id}))
            and (not said.days or said.days[0] <= wording.day_of(booking) <= said.days[1])
            and (booking.name == name if name else said.segment in ("", booking.segment))
        )

    meant = {key: fitting for key, own in outings.items() if (fitting := list(filter(fits, own)))}
    return {memory.key: meant[memory.key]} if memory.key in meant and not said.is_all else meant


def _venue_named(exchange: Exchange, outings: Outings) -> str | None:
    return named(exchange.turn.text, [each.name for own in outings.values() for each in own])
