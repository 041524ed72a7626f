from dataclasses import replace
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from navigation.api.answers import stop_given
from navigation.api.failures import asking_the_map
from navigation.api.serializers import MAX_POI_ID_LENGTH, RouteOptionsSerializer, RouteSerializer
from navigation.journeys import journey_payload
from navigation.lessons.walks import LessonWalk, lesson_state, walk_to_lesson
from spaces.api.geometry import blaming, coordinates_asked, position_given
from spaces.api.serializers import CandidateSerializer, optional_text
from spaces.api.views import ApiView
from spaces.context import Context
from spaces.geometry.coordinates import Coordinates
from spaces.resolving import MAX_QUERY_LENGTH, candidate
from spaces.timetable.own_lessons import has_timetable, own_lessons

_NO_WALK = {
    **dict.fromkeys(("route", "approach", "after", "break_minutes")),
    **dict.fromkeys(("is_break_too_short", "is_late"), False),
}


class NextLessonQuerySerializer(RouteOptionsSerializer):
    needs_a_start = False

    from_poi_id = optional_text(
        MAX_POI_ID_LENGTH, "The start. Without one, the room of a lesson that is just ending"
    )
    course = optional_text(MAX_QUERY_LENGTH, "Only this course: its name, a part of it or a usual short form")


class LessonSerializer(serializers.Serializer):
    course = serializers.CharField()
    section = serializers.CharField()
    starts = serializers.DateTimeField()
    ends = serializers.DateTimeField()
    leave_by = serializers.DateTimeField(allow_null=True, help_text="Null without a walk")
    room = CandidateSerializer(
        allow_null=True, help_text="Null unless `where` is one space that the role sees"
    )
    where = serializers.CharField(allow_null=True, help_text="As the timetable has it. Null for no room")
    is_online = serializers.BooleanField()


class EndingLessonSerializer(serializers.Serializer):
    course = serializers.CharField()
    ends = serializers.DateTimeField()
    room = CandidateSerializer()


class NextLessonSerializer(serializers.Serializer):
    lesson = LessonSerializer(allow_null=True)
    no_lesson_reason = serializers.ChoiceField(
        ["no_timetable", "no_lessons", "no_such_course", "none_left"], allow_null=True
    )
    route = RouteSerializer(allow_null=True, help_text="Null without a start, or unless both ends are mapped")
    approach = RouteSerializer(allow_null=True, help_text="For an unmapped end, the walk between the doors")
    after = EndingLessonSerializer(allow_null=True, help_text="The lesson whose room was taken as the start")
    break_minutes = serializers.IntegerField(allow_null=True, help_text="After the lesson that is ending")
    is_break_too_short = serializers.BooleanField()
    is_late = serializers.BooleanField(help_text="`leave_by` has passed")


class NextLessonView(ApiView):
    """The caller's own next lesson, with the walk to it and when to leave. A service token has none."""

    @extend_schema(parameters=[NextLessonQuerySerializer], responses=NextLessonSerializer)
    def get(self, request: Request) -> Response:
        return Response(_answer(self.context, self.arguments(NextLessonQuerySerializer)))


def _answer(context: Context, given: dict[str, Any]) -> dict[str, Any]:
    coordinates, position = coordinates_asked(context, given), position_given(context, given, "from_position")
    start = (
        stop_given(context, given, "from") if given.get("from_poi_id") or given.get("from_space_id") else None
    )
    own = own_lessons(context)
    lesson = own.next(course=given.get("course") or "")
    if not lesson:
        reason = "none_left" if own else "no_lessons" if has_timetable(context) else "no_timetable"
        if own and given.get("course") and not own.courses_called(given["course"]):
            reason = "no_such_course"
        return {"lesson": None, "no_lesson_reason": reason, **_NO_WALK}
    with asking_the_map(context, given.get("from_poi_id") or ""), blaming("from_position"):
        accessible = bool(given.get("accessible"))
        walk = walk_to_lesson(context, own, lesson, start, position=position, accessible=accessible)
    described = {
        "section": lesson.section,
        "room": candidate(context, lesson.room, coordinates) if lesson.room else None,
        "where": lesson.where or None,
        "is_online": lesson.is_online,
    }
    return {
        "lesson": {**lesson_state(walk), **described},
        "no_lesson_reason": None,
        **_walk_fields(context, walk, coordinates, position),
    }


def _walk_fields(
    context: Context, walk: LessonWalk, coordinates: Coordinates | None, position: complex | None
) -> dict[str, Any]:
    journey, after = walk.journey, walk.after
    if not journey:
        return _NO_WALK
    on_leaving = replace(context, now=max(context.now, walk.leave_by or walk.lesson.starts))
    route = journey_payload(on_leaving, journey, coordinates=coordinates, position=position)
    room = candidate(context, after.room, coordinates) if after and after.room else None
    return {
        "route": route if journey.is_mapped else None,
        "approach": route if journey.route and not journey.is_mapped else None,
        "after": {"course": after.course, "ends": after.ends.isoformat(), "room": room} if after else None,
        "break_minutes": walk.break_minutes,
        "is_break_too_short": walk.is_break_too_short,
        "is_late": walk.is_late,
    }
