"""What travel's tables share. They belong to no building, so an import never removes a row of theirs."""

from collections.abc import Callable, Collection, Hashable, Iterator
from typing import Any, TypeVar

from spaces.models import Recorded
from spaces.tables.loading import Loader
from spaces.tables.sheets.rows import Row

R = TypeVar("R", bound=Recorded)


class KeyedLoader(Loader[R]):
    def key_of(self, record: R) -> Hashable:
        raise NotImplementedError

    def load_row(self, row: Row) -> None:
        raise NotImplementedError

    def load(self) -> None:
        if self.rows:
            self._by_key = {self.key_of(record): record for record in self.model._default_manager.all()}
            self.each(self.rows, self.load_row)
            self.write()
        if self.prunes:
            self.run.report.note(f"{self.tally.title}表只增改、不删除；不再需要的请在后台删除")

    def stored_or(self, new: R) -> R:
        return self._by_key.setdefault(self.key_of(new), new)


def exporter(model: type[Recorded]) -> Callable[[Collection[int] | None], Iterator[dict[str, Any]]]:
    def export(buildings: Collection[int] | None) -> Iterator[dict[str, Any]]:
        return (record.recorded_values() for record in model.kept_by(buildings).order_by("pk"))

    return export
