"""Whether a message is a yes. It is judged by a list of what a yes may hold, so any other word spoils it."""

import re
from collections.abc import Collection
from typing import Literal

from assistant.language.text import simplified
from assistant.skills.travel.reader.vocabulary import KINDS

Act = Literal["submit", "modify", "cancel", "cancel_bookings"]

_YES = (
    r"没(?:有|啥|什么)?问题|没错|没毛病|无误|没意见|确认|确定|同意|可以|好的?|行(?!程)|对的?|是的?|正确|嗯"
    r"|就这样|就这么[办定]?|就按这个|就按这样|继续|当然|要的|妥|成|^[可中准]$|得嘞|没得问题|okay|ok|yes|yeah|yep|sure|confirm|y|👌|👍"
)
_DEEDS: dict[Act, str] = {
    "submit": r"提交|(?:申请|交|提)吧|[交报]上去|(?<![^, ])交了?$|submit",
    "modify": r"提交|(?:仍然?|坚持|照样)要?修?改|修?改吧",
    "cancel": r"取消|撤销|撤回|作废|撤",
    "cancel_bookings": r"取消|退订|退票|退|要|需要",
}
_OBJECTS: dict[Act, str] = {
    "submit": r"申请|审批|差旅单|出差|行程|(?:不用再?|不需要|无需|不)(?:修?改|调整)",
    "modify": r"申请|重新|审批|差旅单|出差|行程|修改|变更|更改|改",
    "cancel": r"申请|审批|差旅单|出差|行程|要",
    "cancel_bookings": r"预[订定]|一起|一并|也",
}
_INSISTS = r"仍然?|依然|还是|坚持|照样|照常|强制"
_ACCEPTS_CONFLICT = (
    r"(?:知道|知晓|了解|清楚|明白|接受|忽略|无视|不管|不用管)了?(?:这个|存在|会?有|行程|时间)*冲突"
    r"|有?冲突(?:我|也|已经?)*(?:知道|知晓|了解|清楚|没关系|没事|不要紧|没问题|无所谓|不用?管)|有冲突也"
)
_AROUND = (
    rf"(?:{_INSISTS})要?|知道|知晓|清楚|明白|了解|没关系|没事|不要紧|谢谢|多谢|麻烦|辛苦|帮我|给我|帮忙|请|我|你|您|那么?|就"
    r"|直接|现在|马上|立即|赶紧|尽快|[按照]原?计划|这[下回]|核对过?|看[过着]|看起来|信息|内容|以上|上面|这[个些样趟张次]?|它们?|全部?|都|已经?|再次|二次|真的|(?<=[交消退])一下|(?<=[认定])要|掉|把"
    r"|[的了吧啊呀哈哦噢啦嘞呗滴哒很]|[\s,.!~、。;:]"
)
# 对了 opens another subject, and 好了 ends one.
_DOUBT = re.compile(r"^对了$|^好了$|[对是]吧|还是修?改|[好行][的,吧]*修?改$")
_PIECES = {
    act: re.compile(rf"{_ACCEPTS_CONFLICT}|(?P<core>{_YES}|{deed})|{_OBJECTS[act]}|{_AROUND}")
    for act, deed in _DEEDS.items()
}
_OWN_CONSENT = re.compile(_ACCEPTS_CONFLICT)
_ONLY_INSISTS = re.compile(r"^(?:我|那)?(?:仍然?|依然|还是|坚持|照样|照常)要?去[吧的]?$")

_NO = re.compile(
    r"(?P<core>(?:暂时|暂|先|现在)?(?:不[要用想必]?|别)(?:急着)?"
    r"(?:提交|确认|确定|同意|取消|撤[销回]?|修改|改|退|交|是|对|行|好|可以|急|着急|动)?|否|no|等一?[等下会]儿?|稍等"
    r"|[再让]我?再?(?:想一?想|想一下|考虑一?下|考虑考虑|看看)|再说|保留|留着|先放着|有问题|有误|错了|保持原样)"
    r"|好的|谢谢|算了|还是|预[订定]|[嗯哦那我还先了吧啊呢的。.!,\s]"
)
_DROP = re.compile(
    r"算了|不去了|不去出差了|不出差了|不[用想]?(?:申请|办|填|提|提交|弄|改|要)了|放弃|作罢|草稿.{0,2}(?:删|清|取消|不要)"
    r"|(?:删|清|取消|不要).{0,4}草稿|清空|重新(?:来|填|开始)|重来|退出"
)
_GOES_ON = re.compile(r"(?<![不别])(?:继续|直接|照常|仍然)|[交报]吧")
_HESITATES = re.compile(
    r"[不别没等吗么呢?]|但|可是|先(?![交提报])|再|应该|大概|也许|可能|好像|随便|如果|要是|的话|想|考虑|商量|问"
)
_KIND = f"(?:{'|'.join(KINDS.values())})票?"
_KINDS = re.compile(rf"{_KIND}(?:(?:[和跟与及、, ]|还有)?{_KIND})*")
LONGEST_ANSWER = 60


def _tidy(text: str) -> str:
    return simplified(text).strip()


def is_yes(text: str, act: Act, kinds: Collection[str] = ()) -> bool:
    """「取消」 is a yes to cancelling and a no to submitting, so it depends on what was asked.

    `kinds` are those of the bookings asked about. A yes may name all of them, but not only some.
    """
    rest = _tidy(text)
    if (named := _KINDS.search(rest)) and re.search("退|取消", rest):
        if not kinds or not all(re.search(KINDS[kind], named[0]) for kind in kinds):
            return False
        rest = rest.replace(named[0], "", 1)
    if len(rest) > LONGEST_ANSWER or _DOUBT.search(rest):
        return False
    if act in ("submit", "modify") and _ONLY_INSISTS.match(rest):
        return True
    return _is_only(_PIECES[act], rest)


def leans_to_yes(text: str, act: Act) -> bool:
    """It asks for the deed among other words. That is no yes, but a reason to ask again."""
    rest = re.sub("没事|没关系|不要紧|没.{0,2}问题|不用?[改管]", "", _tidy(text))
    deed = "取消|撤|退" if act.startswith("cancel") else "提交|[交报][这吧上了]|冲突"
    return bool(re.search(f"{deed}|确[认定]", rest)) and not _HESITATES.search(rest)


def accepts_conflict(text: str) -> bool:
    """Whether a yes speaks of the conflict itself."""
    return bool(_OWN_CONSENT.search(_tidy(text)))


def wants_no_change(text: str) -> bool:
    """Said of a new application, 不改了 keeps it as it is."""
    return bool(re.fullmatch(r"那?就?不[用想]?(?:修?改|调整)了?[吧。.!]*", _tidy(text)))


def is_no(text: str) -> bool:
    """A no or a not yet, with nothing else."""
    return _is_only(_NO, _tidy(text))


def _is_only(pieces: re.Pattern[str], text: str) -> bool:
    """Whether the text is made of these pieces alone, and one of them is a `core`."""
    at, has_core = 0, False
    while at < len(text):
        if not (piece := pieces.match(text, at)):
            return False
        at, has_core = piece.end(), has_core or bool(piece["core"])
    return has_core


def drops(text: str) -> bool:
    return bool(_DROP.search(_tidy(text))) and not _GOES_ON.search(_tidy(text))
