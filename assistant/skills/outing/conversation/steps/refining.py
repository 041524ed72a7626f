"""Takes what a message says of the outing into the plan: a new one, or a change to the one in hand."""

from collections.abc import Callable
from dataclasses import replace
from datetime import time

from assistant.skill_protocol import Answer
from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.conversation.state.memory import Memory, SavedStop
from assistant.skills.outing.conversation.state.plans_in_hand import set_aside
from assistant.skills.outing.conversation.state.request import Request
from assistant.skills.outing.conversation.steps import asking, booked_outings, rebooking
from assistant.skills.outing.conversation.steps.cards import worst
from assistant.skills.outing.conversation.steps.draft import Draft
from assistant.skills.outing.conversation.wording import cautions, questions, stops
from assistant.skills.outing.planning.rules import usual_segments, words_matching
from assistant.skills.outing.planning.values import DIETS, EAT, FAMILY
from assistant.skills.outing.records.catalogue import venues_for


def plan(exchange: Exchange, wish: Wish, fills: bool = False) -> Answer:
    """`fills`: the remaining stops are chosen too."""
    if not venues_for(exchange.context):
        return exchange.answer("nothing_fits", questions.NO_VENUES)
    old = exchange.memory
    if old.stage == "booked" and booked_outings.held(exchange):
        if not wish.is_another:
            return rebooking.change(exchange, wish)
        exchange.say(questions.NEW_OUTING)
        set_aside(exchange.turn)
    if is_first := old.stage in ("", "booked") or (wish.is_another and old.stage != "asking"):
        exchange.memory = Memory()
        if old.stage not in ("", "booked"):
            set_aside(exchange.turn)
            # An allergy is too dear to lose to a misread 另外.
            kept = old.request.model_dump(include={"start_id", "diets", "unchecked", "step_free"})
            exchange.memory.request = Request(**kept)
            exchange.say(questions.DRAFT_REPLACED)
        else:
            _carry_over(exchange, old.needs, wish)
    in_doubt = _hear_all_but_a_doubt(exchange, wish, is_first)
    if wish.start and (question := asking.locate(exchange, wish.start)):
        return question
    if in_doubt or not (draft := Draft.of(exchange)):
        return asking.ask_which_end(exchange, in_doubt) if in_doubt else asking.ask_for_the_rest(exchange)
    doubt, exchange.memory.doubt = exchange.memory.doubt, ""
    if not doubt:
        return _replan(draft, wish, fills)
    exchange.say(questions.DOUBTS[doubt])
    exchange.is_a_prompt = False
    return replace(_replan(draft, wish), outcome="need_fields")


def _carry_over(exchange: Exchange, needs: list[str], wish: Wish) -> None:
    """The last outing's needs stand unless the party is plainly another. The user is told either way."""
    said = [*wish.diets, *wish.unchecked, *wish.dropped_diets]
    needs = [n for n in needs if n not in said and not any(word in n for word in wish.dropped_needs)]
    is_kept = wish.has_children or wish.scene == FAMILY or not wish.has_party
    if is_kept:
        diets, unchecked = [n for n in needs if n in DIETS], [n for n in needs if n not in DIETS]
        exchange.memory.request.hear_needs(Wish(diets=diets, unchecked=unchecked))
    exchange.say(cautions.carried_over(needs, is_kept))


def _replan(draft: Draft, wish: Wish, fills: bool = False) -> Answer:
    exchange = draft.exchange
    draft.announce()
    draft.settle_on([stop for stop in draft.accepted if stop.venue.segment not in exchange.memory.skipped])
    exchange.say(questions.FIXED_ORDER * wish.reorders)
    _reopen_for_wanted(draft, wish)
    if wish.meal_at:
        _retime_meal(draft)
    if fills:
        draft.card = None if wish.wanted or wish.leaning else draft.card
        return draft.fill()
    if wish.leaning and (draft.card or draft.accepted) and not wish.has_budget:
        return lean(draft, wish.leaning)
    is_outdone = draft.card and draft.card.venue.segment in _segments_offering(draft, wish.wanted)
    return draft.go_on(keeps_card=not (is_outdone or wish.scene or wish.start or exchange.recommended))


def _hear_all_but_a_doubt(exchange: Exchange, wish: Wish, is_first: bool) -> time | None:
    """Gives the time to ask back: one with no clear role, where an assumed start would take its place."""
    memory = exchange.memory
    # 下午 is no answer to a 三点 that falls within it.
    is_within = wish.part and wish.loose_time and wish.part[0] < wish.loose_time < wish.part[1]
    is_timed = (
        memory.stage in ("card", "ready") or memory.request.when.is_timed or (wish.part and not is_within)
    )
    in_doubt = None if is_timed else wish.loose_time
    hear(exchange, replace(wish, busy_at=None) if in_doubt else wish, is_first)
    if wish.loose_time and not (in_doubt or wish.busy_at):
        exchange.say(questions.unused_time(wish.loose_time))
    return in_doubt


def after(draft: Draft, act: Callable[[Draft], None], wish: Wish | None) -> Answer:
    """就这个 and 换一个 may come with a wish for what follows."""
    act(draft)
    if not wish or draft.memory.stage == "asking":
        return draft.go_on(keeps_card=True)
    draft.memory.accepted, draft.memory.card = [SavedStop.of(stop) for stop in draft.accepted], None
    draft.memory.leaning = wish.leaning or draft.memory.leaning
    return plan(draft.exchange, replace(wish, leaning="", is_another=False))


def hear(exchange: Exchange, wish: Wish, is_first: bool = False) -> None:
    memory, request = exchange.memory, exchange.memory.request
    request.wanted = [word for word in request.wanted if not _is_displaced(exchange, word, wish.wanted)]
    if wish.drops_a_need:
        wish = _with_the_need_meant(exchange, wish)
    request.hear(wish, exchange.context.now, is_first)
    is_settled = wish.has_budget if memory.doubt == "budget" else wish.people or wish.adults
    memory.doubt = wish.doubt or ("" if is_settled else memory.doubt)
    memory.leaning = wish.leaning or memory.leaning
    asked_for = [] if is_first else wish.only or [*wish.named_segments, *[EAT] * bool(wish.meal_at)]
    memory.skipped = sorted({*memory.skipped, *wish.skipped} - set(asked_for))
    planned = request.segments or (
        usual_segments(request.window[1] - request.window[0]) if request.window else ()
    )
    # Staff decide which segment 唱歌 is, so a wish may call for one that the window would have dropped.
    needed = [*asked_for, *_only_homes(exchange, wish.wanted)]
    if planned and not set(needed) <= set(planned):
        request.segments = list(dict.fromkeys([*planned, *needed]))
    if asked_for:
        memory.unfilled = []
    if wish.skipped and not is_first:
        exchange.say(stops.skipped(wish.skipped))


def _with_the_need_meant(exchange: Exchange, wish: Wish) -> Wish:
    """An allergy that is not named is dropped only if it is the only one."""
    request = exchange.memory.request
    if wish.drops_a_need == "surely" and len(held := request.allergies) == 1:
        exchange.say(questions.need_dropped(DIETS.get(held[0], held[0])))
        return replace(wish, dropped_diets=held, dropped_needs=[held[0].removesuffix("过敏") or held[0]])
    if names := [DIETS.get(need, need) for need in request.allergies or [*request.diets, *request.unchecked]]:
        exchange.say(questions.needs_kept(names))
    return wish


def _is_displaced(exchange: Exchange, old: str, new: list[str]) -> bool:
    """One meal cannot be both 火锅 and 烧烤, so the later wish stands."""
    if not new or old in new or not set(_only_homes(exchange, [old])) & set(_only_homes(exchange, new)):
        return False
    return not any(words_matching(v, [old]) and words_matching(v, new) for v in venues_for(exchange.context))


def _only_homes(exchange: Exchange, words: list[str]) -> list[str]:
    venues = venues_for(exchange.context)
    homes = ({venue.segment for venue in venues if words_matching(venue, [word])} for word in words)
    return [segments.pop() for segments in homes if len(segments) == 1]


def lean(draft: Draft, leaning: str, name: str = "") -> Answer:
    """Of the named stop, of the card, or else of the stop that is worst in that respect."""
    old = next((stop for stop in draft.accepted if stop.venue.name == name), draft.card) or worst(
        draft.accepted, leaning
    )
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
