"""What the skill asks, and what it says of itself."""

from collections.abc import Sequence
from datetime import time

from assistant.markdown import plain

INTRODUCTION = "我可以安排校园内外的半日游玩和聚餐，比如“周六下午带孩子玩半天”。"
UNAVAILABLE = "出游安排暂时用不了，这条消息没有产生任何预订或改动。请稍后再试。"
NO_PLAN = "现在没有正在安排的出游。告诉我什么时候、和谁去，我来安排。"
NO_VENUES = "学校还没有录入可预订的场所，暂时无法安排出游。"
NOTHING_FITS = "按现在的条件排不出行程。"
GIVEN_UP = "好，这次出游先不安排了，没有产生任何预订。"
PAST = "这个时间已经过了，或者剩下的时间太短。想改到什么时候？比如“明天下午”。"
UNCLEAR_DAY = "我没法确定是哪一天。请说具体的日子，比如“周六下午”。"
FIXED_ORDER = "一次出游固定是先玩再吃。想先吃的话，可以说“只吃饭”，订好后再安排一次游玩。"
UNDERSTOOD = "已记下这次出游的条件"
NEW_OUTING = "之前订好的行程保持不变，下面是新的安排。"
DRAFT_REPLACED = "刚才那份还没预订的安排先放在一边，出发地和饮食要求先沿用。"
TERMS = "预订不收钱，到场后自行支付。订好后可以更换某一站，也可以说“取消预订”，不产生费用。"
DOUBTS = {
    "party": "人数我没算准。连你在内一共几个人？比如“一共五个人”。下面先按我的理解排。",
    "budget": "预算我没听准，是多少？比如“人均 100”或“总共 400”。下面先不按刚才的数字排。",
}
_ASIDES = {
    "outing_terms": TERMS,
    "wait": "不急，安排先留着。现在还没有预订，也没有占名额。",
    "thanks": "好的，我们接着看这次的安排。",
    "no": "好，还没有预订。想改哪里？",
    "question": "这个问题我答不上来。",
    "unclear": "这句我没听明白，想怎么调整？",
    "unread": "这句我没听明白。",
}
_HINTS = {
    "no": "可以说“第一站换一个”“最后一站不要了”或“改到周日”。",
    "question": "安排没有变；想了解场所的套餐、评价和贴士，可以说“看详情”。",
    "unread": "安排没有变；想调整可以说“改到周日”“我们四个人”“人均 100”或“想看电影”。",
}
_HINTS["unclear"] = _HINTS["unread"]


def aside(kind: str, shows_a_stop: bool) -> str:
    return _ASIDES[kind] + _HINTS.get(kind, "") * shows_a_stop


def start(last: str) -> str:
    if last:
        return f"从哪里出发？还是上次的{plain(last)}吗？也可以说别的地点。"
    return "从哪里出发？说一个校门、楼名或房间号就行。"


def which_end(moment: time) -> str:
    return f"刚才说的 {moment:%H:%M} 是出发的时间，还是要在这之前结束？"


def ends_at(moment: time) -> list[str]:
    """The answers to `which_end`."""
    return [f"{moment:%H:%M}出发", f"{moment:%H:%M}前结束"]


def unused_time(moment: time) -> str:
    return f"刚才提到的 {moment:%H:%M} 我没有用上。要按它安排，可以说“{'”或“'.join(ends_at(moment))}”。"


def need_dropped(name: str) -> str:
    return f"好，不再按“{plain(name)}”安排。"


def needs_kept(names: Sequence[str]) -> str:
    return f"“{plain('、'.join(names))}”我先保留着。要去掉哪一项，请说出是什么，比如“海鲜不过敏了”。"


def unknown_start(words: str) -> str:
    return f"没有找到“{plain(words)}”。请换个说法，或者说一个附近的校门、楼名。"


def hidden_start(words: str) -> str:
    return f"“{plain(words)}”不在可导航范围，请换一个出发地。"


def unmapped_start(name: str) -> str:
    return f"{plain(name)}暂未纳入室内导航，算不出步行时间。请说一个附近的地点。"


def which_start(words: str, names: Sequence[str], total: int) -> str:
    if total == 1:
        return f"是从{plain(names[0])}出发吗？"
    more = f"\n\n另有 {total - len(names)} 处，可以加上楼名再说一次。" if total > len(names) else ""
    lines = "\n".join(f"{number}. {plain(name)}" for number, name in enumerate(names, 1))
    return f"“{plain(words)}”有 {total} 处，从哪一处出发？\n\n{lines}{more}"


def alike_start(words: str, names: Sequence[str]) -> str:
    return f"没有找到“{plain(words)}”。是从{'还是'.join(map(plain, names))}出发{'吗' * (len(names) == 1)}？"


def which_place(words: str, names: Sequence[str]) -> str:
    return f"“{plain(words)}”是指{'还是'.join(map(plain, names))}？请用全名再问一次。"


def from_there(name: str) -> str:
    return f"从{name}出发"


def located(words: str, count: int) -> str:
    return f"查找出发地“{words}”：{count} 处"


def searched(segment: str, count: int) -> str:
    return f"查找{segment}的去处：{count} 个候选"
