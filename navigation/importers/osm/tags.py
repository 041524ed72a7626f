"""What OSM tags mean for someone on foot."""

import re
from typing import Literal

from navigation.importers.features import SHAFTS, Access, Label, PathKind, Use

Tags = dict[str, str]

_NAME_KEYS = ("name:zh-Hans", "name:zh-CN", "name:zh", "name", "name:zh-Hant", "name:en", "official_name")
_ALIAS_KEYS = ("alt_name", "short_name", "loc_name", "old_name", "int_name", "loc_ref", "local_ref")
_ALIAS_LANGUAGES = ("", ":zh", ":zh-Hans", ":zh-Hant", ":en")
_CATEGORIES = {
    "toilets": "toilet",
    "toilet": "toilet",
    "restroom": "toilet",
    "bathroom": "toilet",
    "nursing": "nursing_room",
    "baby_care": "nursing_room",
    "copyshop": "printer",
    "class": "classroom",
    "lecture": "classroom",
    "food_court": "canteen",
}
# For mappers who give a name and no tag. Whole names only: 电梯机房 is no lift.
_NAMED_USES = {
    "toilet": re.compile(
        r"(?:男|女|公共|公用|无障碍|第三)?(?:卫生间|洗手间|厕所|厕)"
        r"|(?:(?:wo)?men'?s )?(?:wc|toilets?|restrooms?)",
        re.I,
    ),
    "stairs": re.compile(r"[东西南北]?(?:\w{1,2} ?号)?(?:楼梯间?|步梯)|stair(?:s|case|well)", re.I),
    "elevator": re.compile(r"[东西南北]?(?:\w{1,2} ?号)?(?:电梯|客梯)|lift|elevator", re.I),
}
# Furniture is mapped as an amenity too, but nobody asks the way to it.
_SOUGHT_UNNAMED = frozenset(
    {"toilet", "nursing_room", "printer", "drinking_water", "atm", "vending_machine", "cafe", "shower"}
)
_HALLWAY_ROOMS = frozenset({"corridor", "entrance", "lobby", "foyer", "vestibule", "hallway", "passage"})
_STAIR_ROOMS = frozenset({"stairs", "staircase", "stairway", "stairwell", "steps"})
_RESTRICTED_ROOMS = frozenset({"office", "administration", "storage", "technical", "utility", "server"})
_FOOTWAYS = {"footway", "path", "pedestrian", "corridor", "steps", "platform", "cycleway", "track", "road"}
_STREETS = {"living_street", "residential", "service", "unclassified", "tertiary", "secondary", "primary"}
_WALKABLE_HIGHWAYS = frozenset({*_FOOTWAYS, *_STREETS, *(f"{street}_link" for street in _STREETS)})
_WALKABLE_IF_SAID = ("trunk", "trunk_link", "busway", "bridleway")
_ON_FOOT = ("yes", "designated", "permissive")
_BARRIERS = ("wall", "fence", "handrail", "railing", "planter")
_FENCES = ("wall", "fence", "hedge", "city_wall", "retaining_wall")
_WATERWAYS = ("river", "riverbank", "canal", "stream")
_OPEN_BUILDINGS = ("bridge", "carport", "canopy", "gate", "gatehouse", "triumphal_arch")
_GATE_NAME = re.compile(r"(?:门|门楼|牌坊|牌楼|\b[Gg]ate)$")
_GATES = ("gate", "turnstile", "entrance", "sally_port")
_HEADROOM_M = 2.0
_CLOSED = ("private", "no")

DoorRole = Literal["inner", "entrance", "main", "emergency", "exit_only", "entry_only"]
_ENTRANCE_ROLES: dict[str, DoorRole] = {
    "no": "inner",
    "elevator": "inner",
    "main": "main",
    "emergency": "emergency",
    "exit": "exit_only",
    "entrance": "entry_only",
}


def has(tags: Tags, key: str) -> bool:
    return tags.get(key, "no") != "no"


def label_of(tags: Tags) -> Label:
    names = [" ".join(tags[key].split()) for key in _NAME_KEYS if _says_something(tags.get(key, ""))]
    names = names or _listed(tags.get("addr:housename", "") if has(tags, "building") else "")
    numbers = _listed(tags.get("ref", ""))
    others = [tags.get(key + language, "") for key in _ALIAS_KEYS for language in _ALIAS_LANGUAGES]
    category = _category(tags)
    aliases = [*names[1:], *numbers[1:], *_listed(";".join(others))]
    if category == "toilet":
        aliases += _toilet_names(tags)
    name, number = next(iter(names), ""), next(iter(numbers), "")
    return Label(name, number, tuple(a for a in dict.fromkeys(aliases) if a not in (name, number)), category)


def _listed(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(";") if _says_something(item)]


def _says_something(text: str) -> bool:
    """A dash or a question mark stands for no name."""
    return any(map(str.isalnum, text))


def _category(tags: Tags) -> str:
    for key in ("amenity", "shop", "room"):
        if has(tags, key) and tags[key] != "yes":
            value = tags[key].split(";")[0].strip()
            return _CATEGORIES.get(value, "shop" if key == "shop" else value)
    return _named_use(tags) if "indoor" in tags else ""


def _named_use(tags: Tags) -> str:
    names = [tags[key].strip() for key in _NAME_KEYS if key in tags]
    return next((use for use, said in _NAMED_USES.items() if any(map(said.fullmatch, names))), "")


def _toilet_names(tags: Tags) -> list[str]:
    male, female = has(tags, "male"), has(tags, "female")
    names = ["男卫生间" if male else "女卫生间"] if male != female else []
    if {tags.get("wheelchair"), tags.get("toilets:wheelchair")} & {"yes", "designated"}:
        names.append("无障碍卫生间")
    return names


def is_sought(tags: Tags) -> bool:
    """Whether a node is a place that someone may ask for."""
    label = label_of(tags)
    if tags.get("indoor") == "room" or has(tags, "room"):
        return bool(label.name or label.number or label.category in _SOUGHT_UNNAMED)
    return label.category in _SOUGHT_UNNAMED or bool(label.name and (label.category or has(tags, "office")))


def access_of(tags: Tags) -> Access:
    private = tags.get("foot", tags.get("access")) in _CLOSED or tags.get("locked") == "yes"
    return Access(private or tags.get("entrance") == "service", tags.get("wheelchair") != "no")


def outdoor_access_of(tags: Tags) -> Access:
    """A campus's roads, gates and buildings are often `private`, which means: for the campus's own people."""
    return access_of({key: value for key, value in tags.items() if value != "private"})


def is_restricted(tags: Tags) -> bool:
    """Offices and plant rooms, which are hidden on request."""
    return tags.get("room") in _RESTRICTED_ROOMS or has(tags, "office")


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
        if indoor == "room" and not room and (named := _named_use(tags)) in SHAFTS:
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
    return tags.get("barrier") in _FENCES and not {"level", "indoor", "building"} & tags.keys()


def is_water(tags: Tags) -> bool:
    is_open = not (has(tags, "tunnel") or has(tags, "covered"))
    return is_open and (tags.get("natural") == "water" or tags.get("waterway") in _WATERWAYS)


def is_raised(tags: Tags) -> bool:
    """Whether a building, or a part of one, begins above people's heads."""
    if tags.get("building:part") == "roof":
        return True
    return _number(tags, "building:min_level") >= 1 or _number(tags, "min_height") >= _HEADROOM_M


def is_off_the_ground(tags: Tags) -> bool:
    """Whether a building has no wall at street level."""
    return is_raised(tags) or _number(tags, "layer") < 0 or tags.get("location") == "underground"


def spans_roads(tags: Tags) -> bool:
    """`layer` alone says only that a building is above whatever crosses it."""
    is_gate = tags["building"] in _OPEN_BUILDINGS or bool(_GATE_NAME.search(label_of(tags).name))
    return is_gate or tags.get("wall") == "no" or _number(tags, "layer") > 0


def blocks_a_road(tags: Tags) -> bool:
    """A node that stands for the wall or fence at which a way ends."""
    return is_fence(tags) and not door_role(tags)


def _number(tags: Tags, key: str) -> float:
    found = re.match(r"-?\d+(?:\.\d+)?", tags.get(key, ""))
    return float(found[0]) if found else 0.0


def door_role(tags: Tags) -> DoorRole | None:
    if "emergency" in (tags.get("exit"), tags.get("access"), tags.get("door")):
        return "emergency"
    if "entrance" in tags and (tags["entrance"] != "no" or "door" in tags):
        return _ENTRANCE_ROLES.get(tags["entrance"], "entrance")
    is_gate = tags.get("barrier", "").endswith(_GATES)
    return "inner" if "door" in tags or tags.get("indoor") == "door" or is_gate else None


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


def is_named_ground(tags: Tags) -> bool:
    is_ground = "leisure" in tags or tags.get("natural") == "water" or tags.get("amenity") == "parking"
    return is_ground and bool(label_of(tags).name)
