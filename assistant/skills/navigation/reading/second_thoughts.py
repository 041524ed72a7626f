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
_SETS_OFF_FOR = re.compile(r"[去到往至回找送接]|终点|目的地")
_LEAVES_BY = re.compile(r" ?(?:出(?!发|来)|离校)")
_ASKS_FOR_IT = re.compile(rf" ?(?:[怎咋]|如何|[距离]+[这我]|{words.WHERE})")
_RATHER = re.compile(r"还是|比|哪个|[不别换改]")
_IS_THERE = re.compile(r"[在到去进来]|出发|起点")
_TRIES = re.compile(r"[呢近快换改走进]|如果|要是|还是|多久|几分钟")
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
    if reading.flagged("wrong") == ["start"]:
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
    is_offered = any(it.type == SpaceType.ENTRANCE for it in trip.open_choice.places(context))
    return is_a_gate(*match.places) and match.match_type != "fuzzy" and not is_offered


def another_gate(turn: Turn, reading: Reading, phrases: list[Phrase]) -> Phrase | None:
    """After a route into or out of the campus, 东门会不会近点 tries that gate in place of the route's."""
    if not (phrases and memory.has_route(turn)) or "from_there" in reading.flags:
        return None
    trip, text = memory.Trip.recalled(turn), folded(reading.text)
    ends = [end for end in trip.ends if (place := trip.place(turn.context, end)) and is_a_gate(place)]
    if len(ends) != 1 or trip.has_arrived or memory.awaited(turn):
        return None
    others = [it for it in phrases if places_of(turn, it) != (trip.place(turn.context, ends[0]),)]
    if len(others) != 1 or others[0].role == "no" or not is_a_gate(*places_of(turn, others[0])):
        return None
    [gate] = others
    # The route's own gate may be named only to be compared or given up: 东门离南门多远 is another walk.
    is_named_too = any(it.role != "no" for it in phrases if it is not gate)
    if reading.flagged("need") or (is_named_too and not _RATHER.search(text)):
        return None
    if _LEAVES_BY.match(text, gate.end):
        return replace(gate, role="to")
    if ends == ["from"]:
        is_tried = _TRIES.search(text) or not (text[: gate.start] + text[gate.end :]).strip("那, ")
        is_meant = is_tried and not (_SETS_OFF_FOR.search(text) or _ASKS_FOR_IT.match(text, gate.end))
    else:
        is_meant = not _IS_THERE.search(text)
    return replace(gate, role=ends[0]) if is_meant else None


def leaves_the_campus(turn: Turn, reading: Reading, gate: Phrase) -> bool:
    """After a route in from a gate, 从东门出去 starts where that route ended."""
    if not _LEAVES_BY.match(folded(reading.text), gate.end):
        return False
    start = memory.Trip.recalled(turn).place(turn.context, "from")
    return start is not None and is_a_gate(start)


def is_a_gate(*places: Place) -> bool:
    """Of the campus, and not of a building."""
    return bool(places) and all(it.type == SpaceType.ENTRANCE and not it.building_id for it in places)


def places_of(turn: Turn, phrase: Phrase) -> tuple[Place, ...]:
    return turn.context.snapshot.directory.names.match(phrase.words, turn.context.role.audiences).places
