"""Tells a newer edition of a stored map from another map, by content: file names say nothing."""

import re
from collections import defaultdict
from collections.abc import Set

import numpy as np
import shapely

from navigation.importers.features import MapFeatures
from navigation.importers.graph.network import is_via, marked
from navigation.models import Poi
from spaces.models import Space
from spaces.places import SpaceType

_FEATURE = re.compile(r"(.+)-L-?[\d.]+")
_BY_THE_EDGE_M = 5.0
# Fewer buildings or floors than this may have been pulled down.
_FEWEST_CUT_OFF = 3


def map_key(features: MapFeatures) -> str:
    """A file is an edition of the stored map of which it has most, both of its floors and of the whole."""
    ids = {
        *(f.id for kind in (features.buildings, features.areas, features.doors) for f in kind),
        *(spot.id for spot in (*features.spots, *features.lifts)),
        *(vertex for line in features.lines for vertex, _ in line.vertices),
    }
    editions = [
        (len((indoors | outdoors) & ids), key)
        for key, (indoors, outdoors) in _stored_features().items()
        if _has_most(ids, indoors) and _has_most(ids, indoors | outdoors)
        # A building's plan is no edition of the campus map that includes it.
        if len(outdoors) <= len(indoors) or _has_most(ids, outdoors)
    ]
    keys = (key for _, key in sorted(editions, reverse=True) if not _reaches_further(key, features))
    return next(keys, None) or marked("map", *sorted(ids))


def _reaches_further(key: str, features: MapFeatures) -> bool:
    """Whether the stored map has buildings beyond this file's edge, and so is another cut of the area."""
    if not features.buildings:
        return False
    bounds = shapely.total_bounds([building.shape for building in features.buildings])
    west, south, east, north = (bounds + np.array([-1, -1, 1, 1]) * _BY_THE_EDGE_M).tolist()
    beyond = Poi.objects.filter(source=key).exclude(x__range=(west, east), y__range=(south, north))
    return beyond.exclude(location=None).values("location").distinct().count() >= _FEWEST_CUT_OFF


def _has_most(ids: Set[str], stored: Set[str]) -> bool:
    return not stored or len(stored & ids) * 2 > len(stored)


def _stored_features() -> dict[str, tuple[set[str], set[str]]]:
    """By map: the ids of the features that have a POI on a floor, and of those that have one elsewhere."""
    found: dict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for key, poi_id, kind in Poi.objects.exclude(source="").values_list("source", "poi_id", "location__type"):
        if (match := _FEATURE.fullmatch(poi_id)) and not is_via(poi_id):
            found[key][kind != SpaceType.FLOOR].add(match[1])
    # A space stays when a newer edition drops it, so spaces are compared only for a map without POIs.
    spaces = Space.objects.exclude(source__in=["", *found]).exclude(type=SpaceType.FLOOR)
    for key, space_id in spaces.values_list("source", "space_id"):
        match = _FEATURE.fullmatch(space_id)
        found[key][not match].add(match[1] if match else space_id)
    return found
