"""The words of directions."""

import math
from cmath import phase
from functools import lru_cache, reduce

from navigation.routing.graph import ELEVATOR, ESCALATOR, STAIRS, Node, Storey
from navigation.routing.stretches import (
    ABOUT_TURN,
    PLAIN_TURN,
    SHARP_TURN,
    SHORTEST_HEADING_M,
    SLIGHTEST_TURN,
)
from spaces.places import Place

KIND_WORDS = {ELEVATOR: "电梯", STAIRS: "楼梯", ESCALATOR: "扶梯"}
STRAIGHT_ON = "直行"
OUTDOORS_WORD = "室外"
_COMPASS = ("东", "东北", "北", "西北", "西", "西南", "南", "东南")


def spaced(text: str, piece: str) -> str:
    """Joins the two, with a space between Chinese and a letter or digit."""
    if text and piece:
        end, start = text[-1], piece[0]
        if (end.isascii() or start.isascii()) and end.isalnum() and start.isalnum():
            return f"{text} {piece}"
    return text + piece


@lru_cache(maxsize=4096)
def phrase(*pieces: str) -> str:
    """For wordings that recur. One with a room's name in it would only push those out of the cache."""
    return reduce(spaced, pieces, "")


def distance(metres: float) -> str:
    return f"{whole} 米" if (whole := round(metres)) else "一步"


def towards(line: complex) -> str:
    if abs(line) < SHORTEST_HEADING_M:
        return ""
    return "向" + _COMPASS[round(phase(line) / math.tau * len(_COMPASS)) % len(_COMPASS)]


def side(angle: float) -> str:
    return "左" if angle > 0 else "右"


def turning(angle: float) -> str:
    size = abs(angle)
    if size < SLIGHTEST_TURN:
        return STRAIGHT_ON
    if size < PLAIN_TURN:
        return f"向{side(angle)}前方"
    if size <= SHARP_TURN:
        return f"{side(angle)}转"
    return f"向{side(angle)}后方" if size < ABOUT_TURN else "掉头"


def floor_name(storey: Storey) -> str:
    return OUTDOORS_WORD if storey.outdoors else storey.floor or "室内"


def storey_name(storey: Storey) -> str:
    return OUTDOORS_WORD if storey.outdoors else f"{storey.building} {storey.floor}".strip()


def conveyance(kind: str, name: str) -> str:
    """A lift or staircase by its name, which may be a bare label such as `2 号` or `L1`."""
    return name if "梯" in name or "台阶" in name else phrase(name, KIND_WORDS[kind])


def own_name(node: Node) -> str:
    place = _named_after(node)
    return place.name if place else node.name


def short_name(node: Node) -> str:
    """As it is called by someone who is already in the building."""
    place = _named_after(node)
    return (place.own_name or place.room_number or place.name) if place else node.name


def _named_after(node: Node) -> Place | None:
    """A POI's own name says more than that of a room which it merely lies in."""
    place = node.place
    return place if place and (not node.name or place.map_poi_id == node.poi_id) else None
