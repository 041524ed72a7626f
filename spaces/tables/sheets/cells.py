"""Reads one cell. Each reader raises ValueError, worded for staff, rather than guess."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

from spaces.details.hours import parse_hours

# Far beyond any campus, and small enough that sums of distances stay exact.
MAX_MAGNITUDE = 1e8

_PLACEHOLDERS = frozenset({"-", "--", "—", "——", "–", "/", "无", "暂无", "n/a", "null", "(null)", "none"})
_FORMULA_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL)!|NAME\?|#{2,})")
_INVISIBLE = re.compile(r"[\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
# The text between separators. A backslash escapes a separator or itself.
_LIST_ITEM = re.compile(r"(?:\\[|、；;，\\]|[^|、；;，\n])+")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# 2026/3/2, 3月2日, 2-Mar, Mar-01.
_LOOKS_LIKE_A_DATE = re.compile(
    rf"(?:19|20)\d\d[-/]\d\d?[-/]\d\d?(?:[ T].*)?|\d\d?/\d\d?/\d{{2,4}}|(?:\d+年)?\d+月(?:\d+日)?"
    rf"|\d+-{_MONTH}(?:-\d+)?|{_MONTH}-\d+",
    re.IGNORECASE,
)
# 302.0, 302.00; not 1.00.
_NUMBER_WITH_POINT = re.compile(r"(-?\d+)\.0|(\d{3,})\.00")
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,7}(?:\.[0-9]*)?")
_DAYS_AFTER_TIMES = re.compile(r"([^周期日末;；()（）]+)[(（]([^:：\d()（）]+)[)）]")
# The 、 of 周一、三.
_DAY_WITHOUT_WEEK = re.compile(r"(?<=[一二三四五六])[、,，](?=[一二三四五六日](?![点时十]))")
_YES = frozenset("1 1.0 true t yes y on 是 是的 对 有 真 可 可以 √ ✓ ✔ ☑ 单向 单行".split())  # noqa: SIM905
_NO = frozenset("0 0.0 false f no n off 否 不 不是 假 不可 不可以 × ✗ ✘ ☐ 双向".split())  # noqa: SIM905


class DateText(str):
    """A cell that the workbook holds as a date or a time."""


class Literal(str):
    """A cell marked as text. It is never taken for a placeholder, a date or a number."""


class Unusable(str):
    """A cell that holds a formula's error, or a formula that was never computed."""


def fold(text: str) -> str:
    """A spelling in which width, case and spacing make no difference."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(folded.replace("_", "").split())


def is_blank(cell: str) -> bool:
    plain = (cell if cell.isascii() else _INVISIBLE.sub("", cell)).strip()
    return not plain or (not isinstance(cell, Literal) and plain.lower() in _PLACEHOLDERS)


def check(cell: str) -> None:
    """Refuses what no column can take."""
    if "\0" in cell:
        raise ValueError("含有无法保存的控制字符")
    if isinstance(cell, Unusable) or (cell[0] == "#" and _FORMULA_ERROR.fullmatch(cell.strip())):
        raise ValueError(f"“{cell}”是出错或没有算出结果的公式，请改填文字")


def tidy(cell: str) -> str:
    plain = cell if cell.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(plain.split())


def text(cell: str) -> str:
    if isinstance(cell, DateText):
        raise ValueError(_turned_into(cell, "日期"))
    return tidy(cell)


def identifier(cell: str) -> str:
    """An id, a name or a phone number, which Excel may have taken for a number: 302.0 is 302."""
    plain = text(cell)
    if isinstance(cell, Literal) or "." not in plain or not plain[-1].isdigit():
        return plain
    if re.fullmatch(r"\d\.\d+E\+\d+", plain, re.IGNORECASE):
        raise ValueError(_turned_into(plain, "科学计数"))
    whole = _NUMBER_WITH_POINT.fullmatch(plain)
    return whole[1] or whole[2] if whole else plain


def room_number(cell: str) -> str:
    plain = unicodedata.normalize("NFKC", identifier(cell))
    if not isinstance(cell, Literal) and _LOOKS_LIKE_A_DATE.fullmatch(plain):
        raise ValueError(_turned_into(plain, "日期"))
    return plain


def reads_as(stored: str, value: str) -> bool:
    """Whether a cell that holds the stored text gives this value, so that nothing has really changed."""
    return tidy(value) == value == tidy(stored) or bool(
        (whole := _NUMBER_WITH_POINT.fullmatch(stored)) and value in whole.groups()
    )


def _turned_into(cell: str, what: str) -> str:
    return f"“{cell}”像是被 Excel 改成了{what}，无法知道原来的写法；请把这一列设为“文本”后重新填写"


def number(cell: str) -> float:
    if _PLAIN_NUMBER.fullmatch(cell) and not isinstance(cell, DateText):
        return float(cell)
    plain = re.sub(r"(?:米|m)$|['’]", "", fold(text(cell))).replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", plain):
        raise ValueError(f"“{tidy(cell)}”里的逗号可能是千位分隔，也可能是小数点；请去掉逗号或改用小数点")
    if re.fullmatch(r"[+-]?\d{1,3}(?:,\d{3})+\.\d*|[+-]?\d{1,3}(?:,\d{3}){2,}", plain):
        plain = plain.replace(",", "")
    elif re.fullmatch(r"[+-]?(?:\d*|\d{1,3}(?:\.\d{3})+),\d+", plain):
        plain = plain.replace(".", "").replace(",", ".")
    try:
        value = float(plain)
    except ValueError:
        value = math.nan
    if not abs(value) < MAX_MAGNITUDE:
        raise ValueError(f"“{tidy(cell)}”不是有效的数字")
    return value


def yes_no(cell: str) -> bool:
    word = fold(tidy(cell))
    if word not in _YES | _NO:
        raise ValueError(f"“{tidy(cell)}”无法识别，请填“是”或“否”")
    return word in _YES


def items(cell: str) -> list[str]:
    """A backslash keeps a separator inside an item."""
    text(cell)
    found = (tidy(re.sub(r"\\([|、；;，\\])", r"\1", item)) for item in _LIST_ITEM.findall(cell))
    return list(dict.fromkeys(filter(None, found)))


def joined(values: Iterable[str]) -> str:
    return "|".join(re.sub(r"([|、；;，\\])", r"\\\1", value) for value in values)


def hours(cell: str) -> str:
    """Also reads days said after the times, `8:00-17:00（工作日）`, and in short, `周一、三、五`."""
    try:
        return str(parse_hours(tidy(cell)))
    except ValueError as as_written:
        reworded = _DAY_WITHOUT_WEEK.sub("、周", _DAYS_AFTER_TIMES.sub(r" \2 \1", tidy(cell)))
        try:
            return str(parse_hours(reworded))
        except ValueError:
            raise as_written from None


def one_of(names: Mapping[str, str], **synonyms: str) -> Callable[[str], str]:
    """Reads a code, its Chinese name or a synonym as the code."""
    codes = {fold(word): code for code, name in names.items() for word in (code, name)}
    codes.update((fold(word), code) for word, code in synonyms.items())

    def parse(cell: str) -> str:
        word = fold(tidy(cell)).replace("-", "")
        if word not in codes:
            known = "、".join(names.values())
            raise ValueError(f"“{tidy(cell)}”无法识别，可填 {known}")
        return codes[word]

    return parse
