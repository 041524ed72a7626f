"""What IMDF's categories mean for someone on foot."""

from navigation.importers.features import Use
from navigation.importers.geojson.file import Feature, text
from navigation.importers.places.toilets import toilet_aliases

WALKWAYS = frozenset(
    {"walkway", "lobby", "footbridge", "platform", "terrace", "unenclosedarea", "parking", "ramp", "steps"}
    | {"movingwalkway", "escalator"}
)
SOLID_UNITS = frozenset(
    {
        "structure",
        "opentobelow",
        "column",
        "brick",
        "concrete",
        "drywall",
        "glass",
        "wood",
        "vegetation",
        "road",
    }
)
SOLID_FIXTURES = frozenset({"wall", "obstruction", "water", "vegetation", "stage"})
BETWEEN_FLOORS = frozenset({"stairs", "elevator", "escalator", "ramp"})

_OURS = {
    "restroom": "toilet",
    "mothersroom": "nursing_room",
    "babychanging": "nursing_room",
    "drinkingfountain": "drinking_water",
    "vendingmachine": "vending_machine",
    "copymachine": "printer",
    "foodservice": "canteen",
    "foodservice.coffee": "cafe",
    "coffee": "cafe",
    "conferenceroom": "conference",
    **dict.fromkeys(("room", "unspecified", "nonpublic", *WALKWAYS - {"parking"}), ""),
}


def category_of(feature: Feature) -> str:
    return text(feature.properties.get("category")).lower()


def family_of(feature: Feature) -> str:
    """`restroom` for `restroom.female.wheelchair`."""
    return category_of(feature).partition(".")[0]


def use_of(unit: Feature) -> Use:
    family = family_of(unit)
    if family in ("stairs", "elevator"):
        return Use(family)
    return Use.HALLWAY if family in WALKWAYS else Use.ROOM


def our_category(feature: Feature) -> str:
    family = family_of(feature)
    return _OURS.get(category_of(feature), _OURS.get(family, family))


def toilet_names(feature: Feature) -> list[str]:
    family, *kinds = category_of(feature).split(".")
    if family != "restroom":
        return []
    both = not {"unisex", "transgender", "family"}.isdisjoint(kinds)
    adapted = "wheelchair" in (*kinds, *values_of(feature, "accessibility"))
    names = toilet_aliases(men=both or "male" in kinds, women=both or "female" in kinds, adapted=adapted)
    return [*names, "家庭卫生间"] if "family" in kinds else names


def values_of(feature: Feature, key: str) -> list[str]:
    """The standard has a list where some exporters write one value."""
    given = feature.properties.get(key)
    return [
        value for item in (given if isinstance(given, list) else [given]) if (value := text(item).lower())
    ]


def is_restricted(feature: Feature) -> bool:
    return bool(text(feature.properties.get("restriction")))
