"""Other words that a key may stand for. Being too loose for a suggestion, only chat offers them."""

import re
from collections.abc import Iterator

from spaces.resolver.section_index import SectionIndex
from spaces.resolver.text import join

# Within a group one word may well be said for another, though a campus can have both.
_RELATED = (
    "医院 医务室 卫生所 卫生院 卫生室 保健室 保健中心 诊所 门诊部",
    "操场 运动场 田径场 体育场",
    "游泳馆 游泳池 泳池",
    "健身房 健身中心 健身馆",
    "礼堂 大礼堂 会堂 报告厅 讲堂",
    "宿舍 宿舍楼 寝室 公寓",
    "保卫处 保安室 保安处 警务室 安保处",
    "快递站 快递点 驿站 菜鸟驿站 收发室",
    "报刊 报纸 杂志 期刊",
    "食堂 早饭 午饭 晚饭 早餐 午餐 晚餐 吃饭 打饭",
    "草坪 草地",
    "清真 回民食堂 回民餐厅 民族餐厅",
    "书店 书城 书屋",
    "车棚 自行车棚 自行车库",
)
_GROUP_OF = {word: group for group in map(str.split, _RELATED) for word in group}
_OF_THE_CAMPUS = re.compile(r"^(?:学校|校园|校内|校)的?")
# These endings say little about what a place is. 楼 and 堂 do: 化学楼 is no 化学实验室.
_STEM = re.compile(
    r"(?P<word>[^\x00-\x7f]{2,}?)(?:[窗档]口|教室|中心|大楼|[点处科部办室厅房间站店区馆柜箱])"
    r"|(?:[大小]|人工)?(?P<landmark>.*[湖河池桥塔亭]|草坪|广场)(?:[边旁畔]上?)?"
)
_GATE = re.compile(r"([东西南北]{1,2})[边面侧]?的?(?:那个)?[大校]?门口?")
_SPOKEN_LETTER = re.compile(r"(?:(?P<a>[诶欸])|(?P<b>[比必逼币壁]))(?=\d|[楼栋座区])")


def homophones(section_index: SectionIndex, key: str) -> Iterator[str]:
    """Keys that dictation cannot tell from this one: 医务室 for 一务室, B2 停车场 for 比二停车场."""
    if letter := _SPOKEN_LETTER.match(key):
        yield f"{letter.lastgroup}{key[1:]}"
    for name in dict.fromkeys(reading.rest for reading in section_index.readings(key)):
        for word in section_index.place_words.homophones(name):
            yield join(key[: len(key) - len(name)], word)
    for end in range(2, min(len(key), section_index.qualifiers.longest_building) + 1):
        for word in section_index.building_words.homophones(key[:end]):
            yield join(word, key[end:])


def related_words(key: str) -> list[str]:
    """医务室 for 校医院, or else the word that tells the place from others: the 清真 of 清真窗口."""
    key = _OF_THE_CAMPUS.sub("", key)
    if gate := _GATE.fullmatch(key):
        return [f"{gate[1]}门"]
    stem = _STEM.fullmatch(key)
    return _GROUP_OF.get(key) or ([stem["word"] or stem["landmark"]] if stem else [])
