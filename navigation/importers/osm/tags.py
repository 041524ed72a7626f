"""What OSM tags mean for someone on foot."""

import re
from typing import Literal

from navigation.importers.access.vocabulary import Meaning, meaning_of
from navigation.importers.features import SHAFTS, PathKind, Use
from navigation.importers.osm.labels import label_of, named_use
from navigation.importers.osm.objects import Tags, has, number_of

_HALLWAY_ROOMS = frozenset({"corridor", "entrance", "lobby", "foyer", "vestibule", "hallway", "passage"})
_STAIR_ROOMS = frozenset({"stairs", "staircase", "stairway", "stairwell", "steps"})
_FOOTWAYS = {"footway", "path", "pedestrian", "corridor", "steps", "platform", "cycleway", "track", "road"}
_STREETS = {"living_street", "residential", "service", "unclassified", "tertiary", "secondary", "primary"}
_WALKABLE_HIGHWAYS = frozenset({*_FOOTWAYS, *_STREETS, *(f"{street}_link" for street in _STREETS)})
_WALKABLE_IF_SAID = ("trunk", "trunk_link", "busway", "bridleway")
_ON_FOOT = ("yes", "designated", "permissive")
_BARRIERS = ("wall", "fence", "handrail", "railing", "planter")
_WATERWAYS = ("river", "riverbank", "canal", "stream")
_OPEN_BUILDINGS = ("bridge", "carport", "canopy", "gate", "gatehouse", "triumphal_arch")
_GATE_NAME = re.compile(r"(?:门|门楼|牌坊|牌楼|\b[Gg]ate)$")
_GATES = ("gate", "stile", "entrance", "sally_port", "door")
_HEADROOM_M = 2.0

DoorRole = Literal["inner", "entrance", "main", "emergency", "exit_only", "entry_only"]
_ENTRANCE_ROLES: dict[str, DoorRole] = {
    "no": "inner",
    "elevator": "inner",
    "main": "main",
    "emergency": "emergency",
    "exit": "exit_only",
    "entrance": "entry_only",
}


def use_of(tags: Tags) -> Use | None:
    """What a closed way or multipolygon is for, if people walk in it."""
    indoor, room, highway = tags.get("indoor"), tags.get("room"), tags.get("highway")
    if indoor in ("level", "wall", "column"):
        return None
    if "elevator" in (highway, room, indoor, tags.get("building:part")) or tags.get("elevator") == "yes":
        return None if has(tags, "building") and not indoor else Use.ELEVATOR
    is_shop = indoor == "yes" and not highway and (has(tags, "shop") or has(tags, "office"))
    if indoor in ("room", "area", "corridor") or ((room or is_shop) and "level" in tags):
        if has(tags, "stairs") or room in _STAIR_ROOMS or highway == "steps":
            return Use.STAIRS
        if indoor == "room" and not room and (named := named_use(tags)) in SHAFTS:
            return Use(named)
        return Use.HALLWAY if indoor in ("area", "corridor") or room in _HALLWAY_ROOMS else Use.ROOM
    if highway in ("pedestrian", "footway") and (has(tags, "area") or tags.get("type") == "multipolygon"):
        return Use.HALLWAY if has(tags, "indoor") else Use.PLAZA
    return None


def is_walled(tags: Tags) -> bool:
    return tags.get("indoor") not in ("area", "corridor") and tags.get("highway") not in (
        "pedestrian",
        "footway",
    )


def is_wall(tags: Tags) -> bool:
    if tags.get("indoor") in ("wall", "column"):
        return True
    in_the_way = tags.get("barrier") in _BARRIERS or tags.get("tourism") == "artwork"
    return in_the_way and "level" in tags


def is_fence(tags: Tags) -> bool:
    is_solid = meaning_of("barrier", tags.get("barrier", "")) == Meaning.WALL
    return is_solid and not {"level", "indoor", "building", "highway"} & tags.keys()


def is_water(tags: Tags) -> bool:
    is_open = not (has(tags, "tunnel") or has(tags, "covered"))
    return is_open and (tags.get("natural") == "water" or tags.get("waterway") in _WATERWAYS)


def is_raised(tags: Tags) -> bool:
    """Whether a building, or a part of one, begins above people's heads."""
    if tags.get("building:part") == "roof":
        return True
    return number_of(tags, "building:min_level") >= 1 or number_of(tags, "min_height") >= _HEADROOM_M


def is_off_the_ground(tags: Tags) -> bool:
    """Whether a building has no wall at street level."""
    return is_raised(tags) or number_of(tags, "layer") < 0 or tags.get("location") == "underground"


def spans_roads(tags: Tags) -> bool:
    """`layer` alone says only that a building is above whatever crosses it."""
    is_gate = tags["building"] in _OPEN_BUILDINGS or bool(_GATE_NAME.search(label_of(tags).name))
    return is_gate or tags.get("wall") == "no" or number_of(tags, "layer") > 0


def blocks_a_road(tags: Tags) -> bool:
    """A node that stands for the wall or fence at which a way ends."""
    return is_fence(tags) and not door_role(tags)


def door_role(tags: Tags) -> DoorRole | None:
    if "emergency" in (tags.get("exit"), tags.get("access"), tags.get("door")):
        return "emergency"
    if "entrance" in tags and (tags["entrance"] != "no" or "door" in tags):
        return _ENTRANCE_ROLES.get(tags["entrance"], "entrance")
    is_gate = tags.get("barrier", "").endswith(_GATES)
    return "inner" if "door" in tags or tags.get("indoor") == "door" or is_gate else None


def is_footway(tags: Tags) -> bool:
    return tags.get("highway") in _FOOTWAYS


def path_kind(tags: Tags) -> PathKind | None:
    highway = tags.get("highway")
    has_pavement = tags.get("foot") in _ON_FOOT or tags.get("sidewalk") in ("both", "left", "right", "yes")
    is_walkable = highway in _WALKABLE_HIGHWAYS or (highway in _WALKABLE_IF_SAID and has_pavement)
    if not is_walkable or tags.get("foot") in ("no", "use_sidepath") or has(tags, "motorroad"):
        return None
    if highway == "steps":
        return "escalator" if has(tags, "conveying") else "stairs"
    return "ramp" if tags.get("incline") in ("up", "down") else "walk"


def rises(tags: Tags) -> bool | None:
    incline = tags.get("incline", "")
    if incline == "down" or incline.startswith("-"):
        return False
    return True if incline == "up" or incline[:1] in tuple("+123456789") else None


def direction(tags: Tags) -> int:
    """1 along the way, -1 against it, 0 both. On a street, `oneway` binds vehicles only."""
    on_foot = tags.get("highway") in ("steps", "footway", "corridor") and not has(tags, "bicycle")
    values = (tags.get("conveying"), tags.get("oneway:foot", tags.get("oneway") if on_foot else None))
    if values[0] == "backward" or values[1] == "-1":
        return -1
    return int(values[0] == "forward" or values[1] == "yes")
