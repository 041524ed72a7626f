"""The tools for a class, a need and a question about a place. Like the others, they state the facts."""

from dataclasses import replace
from typing import Literal

from assistant.skill_protocol import Answer, Turn
from assistant.skills.navigation.conversation import lookups, naming, ranking
from assistant.skills.navigation.conversation.arguments import THERE, Detail
from assistant.skills.navigation.conversation.flow import Details
from assistant.skills.navigation.conversation.memory import Endpoint
from assistant.skills.navigation.conversation.tools import on_trip, take
from assistant.skills.navigation.purposes.classes import finding
from assistant.skills.navigation.purposes.classes import wording as class_wording
from assistant.skills.navigation.purposes.flow import CLASS, SERVICE, PurposeFlow
from assistant.skills.navigation.purposes.services import wording as service_wording
from assistant.skills.navigation.purposes.when import ANY_TIME, When
from spaces import missed_names, resolving
from spaces.resolver.needs import NeedMatch
from spaces.timetable.own_lessons import Occurrence, OwnLessons

Which = Literal["next", "current", "following", "all", "days"]
"""`following` asks for the one after the last told, `all` for a list, and `days` which days have none."""


def next_class(
    turn: Turn,
    course: str = "",
    origin: str = "",
    *,
    when: When = ANY_TIME,
    which: Which = "next",
    only_its_end: bool = False,
    step_free: bool | None = None,
    details: Details | None = None,
    own: OwnLessons | None = None,
) -> Answer:
    """The user's own classes."""
    if which == "days" and not when.days:
        when = when.for_a_week(turn.context.now.date())

    def act(flow: PurposeFlow) -> Answer:
        if own is not None:
            flow.own = own
        context, told = flow.context, finding.recalled(flow.own, flow.trip.purpose)
        _start(flow, origin, step_free)
        _forget_start_before(flow, flow.own.current())
        flow.aim_at(None)
        flow.trip.purpose = {
            "topic": CLASS,
            "course": course,
            "when": when.stored(),
            "is_all": which in ("all", "days"),
        }
        if not flow.own:
            return flow.answer("info", class_wording.no_lessons(context))
        if course and not flow.own.courses_called(course):
            flow.trip.purpose["course"] = ""
            return flow.answer("info", class_wording.no_such_course(context, course, flow.own.courses()))
        lessons = _lessons(flow, course, when, which, told)
        if not lessons:
            return flow.answer("info", _none(flow, course, when))
        lesson = finding.foremost(context, lessons)
        flow.trip.purpose["lesson"] = finding.key_of(lesson)
        if which == "days":
            return flow.tell_of(lesson, class_wording.free_days(context, lessons, when))
        is_a_list = when and (which == "all" or (len(lessons) > 1 and not course))
        if is_a_list and not origin:
            return flow.tell_of(lesson, class_wording.timetable(context, lessons, when))
        if lesson.ends <= context.now or only_its_end:
            return flow.tell_of(lesson)
        flow.aim_at(lesson.room)
        return flow.to_class(lesson, details)

    return on_trip(turn, act)


def find_service(
    turn: Turn,
    need: str = "",
    origin: str = "",
    *,
    match: NeedMatch | None = None,
    nearest: bool = False,
    step_free: bool | None = None,
    details: Details | None = None,
) -> Answer:
    """Where to get a thing done."""

    def act(flow: PurposeFlow) -> Answer:
        _start(flow, origin, step_free)
        found = match or turn.context.snapshot.directory.needs.match(need, turn.context.role.audiences)
        flow.trip.purpose = {"topic": SERVICE, "service": found.service, "is_untold": True}
        if refusal := _aim_at_need(flow, need, found):
            return refusal
        flow.trip.purpose["need"] = flow.trip.ends["to"].words
        if nearest and flow.trip.place(turn.context, "from"):
            flow.aim_at(ranking.ranked(turn, flow.trip, "to")[0])
        return flow.advance(details)

    return on_trip(turn, act)


def ask_about(
    turn: Turn,
    topic: Detail,
    place: str = "",
    *,
    need: str = "",
    match: NeedMatch | None = None,
    when: When = ANY_TIME,
    shorter: str = "",
) -> Answer:
    """A fact about a place."""

    def act(flow: PurposeFlow) -> Answer:
        trip = flow.trip
        trip.purpose = {"topic": topic, "when": when.stored(), "is_unanswered": True}
        if match:
            return _aim_at_need(flow, need, match) or flow.advance()
        point = naming.endpoint_for(turn, place, "to") if place else trip.ends.get("to")
        if point and point.status == "missing" and shorter:
            point = naming.offered_instead(turn, point, shorter)
        if point and point.status == "nearest" and not point.space_ids:
            ids = [it.space_id for it in lookups.resolve(turn, point.words).places]
            point = replace(point, status="open" if ids else "missing", space_ids=ids)
        old = trip.place(turn.context, "to")
        # After a walk to one canteen, 食堂 is that one.
        is_the_same = point and old and old.space_id in point.space_ids and not point.has_failed
        if point and not (is_the_same and (point.status != "open" or trip.has_route)):
            flow.aim_at(None)
            trip.ends["to"] = point
        return flow.advance()

    return on_trip(turn, act)


def _start(flow: PurposeFlow, origin: str, step_free: bool | None) -> None:
    take(flow, origin or (THERE if flow.trip.has_arrived else ""), "", step_free)


def _forget_start_before(flow: PurposeFlow, lesson: Occurrence | None) -> None:
    """Whoever gave a start before the lesson under way has left it."""
    start = flow.trip.ends.get("from")
    if lesson and start and not start.is_located and start.said_at < lesson.starts.timestamp():
        del flow.trip.ends["from"]


def _lessons(
    flow: PurposeFlow, course: str, when: When, which: Which, told: Occurrence | None
) -> list[Occurrence]:
    context, own = flow.context, flow.own
    if which == "following" and told:
        lesson = finding.after(context, own, told, course)
    elif which == "current" and (current := finding.under_way(context, own)):
        lesson = current
    elif when and (when.days or not course):
        return finding.fitting(context, own, course, when)
    else:
        lesson = own.next(course=course, part=when.part)
    return [lesson] if lesson else []


def _none(flow: PurposeFlow, course: str, when: When) -> str:
    name = next(iter(flow.own.courses_called(course)), "")
    return class_wording.none_then(flow.context, name, when) if when else class_wording.none_left(name)


def _aim_at_need(flow: PurposeFlow, need: str, match: NeedMatch) -> Answer | None:
    """The answer, if the need leads nowhere."""
    flow.aim_at(None)
    if match.places:
        ids, now = [place.space_id for place in match.places], flow.context.now.timestamp()
        words = match.service if flow.context.language == "zh" else need
        flow.trip.ends["to"] = Endpoint(words, "open" if len(ids) > 1 else "settled", now, ids)
        return None
    flow.trip.purpose = {}
    if match.out_of_scope:
        return flow.answer("out_of_scope", flow.voice.out_of_scope(None, flow.desk()))
    if need:
        missed_names.note_need(need)
    # Without its verb, 看报纸 may be what a room is called after.
    rooms = flow.context.snapshot.directory.names.lookalikes(need[1:], flow.context.role.audiences)
    if offers := resolving.lookalikes(flow.context, need) or rooms:
        flow.trip.ends["to"] = naming.inferred(flow.turn, offers)
        return flow.advance()
    return flow.answer("not_found", flow.voice.with_help(service_wording.nowhere(need), flow.desk(), None))
