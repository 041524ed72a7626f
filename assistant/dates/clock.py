"""Times of day: 下午两点半, 14:30, 两点到六点, 六点前, 傍晚."""

import re
from datetime import time

from assistant.dates.mentions import ClockMention
from assistant.language.text import NUMBER, Sentence, value

NOON = 12 * 60
MIDNIGHT = 24 * 60
# With no word for the part of the day, 两点 is in the afternoon and 九点 in the morning.
FIRST_MORNING_HOUR = 8
LATEST_EVENING_DEADLINE = 10 * 60 + 30
_HOURS_OF = {
    word: hours
    for words, hours in {
        "凌晨 半夜": (0, 6),
        "早上 早晨 清晨 一早 今早 明早": (7, 10),
        "上午": (9, 12),
        "中午 午间": (11, 14),
        "下午 午后": (14, 18),
        "傍晚 黄昏": (17, 20),
        "晚上 今晚 明晚 晚间 今夜 夜里 夜间": (18, 22),
        "白天": (9, 18),
    }.items()
    for word in words.split()
}
_PART = "|".join(_HOURS_OF)
# Without 分, the minutes have two digits and count nothing: 三点两男两女 and 六点十五个人 are on the hour.
_BARE_MINUTE = (
    r"(?:[0-5][0-9](?![0-9])|[二三四五]十[一二三四五六七八九]?|[十零][一二三四五六七八九]|十(?![一三四五六七八九]))"
    r"(?![二十百千个位人岁口名男女元块家大小点号/]|[起下](?![床班课])|[共直定])"
)
_AM_PM = "(?:pm|am(?![a-z]))"
_SHORT_OF = rf"差(?:[一1]刻|{NUMBER}分)钟?"
# 下午两点半, 14:30, 2pm, 三点一刻, 差五分三点, 9点20分左右, or a part of the day alone: 傍晚.
_TIME = re.compile(
    rf"(?P<part>{_PART}|(?<![太很较嫌么])(?<!有点)[早晚])?的?(?P<short>(?<!出){_SHORT_OF}(?={NUMBER}点))?"
    rf"(?<![第.零百])(?<![0-9]:)(?!(?<=[周期拜])[一二三四五六][一二两三四五六七八九十]+点)(?P<hour>{NUMBER})"
    r"(?::(?P<digits>[0-9]{2})(?::[0-9]{2})?(?![0-9])"
    rf"|(?:点钟?|时(?![间候]))(?:(?P<half>半)(?![天个小])|过?(?P<quarter>[一三13])刻|整"
    rf"|(?P<short_after>{_SHORT_OF})|(?:过(?={NUMBER}分))?(?P<minute>{NUMBER}(?=分)|{_BARE_MINUTE})分?)?"
    rf"|(?=[到至-]{NUMBER}(?:点|:[0-9]{{2}}|{_AM_PM}))|(?=[两三四五六七八九十]点|{_AM_PM}))"
    r"(?P<suffix>[ap]m)?(?:多钟?|左右|前后)?"
    rf"|(?P<only_part>{_PART})(?!茶)"
)
# A quick pre-check: every time has one of these.
_CUE = re.compile(f"[点时:m]|{_PART}")
# What joins two times into a range: 到, -, 出发,一直玩到.
_THROUGH = re.compile(r"(?:开始|出发|起)?,?(?:一直)?[玩逛待]?(?:到|至|-+)")
_BEFORE = re.compile(r"[之以]?前(?!往)|为止")
_THEN_ENDS = re.compile(r"[就要得必须需能]{0,2}(?:结束|回[家去来校宿]|到家|散)")
_UNTIL = re.compile(r"(?:[玩逛待吃直]到|最晚|最迟|不晚于|不超过|截止到?)$")
_AFTER = re.compile(r"[之以]?后")
_AS_A_TIME = re.compile(r"半|钟|整|[之以]?[前后]|到|至|-|出发|开始")


def find_clock_times(text: str) -> list[ClockMention]:
    sentence = Sentence(text)
    if not _CUE.search(sentence.text):
        return []
    times = [found for found in _TIME.finditer(sentence.text) if _is_time(found)]
    mentions = []
    context = None
    earlier: int | None = None
    first: int | None
    last: int | None
    while times:
        found = times.pop(0)
        part = found["part"] or found["only_part"]
        context = part or context
        if times and _THROUGH.fullmatch(sentence.text, found.end(), times[0].start()):
            end, first, last = _between(found, closing := times.pop(0), context)
            is_part = bool(found["only_part"] and closing["only_part"])
        else:
            # 两三点 starts at two.
            is_rough = (
                times and times[0].start() == found.end() and found[0][-1] == (found["hour"] or "")[-1:]
            )
            end, first, last = _alone(found, (times.pop(0) if is_rough else found).end(), context)
            is_part = bool(found["only_part"])
        if not part and found["hour"] and not found["hour"].startswith("0") and not found["suffix"]:
            first, last = _in_order(first, last, earlier)
        earlier = first
        mentions.append(ClockMention(*sentence.span(found.start(), end), _time(first), _time(last), is_part))
    return mentions


def _in_order(first: int | None, last: int | None, earlier: int | None) -> tuple[int | None, int | None]:
    """Moves a bare hour past noon when it follows a later one, or is a deadline as early as 九点前."""
    if first is None and last is not None:
        return None, last + NOON * (last < NOON and last <= (earlier or LATEST_EVENING_DEADLINE))
    if last is None and first is not None:
        return first + NOON * (first < min(NOON, earlier or 0)), None
    return first, last


def _is_time(found: re.Match[str]) -> bool:
    if found["only_part"]:
        return True
    if value(found["hour"]) > 24 or value(found["digits"] or found["minute"] or "0") > 59:
        return False
    if found["hour"] != "一" or found["part"] not in (None, "早", "晚"):
        return not re.match("[建意原理儿]|要[求点素领]", found.string[found.end() :]) or bool(found["part"])
    # 便宜一点 and 晚一点 are not one o'clock.
    before = found.string[found.start() - 1 : found.start()]
    is_led = before in ("从", "到", "至") and "点" in found[0]
    is_exact = any(found.group("half", "quarter", "minute", "short", "short_after")) or "钟" in found[0]
    is_followed = not found["part"] and _AS_A_TIME.match(found.string, found.end())
    return bool(is_led or is_exact or (is_followed and before not in tuple("早晚快慢迟近远")))


def _alone(found: re.Match[str], end: int, context: str | None) -> tuple[int, int | None, int | None]:
    text = found.string
    first, last = _bounds(found, context)
    if before := _BEFORE.match(text, end):
        return before.end(), None, first
    if _UNTIL.search(text[max(found.start() - 4, 0) : found.start()]) or _THEN_ENDS.match(text, end):
        return end, None, first
    if after := _AFTER.match(text, end):
        return after.end(), first, None
    return end, first, last if found["only_part"] else None


def _between(opening: re.Match[str], closing: re.Match[str], context: str | None) -> tuple[int, int, int]:
    first = _bounds(opening, context)[0]
    last = _bounds(closing, closing["part"])[1]
    if not closing["part"] and not closing["only_part"]:
        if closing["suffix"] and not (context or opening["suffix"]) and first + NOON < last:
            first += NOON  # 9-11pm
        last = next((m for m in (last % NOON, last % NOON + NOON) if m > first), MIDNIGHT)
    elif last <= first and not context and first - NOON >= 0:
        first -= NOON
    return closing.end(), first, last if last > first else MIDNIGHT


def _bounds(found: re.Match[str], part: str | None) -> tuple[int, int]:
    if found["only_part"]:
        first, last = _HOURS_OF[found["only_part"]]
        return first * 60, last * 60
    hour = value(found["hour"])
    minute = 30 if found["half"] else 15 * value(found["quarter"] or "0")
    minute += value(found["digits"] or found["minute"] or "0")
    part = {"早": "早上", "晚": "晚上", "am": "上午", "pm": "下午"}.get(found["suffix"] or part or "", part)
    if part is None or part == "白天":
        is_late = 0 < hour < FIRST_MORNING_HOUR and not found["hour"].startswith("0")
    else:
        opens = _HOURS_OF[part][0]
        is_late = (
            (hour < 12 and opens >= 12) or (hour < 6 and opens == 11) or (hour == 12 and opens in (0, 18))
        )
    minutes = hour * 60 + minute + NOON * is_late
    if short := found["short"] or found["short_after"]:
        minutes = (minutes - (15 if "刻" in short else value(short.strip("差分钟")))) % MIDNIGHT
    return minutes, minutes


def _time(minutes: int | None) -> time | None:
    """Midnight at the end of the day is 23:59, so that it sorts last."""
    return None if minutes is None else time(*divmod(min(minutes, MIDNIGHT - 1), 60))
