"""Yes, no and ordinals, for every skill.

Nothing is written on the learned reader's word. A yes is judged by a list of what a yes may hold, so that any
other word spoils it, and the question is asked again.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from assistant.language.english.marking import english_position
from assistant.language.text import NUMBER, simplified, value

Deed = Literal["accept", "submit", "modify", "cancel", "refund", "book"]
"""What was asked about. `accept` writes nothing, and `refund` cancels a trip's tickets or hotel."""

LAST = -1
LONGEST_ANSWER = 60

CONDITION = re.compile("的话|要是|如果|万一")
"""What is said on one, as in 下雨的话就不去了, gives nothing up."""

_ANY_TICKET = "(?<![机车铁发])票"
BOOKING_KINDS = {
    "FLIGHT": f"机票|航班|飞机|机(?=酒)|{_ANY_TICKET}",
    "TRAIN": f"火车|高铁|动车|车票|{_ANY_TICKET}",
    "HOTEL": "酒店|宾馆|住宿|房间|的房|(?<=退)房|(?<=机)酒",
}
_KIND = f"(?:{'|'.join(BOOKING_KINDS.values())})票?"
# One run, as in 机票和酒店. 机票要，酒店退 has two, and says something else of each.
_RUN_OF_KINDS = re.compile(rf"{_KIND}(?:(?:[和跟与及、, ]|还有)?{_KIND})*")

_YES = (
    r"没(?:有|啥|什么)?(?:问题|毛病|意见)|没错|没得问题|无误|确认|确定|同意|接受|可以|不错|满意|靠谱|完美|正确|当然"
    r"|没(?:有|啥|什么)?[要需]要?改的|可不就是它?嘛|必须的|阔以|彳亍|欧了|欧克|dui|bingo"
    r"|木问题|就酱|^[整搞][吧起]$|^朕?准了$|好得$|没(?:有|啥|什么)不对|挑不出毛病|跟我想的一样"
    r"|甚好|要得嘛|得行|使得|^包的$|^准奏$|正是如此|如此便好|是这么回事|very well|lgtm"
    r"|没有?异议|错不了|不反对|走起|冇问题|准确|属实|合适|照办|照此办理|^得[啊啦]$|妥当?|要得|要的|得嘞"
    # Dialects. 我对着呢 is still checking.
    r"|^(?:[系啱]啊)+$|^昂$|^[系昂](?=,)|^得嘅$|冇错|没得错|^对着呢|蛮好|就是?恁个"
    # That it was understood. Without 就, 是这么个情况 opens an explanation.
    r"|(?<![^, ])(?:是这意思|就是这么个情况|你没听错|一点儿?不差)$"
    # 你好, 行程 and 成都 only hold a yes.
    r"|(?<![你您师家])(?:好|行(?!程))|对头?|(?<![你您我])正?是|[嗯恩]|(?<![这那])中|成(?!都)"
    r"|(?:日期|时间|地点|事由|起止){2,4}(?:都|均|全)(?:对|无误|没错)|[与跟和]通知一致"
    r"|(?<![^, ])[可准](?=$|,)|就这样办?|就这么[办定着]?|就[按照]这[个样]来?"
    r"|(?:sounds|looks) (?:good|right)|go ahead|works for me|that matches|alright|correct|^k$"
    r"|yup|exactly|absolutely|of course|that['’]?s (?:right|correct|it|the one)"
    r"|okay|okk?|yes|yeah|yep|ya|sure|confirm|y|👌|👍"
)
_INSISTS = r"(?:仍然?|依然|还是|坚持|照样|照常|强制)要?"
_HANDS_IN = (
    r"[提题]交|继续|[上呈]报|(?<=同意)报送|(?<=,请)报$|送审批?|走流程|[交提报发]吧|[交提]嘛|[交报递提呈]上[去切]|发起吧|发出去|^(?:交了){2}$"
    r"|(?<=帮我)[交提]了$|(?<=你)[交提](?=就行)|(?:(?<=没问题)|(?<=不用改了))交$|(?<=这[么样个])[交报提]"
    r"|(?:(?<![^, ])[交提]|[快照]交|(?<=照样|直接|赶紧|可以)[交提])了?$|submit|send it"
    # Only after a yes: by itself, 交了吧 may ask whether it was done.
    r"|(?<=[错对好行的],)交(?:啦|了吧)$|(?<=它了,)报$|(?<=可以)送出|^交得啦$"
    rf"|{_INSISTS}去"
)
# The words that ask for a deed themselves, and those that may stand beside them.
_ASKS_FOR: dict[Deed, str] = {
    "accept": r"就是?(?:它|[这那][个间家里儿]|这$)",
    "submit": rf"{_HANDS_IN}|申请吧",
    "modify": rf"{_HANDS_IN}|(?:仍然?|坚持|照样)要?修?改|修?改吧",
    "cancel": r"取消|撤销|撤回|作废|撤|退订|退|删吧|(?<=[嗯对好的],)销了$|cancel",
    "refund": r"取消|退订|退票|退|要|需要",
    "book": r"一[键件](?:执行|预[订定约]|下单)|执行|下单|预[订定约]|[订定](?:下来|下|上)|订|提交"
    r"|(?<=帮我)约上吧?$|定(?=吧)|(?:(?<=那就)|(?<=帮我))定",
}
_OBJECTS: dict[Deed, str] = {
    "accept": r"[这那][间家里儿]|地方|此处|这一处|想?说的|(?<=[, ])带我去$"
    # Whose word it is.
    r"|(?:[他她]|孩子|我[爸妈])[说讲]的?(?=就?是)|(?:通知|工单|单子|邀请函)上(?=就是)",
    "submit": r"申请|审批|差旅单|单子|出差|行程|(?:不用再?|不需要|无需|不)(?:修?改|调整)|也(?=提交)",
    "modify": r"申请|重新|审批|差旅单|单子|出差|行程|修改|变更|更改|改",
    "cancel": r"申请|审批|差旅单|单子|出差|行程|出游|预[订定约]|要|不去了|(?<=这)单|真?去不成了"
    # Why it goes. 去不了就取消 is a condition, and 好，不要了 may take the request back.
    r"|(?<=[是对嗯的],)(?:[他她]们?|我老[婆公]|家里人?)[也都][说让](?=退|取消)"
    r"|反正也?去不了|真去不了$|留着也没用|没辙|下[回次]再[约报]$|(?:(?<=^确定)|(?<=^[是对])|(?<=^[是对],))不要了",
    "refund": r"预[订定]|一起|一并|一块儿?|也",
    "book": r"按照?|照|方案|行程|计划|安排得?|开始|一下|再|一次|重新|要|办|来|出游|这[份么]|^冲+"
    # A clause of its own, unlike the condition in 他们都同意了再订.
    r"|^(?:大家|[他她]们|家里人?)都?(?:同意|说(?:可以|好|行)|没意见|没问题)了?[,。! ]+(?![ 再就才])",
}
_ACCEPTS_CONFLICT = re.compile(
    r"(?:知道|知晓|晓得|了解|清楚|明白|接受|忽略|无视|不管|不用管)了?(?:这个|存在|会?有|行程|时间)*冲突"
    r"|有?冲突(?:我|也|已经?)*(?:知道|知晓|晓得|了解|清楚|明白|没关系|没事|不要紧|没问题|无所谓|不用?管)|有冲突也"
)
_AROUND = (
    rf"{_ACCEPTS_CONFLICT.pattern}|{_INSISTS}|知道|知晓|清楚|明白|了解|没关系|没事|不要紧"
    r"|谢谢|多谢|麻烦|辛苦|[帮给]我们?|帮忙|请|我(?:们|看(?![过着起]))?|你|您|那[么个]?|就|直接|现在|马上|立即|赶紧|尽快|[按照]原?计划|这[下回]|核对[过完]?|核过了"
    r"|看[过着]|[看听]起来|想了想|看了|不用再(?:问|确认)了?|不用改|不留了|可惜了|真(?=没)|觉得|信息|内容|以上|上面|这[个些样趟张次份]?|它们?|全部?|都|已经?|再次|二次|真的|掉|把|挺|非常"
    r"|老师|(?<=请)予|即可|(?<=已)阅|有劳|劳驾|烦请|完全|一点(?=没)|敢情|听[你您]的|依[你您]|逐项|听着|说得|想好了|没办法|没别的|不后悔"
    r"|(?<=[退对行好了切])嘛(?<!好了嘛|行了嘛|对了嘛)|(?<=[的以])[呢噻]|大家都|(?<=[, ])办吧|检查过"
    r"|快点|麻溜的|还等啥|问过(?:领导)?了(?=,)|(?<=看了)一遍|(?<=我这)边|\b(?:u[hm]|it|please)\b"
    r"|(?<=[错事])儿|(?<=嗯)[哪呐]|(?<=这个)意思|(?<=你)[弄办]吧"
    r"|(?<=[交消退])一下|(?<=[认定])要|[的了吧叭啊呀哈哦噢喔啦嘞呗滴哒咯喽耶哎呃额很]|[\s,.!~、。;:-]"
)
_AGREES = {
    deed: re.compile(rf"(?P<core>{_YES}|{asks})|{_OBJECTS[deed]}|{_AROUND}")
    for deed, asks in _ASKS_FOR.items()
}
# 对了 opens another subject, 好了 ends one, 我的预订 is a noun, and 我确认一下 goes to check.
_DOUBT = re.compile(
    r"^对了\W*(?:那个)?$|^[啊嗯呃昂系, ]+那个\W*$|^好了$|[对是]吧|还是修?改|[好行][的,吧]*修?改$"
    r"|(?<![好是行])的(?:出游)?预[订定约]|订的|确[认定]一?下|要是"
)
_REFUSES = re.compile(
    r"(?P<core>(?:暂时|暂|先|现在)?(?:不[要用想必]?|别)(?:急着)?"
    r"(?:提交|确认|确定|同意|取消|撤[销回]?|修改|改|退|交|预?订|是|对|行|好|可以|急|着急|动)?|否"
    r"|nope|nah|not yet|no(?:,? thanks)?|等一?[等下会]儿?|稍等"
    r"|[再让]我?再?(?:想一?想|想一下|考虑一?下|考虑考虑|看看)|再说|保留|留着|先放着|有问题|有误|错了|保持原样)"
    r"|好的|谢谢|算了|还是|预[订定]|[嗯哦那我还先了吧啊呢的。.!,\s]"
)
_EXCHANGES = re.compile(r"[换改]了?吧?[。.!]*$")
_POINTS_AT_THE_OFFER = re.compile("(?<![就按照])(?:[这那]个|它)[^,。 ]*$")
_NO_CHANGE = re.compile(r"那?就?不[用想]?(?:修?改|调整)了?[吧。.!]*")
# A message with any other character is no answer, which spares most messages the long patterns.
_CHARACTERS = frozenset(
    "".join(it.pattern for it in (*_AGREES.values(), _RUN_OF_KINDS, _REFUSES, _EXCHANGES, _NO_CHANGE))
)
# A message that is only 2 or 选 2 号, or one that holds 第二, 最后 or 头一个.
_POSITION = re.compile(
    rf"^[\s那就我要选择去是看(#]*(?P<bare>{NUMBER})\s*[个条张项间家号]?[\s吧啊呀的了。.!)]*$|第\s*(?P<ordinal>{NUMBER})(?![天日])"
    r"|(?P<last>最后|最?下面那|后者|后一个|后面那)|(?P<middle>中间)|头一?[个家张条]|最?上面那|前者|前一个|前面那"
)


@dataclass(frozen=True, slots=True)
class Consent:
    """What a message, taken as a whole, agrees to. 取消 is a yes to cancelling and none to submitting."""

    agrees_to: frozenset[Deed] = frozenset()
    asks_for: frozenset[Deed] = frozenset()
    """Those that it names itself, as 一键执行 does and 好的 does not."""
    accepts_conflict: bool = False
    booking_kinds: frozenset[str] = frozenset()
    """Those that a yes to a refund names."""
    wants_no_change: bool = False
    """不改了, which gives up a change to an order and keeps a new application as it is."""
    refuses: bool = False
    """A no or a not yet, with nothing else."""
    says_to_exchange: bool = False
    """好的，换吧, which agrees only to exchanging a booked stop. 换吧 alone may ask for yet another."""
    names_the_plan: bool = False
    """一键执行 and 按这个方案订, which unlike 订吧 cannot be about a trip's hotel."""

    def allows(self, deed: Deed, booking_kinds: Collection[str] = ()) -> bool:
        """A yes may name all the kinds of booking that were asked about, but not only some."""
        return deed in self.agrees_to and (not self.booking_kinds or self.booking_kinds >= {*booking_kinds})


NO_CONSENT = Consent()


def consent_in(text: str) -> Consent:
    plain = simplified(text).strip()
    if len(plain) > LONGEST_ANSWER or not _CHARACTERS.issuperset(plain):
        return NO_CONSENT
    run = _RUN_OF_KINDS.search(plain) if re.search("退|取消", plain) else None
    answers: dict[Deed, str] = (
        {"refund": plain.replace(run[0], "", 1)} if run else dict.fromkeys(_AGREES, plain)
    )
    is_doubted = _DOUBT.search(plain)
    deeds = [deed for deed, words in answers.items() if not is_doubted and _holds_only(_AGREES[deed], words)]
    return Consent(
        frozenset(deeds),
        frozenset(deed for deed in deeds if re.search(_ASKS_FOR[deed], plain)),
        accepts_conflict=bool(deeds and _ACCEPTS_CONFLICT.search(plain)),
        booking_kinds=frozenset(kinds_in(run[0]) if run else ()),
        wants_no_change=bool(_NO_CHANGE.fullmatch(plain)),
        refuses=_holds_only(_REFUSES, plain),
        says_to_exchange=bool((deed := _EXCHANGES.search(plain)) and _is_only_a_yes(plain[: deed.start()])),
        names_the_plan="book" in deeds and bool(re.search("一[键件]|执行|方案|出游", plain)),
    )


def _is_only_a_yes(words: str) -> bool:
    """好的，再给我 and 好，这个 agree to booking, but before 换 or 改 they ask for something else."""
    return not _POINTS_AT_THE_OFFER.search(words) and {"book", "accept"} <= consent_in(words).agrees_to


def kinds_in(words: str) -> list[str]:
    return [kind for kind, names in BOOKING_KINDS.items() if re.search(names, words)]


def position_in(words: str) -> int | None:
    """The item of a list that the words pick, from 1, or `LAST`. Of several, the one said last."""
    found = next(reversed(list(_POSITION.finditer(simplified(words)))), None)
    if not found:
        return english_position(words, LAST)
    if numeral := found["bare"] or found["ordinal"]:
        return value(numeral)
    return LAST if found["last"] else 2 if found["middle"] else 1


def _holds_only(pieces: re.Pattern[str], text: str) -> bool:
    """Whether the text is made of these pieces alone, and one of them is a `core`."""
    at, has_core = 0, False
    while at < len(text):
        if not (piece := pieces.match(text, at)):
            return False
        at, has_core = piece.end(), has_core or bool(piece["core"])
    return has_core
