"""Sums of money, ages, counts, ordinals and record ids in a message."""

import re
from collections.abc import Iterator

import cn2an

from assistant.language.spans import Kind, Span
from assistant.language.text import simplified

# CL000123, or its digits alone if they are neither a date nor a price.
RECORD_ID = re.compile(
    r"(?<![a-z])(cl|sp|yd|xc)[ -]?(\d{3,12})|(?<![\d.-])(?!20\d{6}(?!\d))()(\d{6,9})(?![\d元块])"
)
# 302, 1.5k, 2千, 一百五. In 两三百 the first numeral is left out, so that the higher end is read.
_NUMERAL = re.compile(
    r"(?!(?:(?<=周)|(?<=星期|礼拜))[一二三四五六])"  # 周五一大早 holds no 五一, nor 周六两人 a 六两
    r"(?P<ordinal>第 ?)?(?:[一二两三四五六七八](?=[两二三四五六七八九][十百千]))?"
    r"(?P<numeral>[0-9]{1,9}(?:\.[0-9]{1,2})?(?:k(?![a-z])|[百千万])?"
    r"|[一幺二两三四五六七八九十][零一幺二两三四五六七八九十百千万]{0,7}?"
    r"(?=[^零一幺二两三四五六七八九十百千万]|一[个人位晚]|$))"
)
_UNITS = {
    Kind.MONEY: re.compile(r" ?[多来]?(?:元|块(?![儿去吃玩])|rmb)"),
    Kind.AGE: re.compile(r" ?周?岁"),
    Kind.COUNT: re.compile(r" ?[多来]?(?:[个口大小男女]|人(?![多少在呢均])|位(?![置于])|名(?![字称])|号人)"),
}


def find_numbers(text: str) -> Iterator[Span]:
    plain = simplified(text)
    for found in RECORD_ID.finditer(plain):
        yield Span(Kind.RECORD_ID, *found.span(), "".join(filter(None, found.groups())).upper())
    for found in _NUMERAL.finditer(plain):
        numeral = found["numeral"]
        units = (kind for kind, unit in _UNITS.items() if unit.match(plain, found.end()))
        kind = Kind.ORDINAL if found["ordinal"] else next(units, Kind.NUMBER)
        # 一个, 一块 and 两边 are mostly words and no numbers.
        is_a_word = (numeral == "一" and kind not in (Kind.AGE, Kind.ORDINAL)) or (
            kind == Kind.NUMBER and len(numeral) == 1 and not numeral.isascii()
        )
        if not is_a_word and (amount := number(numeral)) is not None:
            yield Span(kind, *found.span(), int(amount) if amount.is_integer() else amount)


def number(numeral: str) -> float | None:
    """Also 一百五, 1.5k and 2千."""
    if numeral.endswith("k"):
        return float(numeral[:-1]) * 1000
    try:
        return (
            float(numeral) if numeral.isascii() else float(cn2an.cn2an(numeral.replace("幺", "一"), "smart"))
        )
    except (ValueError, KeyError):
        return None
