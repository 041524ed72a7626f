"""Takes one cell apart: `CLGC2#201-材料实验室` is a building's mark, a zone, a door number and the rest."""

import re
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from spaces.resolver import normalise
from spaces.resolver.slips.sounds import syllables
from spaces.resolver.words.name_variants import Form, building_spellings
from spaces.resolver.words.vocabulary import PLACE_ENDINGS, ROOM_WORD

JOINTS = "-_#./: ·"
LONGEST_DOOR_NUMBER = 4

# Each character keeps its position, so that the rest of a cell can be taken as it was written.
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, "—–−"), 0x2D)
# The 101 of 101-305 or 101号楼305 is a building. 201A, 201-2 and 201东 are whole door numbers.
_DOOR = re.compile(
    r"(?<!\d)(?P<digits>\d{3,}+)(?![-_.]\d{3}|#\d|号?[楼栋幢])"
    r"(?P<suffix>[A-Za-z](?![A-Za-z])|(?:-(?:\d\d?|[A-Za-z])|[东西南北甲乙丙丁])(?=$|室|[-( ]))?"
)
# HHL12, HHL-2-03.
_SHORT_DOOR = re.compile(r"([A-Za-z]{3,})[-_# ]?((?:\d\d?-)?\d\d?[A-Za-z]?)")
# A wing at the end: A区, B-, 东侧.
_WING = re.compile(r"(?:(?<![A-Za-z])([A-Za-z])|([东西南北中]))[区座侧]?[-_ ]?$")
# 3F, 3楼-, F03-.
_FLOOR_WORD = re.compile(r"(?P<before>\d\d?)[Ff楼层]-?|[Ff](?P<after>\d\d?)-")
_LETTERS = re.compile(r"[A-Za-z]+")
_MORE_NUMBERS = re.compile(r"\W*[至到和]?[A-Za-z]?\d{3}(?![座人位平㎡])")
# A code and a Chinese name: SXL4-录播厅.
_CODED_NAME = re.compile(r"([A-Za-z\d]+[-_# ]?)([\u4e00-\u9fff].+)")
_IN_BRACKETS = re.compile(r"[(（\[【]([^(（]*)[)）\]】]")
_TRAILING_BRACKET = re.compile(r"\s*[(（][^(（]*[)）]$")
_KIND_OF_CLASSROOM = re.compile(r"(?:普通|智慧|公共|专用|[大中小])?(?:多媒体|阶梯)?(?:教室)?")


class Mark(Enum):
    """What, at the start of a cell, stands for the building."""

    NONE = auto()
    WORDS = auto()
    """综合楼312, 三教201."""
    CODE = auto()
    """ZHL312, 3#312."""
    LIKELY = auto()
    """Such as some doors carry too: the YF of 逸夫教学楼, the J1 of 第一教学楼, the 3F of the third floor."""


class Address(NamedTuple):
    head: str
    """All that stands before the door number's digits."""
    mark: Mark
    zone: str
    """What lies between the mark and the door number: a sub-building, a floor, a serial number."""
    wing: str
    digits: str
    suffix: str
    rest: str

    @property
    def door(self) -> str:
        return self.wing + self.digits + self.suffix

    @property
    def floor(self) -> int:
        return int(self.digits[:-2])


class BuildingMarks:
    """The ways in which a building's names turn up at the start of its rooms' codes."""

    def __init__(self, names: list[str]) -> None:
        self._names = names
        self._keys = [normalise(name) for name in names]

    def address_in(self, cell: str, floor: int | None) -> Address | None:
        """None if the cell has no door number, or several."""
        plain = cell.translate(_HALF_WIDTH)
        found = _DOOR.search(plain)
        if not found or _MORE_NUMBERS.match(plain, found.end()):
            return None
        head, digits = plain[: found.start()], found["digits"]
        if re.search(rf"(?<!\d){digits[0]}\d\d-$", head):  # 301-302
            return None
        mark, zone = self._mark(head, floor)
        width = _door_width(
            digits, floor, after_initials=mark is not Mark.NONE and bool(_LETTERS.fullmatch(head))
        )
        head, zone, digits, wing = head + digits[:-width], zone + digits[:-width], digits[-width:], ""
        if side := _WING.search(zone):
            zone, wing = zone[: side.start()], side[1] or side[2]
            is_floor = wing in "Ff" and zone.endswith(str(int(digits[:-2])))
            if is_floor or any(wing.lower() in key for key in self._keys):
                wing = ""
        return Address(
            head, mark, zone.strip(JOINTS), wing, digits, found["suffix"] or "", cell[found.end() :]
        )

    def name_after_code(self, cell: str) -> tuple[str, bool, str] | None:
        """For `SXL4-录播厅`: the code, whether it starts with the building's initials, and the name."""
        if not (found := _CODED_NAME.fullmatch(cell.translate(_HALF_WIDTH))):
            return None
        letters = _LETTERS.match(found[1])
        return found[1], bool(letters and self._initials_in(letters[0]) > 1), cell[found.start(2) :]

    def has_number(self, number: str) -> bool:
        return any(number in re.findall(r"\d+", key) for key in self._keys)

    def has_initials(self, cell: str) -> bool:
        letters = _LETTERS.match(cell)
        return bool(letters and self._initials_in(letters[0]) > 2)

    def short_door(self, cell: str) -> str:
        """The 12 of 黄河楼's HHL12, and the 2-03 of HHL-2-03."""
        found = _SHORT_DOOR.fullmatch(cell.translate(_HALF_WIDTH))
        return found[2] if found and self._initials_in(found[1]) == len(found[1]) else ""

    def _mark(self, head: str, floor: int | None) -> tuple[Mark, str]:
        """The mark, and what follows it."""
        if said := _FLOOR_WORD.fullmatch(head):
            if floor in (None, int(said["before"] or said["after"])):
                return (Mark.LIKELY if head.isascii() else Mark.WORDS), head
        elif letters := _LETTERS.match(head):
            count = self._initials_in(letters[0])
            rest = head[count:]
            if count > 2 or (count == 2 and head[:2].lower() in self._initials) or (count and "#" in rest):
                return Mark.CODE, rest
            number = re.match(r"0?(\d+)", rest)
            if count == 2 or (count and number and any(number[1] in key for key in self._keys)):
                return Mark.LIKELY, rest
        for end in range(len(head), 1, -1):
            if not head[:end].isascii() and self._is_name(normalise(head[:end])):
                return Mark.WORDS, head[end:]
        return Mark.CODE if "#" in head else Mark.NONE, head

    def _is_name(self, key: str) -> bool:
        return len(key) > 1 and key in self._spellings

    def _initials_in(self, letters: str) -> int:
        """How many of the letters, from the first, follow the building's initials in their order."""
        counts = [0]
        for initials in self._initials:
            if initials.startswith(letters[0].lower()):
                left = iter(initials)
                counts.append(next((n for n, c in enumerate(letters.lower()) if c not in left), len(letters)))
        return max(counts)

    @cached_property
    def _spellings(self) -> set[str]:
        spellings = (pair for name in self._names for pair in building_spellings(name).items())
        return {key for key, form in spellings if form != Form.FLOOR_LIKE}

    @cached_property
    def _initials(self) -> set[str]:
        """Of 第三教学楼: dsjxl, sjxl and jxl. A name's own letters may be on its doors too."""
        words = [re.sub(r"[^\u4e00-\u9fff]", "", name) for name in self._names]
        words += [word.removeprefix("第") for word in words]
        words += [re.sub(r"[一二三四五六七八九十号]", "", word) for word in words]
        return {"".join(syllable[0] for syllable in syllables(word)) for word in words if word}


def _door_width(digits: str, floor: int | None, *, after_initials: bool) -> int:
    """How many of the last digits are the door's. Only the floor tells room 1201 from a building 1's 201."""
    if floor and floor >= 10 and digits[-4:-2] == str(floor):
        return 4
    if len(digits) > LONGEST_DOOR_NUMBER or (after_initials and digits[-3] == str(floor)):
        return 3
    return len(digits)


def name_in(rest: str) -> str:
    """What follows a door number, if it names the room: not 室, 多媒体教室 or a note such as （120座）."""
    text = rest.strip(JOINTS + "—－：")
    text = re.sub(r"^(?:号?室(?=$|[-(（ ])|[(（]\d[)）])[- ]*", "", text)
    if bracketed := _IN_BRACKETS.fullmatch(text):
        text = bracketed[1]
    word = without_note(text)
    is_common = ROOM_WORD.fullmatch(word.removeprefix("号")) or _KIND_OF_CLASSROOM.fullmatch(word)
    is_note = not word or (bracketed and word[-1] not in PLACE_ENDINGS) or (word.isascii() and len(word) < 4)
    return "" if is_common or is_note or len(word) < 2 else text


def without_note(name: str) -> str:
    return _TRAILING_BRACKET.sub("", name)
