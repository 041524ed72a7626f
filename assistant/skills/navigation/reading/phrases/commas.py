"""Dictation puts a comma after a qualifier: 东校区，体育馆 and 枫叶，1 号楼 are each one name."""

import re
from collections.abc import Callable, Sequence

from assistant.language.spans import Kind, Span
from assistant.skills.navigation.reading.phrases import vocabulary as words
from assistant.skills.navigation.reading.phrases.edges import LONGEST_WORD, is_talk
from spaces.resolver import normalise
from spaces.resolver.words.vocabulary import FUNCTION_WORD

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


def qualifier_start(
    text: str, start: int, end: int, spans: Sequence[Span], fits: Callable[[str], bool]
) -> int:
    """Where the name at `start` of a folded text begins, with the qualifiers that commas part it from."""
    before = _QUALIFIER.search(text, 0, start) if text.endswith((",", ", "), 0, start) else None
    if not before or is_talk(said := before["words"]):
        return start
    if before["verb"] and not _ENDS_A_DESTINATION.match(text, end):
        return start
    name, first = normalise(text[start:end]), before.start("words")
    is_known = any(it.kind == Kind.PLACE and it.value and it.end == before.end("words") for it in spans)
    is_an_area = _AREA.search(said) and not _AREA.search(name)
    # A number alone names a building in every compound, so any name in front of it counts.
    is_a_compound = (
        words.name_at(said, 0) == said and not _PLACE_ENDING.search(said) and _NUMBERED_BUILDING.match(name)
    )
    qualifies = (
        (_BUILDING.search(said) and _ROOM_NUMBER.fullmatch(name))
        or (not is_known and (is_an_area or is_a_compound))
        or (normalise(said) not in name and fits(text[first:end]))
    )
    return qualifier_start(text, first, end, spans, fits) if qualifies else start
