"""The venues that a caller may be offered."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Q

from assistant.skills.outing import models
from assistant.skills.outing.planning.values import DELIVERY, Venue
from spaces.context import Context
from spaces.details.hours import parse_hours

_cached: tuple[str, dict[frozenset[str], tuple[Venue, ...]]] = ("", {})


@dataclass(frozen=True)
class Package:
    name: str
    price: Decimal
    description: str


@dataclass(frozen=True)
class Review:
    text: str
    rating: float | None


@dataclass(frozen=True)
class Details:
    summary: str
    location: str
    """Building, floor and space, as far as there are any."""
    hours: str
    """As staff wrote them. Empty: always open."""
    packages: tuple[Package, ...]
    reviews: tuple[Review, ...]
    """The latest first."""
    tips: tuple[str, ...]


def venues_for(context: Context) -> tuple[Venue, ...]:
    """Those that take bookings, in spaces that the role sees. All but deliveries need a POI."""
    global _cached
    version, by_audiences = _cached
    if version != context.snapshot.version:
        _cached = _, by_audiences = context.snapshot.version, {}
    audiences = context.role.audiences
    if audiences not in by_audiences:
        values = (_value(context, row) for row in models.Venue.objects.filter(is_active=True).order_by("pk"))
        by_audiences[audiences] = tuple(filter(None, values))
    return by_audiences[audiences]


def venue_by_id(context: Context, venue_id: str) -> Venue | None:
    return next((venue for venue in venues_for(context) if venue.id == venue_id), None)


def details_of(context: Context, venue_id: str) -> Details | None:
    """None for a venue that is hidden from the role, as for one that does not exist."""
    venue = venue_by_id(context, venue_id)
    row = models.Venue.objects.filter(venue_id=venue.id).first() if venue else None
    if not (venue and row and (place := context.place(venue.space_id))):
        return None
    parts = (place.building, place.floor, place.own_name or place.room_number)
    return Details(
        summary=row.summary,
        location=" ".join(dict.fromkeys(filter(None, parts))),
        hours=row.hours,
        packages=tuple(
            Package(each.name, each.price, each.description) for each in row.packages.order_by("price", "pk")
        ),
        reviews=tuple(Review(each.text, each.rating) for each in row.reviews.order_by("-pk")),
        tips=tuple(row.tips),
    )


def shows_hidden_venue(context: Context, state: dict[str, Any]) -> bool:
    """Whether the `state` of an earlier answer has a venue in a space that the role no longer sees."""
    ids = [stop["venue_id"] for stop in (state.get("card"), *state.get("stops", ())) if stop]
    shown = models.Venue.objects.filter(Q(venue_id__in=ids) | Q(name__in=state.get("choices", ())))
    places = (context.snapshot.directory.by_pk.get(venue.space_id) for venue in shown.only("space"))
    return any(place and not context.sees(place) for place in places)


def _value(context: Context, row: models.Venue) -> Venue | None:
    place = context.snapshot.directory.by_pk.get(row.space_id)
    if not place or not context.sees(place):
        return None
    poi_id = context.poi_of(place)
    if not poi_id and row.kind != DELIVERY:
        return None
    return Venue(
        id=row.venue_id,
        name=row.name,
        space_id=place.space_id,
        poi_id=poi_id or "",
        segment=row.segment,
        kind=row.kind,
        price=row.price,
        minutes=row.minutes,
        rating=Venue.rating if row.rating is None else row.rating,
        is_rated=row.rating is not None,
        hours=parse_hours(row.hours) if row.hours else None,
        scenes=frozenset(row.scenes),
        min_age=row.min_age,
        max_age=row.max_age,
        diets=frozenset(row.diets),
        min_party=row.min_party,
        max_party=row.max_party,
        tags=frozenset(row.tags),
        is_invented=row.is_invented,
    )
