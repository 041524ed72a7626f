"""Undoes the network's usual slips at the edges of parts, by what the marking pass knows for certain."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind
from assistant.skills.outing.planning.values import Venue

_CLAUSE = re.compile(r"(?:[^\s,，。;；]|(?<=[0-9A-Za-z])\s|\s(?=[0-9A-Za-z]))+")
_PLACELESS = (
    "party",
    "joins",
    "leaves",
    "diet",
    "want",
    "avoid",
    "leave",
    "begin",
    "end",
    "each",
    "total",
    "to",
)


def repaired(reading: Reading, venues: Sequence[Venue]) -> Reading:
    starts = reading.of("from")
    # Beside a start that is a name, a number far from it is something else.
    numbers = [
        p for p in starts[1:] if [s.kind for s in p.spans] == [Kind.NUMBER] and p.start > starts[0].end + 1
    ]
    reading = replace(reading, parts=tuple(part for part in reading.parts if part not in numbers))
    parts = [kept for part in reading.parts for kept in _without_strays(part, reading.text, venues)]
    return replace(reading, parts=tuple(parts))


def _without_strays(part: Part, text: str, venues: Sequence[Venue]) -> Iterator[Part]:
    """In 虾蟹过敏 东门集合 the gate is no part of the diet, nor is 同学 a part of the start 同学 南门."""
    places = [span for span in part.spans if span.kind == Kind.PLACE and span.value]
    start, end = part.start, part.end
    if places and part.role == "from":
        start = max(each.start() for each in _CLAUSE.finditer(text) if each.start() <= places[0].start)
        start = max(start, part.start + text.startswith(("从", "自", "在"), part.start, places[0].start))
    elif places and part.role in _PLACELESS and places[-1].end == end:
        name, opens = text[places[-1].start : end], places[-1].start
        is_apart = not opens or text[opens - 1] in " ,，。"
        is_a_thing = part.role in ("want", "avoid") and any(name in venue.tags for venue in venues)
        # 宿舍四个人 and 食堂的人 go on after the place.
        goes_on = part.role == "party" and text[end : end + 1] not in " ,，。出集见碰走"
        if is_apart and not (is_a_thing or goes_on or name.isdigit()):
            end = start + len(text[start:opens].rstrip(" ,，。"))
    if start < end:
        is_an_age = part.role in ("want", "avoid", "diet") and [s.kind for s in part.spans] == [Kind.AGE]
        spans = tuple(span for span in part.spans if start <= span.start and span.end <= end)
        yield Part("party" if is_an_age else part.role, text[start:end], start, end, spans)
