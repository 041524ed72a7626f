"""What a question about the policy wants checked."""

import re
from dataclasses import dataclass

import cn2an

from assistant.dates import find_length
from assistant.language.cities import find_cities
from assistant.language.text import simplified

_AMOUNT = r"\d{2,6}(?:\.\d+)?|[一二两三四五六七八九][百千][零一二三四五六七八九十百]*"
_PRICE = re.compile(rf"(?<![\da-z])({_AMOUNT})(?!\s*[\d号日天月年])")


@dataclass(frozen=True)
class Spending:
    cities: list[str]
    hotel_per_night: float | None
    days: int | None


def spending_in(text: str) -> Spending:
    plain = simplified(text)
    price, length = _PRICE.search(plain), find_length(re.sub("[一每][晚天夜]", "", plain))
    is_of_a_room = re.search("[住晚宿店房]|宾馆", plain)
    return Spending(
        [city.name for city in find_cities(text)],
        float(cn2an.cn2an(price[1], "smart")) if price and is_of_a_room else None,
        length.days if length else None,
    )
