"""Builds the prompt: the messages for a turn's first model call."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from django.conf import settings

from assistant.skill_registry import prompt_of
from assistant.turns.message import Message

HISTORY_TURNS = 6
HISTORY_CHARACTERS = 300

# A Markdown link: [text](url).
_LINK = re.compile(r"\[([^\]]*)\]\([^)]*\)")


def opening_messages(message: Message) -> list[dict[str, Any]]:
    system = [_instructions(tuple(skill.name for skill in message.skills)), _situation(message)]
    if settings.LLM_ONE_SYSTEM_MESSAGE:  # some chat templates refuse a second; the prefix still caches
        system = ["\n".join(system)]
    opening = [{"role": "system", "content": text} for text in system]
    return [*opening, *_history(message), {"role": "user", "content": message.text}]


def for_model(reply: str) -> str:
    """Without its links: their signatures are not for an outside service."""
    return _LINK.sub(r"\1", reply)[:HISTORY_CHARACTERS]


@cache
def _instructions(skill_names: tuple[str, ...]) -> str:
    """Holds nothing of the user or the moment, so that the server can cache it."""
    own = files(__package__).joinpath("prompt.md").read_text("utf-8")
    return "\n".join([own, *map(prompt_of, skill_names)])


def _situation(message: Message) -> str:
    now, role = message.context.now, message.context.role
    lines = [f"现在是 {now:%Y-%m-%d %H:%M}，星期{'一二三四五六日'[now.weekday()]}。用户的身份是{role.name}。"]
    lines += ["用户说英语：地点照抄英文原话，不要翻译。"] * (message.context.language == "en")
    lines += [f"{skill.title}的状态：{skill.describe(message.turn_for(skill))}" for skill in message.skills]
    return "\n".join(lines)


def _history(message: Message) -> list[dict[str, Any]]:
    if not message.conversation.turn_count:
        return []
    latest = message.conversation.exchanges.order_by("-number").values_list("message", "response")
    return [
        each
        for said, response in reversed(latest[:HISTORY_TURNS])
        for each in (
            {"role": "user", "content": for_model(said)},
            # DeepSeek's thinking mode wants this field on every earlier reply.
            {"role": "assistant", "content": for_model(response["reply"]), "reasoning_content": ""},
        )
    ]
