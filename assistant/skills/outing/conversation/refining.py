"""Takes what a message says of the outing into the plan: a new one, or a change to the one in hand."""

from collections.abc import Callable
from dataclasses import replace

from assistant.skill_protocol import Answer, Turn
from assistant.skills.outing.conversation import asking, booked_outings
from assistant.skills.outing.conversation.cards import worst
from assistant.skills.outing.conversation.draft import Draft
from assistant.skills.outing.conversation.exchange import Exchange
from assistant.skills.outing.conversation.memory import Memory, SavedStop, situation_of
from assistant.skills.outing.conversation.wording import bookings, questions, stops
from assistant.skills.outing.planning.rules import usual_segments, words_matching
from assistant.skills.outing.planning.values import EAT
from assistant.skills.outing.reader import Wish, read_reference, read_wish
from assistant.skills.outing.reader.replies import starts_over
from assistant.skills.outing.records.catalogue import venues_for
from spaces.resolving import MAX_QUERY_LENGTH


def places_in(turn: Turn, text: str) -> list[tuple[int, int]]:
    """An answer to the question of the start may also be a name that is misspelled or in pinyin."""
    names = turn.context.snapshot.directory.names
    found = [(each.start, each.end) for each in names.mentions(text) if each.known]
    is_an_answer = not found and turn.memory.get("awaits") == "start" and len(text) <= MAX_QUERY_LENGTH
    return (
        [(0, len(text))] if is_an_answer and names.match(text, turn.context.role.audiences).places else found
    )


def wish_of(turn: Turn) -> Wish:
    return read_wish(turn.text, situation_of(turn), lambda text: places_in(turn, text))


def plan(exchange: Exchange, wish: Wish) -> Answer:
    if not venues_for(exchange.context):
        return exchange.answer("nothing_fits", questions.NO_VENUES)
    old = exchange.memory
    is_change = read_reference(exchange.turn.text, exchange.context.now.date()).is_a_change
    if old.stage == "booked" and booked_outings.held(exchange):
        if is_change or not (wish.named_segments or wish.has_time):
            return booked_outings.show(exchange, bookings.CANNOT_CHANGE)
        exchange.say(questions.NEW_OUTING)
    is_whole_wish = bool((wish.day or wish.part) and wish.scene and wish.named_segments) and not is_change
    is_first = (
        old.stage in ("", "booked")
        or starts_over(exchange.turn.text)
        or (is_whole_wish and old.stage != "asking")
    )
    if is_first:
        exchange.memory = Memory()
        exchange.memory.request.start_id = "" if old.stage in ("", "booked") else old.request.start_id
    hear(exchange, wish, is_first)
    if wish.start and (question := asking.locate(exchange, wish.start)):
        return question
    if not (draft := Draft.of(exchange)):
        return asking.ask_for_the_rest(exchange)
    draft.announce()
    draft.settle_on([stop for stop in draft.accepted if stop.venue.segment not in exchange.memory.skipped])
    exchange.say(questions.FIXED_ORDER * wish.reorders)
    _reopen_for_wanted(draft, wish)
    if wish.meal_at:
        _retime_meal(draft)
    if wish.leaning and (draft.card or draft.accepted) and not wish.has_budget:
        return lean(draft, wish.leaning)
    is_outdone = draft.card and draft.card.venue.segment in _segments_offering(draft, wish.wanted)
    return draft.go_on(keeps_card=not (is_outdone or wish.scene or wish.start or exchange.recommended))


def after(draft: Draft, act: Callable[[Draft], None]) -> Answer:
    """就这个 and 换一个 may come with a wish for what follows."""
    exchange, wish = draft.exchange, wish_of(draft.exchange.turn)
    act(draft)
    if not wish or draft.memory.stage == "asking":
        return draft.go_on()
    draft.memory.accepted, draft.memory.card = [SavedStop.of(stop) for stop in draft.accepted], None
    draft.memory.leaning = wish.leaning or draft.memory.leaning
    return plan(exchange, replace(wish, leaning=""))


def hear(exchange: Exchange, wish: Wish, is_first: bool = False) -> None:
    memory, request = exchange.memory, exchange.memory.request
    request.hear(wish, exchange.context.now, is_first)
    memory.leaning = wish.leaning or memory.leaning
    asked_for = [] if is_first else wish.only or wish.named_segments
    memory.skipped = sorted({*memory.skipped, *wish.skipped} - set(asked_for))
    planned = request.segments or (
        usual_segments(request.window[1] - request.window[0]) if request.window else ()
    )
    # Staff decide which segment 唱歌 is, so a wish may call for one that the window would have dropped.
    needed = [*asked_for, *([] if wish.only else _only_homes(exchange, wish.wanted))]
    if planned and not set(needed) <= set(planned):
        request.segments = list(dict.fromkeys([*planned, *needed]))
    if asked_for:
        memory.unfilled = []
    if wish.skipped and not is_first:
        exchange.say(stops.skipped(wish.skipped))


def _only_homes(exchange: Exchange, words: list[str]) -> list[str]:
    venues = venues_for(exchange.context)
    homes = ({venue.segment for venue in venues if words_matching(venue, [word])} for word in words)
    return [segments.pop() for segments in homes if len(segments) == 1]


def lean(draft: Draft, leaning: str) -> Answer:
    """Of the card, or else of the stop that is worst in that respect."""
    old = draft.card or worst(draft.accepted, leaning)
    others = [stop for stop in draft.accepted if stop.venue.segment != old.venue.segment]
    offer = draft.cards.beyond(others, old, leaning)
    draft.exchange.say(stops.leaned(leaning, offer is not None))
    if not offer:
        return draft.go_on(keeps_card=True)
    draft.memory.rejected.append(old.venue.id)
    draft.accepted = others
    return draft.show_card(offer, offer.candidates[0])


def _retime_meal(draft: Draft) -> None:
    """A recheck keeps a stop's old time, so the meal is offered again."""
    if meal := next((stop for stop in draft.accepted if stop.venue.segment == EAT), None):
        draft.remove(EAT)
        draft.card = meal


def _reopen_for_wanted(draft: Draft, wish: Wish) -> None:
    """还是想吃火锅, said after the meal was chosen, is about the meal."""
    if any(words_matching(stop.venue, wish.wanted) for stop in draft.accepted):
        return
    segments = _segments_offering(draft, wish.wanted)
    if segments and segments <= {stop.venue.segment for stop in draft.accepted}:
        draft.remove(min(segments))


def _segments_offering(draft: Draft, words: list[str]) -> set[str]:
    venues = (venue for venue in draft.cards.around.venues if venue.id not in draft.memory.rejected)
    return {venue.segment for venue in venues if words_matching(venue, words)}
