"""The state of the conversation, as a model is told it."""

from assistant.skill_protocol import Turn
from assistant.skills.travel.conversation.state.memory import Memory
from assistant.skills.travel.conversation.wording.pieces import TITLES, VERBS


def briefing(memory: Memory, turn: Turn) -> str:
    facts = [f"在谈差旅单 {memory.focus}"] if memory.focus else []
    if draft := memory.work:
        known = "，".join(
            f"{title} {value}" for name, title in TITLES.items() if (value := getattr(draft, name))
        )
        facts.append(f"{'正在修改它' if memory.change else '正在填写申请'}：{known or '还是空的'}")
    if memory.asked:
        facts.append("刚问过" + "、".join(TITLES[name] for name in memory.asked))
    if memory.question and (act := memory.act(turn)):
        facts.append(f"问过用户是否{VERBS[act]}")
    facts += ["在等用户选一张差旅单"] * bool(memory.postponed)
    return "；".join(facts) or "没有进行中的事项"
