"""The outings of a conversation, and the words and the day by which each is named."""

import re
from typing import Any

from assistant.skill_protocol import PlanInHand, Turn
from assistant.skills.outing.conversation.reader.heads import CHILD
from assistant.skills.outing.conversation.reader.names import name_parts
from assistant.skills.outing.conversation.state.memory import SET_ASIDE, Memory
from assistant.skills.outing.planning.values import EAT

MOST_SET_ASIDE = 3
_AN_OUTING = "出游|游玩|玩的|玩那|不去?玩了|第.站"
# Not the reason in 孩子病了, nor the hour in 晚饭后出发.
_WITH_CHILDREN = f"带(?:{CHILD})|(?:{CHILD})(?:那[个趟次]|的事)"
_A_MEAL = "[午晚吃]饭(?![之以]?[前后])"
_ONLY_A_MEAL = "聚餐|饭局|那顿"


def plans_in_hand(turn: Turn) -> list[PlanInHand]:
    """The one that was last spoken of comes first."""
    current, others = _without_others(turn.memory), turn.memory.get(SET_ASIDE, [])
    everyone = [current, *others] if current.get("stage") else others

    def taken_up(plan: dict[str, Any]) -> dict[str, Any] | None:
        return None if plan is current else plan | {SET_ASIDE: [it for it in everyone if it is not plan]}

    return [_described(plan, taken_up(plan)) for plan in everyone]


def set_aside(turn: Turn) -> None:
    """Before another outing takes the place of the one in hand."""
    turn.memory[SET_ASIDE] = [_without_others(turn.memory), *turn.memory.get(SET_ASIDE, [])][:MOST_SET_ASIDE]


def _without_others(stored: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in stored.items() if name != SET_ASIDE}


def _described(stored: dict[str, Any], taken_up: dict[str, Any] | None) -> PlanInHand:
    memory = Memory.model_validate(stored)
    request, is_a_draft = memory.request, memory.stage != "booked"
    stops = [*memory.accepted, *filter(None, [memory.card])]
    called = [_AN_OUTING, *map(re.escape, name_parts([stop.name for stop in stops]))]
    called += [_WITH_CHILDREN] * request.party.has_children
    called += [_A_MEAL] * (is_a_draft or any(stop.segment == EAT for stop in stops))
    called += [_ONLY_A_MEAL] * (request.segments == [EAT])
    called += ["^继续(?:安排)?$"] * is_a_draft
    days = (day, day) if (day := request.when.day) else None
    return PlanInHand("outing", "|".join(called), days, is_waiting_for_a_day=not days, memory=taken_up)
