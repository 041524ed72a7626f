"""Books the plan that was shown, and shows what is booked."""

from dataclasses import replace

from assistant.skill_protocol import Answer
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.conversation.state.memory import HAS_BOOKED
from assistant.skills.outing.conversation.steps.draft import Draft
from assistant.skills.outing.conversation.wording import adjustments, buttons, cautions, stops
from assistant.skills.outing.conversation.wording import bookings as wording
from assistant.skills.outing.models import Booking
from assistant.skills.outing.models.booking import HELD
from assistant.skills.outing.planning.rules import cost_of
from assistant.skills.outing.planning.values import Stop
from assistant.skills.outing.records import bookings
from assistant.skills.outing.records.book_plan import execute, stop_of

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
    return _execute(draft, draft.accepted) if exchange.agrees_to_book else draft.resume()


def book_again(exchange: Exchange) -> Answer:
    """Tries the stops that were never booked. One that was cancelled stays so."""
    memory = exchange.memory
    is_retried = memory.is_partly_booked and "book" in exchange.turn.consent.asks_for
    if is_retried and held(exchange) and (draft := Draft.of(exchange)):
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
        return exchange.answer(
            "nothing_fits", wording.NONE_BOOKED + adjustments.LOOSEN, actions=draft.ways_out
        )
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
    gone = called_off(exchange, outing__key=exchange.memory.key)
    if not (own := held(exchange)):
        exchange.memory = exchange.memory.ended()
        return exchange.answer("cancelled", wording.GONE, gone, booked=[])
    request, venues = exchange.memory.request, [stop_of(exchange.context, each).venue for each in own]
    return exchange.answer(
        "partly_booked" if exchange.memory.is_partly_booked or gone else "booked",
        opening,
        gone,
        cautions.unmet(request, venues),
        cautions.undeclared(request, venues),
        wording.timeline(exchange.context, own) + stops.NO_MONEY,
        wording.HOW_TO_CANCEL + stops.INVENTED * any(each.is_invented for each in own),
        actions=[
            *[buttons.BOOK] * exchange.memory.is_partly_booked,
            *(buttons.swap(each.name) for each in own),
            buttons.CANCEL,
        ],
        booked=own,
    )


def look_at(exchange: Exchange) -> Answer:
    """Its outcome is not `booked`, since a look books nothing."""
    answer = show(exchange)
    return answer if answer.outcome == "cancelled" else replace(answer, outcome="details")


def leave_as_it_is(exchange: Exchange, aside: str) -> Answer:
    """A short answer to thanks, a question on the terms, or a no to cancelling."""
    memory, exchange.is_a_prompt = exchange.memory, False
    own = held(exchange) if memory.stage == "booked" else []
    text = wording.aside(aside, has_bookings=bool(own or exchange.asked))
    if own:
        outcome = "partly_booked" if memory.is_partly_booked else "booked"
        return exchange.answer(outcome, text, actions=[buttons.LIST, buttons.CANCEL], booked=own)
    can_go_on = memory.given_up or memory.stage not in ("", "booked")
    return exchange.answer("details", text, actions=[buttons.GO_ON if can_go_on else buttons.LIST], booked=[])


def list_all(exchange: Exchange) -> Answer:
    outings = to_come(exchange)
    shown = list(outings.values())[:MOST_LISTED]
    exchange.memory.outings = list(outings)[:MOST_LISTED]
    exchange.turn.habits[HAS_BOOKED] = bool(outings)
    exchange.is_a_prompt = False
    exchange.say(called_off(exchange))
    actions = [buttons.GO_ON] * (exchange.memory.stage not in ("", "booked"))
    if not outings:
        return exchange.answer(
            "details", wording.NOTHING_HELD, actions=actions or buttons.EXAMPLES, booked=[]
        )
    timelines = [wording.timeline(exchange.context, each) for each in shown]
    closing = wording.more(len(outings) - MOST_LISTED) + stops.NO_MONEY
    return exchange.answer(
        "details",
        *timelines,
        closing,
        actions=[*actions, buttons.CANCEL],
        booked=[each for own in shown for each in own],
    )


def called_off(exchange: Exchange, **only: str) -> str:
    gone = bookings.cancelled_by_staff(exchange.context).filter(**only)
    return wording.called_off(gone, exchange.context.now.date())


def to_come(exchange: Exchange) -> Outings:
    context = exchange.context
    own = Booking.objects.filter(HELD, outing__user=context.caller.user, ends_at__gt=context.now)
    outings: Outings = {}
    for booking in own.select_related("outing"):
        outings.setdefault(booking.outing.key, []).append(booking)
    return outings
