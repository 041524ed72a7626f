"""The next steps that a reply offers to tap. Each is a message that the user could have typed."""

from assistant.skills.navigation.memory import Trip
from spaces.context import Context

STARTS_OFFERED = 3
NEAREST_TOILET, DESK = "最近的洗手间", "服务台电话"
OTHER_ENDS = ["换个起点", "换个终点"]
STEP_FREE = "改走无障碍路线"


def next_steps(context: Context, trip: Trip, outcome: str) -> list[str]:
    """Numbered options are buttons already."""
    if outcome == "choose":
        return []
    if trip.awaiting == "from":
        return [*(f"从{name}出发" for name in _likely_starts(context, trip)), DESK]
    if trip.has_arrived:
        return [NEAREST_TOILET, "怎么回去"]
    if trip.has_route:
        return ["说详细点"] * (outcome != "details") + ["怎么回去", "我到了"]
    if outcome == "unreachable":
        return OTHER_ENDS
    return [NEAREST_TOILET, DESK]


def _likely_starts(context: Context, trip: Trip) -> list[str]:
    usual = (it for it in context.snapshot.directory.usual_starts if context.role.code in it.usual_start_for)
    goal = trip.place(context, "to")
    building = context.place(goal.building_id) if goal else None
    starts = [
        it for it in (*usual, building) if it and it != goal and context.sees(it) and context.poi_of(it)
    ]
    return list(dict.fromkeys(place.name for place in starts))[:STARTS_OFFERED]
