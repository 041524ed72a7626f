"""The cells that only the tables of venues have."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from assistant.skills.outing.models.venue import MAX_MINUTES, MAX_RATING, MAX_YUAN
from spaces.tables.sheets import cells

CLEAR, NO_LIMIT = "清空", "不限"
_HOURS = re.compile(r"(\d+(?:\.\d+)?)个?(半)?(?:小时|h)(?:(\d+)(?:分钟?|min|m))?")
_CLOCK = re.compile(r"(\d{1,2}):([0-5]\d)(?::00)?")


def emptied_by(words: str, parse: Callable[[str], Any], empty: Callable[[], Any] = lambda: None) -> Any:
    """A blank cell keeps what is stored, so it takes a word to remove a value."""
    return lambda cell: empty() if cells.fold(cell) in (CLEAR, *words.split()) else parse(cell)


def _number(cell: str, units: str, least: int, most: int, decimals: int) -> float:
    kind = f"数，最多 {decimals} 位小数" if decimals else "整数"
    refusal = ValueError(f"“{cells.tidy(cell)}”无法使用，请填 {least} 到 {most} 之间的{kind}")
    bare = re.sub(units, "", cells.fold(cells.text(cell)))
    try:
        value = cells.number(bare)
    except ValueError as error:
        raise (error if "逗号" in str(error) else refusal) from None
    if not least <= value <= most or abs(value - round(value, decimals)) > 1e-9:
        raise refusal
    return round(value, decimals)


def whole(least: int, most: int, units: str) -> Callable[[str], int]:
    """`units` is a pattern of what may follow the number."""
    return lambda cell: int(_number(cell, f"(?:{units})$", least, most, 0))


def yuan(cell: str) -> Decimal:
    if cells.fold(cell) == "免费":
        return Decimal(0)
    units = r"^(?:人均)?(?:[¥￥]|cny|rmb)?|(?:元|[¥￥]|cny|rmb)?(?:[/每][人位单份])?$"
    return Decimal(f"{_number(cell, units, 0, MAX_YUAN, 2):.2f}")


def rating(cell: str) -> float:
    return _number(cell, "[分星]$", 0, MAX_RATING, 2)


def minutes(least: int) -> Callable[[str], int]:
    """Also reads 1.5 小时, 1 小时 30 分 and 1:30."""
    plain = whole(least, MAX_MINUTES, "分钟?|min")

    def parse(cell: str) -> int:
        folded = cells.fold(cell)
        if hours := _HOURS.fullmatch(folded):
            return plain(str(round(float(hours[1]) * 60) + (30 if hours[2] else 0) + int(hours[3] or 0)))
        clock = _CLOCK.fullmatch(folded)
        return plain(str(int(clock[1]) * 60 + int(clock[2])) if clock else cell)

    return parse


def several_of(names: Mapping[str, str], **synonyms: str) -> Callable[[str], list[str]]:
    """In the order of `names`, so that another order in the cell is no change."""
    one = cells.one_of(names, **synonyms)

    def parse(cell: str) -> list[str]:
        given = {one(word) for item in cells.items(cell) for word in re.split("[,/]", item) if word.strip()}
        return [code for code in names if code in given]

    return parse


def sentences(cell: str) -> list[str]:
    """Unlike the items of other lists, these hold commas."""
    cells.text(cell)
    return list(dict.fromkeys(filter(None, map(cells.tidy, re.split(r"[|｜\n]", cell)))))
