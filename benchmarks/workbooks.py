"""Imports awkward workbooks, beside clean ones with the same rooms: `python -m benchmarks.workbooks`.

Each figure is the median of several imports, each in a new process and a new database.
"""

import os
import shutil
import statistics
import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from openpyxl import Workbook

from benchmarks.importing import Cost, cost_of_import, show
from benchmarks.temporary_home import environment, zhilu
from benchmarks.timing import at_most

RUNS = 3
TARGET = 1.5
HEADER = ("楼栋", "楼层", "房间号", "名称", "更新日期")
ROOMS_A_BUILDING = 20


def _rows(building: int) -> list[tuple[object, ...]]:
    doors = range(101, 101 + ROOMS_A_BUILDING)
    return [(f"{building}号楼", "1F", door, f"研讨间{building}-{door}", date(2026, 9, 1)) for door in doors]


def _clean(book: Any, buildings: int) -> None:
    for row in (HEADER, *(row for building in range(1, buildings + 1) for row in _rows(building))):
        book.active.append(row)


def _stray_cell(book: Any, buildings: int) -> None:
    _clean(book, buildings)
    book.active["XFD1000000"] = " "


def _many_sheets(book: Any, buildings: int) -> None:
    for building in range(1, buildings + 1):
        sheet = book.create_sheet()
        for row in (HEADER, *_rows(building)):
            sheet.append(row)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="zhilu-benchmark-") as scratch:
        home = Path(scratch)
        zhilu(home, "migrate")
        os.environ.update(environment(home))
        for buildings, fills in ((1, [_stray_cell]), (200, [_stray_cell, _many_sheets])):
            clean = _cost(home, _clean, buildings)
            for fill in fills:
                cost = _cost(home, fill, buildings)
                at_most("Over the clean file, CPU time", cost.cpu_s / clean.cpu_s, TARGET)
                at_most("Over the clean file, peak memory", cost.peak_mb / clean.peak_mb, TARGET)


def _cost(home: Path, fill: Callable[[Any, int], None], buildings: int) -> Cost:
    book, file, runs = Workbook(), home / "rooms.xlsx", []
    fill(book, buildings)
    book.save(file)
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory(dir=home) as folder:
            database = shutil.copy(home / "zhilu.sqlite3", folder)
            runs.append(cost_of_import(f"sqlite:///{database}", file))
    cost = Cost(*map(statistics.median, zip(*runs, strict=True)))
    show(f"{buildings * ROOMS_A_BUILDING:,} rooms,{fill.__name__.replace('_', ' ')}", cost)
    return cost


if __name__ == "__main__":
    main()
