"""The columns of the `venues` table, some of which its other tables share."""

from assistant.skills.outing.models.venue import MAX_AGE, MAX_CAPACITY, MAX_PARTY, MIN_MINUTES
from assistant.skills.outing.planning.values import DIETS, KINDS, SCENES, SEGMENTS
from assistant.skills.outing.tables.cells import (
    NO_LIMIT,
    emptied_by,
    minutes,
    rating,
    sentences,
    several_of,
    whole,
    yuan,
)
from spaces.tables.schema import Column
from spaces.tables.sheets import cells

_age, _party = whole(0, MAX_AGE, "周?岁"), whole(1, MAX_PARTY, "[人位]")
count = whole(0, MAX_CAPACITY, "[人位张桌单]")

# Not `name`, by which a room list that lacks its building would pass for this table.
VENUE = Column(
    "venue",
    "场所名称",
    cells.identifier,
    required=True,
    synonyms=("场所", "店名", "店铺名称", "商户名称", "商家名称"),
    help="不能与别的场所重名",
)
RATING = Column("rating", "评分", emptied_by("", rating), synonyms=("星级",), help="0 到 5，如 4.6")

COLUMNS = (
    VENUE,
    Column(
        "space",
        "所在空间",
        cells.room_number,
        synonyms=("space_id", "空间ID", "空间", "位置"),
        help="空间ID或名称，如 A 楼 302；新场所必填",
    ),
    Column(
        "segment",
        "环节",
        cells.one_of(SEGMENTS, 玩="play", 吃="eat", 餐饮="eat", 用餐="eat", 额外="extra"),
        help="新场所必填",
        choices=SEGMENTS,
    ),
    Column(
        "kind",
        "预订方式",
        cells.one_of(KINDS, 购票="ticket", 订桌="table", 订位="table", 外送="delivery"),
        help="留空时，吃饭的是订座，其他是门票",
        choices=KINDS,
    ),
    Column("price", "价格", yuan, synonyms=("人均", "人均价格"), help="每人多少元，配送填每单的；新场所必填"),
    Column("minutes", "通常用时", minutes(MIN_MINUTES), synonyms=("用时", "时长"), help="分钟数；留空是 60"),
    RATING,
    Column(
        "hours",
        "营业时间",
        emptied_by(NO_LIMIT, cells.hours, str),
        synonyms=("开放时间",),
        help="如 10:00-22:00；留空是全天",
    ),
    Column(
        "scenes",
        "适合场景",
        emptied_by(NO_LIMIT, several_of(SCENES, 家庭="family", 情侣="date", 一个人="alone"), list),
        synonyms=("场景",),
        help=f"{'、'.join(SCENES.values())}，可填多个；留空是都适合",
    ),
    Column(
        "diets",
        "饮食",
        emptied_by("", several_of(DIETS), list),
        synonyms=("可满足的饮食要求", "饮食要求"),
        help=f"能满足哪些要求：{'、'.join(DIETS.values())}",
    ),
    Column("min_age", "最小年龄", emptied_by(NO_LIMIT, _age, int), help="18 表示只接待成年人"),
    Column(
        "max_age", "孩子最大年龄", emptied_by(NO_LIMIT, _age), synonyms=("最大年龄",), help="只有儿童场所才填"
    ),
    Column("min_party", "最少人数", emptied_by(NO_LIMIT, _party, lambda: 1), help="选填"),
    Column("max_party", "最多人数", emptied_by(NO_LIMIT, _party), help="选填"),
    Column(
        "capacity",
        "每时段容量",
        emptied_by(NO_LIMIT, count),
        synonyms=("容量",),
        help="每半小时内最多同时接待多少：门票按人，订座按桌，配送按单；也可填“不限”",
    ),
    Column("table_seats", "每桌人数", _party, help="留空是 4"),
    Column("tags", "标签", emptied_by("", cells.items, list), help="用户会说的词，如 手作、火锅"),
    Column("summary", "简介", emptied_by("", cells.text, str), help="一句话"),
    Column("tips", "小贴士", emptied_by("", sentences, list), help="多条用 | 或换行隔开"),
    Column("is_active", "接受预订", cells.yes_no, help="是或否；留空是“是”"),
    Column("is_invented", "虚构", cells.yes_no, help="演示用的场所填“是”"),
    Column("venue_id", "场所ID", cells.identifier, help="新场所留空；导出的表里不要改它"),
)
