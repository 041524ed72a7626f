"""What one line of a drawing's text says: a room's name or number, a void, or nothing about a room."""

import re
import unicodedata
from enum import Enum, auto

from navigation.importers.places.toilets import TOILET
from spaces.resolver.words.vocabulary import category_named


class Kind(Enum):
    ROOM = auto()
    HALLWAY = auto()
    STAIRS = auto()
    LIFT = auto()
    VOID = auto()
    """Also a roof."""
    SHAFT = auto()
    """For pipes or air. It is small, and its label often stands beside it."""


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.I)


_REMARK = _pattern(r"\s*\(.*?\)")
_AREA = _pattern(r"(?:[SA]\s*[=:]\s*|面积:?)?\d+(?:\.\d+)?\s*(?:m2|平方?米|sq\.? ?(?:m|ft)|sf)\b")
_NOTE = _pattern(
    r"[,。;:=@%]|\d{4}[.年/-]\d|详见|做法|参见|余同|此处|本层|预留|留洞|标高|[平剖立]面|图$|示意|说明|防火分区|"
    r"[线墙杆帘壁缝栓沟坡梁柱]$|^(?:上方|上层|通往|通向|至|接)|\b(?:see|note|typ|plan|scale|detail|by|to)\b"
)
# In this order: 门厅上空 is a void, 电梯厅 a hallway and 电梯机房 a room.
_KINDS = (
    (
        Kind.VOID,
        r".{0,8}(?:[上下挑中]空|屋面|屋顶|雨[篷棚蓬]|天井|洞口|吊装[孔口])|.*open to below|void|roof",
    ),
    (Kind.LIFT, r".{0,6}(?:[电客货餐]梯)(?:井道?)?\W?\d*#?|(?:\w+ )?(?:elevator|lift|elev\.?)(?: \w?\d*)?"),
    (
        Kind.SHAFT,
        r".{0,4}井道?|[送排新回补进]?风道?|排?烟道?|加压(?:送风)?|(?:空调|暖|给|排)?水|电|暖|"
        r"(?:\w+ )?(?:shaft|riser|duct)",
    ),
    (Kind.STAIRS, r".{0,6}(?:楼梯间?|扶梯|疏散梯)\W?[a-z]?\d*#?|(?:\w+ )?stair(?:s|case|well|way)?(?: \S+)?"),
    (
        Kind.HALLWAY,
        r".{0,6}(?:走道|走廊|过道|通道|[连外内回门通]廊|前室|"
        r"[门过前梯]厅|门斗|大堂|中庭|玄关|平台|[声光]闸)\d*|(?:入口)?大厅|"
        r"(?:\w+ )?(?:corridor|hallway|lobby|vestibule|foyer|passage|circulation|atrium)(?: \d)?|hall",
    ),
    (
        Kind.ROOM,
        r".{1,14}(?:[室厅间房馆库所区处部科办站台堂廊卫厕店吧场院舍]|中心)[a-z]?\d{0,2}|"
        r".{0,6}(?:办公|会议|教研|实验|储藏|储物|保洁|清洁|淋浴|更衣|值班|接待|休息|阅览|茶水|开水|盥洗|[强弱配]电|"
        r"打印|文印|档案|研讨|自习|咖啡|超市)|"
        r"(?:[\w'&/.]+ ){0,3}(?:office|\w*room|lab|laboratory|studio|hall|"
        r"theat(?:re|er)|auditorium|library|lounge|kitchen|pantry|cafe|stor(?:e|age)|closet|toilets?|wc|"
        r"(?:wo)?men|conference|meeting|reception|janitor|mechanical|electrical|workshop|gym)(?: \w)?",
    ),
)
_NAMES = tuple((kind, _pattern(source)) for kind, source in _KINDS)
_CODES = (
    (Kind.STAIRS, _pattern(r"(?:\w+-)?(?:STR?|STAIR|LT)-?[A-Z]?\d+[A-Z]?")),
    (Kind.LIFT, _pattern(r"(?:\w+-)?(?:ELE?V?|LIFT|DT|KT|XT)-?[A-Z]?\d+[A-Z]?")),
    (Kind.HALLWAY, _pattern(r"(?:\w+-)?(?:CIRC?|CORR?|HALL)-?[A-Z]?\d+[A-Z]?")),
)
# 302, B01, 东302, 3-102, 2.014, N2-F3-10, 302A.
_NUMBER = _pattern(
    r"[东西南北中]?(?:[A-Z\d]{1,4}[-.]){0,3}[A-Z]{0,3}\d{2,4}(?:-?[A-Z]|-\d)?|(?:[A-Z\d]{1,4}-){3}\d"
)
_NO_NUMBER = _pattern(
    r"\d\d|0+|\d+\.\d?\d?0|(?:DN|R|H|W|I|D|Φ)\d*[05]0|\d+X\d+|\d+(?:MM|M|KG|T)|\d{4}[.-]\d+[.-]\d+"
    r"|(?:[A-Z]{0,2}[FWLJTGPD]M|[MLC]{2,3}|[A-Z]{0,2}[FLGYTP]C|MQ)-?\d+[A-Z]?|[MC]-?\d\d"
)
_NUMBER_AND_NAME = _pattern(r"([A-Z\d.-]*\d{2}[A-Z]?)\s*([^\x00-\x7f].*| [A-Z].*)")
_NAME_AND_NUMBER = _pattern(r"(.*[^\x00-\x7f]|[A-Z ]+ )\s*([A-Z\d.-]*\d{3}[A-Z]?|[A-Z\d.-]+-\d\d)")
_PLAIN_WORDS = _pattern(r"[一-鿿]{2,12}|[A-Z][A-Z .'&/-]{3,30}")
_TOILETS = _pattern(r".*(?:[残公客]卫|无障碍卫|厕)|.*\b(?:toilets?|restroom|washroom|wc)|(?:wo)?men")
_CLASSROOMS = _pattern(r".*(?:教室|classroom|lecture (?:hall|room|theat(?:re|er)))")
UP_OR_DOWN = _pattern(r"\s*(?:[上下]|UP|DN|DOWN)\s*\d{0,2}[步级]?\s*")
# The letters of a door's or window's code, written apart from its digits.
CODE_LETTERS = _pattern(r"\s*[A-Z]{0,3}[MC][甲乙丙]?\s*")
WINDOW_CODE = _pattern(r"\s*[A-Z]{0,2}(?<!ML)(?<!M)C[甲乙丙]?-?\d+[A-Z]?\s*")


def folded(line: str) -> str:
    return unicodedata.normalize("NFKC", line).strip()


def split_line(line: str) -> list[str]:
    """`302 会议室 45m²` gives its number and its name. Spaces that only spread out 会 议 室 are dropped."""
    line = re.sub(r"(?<=[一-鿿])\s+(?=[一-鿿])", "", line.strip())
    if _AREA.search(folded(line)):
        line = _AREA.sub("", folded(line)).replace("()", "").strip()
    if (found := _NUMBER_AND_NAME.fullmatch(line)) and is_number(found[1]):
        name = found[2].strip()
        return [found[1]] if name in ("室", "房", "号") else [found[1], name] if kind_of(name) else []
    if (found := _NAME_AND_NUMBER.fullmatch(line)) and is_number(found[2]):
        name = found[1].strip()
        return (
            [found[2]] if name.lower() in ("room", "房间") else [name, found[2]] if kind_of(name) else [line]
        )
    return [line] if line else []


def kind_of(name: str) -> Kind | None:
    """None for what is not known to name a space."""
    bare = _REMARK.sub("", folded(name))
    if _NOTE.search(bare) and not bare.lower().endswith("to below"):
        return None
    return next((kind for kind, pattern in _NAMES if pattern.fullmatch(bare)), None)


def kind_of_code(number: str) -> Kind | None:
    """Stairs, lifts and corridors are numbered apart from rooms: ST-1, ELV2."""
    return next((kind for kind, pattern in _CODES if pattern.fullmatch(folded(number))), None)


def is_number(line: str) -> bool:
    line = folded(line)
    return bool(kind_of_code(line) or (_NUMBER.fullmatch(line) and not _NO_NUMBER.fullmatch(line)))


def may_be_name(line: str) -> bool:
    """Words that name a room if they stand by its number."""
    bare = _REMARK.sub("", folded(line))
    return bool(_PLAIN_WORDS.fullmatch(bare)) and not _NOTE.search(bare)


def category_of_name(name: str) -> str:
    bare = _REMARK.sub("", folded(name))
    if _TOILETS.fullmatch(bare):
        return TOILET
    if _CLASSROOMS.fullmatch(bare):
        return "classroom"
    category = category_named(bare) or category_named(f"{bare}间") or ""
    return "" if category in ("stairs", "elevator", "escalator") else category


def may_be_overhead(name: str) -> bool:
    """上空 is written both over a hall, on the floor above, and on the hall's own floor."""
    return name.endswith("上空") or "above" in name.lower()


def is_part_of_room(name: str) -> bool:
    return bool(re.search("[台区位]$", name))


def is_meeting_place(name: str) -> bool:
    """People ask the way to a lobby, and not to a corridor."""
    return bool(re.search("[门大前]厅|大堂|中庭|lobby|foyer|atrium", name, re.I))


def is_atrium(name: str) -> bool:
    return bool(re.search("中庭|atrium", name, re.I))


def number_pattern(number: str) -> str:
    """What the numbers of one series have in common."""
    return re.sub(r"\d", "0", number)


def is_roofing(name: str) -> bool:
    return bool(re.search("屋[面顶]|雨[篷棚蓬]|roof", name, re.I))
