"""China's cities by name: their standard names, and where a sentence names them."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from assistant.language.text import simplified

_NOT_A_CITY = re.compile(
    r"[东西南北中]?(?:路(?![演过上费程线])|街|大[道街])|楼|[厅堂馆]|校区|公园|广场|纪念|区(?![域块])"
)
# These make another word of a name, unless somebody is going there: 北京时间, but 去北京时间是明天.
_MAKES_ANOTHER_WORD = re.compile(r"时间|烤鸭|扒鸡|拉面|牛肉面|小吃|[话菜茶瓜装]|石(?![油化家])")
# After such a city these names are a company and a district.
_BETTER_KNOWN_IN = {"阿里": ("杭州", "北京"), "朝阳": ("北京", "长春"), "新北": ("常州",)}
_INSTITUTION = re.compile(
    r"(?:理工|工业|工程|交通|师范|科技|农业|林业|医科|中医药|财经|政法|外国语|邮电|民族|航空航天|海洋|电子|工商"
    r"|体育|音乐|美术|艺术|电影|戏剧|建筑|化工|语言|石油|信息|职业|技术|协和|人民){0,3}"
    r"(?:大学|学院|研究[院所]|医院|中学|银行|饭店|大厦)|交大|理工|师大|巴巴"
)
_LEADS_TO_A_PLACE = re.compile(
    r"(?:[去到从往赴飞回在至由离]|目的地|出发地|城市|地点|[改换][成为]?"
    r"|应该是|不对是|错了是|说的是|不是|而是|(?<![^, ])是)[是为:]?\s*$"
)
_FOLLOWS_A_PLACE = re.compile(r"\s*(?:出发|出差|那[趟次边个]|的(?:差旅|出差|行程|住宿|酒店|标准)|[到飞])")
_SHORT_NAMES = {
    "京": "北京", "沪": "上海", "津": "天津", "渝": "重庆",
    "穗": "广州", "蓉": "成都", "杭": "杭州", "深": "深圳",
}  # fmt: skip
# 赴京 and 返沪, but neither 赴京东 nor 赴深山.
_SHORT_NAME = re.compile(
    rf"(?<=[赴返抵])[{''.join(_SHORT_NAMES)}](?=$|[\W\d]|[参开出调访培学讲交考办的]|[一二两三四五]天)"
)
_PUNCTUATION = " ,.!?;:、。吧啊呢"


@dataclass(frozen=True, slots=True)
class CityMention:
    """`is_part_of_name` marks the 北京 of 北京大学, which hints at a city without naming it."""

    start: int
    end: int
    name: str
    is_part_of_name: bool = False


@dataclass(frozen=True, slots=True)
class _Gazetteer:
    standard: dict[str, str]
    provinces: dict[str, tuple[str, ...]]
    everyday: set[str]
    counties: set[str]
    spellings: dict[str, list[str]]
    """Of cities and provinces, by their first two characters. The longest come first."""


@cache
def _gazetteer() -> _Gazetteer:
    standard: dict[str, str] = {}
    provinces: dict[str, tuple[str, ...]] = {}
    everyday, counties = set(), set()
    lines = Path(__file__).with_name("cities.txt").read_text("utf-8").splitlines()
    for line in [line for line in lines if not line.startswith("#")]:
        province, places = line.split(":")
        for place in places.replace("|", " ").split():
            name, *others = place.replace("*", "").split("/")
            standard |= dict.fromkeys([name, f"{name}市", f"{name}县", *others], name)
            provinces[name] = tuple(sorted(filter(None, province.split("/")), key=len, reverse=True))
            if "*" in place:
                everyday.add(name)
            if place in places.partition("|")[2].split():
                counties.add(name)
    for name, names in provinces.items():
        provinces[name] = ("吉林省", "吉林") if names == ("吉林省",) else names
        standard |= {f"{province}{name}": name for province in provinces[name]}
    spellings: dict[str, list[str]] = {}
    for spelling in sorted({*standard, *chain(*provinces.values())}, key=len, reverse=True):
        spellings.setdefault(spelling[:2], []).append(spelling)
    return _Gazetteer(standard, provinces, everyday, counties, spellings)


def standard_name(text: str) -> str | None:
    """The city that the whole text names, with or without its province and its district."""
    plain = "".join(simplified(text).split()).strip(_PUNCTUATION).removeprefix("中国")
    if plain in _gazetteer().standard:
        return _gazetteer().standard[plain]
    cities = find_cities(plain)
    if len(cities) == 1 and cities[0].start == 0 and not cities[0].is_part_of_name:
        return cities[0].name if re.fullmatch(r"(?:\w{1,5}[区县])?", plain[cities[0].end :]) else None
    return None


def is_province(text: str) -> bool:
    name = "".join(simplified(text).split()).strip(_PUNCTUATION)
    return not standard_name(name) and any(name in names for names in _gazetteer().provinces.values())


def find_cities(text: str) -> list[CityMention]:
    gazetteer, plain = _gazetteer(), simplified(text)
    cities: list[CityMention] = []
    position = 0
    while found := _next_spelling(plain, position):
        start, spelling = found
        name = gazetteer.standard.get(spelling)
        position = end = start + len(spelling)
        if name is None:
            continue
        if spelling.endswith("市") and plain.startswith(("场", "民"), end):
            end -= 1
        elif spelling != name and plain.startswith(("市", "县"), end):
            position = end = end + 1
        if _is_inside_other_words(plain, start, end):
            position = start + 1
            continue
        follows = cities[-1] if cities and cities[-1].end == start else None
        if plain[start:end] == name and _means_something_else(plain, start, end, cities):
            continue
        start -= next((len(p) for p in gazetteer.provinces[name] if plain.endswith(p, 0, start)), 0)
        if (
            follows
            and name in gazetteer.counties
            and gazetteer.provinces[follows.name] == gazetteer.provinces[name]
        ):
            start = cities.pop().start  # 苏州昆山 is one place
        cities.append(CityMention(start, end, name, _INSTITUTION.match(plain, end) is not None))
    cities += [CityMention(*short.span(), _SHORT_NAMES[short[0]]) for short in _SHORT_NAME.finditer(plain)]
    return sorted(cities, key=lambda city: city.start)


def _next_spelling(plain: str, position: int) -> tuple[int, str] | None:
    spellings = _gazetteer().spellings
    for start in range(position, len(plain) - 1):
        for spelling in spellings.get(plain[start : start + 2], ()):
            if plain.startswith(spelling, start):
                return start, spelling
    return None


def _means_something_else(plain: str, start: int, end: int, earlier: list[CityMention]) -> bool:
    name = plain[start:end]
    if _NOT_A_CITY.match(plain, end):
        return True
    if _MAKES_ANOTHER_WORD.match(plain, end):
        return not _LEADS_TO_A_PLACE.search(plain[max(start - 8, 0) : start])
    homes = [city for city in earlier if city.name in _BETTER_KNOWN_IN.get(name, ())]
    if any(plain.endswith(("去", "到"), 0, city.start) for city in homes):
        return True
    return name in _gazetteer().everyday and not _stands_as_a_place(plain, start, end)


def _is_inside_other_words(plain: str, start: int, end: int) -> bool:
    """In 马上海运, 完成都要 and 东西安排 the name's first character ends another word."""
    word = plain[max(start - 1, 0) : start + 1]
    if word in ("完成", "造成", "东西", "指南", "周长", "平台", "后台", "讲台", "通信", "短信", "微信"):
        return not _FOLLOWS_A_PLACE.match(plain, end) or word == "东西"
    return word in ("早上", "晚上", "马上", "网上", "线上") and plain.startswith(tuple("外报运鲜口"), end)


def _stands_as_a_place(plain: str, start: int, end: int) -> bool:
    if plain.strip(_PUNCTUATION) == plain[start:end]:
        return True
    if plain.startswith(("大学", "巴巴", "云", "总部", "公司", "门"), end):
        return False
    before = plain[max(start - 8, 0) : start]
    return bool(_LEADS_TO_A_PLACE.search(before) or _FOLLOWS_A_PLACE.match(plain, end))
