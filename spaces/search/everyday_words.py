"""What people type that is neither a name nor a category's own word. Only suggestions go by these."""

import re

from spaces.places import Place
from spaces.resolver.words.everyday_needs import NEEDS

_OTHER_NAMES = {
    "医院 校医院": "hospital clinic",
    "操场": "sports",
    "寝室": "dormitory",
    "男厕 男厕所 男卫生间 男洗手间 女厕 女厕所 女卫生间 女洗手间": "toilet",
}
_KINDS_FOR = {f"{need.words} {need.with_a_deed}": need.kinds for need in NEEDS.values()} | _OTHER_NAMES
NEED_WORDS = {word: kinds.split() for words, kinds in _KINDS_FOR.items() for word in words.split()}
"""Each word, and the kinds of place that serve it, the likeliest first."""

ON_EVERY_FLOOR = frozenset(
    {"toilet", "stairs", "elevator", "escalator", "drinking_water", "vending_machine", "entrance"}
)
"""These would fill any list, so they come after other kinds."""

_SAME = (("宿舍", "公寓"), ("操场", "体育场", "田径场", "运动场"))
_OTHERS = {word: [other for other in words if other != word] for words in _SAME for word in words}
_HAS_OTHERS = re.compile("|".join(_OTHERS))
_OTHER_SEX = {"男": "女", "女": "男"}


def other_wordings(key: str) -> list[str]:
    """学生公寓 for 学生宿舍, and 快递 for 取快递."""
    if key in NEED_WORDS and key[1:] in NEED_WORDS:
        return [key[1:]]
    found = _HAS_OTHERS.search(key)
    return [key.replace(found[0], other) for other in _OTHERS[found[0]]] if found else []


def is_for_other_sex(word: str, place: Place) -> bool:
    """Whether the word asks for one sex, and the place's names say only the other."""
    if word[0] not in _OTHER_SEX:
        return False
    names = "".join((place.own_name, *place.aliases))
    return _OTHER_SEX[word[0]] in names and word[0] not in names
