"""The answer to a message that no skill takes: a question that fits the conversation, and replies to tap."""

from assistant.markdown import plain
from assistant.message import Message
from assistant.skill_protocol import Answer

_A_TRIP = ("继续填写差旅单", "不申请了")
# By the state of the skill that spoke last. See language/corpus/labels.toml.
_QUESTIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    "nav_asked_start": ("从哪里出发？说楼名或房间号就行。", ("服务台电话",)),
    "nav_asked_destination": ("要去哪里？说楼名或房间号就行。", ("最近的厕所", "服务台电话")),
    "nav_options": ("是上面列出的哪一个？", ("第一个", "都不是")),
    "nav_route": ("还想去哪里？", ("最近的厕所", "服务台电话")),
    "trip_asked_start": ("这次出差从哪个城市出发？", _A_TRIP),
    "trip_asked_destination": ("这次出差去哪个城市？", _A_TRIP),
    "trip_asked_dates": ("这次出差哪天出发？", _A_TRIP),
    "trip_asked_return": ("这次出差哪天返回？", _A_TRIP),
    "trip_asked_purpose": ("这次出差的事由是什么？", _A_TRIP),
    "trip_summary": ("差旅单还没有提交，要再核对一遍吗？", _A_TRIP),
    "trip_confirm_cancel": ("差旅单和预订都没有变动，还要办什么？", ("我的差旅单",)),
    "trip_options": ("要看上面哪一张差旅单？", ("第一个", "我的差旅单")),
    "trip_order": ("这张差旅单还要办什么？", ("批了吗", "我的差旅单")),
    "outing_booked": ("已订的出游没有变动，还要办什么？", ("我订了什么",)),
    "outing_confirm_cancel": ("什么都没有取消，还要办什么？", ("我订了什么",)),
}


def off_topic(message: Message) -> tuple[Answer, list[str]]:
    """With the replies to offer, since its `state` is always empty."""
    question, replies = _QUESTIONS.get(message.state, ("", ()))
    if question:
        return Answer("off_topic", f"这句我没听懂，也可能帮不上。{question}", {}), list(replies)
    offered = "".join(skill.introduce(message.context) for skill in message.skills)
    title = plain(message.context.role.assistant_title)
    examples = [skill.example for skill in message.skills if skill.example]
    return Answer("off_topic", f"我是{title}。{offered or '暂时还没有开通任何功能。'}", {}), examples
