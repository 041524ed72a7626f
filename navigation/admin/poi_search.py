"""Finds POIs by their own id or name, or by the space that they stand for or lie in."""

from itertools import islice
from typing import Any

from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest

from navigation.models import Poi
from spaces import snapshot
from spaces.access.own_buildings import place_names
from spaces.access.staff import COMMAND_LINE, Actor, actor_of
from spaces.admin.components.pickers import Picker
from spaces.admin.space_pages.search import places_matching
from spaces.models import Space
from spaces.models.recorded import BATCH, held_by
from spaces.places import CONTAINERS, SpaceType

LOCATION = "location__parent__parent"


def pois_matching(request: HttpRequest, text: str) -> QuerySet[Poi]:
    places = places_matching(request, text)[:BATCH]
    return Poi.objects.filter(
        Q(poi_id__icontains=text)
        | Q(name__icontains=text)
        | Q(poi_id__in=[place.map_poi_id for place in places])
        | held_by("location", [place.pk for place in places if place.type in CONTAINERS])
    )


def whereabouts(poi: Poi) -> str:
    return str(poi.location) if poi.location else "室外"


def note_bindings(pois: list[Any], actor: Actor = COMMAND_LINE) -> list[Any]:
    """Gives each POI `bound`, the names of the spaces that are bound to it."""
    by_poi = snapshot.current().directory.by_poi
    for poi in pois:
        poi.bound = place_names(actor, by_poi.get(poi.poi_id, ()))
    return pois


def poi_label(poi: Poi) -> str:
    bound = getattr(poi, "bound", "")
    return f"{poi} · {whereabouts(poi)}" + (f" · 已绑定 {bound}" if bound else "")


def _find(request: HttpRequest, text: str, window: slice) -> list[Poi]:
    actor = actor_of(request)
    pois = Poi.kept_by(actor.buildings).prefetch_related(LOCATION)
    ranks = [Q(poi_id=text)]
    near = request.GET.get("near", "")
    if near.isdecimal() and (holder := Space.objects.filter(pk=near).first()):
        ranks.append(Q(location=holder))
        if building := holder.above(SpaceType.BUILDING):
            ranks.append(Q(location__in=[building.pk, *building.children.values_list("pk", flat=True)]))
    if text:
        pois &= pois_matching(request, text)
    rank = Case(*(When(each, then=place) for place, each in enumerate(ranks)), default=len(ranks))
    pois = pois.order_by(rank, "poi_id")
    if actor.may_view(Poi):
        return note_bindings(list(pois[window]), actor)
    # A POI is often named after its room, so a desk keeper is offered only what anyone sees.
    campus = snapshot.current().map
    public = (poi for poi in pois.iterator(BATCH) if campus.shows(poi.poi_id, frozenset()))
    return note_bindings(list(islice(public, window.start, window.stop)), actor)


POI_PICKER = Picker(_find, poi_label)
POI_ID_PICKER = Picker(_find, poi_label, key="poi_id")
