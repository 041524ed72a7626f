"""Counts the people in the words that say who goes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from assistant.language.numbers import number
from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind
from assistant.language.text import simplified
from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.planning.values import ADULT_AGE, ALONE, DATE, FAMILY, FRIENDS

SCHOOL_ENTRY_AGE = 6
_SCHOOL_AGES = {"幼儿园": 4, "小学": 8, "初中": 13, "高中": 16}
_N = r"(?:[0-9]{1,3}|[一二两三四五]百|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
_CHILD = (
    r"小朋友|小孩子?儿?|孩子们?|儿童|宝宝|宝贝|娃娃?|儿子|女儿|闺女|孙[子女]|侄[子女]|外甥女?|[男女]孩"
    r"|婴儿(?!车)|双胞胎|龙凤胎|神兽|崽|老[大二]"
)
_PARTNER = (
    r"[男女]朋友|[男女][友票]|对象|老[婆公伴]|妻子|丈夫|爱人|媳妇|太太|先生|另一半"
    r"|未婚[妻夫]|npy|[他她](?:爸爸?|妈妈?)"
)
_COUPLE = r"[小老]?两口子?(?!人)|夫妻两?|夫妇|情侣"
_TWO_RELATIVES = r"爸妈|父母|爸爸妈妈|爷爷奶奶|外公外婆|姥姥姥爷|公婆|二老"
_RELATIVE = r"爸爸?|丈母娘|妈妈?|[父母]亲|爷爷|奶奶|外[公婆]|姥[姥爷]|婆婆|公公|老人|长辈|[我表堂][哥姐弟妹]"
_FRIEND = (
    r"朋友|同学|[室舍好]友|同事|闺蜜|哥们|兄弟|姐妹|伙伴|搭子|同门|[师学][兄弟姐妹长]|学生|研究生|导师|老师"
    r"|客[人户]|访客|专家"
)
_SOMEBODY = re.compile("|".join((_CHILD, _PARTNER, _TWO_RELATIVES, _RELATIVE, _FRIEND)))
_AND_I = rf"(?:加上?|和|还有)我(?![们的]|一?共|{_N}|{_SOMEBODY.pattern})"
# The unit, when a part stops at the numeral before it.
_UNIT = re.compile(rf" ?(?:周?岁|个月|[个位名口]?(?:大人|{_SOMEBODY.pattern}|人)|[个位口大小])")
_ADULT = "大人|成年?人"
# 成人 2 名 and 儿童 1 名, as on a ticket.
_LABELLED = re.compile(rf"({_ADULT}|{_CHILD}):?({_N})(?![0-9十]|周?岁|年级|个多?月)[个位名人]?")
_IN_ALL = re.compile("[一总]共|全家|[我咱]们")
_BESIDES_ME = re.compile(rf"(?:除了|不算|不含|不包括)我(?:自己)?[以之]?外?,?[还另]?有?{_N}[个位名人]")
_Take = Callable[[str], list[re.Match[str]]]


@dataclass
class _Heads:
    total: int = 0
    adults: int = 0
    """Said as a number, the speaker among them."""
    others: int = 0
    """The adults who are named beside the speaker."""
    some_friends: bool = False
    children: int = 0
    has_children: bool = False
    take_children_along: bool = False
    """The children come on top of the number, as in 我俩带孩子."""
    ages: list[int] = field(default_factory=list)
    scene: str = ""


def is_somebody(words: str) -> bool:
    return bool(_SOMEBODY.fullmatch(simplified(words)))


def is_hearsay(text: str) -> bool:
    """我老婆说可以 gives somebody's view, and no decision as 就它吧 would."""
    return bool(re.search(rf"(?:{_SOMEBODY.pattern})说[^这它就那]*$", simplified(text)))


def as_leaving(reading: Reading) -> Reading:
    """老婆不去了 gives up no plan."""
    found = re.match(rf"我?((?:{_SOMEBODY.pattern}))也?(?:不[去来]|[去来]不了)", simplified(reading.text))
    if not found or reading.intent not in ("drop", "cancel_outing", "skip_stop"):
        return reading
    return replace(reading, intent="plan_outing", parts=(Part("leaves", found[1], *found.span(1)),))


def read_party(reading: Reading, is_planning: bool, wish: Wish) -> None:
    scenes, words = reading.flagged("scene"), _words(reading, "party")
    scene = scenes[0] if len(scenes) == 1 else ""
    unclaimed = simplified(reading.without(*{part.role for part in reading.parts} - {"party"}))
    is_counted = any(s.kind == Kind.COUNT and unclaimed[s.start] != " " for s in reading.spans)
    is_counted = is_counted or (not is_planning and "两人" in unclaimed)
    has_need = wish.has_needs or bool(wish.step_free)
    is_implied = bool(scenes or (is_counted and not has_need))
    if not words and (is_counted and not (reading.parts or has_need) if is_planning else is_implied):
        # Beside a count, a bare number is a sum or a room.
        words = (
            re.sub(r"(?<![0-9])[0-9]{2,}(?![0-9]| ?[个位名人口岁])", " ", unclaimed)
            if is_counted
            else unclaimed
        )
    heads = _heads(words)
    heads.ages = heads.ages or _heads(unclaimed).ages
    _complete_the_count(simplified(reading.text), heads)
    joins, leaves = _words(reading, "joins"), _words(reading, "leaves")
    is_some_of_them = bool(re.search(rf"(?<![共只])有{_N}", simplified(reading.text))) and not _IN_ALL.search(
        reading.text
    )
    if is_planning and has_need and (is_some_of_them or not (heads.total or heads.adults or heads.children)):
        # 我对象不吃辣 and 有两个不吃辣 say who has the need, and not who goes.
        heads, scene = _Heads(ages=heads.ages, has_children=bool(heads.ages)), ""
    elif is_planning and scene != ALONE and not words and (joins or leaves or wish.wanted or wish.avoided):
        scene = ""
    if joins and not re.search("[不没少减鸽退]|有事|取消|去掉", reading.text):
        leaves = ""
    if not is_planning and joins:
        heads, joins = _heads(f"{words},和{joins}"), ""
    elif joins and heads.ages and not heads.has_children and re.search(rf"[弟妹]|同学|{_CHILD}", joins):
        # In 他妹妹也去，4 岁 the age is that of the one who joins.
        joins += "".join(f",{age}岁" for age in heads.ages if age not in _heads(joins).ages)
        heads = _Heads()
    if len(heads.ages) > 1 and not heads.children and _corrects_an_age(reading.text, heads.ages):
        heads.ages = heads.ages[-1:]
    _take(heads, scene, wish)
    # A child whose age is being told has not left.
    # Nor has one whose allergy is taken back.
    has_stayed = (bool(heads.ages) and not _heads(leaves).ages) or "不过敏" in reading.text
    leaves = "" if has_stayed and _heads(leaves).has_children else leaves
    _take_changes(joins, leaves, "no_children" in reading.flags and not has_stayed, wish)
    if wish.people and wish.more_people:
        # 我们五个，有一个来不了 leaves four, and 再加两个，一共五个 makes five.
        is_before = reading.of("party", "joins", "leaves")[0].role == "party" and wish.people > 1
        is_before = is_before and not reading.of("no")  # 不是四个是六个，又来了俩 gives the new number
        wish.people += wish.more_people * (is_before and not re.search("[共就剩只]|现在", unclaimed))
    if wish.people or wish.adults:
        wish.more_people = 0


def _complete_the_count(text: str, heads: _Heads) -> None:
    """除了我还有四个人 are five, and 全家七个大人 leaves nobody to add."""
    if heads.total and _BESIDES_ME.search(text) and "共" not in text:
        heads.total += 1
    if heads.adults and re.search(rf"(?:全家|共){_N}[个位名]?(?:{_ADULT})", text):
        heads.others = 0


def _corrects_an_age(text: str, ages: list[int]) -> bool:
    has_grown = ages[1:] == [ages[0] + 1] and "岁了" in text and not re.search("一个|[大小]的|老[大二]", text)
    return has_grown or bool(re.search("[算错]|不[对到是]|其实", text))


def _take(heads: _Heads, scene: str, wish: Wish) -> None:
    wish.ages, wish.has_children = heads.ages, heads.has_children or bool(heads.ages)
    wish.people, wish.children = heads.total or None, heads.children or None
    others = heads.others + (heads.some_friends and bool(heads.others or wish.has_children))
    wish.adults = heads.adults + others if heads.adults else 1 + others if others else None
    if wish.people == 1 and (wish.has_children or others):
        wish.people, wish.adults = None, 1 + others
    elif wish.people == 2 and heads.take_children_along and not wish.adults:
        wish.people, wish.adults = None, 2
    elif wish.has_children and wish.people == wish.adults:
        wish.people = None  # 我跟老伴两个人 leaves the children out
    if wish.has_children or scene == ALONE:
        scene = FAMILY if wish.has_children else "" if others or (wish.people or 1) > 1 else ALONE
    scene = FAMILY if (scene, heads.scene) == (DATE, FAMILY) else scene
    wish.scene = scene or heads.scene or (ALONE if wish.people == 1 else "")
    if wish.scene == ALONE:
        wish.people = 1


def _take_changes(joins: str, leaves: str, no_children: bool, wish: Wish) -> None:
    for words, sign in ((joins, 1), (leaves, -1)):
        heads = _heads(words)
        children = max(heads.children, len(heads.ages), heads.has_children)
        adults = max(heads.total - children, heads.adults, heads.others + heads.some_friends)
        if heads.ages and heads.some_friends and not (heads.has_children or heads.others or heads.adults):
            adults = max(heads.total - children, 0)  # 他同学也去，七岁
        if words:
            wish.more_people += sign * (adults or int(not children))
            wish.more_children += sign * children
            wish.ages = heads.ages or wish.ages
    if no_children and (wish.more_children < 0 or not (leaves or wish.more_children)):
        wish.children, wish.more_children, wish.has_children, wish.ages = 0, 0, False, []
        wish.scene = "" if wish.scene == FAMILY else wish.scene


def _words(reading: Reading, role: str) -> str:
    text, found, done = simplified(reading.text), "", 0
    for part in reading.of(role):
        around = [m for m in _SOMEBODY.finditer(text) if m.start() < part.end and part.start < m.end()]
        start, end = (
            min([part.start, *(m.start() for m in around)]),
            max([part.end, *(m.end() for m in around)]),
        )
        start -= text.endswith(tuple("和跟带请陪"), done, start)
        if end - start == 1 and not (around or re.fullmatch(_N, text[start])):
            continue
        unit = _UNIT.match(text, end) if not around or re.match(_N, text[end - 1]) else None
        # A gap of one character is a slip of the network, and no end of the phrase.
        is_joined = found and start - done <= 1
        found += "" if is_joined else ","
        start, done = done if is_joined else start, unit.end() if unit else end
        done -= text.startswith(("加我", "和我"), done - 1) and bool(re.match(_AND_I, text[done - 1 :]))
        done += len(me[0]) if (me := re.match(_AND_I, text[done:])) else 0
        found += text[start:done]
    return found.strip(",")


def _heads(words: str) -> _Heads:
    rest, heads = _numbers_first(re.sub(r"(?<![0-9]) | (?![0-9])", "", words)), _Heads()

    def take(source: str) -> list[re.Match[str]]:
        """Uses the words up, so that nobody is counted twice."""
        nonlocal rest
        found = list(re.finditer(source, rest))
        rest = re.sub(source, "·", rest)
        return found

    if words.strip():
        heads.take_children_along = bool(re.search(rf"两个?人?,?[带和跟加].{{0,6}}(?:{_CHILD})", rest))
        _count_children(take, heads)
        _count_adults(take, heads)
    return heads


def _numbers_first(words: str) -> str:
    """成人2名儿童1名 becomes 2个成人,1个儿童."""
    found = list(_LABELLED.finditer(words))
    if not any(re.fullmatch(_ADULT, each[1]) for each in found):
        return words
    # In 两个大人一个小孩 each number belongs to the word after it.
    is_led = re.search(rf"{_N}[个位名]?$", words[: found[0].start()])
    goes_on = re.match(rf"{_ADULT}|{_CHILD}", words[found[-1].end() :])
    return words if is_led or (goes_on and len(found) > 1) else _LABELLED.sub(r",\2个\1,", words)


def _count_children(take: _Take, heads: _Heads) -> None:
    ages = [
        age for each in take(rf"(?:一个)?((?:{_N}[和跟、, ])*{_N})周?岁半?的?") for age in _numbers(each[1])
    ]
    ages += [_numbers(each[1])[0] // 12 for each in take(rf"({_N})个多?月")]
    ages += [_numbers(each[1])[0] + SCHOOL_ENTRY_AGE - 1 for each in take(rf"(?:小学)?({_N})年级")]
    ages = ages or [_SCHOOL_AGES[each[1]] for each in take(rf"[上读]({'|'.join(_SCHOOL_AGES)})")]
    heads.ages = [age for age in ages if age < ADULT_AGE]
    for each in take(rf"({_N})[个位名]?(?:大人|成年?人|大(?={_N}个?小))"):
        heads.adults = _numbers(each[1])[0]
    # 孩子奶奶 and 室友她男朋友 are one person each.
    take(
        rf"(?:{_CHILD})(?=[爸妈爷奶姥])|(?:{_SOMEBODY.pattern})(?=(?:[他她的]|家的?)(?:{_SOMEBODY.pattern}))"
    )
    counted = take(rf"(?<![我们])({_N})(?:[个位名]?·?小?(?:{_CHILD})|个?小(?![时学伙]))")
    heads.children = sum(_numbers(each[1])[0] for each in counted)
    kinds = {each[0] for each in take(_CHILD)}
    if {"儿子", "女儿"} <= kinds or kinds & {"双胞胎", "龙凤胎"}:
        heads.children = heads.children or 2
    if heads.ages and not (kinds or counted):
        take("[我表堂][弟妹]")  # who is the child of that age
    heads.has_children = bool(kinds or heads.children)


def _count_adults(take: _Take, heads: _Heads) -> None:
    if take(_COUPLE):
        heads.adults, heads.scene = 2, DATE
    if take(_PARTNER):
        heads.others, heads.scene = int(not heads.adults), DATE
    if relatives := 2 * _pairs(take) + len({each[0][:2] for each in take(_RELATIVE)}):
        heads.others, heads.scene = heads.others + relatives, FAMILY
    _count_friends(take, heads)
    heads.others += sum(_numbers(each[1])[0] for each in take(rf"[请和跟陪叫约带]上?({_N})[个位名]人?"))
    if mixed := take(rf"({_N})个?[男女]生?"):
        heads.total = sum(_numbers(each[1])[0] for each in mixed)
    if family := take(rf"({_N})口"):
        # 我姐一家三口加上我四个人 are four.
        counts = [family[-1], *take(rf"我一?共?({_N})[个位]人")]
        heads.total, heads.scene = max(_numbers(each[1])[0] for each in counts), FAMILY
    elif totals := take(rf"({_N})(?:[个位名人]|(?<!·一)$)|(?<=[我们咱共])({_N})(?![点块起家])"):
        heads.total = _numbers(totals[-1][1] or totals[-1][2])[0]
    if not heads.total and take("自己|自个|独自"):
        heads.total = 1
    if not (heads.total or heads.others or heads.has_children or heads.ages) and take(
        "[带陪和跟]着?[他她](?!们)"
    ):
        heads.others = 1


def _pairs(take: _Take) -> int:
    """二老 are the pair that was named, if one was."""
    found = {each[0] for each in take(_TWO_RELATIVES)}
    return len(found - {"二老"} or found)


def _count_friends(take: _Take, heads: _Heads) -> None:
    """和两个同学 are three people, and 我们三个同学 are three too."""
    friends = take(
        rf"([和跟与带约请陪叫喊][上着了]?我?的?)?(?:({_N})[个位名]?[好老小]?)?(?:{_FRIEND})({_AND_I})?"
    )
    is_a_list = len(friends) > 1 or bool(heads.others)
    for each in friends:
        count = _numbers(each[2])[0] if each[2] else 0
        if each[1] or each[3] or is_a_list:
            heads.others += count or is_a_list
        else:
            heads.total = count
        heads.some_friends = not (count or is_a_list)
        heads.scene = FAMILY if heads.scene == FAMILY else FRIENDS


def _numbers(words: str) -> list[int]:
    return [int(number(each) or 0) for each in re.findall(_N, words)]
