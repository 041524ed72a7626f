"""What has the words in its name, for a list to choose from when the resolver knows no such name."""

import re
from collections.abc import Iterator
from functools import lru_cache

from navigation.map_page.plan_data.landmarks import Landmark, read_landmarks
from spaces.context import Context
from spaces.places import Place, SpaceType
from spaces.resolver import category_of, normalise
from spaces.resolver.text import Folded, fold

# So few letters are a code, like the A of A 楼, and not the beginning of a word.
LONGEST_CODE = 2
LONGEST_SHORT_FORM = 16
NAMES_KEPT = 4096
_LAST_LETTERS = re.compile(r"[a-z]*$")


def holds(name: str, key: str) -> bool:
    """Whether the key is a part of the name that cuts no number or code in two, and begins no word midway."""
    folded = _folded(name)
    last_letters = len(next(_LAST_LETTERS.finditer(key))[0])
    for found in re.finditer(f"(?={re.escape(key)})", folded.key):
        start, end = found.start(), found.start() + len(key)
        if _cuts_number(folded.key, start) or _cuts_number(folded.key, end) or _cuts_word(folded, start):
            continue
        if last_letters > LONGEST_CODE or not _cuts_word(folded, end):
            return True
    return False


def places_holding(context: Context, query: str, building: Place | None) -> list[Place]:
    """`building` is one that the query names: the rest of the query is looked for in it too."""
    names, found = context.snapshot.directory.names, []
    for key, within in _readings(context, query, building):
        found += [
            place
            for place in names.search(key, context.role.audiences)
            if place.type not in (SpaceType.CAMPUS, SpaceType.FLOOR) and within in (None, place.part)
            if any(holds(name, key) for name in (place.own_name, place.room_number, *place.aliases))
        ]
    return sorted(dict.fromkeys(found), key=lambda place: place.type != SpaceType.BUILDING)


def landmarks_holding(context: Context, query: str, building: Place | None) -> list[Landmark]:
    """Each POI once, by its own name if it has one. Those called just that come first."""
    found: dict[str, Landmark] = {}
    for key, within in _readings(context, query, building):
        kind = category_of(key)
        for landmark in read_landmarks(context, within):
            if landmark.kind == kind or holds(landmark.name, key):
                found.setdefault(landmark.node.poi_id, landmark)
    return sorted(found.values(), key=lambda mark: (not is_called(mark, query), _place_order(mark)))


def is_called(landmark: Landmark, query: str) -> bool:
    return not landmark.kind and _folded(landmark.name).key == normalise(query)


def _readings(context: Context, query: str, building: Place | None) -> list[tuple[str, int | None]]:
    """Keys to look for, each with the part of the campus that it must lie in."""
    key = normalise(query)
    readings: list[tuple[str, int | None]] = [(key, None)] if key else []
    if building:
        prefixes = [
            *map(normalise, (building.name, *building.aliases)),
            *_short_forms(context, key, building),
        ]
        rests = (key.removeprefix(prefix).lstrip("的-") for prefix in prefixes if key.startswith(prefix))
        readings += [(rest, building.part) for rest in dict.fromkeys(rests) if rest]
    return readings


def _short_forms(context: Context, key: str, building: Place) -> Iterator[str]:
    """The beginnings of the key that the resolver takes for the building, such as 三教 for 第三教学楼."""
    for end in range(1, min(len(key), LONGEST_SHORT_FORM + 1)):
        if not _cuts_number(key, end):
            match = context.snapshot.directory.names.match(key[:end], context.role.audiences)
            if building in match.places and match.match_type != "fuzzy":
                yield key[:end]


def _place_order(landmark: Landmark) -> tuple[str, float]:
    return landmark.node.storey.building, landmark.node.storey.level or 0


@lru_cache(maxsize=NAMES_KEPT)
def _folded(name: str) -> Folded:
    return fold(name)


def _cuts_number(key: str, at: int) -> bool:
    return 0 < at < len(key) and key[at].isdigit() and (key[at - 1].isdigit() or key[at - 1] in "负.")


def _cuts_word(folded: Folded, at: int) -> bool:
    """A key has no spaces, so the name itself must tell whether two letters stood together."""
    if not 0 < at < len(folded.key):
        return False
    pair = folded.key[at - 1 : at + 1]
    return pair.isascii() and pair.isalpha() and folded.ends[at - 1] >= folded.starts[at]
