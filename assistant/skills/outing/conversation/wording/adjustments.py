"""What stood in the way, and what was done about it."""

from collections.abc import Sequence

from assistant.markdown import plain
from assistant.skills.outing.conversation.wording.stops import name_of
from assistant.skills.outing.conversation.wording.terms import yuan
from assistant.skills.outing.planning.results import (
    Adjustment,
    Dropped,
    Fault,
    Moved,
    Obstacle,
    RankedDown,
    Replaced,
    SceneRelaxed,
    Shortage,
)
from assistant.skills.outing.planning.rules import shortage_at
from assistant.skills.outing.planning.values import SCENES, SEGMENTS, Venue

MOST_FAULTS = 2
MODEL_FAILED = "智能理解暂时不可用，这一步已改用规则处理。"
MODEL_STRAYED = "模型推荐的去处不在候选之列", "已改按路程、评分和合适程度挑选"
LOOSEN = "可以换个时间或出发地、提高预算，或者放宽要求，我再找找。"
_FAULTS: dict[Fault, str] = {
    "no_venue": "没有可预订的场所",
    "rejected": "合适的都已经换掉了",
    "unwanted_segment": "这个环节不再安排",
    "age": "年龄不合适",
    "diet": "满足不了饮食要求",
    "party": "人数不合适",
    "avoided": "属于说过不想要的",
    "budget": "超出预算",
    "window": "时间排不下",
    "hours": "不在营业时间",
    "no_way": "没有能走的路线",
    "no_room": "已经订满",
    "clash": "和已有的预订冲突",
    "later_stops": "会挤掉其他环节",
    "passed": "时间已经过了",
}


def faults(found: Sequence[Fault]) -> str:
    return "、".join(_FAULTS.get(fault, "不符合条件") for fault in found[:MOST_FAULTS])


def obstacle(found: Obstacle) -> str:
    needed = f"，总预算至少要 {yuan(found.budget_needed)}" if found.budget_needed else ""
    return faults(found.faults) + needed


def shortage(kind: Shortage, queue_minutes: int) -> str:
    wait = f"要排队约 {queue_minutes} 分钟"
    if kind == "no_table":
        return "没有空桌了" + f"，{wait}" * bool(queue_minutes)
    return wait if kind == "long_wait" else "已经售罄或余票不够"


def told(change: Adjustment) -> tuple[str, str, str]:
    """The event's `reason`, the trouble and the remedy."""
    if isinstance(change, RankedDown):
        trouble = f"本想推荐{name_of(change.venue)}，但它{shortage(change.shortage, change.queue_minutes)}"
        return _reason(change.shortage), trouble, f"已改为推荐{name_of(change.instead)}"
    if isinstance(change, Replaced):
        trouble = name_of(change.old.venue) + shortage(change.shortage, change.queue_minutes)
        return (
            _reason(change.shortage),
            trouble,
            f"已改订 {change.new.starts_at:%H:%M} 的{name_of(change.new.venue)}",
        )
    if isinstance(change, Moved):
        remedy = f"已顺延 {change.minutes} 分钟，改到 {change.stop.starts_at:%H:%M}"
        return "conflict", f"{name_of(change.stop.venue)}和已有的预订时间冲突", remedy
    segment = SEGMENTS[change.segment]
    if isinstance(change, SceneRelaxed):
        return "no_candidate", f"{segment}环节没有排得下的{SCENES[change.scene]}类去处", "已放宽场景来找"
    return "no_candidate", f"{segment}环节找不到合适的去处（{obstacle(change.obstacle)}）", "已跳过这个环节"


def dropped(gone: Dropped) -> str:
    return f"之前选的{name_of(gone.stop.venue)}不合适了（{faults(gone.faults)}），已从行程里去掉。"


def in_reply(trouble: str, remedy: str) -> str:
    return f"> {trouble}，{remedy}。"


def _reason(kind: Shortage) -> str:
    return "sold_out" if kind == "sold_out" else "no_table"


def filled_up(venue: Venue) -> tuple[str, str, str]:
    kind = shortage_at(venue)
    return _reason(kind), f"{name_of(venue)}刚刚订满了", "已把它从行程里去掉，重新挑选"


def unmet(word: str, found: Sequence[Fault]) -> str:
    return f"想要的“{plain(word)}”这次排不了：{faults(found)}。"
