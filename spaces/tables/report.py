"""What an import did or would do, and everything that is wrong with its files."""

import hashlib
from dataclasses import asdict, dataclass, field
from typing import Any

from spaces.models import Change, ChangeSet


@dataclass(frozen=True)
class Remark:
    file: str
    message: str
    row: int | None = None
    """As a spreadsheet counts them: the first line is 1."""
    column: str | None = None

    def __str__(self) -> str:
        where = [self.file, self.row and f"第 {self.row} 行", self.column and f"{self.column} 列"]
        place = " ".join(part for part in where if part)
        return f"{place}：{self.message}" if place else self.message


@dataclass
class Tally:
    """Each row is counted once as added, changed, unchanged or refused."""

    title: str
    rows: int = 0
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0

    @property
    def refused(self) -> int:
        return self.rows - self.added - self.changed - self.unchanged

    def __str__(self) -> str:
        counts = f"新增 {self.added}，修改 {self.changed}，未变 {self.unchanged}"
        counts += f"，有误 {self.refused}" if self.refused else ""
        return f"{self.title}：{self.rows} 行，{counts}" + (f"；删除 {self.removed}" if self.removed else "")


@dataclass
class Report:
    faults: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tables: dict[str, Tally] = field(default_factory=dict)
    public_rooms: int = 0
    hidden_rooms: int = 0
    applied: bool = False
    is_outdated: bool = False
    """The import was not applied, because it would no longer do what its preview showed."""
    changes: list[Change] = field(default_factory=list)
    """Unsaved, unless the import was applied."""
    change_set: ChangeSet | None = None

    @property
    def digest(self) -> str:
        """The same for a dry run and the real one on the same data, so without new records' keys."""
        digest, seen = hashlib.sha256(), set()
        for change in self.changes:
            is_first = (change.model, change.record) not in seen
            seen.add((change.model, change.record))
            stored = (change.record, sorted(change.before.items())) if change.before and is_first else None
            digest.update(repr((change.model, change.label, stored, change.after is None)).encode())
        return digest.hexdigest()

    def count(self, table: str, tally: Tally) -> None:
        total = self.tables.setdefault(table, Tally(tally.title))
        for name in ("rows", "added", "changed", "unchanged", "removed"):
            setattr(total, name, getattr(total, name) + getattr(tally, name))

    def fault(self, file: str, message: str, row: int | None = None, column: str | None = None) -> None:
        """Refuses the whole import."""
        self.faults.append(Remark(file, message, row, column))

    def warn(self, file: str, message: str, row: int | None = None, column: str | None = None) -> None:
        self.warnings.append(Remark(file, message, row, column))

    def note(self, message: str) -> None:
        self.notes.append(message)

    def summary(self) -> list[str]:
        rooms = f"文件中的房间：{self.public_rooms} 间对所有人公开，{self.hidden_rooms} 间不公开"
        return [*map(str, self.tables.values()), *self.notes, rooms]

    def payload(self) -> dict[str, Any]:
        return {
            "ok": not self.faults,
            "applied": self.applied,
            "faults": [asdict(fault) for fault in self.faults],
            "warnings": [asdict(warning) for warning in self.warnings],
            "notes": self.notes,
            "tables": {
                name: {**asdict(tally), "refused": tally.refused} for name, tally in self.tables.items()
            },
            "public_rooms": self.public_rooms,
            "hidden_rooms": self.hidden_rooms,
        }
