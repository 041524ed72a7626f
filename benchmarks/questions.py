"""What the benchmarks ask of a campus: seeded, and never the same thing twice where the campus allows."""

import random
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zoneinfo import ZoneInfo

from benchmarks.temporary_home import enter
from spaces.places import Place, SpaceType
from spaces.resolver.slips.sounds import syllables

if TYPE_CHECKING:
    from spaces.context import Context

MORNING = datetime(2026, 3, 2, 7, 55, tzinfo=ZoneInfo("Asia/Shanghai"))
_SAME_SOUND = str.maketrans("验研议览告作料", "燕岩义懒诰做廖")
_UNKNOWN = ("游泳馆", "咖啡书屋", "模拟法庭", "射箭场", "校史陈列室", "快递驿站")


class Query(NamedTuple):
    text: str
    meant: Place | None


def warm_context(home: Path, role: str = "student") -> "Context":
    """The home's campus as a worker holds it when it reports ready."""
    enter(home)
    from spaces import snapshot
    from spaces.access.roles import Caller
    from spaces.context import Context

    snapshot.warm()
    return Context.of(Caller("benchmark", role), MORNING)


def rooms_of(context: "Context") -> list[Place]:
    places = context.snapshot.directory.by_id.values()
    return [place for place in places if place.type == SpaceType.ROOM and context.sees(place)]


def distinct_pairs(ends: Sequence[str], count: int) -> list[tuple[str, str]]:
    chance, pairs = random.Random(1), dict[tuple[str, str], None]()
    while len(pairs) < count:
        start, goal = chance.sample(ends, 2)
        pairs[start, goal] = None
    return list(pairs)


def room_pairs(context: "Context", count: int) -> list[tuple[str, str]]:
    return distinct_pairs([room.map_poi_id for room in rooms_of(context)], count)


def queries(context: "Context", most: int) -> dict[str, list[Query]]:
    """Up to `most` different queries of each kind, about the generated campus."""
    chance, rooms = random.Random(1), rooms_of(context)
    chance.shuffle(rooms)
    named = [room for room in rooms if room.own_name and not room.category]
    by_id = context.snapshot.directory.by_id
    kinds = {
        "exact": [Query(room.name, room) for room in rooms],
        "alias": [Query(by_id[room.building_id].aliases[0] + room.room_number, room) for room in rooms],
        "typo": [
            *(Query(room.own_name.translate(_SAME_SOUND), room) for room in named[: most // 2]),
            *(Query(_swapped(room.building) + room.room_number, room) for room in rooms),
        ],
        "miss": [
            Query(room.building + f"{room.room_number}9", None)
            if number % 2
            else Query(room.building[:2] + room.room_number + chance.choice(_UNKNOWN), None)
            for number, room in enumerate(rooms)
            if room.floor != "1F"  # With a 9 after it, 101 would be a room on the tenth floor.
        ],
        # Misses that have suggestions: 纳米研讨室 for 量子纳米研讨室, and 物教305 for 物理教学楼 305.
        "short form": [
            *(Query(room.own_name[2:], room) for room in named[: most // 2]),
            *(Query(room.building[0] + room.building[-3] + room.room_number, room) for room in rooms),
        ],
        "shared number": [Query(room.room_number, room) for room in rooms],
    }
    return {
        kind: list({query.text: query for query in asked}.values())[:most] for kind, asked in kinds.items()
    }


def typed_so_far(context: "Context", count: int) -> dict[str, list[Query]]:
    """What stands in a search box. Short texts do repeat, since there are few of them."""
    chance, all_rooms = random.Random(1), rooms_of(context)
    rooms = chance.choices(all_rooms, k=count)
    named = chance.choices([room for room in all_rooms if room.own_name and not room.category], k=count)

    def begun(text: str) -> str:
        return text[: chance.randint(2, len(text))]

    def initials(text: str) -> str:
        return "".join(syllable[0] for syllable in syllables(text))

    kinds = {
        "one character": [Query(chance.choice(room.own_name + room.building), None) for room in named],
        "one letter or digit": [Query(chance.choice("123456789cdghjlqstwxyz"), None) for _ in rooms],
        "number": [Query(begun(room.room_number), None) for room in rooms],
        "prefix": [Query(begun(chance.choice((room.own_name, room.building))), None) for room in named],
        "part": [Query(begun(room.own_name[2:]), None) for room in named],
        "pinyin": [Query(begun("".join(syllables(room.own_name))), None) for room in named],
        "initials": [Query(initials(room.own_name), room) for room in named],
        "building and number": [Query(room.building + begun(room.room_number), None) for room in rooms],
        "short form and number": [
            Query(it.building[0] + it.building[-3] + it.room_number, it) for it in rooms
        ],
        "pinyin and number": [Query("".join(syllables(it.building)) + it.room_number, it) for it in rooms],
        "nothing": [Query(it.building[:2] + it.room_number + chance.choice(_UNKNOWN), None) for it in rooms],
    }
    return kinds | {"one character or a number, with a position": kinds["one character"] + kinds["number"]}


def _swapped(name: str) -> str:
    return name[:-3] + name[-2] + name[-3] + name[-1]
