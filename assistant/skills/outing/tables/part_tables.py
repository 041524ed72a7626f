"""The `packages`, `reviews` and `capacity` tables, whose rows each name a venue."""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import replace
from datetime import date
from typing import Any, ClassVar, TypeVar

from django.utils import timezone

from assistant.skills.outing.models import CapacityRule, Package, Review, Venue
from assistant.skills.outing.models.venue_parts import ALL_DAY, NOTHING_SET, VenuePart
from assistant.skills.outing.tables.cells import emptied_by, minutes, yuan
from assistant.skills.outing.tables.venue_columns import RATING, VENUE, count
from assistant.skills.outing.tables.venue_table import VenueLoader, exported
from spaces.tables.loading import Loader
from spaces.tables.schema import Column, Table
from spaces.tables.sheets import cells, moments
from spaces.tables.sheets.rows import Row, RowFault

P = TypeVar("P", bound=VenuePart)


class PartLoader(Loader[P]):
    fields: ClassVar[dict[str, str]]
    """The field that each column fills. The first column names a row in a fault."""

    def key_of(self, part: P) -> Hashable:
        raise NotImplementedError

    def check(self, row: Row, values: dict[str, Any]) -> None:
        """Gets the values that the record would have."""

    def load(self) -> None:
        self._venues = self.run.loader(VenueLoader)
        needed = self.rows or self.run.options.prune
        self._stored = list(self.model._default_manager.select_related("venue__space")) if needed else []
        self._by_key = {(part.venue_id, self.key_of(part)): part for part in self._stored}
        refused = {cells.fold(row.get("venue")) for row in self._venues.rows if not row.is_sound}
        self.each((row for row in self.rows if cells.fold(row.get("venue")) not in refused), self._load_row)
        self.write()

    def _load_row(self, row: Row) -> None:
        venue: Venue | None = self._venues.named(row.need("venue"))
        if not venue:
            raise RowFault("venue", f"没有“{row.get('venue')}”这个场所，请先把它加进场所表")
        values = {self.fields[column]: value for column, value in row.pick(*self.fields).items()}
        new = self.model(venue=venue, **values)
        part = self._by_key.setdefault((venue.pk, self.key_of(new)), new)
        self.check(row, part.recorded_values() | values)
        try:
            self.put(row, part, values, key=next(iter(self.fields)))
        except RowFault as fault:
            columns = {field: column for column, field in self.fields.items()}
            raise RowFault(columns.get(fault.column, fault.column), str(fault)) from None

    def held_parts(self) -> set[int]:
        return super().held_parts() | self._venues.held_parts()

    def leftovers(self) -> list[P]:
        going = {venue.pk for venue in self._venues.going}
        along = [part for part in self._stored if part.venue_id in going]
        return list(dict.fromkeys([*self.unlisted(self._stored), *along]))


class PackageLoader(PartLoader[Package]):
    fields = {"package": "name", "price": "price", "description": "description"}

    def key_of(self, part: Package) -> Hashable:
        return cells.tidy(part.name)

    def check(self, row: Row, values: dict[str, Any]) -> None:
        row.need("package")
        if values["price"] is None:
            row.need("price")


class ReviewLoader(PartLoader[Review]):
    fields = {"review": "text", "rating": "rating"}

    def key_of(self, part: Review) -> Hashable:
        return cells.tidy(part.text)

    def check(self, row: Row, values: dict[str, Any]) -> None:
        row.need("review")


class CapacityLoader(PartLoader[CapacityRule]):
    fields = {"slots": "hours", "day": "day", "capacity": "capacity", "wait_minutes": "wait_minutes"}

    def key_of(self, part: CapacityRule) -> Hashable:
        return part.day, part.hours

    def check(self, row: Row, values: dict[str, Any]) -> None:
        if values["capacity"] is None and values["wait_minutes"] is None:
            raise RowFault("capacity", NOTHING_SET.rstrip("。"))


def _day(cell: str) -> date:
    moment = timezone.localtime(moments.moment(cell))
    if moment.hour or moment.minute:
        raise ValueError(f"“{cells.tidy(cell)}”带有时间，请把时间写在“时段”列")
    return moment.date()


def _slots(cell: str) -> str:
    hours = cells.hours(cell)
    return "" if hours == ALL_DAY else hours


def _exporter(
    model: type[VenuePart], loader: type[PartLoader]
) -> Callable[[Collection[int] | None], Iterator[dict[str, Any]]]:
    def export(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
        for part in model.kept_by(buildings).select_related("venue").order_by("venue", "pk"):
            values = {k: str(v) if isinstance(v, date) else v for k, v in exported(part).items()}
            yield {"venue": part.venue.name} | {
                column: values[name] for column, name in loader.fields.items()
            }

    return export


def _table(
    name: str, model: type[VenuePart], loader: type[PartLoader], order: int, *columns: Column
) -> Table:
    venue = replace(VENUE, help="与场所表里的一致")
    title = str(model._meta.verbose_name)
    return Table(name, title, model, (venue, *columns), loader, _exporter(model, loader), order)


PACKAGES = _table(
    *("packages", Package, PackageLoader, 61),
    Column("package", "套餐名称", cells.identifier, required=True, synonyms=("套餐",), help="如 双人套餐"),
    Column("price", "套餐价", yuan, synonyms=("价格",), help="整个套餐多少元"),
    Column("description", "包含内容", emptied_by("", cells.text, str), synonyms=("内容",), help="选填"),
)
REVIEWS = _table(
    *("reviews", Review, ReviewLoader, 62),
    Column("review", "评价内容", required=True, synonyms=("评价", "评论"), help="不要写评价人的姓名"),
    RATING,
)
CAPACITY = _table(
    *("capacity", CapacityRule, CapacityLoader, 63),
    Column("day", "日期", _day, help="只管这一天，如 2027-05-01；留空则每周重复"),
    Column(
        "slots", "时段", _slots, required=True, synonyms=("时间段",), help="如 周末 17:00-20:00；留空是全天"
    ),
    Column("capacity", "容量", emptied_by("", count), help="0 表示不接受预订；留空则不改变"),
    Column("wait_minutes", "通常排队", emptied_by("", minutes(0)), synonyms=("排队",), help="分钟数"),
)
