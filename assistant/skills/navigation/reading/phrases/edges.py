"""Where the phrase around a known name begins and ends.

Words that touch a name belong to it, unless they are known to be words of the sentence. So a wording that is
missing here costs a question or a "not found", and never a route to another place.
"""

import re
from functools import lru_cache

from assistant.language.text import RECENT_TEXTS, simplified
from assistant.skills.navigation.reading.phrases import vocabulary as words
from assistant.skills.navigation.reading.phrases.vocabulary import ends_like_a_name, is_coined, name_at

LONGEST_QUALIFIER = 16
LONGEST_WORD = 10
MOTION = "从到去往至"

# What Chinese sentences have in Latin letters.
_LATIN_TALK = "to|from|hi|hey|hello|please|pls|emm|ok|qu|dao|cong|zai"
_NUMERAL = r"[\d一二三四五六七八九十]{1,3}"
# A name may begin like a day: 周日新纪念室.
_DAY = rf"(?:周|星期|礼拜)[一二三四五六日天]|[今明][早晚]|{_NUMERAL}月{_NUMERAL}[日号]"
_TALK = (
    rf"{words.FILLER}|{words.NEAREST}|{words.TRANSPORT}|{words.ERRAND}|{words.CHANGE}|{words.CORRECTION}"
    r"|怎么样?|咋|如何|出发|步行|导航|哪[里儿]?|[这那][里儿边间栋家]?|学校|校[园内]|隔壁|参观|[起终]点|目的地|位置|地址"
    rf"|(?:{_DAY})(?![^\W{MOTION}在]{{0,5}}(?:{words.PLACE_ENDING}))"
    r"|轮椅|推车|婴儿车|行李箱?|什么"
    r"|(?:\d+|[一二两三四五六七八九十]+) ?(?:点半?|分钟?|个?人|个)|\d+:\d+|[\W_丶]"
)
_BEFORE = re.compile(
    rf"(?:{_TALK}|[{MOTION}在喺回找我你您咱俺们请了个趟吗完]|地点|目标|考场|路线|答辩|讲座|面试|下一站|列出|[导画指]下|清楚|[抵到直]达|[位处]于|[改换设定][为成]"
    r"|[不就还但也那]是|记得|告知|预[约定订]|定位|求助|靠近|途经|离开|[绕避]开|进入|所在|楼[上下]|出发地|已经|[咨查]询|询问|寻求"
    r"|坐标|此刻|身处|本人|人搁|[上下一这]节|(?:[之以饭课会]|分钟|小时)后|找[间家]|[扔撂杵赶]|急寻|[就正]站|[个快急]件|快递放|[包卡书]落|说交"
    rf"|[听据]说|{words.THIS_BUILDING}|那一?层楼?|[打探]听|一[句声]|老师|同学|师[傅兄姐]|学[长姐]|大[哥姐家]|阿姨|各位"
    # Any other Latin word is a qualifier, as in MBA 教学楼.
    rf"|(?<![a-z])(?:{_LATIN_TALK}))$"
)
# Words of the sentence that stand in names too: 求是, 致和, 成才, 问渠.
_MAY_BE_TALK = re.compile(
    r"(?<!求)是|求(?!是)|(?<![人英成育])才|(?<!地)[上下]|[想和为以进来对由自向朝经得要帮给把带说叫跟与或离距"
    r"有看逛出过查搜问用借订停坐乘走搁打奔赴就再还不没选刚已先亲课哥姐买卖吃喝住拿取寄送约跑放落导着按靠蹲冲杯被切写]"
)
# These are only so by themselves: 哪里能打印, but 人工智能楼. Dictation writes 重 for 从, 道 for 到.
_ONLY_TALK = re.compile(rf"(?:{_MAY_BE_TALK.pattern}|[能会该可好也都又便并而但让须需肯敢重道])*")
_AFTER = re.compile(
    rf"{_TALK}|{words.WAY_QUESTION}|{words.WHERE}|{words.HOW_LONG}|[上下][楼车]|[正大]?门口|[正大]门|[出入]口|电梯[口厅间]"
    rf"|教室|房间|车位|电话|号码|几点|捷径|老师|同学|朋友|话|随便|详细|迷路|好像|自习(?![室区])|楼[上下]|全程|对面|[里外]面|之间|[以之]后|[{MOTION}在回找我你您要想是有了吗么不没就再离距和跟与或给走过咋该"
    rf"听看开做取拿交等见送借还坐乘搭买吃喝用带越]|[a-z]{{3}}|(?:{_LATIN_TALK})(?![a-z])"
)
_JOINT = re.compile(
    r"(?:[ ·•-]*(?P<owner>(?:[这那][边里儿]|里面?|内)?的(?:[这那][个间])?)|[)”」』】》])?[ ·•-]*$"
)
_CLAUSE_ENDS = str.maketrans(dict.fromkeys("。;!?、…", ","))
OPENING = tuple("(“「『【《")
_HOLDS_NAMES = re.compile(r"(?:[楼栋座幢馆院教厦区园苑村寓a-z]|中心|^[东西南北新老旧])$")
_NUMBERED_BUILDING = re.compile(r"[\d一二三四五六七八九十]+ ?号? ?[楼栋幢]")
_WING = re.compile(r"[a-z] ?[座区栋]")
_A_PART = re.compile(rf"(?:{words.PLACE_ENDING}|[区座幢期a-z\d])$")
ASKED_FOR = re.compile(rf" ?(?:{words.WAY_QUESTION}|{words.WHERE})")
_BRACKET = re.compile(r" ?\((\w{1,8})\)")

WORD = re.compile(rf"(?:(?!{_AFTER.pattern})[^的]){{1,{LONGEST_WORD}}}")
"""Up to the next word of the sentence."""


@lru_cache(maxsize=RECENT_TEXTS)
def folded(text: str) -> str:
    """Simplified, with a comma for whatever ends a clause, and every character where it was."""
    return simplified(text).translate(_CLAUSE_ENDS)


def phrase_start(text: str, start: int, floor: int) -> int:
    """For the name that begins at `start` of a folded text. Nothing before `floor` is taken."""
    floor = max(floor, start - LONGEST_QUALIFIER)
    joint = next(_JOINT.finditer(text, floor, start))
    first = stop = joint.start()
    while first > floor and not _ends_in_talk(text, first) and text[first - 1] != "的":
        first -= 1
    if _ONLY_TALK.fullmatch(text, first, stop):
        return start
    if not _is_a_name(text, first, stop):
        first = max((word.end() for word in _MAY_BE_TALK.finditer(text, first, stop)), default=first)
    qualifier = text[first:stop]
    # 新开的 and 你说的 describe a place, and 东北 in 东北东北院 is a false start.
    if joint["owner"] and not (ends_like_a_name(qualifier) or name_at(qualifier, 0) == qualifier):
        return start
    if text[stop:start].isspace() and not _qualifies_across_a_space(text, first, stop, start):
        return start
    if text.startswith(qualifier[:2], start):
        return start
    return first - (stop < start and text.endswith(OPENING, floor, first))


def phrase_end(text: str, end: int, ceiling: int) -> int:
    ceiling = min(ceiling, end + LONGEST_QUALIFIER)
    if bracket := _BRACKET.match(text, end, ceiling):
        end = end if _AFTER.search(bracket[1]) else bracket.end()
    joint = ceiling - len(text[end:ceiling].lstrip(" -"))
    is_part = text.startswith("的", joint, ceiling) and not _AFTER.match(text, joint)
    last = first = joint + is_part
    if text[first - 1 : first + 1].isascii() and joint > end and not _WING.match(text, first):
        return end  # another Latin word or number
    while last < ceiling and not _AFTER.match(text, last) and text[last] != "的":
        last += 1
    if joint > end and not is_part and not _follows_across_a_space(text, first, last):
        return end
    # What is done at a place is said in endless ways, so only what looks like a name counts.
    if ends_like_a_name(text[first:last]):
        return last
    name = "" if is_part or text.startswith("路线", last) else name_at(text[:last], first)
    return first + len(name) if name else end


def is_talk(text: str) -> bool:
    """Whether it holds only words of the sentence."""
    while found := _BEFORE.search(text) or _MAY_BE_TALK.match(text, len(text) - 1):
        text = text[: found.start()]
    return not text


def starts_with_talk(text: str, at: int) -> bool:
    return bool(_AFTER.match(text, at))


def _qualifies_across_a_space(text: str, first: int, stop: int, name: int) -> bool:
    """People in a hurry type a space for a comma: 点名 钟楼 is no name, though 枫叶 1 号楼 is one."""
    is_led_to = text.endswith(tuple(MOTION), 0, first)
    return is_led_to or bool(_HOLDS_NAMES.search(text[first:stop]) or _NUMBERED_BUILDING.match(text, name))


def _follows_across_a_space(text: str, first: int, last: int) -> bool:
    return bool(_A_PART.search(text, first, last) or ASKED_FOR.match(text, last))


def _ends_in_talk(text: str, at: int) -> bool:
    return bool(_BEFORE.search(text, max(at - 2 * LONGEST_WORD, 0), at))


def _is_a_name(text: str, start: int, end: int) -> bool:
    """致和, and the 人民共和 of 去人民共和楼, hold a word of the sentence. 考场是 and 是新 are no names."""
    if text.endswith(tuple(MOTION), 0, start) and (end - start == 2 or is_coined(text[start])):
        return True
    return end - start == 2 and is_coined(text[start])
