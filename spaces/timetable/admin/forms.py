"""The timetable's forms, which take and refuse what an import does."""

from collections.abc import Callable
from datetime import date, time
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from spaces.admin.components.forms import RecordedForm
from spaces.admin.guards.questions import question
from spaces.tables.schema import TABLES
from spaces.timetable.models import Lesson, Period, as_lines
from spaces.timetable.notation.meetings import rooms_for
from spaces.timetable.notation.times import EXAMPLE, read_times
from spaces.timetable.schedule import campus_key
from spaces.timetable.stored import stored_bells
from spaces.timetable.tables import cells
from spaces.timetable.tables.lesson_table import ROOMS_DO_NOT_PAIR


class CellField(forms.CharField):
    """Read as the table's cell is."""

    def __init__(self, parse: Callable[[str], str], label: str, *, rows: int = 0, **options: Any) -> None:
        wide = forms.TextInput(attrs={"class": "vLargeTextField"})
        super().__init__(label=label, widget=forms.Textarea({"rows": rows}) if rows else wide, **options)
        self._parse = parse

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        try:
            return self._parse(text) if text else ""
        except ValueError as error:
            raise ValidationError(f"{error}。") from None


class TimetableForm(RecordedForm):
    """Refuses a day, time or number that its table would, or the next export could not be imported."""

    def clean(self) -> dict[str, Any] | None:
        (table,) = (it for it in TABLES.values() if it.model is type(self.instance))
        for column in table.columns:
            if isinstance(value := self.cleaned_data.get(column.name), date | time | int):
                try:
                    if isinstance(value, date) and cells.day(str(value)) != value:
                        raise ValueError("请核对年份")
                    column.parse(f"{value:%H:%M}" if isinstance(value, time) else str(value))
                except ValueError as error:
                    self.add_error(column.name, f"{error}。")
        return super().clean()


class PeriodForm(TimetableForm):
    def clean(self) -> dict[str, Any] | None:
        given = self.cleaned_data
        others = Period.objects.filter(period=given.get("period") or 0).exclude(pk=self.instance.pk)
        if campus_key(given.get("campus", "")) in {campus_key(other.campus) for other in others}:
            self.add_error("period", "已经有这一节了。")
        for name in ("starts", "ends"):
            if given.get(name):
                given[name] = given[name].replace(second=0, microsecond=0)
        return super().clean()


class LessonForm(TimetableForm):
    when = CellField(cells.when, "上课时间", required=False, help_text=f"如 {EXAMPLE}。几个时间用分号隔开。")
    weeks = CellField(
        cells.weeks, "上课周次", required=False, help_text="上课时间里没写周次时才用，如 1-16周。"
    )
    where = CellField(cells.where, "上课地点", required=False, help_text="每个时间一个地点时，用分号隔开。")
    teachers = CellField(cells.teachers, "教师工号", rows=3, required=False, help_text="每行一个。")

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            when, weeks, where, campus = (self.cleaned_data[n] for n in ("when", "weeks", "where", "campus"))
            try:
                times = read_times(when, weeks)
            except ValueError as error:
                raise ValidationError({"when": f"{error}。"}) from None
            if complaint := stored_bells().complaint(when, campus):
                self.add_error("when", f"{complaint}。")
            elif times and rooms_for(times, where) is None and {"when", "where"} & {*self.changed_data}:
                self.add_error("where", f"{ROOMS_DO_NOT_PAIR}。")
            elif not self.instance.pk:
                self._question_twin()
        return super().clean()

    def _question_twin(self) -> None:
        given = self.cleaned_data
        times = read_times(given["when"], given["weeks"])
        for stored in Lesson.objects.filter(term=given["term"], section=given["section"]):
            if read_times(stored.when, stored.weeks) == times:
                advice = "换教室请修改原来那条；确实要再加一条，请勾选确认。"
                question(self.request, "同一时间再加一条", f"“{stored}”在这个时间已经有课了。{advice}")


class EnrolmentForm(TimetableForm):
    user = CellField(cells.user, "学号")
    sections = CellField(
        lambda text: as_lines(filter(None, map(str.strip, text.splitlines()))),
        "教学班",
        rows=12,
        help_text="这位学生本学期的所有教学班，每行一个。",
    )

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            term = self.cleaned_data.get("term") or self.instance.term
            new = set(self.cleaned_data["sections"].splitlines()) - set(self.instance.sections.splitlines())
            known = Lesson.objects.filter(term=term).values_list("section", flat=True)
            if unknown := sorted(new.difference(known)):
                self.add_error("sections", f"{term} 的课表里没有这些教学班：{'、'.join(unknown)}。")
        return super().clean()
