"""Gathers a drawing's texts into tags: what is written about one space, at one spot."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import Point

from navigation.importers.cad.drawing import Text
from navigation.importers.cad.recognition.symbols.segments import Segments
from navigation.importers.cad.recognition.text import wording
from navigation.importers.cad.recognition.text.wording import Kind

# How far a name may stand from its number, in heights of the text.
_LINES_APART = 5.0
_NEXT_LINE = (0.9, 2.0)
_TAG_M = (1.2, 2.5)
_REPEAT_M = 3.0
_SHORT_NAME = 4
# What may as well be a dimension (3600), a level (4.955) or a window's code (C1815).
_AMBIGUOUS = re.compile(r"(\d\d?\.(?=\d{3})|[MC](?=\d{4})|)(\d{2,4})")


@dataclass(frozen=True, slots=True)
class Tag:
    at: Point
    kind: Kind | None
    """None for words that are a name only beside a number, or in a room that has no other."""
    name: str = ""
    number: str = ""
    layer: str = ""
    height: float = 0.0


def read_tags(texts: Sequence[Text], walls: Segments) -> list[Tag]:
    written = [tag for text in _paragraphs(texts) for tag in _tags_in(text)]
    found = _without_measures(_without_codes(written, texts))
    numbers, names = [tag for tag in found if tag.number], [tag for tag in found if not tag.number]
    named: dict[int, Tag] = {}
    used = set()
    for number, name in _neighbours(numbers, names, walls):
        if number not in named or named[number].name == names[name].name:
            if name not in used or number not in named:
                named.setdefault(number, names[name])
            used.add(name)
    tags = [_joined(tag, named.get(index)) for index, tag in enumerate(numbers)]
    usual = Counter(tag.layer for tag in names if tag.kind == Kind.ROOM).most_common(1)
    alone = (tag for index, tag in enumerate(names) if index not in used)
    return tags + [
        tag
        for tag in alone
        if tag.kind or (usual and tag.layer == usual[0][0] and len(tag.name) <= _SHORT_NAME)
    ]


def _paragraphs(texts: Sequence[Text]) -> list[Text]:
    """天正 exports each line of a name as a text of its own. They are one again if they spell one name."""
    lines = list(dict.fromkeys(text for text in texts if re.fullmatch(r"[一-鿿]+", text.text)))
    lines.sort(key=lambda text: -text.at[1])
    spots = np.array([Point(text.at) for text in lines], dtype=object)
    near = shapely.STRtree(spots).query(spots, "dwithin", [text.height * _NEXT_LINE[1] for text in lines])
    below = {lines[one]: lines[other] for one, other in near.T if _is_next_line(lines[one], lines[other])}
    joined, used = [], set()
    for top in lines:
        column = [top]
        while column[-1] in below and column[-1] not in used:
            column.append(below[column[-1]])
        if len(column) > 1 and len(names := wording.whole_names([text.text for text in column])) == 1:
            joined.append(replace(column[len(column) // 2], text=names[0]))
            used.update(column)
    return [text for text in texts if text not in used] + joined


def _is_next_line(upper: Text, lower: Text) -> bool:
    is_alike = upper.layer == lower.layer and math.isclose(upper.height, lower.height, rel_tol=0.05)
    return is_alike and upper.at[1] - lower.at[1] > upper.height * _NEXT_LINE[0]


def _tags_in(text: Text) -> Iterator[Tag]:
    lines = text.text.splitlines()
    parts = [part for line in lines for part in wording.split_line(line)]
    words = wording.whole_names([part for part in parts if not wording.is_number(part)])
    blank = Tag(Point(text.at), None, layer=text.layer, height=text.height)
    for part in parts:
        if wording.is_number(part):
            yield replace(blank, kind=wording.kind_of_code(part) or Kind.ROOM, number=wording.folded(part))
    for word in words:
        if (kind := wording.kind_of(word)) or wording.may_be_name(word):
            yield replace(blank, kind=kind, name=word)


def _without_codes(tags: list[Tag], texts: Sequence[Text]) -> list[Tag]:
    """Without the 1521 beside an M, and the grid's A10, which follows an A9 where rooms would have A09."""
    letters = shapely.STRtree([Point(text.at) for text in texts if wording.CODE_LETTERS.fullmatch(text.text)])
    ninths = {text.text.strip()[:-1] for text in texts if re.fullmatch(r".*[^\d\s]9\s*", text.text)}

    def is_code(tag: Tag) -> bool:
        if tag.number.isdigit():
            return len(tag.number) >= 4 and bool(len(letters.query(tag.at, "dwithin", tag.height * 4)))
        is_short = tag.kind == Kind.ROOM and tag.number.count("-") <= 1
        return is_short and tag.number[:-2] in ninths and tag.number[-2:].isdigit()

    return [tag for tag in tags if not is_code(tag)]


def _without_measures(tags: list[Tag]) -> list[Tag]:
    """Rooms are numbered in runs, and measures are round: 1210 is a room if there is a 1209 or a 1211."""
    parsed = {tag.number: found.groups() for tag in tags if (found := _AMBIGUOUS.fullmatch(tag.number))}
    values = defaultdict(set)
    for tag in tags:
        if tag.number in parsed:
            prefix, digits = parsed[tag.number]
            values[tag.layer, prefix].add(int(digits))
    round_share = {key: np.mean([value % 5 == 0 for value in found]) for key, found in values.items()}

    def is_room(tag: Tag) -> bool:
        prefix, digits = parsed[tag.number]
        value, others = int(digits), values[tag.layer, prefix]
        if not prefix and round_share[tag.layer, prefix] < 0.4 and value % 50:
            return True
        if value % 100 == 0:
            return {value - 2, value - 1} <= others  # 1200 follows 1199, but stands before 1201 as a width
        steps = (-1, 1) if value % 5 == 0 else (-2, -1, 1, 2)
        return any(value + step in others and (value + step) % 50 for step in steps)

    return [tag for tag in tags if tag.number not in parsed or is_room(tag)]


def _neighbours(numbers: list[Tag], names: list[Tag], walls: Segments) -> list[tuple[int, int]]:
    """Numbers and names that stand together with no wall between, the likeliest first."""
    spots = np.array([tag.at for tag in numbers], dtype=object)
    reach = np.clip([tag.height * _LINES_APART for tag in numbers], *_TAG_M)
    tree = shapely.STRtree([tag.at for tag in names])
    first, second = tree.query(spots, "dwithin", reach)
    between = shapely.shortest_line(spots[first], tree.geometries[second])
    blocked = set(walls.tree.query(between, "crosses")[0].tolist())
    ranked = sorted(
        (names[name].kind is None, between[index].length, number, name)
        for index, (number, name) in enumerate(zip(first.tolist(), second.tolist(), strict=True))
        if index not in blocked and names[name].kind not in (Kind.VOID, Kind.SHAFT)
    )
    return [(number, name) for *_, number, name in ranked]


def _joined(number: Tag, name: Tag | None) -> Tag:
    return replace(number, name=name.name, kind=name.kind or number.kind) if name else number


def is_repeat(one: Tag, other: Tag) -> bool:
    """Labels are often written twice, for two scales of print."""
    if one.number or other.number:
        is_same = one.number == other.number or (one.name == other.name and not (one.number and other.number))
    else:
        is_same = one.name == other.name
    return is_same and math.dist(one.at.coords[0], other.at.coords[0]) <= _REPEAT_M
