"""Pairs a section's times with its rooms."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from spaces.timetable.notation.times import Slot, Time, read_times

SEVERAL = "、"
"""Joins the rooms of a time that has more than one."""

_BETWEEN_ROOMS = re.compile(r"[;；|\n]|<br ?/?>")
_WITHIN_A_LIST = re.compile(r"[,，、/]")
# 三教117 and A楼302, but not 东117.
_HAS_A_BUILDING = re.compile(r"(?:[一-鿿]{2}|[楼教栋馆]).*\d{3}")
_NO_ROOM = re.compile(
    r"(?:不排|未排|不安排|未安排|不占用?|不用|不需要?|无需?|暂无)(?:教室|地点|场地)?"
    r"|(?:教室|地点|场地)?(?:待定|未定|另行通知|自定|自行安排)|[-—/]*|tb[ad]"
)
_ONLINE = re.compile(
    r"线上|在线|网课|网络(?:教学|课|授课|平台|$)|网上|慕课|腾讯会议|钉钉|雨课堂|学习通|online|mooc|zoom"
)


class Meeting(NamedTuple):
    slot: Slot
    where: str
    """As the registrar wrote it. Empty if the lesson has no room."""


@lru_cache(maxsize=4096)
def meetings_of(when: str, where: str, weeks: str = "") -> tuple[Meeting, ...]:
    """Raises ValueError for a time that cannot be read."""
    times = read_times(when, weeks)
    rooms = rooms_for(times, where) or [SEVERAL.join(dict.fromkeys(filter(None, _listed(where))))] * len(
        times
    )
    by_slot: dict[Slot, dict[str, None]] = {}
    for time, room in zip(times, rooms, strict=True):
        for slot in time:
            by_slot.setdefault(slot, {})[room] = None
    return tuple(Meeting(slot, SEVERAL.join(filter(None, held))) for slot, held in by_slot.items())


def rooms_for(times: Sequence[Time], where: str) -> list[str] | None:
    """One for each time. None if the rooms are too many or too few to tell which is whose."""
    rooms = _listed(where)
    if len(rooms) == 1 and len(times) > 1 and len(parts := _WITHIN_A_LIST.split(rooms[0])) == len(times):
        rooms = [_room(part) for part in parts]
    while len(rooms) > 1 and len(rooms) != len(times) and not rooms[-1] and where.rstrip()[-1] in ";；|":
        rooms, where = rooms[:-1], where.rstrip()[:-1]
    if len(rooms) == len(times):
        return rooms
    if len(named := list(filter(None, _BETWEEN_ROOMS.split(where)))) == len(times):
        return list(map(_room, named))
    return rooms[:1] * len(times) if len(set(rooms)) == 1 else None


def in_building(where: str, building: str) -> str:
    """With the building before each room that does not name it already."""
    if not _room(building) or not where:
        return where or building
    called = re.sub("(?<=[A-Z]) ?楼$", "", building)  # A302 names A 楼
    return ";".join(
        room
        if not room or is_online(room) or room.startswith(called) or _HAS_A_BUILDING.search(room)
        else f"{building} {room}"
        for room in _listed(_WITHIN_A_LIST.sub(";", where))
    )


def is_online(where: str) -> bool:
    """线上 or 腾讯会议 123456, but not 在线教育中心 201."""
    plain = unicodedata.normalize("NFKC", where).lower().lstrip("([")
    return bool(_ONLINE.match(plain)) and not re.search("[楼馆室厅]|中心", plain.replace("教室", ""))


def _listed(where: str) -> list[str]:
    return [_room(part) for part in _BETWEEN_ROOMS.split(where)]


def _room(text: str) -> str:
    return "" if _NO_ROOM.fullmatch(text.strip().strip("()（）").lower()) else text.strip()
