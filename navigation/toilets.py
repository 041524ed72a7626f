"""Which toilets suit whom: what someone asks for, and what a toilet's names say of it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from spaces.places import Place
from spaces.resolver import CATEGORY_WORDS, category_named, category_of, normalise

TOILET = "toilet"
ADAPTED = "无障碍"

_WORDS = sorted((word for word, kind in CATEGORY_WORDS.items() if kind == TOILET), key=len, reverse=True)
_ADAPTED = r"无障碍|残疾人|残障(?:人士)?|轮椅|accessible|disabled|wheelchair|第[3三](?=卫生间|洗手间)"
_NOT_ADAPTED = r"(?:普通|非无障碍)(?:厕所|卫生间|洗手间)"
_SEXES = {"男": r"男|(?<![a-z])(?:men|male|gents)", "女": r"女|(?<![a-z])(?:women|female|ladies)"}
# A 楼 女生 无障碍 洗手间, or 男厕.
_WISH = re.compile(
    rf"(?P<where>.*?)的?(?P<which>(?:(?:{_ADAPTED}|[男女][生士性]?|(?:wo)?men'?s?|ladies'?|gents|(?:fe)?male)(?:专?用)?的?)*)"
    rf"(?:{'|'.join(_WORDS)}|(?:(?<=mens)|(?<=ladies)|(?<=men's)|(?<=ladies'))room|(?<=ladies)|(?<=gents)|厕位|(?<=[男女碍])[厕卫])"
)


@dataclass(frozen=True, slots=True)
class Wish:
    where: str
    """The words in front, which may name a building or a floor."""
    sex: str
    """男, 女, or empty for either."""
    is_adapted: bool

    @property
    def is_particular(self) -> bool:
        return bool(self.sex or self.is_adapted)

    @property
    def kind(self) -> str:
        return f"{ADAPTED if self.is_adapted else ''}{self.sex}洗手间"


@lru_cache(maxsize=64)  # a turn asks four times about its destination
def read_wish(words: str) -> Wish | None:
    found = _WISH.fullmatch(normalise(words))
    if not found:
        return None
    kind = found.string[found.start("which") :]
    return Wish(found["where"], _one_sex(kind), bool(re.search(_ADAPTED, kind)))


def wants_adapted(words: str) -> bool:
    """Whoever asks for an adapted toilet needs a step-free way to it."""
    wish = read_wish(words)
    return wish is not None and wish.is_adapted


def is_toilet(place: Place) -> bool:
    return (category_of(place.category) if place.category else category_named(place.own_name)) == TOILET


def is_adapted(toilet: Place) -> bool:
    return bool(re.search(_ADAPTED, _names(toilet))) and not is_not_adapted(toilet)


def is_not_adapted(toilet: Place) -> bool:
    """Whether its names say so. Most say neither."""
    return bool(re.search(_NOT_ADAPTED, _names(toilet)))


def sex_of(toilet: Place) -> str:
    """Empty for one that is for both, or does not say."""
    return _one_sex(_names(toilet))


def _one_sex(text: str) -> str:
    said = [sex for sex, pattern in _SEXES.items() if re.search(pattern, text)]
    return said[0] if len(said) == 1 else ""


def _names(toilet: Place) -> str:
    """Without the building's: 女生宿舍男厕所 is for men."""
    names = " ".join((toilet.own_name, *toilet.aliases))
    return (names.replace(toilet.building, " ") if toilet.building else names).casefold()
