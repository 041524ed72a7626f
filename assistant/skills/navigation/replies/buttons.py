"""The next steps that a reply offers to tap. Each is a message that the user could have typed."""

from assistant.skills.navigation.conversation.memory import Trip
from spaces.context import Context
from spaces.timetable.own_lessons import own_lessons
from spaces.translation import gettext as _
from spaces.translation import gettext_noop

STARTS_OFFERED = 3
NEAREST_TOILET, DESK = gettext_noop("最近的洗手间"), gettext_noop("服务台电话")
STEP_FREE = gettext_noop("改走无障碍路线")


def own_examples(context: Context) -> list[str]:
    return [_("下节课在哪")] if own_lessons(context) else []


def other_ends() -> list[str]:
    return [_("换个起点"), _("换个终点")]


def next_steps(context: Context, trip: Trip, outcome: str) -> list[str]:
    """Numbered options are buttons already."""
    if outcome == "choose":
        return []
    if trip.awaiting == "from":
        return [*(_("从{start}出发").format(start=name) for name in _likely_starts(context, trip)), _(DESK)]
    if trip.has_arrived:
        return [_(NEAREST_TOILET), _("怎么回去")]
    if trip.has_route:
        return [_("说详细点")] * (outcome != "details") + [_("怎么回去"), _("我到了")]
    if outcome == "info" and trip.purpose and trip.place(context, "to"):
        return [_("怎么去那儿"), _(DESK)]
    if outcome == "unreachable":
        return other_ends()
    return [_(NEAREST_TOILET), _(DESK)]


def _likely_starts(context: Context, trip: Trip) -> list[str]:
    usual = (it for it in context.snapshot.directory.usual_starts if context.role.code in it.usual_start_for)
    goal = trip.place(context, "to")
    building = context.place(goal.building_id) if goal else None
    starts = [
        it for it in (*usual, building) if it and it != goal and context.sees(it) and context.poi_of(it)
    ]
    return list(dict.fromkeys(context.name_of(place) for place in starts))[:STARTS_OFFERED]
