"""The space that a timetable's room is: exactly, or not at all."""

import re

from spaces.directory import Directory
from spaces.places import DEFAULT_CAMPUS, OUTSIDE, Place, SpaceType
from spaces.resolver import KIND_WORDS, is_common_noun, normalise
from spaces.timetable.notation.meetings import is_online
from spaces.timetable.schedule import campus_key

# The seats or the equipment: A楼302[120], A楼302(多媒体).
_REMARK = re.compile(r"(?:\[\d+\]|[(\[（](?:\d+[人座]|(?:多媒体|智慧)(?:教室)?)[)\]）])$")


class Rooms:
    """Made anew with each snapshot, so lessons follow every change to the rooms. It sees hidden rooms too."""

    def __init__(self, directory: Directory, campuses: set[str]) -> None:
        """`campuses` are the keys of those that the timetable names."""
        self._directory, self._campuses = directory, campuses
        self._known: dict[tuple[str, str], tuple[Place, ...]] = {}

    def place(self, where: str, campus: str) -> Place | None:
        places = self.matching(where, campus)
        return places[0] if len(places) == 1 else None

    def matching(self, where: str, campus: str) -> tuple[Place, ...]:
        if (where, campus) not in self._known:
            spellings = dict.fromkeys((where, _REMARK.sub("", where)))
            found = (self._matching(each, campus_key(campus)) for each in spellings)
            self._known[where, campus] = next(filter(None, found), ())
        return self._known[where, campus]

    def campus_of(self, place: Place) -> str:
        """Empty for a place whose campus nobody has named."""
        name = self._directory.by_id[place.campus_id].name
        return "" if name == DEFAULT_CAMPUS else name

    def _matching(self, where: str, campus: str) -> tuple[Place, ...]:
        if not where or is_online(where):
            return ()
        match, key = self._directory.names.match(where, None), normalise(where)
        places = [p for p in match.places if match.match_type != "fuzzy" and p.type != SpaceType.CAMPUS]
        if key in KIND_WORDS or is_common_noun(key):
            # 实验室 is not the one laboratory that happens to be stored.
            places = [place for place in places if key in map(normalise, (place.name, *place.aliases))]
        if not campus:
            return tuple(places)
        there = [place for place in places if self._is_on(place, campus)]
        return tuple(there or (place for place in places if not self._is_elsewhere(place, campus, key)))

    def _is_on(self, place: Place, campus: str) -> bool:
        node = self._directory.by_id[place.campus_id]
        return any(campus_key(name).endswith(campus) for name in (node.name, *node.aliases))

    def _is_elsewhere(self, place: Place, campus: str, key: str) -> bool:
        """Whether it is known to lie on another campus than the lesson's, and the room does not say so."""
        own = campus_key(self.campus_of(place))
        if not own or key.startswith(own):
            return False
        nodes = (each for each in self._directory.sections[OUTSIDE] if each.type == SpaceType.CAMPUS)
        return any(self._is_on(place, other) for other in self._campuses) or any(
            self._is_on(node, campus) for node in nodes
        )
