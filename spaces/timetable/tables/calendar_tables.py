"""The `terms`, `periods` and `day_swaps` tables."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from spaces.tables.loading import Loader
from spaces.tables.schema import Column, Table
from spaces.tables.sheets.cells import fold, identifier
from spaces.tables.sheets.rows import Row, RowFault
from spaces.timetable.models import ENDS_TOO_EARLY, DaySwap, Period, Term
from spaces.timetable.schedule import campus_key
from spaces.timetable.stored import load_schedule
from spaces.timetable.tables import cells


class TermLoader(Loader[Term]):
    key_columns = ("name",)

    def stored_records(self) -> list[Term]:
        return self._stored

    def load(self) -> None:
        is_needed = self.rows or self.run.has_rows("lessons") or self.run.has_rows("enrolments")
        self._stored = list(Term.objects.all()) if is_needed else []
        self._by_name = {fold(term.name): term for term in self._stored}
        self.each(self.rows, self._load_row)
        self.write()

    def _load_row(self, row: Row) -> None:
        term = self.synced_before(row) or self._by_name.get(fold(row.need("name"))) or Term()
        if not term.first_monday:
            row.need("first_monday")
        self.put(row, term, row.pick("name", "first_monday", "weeks"), key="name")
        self._by_name[fold(row.get("name"))] = term

    @property
    def terms(self) -> list[Term]:
        return list(dict.fromkeys(self._by_name.values()))

    def named_by(self, row: Row) -> Term | None:
        """The term of another table's row. None if its cell is blank."""
        name = row.get("term")
        if name and fold(name) not in self._by_name:
            raise RowFault("term", f"学期表里没有“{name}”这个学期")
        return self._by_name[fold(name)] if name else None

    def leftovers(self) -> Iterator[Term]:
        for term in self.unlisted(self._stored):
            if term.lesson_set.exists() or term.enrolment_set.exists():
                self.run.report.note(f"学期“{term}”还有课表或选课，没有删除")
            else:
                yield term


class PeriodLoader(Loader[Period]):
    key_columns = ("campus", "period")

    def stored_records(self) -> list[Period]:
        return self._stored

    def load(self) -> None:
        self._stored = list(Period.objects.all()) if self.rows else []
        self._by_key = {(campus_key(each.campus), each.period): each for each in self._stored}
        self.each(self.rows, self._load_row)
        self.write()

    def _load_row(self, row: Row) -> None:
        key = campus_key(row.get("campus")), row.need("period")
        period = self.synced_before(row) or self._by_key.get(key) or Period()
        starts, ends = (
            row.get(name) or getattr(period, name) or row.need(name) for name in ("starts", "ends")
        )
        if ends <= starts:
            raise RowFault("ends", ENDS_TOO_EARLY)
        stored = period.starts, period.ends
        self.put(row, period, row.pick("campus", "period", "starts", "ends"), key="period")
        if period.ends <= period.starts:  # a source's one time beside the other that staff gave
            period.starts, period.ends = stored
        self._by_key[key] = period

    def leftovers(self) -> Iterable[Period]:
        return self.unlisted(self._stored)

    def review(self) -> None:
        for row, period in self.loaded:
            before = self._by_key.get((campus_key(period.campus), period.period - 1))
            if before and before.starts and period.starts <= before.starts:
                self.warn(row, "starts", f"不比上一节（{before.starts:%H:%M}）晚；下午和晚上请用 24 小时制")
        if self.tally.removed:
            schedule = load_schedule()
            complaints = {schedule.bells.complaint(it.when, it.campus): it for it in schedule.lessons}
            for complaint, lesson in complaints.items():
                if complaint:
                    message = f"{complaint}，但教学班“{lesson.section}”还用着它"
                    self.run.report.fault(self.rows[0].sheet.name, message)


class DaySwapLoader(Loader[DaySwap]):
    key_columns = ("date",)

    def stored_records(self) -> list[DaySwap]:
        return self._stored

    def load(self) -> None:
        self._stored = list(DaySwap.objects.all()) if self.rows else []
        self._by_date = {swap.date: swap for swap in self._stored}
        self.each(self.rows, self._load_row)
        self.write()

    def _load_row(self, row: Row) -> None:
        swap = self.synced_before(row) or self._by_date.setdefault(row.need("date"), DaySwap())
        # Here a blank cell says something: no classes.
        follows = {"follows": row.get("follows", None)} if "follows" in row.headers else {}
        self.put(row, swap, {"date": row.need("date"), **follows}, key="date")

    def leftovers(self) -> Iterable[DaySwap]:
        return self.unlisted(self._stored)


def export_terms(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
    for term in Term.kept_by(buildings).order_by("first_monday", "pk"):
        yield term.journal_values() | {"weeks": str(term.weeks or "")}


def export_periods(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
    for period in Period.kept_by(buildings).order_by("campus", "period"):
        times = {"starts": f"{period.starts:%H:%M}", "ends": f"{period.ends:%H:%M}"}
        yield {"campus": period.campus, "period": str(period.period), **times}


def export_day_swaps(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
    return (swap.journal_values() for swap in DaySwap.kept_by(buildings).order_by("date"))


TERM = Column(
    "term", "学期", identifier, synonyms=("学年学期", "开课学期"), help="学期表里的名称；只有一个学期时可留空"
)
CAMPUS = Column("campus", "校区", synonyms=("校区名称", "上课校区", "开课校区"), help="各校区都一样时留空")

_TERM_COLUMNS = (
    Column("name", "学期", identifier, True, ("学期名称", "学年学期", "名称", "term"), "如 2026-2027-1"),
    Column(
        "first_monday",
        "第一周周一",
        cells.monday,
        True,
        ("第1周周一", "开学日期", "开始日期"),
        "如 2026-09-14",
    ),
    Column("weeks", "周数", cells.term_weeks, False, ("总周数", "教学周数"), "没写周次的课上到第几周"),
)
_PERIOD_COLUMNS = (
    Column("period", "节次", cells.period, True, ("节", "小节", "第几节"), "如 1"),
    Column("starts", "开始时间", cells.clock, True, ("上课时间", "起始时间", "开始"), "如 08:00"),
    Column("ends", "结束时间", cells.clock, True, ("下课时间", "结束"), "如 08:45"),
    CAMPUS,
)
_DAY_SWAP_COLUMNS = (
    Column("date", "日期", cells.day, True, ("调休日期",), "放假或补课的那一天，如 2026-10-10"),
    Column(
        "follows", "按哪天上课", cells.day_or_off, False, ("补哪天的课",), "如 2026-10-07；留空表示不上课"
    ),
)

TERMS = Table("terms", "学期", Term, _TERM_COLUMNS, TermLoader, export_terms, 200, fewest_headers=2)
PERIODS = Table(
    "periods", "节次", Period, _PERIOD_COLUMNS, PeriodLoader, export_periods, 210, fewest_headers=3
)
DAY_SWAPS = Table(
    "day_swaps", "调休", DaySwap, _DAY_SWAP_COLUMNS, DaySwapLoader, export_day_swaps, 220, fewest_headers=2
)
