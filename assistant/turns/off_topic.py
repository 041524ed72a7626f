"""The answer to a message that no skill takes: a question that fits the conversation, and replies to tap."""

from assistant.language.reading import COMMON
from assistant.markdown import plain
from assistant.skill_protocol import Answer, Skill
from assistant.skill_registry import examples_of, skills_of
from assistant.turns.message import Message
from spaces.translation import gettext as _
from spaces.translation import gettext_noop, listed
from spaces.translation.labels import capitalised

_TOILET, _DESK = gettext_noop("最近的厕所"), gettext_noop("服务台电话")
_A_TRIP = ("继续填写差旅单", "不申请了")
# By the state of the skill that spoke last. See language/corpus/labels.toml.
_QUESTIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    "nav_asked_start": (gettext_noop("从哪里出发？说楼名或房间号就行。"), (_DESK,)),
    "nav_asked_destination": (gettext_noop("要去哪里？说楼名或房间号就行。"), (_TOILET, _DESK)),
    "nav_options": (gettext_noop("是上面列出的哪一个？"), (gettext_noop("第一个"), gettext_noop("都不是"))),
    "nav_route": (gettext_noop("还想去哪里？"), (_TOILET, _DESK)),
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
    examples = examples_of(message.skills)
    if asked_for := _only_in_chinese(message):
        reply = _("抱歉，{skill}目前只支持中文，这条消息没有产生任何申请、预订或改动。").format(
            skill=asked_for
        )
        return Answer("off_topic", reply, {}), examples
    if question:
        reply = _("这句我没听懂，也可能帮不上。{question}").format(question=_(question))
        return Answer("off_topic", reply, {}), list(map(_, replies))
    offers = [skill.introduce(message.context) for skill in message.skills]
    if others := [_title(skill) for skill in _left_out(message)]:
        offers.append(_("{skills}目前只支持中文。").format(skills=capitalised(listed(others))))
    offered = ("" if message.context.language == "zh" else " ").join(offers) or _("暂时还没有开通任何功能。")
    title = plain(_(message.context.role.assistant_title))
    return Answer("off_topic", _("我是{title}。{offered}").format(title=title, offered=offered), {}), examples


def _left_out(message: Message) -> list[Skill]:
    """The role's skills that do not speak the turn's language."""
    return [skill for skill in skills_of(message.context.role) if skill not in message.skills]


def _only_in_chinese(message: Message) -> str:
    """The title of such a skill, if the message asks for it or answers it."""
    if not (left_out := _left_out(message)) or not message.reading.is_likely:
        return ""
    reading = message.reading
    is_an_answer = reading.skill == COMMON and reading.intent not in ("off_topic", "thanks")
    meant = message.conversation.active_skill if is_an_answer else reading.skill
    return next((_title(skill) for skill in left_out if skill.name == meant), "")


def _title(skill: Skill) -> str:
    return plain(_(skill.title))
