"""The ways to read the start of a key as a campus, a building and a floor, each of which may be left out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spaces.resolver.section import BuildingName, splits_a_run
from spaces.resolver.section_index import SectionIndex
from spaces.resolver.words.floor_words import FLOOR, Floor, leading_floor
from spaces.resolver.words.name_variants import Form
from spaces.resolver.words.vocabulary import LINK_WORDS

_LINK = re.compile(rf"(?:-|{LINK_WORDS})(?=.)|")
_WHOLE_ROOM_NUMBER = re.compile(r"[1-9]\d{2,3}(?![-.\d])")
# Captures the b of 教4楼b区.
_ENDS_IN_WING = re.compile(r".+[^a-z]([a-z东西南北中])(?:号?[楼栋]|[区座幢段侧翼])?")


class Reading(NamedTuple):
    rest: str
    campus_id: str = ""
    building: BuildingName | None = None
    floor: Floor | None = None
    doubtful: bool = False
    """To be used only when no other reading finds anything."""


def readings(section_index: SectionIndex, key: str) -> Iterator[Reading]:
    """Every reading, beginning with the one that takes nothing off."""
    for in_campus in _with_campus(section_index, key):
        for in_building in _with_building(section_index, in_campus):
            yield in_building
            yield from _with_floor(section_index, in_building)


def after_link(key: str, end: int) -> str:
    link = _LINK.match(key, end)
    return key[link.end() if link else end :]


def _with_campus(section_index: SectionIndex, key: str) -> Iterator[Reading]:
    yield Reading(key)
    for name, campus_id in section_index.campuses.items():
        if key.startswith(name) and key != name and not splits_a_run(key, len(name)):
            yield Reading(after_link(key, len(name)), campus_id)


def _with_building(section_index: SectionIndex, reading: Reading) -> Iterator[Reading]:
    yield reading
    key = reading.rest
    for end in section_index.building_ends(key):
        if end < len(key) and key[: end + 1].isdigit():
            continue  # 教3201 may be 教3 201, but 3201 is just a number.
        for name in section_index.buildings(key[:end]):
            rest = after_link(key, end)
            doubtful = splits_a_run(key, end) or (name.form == Form.BARE and not rest)
            if _may_precede(name, key, end, rest):
                rest = _wing_said(name, key[:end], rest) + rest
                yield Reading(rest, reading.campus_id, name, None, doubtful or name.form == Form.FLOOR_LIKE)


def _wing_said(name: BuildingName, said: str, rest: str) -> str:
    """Where 教四楼B区 is an alias of all 教四楼, its 101 is B101 and never A101."""
    if not (name.is_alias and name.section.wings and _WHOLE_ROOM_NUMBER.match(rest)):
        return ""
    wing = _ENDS_IN_WING.fullmatch(said)
    return wing[1] if wing and wing[1] in name.section.wings else ""


def _may_precede(name: BuildingName, key: str, end: int, rest: str) -> bool:
    said = key[:end]
    if not rest:
        return name.form != Form.BARE or (len(said) > 1 and not said.isascii())
    if said[-1].isdigit() and splits_a_run(key, end):
        return not said.isdigit() and _WHOLE_ROOM_NUMBER.match(rest) is not None
    if name.form == Form.FLOOR_LIKE or (name.form == Form.BARE and (len(said) == 1 or said.isdigit())):
        return any(map(str.isdigit, rest[:2])) and (not said.isdigit() or key[end] == "-")
    if name.form != Form.STORED and said[-1].isascii() and said[-1].isalpha() and rest[0].isdigit():
        # B2 层 is a basement and A3 楼 another building: neither is a floor of B or A.
        floor = FLOOR.match(rest)
        return not (FLOOR.match(key) or (floor and floor[0].endswith("楼")))
    return True


def _with_floor(section_index: SectionIndex, reading: Reading) -> Iterator[Reading]:
    key = reading.rest
    if said := leading_floor(key):
        yield reading._replace(rest=after_link(key, said[1]), floor=said[0])
    for label, floor in section_index.floor_labels.items():
        if key.startswith(label) and not splits_a_run(key, len(label)):
            yield reading._replace(rest=after_link(key, len(label)), floor=floor)
