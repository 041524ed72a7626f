"""What one line of a drawing's text says: a room's name or number, a void, or nothing about a room."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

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
# 楼梯一, 教室 02.
_ORDINAL = _pattern(r"(?<=[一-鿿]{2})(?:[一二三四五六七八九十]{1,2}|[甲乙丙丁]| \d\d?)$")
_SEATS = _pattern(r"\s+\d+[座人]$")
_AREA = _pattern(r"(?:[SA]\s*[=:]\s*|面积:?)?\d+(?:\.\d+)?\s*(?:m2|平方?米|sq\.? ?(?:m|ft)|sf)\b")
_NOTE = _pattern(
    r"[,。;:=@%]|\d{4}[.年/-]\d|详见|做法|参见|余同|此处|本层|预留|留洞|标高|示意|说明|防火分区|"
    r"[平剖立]面(?!设计)|(?<![制绘晒])图$|[口缝]处$|"
    r"[线墙杆帘壁缝栓沟坡梁柱]$|^(?:上方|上层|通往|通向|至|接(?![待见诊种]))|"
    r"\b(?:see|note|typ|plan|scale|detail|by|to)\b"
)
# 地漏, 黑板, 拖布池, 安全出口, and the rest of 200厚加气块.
_FITTING = _pattern(r"(?:[板漏箱柜窗槽]|[出入散窗]口|[水风立]管|(?<!泳)池|隔断|坡道|台阶|散水)$|^厚")
_ROOM_ENDING = "[室厅间房馆库所区处部科办站台堂廊卫厕店吧场院舍]|中心"
_ABBREVIATIONS = {"男": "男卫生间", "女": "女卫生间", "卫": "卫生间", "厕": "厕所"}
# In this order: 门厅上空 is a void, 电梯厅 a hallway and 电梯机房 a room.
_KINDS = (
    (
        Kind.VOID,
        r".{0,14}(?:[上下挑中]空|屋面|屋顶|雨[篷棚蓬]|天井|洞口|吊装[孔口])|.*open to below|void|roof",
    ),
    (
        Kind.LIFT,
        r".{0,10}(?:[电客货餐]|消防)梯(?:井道?)?\W?\d*#?|(?:\w+ )?(?:elevator|lift|elev\.?)(?: \w?\d*)?",
    ),
    (
        Kind.SHAFT,
        r".{0,4}井道?|[送排新回补进]?风道?|排?烟道?|加压(?:送风)?|(?:空调|暖|给|排)?水|电|暖|"
        r"(?:\w+ )?(?:shaft|riser|duct)",
    ),
    (Kind.STAIRS, r".{0,6}(?:楼梯间?|扶梯|疏散梯)\W?[a-z]?\d*#?|(?:\w+ )?stair(?:s|case|well|way)?(?: \S+)?"),
    (
        Kind.HALLWAY,
        r".{0,6}(?:走道|走廊|过道|通道|[连外内回门通敞柱檐雨]廊|前室|架空层?|"
        r"[门过前梯]厅|门斗|大堂|中庭|玄关|平台|[声光]闸)\d*|(?:入口)?大厅|"
        r"(?:\w+ )?(?:corridor|hallway|lobby|vestibule|foyer|passage|circulation|atrium)(?: \d)?|hall",
    ),
    (
        Kind.ROOM,
        rf".{{1,14}}(?:{_ROOM_ENDING})[a-z]?\d{{0,2}}|[男女]wc|"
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
# 120座报告厅 and 2024级办公室 begin with a count, and 301人事处 with a number.
_COUNT = _pattern(
    r"\d+(?:座(?!谈)|[级届]|人(?:[的多大中小间]|阶梯|普通|合班|教室|报告|会议|礼堂|餐厅|自习|实验))"
)
# 302会议室, 302室 会议室, 302-会议室, 302(会议室).
_NUMBER_AND_NAME = _pattern(
    r"(?P<number>[A-Z\d.-]*\d{2}[A-Z]?)(?:[室#]\s|[\s:：-])*?"
    r"(?:[(（](?P<remark>\D+)[)）]|(?P<name>(?![(（：])[^\x00-\x7f].*|(?<= )[A-Z].*|#))"
)
_NAME_AND_NUMBER = _pattern(
    r"(?P<name>.*?(?:[^\x00-\x7f]|\))|[A-Z ]+ )[\s:：-]*[(（]?"
    r"(?P<number>[A-Z\d.-]*\d{3}[A-Z]?|[A-Z\d.-]+-\d\d)室?[)）]?"
)
# What stands by a number without naming the room, such as the building's initial in 教301.
_NO_NAME = _pattern(r"|[室房号#教实理文综主]|房间|房号|room|rm")
_PLAIN_WORDS = _pattern(r"[一-鿿]{2,12}|[A-Z][A-Z .'&/-]{3,30}")
_TOILETS = _pattern(
    r".*(?:[残公客]卫|无障碍卫|厕)|.*(?:\b|[男女])(?:toilets?|restroom|washroom|wc)|(?:wo)?men"
)
_CLASSROOMS = _pattern(r".*(?:教室|classroom|lecture (?:hall|room|theat(?:re|er)))")
UP_OR_DOWN = _pattern(r"\s*(?:[上下]|UP|DN|DOWN)\s*\d{0,2}[步级]?\s*")
# The letters of a door's or window's code, written apart from its digits.
CODE_LETTERS = _pattern(r"\s*[A-Z]{0,3}[MC][甲乙丙]?\s*")
WINDOW_CODE = _pattern(r"\s*[A-Z]{0,2}(?<!ML)(?<!M)C[甲乙丙]?-?\d+[A-Z]?\s*")


def folded(line: str) -> str:
    return unicodedata.normalize("NFKC", line).strip()


def split_line(line: str) -> list[str]:
    """`302 会议室 45m²` gives its number and its name. Spaces that only spread out 会 议 室 are dropped."""
    line = _SEATS.sub("", re.sub(r"(?<=[一-鿿])\s+(?=[一-鿿])", "", line.strip()))
    if _AREA.search(folded(line)):
        line = _AREA.sub("", folded(line)).replace("()", "").strip()
    if re.search(r"\d\d", line) and not (is_number(line) or _COUNT.match(line)):
        for pattern in (_NUMBER_AND_NAME, _NAME_AND_NUMBER):
            if (found := pattern.fullmatch(line)) and is_number(number := found["number"]):
                name = (found["name"] or found.groupdict().get("remark") or "").strip()
                if _NO_NAME.fullmatch(name):
                    return [number]
                # 302陶艺 and 陶艺 302, but not the sheet 建施-102.
                is_plain = line.startswith(number) or line.split() == [name, number]
                if kind_of(name) or (is_plain and may_be_name(name) and not name.isascii()):
                    return [number, name]
                return [] if pattern is _NUMBER_AND_NAME else [line]
    return [line] if line else []


def whole_names(lines: list[str]) -> list[str]:
    """Joins a name that is broken over lines, as 计算机网络 / 实验室, and spells out 男 and 卫."""
    if len(lines) > 1:
        first = lines[0]
        kind = kind_of(first)
        is_unfinished = kind == Kind.ROOM and not (
            first.isascii() or re.search(f"(?:{_ROOM_ENDING})$", first)
        )
        if re.fullmatch("[一-鿿]", first) or is_unfinished or (not kind and may_be_name(first)):
            whole = (" " if first.isascii() else "").join(lines)
            lines = [whole] if kind_of(whole) else lines
    return [_ABBREVIATIONS.get(line, line) for line in lines]


@lru_cache(maxsize=4096)
def kind_of(name: str) -> Kind | None:
    """None for what is not known to name a space."""
    bare = _bare(name)
    if _NOTE.search(bare) and not bare.lower().endswith("to below"):
        return None
    return next((kind for kind, pattern in _NAMES if pattern.fullmatch(bare)), None)


def _bare(name: str) -> str:
    return _ORDINAL.sub("", _REMARK.sub("", folded(name)))


def kind_of_code(number: str) -> Kind | None:
    """Stairs, lifts and corridors are numbered apart from rooms: ST-1, ELV2."""
    return next((kind for kind, pattern in _CODES if pattern.fullmatch(folded(number))), None)


@lru_cache(maxsize=4096)
def is_number(line: str) -> bool:
    line = folded(line)
    return bool(kind_of_code(line) or (_NUMBER.fullmatch(line) and not _NO_NUMBER.fullmatch(line)))


def may_be_name(line: str) -> bool:
    """Words that name a room if they stand by its number."""
    bare = _bare(line)
    return bool(_PLAIN_WORDS.fullmatch(bare)) and not (_NOTE.search(bare) or _FITTING.search(bare))


def category_of_name(name: str) -> str:
    bare = _bare(name)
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


def is_annex(name: str) -> bool:
    """What a bedroom or an office may have for itself."""
    return _bare(name).endswith("阳台") or bool(
        re.fullmatch("(?:独立)?卫生间|卫浴|淋浴间?|厕所", _bare(name))
    )


def is_bedroom(name: str) -> bool:
    return bool(re.search("宿舍|寝室|居室|卧室|客房|人间", name))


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
