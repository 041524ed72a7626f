"""Counts the people in the words that say who goes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.language.numbers import number
from assistant.language.text import NUMERALS
from assistant.skills.outing.planning.values import ADULT_AGE, DATE, FAMILY, FRIENDS

SCHOOL_ENTRY_AGE = 6
_SCHOOL_AGES = {"幼儿园": 4, "小班": 3, "中班": 4, "大班": 5, "小学": 8, "初中": 13, "高中": 16}
_SCHOOL_AGES |= {"初一": 12, "初二": 13, "初三": 14, "高一": 15, "高二": 16, "高三": 17}
_AT_SCHOOL = rf"(?:[上读]|(?<=[子儿娃])[, ]?)({'|'.join(_SCHOOL_AGES)})(?![同老生])"
N = r"(?:[0-9]{1,3}|[一二两三四五]百|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
CHILD = (
    r"小朋友|小孩子?儿?|孩子们?|儿童|宝宝|宝贝|娃娃?|儿子|女儿|闺女|孙[子女]|侄[子女]|外甥女?|[男女]孩"
    r"|婴儿(?!车)|双胞胎|龙凤胎|神兽|崽|老[大二]"
)
_PARTNER = (
    r"[男女]朋友|[男女][友票]|对象|老[婆公伴]|妻子|夫人|丈夫|爱人|媳妇"
    r"|(?<!老)(?:太太|先生)|另一半"
    r"|未婚[妻夫]|npy|[他她](?:爸爸?|妈妈?)"
)
_COUPLE = r"[小老]?两口子?(?!人)|夫妻两?|夫妇|情侣"
_TWO_RELATIVES = r"爸妈|父母|爸爸妈妈|爷爷奶奶|外公外婆|姥姥姥爷|公婆|二老"
_RELATIVE = (
    r"爸爸?|丈母娘|老丈人|妈妈?|[父母]亲|岳[父母]|爷爷|奶奶|外[公婆]|姥[姥爷]|婆婆|公公|老人|长辈|[姐妹]夫|[我表堂][哥姐弟妹](?!夫)"
    r"|舅[舅妈]|[姑姨][妈父夫]|姑姑|[小大阿]姨|叔叔|婶[婶子]|伯[伯父母]|嫂子|保姆"
)
_GUEST = "客[人户]|访客|专家|评委|外宾|老先生|老太太"
FRIEND = (
    r"朋友|同学|[室舍好]友|同事|闺蜜|哥们|兄弟|姐妹|伙伴|搭子|同门|[师学][兄弟姐妹长]|学生|研究生|导师|老师"
    rf"|秘书|助[教理]|辅导员|教授|领导|老板|发小|老乡|[队球网战校]友|{_GUEST}"
)
# 儿子儿媳 are two adults.
_MARRIED_CHILD = "(儿子|女儿|闺女)?[和跟、]?(?:儿媳妇?|女婿)"
SOMEBODY = re.compile("|".join(("儿媳妇?|女婿", CHILD, _PARTNER, _TWO_RELATIVES, _RELATIVE, FRIEND)))
AND_I = rf"(?:加上?|和|还有)我(?![们的]|一?共|{N}|{SOMEBODY.pattern})"
ADULT = "大人|成年?人"
# 成人 2 名 and 儿童 1 名, as on a ticket.
_LABELLED = re.compile(rf"({ADULT}|{CHILD}):?({N})(?![0-9十家]|周?岁|年级|个多?月)[个位名人]?")
_ONLY_I = re.compile(r"(?<![连括含算])(?<!算上)我(?:[加有带陪请和跟]|,|$)")
_FROM_OUTSIDE = re.compile(
    rf"^(?:(?:爸爸|妈妈|爷爷|奶奶|外[公婆]|姥[姥爷])[和跟、]?)+[带陪领].{{0,3}}(?:{CHILD})"
    rf"|^(?:[^,和跟带请陪]+,)?(?:{N}[个位名])?(?:导师|老师)[加带、,]?{N}[个位名](?:{FRIEND})"
)
_Take = Callable[[str], list[re.Match[str]]]


@dataclass
class Heads:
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
    leaves_me_out: bool = False
    """The words name all who go, and not from the speaker's side: 妈妈带两个孩子."""
    is_counted_twice: bool = False
    """Several numbers stand side by side, of which only the last was taken: 外宾三人，陪同两人."""
    rest: str = ""
    """The words that counted nobody."""


def heads_in(words: str) -> Heads:
    words = re.sub("(?<=[十0])[来多]([个位号名])", "个", words)  # 十来个人 are about ten
    rest = _numbers_first(re.sub(r"(?<![0-9]) | (?![0-9])", "", words))
    heads = Heads(rest=rest)

    def take(source: str) -> list[re.Match[str]]:
        """Uses the words up, so that nobody is counted twice."""
        nonlocal rest
        found = list(re.finditer(source, rest))
        rest = re.sub(source, "·", rest)
        return found

    if words.strip():
        heads.take_children_along = bool(re.search(rf"两个?人?,?[带和跟加].{{0,6}}(?:{CHILD})", rest))
        married = sum(1 + bool(each[1]) for each in take(_MARRIED_CHILD))
        _count_children(take, heads)
        _count_adults(take, heads, is_beside_me=bool(_ONLY_I.search(words)))
        if married:
            heads.others, heads.scene = heads.others + married, FAMILY
        heads.leaves_me_out = bool(_FROM_OUTSIDE.search(words)) and not re.search("[我咱俺]", words)
        heads.rest = rest
    return heads


def _numbers_first(words: str) -> str:
    """成人2名儿童1名 becomes 2个成人,1个儿童."""
    found = list(_LABELLED.finditer(words))
    if not any(re.fullmatch(ADULT, each[1]) for each in found):
        return words
    # In 两个大人一个小孩 each number belongs to the word after it.
    is_led = re.search(rf"{N}[个位名]?$", words[: found[0].start()])
    goes_on = re.match(rf"{ADULT}|{CHILD}", words[found[-1].end() :])
    return words if is_led or (goes_on and len(found) > 1) else _LABELLED.sub(r",\2个\1,", words)


def _count_children(take: _Take, heads: Heads) -> None:
    # 上二年级八岁 is one child.
    take(rf"{N}年级,?(?={N}周?岁)|(?<=岁),?[上读]?{N}年级|(?<=岁)零?{N}个多?月")
    ages = [
        age
        for each in take(rf"(?:一个)?(?<!老)((?:{N}[和跟、, ])*{N})周?岁半?的?")
        for age in _numbers(each[1])
    ]
    ages += [_numbers(each[1])[0] // 12 for each in take(rf"({N})个多?月")]
    ages += [_numbers(each[1])[0] + SCHOOL_ENTRY_AGE - 1 for each in take(rf"(?:小学)?({N})年级")]
    ages = ages or [_SCHOOL_AGES[each[1]] for each in take(_AT_SCHOOL)]
    heads.ages = [age for age in ages if age < ADULT_AGE]
    for each in take(rf"({N})[个位名]?(?:大人|成年?人|大(?={N}个?小))"):
        heads.adults = _numbers(each[1])[0]
    # 孩子奶奶 and 室友她男朋友 are one person each.
    take(
        rf"(?:{CHILD})(?=[爸妈爷奶姥姑舅叔姨]|外[公婆]|小姨)|(?:{SOMEBODY.pattern})(?=(?:[他她的]|家的?)(?:{SOMEBODY.pattern}))"
    )
    counted = take(rf"(?<![我们])({N})(?:[个位名]?·?小?(?:{CHILD})|个?小(?![时学伙]))")
    heads.children = sum(_numbers(each[1])[0] for each in counted)
    kinds = {each[0] for each in take(CHILD)}
    if {"儿子", "女儿"} <= kinds or kinds & {"双胞胎", "龙凤胎"}:
        heads.children = heads.children or 2
    if heads.ages and not (kinds or counted):
        take("[我表堂][弟妹]|[表堂][哥姐](?![带和跟家的])")  # who is the child of that age
    heads.has_children = bool(kinds or heads.children)


def _count_family(take: _Take, heads: Heads) -> None:
    if couples := take(rf"({N})对[小老]?(?:{_COUPLE})"):
        heads.adults = 2 * _numbers(couples[-1][1])[0]
        heads.scene = FRIENDS if heads.adults > 2 else DATE
    elif take(_COUPLE):
        heads.adults, heads.scene = 2, DATE
    for each in take(rf"([和跟约叫喊请另][上了外]?|还有|我,?)?({N})[个位名](?:妈妈|爸爸|宝[妈爸]|家长)"):
        count = _numbers(each[2])[0]
        heads.others, heads.adults = (
            heads.others + count * bool(each[1]),
            heads.adults + count * (not each[1]),
        )
    if take(_PARTNER):
        heads.others, heads.scene = heads.others + (not heads.adults), DATE
    counted = sum(_numbers(each[1])[0] for each in take(rf"(?<![我们共])({N})[个位名](?:老人|长辈)"))
    if counted:
        take("老人|长辈")
    if relatives := counted + 2 * _pairs(take) + len({each[0][:2] for each in take(_RELATIVE)}):
        heads.others, heads.scene = heads.others + relatives, FAMILY
    if heads.others:
        take("[带陪请和跟]着?[他她]们?两个?人?")  # the 他俩 of 爸妈来了，带他俩吃饭


def _count_adults(take: _Take, heads: Heads, is_beside_me: bool) -> None:
    _count_family(take, heads)
    _count_friends(take, heads, is_beside_me)
    heads.others += sum(_numbers(each[1])[0] for each in take(rf"[请和跟陪叫约带]上?({N})[个位名]人?"))
    if re.match(",?[请和跟陪带]", heads.rest) and (guests := take(rf"[他她]们({N})[个位]人?")):
        heads.others = _numbers(guests[-1][1])[0]  # 请学生吃饭，他们五个人
    if mixed := take(rf"({N})个?[男女]生?"):
        heads.total = sum(_numbers(each[1])[0] for each in mixed)
    if family := take(rf"({N})口"):
        # 我姐一家三口加上我四个人 are four.
        counts = [family[-1], *take(rf"我一?共?({N})[个位]人")]
        heads.total, heads.scene = max(_numbers(each[1])[0] for each in counts), FAMILY
    elif totals := take(rf"({N})(?:[个位名人]|(?<!·一)$)|(?<=[我们咱共])({N})(?![点块起家])"):
        numbers = [_numbers(each[1] or each[2])[0] for each in totals]
        heads.total, heads.is_counted_twice = numbers[-1], len(set(numbers) - {1}) > 1
    if not heads.total and take("自己|自个|独自"):
        heads.total = 1
    if heads.total == 1 and take("带着?[他她](?!们)"):
        heads.has_children = True  # 就我自己带他
    if not (heads.total or heads.others or heads.has_children or heads.ages) and take(
        "[带陪和跟]着?[他她](?!们)"
    ):
        heads.others = 1


def _pairs(take: _Take) -> int:
    """二老 are the pair that was named, if one was."""
    found = {each[0] for each in take(_TWO_RELATIVES)}
    return len(found - {"二老"} or found)


def _count_friends(take: _Take, heads: Heads, is_beside_me: bool) -> None:
    """和两个同学 are three people, and 我们三个同学 are three too. The speaker is never one of the guests."""
    friends = take(
        rf"([和跟与带约请陪叫喊另][上着了]?我?的?)?(?:({N})(?:[个位名](?:[^,·人和跟与带约请陪叫喊加我{NUMERALS}]{{1,4}}?)??)?[好老小]?)?"
        rf"(?:({_GUEST})|{FRIEND})({AND_I})?"
    )
    is_a_list = len(friends) > 1 or bool(heads.others)
    for at, each in enumerate(friends):
        if any(each[0] in earlier[0] for earlier in friends[:at] if earlier[2] and not each[2]):
            continue  # 二十个学生，都是大学生
        count = _numbers(each[2])[0] if each[2] else 0
        are_guests = each[3] and not each.string.endswith("们", 0, each.start())
        if each[1] or are_guests or each[4] or is_a_list or is_beside_me:
            heads.others += count or is_a_list
        else:
            heads.total = count
        heads.some_friends = not (count or is_a_list)
        heads.scene = FAMILY if heads.scene == FAMILY else FRIENDS


def _numbers(words: str) -> list[int]:
    return [int(number(each) or 0) for each in re.findall(N, words)]
