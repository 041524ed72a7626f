"""The `lessons` table."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from spaces.tables.loading import Loader
from spaces.tables.schema import Column, Table
from spaces.tables.sheets.cells import fold, identifier
from spaces.tables.sheets.rows import Row, RowFault
from spaces.timetable.models import Lesson, Term
from spaces.timetable.notation.meetings import rooms_for
from spaces.timetable.notation.times import EXAMPLE, read_times
from spaces.timetable.schedule import SectionKey
from spaces.timetable.stored import stored_bells
from spaces.timetable.tables import cells
from spaces.timetable.tables.calendar_tables import CAMPUS, TERM, TermLoader
from spaces.timetable.tables.split_columns import SPLIT_COLUMNS, WITH_ROOMS, join_columns

ROOMS_DO_NOT_PAIR = "地点的个数与上课时间的个数不同，分不清哪个时间在哪里"


class LessonLoader(Loader[Lesson]):
    key_columns = ("term", "section", "when")

    def stored_records(self) -> list[Lesson]:
        return self._stored

    def load(self) -> None:
        is_needed = self.rows or self.run.has_rows("enrolments")
        self._stored = list(Lesson.objects.order_by("pk")) if is_needed else []
        if not (self.rows or self.sync):
            return
        self._bells = stored_bells()
        self._by_section: dict[str, list[Lesson]] = defaultdict(list)
        for lesson in self._stored:
            self._by_section[fold(lesson.section)].append(lesson)
        self._weeks_of = {term.pk: term.weeks for term in self.run.loader(TermLoader).terms}
        self._lesson_of = self._matched()
        self.each(self.rows, self._load_row)
        self.write()

    def _matched(self) -> dict[int, Lesson]:
        """By row. A section's rows take its stored lessons: first those that they repeat, then the rest."""
        sections: dict[tuple[Term, str], list[Row]] = defaultdict(list)
        for row in (row for row in self.rows if row.is_sound):
            try:
                join_columns(row)
                sections[self._term_of(row), fold(row.need("section"))].append(row)
            except RowFault as fault:
                self.refuse(row, fault.column, str(fault))
        matched: dict[int, Lesson] = {}
        for (term, section), rows in sections.items():
            free = [lesson for lesson in self._by_section[section] if lesson.term_id == term.pk]
            spelling = free[0].section if free else rows[0].get("section")
            for same in (("when", "weeks", "where"), ("when", "weeks"), ("where",), ()):
                for row in (row for row in rows if id(row) not in matched):
                    if found := [it for it in free if all(getattr(it, n) == row.get(n) for n in same)]:
                        free.remove(found[0])
                        matched[id(row)] = found[0]
            matched |= {id(r): Lesson(term=term, section=spelling) for r in rows if id(r) not in matched}
            if other := next(
                (it for it in rows if fold(it.get("course")) != fold(rows[0].get("course"))), None
            ):
                self.warn(other, "section", f"与 {rows[0]}是同一个教学班，课程却不同；选了它的人两门课都有")
            if free and not self.prunes:
                self.warn(rows[0], "section", f"这个教学班还存着 {len(free)} 条文件里没有的上课时间，已保留")
        return matched

    def _term_of(self, row: Row) -> Term:
        terms = self.run.loader(TermLoader)
        if named := terms.named_by(row):
            return named
        section = fold(row.need("section"))
        stored_in = {lesson.term_id for lesson in self._by_section[section]}
        for candidates in (
            [term for term in terms.terms if f"({fold(term.name)})" in section],  # (2025-2026-1)-AD903-01
            [term for _, term in terms.loaded],
            [term for term in terms.terms if term.pk in stored_in],
            terms.terms,
        ):
            if len(candidates) == 1:
                return candidates[0]
        raise RowFault(
            "term", "有几个学期，请填写是哪一个" if terms.terms else "还没有学期，请一并导入学期表"
        )

    def _load_row(self, row: Row) -> None:
        lesson = self._lesson_of[id(row)]
        values = row.pick("course", "when", "weeks", "where", "campus", "teachers", "headcount")
        if lesson.pk is None:
            row.need("course")
        if len(lesson.section) > (longest := Lesson._meta.get_field("section").max_length or 0):
            raise RowFault("section", f"最多 {longest} 个字符")
        when, weeks, where, campus = (
            values.get(name, getattr(lesson, name)) for name in ("when", "weeks", "where", "campus")
        )
        try:
            times = read_times(when, weeks)
        except ValueError as error:
            raise RowFault("when", str(error)) from None
        if complaint := self._bells.complaint(when, campus):
            raise RowFault("when", complaint)
        if not times:
            self.warn(row, "when", "没有上课时间，这门课不会成为谁的下节课")
        elif rooms_for(times, where) is None:
            self.warn(row, "where", f"{ROOMS_DO_NOT_PAIR}；回答时会把它们都列出来")
        last = max((week for time in times for slot in time for week in slot.weeks), default=0)
        if last > (length := self._weeks_of[lesson.term_id] or last):
            self.warn(row, "when", f"排到了第 {last} 周，而这个学期只有 {length} 周")
        self.put(row, lesson, values, key="section")

    @cached_property
    def _leaving(self) -> list[Lesson]:
        terms = {lesson.term_id for _, lesson in self.loaded}
        return list(self.unlisted(lesson for lesson in self._stored if lesson.term_id in terms))

    def leftovers(self) -> list[Lesson]:
        return self._leaving

    def sections(self) -> dict[str, set[SectionKey]]:
        """By folded name, once the import is done."""
        stored: dict[str, set[SectionKey]] = defaultdict(set)
        leaving = set() if self.run.report.faults else set(self._leaving)
        for lesson in (*self._stored, *(lesson for _, lesson in self.loaded)):
            if lesson not in leaving:
                stored[fold(lesson.section)].add((lesson.term_id, lesson.section))
        return dict(stored)


def export_lessons(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
    for lesson in Lesson.kept_by(buildings).select_related("term").order_by("pk"):
        yield lesson.recorded_values() | {
            "term": lesson.term.name,
            "teachers": lesson.teachers.splitlines(),
            "headcount": "" if lesson.headcount is None else str(lesson.headcount),
        }


SECTION = Column(
    "section",
    "教学班",
    identifier,
    required=True,
    synonyms=(
        "教学班号",
        "教学班编号",
        "教学班代码",
        "教学班ID",
        "选课课号",
        "教学班名称",
        "上课班号",
        "通知单号",
    ),
    help="教学班的编号，选课表靠它对应",
)
_COLUMNS = (
    SECTION,
    Column("course", "课程名称", required=True, synonyms=("课程名", "课程"), help="如 高等数学"),
    Column(
        "when",
        "上课时间",
        cells.when,
        required=True,
        synonyms=("排课时间", "开课时间", *WITH_ROOMS, "上课节次", "节次", "开始节次", "时间"),
        help=f"如 {EXAMPLE}；几个时间用分号隔开",
    ),
    Column(
        "where",
        "上课地点",
        cells.where,
        synonyms=("教学地点", "上课教室", "教室", "教室名称", "地点"),
        help="如 A楼302；每个时间一个地点时用分号隔开",
    ),
    Column(
        "teachers",
        "教师工号",
        cells.teachers,
        synonyms=("教工号", "职工号", "教师号", "教师编号", "工号"),
        help="教师登录用的账号，几位用 | 隔开",
    ),
    TERM,
    replace(CAMPUS, help="用来区分同名的教室和各校区的节次"),
    Column("headcount", "选课人数", cells.headcount, synonyms=("已选人数", "上课人数", "学生人数", "人数")),
    Column("weeks", "上课周次", cells.weeks, synonyms=("周次", "起始结束周", "起止周")),
    *SPLIT_COLUMNS,
)
LESSONS = Table("lessons", "课表", Lesson, _COLUMNS, LessonLoader, export_lessons, 230, fewest_headers=2)
