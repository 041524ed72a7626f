"""What the user does with a card: accepts it, swaps it, looks closer, or takes an alternative."""

from assistant.skill_protocol import Answer
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.conversation.state.memory import Option
from assistant.skills.outing.conversation.steps import booked_outings, cancelling
from assistant.skills.outing.conversation.steps.draft import Draft
from assistant.skills.outing.conversation.wording import bookings, buttons, questions, stops
from assistant.skills.outing.planning.rules import segments_of
from assistant.skills.outing.planning.values import Stop
from assistant.skills.outing.records.catalogue import details_of, venues_for


def take_card(draft: Draft) -> None:
    if card := draft.card:
        draft.settle_on([*draft.accepted, card])
        if any(stop.venue == card.venue for stop in draft.accepted):
            draft.exchange.say(stops.accepted(card))


def turn_down(draft: Draft, name: str = "") -> None:
    if stop := stop_meant(draft, name):
        draft.memory.rejected.append(stop.venue.id)
        draft.memory.unfilled = []
        draft.exchange.say(stops.rejected(stop.venue.name))
        draft.remove(stop.venue.segment)


def swap(draft: Draft, name: str) -> None:
    if other := _alternative(draft, name):
        draft.memory.rejected.append(other.id)
        draft.exchange.say(stops.rejected(other.name))
    else:
        turn_down(draft, name)


def skip(draft: Draft, name: str, and_the_rest: bool) -> Answer:
    taken = {stop.venue.segment for stop in draft.accepted}
    if and_the_rest:
        segments = [
            each for each in segments_of(draft.constraints) if each not in {*taken, *draft.memory.skipped}
        ]
    else:
        segments = [stop.venue.segment] if (stop := stop_meant(draft, name)) else []
    if segments:
        draft.memory.skipped += segments
        draft.exchange.say(stops.skipped(segments))
        draft.settle_on([each for each in draft.accepted if each.venue.segment not in segments])
    return draft.go_on(keeps_card=True)


def pick(draft: Draft, number: int | None, name: str) -> Answer:
    options = draft.memory.options
    if draft.card and name == draft.card.venue.name:
        take_card(draft)
        return draft.go_on()
    option = options[number - 1] if number and 0 < number <= len(options) else _alternative(draft, name)
    if not option:
        draft.exchange.say(stops.not_an_option(len(options)) if number else "")
        return show_details(draft, "") if draft.card else draft.go_on()
    offer = draft.cards.offer(draft.accepted)
    own = draft.cards.of_venue(draft.accepted, offer.segment or "", option.id)
    if not own:
        draft.exchange.say(stops.no_longer_fits(option.name))
        return draft.go_on(keeps_card=True)
    return draft.show_card(offer, own.candidates[0])


def go_back(draft: Draft, name: str) -> Answer:
    """To the named venue, or else to the last that was turned down. No other rejected venue returns."""
    memory, by_id = draft.memory, {venue.id: venue for venue in draft.cards.around.venues}
    gone = [by_id[each] for each in memory.rejected if each in by_id]
    venue = next((each for each in gone if each.name == name), gone[-1] if gone else None)
    if not venue:
        return show_details(draft, "")
    before = memory.rejected, memory.skipped, memory.unfilled
    memory.rejected, memory.unfilled = [each for each in memory.rejected if each != venue.id], []
    memory.skipped = [each for each in memory.skipped if each != venue.segment]
    others = [stop for stop in draft.accepted if stop.venue.segment != venue.segment]
    if not (own := draft.cards.of_venue(others, venue.segment, venue.id)):
        memory.rejected, memory.skipped, memory.unfilled = before
        draft.exchange.say(stops.no_longer_fits(venue.name))
        return draft.go_on(keeps_card=True)
    draft.exchange.say(stops.brought_back(venue.name))
    draft.accepted = others
    return draft.show_card(draft.cards.offer(others), own.candidates[0])


def show_details(draft: Draft, name: str) -> Answer:
    """An alternative that is looked at becomes the card, so that 就这个 means what was last seen."""
    offer, stop = draft.cards.offer(draft.accepted), stop_meant(draft, name)
    if other := _alternative(draft, name):
        own = draft.cards.of_venue(draft.accepted, offer.segment or "", other.id)
        chosen = own.candidates[0] if own else None
    elif name and not stop:
        return describe_venue(draft.exchange, name)
    elif stop and stop is not draft.card:
        heading = stops.card(
            draft.context, stop, draft.constraints, (), "上一站" if stop != draft.accepted[0] else "起点"
        )
        draft.exchange.is_a_prompt = False
        actions = [buttons.BOOK] if draft.memory.stage == "ready" else [buttons.GO_ON]
        return draft.exchange.answer("details", heading, *_details(draft, stop), actions=actions)
    else:
        chosen = draft.held(offer)
    if not chosen:
        return draft.go_on()
    return draft.show_card(offer, chosen, *_details(draft, chosen.stop), outcome="details")


def describe_booked(exchange: Exchange, words: str) -> Answer:
    """A booked stop with the way to it. Words that mean no one stop get the whole outing."""
    meant = cancelling.stops_named(exchange, booked_outings.held(exchange), words)
    names = {venue.id: venue.name for venue in venues_for(exchange.context)}
    if (
        len(meant) == 1
        and (name := names.get(meant[0].venue_code))
        and words not in {*names.values()} - {name}
    ):
        return describe_venue(exchange, name, bookings.line(exchange.context, meant[0]))
    return describe_venue(exchange, words) if words in names.values() else booked_outings.look_at(exchange)


def describe_venue(exchange: Exchange, name: str, heading: str = "") -> Answer:
    """One that is not in the draft."""
    venue = next((each for each in venues_for(exchange.context) if each.name == name), None)
    found = details_of(exchange.context, venue.id) if venue else None
    if not (venue and found):
        return exchange.answer("need_fields", questions.NO_PLAN, actions=buttons.EXAMPLES)
    exchange.is_a_prompt, stage = False, exchange.memory.stage
    actions = [buttons.LIST] if stage == "booked" else [f"订{venue.name}", *[buttons.GO_ON] * bool(stage)]
    return exchange.answer(
        "details", heading or f"**{stops.name_of(venue)}**", *stops.details(venue, found), actions=actions
    )


def explain(draft: Draft, name: str) -> Answer:
    if stop := stop_meant(draft, name):
        others = [each for each in draft.accepted if each is not stop]
        if own := draft.cards.of_venue(others, stop.venue.segment, stop.venue.id):
            draft.exchange.say(stops.explanation(stop, own.candidates[0].reasons))
    return draft.go_on(keeps_card=True)


def stop_meant(draft: Draft, name: str) -> Stop | None:
    """Without a name it is the card, or else the last stop."""
    shown = [*draft.accepted, *([draft.card] if draft.card else [])]
    return next((stop for stop in reversed(shown) if name in ("", stop.venue.name)), None)


def _alternative(draft: Draft, name: str) -> Option | None:
    return next((option for option in draft.memory.options if option.name == name), None)


def _details(draft: Draft, stop: Stop) -> list[str]:
    venue = stop.venue
    found = details_of(draft.context, venue.id)
    return stops.details(venue, found, stop.queue_minutes) if found else []
