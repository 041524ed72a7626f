"""The Chinese words of directions. No other module of the router holds any. See also `english.py`."""

from functools import lru_cache

from navigation.routing.anchors import is_entrance
from navigation.routing.graph import ELEVATOR, ESCALATOR, RAMP, STAIRS, Storey
from navigation.routing.instructions.steps import Climb, Mark, Move, Opening, Passing, Told, Walk
from navigation.routing.instructions.stretches import compass

KIND_WORDS = {ELEVATOR: "电梯", STAIRS: "楼梯", ESCALATOR: "扶梯"}
OUTDOORS_WORD = "室外"
_COMPASS = {
    "east": "东", "northeast": "东北", "north": "北", "northwest": "西北",
    "west": "西", "southwest": "西南", "south": "南", "southeast": "东南",
}  # fmt: skip
_TURNS = {
    "straight": "直行", "slight_left": "向左前方", "slight_right": "向右前方",
    "left": "左转", "right": "右转", "sharp_left": "向左后方", "sharp_right": "向右后方", "back": "掉头",
}  # fmt: skip
_HANDS = {"left": "左手边", "right": "右手边"}
_PASSING = {
    "left": "经过左手边的",
    "right": "经过右手边的",
    "past": "经过",
    "through": "穿过",
    "across": "横穿",
}
_UNNAMED_ROADS = {RAMP: "坡道", STAIRS: "台阶", ESCALATOR: "扶梯"}
_ALIGHTED = {ELEVATOR: "出电梯后", STAIRS: "出楼梯后", ESCALATOR: "下扶梯后"}
_CLIMBED = {"": "到", "up": "上到", "down": "下到"}
_JUNCTIONS = {"junction": "路口", "t_junction": "丁字路口", "crossroads": "十字路口"}
_PLAIN = {"start": "起点", "end": "终点", "position": "当前位置", "path": "附近的路上", **_JUNCTIONS}
# Stands at an edge of a name or number that needs a space towards Chinese. No stored text holds it.
_GAP = "\0"


def told(last: int, action: Walk | Climb, text: str, end: Mark) -> Told:
    leaves, reaches = action.floors
    floor = floor_name(leaves)
    if leaves is not reaches and (other := floor_name(reaches)) != floor:
        floor = f"{floor} → {other}"
    return last, action, end, point_name(end), floor, text


def point_name(mark: Mark) -> str:
    """For the ends of a segment."""
    kind, storey = mark.kind, mark.storey
    if kind == "landing":
        return f"{conveyance(mark.path_kind, mark.name)}（{floor_name(storey)}）"
    if kind == "door" and not mark.name:
        return spaced(storey.building, "出入口")
    if kind == "corner" and not mark.near:
        return "转弯处" if storey.outdoors else spaced(storey_name(storey), "拐角")
    return mark.name or _tidy(_name(mark))


def climb(climb: Climb) -> str:
    kind = climb.by.path_kind
    if climb.to:
        to = ("到" if kind == ELEVATOR else _CLIMBED[climb.direction]) + _name(climb.to)
    else:
        to = f"到{_gapped(climb.onto)}所在的一层" if climb.onto else "到另一层"
    text = f"{'走' if kind == STAIRS else '乘'}{_name(climb.by)}{to}"
    return _sentence(f"{text}，{_ALIGHTED[kind]}{_TURNS[climb.exit_turn]}" if climb.exit_turn else text)


def walk(walk: Walk, phrases: list[str]) -> str:
    """`phrases` are the words of its moves."""
    joint = "，"
    for it in walk.moves:
        if it.at or it.passes:
            joint = "；"
    text = joint.join(phrases)
    if walk.opening:
        text = _opening(walk.opening) + text
    if walk.goal and walk.goal_hand:
        aside = f"{_distance(walk.goal_aside_m)}处" if walk.goal_aside_m else ""
        text = f"{text}，{_name(walk.goal)}在{_HANDS[walk.goal_hand]}{aside}"
    elif walk.goal:
        text = f"{text}{'，' if walk.moves[-1].passes else ''}到{_name(walk.goal)}"
    return _sentence(text)


def _opening(opening: Opening) -> str:
    mark = opening.mark
    if not mark:
        return "进楼后"
    if opening.how == "alighted":
        return _ALIGHTED[mark.path_kind]
    if opening.how == "from":
        return f"从{_name(mark)}{_side(mark)}出发，"
    if opening.turn:
        return f"出{_name(mark)}走{_distance(opening.metres)}后{_TURNS[opening.turn]}，"
    return f"出{_door(mark, '门') if mark.kind == 'door' else _name(mark)}，"


def move(move: Move) -> str:
    along = "顺着路" if move.curves else ""
    if move.roads:
        names = dict.fromkeys([_gapped(name or _UNNAMED_ROADS[kind]) for name, kind in move.roads])
        along = ("沿" if move.follows else "经") + "、".join(names).replace("、\0", "、")
    if not move.turn:
        going = f"{along}向{_COMPASS[move.compass]}走" if move.compass else f"{along}走"
    elif move.turn == "straight":
        going = along + ("走" if move.curves else "直行")
    elif move.at and move.turn in ("left", "right", "back"):
        going = f"{_TURNS[move.turn]}，{along}走"
    else:
        going = f"{_TURNS[move.turn]}{along}走"
    text = f"在{_name(move.at)}{going}{_distance(move.metres)}" if move.at else going + _distance(move.metres)
    return f"{text}，{_passes(move.passes)}" if move.passes else text


def _passes(passes: tuple[Passing, ...]) -> str:
    text, before, has_both_hands = "", "", False
    for how, mark in passes:
        name = _name(mark)
        if how == before:
            text += f"、{name.lstrip(_GAP)}"
        elif how in _HANDS and before in (*_HANDS, "past") and not has_both_hands:
            text += f"和{_HANDS[how]}的{name}"
            has_both_hands = True
        else:
            text += f"，{_PASSING[how]}{name}"
            has_both_hands = False
        before = how
    return text[1:]


def _name(mark: Mark) -> str:
    kind = mark.kind
    if kind in ("place", "room", "building"):
        return _gapped(mark.name)
    if kind == "conveyance":
        return _gapped(conveyance(mark.path_kind, mark.name))
    if kind in ("floor", "storey"):
        return _gapped(floor_name(mark.storey) if kind == "floor" else storey_name(mark.storey))
    if kind == "door":
        return _door(mark, "入口")
    if kind == "exit":
        return _gapped(mark.name) if has_own_name(mark) else f"{_side(mark)}{'的' if mark.side else ''}出口"
    if near := mark.near:
        beside = _name(near) + ("门口" if near.kind == "room" else "旁")
        return beside if kind == "corner" else f"{beside}的{_JUNCTIONS[kind]}"
    return _PLAIN[kind]


def _door(mark: Mark, noun: str) -> str:
    """With its building, and with its side where its name tells it from no other door."""
    building, name = mark.storey.building, mark.name
    if has_own_name(mark):
        return _gapped(_with_building(name, building))
    if noun == "入口" and mark.storey.level:
        building = storey_name(mark.storey)
    return _gapped(building) + (f"{_side(mark)}的{noun}" if mark.side else f"的{noun}" if name else "")


@lru_cache(maxsize=4096)
def _with_building(door: str, building: str) -> str:
    own = door.removeprefix(building).strip()
    return spaced(building, own) if is_entrance(own, "") else door


def has_own_name(door: Mark) -> bool:
    return door.name.removeprefix(door.storey.building).strip() not in ("", "入口")


def _side(mark: Mark) -> str:
    return f"{_COMPASS[mark.side]}侧" if mark.side else ""


@lru_cache(maxsize=1024)
def _distance(metres: int) -> str:
    return f"\0{metres} 米" if metres else "一步"


@lru_cache(maxsize=4096)
def _gapped(name: str) -> str:
    if _is_latin(name[:1]):
        name = _GAP + name
    return name + _GAP if _is_latin(name[-1:]) else name


def _is_latin(character: str) -> bool:
    """A digit or a letter, accented or not."""
    return character < "\u0250" and character.isalnum()


def _sentence(text: str) -> str:
    text = text.replace("\0，", "，").replace("，\0", "，").replace("\0；", "；").replace("\0、", "、")
    return text.strip(_GAP).replace(_GAP, " ")


def _tidy(text: str) -> str:
    return text.strip(_GAP).replace(_GAP, " ")


def spaced(text: str, piece: str) -> str:
    """Joins the two, with a space between Chinese and a letter or digit."""
    if text and piece:
        end, start = text[-1], piece[0]
        if (end.isascii() or start.isascii()) and end.isalnum() and start.isalnum():
            return f"{text} {piece}"
    return text + piece


def towards(line: complex) -> str:
    return f"向{_COMPASS[point]}" if (point := compass(line)) else ""


def floor_name(storey: Storey) -> str:
    return OUTDOORS_WORD if storey.outdoors else storey.floor or "室内"


def storey_name(storey: Storey) -> str:
    return OUTDOORS_WORD if storey.outdoors else f"{storey.building} {storey.floor}".strip()


@lru_cache(maxsize=4096)
def conveyance(kind: str, name: str) -> str:
    """A lift or staircase by its name, which may be a bare label such as `2 号` or `L1`."""
    return name if "梯" in name or "台阶" in name else spaced(name, KIND_WORDS[kind])
