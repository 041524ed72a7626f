"""Finds the door numbers and names in one building's rows, where a registrar lists its rooms by code.

What could be on a door (A101, 3-201, 4201, 0302) stays as it is, unless the row itself says otherwise.
Where all the building's numbers share a prefix (J1-101, J1-203), the rest becomes an alias.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spaces.tables.codes.addresses import JOINTS, Address, BuildingMarks, Mark, name_in, without_note

# 302, A101, 3-201, 东201B.
DOOR_LIKE = re.compile(r"[A-Za-z东西南北]?(?:\d\d?[A-Za-z]?-)?\d{1,4}[A-Za-z]?")
_CODE_AND_NAME = re.compile(r"[\[【]([A-Za-z\d#-]+)[\]】] ?(\S.*)")
_SERIAL_NUMBER = re.compile(r"00\d{3,}")
_PLAIN_ROOM_WORD = re.compile(r" ?号?(?:室|教室|房间)")
# Serial numbers fit their rooms' floors now and then, and codes that hold the door number nearly always.
_AGREEING_SHARE = 0.8


class Listed(NamedTuple):
    number: str
    name: str
    floor: int | None
    """As people count them: 3 for 3F."""
    is_code: bool
    """The number's column is headed as a code: 教室编号."""


class Reading(NamedTuple):
    number: str
    name: str
    aliases: tuple[str, ...] = ()
    zone: str = ""


def read_rooms(
    building_names: list[str], rooms: Sequence[Listed], known: Sequence[Listed] = ()
) -> list[Reading | None]:
    """None for a room that is taken as written. `known` rooms, of earlier files, only add to the pattern."""
    unpacked = {room: _unpacked(room) for room in (*rooms, *known)}
    pattern = _Pattern(BuildingMarks(building_names), [unpacked[room] for room in (*rooms, *known)])
    readings = [_reading(pattern, room, unpacked[room]) for room in (*rooms, *known)]
    zones = defaultdict(set)
    for reading in readings:
        if reading and reading.number and reading.zone:
            zones[reading.number].add(reading.zone)
    needs_zones = any(len(found) > 1 for found in zones.values())
    own = [_with_zone(reading) if reading and needs_zones else reading for reading in readings[: len(rooms)]]
    holders = defaultdict(set)
    for room, reading in zip(rooms, own, strict=True):
        holders[_address(room, reading)].add(room.number or room.name)
    # Rooms that would become one keep their codes, and the door number offers them all.
    return [
        reading if not reading or len(holders[_address(room, reading)]) == 1 else _as_written(room, reading)
        for room, reading in zip(rooms, own, strict=True)
    ]


def _unpacked(room: Listed) -> Listed:
    """One cell may hold both the code and the name: [0101305]语音室."""
    found = _CODE_AND_NAME.fullmatch(room.number or room.name)
    if not found or (room.number and room.name not in ("", room.number)):
        return room
    return Listed(found[1], found[2], room.floor, is_code=True)


def _reading(pattern: "_Pattern", room: Listed, unpacked: Listed) -> Reading | None:
    reading = pattern.read(unpacked)
    if unpacked == room:
        return reading
    reading = reading or Reading(unpacked.number, unpacked.name)
    is_findable = reading.number == unpacked.number or DOOR_LIKE.fullmatch(unpacked.number)
    return reading._replace(
        name="" if reading.name == reading.number else reading.name,
        aliases=reading.aliases if is_findable else (*reading.aliases, unpacked.number),
    )


def _address(room: Listed, reading: Reading | None) -> tuple[int | None, str]:
    one = reading or room
    return room.floor, (one.number or one.name).lower()


def _with_zone(reading: Reading) -> Reading:
    """1#101 and 2#101 of one building."""
    if not (reading.number and reading.zone):
        return reading
    return reading._replace(
        number=f"{reading.zone}-{reading.number}", aliases=(*reading.aliases, reading.number)
    )


def _as_written(room: Listed, reading: Reading) -> Reading | None:
    aliases = (text for text in (reading.number, reading.name) if text not in ("", room.number, room.name))
    return Reading(room.number, room.name, tuple(aliases)) if reading.number else None


class _Pattern:
    def __init__(self, marks: BuildingMarks, rooms: Sequence[Listed]) -> None:
        self._marks = marks
        self._in_number = {room: marks.address_in(room.number, room.floor) for room in rooms}
        self._in_name = {room: marks.address_in(room.name, room.floor) for room in rooms}
        self._name_heads = Counter(address.head for address in self._in_name.values() if address)
        self._series = self._series_of_doors()
        self._shared_stem = self._stem_of_all()
        self._shared_prefix = self._shared_stem or self._prefix_of_wings()
        self._numbers = {room.number for room in rooms}
        self._doors = {room: self._door_of(room) for room in rooms}
        self._extend_to_like_codes()
        self._code_shapes = {
            _shape(room.number) for room, door in self._doors.items() if door and room.number
        }

    def _series_of_doors(self) -> set[str]:
        """The code prefixes after which the digits are door numbers, since they follow the rooms' floors."""
        series = defaultdict(list)
        for room, address in self._in_number.items():
            if address:
                series[_stem(address)].append((room.floor, address))
        return {stem for stem, members in series.items() if _follow_floors(members)}

    def _stem_of_all(self) -> str:
        """A prefix that every number has tells no room from another, so it stands for the building."""
        stems = [_stem(address) for address in self._in_number.values() if address]
        if len(stems) < 2 or len(set(stems)) > 1 or stems[0] not in self._series:
            return ""
        # A lone letter or digit may be a wing, except for the 3 of 教三楼's 3-117.
        is_own_number = re.fullmatch(r"\d-", stems[0]) and self._marks.has_number(stems[0][0])
        return stems[0] if is_own_number or sum(map(str.isalnum, stems[0])) > 1 else ""

    def _prefix_of_wings(self) -> str:
        """What stands for the building where the numbers start in several ways: X12N101, X12S101, 105."""
        series = defaultdict(list)
        for room, address in self._in_number.items():
            if address and address.head:
                series[_prefix(address)].append((room.floor, address))
        if len(series) != 1:
            return ""
        [(prefix, members)] = series.items()
        is_shared = len(members) > 1 or members[0][1].mark is Mark.LIKELY
        is_long = sum(map(str.isalnum, prefix)) > 1
        return prefix if is_shared and is_long and _follow_floors(members) else ""

    def _extend_to_like_codes(self) -> None:
        """Once 逸夫楼202 has shown what YF202 means, YF201 is read likewise."""
        coded = {room: address for room, address in self._in_number.items() if address and address.head}
        shown = {
            _stem(address)
            for room, address in coded.items()
            if (door := self._doors[room]) and door.door == address.door
        }
        for room, address in coded.items():
            if _stem(address) in shown and room.floor in (None, address.floor) and not self._doors[room]:
                has_no_door = DOOR_LIKE.fullmatch(room.number) or self._is_serial(room, address)
                self._doors[room] = None if has_no_door else address

    def _is_serial(self, room: Listed, address: Address) -> bool:
        """TYG003 健身房 is the third room on the list."""
        fits_no_floor = not address.floor and (room.floor or address.digits.startswith("00"))
        return bool(fits_no_floor and room.name and not self._in_name[room])

    def _is_code(self, room: Listed, address: Address) -> bool:
        if self._is_serial(room, address):
            return False
        if address.mark is not Mark.NONE:
            return address.mark is not Mark.LIKELY or room.is_code
        if room.is_code and self._shared_stem and not (address.wing or DOOR_LIKE.fullmatch(room.number)):
            return True
        # A column headed as door numbers needs a longer prefix to be taken for codes.
        shortest = 2 if room.is_code else 3
        if not address.zone.isascii():
            return False
        if letters := re.match(r"[A-Za-z]+", address.zone):
            return len(letters[0]) > shortest and address.floor > 0
        is_numeric = not address.zone.strip(JOINTS + "0123456789")
        is_long = sum(map(str.isdigit, address.zone)) >= shortest and not DOOR_LIKE.fullmatch(room.number)
        return is_numeric and is_long and _stem(address) in self._series

    def _door_of(self, room: Listed) -> Address | None:
        """The address that holds the door number, where the number's cell is more than that."""
        coded, named = self._in_number[room], self._in_name[room]
        is_code = bool(coded and self._is_code(room, coded))
        if named and room.name != room.number and self._name_has_the_door(room, named, is_code):
            # The code may know a wing, a suffix or a sub-building that the name leaves out.
            if coded and is_code and coded.digits == named.digits:
                return named._replace(
                    wing=named.wing or coded.wing,
                    suffix=named.suffix or coded.suffix,
                    zone=named.zone or coded.zone,
                )
            return named
        return coded if is_code else None

    def _name_has_the_door(self, room: Listed, named: Address, is_code: bool) -> bool:
        if not room.number:
            is_set_apart = named.mark is Mark.WORDS or (not named.zone and named.rest[:1] in "-(（ ")
            return named.mark is Mark.CODE or (is_set_apart and bool(name_in(named.rest)))
        is_address = named.mark is not Mark.NONE or (named.head.isascii() and not name_in(named.rest))
        if DOOR_LIKE.fullmatch(room.number) and not is_code:
            is_longer = named.mark is Mark.NONE and named.digits in room.number
            return room.is_code and is_address and not is_longer and named.door != room.number
        agrees = re.search(rf"{named.digits}\D*$", room.number)
        is_opaque = re.fullmatch(r"\d{6,}|[A-Za-z]{2,}\d{3,}", room.number)
        if agrees and named.mark is Mark.CODE:
            return True
        if not (is_code or room.is_code or (is_opaque and (agrees or room.number.isdigit()))):
            return False
        return bool(agrees or is_address or named.floor == room.floor or self._name_heads[named.head] > 1)

    def read(self, room: Listed) -> Reading | None:
        door, name = self._doors[room], self._name_of(room)
        number, aliases = self._number_of(room, name)
        if name == room.number != number and not door:
            name = ""
        if (number, name, aliases) == (room.number, room.name, []):
            return None
        if name != room.name:
            aliases += [room.name, without_note(name)]
        others = tuple(alias for alias in aliases if alias and alias != name)
        return Reading(number, name, others, door.zone if door else "")

    def _number_of(self, room: Listed, name: str) -> tuple[str, list[str]]:
        """The number to store, and others that the room is known by."""
        if door := self._doors[room]:
            # JXL4201 may be known as 4201 too.
            is_joined = len(door.zone) == 1 and door.head[-1].isdigit()
            return door.door, [door.zone + door.door] if is_joined else []
        coded = self._in_number[room]
        is_prefixed = self._shared_prefix and coded and coded.head and not self._is_serial(room, coded)
        if coded and (is_prefixed or _has_a_note(coded)):
            number = room.number.removesuffix(coded.rest) if _has_a_note(coded) else room.number
            shorter = dict.fromkeys((coded.door, coded.digits + coded.suffix))
            return number, [text for text in shorter if is_prefixed and text not in self._numbers]
        if name not in ("", room.number):
            return "" if self._is_doorless_code(room) else room.number, []
        short = self._marks.short_door(room.number)
        is_on_its_floor = re.fullmatch(rf"{room.floor}-\d\d", short)
        return short or room.number, [short.replace("-", "")] if is_on_its_floor else []

    def _name_of(self, room: Listed) -> str:
        """The room's name without its code."""
        coded, named = self._in_number[room], self._in_name[room]
        if not room.name or room.name == room.number:
            if coded and (self._doors[room] or _has_a_note(coded)):
                return name_in(coded.rest) or (room.name if coded.mark is Mark.WORDS else "")
            return self._after_code(room.number, room) or room.name
        if not named:
            return self._after_code(room.name, room) or room.name
        own = name_in(named.rest)
        if named.mark is Mark.CODE or (own and self._doors[room]):
            return own
        return room.name

    def _after_code(self, cell: str, room: Listed) -> str:
        """The 录播厅 of 4#录播厅, where 4# is the building's. Elsewhere 2#报告厅 is the second hall."""
        if not (found := self._marks.name_after_code(cell)):
            return ""
        head, has_initials, name = found
        if has_initials:
            return name if not head.isalpha() or len(head) > 2 else ""
        in_code = self._marks.name_after_code(room.number)
        is_in_code = in_code and in_code[1] and in_code[0].rstrip(JOINTS).endswith(head.rstrip(JOINTS))
        return name if "#" in head and (head in self._name_heads or is_in_code) else ""

    def _is_doorless_code(self, room: Listed) -> bool:
        if not room.number or DOOR_LIKE.fullmatch(room.number):
            return False
        if self._marks.has_initials(room.number) or (room.is_code and _SERIAL_NUMBER.fullmatch(room.number)):
            return True
        return bool(self._after_code(room.number, room)) or _shape(room.number) in self._code_shapes


def _has_a_note(address: Address) -> bool:
    """201(多媒体) or A201-语音室. 302室 is a plain number, and the 东 of 201(东) tells two rooms apart."""
    words = re.sub(r"[\W\dA-Za-z_]|[东西南北中前后左右内外][侧间]?", "", address.rest)
    is_number = address.head.isascii() or address.wing
    return bool(is_number and len(words) > 1 and not _PLAIN_ROOM_WORD.fullmatch(address.rest))


def _stem(address: Address) -> str:
    """The code's prefix without the floor that it may end in: 0102 of 0102-03-301, B12 of B12F03R301."""
    return re.sub(rf"(?<=.)[-_.F]0?{address.floor}(?:F?[-_.]|[FR])$", "", address.head)


def _prefix(address: Address) -> str:
    """The stem without the wing that it may end in: X12 of X12N101."""
    stem = _stem(address)
    return (stem.rpartition(address.wing)[0] if address.wing else stem).rstrip(JOINTS)


def _shape(code: str) -> str:
    """What a building's codes have in common: their letters, or else their length."""
    letters = re.match(r"[A-Za-z]{2,}", code)
    return letters[0] if letters else re.sub(r"\d", "0", code)


def _follow_floors(members: list[tuple[int | None, Address]]) -> bool:
    if not any(floor for floor, _ in members):
        # Serial numbers run on through 99 and 00, where doors start again at 01 on each floor.
        floors = {address.floor for _, address in members}
        return len(floors) > 1 and 0 not in floors and all(0 < int(a.digits[-2:]) < 90 for _, a in members)
    agreeing = [address.floor == floor for floor, address in members if floor]
    return sum(agreeing) >= len(agreeing) * _AGREEING_SHARE
