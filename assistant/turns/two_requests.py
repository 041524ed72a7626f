"""A turn does one thing. Where a message asks for two, the reply says which is still to do."""

import re
from dataclasses import replace

from assistant.language.consent import Deed, consent_in
from assistant.language.reading import COMMON, SURE, Reading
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
_ADDS_TO_A_PLAN = ("apply_for_trip", "change_trip", "plan_outing")
_ANOTHER_SUBJECT = re.compile("另外|对了|顺便|还有|也帮|也给|^改")
_AWAY_SO_MOVED = re.compile(
    "[^,， 那]*(?:[我人还]在|[要得]去|[要得在]出差)[^,， 那]*[,， ]+"
    "(?P<change>(?:[吃晚午]饭|聚餐|那?就?)[改挪推][^,， 回]*)"
)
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
    is_taken_away = message.state.startswith(("trip", "outing")) and reading.skill != message.last_skill
    if reading.language == "zh" and is_taken_away and reading.skill != COMMON:
        return _before_another_subject(message) or _without_its_reason(message)
    return message, ""


def _before_another_subject(message: Message) -> tuple[Message, str] | None:
    """The allergy of 孩子花生过敏，另外下周三去北京开会 is for the outing that is being planned."""
    for gap in list(BETWEEN_CLAUSES.finditer(message.text))[:MOST_CLAUSES_TRIED]:
        first, rest = replace(message, text=message.text[: gap.start()]), message.text[gap.end() :]
        one = first.reading
        adds_to_the_plan = one.intent in _ADDS_TO_A_PLAN and one.skill == message.last_skill and one.is_sure
        if adds_to_the_plan and (one.of("diet") or (one.parts and _ANOTHER_SUBJECT.search(message.text))):
            other = understand(message.context, rest, "")
            if other.skill not in (one.skill, COMMON) and other.confidence >= SURE:
                return first, rest
    return None


def _without_its_reason(message: Message) -> tuple[Message, str]:
    """周五我还在北京，改周六 moves the outing that is being planned, and no trip."""
    if message.state.startswith("outing") and (said := _AWAY_SO_MOVED.fullmatch(message.text)):
        change = replace(message, text=said["change"])
        if change.reading.intent == "plan_outing" and change.reading.is_sure:
            return change, ""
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
