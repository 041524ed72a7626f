"""What a layer's name says that it holds: AIA, 天正 and plain Chinese or English."""

import re
from enum import StrEnum
from functools import lru_cache


class LayerRole(StrEnum):
    WALL = "wall"
    GLAZING = "glazing"
    """Windows, curtain walls and railings: they bound a room, and are never a way through."""
    COLUMN = "column"
    DOOR = "door"
    """Doors, or doors and windows together, which are then told apart by shape."""
    STAIRS = "stairs"
    LIFT = "lift"
    OUTLINE = "outline"
    """A closed line around each room."""
    VOID = "void"
    LABEL = "label"
    IGNORED = "ignored"


def _words(latin: str, chinese: str) -> re.Pattern[str]:
    """A Latin word counts only whole, or in the plural: WALLS, but not WALLPAPER."""
    return re.compile(rf"(?<![A-Z])(?:{latin.replace(' ', '|')})S?(?![A-Z])|{chinese.replace(' ', '|')}")


_DOORS = _words("DOOR DR MENCHUANG", "门(?!厅|牌|槛)")
_WINDOWS = _words(
    "WINDOW WIND WNDW WIN GLAZ GLAZING GLASS CURTWALL CURTAIN CURT CWMG CHUANG MENCHUANG", "窗 幕墙 玻璃"
)
_RAILINGS = _words("HRAL RAIL RAILING HANDRAIL BALUSTRADE BALCONY PARAPET", "栏 扶手 阳台 女儿墙")
_STAIRS = _words("STRS STAR STAIR STAIRCASE STEP ESCL ESCALATOR LOUTI", "楼梯 扶梯 踏步 台阶")
_WRITING = _words(
    "TEXT TXT IDEN NAME NUMB NUMBER TAG [A-Z]*LABEL ROOMNAME ROOMNUMBER", "文字 名称 编号 房号 房名"
)
_ANNOTATION = _words("ANNO SYMB NOTE", "标注 注释 符号")
_MEASURES = _words(
    "DIM DIMENSION AXIS GRID DOTE TTLB SHET SHEET TITLE DEFPOINT LEGEND CLOUD ZHOUXIAN",
    "轴 尺寸 标高 图框 图签 图名 图例 索引 云线",
)
_FITTINGS = _words(
    "FURN FURNITURE FIXT EQPM EQUIPMENT LVTRY (?<!STAIR.)CASE TPTN CLNG CEILING OVHD ABOVE BEAM DEMO "
    "PIPE DUCT HVAC LITE POWR DRAN PLNT TREE PKNG ROLL ZONE ZONELABEL",
    "家具 洁具 厨卫 (?:卫生间|厕所?)隔[断板] 吊顶 天花 梁(?!柱) 拆除 [卷窗]帘 绿化 车位 投影 分区 灯具 风管",
)
# Hydrants and the like, unless the layer is for what is built: DOOR_FIRE, 消防楼梯.
_FIRE = _words("FIRE", "消防")
# The first that matches holds: 幕墙 is no wall, and 电梯门 no door.
_BUILT = (
    (LayerRole.WALL, re.compile(r"梯[间井]?.?墙|WALL.(?:STRS|STAIR|EVTR|ELEVATOR|LIFT)")),
    (LayerRole.STAIRS, _STAIRS),
    (LayerRole.LIFT, _words("EVTR ELEVATOR LIFT DIANTI", "电梯")),
    (LayerRole.DOOR, _DOORS),
    (LayerRole.GLAZING, _WINDOWS),
    (LayerRole.GLAZING, _RAILINGS),
    (LayerRole.WALL, _words("WALL PARTITION PRTN QIANG QIANGTI", "墙 隔断 砌体")),
    (LayerRole.COLUMN, _words("COL COLU COLUMN PILLAR", "柱")),
    # 丼 is a variant of 井.
    (LayerRole.VOID, _words("VOID HOLE SHAFT FLOR.OPEN", "洞 井 丼 [上下挑中]空")),
)
_OUTLINES = _words("UNIT ROOM SPACE AREA RM", "房间 空间 面积")


@lru_cache(maxsize=4096)
def own_name(layer: str) -> str:
    """Without the prefixes of external references: `CORE$0$A-WALL` and `CORE|A-WALL` are `A-WALL`."""
    return re.split(r"[$|]", layer)[-1].upper()


def role_by_name(layer: str) -> LayerRole | None:
    """None where the name says nothing, and the shapes must tell."""
    name = own_name(layer)
    built = next((role for role, words in _BUILT if words.search(name)), None)
    is_equipment = built in (None, LayerRole.VOID) and _FIRE.search(name)
    if _MEASURES.search(name) or _FITTINGS.search(name) or is_equipment:
        return LayerRole.IGNORED
    if built == LayerRole.VOID:
        return built
    if _WRITING.search(name) or _ANNOTATION.search(name):
        return LayerRole.IGNORED if built in (LayerRole.DOOR, LayerRole.GLAZING) else LayerRole.LABEL
    if built == LayerRole.STAIRS and re.search("HRAL", name):
        return LayerRole.GLAZING
    return built or (LayerRole.OUTLINE if _OUTLINES.search(name) else None)


def holds_only_doors(layer: str) -> bool:
    """On any other layer of doors, what is not shaped like a door is taken for a window."""
    name = own_name(layer)
    return bool(_DOORS.search(name)) and not _WINDOWS.search(name)


def may_hold_doors(layer: str, *, has_door_layer: bool) -> bool:
    """Of a layer for windows. 天正 puts doors on WINDOW too, and so does a drawing with no layer for them."""
    name = own_name(layer)
    return name == "WINDOW" or (not has_door_layer and bool(_WINDOWS.search(name)))


def names_a_door(block: str) -> bool:
    """`M1021`, `Door-Single`, `推拉门`, or one from 天正's library of doors."""
    name = block.upper()
    if "DORLIB" in name:
        return True
    name = own_name(name)
    is_door = _DOORS.search(name) or re.fullmatch(r"[A-Z]{0,3}M[甲乙丙]?-?\d+[A-Z]?", name)
    return bool(is_door) and not _WINDOWS.search(name) and not _WRITING.search(name)
