"""What IMDF's categories mean for someone on foot."""

from navigation.importers.features import Use
from navigation.importers.geojson.file import Feature, text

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
WITH_STEPS = frozenset({"steps", "escalator"})
BETWEEN_FLOORS = frozenset({"stairs", "elevator", "escalator", "ramp"})
OFFICES = frozenset({"office", "serverroom", "storage"})
SOUGHT_UNNAMED = frozenset(
    {"toilet", "nursing_room", "printer", "drinking_water", "atm", "vending_machine", "cafe", "shower"}
)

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
    names = {"male": "男卫生间", "female": "女卫生间", "wheelchair": "无障碍卫生间", "family": "家庭卫生间"}
    family, *kinds = category_of(feature).split(".")
    return [names[kind] for kind in kinds if kind in names and family == "restroom"]


def is_restricted(feature: Feature) -> bool:
    return bool(text(feature.properties.get("restriction")))
