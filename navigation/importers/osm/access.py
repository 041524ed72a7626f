"""Who may pass an OSM object, and when. `vocabulary` has the meaning of each value."""

import re
from collections.abc import Iterator

from navigation.importers.access.opening_times import (
    ALWAYS,
    is_read_in_full,
    minutes_in,
    open_during,
    opening_access,
)
from navigation.importers.access.vocabulary import Interpreter, Meaning, count_and_examples
from navigation.importers.features import Access
from navigation.importers.osm.objects import Tags, has, number_of

_PHYSICAL_KEYS = [
    "barrier",
    "kerb",
    "door",
    "entrance",
    "conveying",
    "smoothness",
    "wheelchair",
    "ramp",
    "ramp:wheelchair",
]
_RULE_KEYS = ("access", "foot", "locked")
_CONDITIONAL_KEYS = tuple(f"{key}:conditional" for key in _RULE_KEYS)
PASSAGE_KEYS = frozenset(
    {
        *_PHYSICAL_KEYS,
        *_RULE_KEYS,
        *_CONDITIONAL_KEYS,
        "opening_hours",
        "step_count",
        "incline",
        "maxwidth:physical",
    }
)
_RESTRICTED_ROOMS = frozenset({"office", "administration", "storage", "technical", "utility", "server"})
# `no @ (Mo-Fr 22:00-06:00; Su); yes @ Sa`
_CLAUSE = re.compile(r"\s*(\w+)\s*@\s*(?:\(([^()]*)\)|([^;()]+?))\s*(?:;|$)")
_ROLLS_OVER_M = 0.03
_NARROWEST_M = 0.7
# 1 in 8, the steepest that even a short ramp may be.
_STEEPEST_PERCENT = 12.5


class AccessReader(Interpreter):
    def __init__(self, hide_restricted: bool) -> None:
        super().__init__(hide_restricted)
        self._with_own_hours: dict[str, str] = {}

    def notes(self) -> Iterator[str]:
        if places := list(self._with_own_hours.values()):
            yield (
                f"楼栋、房间和地点的开放时间只导入每周固定的时段，节假日、季节和 access:conditional 没有导入"
                f"（{count_and_examples(places)}）。"
            )

    def of_passage(self, osm_id: str, tags: Tags, *, outdoors: bool = False) -> Access:
        """Of a way, a door, a barrier or a lift."""
        if PASSAGE_KEYS.isdisjoint(tags):
            return Access()
        access = self.access(self._physical(osm_id, tags), outdoors=outdoors)
        for keys in (("foot",) if "foot" in tags else ("access", "foot"), ("locked",)):
            access &= self._by_rule(osm_id, tags, keys, outdoors)
        return access & opening_access(osm_id, tags.get("opening_hours", ""), self)

    def of_place(self, osm_id: str, tags: Tags, *, outdoors: bool = False) -> Access:
        """Of somewhere to go. A shop that is shut for the night can still be walked to."""
        is_unread = "opening_hours" in tags and not is_read_in_full(tags["opening_hours"].strip())
        if is_unread or any(key in tags for key in _CONDITIONAL_KEYS):
            self._with_own_hours[osm_id] = tags.get("name", osm_id)
        said = tags.get("foot", tags.get("access", ""))
        meanings = self.meanings(osm_id, "wheelchair", tags.get("wheelchair", ""))
        meanings |= self.meanings(osm_id, "locked", tags.get("locked", ""))
        # Only these two values hide a place by default.
        if said in ("private", "no"):
            meanings |= self.meanings(osm_id, "access", said)
        elif is_restricted(tags) or self.meanings(osm_id, "access", said) - {Meaning.OPEN}:
            meanings.add(Meaning.CARD)
        return self.access(meanings, outdoors=outdoors)

    def has_wheelchair_ramp(self, osm_id: str, tags: Tags) -> bool:
        """`wheelchair=yes` alone may mean a stair lift, or a way round."""
        has_ramp = any(tags.get(key) not in (None, "no", "separate") for key in ("ramp", "ramp:wheelchair"))
        meanings = self._physical(osm_id, tags)
        is_denied = Meaning.NO_WHEELCHAIR in meanings or tags.get("ramp:wheelchair") in ("no", "separate")
        return has_ramp and Meaning.ADAPTED in meanings and not is_denied

    def _physical(self, osm_id: str, tags: Tags) -> set[Meaning]:
        given = {key: tags[key] for key in _PHYSICAL_KEYS if key in tags}
        if given.get("barrier") == "kerb" and "kerb" in given:
            del given["barrier"]
        meanings = {found for key, value in given.items() for found in self.meanings(osm_id, key, value)}
        if "kerb:height" in tags and tags.get("barrier", "kerb") == "kerb" and not has(tags, "kerb"):
            height = _metres(tags, "kerb:height")
            meanings = meanings - {Meaning.STEP} if 0 < height <= _ROLLS_OVER_M else meanings | {Meaning.STEP}
        if tags.get("highway") != "steps" and _stops_a_wheelchair(tags):
            meanings.add(Meaning.STEP)
        if Meaning.WALL in meanings and ("highway" in tags or tags.get("foot") in ("yes", "designated")):
            # On a way, the wall or rail runs alongside. On a node, people climb through.
            meanings = meanings - {Meaning.WALL} | (set() if "highway" in tags else {Meaning.STEP})
        return meanings

    def _by_rule(self, osm_id: str, tags: Tags, keys: tuple[str, ...], outdoors: bool) -> Access:
        """Each key overrides the one before, and each condition all that comes before it."""

        def admits(key: str, value: str) -> bool:
            return not self.access(self.meanings(osm_id, key, value), outdoors=outdoors).private

        minutes = ALWAYS if admits(keys[0], tags.get(keys[0], "")) else frozenset()
        for key in keys:
            text = tags.get(f"{key}:conditional", "")
            if _CLAUSE.sub("", text).strip():
                self.doubt(osm_id, f"{key}:conditional={text} 无法识别，没有采用")
                continue
            for value, bracketed, bare in _CLAUSE.findall(text):
                if during := minutes_in(osm_id, (bracketed or bare).strip(), self):
                    minutes = minutes | during if admits(key, value) else minutes - during
        return open_during(minutes)

    def of_floor(self, osm_id: str, tags: Tags, *, outdoors: bool = False) -> Access:
        """Of a corridor, a square, a stairwell or a lift shaft."""
        if has(tags, "amenity") or has(tags, "shop") or is_restricted(tags):
            return self.of_place(osm_id, tags, outdoors=outdoors)
        return self.of_passage(osm_id, tags, outdoors=outdoors)


def _stops_a_wheelchair(tags: Tags) -> bool:
    widths = ("maxwidth:physical", *(("width", "door:width") if "door" in tags or "entrance" in tags else ()))
    is_steep = tags.get("incline", "").endswith("%") and abs(number_of(tags, "incline")) > _STEEPEST_PERCENT
    is_narrow = any(0 < _metres(tags, key) < _NARROWEST_M for key in widths)
    return is_steep or is_narrow or number_of(tags, "step_count") > 0


def _metres(tags: Tags, key: str) -> float:
    return number_of(tags, key) / (100 if "cm" in tags.get(key, "") else 1)


def is_restricted(tags: Tags) -> bool:
    """Offices and plant rooms, which are hidden on request."""
    return tags.get("room") in _RESTRICTED_ROOMS or has(tags, "office")
