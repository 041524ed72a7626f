"""Ages that are told without 岁, and children who turn out to be adults."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from assistant.language.numbers import number
from assistant.skills.outing.conversation.reader.heads import CHILD, SOMEBODY
from assistant.skills.outing.planning.values import ADULT_AGE

OLDEST_CHILD = 40
"""From this age on, the 她 of 她都六十了 is not the daughter."""
_WHO = rf"{SOMEBODY.pattern}|[哥姐弟妹他她]|我[两们]?(?=都|今年)|今年"
# 她都二十了, 哥哥十二, and a clause of its own: 爷爷也去，七十五了.
_AGE = re.compile(
    rf"(?:(?P<who>{_WHO})(?:今年|已经|[都才快刚也满])*|(?<=[一-鿿][, ])(?=[^, ]{{2,4}}了))"
    r" ?(?P<years>[1-9][0-9]|[二三四五六七八九]?十[一二三四五六七八九]?)(?:多|出头)?"
    r"(?:了|周?岁|(?![^,。!; ]| [个位人块元以]))"
)
_AT_UNIVERSITY = re.compile(rf"(?:{CHILD}|[他她])(?:已经|[都在])?[上读](?:大[学一二三四]|研)")


class Age(NamedTuple):
    who: str
    years: int
    start: int
    """Of the numeral."""


def ages_in(text: str) -> Iterator[Age]:
    for found in _AGE.finditer(text):
        yield Age(found["who"] or "", int(number(found["years"]) or 0), found.start("years"))


def tells_of_a_grown_child(text: str) -> bool:
    return bool(_AT_UNIVERSITY.search(text)) or any(
        ADULT_AGE <= age.years < OLDEST_CHILD and re.fullmatch(f"{CHILD}|[他她]", age.who)
        for age in ages_in(text)
    )
