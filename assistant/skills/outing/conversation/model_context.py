"""What a model is told: of the plan so far, and of the candidates for the next card."""

from copy import deepcopy
from dataclasses import replace
from typing import Any, Literal

from assistant.skill_protocol import Events, Turn
from assistant.skills.outing.conversation import tools
from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.conversation.state.memory import Memory
from assistant.skills.outing.planning.search import MOST_CANDIDATES
from assistant.skills.outing.records.catalogue import venue_by_id

_STAGES = {
    "": "还没有开始",
    "asking": "还缺出发地或时间，刚问过用户",
    "card": "正在逐站确认",
    "ready": "行程已排好，等用户说预订",
    "stuck": "按现在的条件排不出行程",
    "booked": "已经预订",
}
_QUESTIONS = {"which": "刚问过取消哪一次", "cancel": "刚问过是否取消", "swap": "刚问过是否改订"}


def describe(turn: Turn) -> str:
    memory = Memory.recalled(turn)
    facts = [_STAGES[memory.stage], memory.summary]
    facts += [_QUESTIONS.get(memory.awaits, "")]
    facts += [f"已选 {stop.name}" for stop in memory.accepted]
    facts += [f"当前卡片是 {memory.card.name}"] if memory.card else []
    facts += [f"选项 {number}. {option.name}" for number, option in enumerate(memory.options, 1)]
    return "；".join(filter(None, facts))


def outing_candidates(
    turn: Turn, before: Literal["plan_outing", "accept_stop", "swap_stop"], *, wish: Wish | None = None
) -> dict[str, Any]:
    """The venues that the card after the tool `before` may show, for its `recommend`."""
    trial = replace(turn, events=Events(), memory=deepcopy(turn.memory), habits=deepcopy(turn.habits))
    answer, memory = tools.TOOLS[before](trial, wish=wish), Memory.recalled(trial)
    if answer.outcome != "card" or not memory.card:
        return {"candidates": []}
    shown = [memory.card.venue_id, *(option.id for option in memory.options)][:MOST_CANDIDATES]
    venues = filter(None, (venue_by_id(turn.context, venue_id) for venue_id in shown))
    return {
        "candidates": [
            {
                "id": v.id,
                "name": v.name,
                "price": float(v.price),
                "rating": v.rating if v.is_rated else None,
                "tags": sorted(v.tags),
            }
            for v in venues
        ]
    }
