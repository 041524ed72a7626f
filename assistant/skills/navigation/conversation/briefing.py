"""What a model is told: of the trip so far, and of a name that it looks up."""

from typing import Any

from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import lookups
from assistant.skills.navigation.conversation.flow import OPTIONS_SHOWN
from assistant.skills.navigation.conversation.memory import Trip
from spaces.disambiguation import labels

_ENDS = {"from": "起点", "to": "终点"}


def describe(turn: Turn) -> str:
    trip, facts = Trip.recalled(turn), []
    for end, point in trip.ends.items():
        place = point.place(turn.context)
        status = "没有查到" if point.has_failed else "还没有确定"
        facts.append(f"{_ENDS[end]}是 {place.name}" if place else f"{_ENDS[end]}“{point.words}”{status}")
    if shown := options_shown(turn):
        facts.append("待选的候选：" + "，".join(f"{n}. {label}" for n, label in enumerate(shown, 1)))
    elif trip.awaiting:
        facts.append(f"刚问过用户{_ENDS[trip.awaiting]}")
    if (topic := trip.purpose.get("topic")) not in (None, "visit"):
        facts.append({"class": "刚查过用户的课", "service": "刚查过在哪办事"}.get(topic, f"刚问过 {topic}"))
    facts += (
        ["已给出路线"] * trip.has_route
        + ["已到终点"] * trip.has_arrived
        + ["要走无障碍路线"] * trip.accessible
    )
    return "；".join(facts) or "还没有开始"


def options_shown(turn: Turn) -> list[str]:
    """Their labels."""
    choice = Trip.recalled(turn).open_choice
    return (
        labels(turn.context, choice.places(turn.context))[choice.offset :][:OPTIONS_SHOWN] if choice else []
    )


def resolve_space(turn: Turn, query: str) -> dict[str, Any]:
    """Check whether words name a place. The user sees nothing."""
    match = lookups.resolve(turn, query)
    names = [place.name for place in match.places[:OPTIONS_SHOWN]]
    # Suggestions are for `navigate` to offer: a model that saw their names would go on with one.
    is_a_place = bool(names or match.suggestions) or match.out_of_scope
    return {"is_a_place": is_a_place, "total": len(match.places), "names": names}
