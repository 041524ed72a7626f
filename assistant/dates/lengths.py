"""How long a trip or an outing lasts, and by how much a trip moves."""

import re

from assistant.dates.mentions import DurationMention, LengthMention, Moves, ShiftMention
from assistant.language.text import NUMBER, NUMERALS, WEEK, Sentence, simplified, value

DAYS_IN = {"天": 1, "日": 1, "晚": 1, "夜": 1, "宿": 1, "周": 7, "星": 7, "礼": 7, "月": 30}
HALF_DAY_MINUTES = 240
WHOLE_DAY_MINUTES = 480

_AMOUNT = rf"(?P<count>{NUMBER}|半(?=个?月))(?P<unit>个?(?:整?天|晚上?|夜|宿|{WEEK})|个月|(?<=半)月|日)"
_BACK = "(?:回来?|返回|返程|返校|结束)"
_OFF = "(?:出发|走|去|动身|启程|过去|到|开始)"
_STAY = "[待呆住留玩去]|停留|出差"
_STAYS_PUT = rf"(?:{_BACK}|{_OFF})的?(?:时间|日期|日子|那天)?(?:不[变动改]|照旧)"
# 推迟两天, 返程提前一天, 多待三天, 晚一天回.
_SHIFT = re.compile(
    r"(?:(?:(?P<both>(?:出发|去程?)的?(?:时间|日期)?[和跟与、]?(?:返回|返程|回程|回来|回))|"
    r"(?P<back>回程|返程|返回|回来|回去|归期|结束)|(?P<off>出发|去程|启程|动身|开始))"
    r"的?(?:时间|日期|日子|那一?天)?[也再都要想得需改成为就]{0,3})?"
    r"(?:(?P<later>推迟|推后|延后|延迟|延期|顺延|后移|后延|[往向]后[推挪延移调改]?|[晚迟推延])"
    r"|(?P<earlier>提前|提早|前移|[往向]前[推挪提移调改]?|早)"
    rf"|(?P<longer>延长|[多再]+(?:{_STAY}|加)|多[开讲上]|增加|加|多)|(?P<shorter>缩短|少(?:{_STAY})?|减少?))"
    rf"(?:(?P<back_inside>{_BACK})|(?P<off_inside>{_OFF}))?[了个上]?{_AMOUNT}"
    # In 晚走一天，回来不变 the 回来 begins another clause.
    rf"(?(off_inside)|(?:再?(?!{_STAYS_PUT})(?:(?P<back_after>{_BACK})|(?P<off_after>{_OFF})))?)"
)
# 三天, 三天两晚, 当天往返, 第二天回.
_LENGTH = re.compile(
    r"(?P<same_day>(?:当天|当日|当晚|同一?天|一[天日])(?:[上下中]午|晚上)?[就即去能]?(?:赶?回|往返|来回|返))"
    r"|(?P<next_day>(?:第二天|次日|隔天|翌日)(?:[上下中]午|[早晚]上|一早)?[就再]?[回返])"
    rf"|(?:(?<![{NUMERALS}.每])|(?<=[周期拜][一二三四五六])(?=[两三四五六七八九十]|一天))"
    rf"(?P<ordinal>第)?{_AMOUNT}(?P<half>半)?(?:{NUMBER}[晚夜])?"
)
_LASTING = re.compile(rf"(?:{_STAY}|为期|共|计)$")
# What follows an amount that is no length of stay: the 后 of 三天后, the 以内 of 三天以内.
_NOT_A_LENGTH = re.compile(
    r"[以之]?[前后内](?![天往])|[0-9]+[元块]|多少|[一二三四五六日](?![起趟共]|下(?!午))"
)
# What precedes such an amount: the 过 of 过两天, the 这 of 这两天.
_NOT_BEFORE_A_LENGTH = re.compile(rf"(?:(?<![经通不去])过|[这那前同哪]|近|{WEEK})$")
# Quick pre-checks: every number of days has one of the first, and every duration one of the second.
_DAYS_CUE = re.compile(f"[{''.join(DAYS_IN)}]")
_DURATION_CUE = re.compile("[时钟天日午hm]")
# 两个半小时, 1.5h, 两三个小时, 40分钟, 半天, 一整天.
_DURATION = re.compile(
    rf"(?<![{NUMERALS}.])(?:{NUMBER}[到至-]|[一二两三四五六七八](?=[两三四五六七八九]个?[小钟]))?"
    rf"(?:(?P<hours>[0-9]{{1,2}}\.[0-9]{{1,2}}|{NUMBER})个?(?P<half>半)?多?个?(?:小时|钟头|h(?![a-z]))"
    rf"(?:(?P<half_after>半)|零?(?P<and_minutes>{NUMBER})分钟?)?"
    rf"|(?P<minutes>{NUMBER})多?(?:分钟|min)|(?P<quarters>[一两三])刻钟)"
    r"|(?P<half_hour>半个?多?(?:小时|钟头))|(?P<half_day>[大小]?半[天日]|(?<![周期拜十])一整?个?[上下]午)"
    r"|(?P<whole_day>一?整天|全天|(?<=[玩逛待])一天|一日游)"
)


def days_of(count: str, unit: str) -> int:
    days = DAYS_IN[unit.lstrip("个整")[0]]
    return days // 2 if count == "半" else days * value(count)


def find_shifts(text: str) -> list[ShiftMention]:
    if not _DAYS_CUE.search(simplified(text)):
        return []
    sentence = Sentence(text)
    shifts = []
    for found in _shifts(sentence.text):
        sign = 1 if found["later"] or found["longer"] else -1
        days = sign * days_of(found["count"], found["unit"])
        shifts.append(ShiftMention(*sentence.span(*found.span()), days, _moves(found)))
    return shifts


def _shifts(text: str) -> list[re.Match[str]]:
    return [
        found
        for found in _SHIFT.finditer(text)
        # 最多三天 and 至少两天 are lengths, and 最晚 5 日回 is a date.
        if not text.endswith(("最", "至", "差不", "今", "明", "当"), 0, found.start())
        # 缩短到两天 is a length too.
        and not ((found["longer"] or found["shorter"]) and found["off_inside"] == "到")
        and (found["unit"] != "日" or found["count"] in ("一", "两", "1"))
    ]


def _moves(found: re.Match[str]) -> Moves:
    if found["both"]:
        return Moves.WHOLE_TRIP
    if any(found.group("longer", "shorter", "back", "back_inside", "back_after")):
        return Moves.RETURN
    return Moves.DEPARTURE if any(found.group("off", "off_inside", "off_after")) else Moves.WHOLE_TRIP


def find_length(text: str) -> LengthMention | None:
    """The last length of stay in the text, since a later one corrects an earlier."""
    if not _DAYS_CUE.search(simplified(text)):
        return None
    sentence = Sentence(text)
    shifted = {found.start("count") for found in _shifts(sentence.text)}
    length = None
    for found in _LENGTH.finditer(sentence.text):
        if found.start() in shifted or not (days := _days(found)):
            continue
        # In 去三天，住两晚 the nights only repeat the days.
        if length is None or found["unit"] not in ("晚", "夜") or length.days < days:
            length = LengthMention(*sentence.span(*found.span()), days)
    return length


def _days(found: re.Match[str]) -> int | None:
    if found["same_day"] or found["next_day"]:
        return 1 if found["same_day"] else 2
    before, after = found.string[max(found.start() - 4, 0) : found.start()], found.string[found.end() :][:8]
    days, unit = days_of(found["count"], found["unit"]), found["unit"].lstrip("个")
    if found["ordinal"]:
        return days if unit == "天" and re.match(f"[就再]?{_BACK}", after) else None
    if unit == "日" and not (_LASTING.search(before) or found["count"] == "两" or after.startswith("游")):
        return None
    if _NOT_A_LENGTH.match(after) or _NOT_BEFORE_A_LENGTH.search(before) or before.endswith(("元", "块")):
        return None
    if unit[0] in "晚夜宿":
        return days + 1
    return days + (-(-DAYS_IN[unit.lstrip("整")[0]] // 2) if found["half"] else 0)


def find_duration(text: str) -> DurationMention | None:
    """The last duration in the text. Of 两三个小时 it gives the longer."""
    if not _DURATION_CUE.search(simplified(text)):
        return None
    sentence = Sentence(text)
    duration = None
    for found in _DURATION.finditer(sentence.text):
        is_moment = sentence.text.startswith(("后", "以后", "之后", "前"), found.end())
        # The minutes of 差五分钟三点 are part of a time of day.
        is_moment |= bool(re.search("(?<![出时误相])差$", sentence.text[: found.start()][-2:]))
        is_walk = re.search(
            "(?:步行|走路|走|排队|等位?|路程)(?:不超过|最多|别超过)?$", sentence.text[: found.start()][-8:]
        )
        if not is_moment and not is_walk and (minutes := _minutes(found)):
            duration = DurationMention(*sentence.span(*found.span()), minutes)
    return duration


def _minutes(found: re.Match[str]) -> int:
    if hours := found["hours"]:
        whole = round(float(hours) * 60) if "." in hours else value(hours) * 60
        return whole + (30 if found["half"] or found["half_after"] else value(found["and_minutes"] or "0"))
    if found["minutes"] or found["quarters"]:
        return value(found["minutes"] or "0") + 15 * value(found["quarters"] or "0")
    if found["half_hour"]:
        return 30
    return HALF_DAY_MINUTES if found["half_day"] else WHOLE_DAY_MINUTES
