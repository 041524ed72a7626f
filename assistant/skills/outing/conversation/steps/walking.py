"""The way to a planned or booked stop, from a place that the user names. The outing stays as it is."""

from assistant.skill_protocol import Answer
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.conversation.steps import asking, booked_outings, cancelling
from assistant.skills.outing.conversation.wording import buttons, questions, stops
from assistant.skills.outing.planning.values import DELIVERY, Stop
from assistant.skills.outing.records.book_plan import stop_of
from assistant.skills.outing.records.walks import walks_for


def to_a_stop(exchange: Exchange, start: str, name: str) -> Answer | None:
    """None if the name means no one stop that is walked to."""
    context, step_free = exchange.context, exchange.memory.request.step_free
    if not (stop := _stop_named(exchange, name)) or stop.venue.kind == DELIVERY:
        return None
    words, match = asking.look_up(context, start)
    if not match.places:
        missing = questions.hidden_start if match.out_of_scope else questions.unknown_start
        return _told(exchange, "need_fields", missing(words))
    if len(match.places) > 1 or match.match_type == "fuzzy":
        names = [place.name for place in match.places[: asking.OPTIONS_SHOWN]]
        return _told(exchange, "need_fields", questions.which_place(words, names))
    place, goal = match.places[0], stop.venue.poi_id
    if not (poi_id := context.poi_of(place)):
        return _told(exchange, "need_fields", questions.unmapped_start(place.name))
    minutes = walks_for(context, [goal], step_free).minutes(poi_id, goal, max(stop.starts_at, context.now))
    way = "" if minutes is None else stops.walk(context, poi_id, goal, minutes, step_free)
    return _told(exchange, "details", stops.walk_from(place.name, stops.name_of(stop.venue), way))


def _stop_named(exchange: Exchange, name: str) -> Stop | None:
    context, memory = exchange.context, exchange.memory
    if memory.stage == "booked":
        meant = cancelling.stops_named(exchange, booked_outings.held(exchange), name)
        return stop_of(context, meant[0]) if len(meant) == 1 else None
    saved = (each for each in (*memory.accepted, memory.card) if each and each.name == name)
    return next((each.restored(context) for each in saved), None)


def _told(exchange: Exchange, outcome: str, text: str) -> Answer:
    exchange.is_a_prompt = False
    if exchange.memory.stage == "booked":
        return exchange.answer(outcome, text, actions=[buttons.LIST], booked=booked_outings.held(exchange))
    return exchange.answer(outcome, text, actions=[buttons.GO_ON])
