"""What a POI's name and id say about the room that it stands for."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from spaces.places import Place
from spaces.resolver import category_of, normalise

# A shorter number may as well count doors, lifts or the points of a corridor.
SHORTEST_TELLING_NUMBER = 3

_ENGLISH_BEFORE_NUMBER = re.compile(r"([A-Za-z]{4,})[\s.]*(?=[A-Za-z]?\d)")
# The space in 302 Lab.
_ENGLISH_AFTER_NUMBER = re.compile(r"(?<=\d)\s+(?=[A-Za-z]{2})")
# A floor in a normalised name: 3f, 负1层, b1, the f3- of f3-302.
_FLOOR = re.compile(r"(?<![a-z\d])(?:负|地下|b)?\d{1,2}[f层楼]|^(?:b\d|f\d{1,2})(?:-(?=\d{3})|(?![\da-z.-]))")
_NUMBER = re.compile(r"[东西南北]?[a-z]*\d+(?:[-.]\d+)*[a-z]*")
_PLAIN_WORDS = re.compile(r"号|教室|房间|室$|门口|[前后]门|出?入口|门$|room|之")
_CODE = re.compile(r"([a-z]+|\d+)(?:号?[楼栋座幢])?")
_ID_JOINT = re.compile(r"[-_/:\s]+")
_ID_ROOM_WORD = re.compile(r"^(?:room|rm|r)(?=\d)")


class Reading(NamedTuple):
    numbers: frozenset[str]
    rest: str
    """What is left without the building, the floor, the numbers and words such as 教室."""


class BuildingWords:
    """Reads names in one building, where `A 楼 302`, `A302` and `302 室` all say 302."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = sorted(filter(None, map(normalise, names)), key=len, reverse=True)
        codes = [match[1] for name in self._names if (match := _CODE.fullmatch(name))]
        prefixes = [rf"{code}-" if code.isdigit() else rf"{code}(?=[a-z]?\d)" for code in codes]
        self._code = re.compile(f"^(?:{'|'.join(prefixes)})") if prefixes else None

    def read(self, name: str) -> Reading:
        # Normalising drops spaces, which would glue an English word to the number; 之 keeps them apart.
        key = normalise(_ENGLISH_AFTER_NUMBER.sub("之", _ENGLISH_BEFORE_NUMBER.sub(r"\1之", name)))
        for building in self._names:
            if key.startswith(building) and not building[-1].isascii():
                key = key.removeprefix(building)
                break
        key = _FLOOR.sub("", key)
        numbers = frozenset(map(self._without_code, _NUMBER.findall(key)))
        return Reading(numbers, _PLAIN_WORDS.sub("", _NUMBER.sub("", key)))

    def number_of(self, place: Place) -> str:
        numbers = self.read(place.room_number).numbers
        return next(iter(numbers)) if len(numbers) == 1 else normalise(place.room_number)

    def numbers_in_id(self, poi_id: str) -> set[str]:
        """The number that it ends in: 302 for `a-302`, but not for `a-1302`, `a-302b` or `a-302-1`."""
        pieces = _ID_JOINT.split(poi_id.lower())
        last = _ID_ROOM_WORD.sub("", pieces[-1])
        endings = {last, "-".join(pieces[-2:])}
        numbers = {self._without_code(ending) for ending in endings if _NUMBER.fullmatch(ending)}
        return {number for number in numbers if len(number) >= SHORTEST_TELLING_NUMBER}

    def has_drifted(self, place: Place, poi_name: str) -> bool:
        """Whether the name says another number, or something else than the space is called."""
        names = [name for name in (place.own_name, *place.aliases) if name]
        if poi_name in (place.name, place.room_number, *names):
            return False
        theirs = self.read(poi_name)
        ours = [self.read(name) for name in names]
        numbers = {number for reading in ours for number in reading.numbers}
        if place.room_number:
            numbers.add(self.number_of(place))
        if theirs.numbers and numbers and theirs.numbers.isdisjoint(numbers):
            return True
        if not theirs.rest or not place.own_name or not ours[0].rest:
            return False
        if place.category and category_of(theirs.rest) == place.category:
            return False
        return not any(_is_alike(theirs.rest, reading.rest) for reading in ours if reading.rest)

    def _without_code(self, number: str) -> str:
        return self._code.sub("", number) if self._code else number


def _is_alike(first: str, second: str) -> bool:
    category = category_of(first)
    return first in second or second in first or (category is not None and category == category_of(second))
