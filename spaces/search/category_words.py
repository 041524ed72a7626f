"""One code for all the words of a category, and the word that people read for it."""

import re
from functools import lru_cache

from spaces.resolver.text import normalise
from spaces.resolver.words.vocabulary import KIND_WORDS
from spaces.tables.category_names import SHOWN_ONLY, category_name
from spaces.translation import language
from spaces.translation.labels import capitalised

_TYPE_NAMES = {"parking": "停车场", "service_desk": "服务台", "entrance": "出入口", "meeting_point": "集合点"}
_CODES = {normalise(word): code for code, name in SHOWN_ONLY.items() for word in (code, name)} | {
    **KIND_WORDS
}
_INITIALS = ("aed", "atm")
_BRITISH = {"elevator": "lift"}
_ENDING = re.compile("(?:图书馆|博物馆|医院|银行|邮局|药店|健身房|电影院|剧场|广场|幼儿园)$")
_DORMITORY = re.compile(r"(?:宿舍|公寓)(?:[a-z]?\d*号?[楼栋座]?)$")


@lru_cache(maxsize=1024)
def category_code(word: str) -> str:
    """`canteen` for 食堂, 餐厅 and `Canteen`. A category of the campus's own is its own code."""
    return _CODES.get(normalise(word)) or word.strip().casefold()


def category_ending(key: str) -> str | None:
    """`library` for 钱伟长图书馆. The resolver has no everyday words for these kinds."""
    if _DORMITORY.search(key):
        return "dormitory"
    ending = _ENDING.search(key)
    return _CODES[ending[0]] if ending else None


def category_label(code: str) -> str:
    return _TYPE_NAMES.get(code) or category_name(code)


def shown_category(code: str) -> str:
    """In the language of the request. The codes are English words already."""
    if language() == "zh":
        return category_label(code)
    return code.upper() if code in _INITIALS else capitalised(_BRITISH.get(code, code).replace("_", " "))
