"""How the navigation skill asks which of some places is meant."""

from collections.abc import Sequence

from assistant.markdown import plain
from assistant.skills.navigation.arguments import End
from assistant.skills.navigation.memory import Endpoint
from assistant.skills.navigation.wording import Voice, echo, spaced, tidy
from spaces.places import Place

BUILDINGS_NAMED = 12
_ENDS = {"from": "起点", "to": "终点"}


def which_one(voice: Voice, point: Endpoint, end: End, shown: Sequence[str], rest: Sequence[Place]) -> str:
    """`shown` holds the labels of the numbered options, and `rest` the places that come after them."""
    said, foot = f"{_ENDS[end]}{echo(point.words)}", "回复序号或楼名即可。"
    if len(shown) == 1:
        head, foot = f"{voice.you}说的{said}是这里吗？", "是的话请回复“对”，不是的话请回复“不是”。"
    elif point.is_suggested:
        head, foot = f"{voice.you}说的{said}是下面哪一处？", "回复序号即可，都不对请回复“都不是”。"
    else:
        head = (
            f"{said}{'还' if point.offset else ''}有 {len(shown) + len(rest)} 处，{voice.you}指的是哪一处？"
        )
    if point.is_suggested and not point.offset:
        head = f"没有完全同名的地点。{head}"
    if rest and point.is_suggested:
        foot = "回复序号或全名即可，回复“都不是”看其他相近的地点。"
    elif rest:
        foot = (
            f"另有 {len(rest)} 处，在{spaced(_buildings(rest))}。回复序号或楼名即可，回复“都不是”看后面的。"
        )
    options = "\n".join(f"{number}. {plain(label)}" for number, label in enumerate(shown, 1))
    return f"{tidy(head)}\n\n{options}\n\n{tidy(foot)}"


def _buildings(places: Sequence[Place]) -> str:
    buildings = list(dict.fromkeys(place.building or "室外" for place in places))
    named = "、".join(map(plain, buildings[:BUILDINGS_NAMED]))
    return named + (f"等 {len(buildings)} 栋楼" if len(buildings) > BUILDINGS_NAMED else "")
