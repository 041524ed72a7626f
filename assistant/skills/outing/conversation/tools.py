"""The skill's tools. Their docstrings go to a model with every request, so they are short."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from datetime import date, datetime
from typing import Literal

from django.utils import timezone

from assistant.skill_protocol import Answer, Turn
from assistant.skills.outing.conversation.reader.frames import Reference, Wish
from assistant.skills.outing.conversation.state import answer_state
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.conversation.steps import (
    asking,
    booked_outings,
    cancelling,
    choosing,
    rebooking,
    refining,
    walking,
)
from assistant.skills.outing.conversation.steps.draft import Draft
from assistant.skills.outing.conversation.wording import buttons, questions


def plan_outing(
    turn: Turn,
    start: str = "",
    scene: Literal["family", "date", "friends", "alone"] | None = None,
    diet: Literal["vegetarian", "halal", "light", "no_spice", "no_seafood", "no_nuts"] | None = None,
    quote: str = "",
    people: int | None = None,
    budget_each: int | None = None,
    wanted: str = "",
    avoided: str = "",
    recommend: str = "",
    budget_total: int | None = None,
    starts: str = "",
    ends: str = "",
    child_ages: list[int] | None = None,
    *,
    wish: Wish | None = None,
) -> Answer:
    """Plan an outing or a meal, or change its conditions.

    Args:
        start: The place.
        quote: The user's words for the diet.
        people: With children.
        starts: ISO local time, like ends.
    """
    wish = deepcopy(wish) if wish else Wish()
    wish.start, wish.scene = start or wish.start, scene or wish.scene
    if child_ages:
        wish.ages, wish.children, wish.has_children, wish.more_children = child_ages, len(child_ages), True, 0
    if people:
        wish.people, wish.adults, wish.more_people = people, None, 0
    if (budget_each, budget_total) != (None, None):
        wish.budget_each, wish.budget_total, wish.budget = budget_each, budget_total, None
    if people if wish.doubt == "party" else wish.has_budget:
        wish.doubt = ""
    wish.diets += [diet] if diet else []
    wish.wanted = [word for word in (*wish.wanted, wanted) if word not in ("", avoided)]
    wish.avoided = [word for word in (*wish.avoided, avoided) if word not in ("", wanted)]
    if starts:
        first = _local(starts)
        wish = replace(wish, day=first.date(), last_day=None, is_day_unclear=False, is_now=False)
        wish.shift_days = wish.shift_minutes = 0
        if "T" in starts or " " in starts:
            wish.first, wish.part = first.time(), None
    if ends:
        wish.last, wish.minutes = _local(ends).time(), None
    return refining.plan(Exchange(turn, recommend), wish)


def accept_stop(turn: Turn, recommend: str = "", *, wish: Wish | None = None) -> Answer:
    """Take the card."""
    return _with_draft(
        Exchange(turn, recommend), lambda draft: refining.after(draft, choosing.take_card, wish)
    )


def swap_stop(turn: Turn, name: str = "", recommend: str = "", *, wish: Wish | None = None) -> Answer:
    """Offer another venue for the card, or for the named stop, even a booked one."""
    exchange = Exchange(turn, recommend)
    if exchange.memory.stage == "booked" or (not exchange.memory.stage and name):
        return rebooking.swap(exchange, name, wish or Wish())
    if wish and wish.leaning and exchange.memory.stage in ("card", "ready"):
        if name and wish == Wish(leaning=wish.leaning):
            return _with_draft(exchange, lambda draft: refining.lean(draft, wish.leaning, name))
        return refining.plan(exchange, wish)
    return _with_draft(
        exchange, lambda draft: refining.after(draft, lambda _: choosing.swap(draft, name), wish)
    )


def pick_outing_option(turn: Turn, number: int | None = None, name: str = "") -> Answer:
    """Pick a listed venue or start."""
    exchange = Exchange(turn)
    memory = exchange.memory
    if memory.stage == "asking" and number and 0 < number <= len(memory.options):
        place = turn.context.place(memory.options[number - 1].id)
        if place and (question := asking.start_at(exchange, place)):
            return question
        return _with_draft(exchange, Draft.resume)
    return _with_draft(exchange, lambda draft: choosing.pick(draft, number, name))


def show_stop_details(turn: Turn, name: str = "", *, goes_back: bool = False, start: str = "") -> Answer:
    """A venue's prices, reviews, hours and alternatives."""
    exchange = Exchange(turn)
    name = name or (exchange.proposed.name if exchange.proposed else "")
    if start and (walk := walking.to_a_stop(exchange, start, name)):
        return walk
    if exchange.memory.stage == "booked":
        return choosing.describe_booked(exchange, name)
    if name and not exchange.memory.stage:
        return choosing.describe_venue(exchange, name)
    act = choosing.go_back if goes_back else choosing.show_details
    return _with_draft(exchange, lambda draft: act(draft, name))


def explain_stop(turn: Turn, name: str = "") -> Answer:
    """Why a venue was recommended."""
    return _with_draft(Exchange(turn), lambda draft: choosing.explain(draft, name))


def skip_stop(turn: Turn, name: str = "", and_the_rest: bool = False) -> Answer:
    """Leave out the card's part of the outing, or the named stop."""
    exchange = Exchange(turn)
    if exchange.memory.stage == "booked":
        return cancelling.cancel(exchange, Reference(), name)
    return _with_draft(exchange, lambda draft: choosing.skip(draft, name, and_the_rest))


def finish_outing(turn: Turn, *, wish: Wish | None = None) -> Answer:
    """Choose the remaining stops for the user."""
    exchange = Exchange(turn)
    if wish and exchange.memory.stage in ("card", "ready"):
        return refining.plan(exchange, wish, fills=True)
    return _with_draft(exchange, Draft.fill)


def show_outing(turn: Turn) -> Answer:
    """Show the outing again."""
    exchange = Exchange(turn)
    exchange.memory = exchange.memory.given_up or exchange.memory
    if exchange.memory.stage == "booked":
        return booked_outings.look_at(exchange)
    return _with_draft(exchange, Draft.resume)


def keep_outing(turn: Turn, *, aside: str = "wait") -> Answer:
    """The user hesitates, thanks, or asks about paying. Nothing changes."""
    exchange = Exchange(turn)
    stage, is_shown = exchange.memory.stage, exchange.memory.stage in ("card", "ready")
    if stage in ("", "booked") or exchange.asked:
        return booked_outings.leave_as_it_is(exchange, aside)
    if stage == "asking" and aside == "no":
        return asking.ask_for_the_rest(exchange, offers_last=False)
    exchange.say(questions.aside(aside, is_shown))
    # A 好的 would answer that remark, and must not book the plan below it.
    exchange.is_a_prompt = stage != "ready"
    answer = _with_draft(exchange, Draft.resume)
    return replace(answer, outcome="need_fields") if aside == "unclear" else answer


def book_outing(turn: Turn) -> Answer:
    """The user agrees to book what was shown."""
    exchange = Exchange(turn)
    if exchange.asked == "swap":
        return rebooking.carry_out(exchange)
    if exchange.memory.stage == "booked":
        return booked_outings.book_again(exchange)
    return _with_draft(exchange, booked_outings.book)


def cancel_outing(
    turn: Turn, stop: str = "", day: str = "", *, said: Reference | None = None, gives_up: bool = False
) -> Answer:
    """Cancel an outing, or its stop by name. Asks first; call again on the answer.

    Args:
        day: ISO.
    """
    said = said or Reference()
    if day:
        said = replace(said, days=(date.fromisoformat(day), date.fromisoformat(day)))
    return cancelling.cancel(Exchange(turn), said, stop, gives_up)


def list_outings(turn: Turn) -> Answer:
    """Booked outings and confirmation numbers."""
    return booked_outings.list_all(Exchange(turn))


def unavailable(turn: Turn) -> Answer:
    return Answer("nothing_fits", questions.UNAVAILABLE, answer_state.state_of({}))


def _with_draft(exchange: Exchange, act: Callable[[Draft], Answer]) -> Answer:
    if exchange.memory.stage == "booked":
        return booked_outings.show(exchange)
    if not exchange.memory.stage:
        return exchange.answer("need_fields", questions.NO_PLAN, actions=buttons.EXAMPLES)
    draft = Draft.of(exchange)
    return act(draft) if draft else asking.ask_for_the_rest(exchange)


def _local(moment: str) -> datetime:
    parsed = datetime.fromisoformat(moment)
    return timezone.localtime(parsed) if parsed.tzinfo else parsed


_ALL: tuple[Callable[..., Answer], ...] = (
    plan_outing, accept_stop, swap_stop, pick_outing_option, show_stop_details, explain_stop, skip_stop,
    finish_outing, show_outing, keep_outing, book_outing, cancel_outing, list_outings,
)  # fmt: skip
TOOLS = {tool.__name__: tool for tool in _ALL}
FOLLOW_UPS = frozenset(TOOLS) - {"plan_outing", "cancel_outing", "list_outings"}
