"""Two names in a sentence that says nothing of a direction, where the campus or the conversation does."""

import re
from dataclasses import replace

from assistant.language.reading import Reading
from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import memory
from assistant.skills.navigation.reading.phrases.edges import folded
from assistant.skills.navigation.reading.phrases.whole import Phrase
from assistant.skills.navigation.reading.role_repairs import is_a_plain_start
from assistant.skills.navigation.reading.second_thoughts import is_a_gate, places_of
from spaces.places import CONTAINERS

_DISTANCE = re.compile(r" ?(?:距离?|离) ?")
_THEN = re.compile(r"再|然后|[之以]后|接着")
_HAS = re.compile(r"(?:里面?|内)?(?:有没)?有个? ?")


def with_the_pair_settled(turn: Turn, reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    if len(phrases) != 2 or any(it.role not in ("", "from", "to") for it in phrases):
        return phrases
    (first, second), text = phrases, folded(reading.text)
    is_at_the_first = is_a_plain_start(text, first)
    if _DISTANCE.fullmatch(text, first.end, second.start) and "nearest" not in reading.flags:
        if is_at_the_first or not text.startswith("这", second.end):
            return _ends_of_a_distance(turn, first, second, is_at_the_first=is_at_the_first)
    elif _HAS.fullmatch(text, first.end, second.start) and not is_at_the_first:
        return _sought_inside(turn, first, second) or phrases
    return phrases


def with_the_room_named(turn: Turn, reading: Reading, phrases: list[Phrase]) -> list[Phrase]:
    """In 回三教拿东西，三教 305 the walk does not stop at the door."""
    goal = next((it for it in phrases if it.role == "to"), None)
    later = [it for it in phrases if goal and it.start > goal.end and it.role in ("", "to", "via")]
    if not (goal and later) or _THEN.search(reading.text, goal.end, later[0].start):
        return phrases
    buildings = {it.space_id for it in places_of(turn, goal) if it.type in CONTAINERS}
    for room in later:
        address = replace(goal, words=f"{goal.words} {room.words}", shorter="")
        for name in (replace(address, words=room.words), address):
            if (places := places_of(turn, name)) and all(it.building_id in buildings for it in places):
                return [name if it is goal else it for it in phrases if it is not room]
    return phrases


def _ends_of_a_distance(turn: Turn, first: Phrase, second: Phrase, *, is_at_the_first: bool) -> list[Phrase]:
    """X 离 Y 远吗 starts at the start that is known, else at a gate, else at X. Never at an unknown name."""
    start = memory.Trip.recalled(turn).place(turn.context, "from")

    def likelihood(name: Phrase) -> tuple[bool, bool, bool]:
        places = places_of(turn, name)
        return start in places, is_a_gate(*places), len(places) == 1

    if not is_at_the_first and likelihood(second) > likelihood(first):
        first, second = second, first
    return [replace(first, role="from"), replace(second, role="to")]


def _sought_inside(turn: Turn, building: Phrase, name: Phrase) -> list[Phrase]:
    """A 楼有母婴室吗 asks for the one in there. If it has none, the walk to another starts there."""
    if not any(it.type in CONTAINERS for it in places_of(turn, building)):
        return []
    address = replace(name, role="to", start=building.start, words=f"{building.words} {name.words}")
    if places_of(turn, address):
        return [address]
    return [replace(building, role="from"), replace(name, role="to")]
