"""The trip's flow, for a destination that is a lesson's room, meets a need, or was asked about."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from assistant.skill_protocol import Answer
from assistant.skills.navigation.conversation import lookups
from assistant.skills.navigation.conversation.arguments import Topic
from assistant.skills.navigation.conversation.flow import Details, Flow
from assistant.skills.navigation.conversation.memory import Endpoint
from assistant.skills.navigation.purposes.classes import finding
from assistant.skills.navigation.purposes.classes import wording as class_wording
from assistant.skills.navigation.purposes.services import wording as service_wording
from assistant.skills.navigation.purposes.when import When
from assistant.skills.navigation.replies.clauses.typography import sentences, with_semicolons
from assistant.skills.navigation.replies.wording import Walk
from navigation.journeys import Journey, shut_at_the_end
from navigation.lessons.walks import LessonWalk, lesson_state
from spaces.context import Context
from spaces.places import Place
from spaces.timetable.own_lessons import Occurrence, OwnLessons, own_lessons

CLASS, SERVICE, VISIT = "class", "service", "visit"
"""The topics of `Trip.purpose`, besides each `Detail`. A visit is a walk at a time that was named."""


class PurposeFlow(Flow):
    to_lesson: LessonWalk | None = None

    @cached_property
    def own(self) -> OwnLessons:
        return own_lessons(self.context)

    def advance(self, details: Details | None = None, also_asked: Sequence[Topic] = ()) -> Answer:
        purpose, goal = self.trip.purpose, self.trip.place(self.context, "to")
        topic = purpose.get("topic")
        lesson = finding.recalled(self.own, purpose) if topic == CLASS else None
        is_the_goal = lesson and lesson.room == goal and (goal or "to" not in self.trip.ends)
        if lesson and is_the_goal and lesson.ends > self.context.now:
            return self.to_class(lesson, details, also_asked)
        if purpose.get("is_unanswered"):
            return self._about(goal) if goal else self._ask_which()
        answer = super().advance(details, also_asked)
        self.trip.purpose = purpose if topic in (SERVICE, VISIT) else {}
        goal, service = self.trip.place(self.context, "to"), purpose.get("service")
        if not goal:
            return answer
        named = service if service and service in (*goal.services, goal.department) else ""
        # A clinic meets a need by its kind, and lists no service for it.
        is_of_the_kind = self.trip.ends["to"].words == purpose.get("need") and (goal.hours or goal.phone)
        if (named or is_of_the_kind) and purpose.pop("is_untold", False):
            is_walked_to = answer.outcome != "need_origin"
            return self._led_by(
                service_wording.offer(self.voice, goal, named, is_walked_to=is_walked_to), answer
            )
        return answer

    def aim_at(self, place: Place | None) -> None:
        """Makes it the destination, with no walk under way."""
        trip = self.trip
        trip.ends.pop("to", None)
        if place:
            trip.ends["to"] = self._settled(place)
        trip.awaiting, trip.last_said = None, "to"
        trip.choosing = trip.has_route = trip.has_arrived = False

    def tell_of(self, lesson: Occurrence, reply: str = "") -> Answer:
        """With no walk."""
        self.aim_at(lesson.room)
        if not reply:
            reply = class_wording.said(self._lesson_clause(lesson))
            if not (lesson.room or lesson.is_online) and lesson.where:
                reply = self.voice.with_help(reply, self.desk(), self.plan_url(None))
        url = self.plan_url(lesson.room) if lesson.room else None
        return _with_lesson(self.answer("info", reply, map_url=url), LessonWalk(lesson))

    def to_class(
        self, lesson: Occurrence, details: Details | None = None, also_asked: Sequence[Topic] = ()
    ) -> Answer:
        if not lesson.room:
            return self.tell_of(lesson)
        ends, self.to_lesson = self.trip.ends, LessonWalk(lesson)
        if "from" in ends and ends["from"].is_assumed:
            del ends["from"]
        self.start_at_position(unless_known=True)
        if "from" not in ends:
            self.to_lesson = self._planned(lesson)
            if self.to_lesson.after and self.to_lesson.after.room:
                ends["from"] = replace(self._settled(self.to_lesson.after.room), is_assumed=True)
        answer = super().advance(details, also_asked)
        if answer.outcome not in ("route", "details"):
            answer = self._led_by(class_wording.said(self._lesson_clause(lesson)), answer)
            if leaving := class_wording.leaving_clause(self.context, self.to_lesson):
                walk, gap, rest = answer.reply.partition("\n\n")
                answer = replace(answer, reply=sentences(walk, class_wording.said(leaving)) + gap + rest)
        return _with_lesson(answer, self.to_lesson)

    def journey(self) -> Journey | None:
        if not self.to_lesson:
            return super().journey()
        if not self.to_lesson.journey:
            self.to_lesson = self._planned(self.to_lesson.lesson)
        return self.to_lesson.journey

    def on_leaving(self) -> Context:
        if not self.to_lesson:
            return self.context
        leaves = self.to_lesson.leave_by or self.to_lesson.lesson.starts
        return replace(self.context, now=max(self.context.now, leaves))

    def told(self, walk: Walk) -> str:
        if not self.to_lesson:
            return super().told(walk)
        lesson = self._lesson_clause(self.to_lesson.lesson)
        leave_by, is_told = self.to_lesson.leave_by, self.to_lesson.is_break_too_short
        earlier = (
            finding.in_the_way(self.own, self.to_lesson.lesson, leave_by)
            if leave_by and not is_told
            else None
        )
        caveat = class_wording.in_the_way_clause(self.context, earlier) if earlier else ""
        return class_wording.route(self.context, lesson, self.to_lesson, walk, caveat)

    def warnings(self, journey: Journey, destination: Place) -> list[str]:
        if self.trip.purpose.get("topic") == VISIT:
            return service_wording.shut_then(
                self.context, destination, When.recalled(self.trip.purpose["when"])
            )
        shut = shut_at_the_end(self.on_leaving(), journey)
        return [service_wording.shut_on_arrival(self.context, shut)] if shut else []

    def _led_by(self, lead: str, answer: Answer) -> Answer:
        """The lead has said where the place is."""
        is_asking = answer.outcome == "need_origin"
        rest = self.voice.ask_for_start(answer.state["map_url"]) if is_asking else answer.reply
        return replace(answer, reply=sentences(lead, rest))

    def _lesson_clause(self, lesson: Occurrence) -> str:
        clause = class_wording.lesson_clause(self.context, lesson, is_next=lesson == self.own.next())
        clashes = [class_wording.clash_clause(self.context, it) for it in finding.beside(self.own, lesson)]
        clause = with_semicolons([clause, *clashes])
        current, purpose = finding.under_way(self.context, self.own), self.trip.purpose
        # Whoever asks for a course while it is being taught may be late for it.
        is_asked = purpose["course"] and not When.recalled(purpose["when"])
        if current and is_asked and current != lesson and current.course == lesson.course:
            return with_semicolons([class_wording.under_way_clause(self.context, current), clause])
        return clause

    def _planned(self, lesson: Occurrence) -> LessonWalk:
        origin = self.trip.ends.get("from")
        position = self.position if origin and origin.is_located else None
        start = lookups.stop_of(self.context, origin)
        return lookups.plan_to_lesson(self.turn, self.own, lesson, start, position, self.trip.accessible)

    def _settled(self, place: Place) -> Endpoint:
        return Endpoint(place.name, "settled", self.context.now.timestamp(), [place.space_id])

    def _about(self, place: Place) -> Answer:
        trip, topic = self.trip, self.trip.purpose["topic"]
        del trip.purpose["is_unanswered"]
        if trip.awaiting == "to":
            trip.awaiting, trip.choosing = None, False
        reply = service_wording.detail(self.voice, place, topic, When.recalled(trip.purpose["when"]))
        if topic == "phone" and not place.phone:
            reply = self.voice.with_help(reply, self.desk(place), None)
        return self.answer("info", reply, map_url=self.plan_url(place))

    def _ask_which(self) -> Answer:
        if "to" in self.trip.ends:
            return super().advance()
        self.trip.awaiting, self.trip.choosing = "to", False
        return self.answer("need_destination", service_wording.which_place())


def _with_lesson(answer: Answer, walk: LessonWalk) -> Answer:
    return replace(answer, state={**answer.state, "lesson": lesson_state(walk)})
