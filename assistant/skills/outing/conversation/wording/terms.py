"""The constraints as they were understood, and the defaults among them."""

from datetime import datetime
from decimal import Decimal

from assistant.dates import spelled
from assistant.markdown import plain
from assistant.skills.outing.conversation.state.request import Request
from assistant.skills.outing.planning.values import DIETS, FAMILY, SCENES, SEGMENTS, Constraints
from navigation.routing.instructions.wording import spaced


def yuan(amount: Decimal) -> str:
    return f"{amount:.2f}".rstrip("0").rstrip(".") + " 元"


def hours(start: datetime, end: datetime) -> str:
    return f"{start:%H:%M}–{'次日 ' * (end.date() > start.date())}{end:%H:%M}".replace("次日 00:00", "24:00")


def listed(words: frozenset[str] | tuple[str, ...] | list[str]) -> str:
    return "、".join(map(plain, sorted(words)))


def party(constraints: Constraints) -> str:
    if not constraints.child_ages:
        return f"{constraints.party} 人"
    ages = "、".join(map(str, constraints.child_ages))
    return f"{constraints.adults} 大 {len(constraints.child_ages)} 小（{ages} 岁）"


def facts(constraints: Constraints, now: datetime, unchecked: list[str]) -> dict[str, str]:
    """Leaves out the avoided words that are only part of a need that could not be checked."""
    avoided = [word for word in constraints.avoided if not any(word in need for need in unchecked)]
    start, each, total = constraints.starts_at, constraints.budget_each, constraints.budget_total
    is_of_adults = constraints.scene == FAMILY and not constraints.child_ages
    said = {
        "time": f"{spelled(start.date(), now.date())}{hours(start, constraints.ends_at)}",
        "start": spaced(spaced("从", plain(constraints.start_name)), "出发"),
        "party": party(constraints),
        "scene": "家人" if is_of_adults else SCENES.get(constraints.scene, ""),
        "each": "" if each is None else f"人均 {yuan(each)}以内",
        "total": "" if total is None else f"总共 {yuan(total)}以内",
        **{diet: DIETS[diet] for diet in sorted(constraints.diets)},
        **{f"wanted {word}": f"想要{plain(word)}" for word in sorted(constraints.wanted)},
        **{f"avoided {word}": f"不要{plain(word)}" for word in sorted(avoided)},
        "meal": f"尽量 {constraints.meal_at:%H:%M} 吃饭" if constraints.meal_at else "",
        "steps": "走无障碍路线" if constraints.step_free else "",
        "only": f"只安排{SEGMENTS[constraints.segments[0]]}" if len(constraints.segments) == 1 else "",
    }
    return {name: words for name, words in said.items() if words}


def summary(now: dict[str, str], before: dict[str, str] | None = None) -> str:
    """Marks what has changed since `before`, and names what no longer holds."""
    before = before or now
    marked = (
        words if before.get(name) == words else f"**{words}**（{'已改' if name in before else '新增'}）"
        for name, words in now.items()
    )
    gone = "、".join(words for name, words in before.items() if name not in now)
    return f"按这些条件安排：{'，'.join(marked)}。" + f"已去掉：{gone}。" * bool(gone)


def defaults(request: Request, constraints: Constraints) -> list[str]:
    who, when = request.party, request.when
    taken = {
        "出发时间": not when.is_timed or when.is_first_assumed,
        "结束时间": not (when.last or when.minutes or (when.part and not when.first)),
        "大人的人数" if constraints.child_ages else "人数": not (who.people or who.adults),
        "孩子的年龄": len(who.ages) < len(constraints.child_ages),
    }
    return [name for name, is_taken in taken.items() if is_taken]


def defaults_taken(names: list[str]) -> str:
    return f"{'、'.join(names)}是我先假定的，不对请直接告诉我。"


def unmatched(words: list[str]) -> str:
    return f"没有找到和“{listed(words)}”相关的去处，先按其他条件推荐。"


def left_out(words: list[str]) -> str:
    return f"想要的“{listed(words)}”不在这份行程里。" if words else ""
