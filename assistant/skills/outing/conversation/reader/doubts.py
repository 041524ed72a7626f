"""Tells when the words for who goes hold more than the count took in, so that the number is asked for."""

import re

from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.conversation.reader.heads import CHILD, Heads, N

# 一共六个 and 加我四个 settle it, however the rest was counted.
_IN_ALL = re.compile(rf"(?:共|总计|合计|[加连算含]上?我)是?有?{N}")
# 各带一个娃, 每家两大一小, 都带对象 and 比他大三岁 call for arithmetic.
_ARITHMETIC = re.compile(
    rf"(?:各自?|每[家户]|每个?人)[再都]?(?:带|{N}[个大])|[们两]都带|比.{{1,3}}[大小]{N}岁"
)
# 九个人加一个老师, 和老婆还有一对夫妻 and 孩子的两个同学 add one group to another.
_TWO_GROUPS = re.compile(
    rf"{N}(?:个人|口),?(?:再?加上?|还有|外加)(?!我(?![弟妹哥姐爸妈]))|(?:还有|[加和跟另])上?{N}对|(?:{CHILD})(?:的{N}个|[和跟][他她]的?同学)"
)
_CORRECTS = re.compile("[不错改变算哦剩]|现在|其实")
_NICKNAME = "[和跟、,]?[小老][王李张刘陈杨黄赵吴徐胡朱林何郭马罗]"
_NICKNAMES = re.compile(f"(?:·|{_NICKNAME}){_NICKNAME}")
_UNREAD_COUNT = re.compile("十几(?:[个位号]?人|[个位](?![小钟]))|十[来多]?[个号]人")


def is_party_in_doubt(text: str, words: str, heads: Heads, wish: Wish) -> bool:
    """`words` are those of the message that speak of the party."""
    if _IN_ALL.search(text) and wish.people:
        return False
    if words and (_ARITHMETIC.search(text) or _TWO_GROUPS.search(words)):
        return True
    if heads.is_counted_twice and not _CORRECTS.search(text):
        return True
    if wish.people or heads.adults or wish.more_people or wish.more_children:
        return 0 < heads.total < heads.others
    is_alone_in_company = heads.total == 1 and heads.others and not heads.has_children
    is_uncounted = not (heads.others or heads.children) and _UNREAD_COUNT.search(text)
    return bool(is_alone_in_company or is_uncounted or _NICKNAMES.search(heads.rest))
