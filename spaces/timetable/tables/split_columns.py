"""Registrars' other layouts: a time spread over several columns, or sharing one with its room."""

import re
from contextlib import suppress

from spaces.tables.schema import Column
from spaces.tables.sheets.cells import fold, identifier, one_of
from spaces.tables.sheets.rows import Row, RowFault
from spaces.timetable.notation.meetings import in_building
from spaces.timetable.notation.times import read_times
from spaces.timetable.tables import cells

WITH_ROOMS = ("上课时间地点", "已排时间地点", "时间地点", "上课时间及地点", "上课时间及教室")
"""Headers of the column of times."""
# 1-16周 星期三 第1节-第2节 A楼302,
_TIME_AND_ROOM = re.compile(r"(?P<when>[^;；]+?节[)\]]?)(?: (?P<where>[^;；,，周节]+))?(?:[;；,，] ?|$)")
_PARITY = one_of(
    {"odd": "单周", "even": "双周", "all": "每周"}, 单="odd", 双="even", 全="all", 全周="all", 单双周="all"
)

SPLIT_COLUMNS = (
    Column("weekday", "星期", cells.weekday, synonyms=("星期几", "上课星期", "周几")),
    Column("last_period", "结束节次", cells.period),
    Column("period_count", "节数", cells.period, synonyms=("连上节数", "持续节次")),
    Column("first_week", "起始周", cells.term_weeks, synonyms=("开始周",)),
    Column("last_week", "结束周", cells.term_weeks, synonyms=("终止周", "截止周")),
    Column("parity", "单双周", _PARITY),
    Column("building", "教学楼", identifier, synonyms=("教学楼名称", "楼栋")),
)


def join_columns(row: Row) -> None:
    """Leaves the row with `when`, `weeks` and `where` as they are stored. Raises RowFault."""
    if fold(row.headers.get("when", "")) in WITH_ROOMS:
        _take_out_rooms(row)
    if "weekday" in row.values and not _is_a_whole_time(row.get("when")):
        row.values["when"] = f"{row.get('weekday')} {_periods(row)}"
    if "weeks" not in row.values and row.pick("first_week", "last_week"):
        row.values["weeks"] = f"{row.need('first_week')}-{row.need('last_week')}周"
    if parity := {"odd": "单周", "even": "双周"}.get(row.get("parity")):
        parts = re.split("[;；]", row.get("weeks"))
        row.values["weeks"] = ";".join(f"{part},{parity}".lstrip(",") for part in parts)
    if building := row.get("building"):
        if re.search("[;；,，、]", building):
            raise RowFault("building", "一行只能填一栋楼；几栋楼请写进上课地点，如 A楼302;B楼117")
        row.values["where"] = in_building(row.get("where"), building)


def _is_a_whole_time(text: str) -> bool:
    with suppress(ValueError):
        return bool(read_times(text))
    return False


def _periods(row: Row) -> str:
    first: str = row.need("when")
    if not (first.isdecimal() and row.pick("last_period", "period_count")):
        return first
    return f"{first}-{row.get('last_period') or int(first) + row.get('period_count') - 1}节"


def _take_out_rooms(row: Row) -> None:
    """A cell of another shape stays whole, and is refused as a time."""
    text = row.get("when")
    found = list(_TIME_AND_ROOM.finditer(text))
    if any(it["where"] for it in found) and "".join(it[0] for it in found) == text:
        row.values["when"] = ";".join(it["when"] for it in found)
        row.values.setdefault("where", ";".join(it["where"] or "" for it in found))
