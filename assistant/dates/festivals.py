"""Days and seasons that have names."""

from datetime import date

from assistant.dates.arithmetic import Days, nth_weekday, one, vague


def _by_name(table: dict[str, tuple[int, ...]]) -> dict[str, tuple[int, ...]]:
    return {name: numbers for names, numbers in table.items() for name in names.split()}


_FIXED = _by_name(
    {
        "元旦 阳历新年 公历新年 阳历年": (1, 1),
        "情人节": (2, 14),
        "妇女节 三八节 三八妇女节": (3, 8),
        "植树节": (3, 12),
        "愚人节": (4, 1),
        "五一 劳动节 五一劳动节 国际劳动节": (5, 1),
        "青年节 五四青年节": (5, 4),
        "六一 儿童节 六一儿童节 国际儿童节": (6, 1),
        "建党节": (7, 1),
        "建军节 八一建军节": (8, 1),
        "教师节": (9, 10),
        "国庆 十一国庆": (10, 1),
        "万圣夜": (10, 31),
        "双十一 双11 光棍节": (11, 11),
        "双十二 双12": (12, 12),
        "平安夜 圣诞夜": (12, 24),
        "圣诞": (12, 25),
        "跨年夜": (12, 31),
    }
)
# The month, which one, and the weekday.
_BY_WEEKDAY = _by_name({"母亲节": (5, 2, 6), "父亲节": (6, 3, 6), "感恩节": (11, 4, 3)})
# These follow the moon, the sun or a school's calendar, so only their bounds are known.
_WINDOWS = _by_name(
    {
        "春节 过年 除夕 大年三十 年三十 农历新年": (1, 20, 2, 28),
        "新年": (1, 1, 2, 20),
        "元宵节": (2, 4, 3, 6),
        "清明": (4, 4, 4, 6),
        "端午": (5, 27, 6, 25),
        "七夕": (7, 31, 8, 29),
        "中秋": (9, 7, 10, 8),
        "重阳节": (9, 30, 10, 29),
        "万圣节": (10, 31, 11, 1),
        "冬至": (12, 21, 12, 23),
        "寒假": (1, 10, 2, 28),
        "暑假 暑期": (7, 1, 8, 31),
        "十一假期 十一长假 十一期间 十一黄金周": (10, 1, 10, 7),
    }
)

FESTIVALS = sorted([*_FIXED, *_BY_WEEKDAY, *_WINDOWS], key=len, reverse=True)


def festival(name: str, year: int) -> Days:
    if name in _FIXED:
        return one(date(year, *_FIXED[name]))
    if name in _BY_WEEKDAY:
        month, nth, weekday = _BY_WEEKDAY[name]
        return nth_weekday(date(year, month, 1), nth, weekday)
    window = _WINDOWS[name]
    return vague(date(year, *window[:2]), date(year, *window[2:]))
