"""Works out the budget. A number is a sum, and a sum is for each, only where the words bear it out."""

import re
from dataclasses import replace

from assistant.language.numbers import find_numbers
from assistant.language.reading import Reading
from assistant.language.spans import Kind, Span
from assistant.language.text import NUMERALS, simplified
from assistant.skills.outing.conversation.reader.ages import ages_in
from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.conversation.reader.repairs import EACH_AFTER_A_SUM

SMALLEST_BARE_SUM = 20
"""Below it, a number without 元 is more likely a head count or an hour."""
_BUDGETS = {"each": "budget_each", "total": "budget_total", "budget": "budget"}
# A sum's unit, when it stands just before it: 每人不超过, 总共别超过.
_PER = re.compile(
    r"(?:(?P<each>人均|每个?人|每位|(?<![我就])一个?人)|(?P<total>总共|一共|总预算))[^\W0-9个人]{0,4}$"
)
# Any word for a share, even a mistyped one such as 人君. 四个人 and 大人 are none.
_A_SHARE = re.compile(
    rf"[均每各/]|each|per|aa|(?<![{NUMERALS}])[一1]个?[人位]|(?<![{NUMERALS}个口大老客家])人"
)
_OF_MONEY = re.compile("预算|[经花消]费|[钱均花价超]|报销|控制|封顶|最多|每[个人位]|[总一]共|budget|[¥￥]")
# What may follow a sum that has no 元: the end of its clause, or a word that limits it.
_AFTER_A_SUM = re.compile(
    r"[多来]?(?:\W|$|[以之][内下]|左右|上下|出头|[内吧啊呀哈的就也都够能行到每从]|差不多|一个?[人位])"
)
_OTHER_UNIT = re.compile(" ?[多来]?(?:[分米度号路斤年级届天%]|公[里斤]|周年)")
# 68 一个人太贵了 quotes a price, and 再加二十 gives a difference.
_TOO_DEAR = re.compile(rf"[^\W{NUMERALS}不别算就]{{0,5}}贵|[块元]?一个?[人位][^\W不别算就]{{0,3}}贵")
_A_DIFFERENCE = re.compile("(?:再[加添减降]|[增追]加|减少|[多少][花给加]|便宜)个? ?$")


def read_budget(reading: Reading, takes_any: bool, wish: Wish) -> None:
    for part in reading.of(*_BUDGETS):
        found = [
            replace(each, start=each.start + part.start, end=each.end + part.start)
            for each in find_numbers(part.words)
            if each.kind != Kind.RECORD_ID
        ]
        # Of 一百到两百 the upper end is the limit.
        sums = [each for each in found if not _is_something_else(reading.text, each)]
        if span := max(sums, key=lambda each: each.value, default=None):
            is_backed = part.role != "each" or _A_SHARE.search(simplified(reading.text))
            unit = _unit_beside(reading.text, part.start, span.end) or (part.role if is_backed else "budget")
            _take(reading.text, span, unit, wish)
    if takes_any and wish.lifts_budget and not wish.has_budget:
        # 不用省，人均两百也行 sets a limit, and 人均一百不用管了 lifts one.
        if not re.search(f"[{NUMERALS}][^不别]*(?:[不别]|取消|去掉|作废|算了)", reading.text):
            _read_unclaimed_sum(reading, wish)
        wish.lifts_budget = not wish.has_budget
    elif takes_any and not wish.has_budget:
        _read_unclaimed_sum(reading, wish)
        if re.search("免费|不想?[花要]钱", reading.text) and not wish.has_budget:
            wish.budget_total = 0


def _is_something_else(text: str, span: Span) -> bool:
    """An age, a measure or a price that is complained of, whatever role the network gave it."""
    text = simplified(text)
    is_an_age = any(age.start == span.start for age in ages_in(text))
    is_a_measure = _OTHER_UNIT.match(text, span.end) and not _OF_MONEY.search(_clause_before(text, span))
    return bool(is_an_age or is_a_measure or _TOO_DEAR.match(text, span.end))


def _read_unclaimed_sum(reading: Reading, wish: Wish) -> None:
    text, taken = reading.text, [span for part in reading.of("no", "party", "from") for span in part.spans]
    for span in reading.spans:
        is_bare = span.kind == Kind.NUMBER and span.value >= SMALLEST_BARE_SUM
        if span in taken or not (is_bare or span.kind == Kind.MONEY) or _is_something_else(text, span):
            continue
        stands_alone = _AFTER_A_SUM.match(text, span.end) or any(s.start == span.end for s in reading.spans)
        if not is_bare or stands_alone or _OF_MONEY.search(_clause_before(text, span)):
            corrected = _PER.search(re.split("不是", text[: span.start])[0])
            unit = _unit_beside(text, span.start, span.end) or (corrected and corrected.lastgroup)
            _take(text, span, unit or "budget", wish)


def _take(text: str, span: Span, unit: str, wish: Wish) -> None:
    if _A_DIFFERENCE.search(text, 0, span.start):
        wish.doubt = "budget"
    else:
        setattr(wish, _BUDGETS[_unit_corrected(text, span.start) if unit == "budget" else unit], span.value)


def _clause_before(text: str, span: Span) -> str:
    return re.split("[,，。;；]|(?<=[一-鿿]) (?=[一-鿿])", text[: span.start])[-1]


def _unit_beside(text: str, start: int, end: int) -> str:
    unit = _PER.search(text, 0, start)
    return str(unit.lastgroup) if unit else "each" if EACH_AFTER_A_SUM.match(text, end) else ""


def _unit_corrected(text: str, start: int) -> str:
    """The 八十 of 人均一百，算了八十吧 is for each too."""
    sums = [
        span
        for span in find_numbers(text[:start])
        if span.kind in (Kind.MONEY, Kind.NUMBER) and span.value >= SMALLEST_BARE_SUM
    ]
    return (_unit_beside(text, sums[-1].start, sums[-1].end) if sums else "") or "budget"
