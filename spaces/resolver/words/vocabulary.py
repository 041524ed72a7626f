"""Everyday words for kinds of place."""

import re
from collections.abc import Mapping
from string import ascii_lowercase, digits
from types import MappingProxyType

from spaces.places import Place, SpaceType
from spaces.resolver.text import normalise

_CATEGORIES = {
    "toilet": "厕所 卫生间 洗手间 公厕 公共厕所 公共卫生间 盥洗室 茅房 wc toilet toilets restroom washroom "
    "restrooms bathroom lavatory loo",
    "nursing_room": "母婴室 母婴间 哺乳室 育婴室 nursingroom lactationroom babycareroom",
    "printer": "打印机 打印 打印店 打印室 打印点 自助打印 自助打印机 文印 文印室 文印店 "
    "复印机 复印店 printer printshop copyshop photocopier",
    "elevator": "电梯 电梯厅 电梯间 电梯口 直梯 客梯 升降梯 elevator lift",
    "escalator": "扶梯 自动扶梯 手扶梯 escalator",
    "stairs": "楼梯 楼梯间 楼梯口 步梯 stairs staircase",
    "drinking_water": "饮水机 饮水处 饮水点 饮水间 直饮水 开水间 开水房 茶水间 热水间 drinkingwater "
    "waterfountain waterdispenser",
    "shop": "商店 超市 便利店 小卖部 shop supermarket conveniencestore",
    "cafe": "咖啡 咖啡厅 咖啡店 咖啡馆 咖啡吧 cafe coffee coffeeshop",
    "canteen": "食堂 餐厅 饭堂 canteen cafeteria dininghall",
    "atm": "atm atm机 取款机 自动取款机 提款机 cashmachine",
    "vending_machine": "售货机 自动售货机 贩卖机 自动贩卖机 vendingmachine",
    "clinic": "医务室 卫生室 clinic infirmary",
    "aed": "aed 除颤仪 除颤器",
    "locker": "储物柜 寄存柜 存包柜 locker",
    "shower": "浴室 淋浴间 澡堂 shower",
    "bus_stop": "公交站 公交车站 公交站台 公共汽车站 巴士站 busstop",
}
_TYPES = {
    SpaceType.PARKING: "停车场 车库 地库 停车库 parking carpark parkinglot parkinggarage",
    SpaceType.SERVICE_DESK: "服务台 前台 总台 问讯处 问询处 咨询台 总服务台 servicedesk "
    "frontdesk helpdesk informationdesk",
    SpaceType.ENTRANCE: "入口 出入口 entrance",
    SpaceType.MEETING_POINT: "集合点 集合处 meetingpoint",
}

CATEGORY_WORDS: Mapping[str, str] = MappingProxyType(
    {word: category for category, words in _CATEGORIES.items() for word in words.split()}
)
"""Each word, normalised, and the facility category that it stands for."""

KIND_WORDS: Mapping[str, str] = MappingProxyType(
    {**CATEGORY_WORDS, **{word: kind.value for kind, words in _TYPES.items() for word in words.split()}}
)
"""A kind is a category or a space type."""
KINDS = frozenset(KIND_WORDS.values())

# What may stand beside a room number without saying anything about which room it is.
_ROOM_WORDS = (
    "教室|房间|室|房|课室|会议室|办公室|实验室|阶梯教室|多媒体教室|大教室|讨论室|研讨室|自习室|报告厅|机房|考场"
    "|classroom|room"
)
ROOM_WORD = re.compile("|".join(sorted(_ROOM_WORDS.split("|"), key=len, reverse=True)))
EVERYDAY_WORDS = (*KIND_WORDS, *_ROOM_WORDS.split("|"))
NUMBER = r"[a-z]{0,3}\d+(?:[-.]\d+)*[a-z]?"
_SIDES = "东西南北中上下"
_SIDED_NUMBER = rf"[{_SIDES}]?{NUMBER}"
NUMBER_SHAPE = re.compile(_SIDED_NUMBER)
# 302, 302室, room302.
_PLAIN_ROOM = re.compile(rf"(?:教室|房间|room|rm)?({_SIDED_NUMBER})(?:号?(?:教室|房间|室|房)?|room)")
# 302会议室.
_DESCRIBED_ROOM = re.compile(rf"(?:{_ROOM_WORDS})?({_SIDED_NUMBER})号?(?:{_ROOM_WORDS})?")
ROOM_HEADS = frozenset(_SIDES + ascii_lowercase + digits) | {word[0] for word in _ROOM_WORDS.split("|")}
"""What a room number may begin with, however it is said."""
# 302 会议室 is room 302, but 2 号会议室 is a name.
FULL_NUMBER = re.compile(r"\d{3}|\d[-.]\d\d")

PLACE_ENDINGS = frozenset("楼馆室厅堂院场处店站所房间门园区部科台库廊路街桥亭池湖厦寓舍苑斋阁宫殿口吧村")
_PLACE_WORDS = (
    "实验室|办公室|会议室|休息室|阅览室|研究室|工作室|活动室|自习室|讨论室|研讨室|接待室|更衣室|教室|"
    "报告厅|音乐厅|大厅|展厅|大堂|讲堂|礼堂|学堂|课堂|会堂|图书馆|体育馆|博物馆|游泳馆|游泳池|美术馆|"
    "档案馆|展览馆|宾馆|教学楼|实验楼|行政楼|办公楼|综合楼|宿舍|公寓|学院|书院|医院|研究院|研究所|中心|"
    "广场|操场|球场|剧场|剧院|书店|酒店|饭店|花园|公园|机房|库房|仓库|健身房|配电间|设备间"
)
_PLACE_KINDS = "|".join(word for word in KIND_WORDS if word[-1] in PLACE_ENDINGS)
PLACE_WORD = re.compile(f"(?:{_PLACE_WORDS}|{_PLACE_KINDS})$")
"""The common word that a name ends in."""

UNIVERSITY = re.compile(r"[一-鿿]{2,10}?大学(?!生|物理|英语|化学)")
"""The university that a name begins with."""

# Fields of study differ by one character or only in tone, and each has its own buildings and rooms.
SUBJECT = re.compile(
    "数学|数理|数字|数据|物理|物流|化学|化工|生物|生理|生命|生态|生化|地理|地质|天文|心理|病理|药理|伦理|管理"
    "|护理|理学|力学|工学|文学|法学|医学|药学|农学|林学|商学|哲学|史学|光学|声学|热学|历史|经济|经管|金融|会计"
    "|统计|设计|审计|机械|机电|电气|电器|电子|电工|电力|电机|电信|通信|信息|软件|硬件|计算机|材料|能源|动力"
    "|环境|海洋|航空|航天|航海|船舶|土木|建筑|水利|交通|汽车|食品|动物|植物|园林|园艺|艺术|美术|音乐|舞蹈"
    "|体育|教育|新闻|外语|英语|日语|俄语|德语|法语|有机|无机|理科|文科|工科|医科"
)

# What may stand between a building or floor and the place in it. The 内 of A 楼内科 is no link.
LINK_WORDS = r"(?:里面|里|内|上|[那这]边)?的|(?:里面|里|内|[那这][边个间])(?=[a-z]?\d)"

FUNCTION_WORD = re.compile(
    "导航|前往|出发|怎么|请问|问下|一下|附近|旁边|今天|明天|现在|然后|[上下]午|[早晚]上|[上下]课|开会|告诉|知道"
    "|参观|参加|直[奔达]|位置|[经路穿]过|对面|门口|(?<![先奋上])进|[看逛吃借拿坐乘用]"
    "|[从到去在往至是的我你他她想要找回于跟或请问了吗呢啊吧呀呃嗯那这哪个说走离给把带帮就再还有没不]"
)
"""Words of the sentence itself, at which a name that nobody stored is taken to stop."""

_ENDS_IN_KIND = re.compile(
    "(" + "|".join(word for word in KIND_WORDS if not word.isascii()) + r")$|(?<![a-z])(wc|atm|aed)$"
)
_TOILET_NAME = re.compile(r".*(?:厕所|卫生间|洗手间)|[男女][厕卫]")
_GENDERED_TOILET = re.compile(r"([男女])(?:生|士)?(?:厕|厕所|卫|卫生间|洗手间)")


def category_of(text: str) -> str | None:
    """The facility category that the whole text is an everyday word for. For a room's name, see below."""
    return CATEGORY_WORDS.get(normalise(text))


def category_named(name: str) -> str | None:
    """What a place of this name is. 女厕所 is a toilet, though whoever asks for it does not mean any."""
    return "toilet" if _TOILET_NAME.fullmatch(normalise(name)) else category_of(name)


def is_common_noun(text: str) -> bool:
    """图书馆 and 报告厅, which names end in."""
    return bool(PLACE_WORD.fullmatch(normalise(text)))


def is_same_kind(first: str, second: str) -> bool:
    """Whether two keys end in words for one kind of place, as 第一餐厅 and 老食堂 do."""
    one, other = PLACE_WORD.search(first), PLACE_WORD.search(second)
    return bool(one and other and KIND_WORDS.get(one[0], one[0]) == KIND_WORDS.get(other[0], other[0]))


def kinds_of(place: Place, key: str) -> set[str]:
    """What the place is, by its type and its category, and without a category by how the key ends."""
    kinds = {place.type.value} if place.type in _TYPES else set()
    if place.category:
        kinds.add(category_of(place.category) or place.category)
        if place.category in ("restaurant", "fast_food") and key.endswith(("食堂", "饭堂")):
            kinds.add("canteen")  # as maps commonly tag one
    elif not kinds and (ending := _ENDS_IN_KIND.search(key) or _kind_before_bracket(place)):
        kinds.add(KIND_WORDS[ending[0]])
    return kinds


def _kind_before_bracket(place: Place) -> re.Match[str] | None:
    """The 咖啡 of 时光咖啡(图书馆店)."""
    outer, bracket, _ = place.name.replace("（", "(").partition("(")
    return _ENDS_IN_KIND.search(normalise(outer)) if bracket else None


def room_number_in(key: str) -> str | None:
    """The number in `302室`, `room302` or `302会议室`."""
    if key.isdecimal():
        return key
    if key[:1] not in ROOM_HEADS or key.isalpha():
        return None
    if plain := _PLAIN_ROOM.fullmatch(key):
        return plain[1]
    described = _DESCRIBED_ROOM.fullmatch(key)
    return described[1] if described and FULL_NUMBER.search(key) else None


def synonyms(key: str) -> list[str]:
    """The other usual words for 男厕所 and 女厕所, which the category alone would mix up."""
    toilet = _GENDERED_TOILET.fullmatch(key)
    return [toilet[1] + word for word in ("厕", "厕所", "卫生间", "洗手间")] if toilet else []
