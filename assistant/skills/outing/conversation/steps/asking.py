"""Finds the start, and asks for what no plan can do without."""

import re
from collections.abc import Sequence
from datetime import time

from assistant.skill_protocol import Answer
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.conversation.state.memory import LAST_START, Option
from assistant.skills.outing.conversation.wording import buttons, questions
from spaces.context import Context
from spaces.places import Place
from spaces.resolver import Match, normalise
from spaces.resolving import MAX_QUERY_LENGTH, resolve_space

OPTIONS_SHOWN = 3
_GATES = ("东门", "南门", "西门", "北门")
_AS_BEFORE = re.compile("老地方|[上那]次|一样|照旧")
# What stands before the A 楼 of 我们办公楼 A 楼. Not so in 我们小区东门, which is another gate.
_DESCRIPTION = re.compile(
    "^(?:(?:我们?|咱们?)的?(?:办公[楼室]|教学楼|单位|学[校院]|[上开][班课会]的)|学校|校园)(?:所在的|那[个栋]|就?[是在]|的)?"
)
# What stands after the 图书馆 of 图书馆门口, or the 西门 of 西门口.
_BESIDE = re.compile(
    "(?:(?<=[东南西北校]门)[口外]|(?<![东南西北校])的?[正大]?门[口前外]|的?(?:楼下|附近|旁边|[前外里]面|[这那][边儿里]))+$"
)


def look_up(context: Context, words: str) -> tuple[str, Match]:
    """The words that name a start, and the places that they may mean."""
    words = words[:MAX_QUERY_LENGTH]
    match = resolve_space(context, words, hint="from")
    for surplus in (_BESIDE, _DESCRIPTION):
        is_known = (match.places and match.match_type != "fuzzy") or match.out_of_scope
        if not is_known and (name := surplus.sub("", words) or words) != words:
            words, match = name, resolve_space(context, name, hint="from")
    return words, match


def locate(exchange: Exchange, words: str) -> Answer | None:
    """Sets the start, or asks back. After a list of places, a building or a part of a name picks one."""
    context, memory = exchange.context, exchange.memory
    words, match = look_up(context, words)
    last = context.place(exchange.turn.habits.get(LAST_START, ""))
    if last and not match.places and _AS_BEFORE.search(words):
        return start_at(exchange, last)
    exchange.turn.emit("tool", questions.located(words, len(match.places)), tool="resolve_space")
    if memory.awaits == "start" and memory.start_words:
        offered = resolve_space(context, memory.start_words, hint="from").places
        named = {place.space_id for place in match.places}
        kept = [place for place in offered if named & {place.space_id, place.building_id, place.floor_id}]
        kept = kept or [place for place in offered if not named and normalise(words) in normalise(place.name)]
        if len(kept) == 1 and len(offered) > 1:
            return start_at(exchange, kept[0])
    if len(match.places) == 1 and match.match_type != "fuzzy":
        return start_at(exchange, match.places[0])
    memory.request.start_id, memory.start_words = "", words
    if not match.places and (alike := match.suggestions[:OPTIONS_SHOWN]):
        return _ask(exchange, "start", questions.alike_start(words, [p.name for p in alike]), alike)
    if not match.places:
        return _ask(
            exchange,
            "start",
            (questions.hidden_start if match.out_of_scope else questions.unknown_start)(words),
        )
    shown = match.places[:OPTIONS_SHOWN]
    return _ask(
        exchange, "start", questions.which_start(words, [p.name for p in shown], len(match.places)), shown
    )


def start_at(exchange: Exchange, place: Place) -> Answer | None:
    is_mapped = bool(exchange.context.poi_of(place))
    exchange.memory.request.start_id, exchange.memory.start_words = place.space_id * is_mapped, ""
    if not is_mapped:
        return _ask(exchange, "start", questions.unmapped_start(place.name))
    exchange.turn.habits[LAST_START] = place.space_id
    return None


def ask_for_the_rest(exchange: Exchange, offers_last: bool = True) -> Answer:
    request = exchange.memory.request
    if not request.window:
        return _ask(
            exchange, "when", questions.UNCLEAR_DAY if request.when.is_day_unclear else questions.PAST
        )
    last = exchange.context.place(exchange.turn.habits.get(LAST_START, "")) if offers_last else None
    return _ask(exchange, "start", questions.start(last.name if last else ""), (last,) if last else ())


def ask_which_end(exchange: Exchange, moment: time) -> Answer:
    return _ask(exchange, "when", questions.which_end(moment), answers=questions.ends_at(moment))


def _ask(
    exchange: Exchange, field: str, question: str, places: tuple[Place, ...] = (), answers: Sequence[str] = ()
) -> Answer:
    memory = exchange.memory
    memory.stage, memory.awaits, memory.card = "asking", field, None
    memory.options = [Option(id=place.space_id, name=place.name) for place in places]
    if len(places) == 1:
        return exchange.answer("need_fields", question, actions=[questions.from_there(places[0].name)])
    usual = answers or (buttons.TIMES if field == "when" else [] if places else _gates(exchange))
    choices = [place.name for place in places]
    return exchange.answer("need_fields", question, actions=[*usual, buttons.GIVE_UP], choices=choices)


def _gates(exchange: Exchange) -> list[str]:
    names, audiences = exchange.context.snapshot.directory.names, exchange.context.role.audiences
    matches = {gate: names.match(gate, audiences) for gate in _GATES}
    found = [
        gate for gate, match in matches.items() if len(match.places) == 1 and match.match_type != "fuzzy"
    ]
    return [questions.from_there(gate) for gate in found[:OPTIONS_SHOWN]]
