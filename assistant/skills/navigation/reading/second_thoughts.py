"""A place that takes another's place keeps what was not changed: its building, and which end it is."""

import re
from dataclasses import replace

from assistant.language.reading import Reading
from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import memory
from assistant.skills.navigation.reading.phrases import vocabulary as words
from assistant.skills.navigation.reading.phrases.edges import ASKED_FOR, MOTION, folded
from assistant.skills.navigation.reading.phrases.whole import Phrase
from spaces.places import Place, SpaceType
from spaces.resolver import normalise

SECOND_THOUGHT = re.compile(f"{words.CORRECTION}|{words.CHANGE}")

_ENDS = ("from", "to")
_NUMBER = re.compile(r"(?:\d{3,4}|[零〇幺一二三四五六七八九]{3,4})室?")
_ADDRESS = re.compile(
    rf"(?P<building>.*?[^\da-z 零〇幺一二三四五六七八九-])[的 ]*(?P<number>{_NUMBER.pattern})", re.I
)
_ONLY_A_SLIP = re.compile(rf"(?:门口)?(?:{words.CORRECTION}|{words.FILLER}|[是, ])+")
_NAMES_ITS_END = re.compile(rf"(?:[{MOTION}在回找]|[起终]点.?|目的地.?) ?$")
_DENIES = re.compile(r"[不别没非]|换|改|算了|取消")


def with_numbers_put_right(reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """In 三教 203，说错了是 204 the second room is in 三教 too."""
    text, phrases = folded(reading.text), list(phrases)
    for at in range(1, len(phrases)):
        old, new = phrases[at - 1 : at + 1]
        address, gap = _ADDRESS.fullmatch(old.words), text[old.end : new.start]
        if not (address and _NUMBER.fullmatch(new.words)) or address["number"] == new.words:
            continue
        is_second = SECOND_THOUGHT.search(gap)
        if old.role in _ENDS and new.role != "no" and is_second and _ONLY_A_SLIP.fullmatch(gap):
            old, new = replace(old, role="no"), replace(new, role=old.role)
        is_replaced = old.role == "no" and (is_second or gap.strip(", 了") in ("是", "去"))
        if new.role and (is_replaced or (is_second and old.role == new.role)):
            new = replace(new, words=f"{address['building']} {new.words}", shorter="")
        phrases[at - 1 : at + 1] = old, new
    return phrases


def with_the_end_replaced(turn: Turn, reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """不从东门了，西门 changes the start, since that is what 东门 was."""
    named, text = [it for it in phrases if it.role in _ENDS], folded(reading.text)
    if len(named) != 1 or not turn.memory or memory.awaited(turn):
        return phrases
    [new] = named
    if _NAMES_ITS_END.search(text, 0, new.start) or ASKED_FOR.match(text, new.end):
        return phrases
    trip = memory.Trip.recalled(turn)
    refused = [place for it in phrases if it.role == "no" for place in places_of(turn, it)]
    ends: list[str] = [end for end in trip.ends if trip.place(turn.context, end) in refused]
    is_alone = not (text[: new.start] + text[new.end :]).strip("那呢, ")
    if reading.flagged("wrong") == ["start"] or (is_alone and _is_one_more_gate(turn, trip, new)):
        ends = ["from"]
    return [replace(it, role=ends[0]) if it is new and len(ends) == 1 else it for it in phrases]


def with_the_new_name_kept(turn: Turn, reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """Only what was said can be taken back: in 创客空间，打错字了 the name is the right one."""
    text, ends = folded(reading.text), memory.Trip.recalled(turn).ends.values()
    if not ends or {it.role for it in phrases} != {"no"}:
        return phrases

    def was_said(name: Phrase) -> bool:
        places = places_of(turn, name)
        return any(
            normalise(name.words) in normalise(it.words) or it.place(turn.context) in places for it in ends
        )

    new = [it for it in phrases if not was_said(it)]
    if len(new) != 1 or not places_of(turn, new[0]):
        return phrases
    # In 不是大堂是南门 the denial is the other name's, and in 不是大堂也不是南门 it is not.
    [name], is_alone = new, len(phrases) == 1
    lead = text[max((it.end for it in phrases if it.end <= name.start), default=0) : name.start]
    if _DENIES.search(text if is_alone else lead) or not (is_alone or "是" in lead):
        return phrases
    return [replace(it, role="right") if it is name else it for it in phrases]


def is_an_early_start(turn: Turn) -> bool:
    """A gate's name alone, while the destination is being chosen among places that are no gates."""
    trip, context = memory.Trip.recalled(turn), turn.context
    if memory.awaited(turn) != "to" or "from" in trip.ends or not trip.open_choice:
        return False
    match = context.snapshot.directory.names.match(turn.text, context.role.audiences)
    are_gates = all(it.type == SpaceType.ENTRANCE and not it.building_id for it in match.places)
    is_offered = any(it.type == SpaceType.ENTRANCE for it in trip.open_choice.places(context))
    return bool(match.places) and match.match_type != "fuzzy" and are_gates and not is_offered


def _is_one_more_gate(turn: Turn, trip: memory.Trip, phrase: Phrase) -> bool:
    """After a route from 南门 into the campus, 东门呢 compares starts."""
    start, goal = trip.place(turn.context, "from"), trip.place(turn.context, "to")
    if not (start and goal and trip.has_route) or trip.has_arrived:
        return False
    gates = places_of(turn, phrase)
    are_gates = all(it.type == SpaceType.ENTRANCE and not it.building_id for it in (start, *gates))
    return bool(gates) and are_gates and start not in gates and goal.type != SpaceType.ENTRANCE


def places_of(turn: Turn, phrase: Phrase) -> tuple[Place, ...]:
    return turn.context.snapshot.directory.names.match(phrase.words, turn.context.role.audiences).places
