"""The ways to read the start of a key as a campus, a building and a floor, each of which may be left out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from spaces.resolver.section import BuildingName, Section, splits_a_run
from spaces.resolver.words.floor_words import FLOOR, FLOOR_HEADS, Floor, leading_floor
from spaces.resolver.words.name_variants import Form
from spaces.resolver.words.vocabulary import LINK_WORDS

_LINK = re.compile(rf"(?:-|{LINK_WORDS})(?=.)")
_WHOLE_ROOM_NUMBER = re.compile(r"[1-9]\d{2,3}(?![-.\d])")
# Captures the b of 教4楼b区.
_ENDS_IN_WING = re.compile(r".+[^a-z]([a-z东西南北中])(?:号?[楼栋]|[区座幢段侧翼])?")
# Read for each name, and an enum's members are slow to look up.
_STORED, _BARE, _FLOOR_LIKE = Form.STORED, Form.BARE, Form.FLOOR_LIKE


@dataclass(slots=True)
class Reading:
    """Shared between lookups, and never changed."""

    rest: str
    campus_id: str = ""
    building: BuildingName | None = None
    floor: Floor | None = None
    doubtful: bool = False
    """To be used only when no other reading finds anything."""


class Qualifiers:
    """The names of a campus that may stand in front of a place's."""

    def __init__(self, sections: Sequence[Section], buildings: Mapping[str, Sequence[Section]]) -> None:
        self.campuses = {key: campus for s in sections for key, campus in s.campuses.items()}
        self.floor_labels = {key: floor for s in sections for key, floor in s.floor_labels.items()}
        self._buildings = buildings
        self._names: dict[str, Sequence[BuildingName]] = {}
        self._lengths: dict[str, list[int]] = {}
        for length, head in sorted({(len(key), key[0]) for key in buildings}, reverse=True):
            self._lengths.setdefault(head, []).append(length)
        self.longest_building = max((lengths[0] for lengths in self._lengths.values()), default=0)
        self._floor_heads = FLOOR_HEADS | {label[0] for label in self.floor_labels}
        self.heads = self._floor_heads | {key[0] for key in (*self.campuses, *self._lengths)}
        """The characters that a qualifier may begin with."""

    def readings(self, key: str) -> Sequence[Reading]:
        """Every reading, beginning with the one that takes nothing off."""
        if key[:1] not in self.heads:
            return [Reading(key)]
        found: list[Reading] = []
        self._add_buildings(found, key, "")
        for name, campus_id in self.campuses.items():
            if key.startswith(name) and key != name and not splits_a_run(key, len(name)):
                self._add_buildings(found, after_link(key, len(name)), campus_id)
        return found

    def building_ends(self, key: str, start: int = 0) -> list[int]:
        """Where each name of a building that begins at `start` ends, the longest first."""
        ends = []
        for length in self._lengths.get(key[start : start + 1], ()):
            if (end := start + length) <= len(key) and key[start:end] in self._buildings:
                ends.append(end)
        return ends

    def buildings(self, key: str) -> Sequence[BuildingName]:
        """The buildings called `key`. A building's name comes before another's alias or short form."""
        if key not in self._buildings:
            return ()
        if key not in self._names:
            names = [BuildingName(it, *it.building_names[key]) for it in self._buildings[key]]
            names = [name for name in names if not name.is_alias and name.form is not _FLOOR_LIKE] or names
            self._names[key] = tuple([name for name in names if name.form is _STORED] or names)
        return self._names[key]

    def _add_buildings(self, found: list[Reading], key: str, campus_id: str) -> None:
        self._add(found, Reading(key, campus_id))
        for end in self.building_ends(key):
            # Most names end in a Chinese word such as 楼, which cannot run on into the rest.
            may_run_on = key[end - 1].isascii()
            if may_run_on and end < len(key) and key[: end + 1].isdigit():
                continue  # 教3201 may be 教3 201, but 3201 is just a number.
            said, rest, is_split = key[:end], after_link(key, end), may_run_on and splits_a_run(key, end)
            for name in self._names.get(said) or self.buildings(said):
                is_short = name.form is _BARE or name.form is _FLOOR_LIKE
                if not (may_run_on or is_short) or _may_precede(name, key, end, rest):
                    doubtful = is_split or (is_short and (name.form is _FLOOR_LIKE or not rest))
                    wing = _wing_said(name, said, rest) if name.is_alias and name.section.wings else ""
                    self._add(found, Reading(wing + rest, campus_id, name, None, doubtful))

    def _add(self, found: list[Reading], reading: Reading) -> None:
        """The reading itself, and then those that take a floor off its rest."""
        found.append(reading)
        key = reading.rest
        if key[:1] not in self._floor_heads:
            return
        if said := leading_floor(key):
            found.append(_on_floor(reading, *said))
        for label, floor in self.floor_labels.items():
            if key.startswith(label) and not splits_a_run(key, len(label)):
                found.append(_on_floor(reading, floor, len(label)))


def after_link(key: str, end: int) -> str:
    link = None if key[end : end + 1].isdigit() else _LINK.match(key, end)
    return key[link.end() if link else end :]


def _on_floor(reading: Reading, floor: Floor, end: int) -> Reading:
    rest = after_link(reading.rest, end)
    return Reading(rest, reading.campus_id, reading.building, floor, reading.doubtful)


def _wing_said(name: BuildingName, said: str, rest: str) -> str:
    """Where 教四楼B区 is an alias of all 教四楼, its 101 is B101 and never A101."""
    if not _WHOLE_ROOM_NUMBER.match(rest):
        return ""
    wing = _ENDS_IN_WING.fullmatch(said)
    return wing[1] if wing and wing[1] in name.section.wings else ""


def _may_precede(name: BuildingName, key: str, end: int, rest: str) -> bool:
    said = key[:end]
    if not rest:
        return name.form is not _BARE or (len(said) > 1 and not said.isascii())
    if said[-1].isdigit() and splits_a_run(key, end):
        return not said.isdigit() and _WHOLE_ROOM_NUMBER.match(rest) is not None
    if name.form is _FLOOR_LIKE or (name.form is _BARE and (len(said) == 1 or said.isdigit())):
        return any(map(str.isdigit, rest[:2])) and (not said.isdigit() or key[end] == "-")
    if name.form is not _STORED and said[-1].isascii() and said[-1].isalpha() and rest[0].isdigit():
        # B2 层 is a basement and A3 楼 another building: neither is a floor of B or A.
        floor = FLOOR.match(rest)
        return not (FLOOR.match(key) or (floor and floor[0].endswith("楼")))
    return True
