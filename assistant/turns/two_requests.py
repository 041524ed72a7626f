"""A turn does one thing. Where a message asks for two, the reply says which is still to do."""

import re
from dataclasses import replace

from assistant.language.consent import Deed, consent_in
from assistant.language.reading import SURE, Reading
from assistant.markdown import plain
from assistant.turns.message import Handling, Message
from assistant.turns.understanding import understand

MOST_CLAUSES_TRIED = 6

BETWEEN_CLAUSES = re.compile(r"[,，。;；]+ *|(?<=[一-鿿]) +(?=[一-鿿])")
# Each skill's first request, with the roles that only another skill's request has.
_ROLES_OF_ANOTHER = {
    "navigate": ("purpose", "party", "leave"),
    "apply_for_trip": ("party", "begin"),
    "plan_outing": ("purpose", "to"),
}
_WAITS_FOR_A_YES: dict[str, tuple[Deed, str, str]] = {
    "trip_summary": ("submit", "差旅单还没有提交。", "继续填写差旅单"),
    "outing_plan": ("book", "出游还没有预订。", "看一下出游安排"),
    "trip_confirm_cancel": ("cancel", "差旅单和预订都还没有取消。", "我的差旅单"),
    "outing_confirm_cancel": ("cancel", "出游的预订还没有取消。", "我订了什么"),
}


def first_request(message: Message) -> tuple[Message, str]:
    """The message cut to its first request, and the rest. Read as one, each would take the other's dates."""
    text, reading = message.text, message.reading
    if reading.language == "zh" and reading.of(*_ROLES_OF_ANOTHER.get(reading.intent, ())):
        for gap in list(BETWEEN_CLAUSES.finditer(text))[:MOST_CLAUSES_TRIED][::-1]:
            first, rest = text[: gap.start()], text[gap.end() :]
            one, other = (understand(message.context, words, "") for words in (first, rest))
            if one.skill != other.skill and _is_a_request(one) and _is_a_request(other):
                return replace(message, text=first), rest
    return message, ""


def _is_a_request(reading: Reading) -> bool:
    """Whole by itself, which the 西门出发 of an outing is not."""
    roles = _ROLES_OF_ANOTHER.get(reading.intent)
    has_a_goal = reading.skill == "outing" or reading.of("to")
    return bool(roles and reading.confidence >= SURE and has_a_goal and not reading.of(*roles))


def with_what_is_left(message: Message, handling: Handling, rest: str) -> Handling:
    """Also for 确认，顺便问下…, which is no yes, though the user will think so."""
    if rest:
        return _noted(handling, f"另一件事（{plain(rest)}）还没有办，请再发一次。", rest)
    if message.state in _WAITS_FOR_A_YES and handling.skill.name != message.last_skill:
        deed, note, button = _WAITS_FOR_A_YES[message.state]
        if consent_in(BETWEEN_CLAUSES.split(message.text)[0]).allows(deed):
            return _noted(handling, note, button)
    return handling


def _noted(handling: Handling, note: str, button: str) -> Handling:
    answer = handling.answer
    buttons = "actions" if "actions" in answer.state else "answers"  # an outing's are called so
    state = {**answer.state, buttons: [*answer.state.get(buttons, ()), button]}
    return replace(handling, answer=replace(answer, reply=f"{answer.reply}\n\n{note}", state=state))
