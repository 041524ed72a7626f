"""Dictation puts a comma after a qualifier: 东校区，体育馆 and 枫叶，1 号楼 are each one name."""

import re
from collections.abc import Callable, Sequence

from assistant.skills.navigation.reader import vocabulary as words
from assistant.skills.navigation.reader.phrase_edges import LONGEST_WORD, is_talk
from assistant.skills.navigation.reader.unknown_words import is_no_place, name_at
from spaces.places import Place
from spaces.resolver import Mention, normalise
from spaces.resolver.vocabulary import FUNCTION_WORD

Suggest = Callable[[str], Sequence[Place]]

# A clause by itself, or the words after a destination's verb. Those after 从 and 在 are another place.
_QUALIFIER = re.compile(
    rf"(?:^|,|(?P<verb>(?<![不别])[去往]|从[^,]{{1,20}}到))(?:{words.FILLER})*+"
    rf"(?P<words>(?:(?!{FUNCTION_WORD.pattern})[^,]){{2,{LONGEST_WORD}}}), ?$"
)
_ENDS_A_DESTINATION = re.compile(rf" ?(?:$|,|{words.ERRAND}|{words.WAY_QUESTION}|{words.WHERE})")
_AREA = re.compile(r"(?:[区园苑村]|公寓)$")
_BUILDING = re.compile(r"[楼栋幢座教]$")
_PLACE_ENDING = re.compile(rf"(?:{words.PLACE_ENDING})$")
_NUMBERED_BUILDING = re.compile(r"\d+(?:号楼|号?[栋幢])")
_ROOM_NUMBER = re.compile(r"[a-z]?\d{3,4}室?")


def across_commas(text: str, mentions: Sequence[Mention], suggest: Suggest) -> list[Mention]:
    """The mentions of a folded text, each with the qualifier that a comma parts it from."""
    whole: list[Mention] = []
    for mention in mentions:
        start = _qualifier_start(text, mention, mentions, suggest)
        if start is None:
            whole.append(mention)
            continue
        while whole and whole[-1].end > start:
            start = min(start, whole.pop().start)
        whole.append(Mention(start, mention.end, known=False))
    return whole


def _qualifier_start(text: str, mention: Mention, others: Sequence[Mention], suggest: Suggest) -> int | None:
    before = _QUALIFIER.search(text, 0, mention.start)
    if not before or is_talk(said := before["words"]) or is_no_place(said):
        return None
    if before["verb"] and not _ENDS_A_DESTINATION.match(text, mention.end):
        return None
    start, end = before.span("words")
    name = normalise(text[mention.start : mention.end])
    if _BUILDING.search(said) and _ROOM_NUMBER.fullmatch(name):
        return start
    if not any(other.known and other.end == end for other in others):
        # A number alone names a building in every compound, so any name in front of it counts.
        is_a_compound = name_at(said, 0) == said and not _PLACE_ENDING.search(said)
        if (_AREA.search(said) and not _AREA.search(name)) or (
            is_a_compound and _NUMBERED_BUILDING.match(name)
        ):
            return start
    return start if normalise(said) not in name and suggest(text[start : mention.end]) else None
