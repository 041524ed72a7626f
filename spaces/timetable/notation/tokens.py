"""Cuts a lesson's time into days, numbers and marks of odd and even weeks."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

Kind = Literal["days", "periods", "weeks", "numbers", "parity", "comma"]
"""`numbers` are periods or weeks: the text did not say which."""

_DAYS = "一二三四五六日"
_ENGLISH_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_NUMERAL = "[一二三四五六七八九十]{1,3}"
_PLAIN_MARKS = str.maketrans("~〜–—−至到、/|和及【〔】〕", "-------,,,,,[[]]")
_REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Says nothing new: the 2节/周 of {第1-16周|2节/周}, the 上 of 1-16周上, 每周 and 全周.
        (r",\d节,周(?=\})|(?<=周)上课?(?!午)", " "),
        (rf"每(?=周[{_DAYS}天]|星期)|每周|\(全周?\)|全周|上午", " "),
        (r"(?<=\d)([ (\[]*)单双周|单双周?", lambda found: "" if found[1] is None else f"{found[1]}周"),
        # 下午1-2节 may count from noon, so only later periods are taken as they are.
        (r"(?:下午|晚上?)(?=[ 第(\[]*(?:0?[5-9]|1\d))", " "),
        (r"礼拜", "星期"),
        (r"(?<=[周期])[天七]", "日"),
        (r"小节|节课", "节"),
        (r"(?<=周\))(\[(?:[01]\d){2,})\]", r"\1节]"),  # 1-16(周)[0102]
        # 第1节-第2节, 1周-16周.
        (r"(?<=\d) ?[节周]? ?-+ ?第? ?(?=\d)", "-"),
        # A mark before its weeks: the 双 of [1-8] 双[10-16].
        (r"(?:^|(?<=[ ,]))([单双])周?(\[\d+-\d+周?\]|\d+-\d+周?)(?![\d,-]*\]?节)", r"\2(\1)"),
    )
]
# 第三-四节, 第一,三周.
_SPELLED_NUMBERS = re.compile(rf"第{_NUMERAL}(?:[节周]?[-,]第?{_NUMERAL})*(?=[节周])")
# 第一二节, 周三九十节.
_SPELLED_RUN = re.compile(rf"(?:(?<=第)|(?<=[周期][{_DAYS}]))[一二三四五六七八九十]{{2,}}(?=节)")
_IN_A_ROW = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二", "十三", "十四")
_RUNS = {
    "".join(_IN_A_ROW[first : last + 1]): f"{first + 1}-{last + 1}"
    for first, last in combinations(range(len(_IN_A_ROW)), 2)
}
# Weekday 1, periods 01 and 02: 10102.
_CODE = re.compile(r"(?<![\d-])([1-7])((?:[01]\d){2,})(?![\d-])")
# 8:00, 10.10-11.45.
_CLOCK_TIMES = re.compile(r"\d:[0-5]\d|\d\.[0-5]\d ?- ?\d{1,2}\.[0-5]\d")
_TOKEN = re.compile(
    rf"(?P<numbers>\d+(?:-\d+)*)(?:[ ()\[\]]*(?P<unit>节|周(?![{_DAYS}])))?"
    rf"|(?P<parity>[单双])(?:\)?周(?![{_DAYS}]))?"
    rf"|(?:星期|周)?(?P<day>[{_DAYS}])(?:-(?:星期|周)?(?P<last_day>[{_DAYS}]))?"
    r"|(?P<comma>,)|[ 第:()\[\]{}<>.。]|周次|节次"
)


@dataclass(slots=True)
class Token:
    kind: Kind
    values: tuple[int, ...] = ()
    """Days from 0 for Monday; for a parity, 1 or 0."""
    closes_a_list: bool = False
    """Of a parity that is plainly for all the weeks before it: 1-7,11-15(单周), [1-7,11-15]单."""


def tokens_of(text: str) -> Iterator[Token]:
    """Raises ValueError at the first thing that is no part of a time."""
    plain, at = _plain(text), 0
    if _CLOCK_TIMES.search(plain):
        raise ValueError("请写第几节，不要写钟点；每一节的钟点填在节次表里")
    while at < len(plain):
        found = _TOKEN.match(plain, at)
        if not found:
            raise ValueError(f"看不懂“{plain[at : at + 10]}”")
        at = found.end()
        if found["numbers"]:
            unit = found["unit"]
            yield Token("periods" if unit == "节" else "weeks" if unit else "numbers", _run(found["numbers"]))
        elif found["parity"]:
            before = plain[: found.start()].rstrip(" (")
            closes_a_list = before.endswith("]") or (found[0][1:] == "周" and not before.endswith("周"))
            yield Token("parity", (int(found["parity"] == "单"),), closes_a_list)
        elif found["day"]:
            first, last = _DAYS.index(found["day"]), _DAYS.index(found["last_day"] or found["day"])
            if last < first:
                raise ValueError(f"“{found[0]}”的起止颠倒了")
            yield Token("days", tuple(range(first, last + 1)))
        elif found["comma"]:
            yield Token("comma")


def in_digits(text: str) -> str:
    """Numerals below a hundred: 第十一节 becomes 第11节."""
    return re.sub("[二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九]", _digits, text)


def _digits(numeral: re.Match[str]) -> str:
    tens, ten, ones = numeral[0].rpartition("十")
    value = {"": 0, **{char: number for number, char in enumerate("一二三四五六七八九", start=1)}}
    return str((value[tens] or 1) * 10 * bool(ten) + value[ones])


def _plain(text: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for day, name in zip(_DAYS, _ENGLISH_DAYS, strict=True):
        plain = re.sub(rf"\b{name}(?:[a-z]*day)?\b", f" 星期{day}", plain)
    plain = _SPELLED_RUN.sub(lambda found: _RUNS.get(found[0], found[0]), plain)
    plain = _SPELLED_NUMBERS.sub(lambda found: in_digits(found[0]), plain.translate(_PLAIN_MARKS))
    plain = re.sub(r"(?:星期|^周)([1-7])(?![\d-])", lambda found: f"星期{_DAYS[int(found[1]) - 1]}", plain)
    plain = _CODE.sub(lambda found: f"星期{_DAYS[int(found[1]) - 1]}{found[2]}节", plain)
    for pattern, replacement in _REWRITES:
        plain = pattern.sub(replacement, plain)
    return plain


def _run(text: str) -> tuple[int, ...]:
    """3, 1-16, 01-02-03, or 0102 with two digits for each."""
    parts = text.split("-")
    if len(parts) == 1 and len(text) >= 4 and len(text) % 2 == 0:
        parts = re.findall("..", text)
    elif len(parts) == 2 and all(len(part) <= 2 for part in parts) and int(parts[0]) <= int(parts[1]):
        parts = [str(number) for number in range(int(parts[0]), int(parts[1]) + 1)]
    if any(len(part) > 2 for part in parts):
        raise ValueError(f"“{text}”不是节次或周次")
    numbers = tuple(map(int, parts))
    if 0 in numbers:
        raise ValueError("节次和周次都从 1 算起")
    if list(numbers) != sorted(set(numbers)):
        raise ValueError(f"“{text}”的起止颠倒了")
    return numbers
