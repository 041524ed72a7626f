"""The name, number, aliases and category of an OSM object."""

import re

from navigation.importers.access.opening_times import own_hours
from navigation.importers.features import SOUGHT_UNNAMED, Label
from navigation.importers.osm.objects import Kinds, Tags, first_kind, has
from navigation.importers.places.toilets import TOILET, toilet_aliases
from spaces.places import NO_DETAILS, Details
from spaces.resolver.english.spelling import is_in_latin_letters

_NAME_KEYS = ("name:zh-Hans", "name:zh-CN", "name:zh", "name", "name:zh-Hant", "name:en", "official_name")
# `alt_name`, `short_name:zh`, `old_name_1`, `name:zh-TW`
_ALIAS_KEY = re.compile(
    r"(?:(?:(?:alt|short|loc|old|int|nat|reg|official|full|nick)_?)?name(?:_\d)?|loc_ref|local_ref)"
    r"(?::(?:zh(?:-(?:Han[st]|CN|TW|HK))?|en))?"
)
_PHONE_KEYS = ("phone", "contact:phone")
_DESCRIPTION_KEYS = ("description:zh", "description")
_OPERATOR_KEYS = ("operator:zh", "operator")
_DETAIL_KEYS = frozenset({"opening_hours", *_PHONE_KEYS, *_DESCRIPTION_KEYS, *_OPERATOR_KEYS})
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
BUS_STOP = "bus_stop"
_PLACE_CATEGORIES: Kinds = {
    "station": {"railway": "station halt"},
    BUS_STOP: {"highway": "bus_stop", "bus": "", "trolleybus": ""},
    "square": {"place": "square"},
    "lake": {"natural": "water"},
    "park": {"leisure": "park garden"},
    "sports": {"leisure": "pitch track stadium sports_centre sports_hall swimming_pool fitness_station"},
    "museum": {"tourism": "museum gallery"},
    "landmark": {"tourism": "artwork attraction viewpoint", "historic": ""},
    "office": {"office": ""},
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


def label_of(tags: Tags) -> Label:
    names = [" ".join(tags[key].split()) for key in _NAME_KEYS if _says_something(tags.get(key, ""))]
    names = names or _listed(tags.get("addr:housename", "") if has(tags, "building") else "")
    numbers = _listed(tags.get("ref", ""))
    others = [tags[key] for key in sorted(filter(_ALIAS_KEY.fullmatch, tags))]
    category = _category(tags)
    aliases = [*names[1:], *numbers[1:], *_listed(";".join(others))]
    if category == TOILET:
        aliases += _toilet_aliases(tags)
    name, number = next(iter(names), ""), next(iter(numbers), "")
    others = [alias for alias in dict.fromkeys(aliases) if alias not in (name, number)]
    given = (" ".join(tags.get(key, "").split()) for key in ("name:en", "name"))
    name_en = next((it for it in given if it != number and is_in_latin_letters(it)), "")
    return Label(name, number, tuple(others), category, name_en, _details(tags))


def _details(tags: Tags) -> Details:
    if _DETAIL_KEYS.isdisjoint(tags):
        return NO_DETAILS

    def first(keys: tuple[str, ...]) -> str:
        return next((tags[key].strip() for key in keys if _says_something(tags.get(key, ""))), "")

    phone = next(iter(_listed(first(_PHONE_KEYS))), "")
    hours = own_hours(tags.get("opening_hours", "").strip())
    return Details(hours, phone, first(_DESCRIPTION_KEYS), first(_OPERATOR_KEYS))


def _listed(text: str) -> list[str]:
    return [" ".join(item.split()) for item in re.split("[;；]", text) if _says_something(item)]


def _says_something(text: str) -> bool:
    """A dash or a question mark stands for no name."""
    return any(map(str.isalnum, text))


def _category(tags: Tags) -> str:
    for key in ("amenity", "shop", "room"):
        if has(tags, key) and tags[key] != "yes":
            value = tags[key].split(";")[0].strip()
            return _CATEGORIES.get(value, "shop" if key == "shop" else value)
    return named_use(tags) if "indoor" in tags else ""


def named_use(tags: Tags) -> str:
    names = [tags[key].strip() for key in _NAME_KEYS if key in tags]
    return next((use for use, said in _NAMED_USES.items() if any(map(said.fullmatch, names))), "")


def _toilet_aliases(tags: Tags) -> list[str]:
    def says(key: str) -> bool:
        return bool({tags.get(key), tags.get(f"toilets:{key}")} & {"yes", "designated", "only"})

    both = says("unisex") or says("gender_segregated")
    return toilet_aliases(
        men=both or says("male"),
        women=both or says("female"),
        adapted=says("wheelchair"),
        not_adapted="no" in (tags.get("wheelchair"), tags.get("toilets:wheelchair")),
    )


def is_sought(tags: Tags) -> bool:
    """Whether it has a name, or is something that people ask for without one."""
    label = label_of(tags)
    is_room = tags.get("indoor") == "room" or has(tags, "room")
    return bool(label.name or (is_room and label.number) or label.category in SOUGHT_UNNAMED)


def place_category(tags: Tags) -> str:
    """For a place that is no amenity, shop or room."""
    return first_kind(tags, _PLACE_CATEGORIES)
