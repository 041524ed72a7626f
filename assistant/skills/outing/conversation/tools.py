"""The skill's tools. Each reads the message itself, so a model only adds what the rules missed."""

from collections.abc import Callable
from typing import Literal

from assistant.skill_protocol import Answer, Turn
from assistant.skills.outing.conversation import answer_state, asking, booked_outings, choosing, refining
from assistant.skills.outing.conversation.draft import Draft
from assistant.skills.outing.conversation.exchange import Exchange
from assistant.skills.outing.conversation.wording import questions
from assistant.skills.outing.reader import asides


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
) -> Answer:
    """Start planning an outing or a meal, or change the conditions of the one being planned.

    Args:
        start: Where the party sets out, in the user's words.
        scene: Who goes. Needs `quote`.
        diet: A dietary need. Needs `quote`.
        quote: The user's words that show the scene or the diet.
        people: The head count, if the user said a number.
        budget_each: Yuan for each person, if the user said a number.
        wanted: A dish or a pastime that the user wants, as one of their words.
        avoided: One that they do not want.
        recommend: The id of the candidate to put on the card.
    """
    wish = refining.wish_of(turn)
    wish.start, wish.scene = wish.start or start, wish.scene or scene or ""
    wish.people = wish.people or (None if wish.adults else people)
    wish.budget_each = wish.budget_each if wish.has_budget else budget_each
    wish.diets += [diet] if diet and diet not in wish.dropped_diets else []
    known = {"", *wish.wanted, *wish.avoided}
    wish.wanted += {wanted} - known
    wish.avoided += {avoided} - known
    return refining.plan(Exchange(turn, recommend), wish)


def accept_stop(turn: Turn, recommend: str = "") -> Answer:
    """The user takes the card. This books nothing.

    Args:
        recommend: The id of the candidate to put on the next card.
    """
    exchange = Exchange(turn, recommend)

    return _with_draft(exchange, lambda draft: refining.after(draft, choosing.take_card))


def swap_stop(turn: Turn, name: str = "", recommend: str = "") -> Answer:
    """The user turns down the card, or a stop accepted before.

    Args:
        name: The venue, if it is not the card's.
        recommend: The id of the candidate to offer instead.
    """
    exchange = Exchange(turn, recommend)
    if name:
        return _with_draft(exchange, lambda draft: choosing.swap(draft, name))
    if (wish := refining.wish_of(turn)).leaning and exchange.memory.stage in ("card", "ready"):
        return refining.plan(exchange, wish)
    return _with_draft(exchange, lambda draft: refining.after(draft, choosing.turn_down))


def pick_outing_option(turn: Turn, number: int | None = None, name: str = "") -> Answer:
    """The user picks one of the listed alternatives or starts.

    Args:
        number: Its number in the list.
        name: Or its name.
    """
    exchange = Exchange(turn)
    memory = exchange.memory
    if memory.stage == "asking" and number and 0 < number <= len(memory.options):
        place = turn.context.place(memory.options[number - 1].id)
        if place and (question := asking.start_at(exchange, place)):
            return question
        return _with_draft(exchange, Draft.resume)
    return _with_draft(exchange, lambda draft: choosing.pick(draft, number, name))


def show_stop_details(turn: Turn, name: str = "") -> Answer:
    """Packages, reviews, tips, opening hours and alternatives.

    Args:
        name: The venue, if it is not the card's.
    """
    return _with_draft(Exchange(turn), lambda draft: choosing.show_details(draft, name))


def explain_stop(turn: Turn, name: str = "") -> Answer:
    """Why a venue was recommended.

    Args:
        name: The venue, if it is not the card's.
    """
    return _with_draft(Exchange(turn), lambda draft: choosing.explain(draft, name))


def skip_stop(turn: Turn, name: str = "", and_the_rest: bool = False) -> Answer:
    """The user wants nothing for this part of the outing.

    Args:
        name: The venue, if it is not the card's.
        and_the_rest: The stops accepted so far are enough.
    """
    return _with_draft(Exchange(turn), lambda draft: choosing.skip(draft, name, and_the_rest))


def finish_outing(turn: Turn) -> Answer:
    """The user leaves the remaining choices to the assistant. This books nothing."""
    return _with_draft(Exchange(turn), Draft.fill)


def show_outing(turn: Turn) -> Answer:
    """Show the card or the plan again, unchanged."""
    return _with_draft(Exchange(turn), Draft.resume)


def keep_outing(turn: Turn) -> Answer:
    """The user hesitates, chats, or asks about paying or cancelling. The plan stays as it is."""
    exchange = Exchange(turn)
    if exchange.memory.stage not in ("", "booked"):
        exchange.say(questions.aside(asides.kind_of(turn.text), exchange.memory.stage in ("card", "ready")))
        # A 好的 would answer that remark, and must not book the plan below it.
        exchange.is_a_prompt = exchange.memory.stage != "ready"
    return _with_draft(exchange, Draft.resume)


def book_outing(turn: Turn) -> Answer:
    """Book the plan that was shown, when this message plainly says to."""
    exchange = Exchange(turn)
    if exchange.memory.stage == "booked":
        return booked_outings.book_again(exchange)
    return _with_draft(exchange, booked_outings.book)


def cancel_outing(turn: Turn) -> Answer:
    """Cancel a booked outing or one of its stops, or give up the one being planned."""
    return booked_outings.cancel(Exchange(turn))


def list_outings(turn: Turn) -> Answer:
    """The outings that the user has booked."""
    return booked_outings.list_all(Exchange(turn))


def unavailable(turn: Turn) -> Answer:
    return Answer("nothing_fits", questions.UNAVAILABLE, answer_state.state_of({}))


def _with_draft(exchange: Exchange, act: Callable[[Draft], Answer]) -> Answer:
    if exchange.memory.stage == "booked":
        return booked_outings.show(exchange)
    if not exchange.memory.stage:
        return exchange.answer("need_fields", questions.NO_PLAN)
    draft = Draft.of(exchange)
    return act(draft) if draft else asking.ask_for_the_rest(exchange)


_ALL: tuple[Callable[..., Answer], ...] = (
    plan_outing, accept_stop, swap_stop, pick_outing_option, show_stop_details, explain_stop, skip_stop,
    finish_outing, show_outing, keep_outing, book_outing, cancel_outing, list_outings,
)  # fmt: skip
TOOLS = {tool.__name__: tool for tool in _ALL}
