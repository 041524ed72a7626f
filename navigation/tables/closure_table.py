"""The `closures` table."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils import timezone

from navigation.models import Closure
from navigation.tables.path_table import FROM_POI, TO_POI, PathLoader
from navigation.tables.poi_table import PoiLoader
from spaces.tables.loading import Loader
from spaces.tables.schema import Column, Table
from spaces.tables.sheets import moments
from spaces.tables.sheets.rows import Row, RowFault


class ClosureLoader(Loader[Closure]):
    key_columns = ("from_poi", "to_poi", "starts")

    def stored_records(self) -> list[Closure]:
        return self._stored

    def load(self) -> None:
        self._stored = list(Closure.objects.select_related(*Closure.located_through))
        self._by_key = {_key(closure): closure for closure in self._stored}
        self.each(self._without_twins(), self._load_row)
        self.write()

    def _without_twins(self) -> list[Row]:
        """An export may hold a closure twice. Its rows count as one that closes as much as both."""
        firsts: dict[Any, Row] = {}
        for row in self.rows:
            key = frozenset((row.get("from_poi"), row.get("to_poi"))), row.get("starts")
            first = firsts.setdefault(key if row.is_sound else id(row), row)
            if first is row:
                continue
            if first.get("ends") and row.get("ends"):
                first.values["ends"] = max(first.get("ends"), row.get("ends"))
            else:
                first.values.pop("ends", None)
            if (reason := row.get("reason")) and reason not in first.get("reason").split("；"):
                first.values["reason"] = "；".join(filter(None, (first.get("reason"), reason)))
            self.tally.unchanged += 1
            self.warn(row, "from_poi", f"与 {first}是同一处、同时开始的封闭，已合成一条，按较晚的时间结束")
        return list(firsts.values())

    def _load_row(self, row: Row) -> None:
        pois = self.run.loader(PoiLoader)
        start = pois.end_of(row, "from_poi")
        end = pois.end_of(row, "to_poi") if row.get("to_poi") else None
        if not start or (row.get("to_poi") and not end):
            return
        if start is end:
            raise RowFault("to_poi", "要封闭点位本身，请把终点留空")
        new = Closure(from_poi=start, to_poi=end, starts=row.get("starts", None))
        closure = self.synced_before(row) or self._by_key.setdefault(_key(new), new)
        ends = row.get("ends", closure.ends)
        if closure.starts and ends and ends <= closure.starts:
            raise RowFault("ends", "结束时间须晚于开始时间")
        if ends and not closure.pk and ends <= timezone.now():
            self.warn(row, "ends", "结束时间已经过去，这条封闭不会影响任何路线；请核对日期，尤其是年份")
        self.put(row, closure, row.pick("ends", "reason"), key="from_poi")
        if end and not self.run.loader(PathLoader).joins(start, end):
            self.warn(row, "to_poi", "这两个点位之间没有直接相连的通道，这条封闭不起作用")

    def held_parts(self) -> set[int]:
        return super().held_parts() | self.run.loader(PoiLoader).held_parts()

    def leftovers(self) -> Iterator[Closure]:
        return self.unlisted(self._stored)


def _key(closure: Closure) -> tuple[frozenset[int | None], datetime | None]:
    return frozenset((closure.from_poi_id, closure.to_poi_id)), closure.starts


def export_closures(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
    for closure in Closure.kept_by(buildings).select_related(*Closure.located_through).order_by("pk"):
        other_end = closure.to_poi.poi_id if closure.to_poi else ""
        yield {**closure.recorded_values(), "from_poi": closure.from_poi.poi_id, "to_poi": other_end}


COLUMNS = (
    FROM_POI,
    replace(TO_POI, required=False, help="留空则封闭起点这个点位本身"),
    Column(
        "starts",
        "开始时间",
        moments.moment,
        synonyms=("开始", "开始日期", "起始时间", "起始日期", "生效时间", "生效日期"),
        help="如 2026-09-01 08:00；留空是立即",
    ),
    Column(
        "ends",
        "结束时间",
        moments.end_moment,
        synonyms=("结束", "结束日期", "截止时间", "截止日期", "终止时间", "终止日期", "预计结束时间"),
        help="只写日期则含当天；留空是长期",
    ),
    Column("reason", "原因", synonyms=("封闭原因", "事由", "封闭事由"), help="会告诉问路的人"),
)
CLOSURES = Table("closures", "封闭", Closure, COLUMNS, ClosureLoader, export_closures, order=50)
