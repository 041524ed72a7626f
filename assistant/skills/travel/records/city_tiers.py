"""The tiers of cities, on which the limits of a trip depend."""

from enum import StrEnum

from assistant.language.cities import standard_name


class Tier(StrEnum):
    FIRST = "first"
    NEW_FIRST = "new_first"
    SECOND = "second"
    OTHER = "other"


# No official tiers exist. These are the customary ones, which vary a little from year to year.
_TIERS = {
    name: tier
    for tier, names in {
        Tier.FIRST: "北京 上海 广州 深圳",
        Tier.NEW_FIRST: "成都 杭州 重庆 武汉 苏州 西安 南京 长沙 郑州 天津 合肥 青岛 东莞 宁波 佛山",
        Tier.SECOND: "济南 无锡 沈阳 昆明 福州 厦门 温州 石家庄 大连 哈尔滨 金华 泉州 南宁 长春 常州 "
        "南昌 南通 贵阳 嘉兴 徐州 惠州 太原 烟台 临沂 保定 台州 绍兴 珠海 洛阳 潍坊 中山 兰州",
    }.items()
    for name in names.split()
}


def tier_of(name: str) -> Tier:
    return _TIERS.get(standard_name(name) or "", Tier.OTHER)
