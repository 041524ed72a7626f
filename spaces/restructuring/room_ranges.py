"""Creates a floor's rooms from ranges of numbers."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from spaces.edits import editing
from spaces.models import Audience, Space
from spaces.resolver.text import normalise

Parity = Literal["all", "odd", "even"]

MOST_ROOMS = 500
LONGEST_NUMBER = 50
_SEPARATORS = re.compile(r"[\s,、;|]+")
_DASH = re.compile(r"\s*[-–—−]+\s*")
_THROUGH = re.compile(r"\s*[~〜至到]\s*")
_NUMBER = re.compile(r"(.*?)([0-9]+)([^0-9]*)")


def parse_ranges(text: str, parity: Parity = "all") -> list[str]:
    """The numbers in `301-320, 325`, `A101-A110` or `3-201~3-210`. Raises ValueError, worded for staff."""
    plain = _THROUGH.sub("~", _DASH.sub("-", unicodedata.normalize("NFKC", text)))
    numbers = list(dict.fromkeys(n for item in _SEPARATORS.split(plain) if item for n in _expand(item)))
    if parity != "all":
        numbers = [number for number in numbers if int(_parts(number)[1]) % 2 == (parity == "odd")]
    if not numbers:
        raise ValueError("这个范围里没有符合的房间号。")
    if len(numbers) > MOST_ROOMS:
        raise ValueError(f"一次最多创建 {MOST_ROOMS} 个房间。")
    return numbers


def _parts(number: str) -> tuple[str, str, str]:
    found = _NUMBER.fullmatch(number) if len(number) <= LONGEST_NUMBER else None
    if not found:
        raise ValueError(f"“{number}”不是房间号，请写成 301-320 或 A101-A110。")
    return found[1], found[2], found[3]


def _ends(item: str) -> list[str]:
    if "~" in item:
        return item.split("~")
    pieces = item.split("-")
    half = len(pieces) // 2
    # The dash of A-101 belongs to the number; the middle one of A-101-A-110 does not.
    if len(pieces) % 2 or not re.search("[0-9]", pieces[half - 1]):
        return [item]
    return ["-".join(pieces[:half]), "-".join(pieces[half:])]


def _expand(item: str) -> list[str]:
    ends = _ends(item)
    if len(ends) == 1:
        return ["".join(_parts(item))]
    if len(ends) > 2 or not all(ends):
        raise ValueError(f"“{item}”应当只有起止两个房间号。")
    (prefix, first, suffix), (last_prefix, last, last_suffix) = map(_parts, ends)
    if last_prefix.casefold() not in ("", prefix.casefold()) or suffix.casefold() != last_suffix.casefold():
        raise ValueError(f"“{item}”的起止房间号只能有数字不同。")
    if "~" not in item and len(last) - len(first) > 1:
        raise ValueError(f"“{item}”像是一个带短横线的房间号。这样的房间号请用“到”连接，例如 3-201 到 3-210。")
    if int(last) < int(first):
        raise ValueError(f"“{item}”的结束号比起始号小。")
    if int(last) - int(first) >= 2 * MOST_ROOMS:
        raise ValueError(f"一次最多创建 {MOST_ROOMS} 个房间。")
    return [f"{prefix}{number:0{len(first)}d}{suffix}" for number in range(int(first), int(last) + 1)]


def split_existing(floor: Space, numbers: Sequence[str]) -> tuple[list[str], list[str]]:
    """The numbers that are new, and those that the floor has or that its building has on no floor."""
    rooms = Space.objects.filter(parent__in=[floor.pk, floor.parent_id])
    taken = {normalise(number) for number in rooms.values_list("room_number", flat=True)}
    return [n for n in numbers if normalise(n) not in taken], [n for n in numbers if normalise(n) in taken]


def create_rooms(floor: Space, numbers: Sequence[str], audience: Audience | None = None) -> list[Space]:
    """Skips the numbers that the floor has."""
    with editing() as edit:
        new, _ = split_existing(floor, numbers)
        rooms = [Space(parent=floor, room_number=number, audience=audience) for number in new]
        edit.add(rooms)
    return rooms
