"""The timetable's lists and pages. An account that is limited to some buildings has none of them."""

from typing import Any

from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from spaces import snapshot
from spaces.access.staff import actor_of
from spaces.admin.components.base import RecordedAdmin
from spaces.admin.components.deleting import Removal
from spaces.timetable.admin.forms import EnrolmentForm, LessonForm, PeriodForm, TimetableForm
from spaces.timetable.models import DaySwap, Enrolment, Lesson, Period, Term
from spaces.timetable.notation.meetings import is_online, meetings_of
from spaces.timetable.schedule import Bells

_WEEKDAYS = "一二三四五六日"


class TimetableAdmin(RecordedAdmin):
    form: type[TimetableForm] = TimetableForm
    fixed: tuple[str, ...] = ()
    """What other records know this one by, and so cannot be changed once it is stored."""

    def _is_open_to(self, request: HttpRequest) -> bool:
        return actor_of(request).buildings is None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return super().has_module_permission(request) and self._is_open_to(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_view_permission(request, obj) and self._is_open_to(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and self._is_open_to(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and self._is_open_to(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and self._is_open_to(request)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return (*self.fixed, *self.readonly_fields) if obj else self.readonly_fields

    def formfield_for_dbfield(self, db_field: models.Field, request: HttpRequest, **kwargs: Any) -> Any:
        if isinstance(db_field, models.ForeignKey):
            return db_field.formfield(
                queryset=Term.objects.order_by("-first_monday"),
                empty_label=None,
                error_messages={"required": "还没有学期，请先在“学期”里增加一个。"},
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)


@admin.register(Term)
class TermAdmin(TimetableAdmin):
    list_display = ["name", "first_monday", "weeks"]
    ordering = ["-first_monday"]

    def removal(self, request: HttpRequest, records: models.QuerySet) -> Removal:
        """Takes its lessons and enrolments along, for whoever may see and delete them."""
        kinds = [
            model
            for model in (Enrolment, Lesson)
            if actor_of(request).may_view(model)
            if request.user.has_perm(f"timetable.delete_{model._meta.model_name}")
        ]
        return Removal(records, [list(model.objects.filter(term__in=records)) for model in kinds])


@admin.register(Period)
class PeriodAdmin(TimetableAdmin):
    form = PeriodForm
    list_display = ["__str__", "starts", "ends"]
    list_filter = ["campus"]
    ordering = ["campus", "period"]
    fields = ["period", "campus", "starts", "ends"]
    fixed = ("period", "campus")

    def removal(self, request: HttpRequest, records: models.QuerySet) -> Removal:
        left = Bells(
            list(Period.objects.exclude(pk__in=records).values_list("campus", "period", "starts", "ends"))
        )
        schedule = snapshot.current().schedule
        needed = {
            left.complaint(when, campus)
            for when, campus in {(lesson.when, lesson.campus) for lesson in schedule.lessons}
            if not schedule.bells.complaint(when, campus)
        } - {""}
        return Removal(records, obstacles={"还有课排在这些节次，删除后": sorted(needed)} if needed else {})


@admin.register(DaySwap)
class DaySwapAdmin(TimetableAdmin):
    list_display = ["date", "arrangement"]
    ordering = ["-date"]

    @admin.display(description="安排", ordering="follows")
    def arrangement(self, swap: DaySwap) -> str:
        day = swap.follows
        return f"按 {day}（周{_WEEKDAYS[day.weekday()]}）的课表上课" if day else "不上课"


@admin.register(Lesson)
class LessonAdmin(TimetableAdmin):
    form = LessonForm
    list_display = ["course", "section", "times", "rooms", "term"]
    list_filter = ["term", "campus"]
    list_select_related = ["term"]
    search_fields = ["course", "section", "where", "teachers"]
    search_help_text = "可按课程、教学班、地点或教师工号查找。"
    ordering = ["section", "pk"]
    fields = ["term", "section", "course", "when", "weeks", "where", "campus", "teachers", "headcount"]
    fixed = ("term", "section")

    @admin.display(description="上课时间", ordering="when")
    def times(self, lesson: Lesson) -> str:
        return format_html_join(
            "", '<div class="nowrap">{}</div>', ((time,) for time in lesson.when.split(";"))
        )

    @admin.display(description="上课地点", ordering="where")
    def rooms(self, lesson: Lesson) -> str:
        rooms, lines = snapshot.current().lesson_rooms, []
        for where in dict.fromkeys(
            each.where for each in meetings_of(lesson.when, lesson.where, lesson.weeks)
        ):
            is_lost = where and not (is_online(where) or rooms.place(where, lesson.campus))
            note = format_html(' <span class="quiet">{}</span>', "（没有对应的空间）") if is_lost else ""
            lines.append((where or "不排教室", note))
        return format_html_join("", "<div>{}{}</div>", lines)


@admin.register(Enrolment)
class EnrolmentAdmin(TimetableAdmin):
    form = EnrolmentForm
    list_display = ["user", "term", "taken"]
    list_filter = ["term"]
    list_select_related = ["term"]
    search_fields = ["user", "sections"]
    search_help_text = "可按学号或教学班查找。"
    ordering = ["user", "pk"]
    fields = ["user", "term", "sections"]
    fixed = ("user", "term")

    @admin.display(description="所选的课")
    def taken(self, enrolment: Enrolment) -> str:
        listed = snapshot.current().schedule.by_section
        found = {name: listed.get((enrolment.term_id, name)) for name in enrolment.sections.splitlines()}
        return "、".join(
            rows[0].course if rows else f"{name}（已不在课表里）" for name, rows in found.items()
        )
