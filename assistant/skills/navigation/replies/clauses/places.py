"""What a place is called, and where it is."""

from assistant.markdown import plain
from assistant.skills.navigation.replies.clauses.typography import set_off, spaced
from navigation.nearby import KIND_NAMES, kind_name
from spaces.context import Context
from spaces.places import CONTAINERS, Place
from spaces.resolver import category_of
from spaces.translation import gettext as _
from spaces.translation import noted, pgettext
from spaces.translation.labels import with_article


def name(context: Context, place: Place) -> str:
    return set_off(in_a_sentence(context, context.spoken_name_of(place)))


def in_a_sentence(context: Context, called: str) -> str:
    return with_article(called) if context.language == "en" else called


def title(context: Context, place: Place) -> str:
    """A facility that has only a number is also called what it is."""
    code = category_of(place.category) or place.category
    is_unnamed = not place.own_name and code in KIND_NAMES
    return noted(name(context, place), kind_name(code) if is_unnamed else stop_kind(place))


def stop_kind(place: Place) -> str:
    """A stop is named after a road or a university, and would be taken for that."""
    is_stop = place.category in ("bus_stop", "station") and not place.name.endswith("站")
    return kind_name(place.category) if is_stop else ""


def location(context: Context, place: Place) -> str:
    """Its building and floor. Empty for a campus, a building or a floor."""
    if place.type in CONTAINERS:
        return ""
    return plain(f"{context.building_of(place)} {place.floor}") or _("室外")


def with_address(context: Context, place: Place) -> str:
    """For one of two places of the same name."""
    return noted(name(context, place), f"{location(context, place)} {plain(place.room_number)}".strip())


def whereabouts(context: Context, place: Place) -> str:
    called, where = title(context, place), location(context, place)
    if not where:
        return _("已找到{place}").format(place=called)
    if not (place.building or place.floor):
        return _("{place}在室外").format(place=called)
    building = in_a_sentence(context, context.building_of(place))
    if place.building and place.floor:
        floor = pgettext("address", "{building} {floor}")
        where = plain(floor.format(building=building, floor=place.floor))
        return pgettext("on a floor", "{place}在{location}").format(place=called, location=spaced(where))
    return _("{place}在{location}").format(place=called, location=set_off(building or place.floor))
