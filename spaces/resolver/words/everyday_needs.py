"""The needs that a kind of place serves on any campus. Services, the search box and chat all go by this."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

# 运动场 and 购物中心 are places, and 吃饭卡 a card.
_NO_NEED = "(?![场馆会员服鞋卡区]|中心)"


@dataclass(frozen=True, slots=True)
class EverydayNeed:
    kinds: str
    """The categories and types that serve it, the likeliest first. Like the others, a list with spaces."""
    words: str = ""
    """Its plain names, which mean the same. The search box completes them."""
    wordings: str = ""
    """A pattern for the other ways to say it, written as those of `needs/words.py` are."""
    with_a_deed: str = ""
    """Only where `words` name a thing, and the deed tells one service from another. For the search box."""
    is_said_in_passing: bool = False
    """吃饭 turns up in many a sentence, so it is taken for a service only on a campus that has one."""
    asked_as: str = ""
    """What chat looks up when the reader flags the need: the first of these that the campus has."""
    asked_in_english: tuple[str, ...] = ()

    @property
    def pattern(self) -> str:
        plain = "|".join(sorted(self.words.split(), key=len, reverse=True))
        if plain and not self.with_a_deed:
            plain = f"(?:{plain}){_NO_NEED}"
        return "|".join(filter(None, (plain, self.wordings)))


NEEDS: Mapping[str, EverydayNeed] = {
    "clinic": EverydayNeed(
        "hospital clinic",
        "看病 就医 就诊 看医生",
        "门诊|看个?病|看个?(?:医生|大夫|牙)|"
        "生病|发烧|感冒|不舒服|[头牙][疼痛]|肚子[疼痛]|拉肚子|受伤|"
        "(?:see )?(?:a|the) doctor|doctor|sick|ill|unwell|a fever|medical (?:care|help|treatment)",
        asked_as="医务室 医院",
        asked_in_english=("clinic", "hospital"),
    ),
    "atm": EverydayNeed(
        "atm bank",
        "取钱 取款",
        "取[点个]?[钱款]|取现金?|withdraw (?:cash|money)",
        asked_as="取款机 银行",
        asked_in_english=("ATM", "bank"),
    ),
    "canteen": EverydayNeed(
        "canteen restaurant fast_food",
        "吃饭 就餐 用餐",
        is_said_in_passing=True,
        asked_as="食堂",
        asked_in_english=("canteen",),
    ),
    "shower": EverydayNeed(
        "shower", "洗澡 洗浴", is_said_in_passing=True, asked_as="浴室", asked_in_english=("shower",)
    ),
    "water": EverydayNeed(
        "drinking_water",
        "喝水 接水 打水",
        is_said_in_passing=True,
        asked_as="饮水机",
        asked_in_english=("drinking water",),
    ),
    "shop": EverydayNeed(
        "shop", "买东西 购物", is_said_in_passing=True, asked_as="商店", asked_in_english=("shop",)
    ),
    "exercise": EverydayNeed("sports gym", "运动 锻炼", is_said_in_passing=True),
    "parcel": EverydayNeed(
        "post_office parcel_locker",
        "快递 包裹 快件",
        "(?<=[取寄收])个?件|(?:菜鸟)?驿站|parcels?|packages?|deliver(?:y|ies)",
        with_a_deed="取快递 拿快递 寄快递 取件 寄件",
    ),
    "book": EverydayNeed(
        "library", "图书 书籍", "书|(?:library )?books?(?! (?:a|an|the|me) )", with_a_deed="借书 还书"
    ),
    "medicine": EverydayNeed(
        "pharmacy hospital clinic", "药品", "药|medicines?|medications?|prescriptions?", with_a_deed="买药"
    ),
    "toilet": EverydayNeed("toilet", asked_as="厕所", asked_in_english=("toilet",)),
    "printer": EverydayNeed("printer", asked_as="打印机", asked_in_english=("printer",)),
    "nursing": EverydayNeed("nursing_room", asked_as="母婴室", asked_in_english=("nursing room",)),
    "parking": EverydayNeed("parking", asked_as="停车场", asked_in_english=("car park",)),
    "cafe": EverydayNeed("cafe", asked_as="咖啡厅", asked_in_english=("cafe",)),
    "locker": EverydayNeed("locker", asked_as="储物柜", asked_in_english=("locker",)),
}
"""Those that the reader knows are under the name of its `need:` flag."""


def kinds_needed(words: str) -> list[str]:
    """The kinds of place for words that are one need and nothing else: 发烧, `see a doctor`."""
    said = _any_need().fullmatch(words)
    return NEEDS[said.lastgroup].kinds.split() if said and said.lastgroup else []


@cache
def _any_need() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{it.pattern})" for name, it in NEEDS.items() if it.pattern))
