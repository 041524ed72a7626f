"""The state of the conversation, as a model is told it."""

from assistant.skills.travel.conversation.wording.pieces import TITLES, VERBS
from assistant.skills.travel.reader import Situation


def briefing(situation: Situation) -> str:
    facts = []
    if draft := situation.draft:
        known = "，".join(
            f"{title} {value}" for name, title in TITLES.items() if (value := getattr(draft, name))
        )
        facts.append(
            f"{'正在修改一张差旅单' if situation.is_changing else '正在填写申请'}：{known or '还是空的'}"
        )
    if situation.asked:
        facts.append("刚问过" + "、".join(TITLES[name] for name in situation.asked))
    if situation.awaits:
        facts.append(f"问过用户是否{VERBS[situation.awaits]}")
    facts += ["在等用户选一张差旅单"] * situation.is_choosing
    return "；".join(facts) or "没有进行中的事项"
