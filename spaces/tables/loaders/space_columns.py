"""The columns of the `spaces` table, some of which the other tables share."""

import re
from dataclasses import replace

from spaces.geometry.outlines import parse_outline
from spaces.models.space import TYPE_NAMES
from spaces.resolver import category_of
from spaces.tables.loaders.detail_columns import DETAIL_COLUMNS
from spaces.tables.schema import Column
from spaces.tables.sheets import cells

_known_type = cells.one_of(TYPE_NAMES, 入口="entrance", 大门="entrance", 车库="parking", 建筑="building")
_KIND_OF_ROOM = re.compile(r".*(?:室|厅|房|间|馆|场|场地|多媒体)|office|classroom")
_PRIVATE_USE = re.compile(r"[\ue000-\uf8ff]")
_CODE_HEADERS = ("教室编号", "房间编号", "场地编号", "教室代码", "教室编码", "场地代码", "房间编码")
_IN_USE = dict.fromkeys(("启用", "可用", "在用", "有效", "正常", "使用中", "enabled"), True) | dict.fromkeys(
    ("停用", "禁用", "未启用", "不启用", "不可用", "无效", "disabled"), False
)


def _type(cell: str) -> str:
    """A registrar's 多媒体教室 comes back as written, and the loader takes it for a room's use."""
    try:
        return _known_type(cell)
    except ValueError:
        if _KIND_OF_ROOM.fullmatch(cells.fold(cell)):
            return cells.text(cell)
        raise


def _category(cell: str) -> str:
    word = cells.text(cell)
    return word.lower() if word.isascii() else category_of(word) or word


def _building(cell: str) -> str:
    """A楼 in GBK is, byte for byte, A¥ in UTF-8. Big5 that is read as GBK has private-use characters."""
    name = cells.identifier(cell)
    if len(_PRIVATE_USE.findall(name)) > 1:  # one may be a rare character in a donor's name
        raise ValueError("像是乱码，请把文件另存为 xlsx 或“CSV UTF-8”")
    return name.replace("¥", "楼") if name.replace("¥", "").isascii() else name


def _code(cell: str) -> str:
    """The code is optional beside a door number, so one that Excel has corrupted is ignored."""
    try:
        return cells.room_number(cell)
    except ValueError:
        return ""


def _enabled(cell: str) -> bool:
    word = cells.fold(cells.tidy(cell)).removeprefix("已")
    return _IN_USE[word] if word in _IN_USE else cells.yes_no(cell)


def _status(cell: str) -> bool | None:
    """Only words such as 停用 count. 空闲 says nothing lasting, and 0 means 正常 in some systems."""
    return _IN_USE.get(cells.fold(cells.tidy(cell)).removeprefix("已"))


CAMPUS = Column("campus", "校区", synonyms=("校区名称", "所在校区", "所属校区", "校区名"))
BUILDING = Column(
    "building",
    "楼栋",
    _building,
    synonyms=(
        "教学楼",
        "教学楼名称",
        "楼栋名称",
        "所在楼栋",
        "所在教学楼",
        "楼宇",
        "楼宇名称",
        "楼名",
        "建筑",
        "建筑物",
        "楼号",
        "所属楼栋",
        "所属教学楼",
        "所在楼宇",
        "所属楼宇",
        "建筑名称",
        "教学楼名",
        "建筑物名称",
        "楼房",
        "楼房名称",
        "所在楼房",
        "教学楼栋",
        "所在楼",
    ),
    help="楼名或它的别名",
)
FLOOR = Column(
    "floor",
    "楼层",
    cells.identifier,
    synonyms=("所在楼层", "楼层号", "层", "所在层", "所属楼层"),
    help="如 B2、1F、3F",
)
NAME = Column("name", "名称", cells.identifier, help="选填")
AUDIENCE = Column(
    "audience", "开放范围", synonyms=("开放对象", "是否公开"), help="公开、教师或不开放；留空则随上级"
)
MAP_POI_ID = Column(
    "map_poi_id", "地图POI", cells.identifier, synonyms=("地图点位",), help="点位表里的点位ID"
)
CATEGORY = Column("category", "设施类别", _category, help="如 洗手间、母婴室、打印机")
SOURCE = Column("source", "来源地图")

SPACE_COLUMNS = (
    replace(CAMPUS, help="只有一个校区时留空"),
    replace(BUILDING, required=True),
    FLOOR,
    Column(
        "room_number",
        "房间号",
        cells.room_number,
        synonyms=(
            "教室号",
            "门牌号",
            "房号",
            *_CODE_HEADERS[:2],
            "room",
            "room no",
            "教室",
            "房间",
            *_CODE_HEADERS[2:],
        ),
        help="如 302；房间号和名称至少填一个",
    ),
    replace(
        NAME,
        synonyms=("教室名称", "房间名称", "空间名称", "教室名", "场地名称", "房间名"),
        help="如 致远讲堂",
    ),
    Column("type", "类型", _type, synonyms=("空间类型",), help="留空是房间", choices=TYPE_NAMES),
    CATEGORY,
    Column(
        "aliases",
        "别名",
        cells.items,
        synonyms=("alias", "房间别名", "教室别名", "别称", "俗称", "简称"),
        help="大家平时的叫法，多个用 | 或 、 隔开",
    ),
    AUDIENCE,
    MAP_POI_ID,
    Column("space_id", "空间ID", cells.identifier, help="新房间留空；导出的表里不要改它"),
    Column("outline", "轮廓", lambda cell: parse_outline(cells.text(cell))),
    Column("level", "楼层序号", cells.number),
    Column("usual_start_for", "常用起点", cells.items),
    Column("former_ids", "曾用空间ID", cells.items),
    SOURCE,
    Column("use", "用途", synonyms=("房间用途", "教室类型", "房间类型", "教室类别", "场地类别", "场地类型")),
    Column("code", "教务编号", _code, takes_over=_CODE_HEADERS),
    Column("status", "教室状态", _status, synonyms=("场地状态", "房间状态", "使用状态", "可用状态", "状态")),
    Column(
        "enabled",
        "是否启用",
        _enabled,
        synonyms=("是否可用", "可用否", "启用状态", "是否有效", "是否在用", "启用"),
        help="填“否”的房间不提供查找和导航；留空保持原样",
    ),
    *DETAIL_COLUMNS,
)
