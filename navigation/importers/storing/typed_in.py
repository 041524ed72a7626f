"""Staff may have typed in a place before a map brings it. It stays theirs, and the map gives it a way."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from navigation.importers.features import GROUND, MapFeatures, Spot
from navigation.importers.graph.network import on_level
from navigation.importers.places.buildings import Buildings
from navigation.importers.places.indoor_places import doorstep_of
from navigation.importers.places.naming import folded
from navigation.importers.places.toilets import TOILET
from navigation.importers.storing.stored import Stored
from navigation.models import Poi
from spaces.models import Space
from spaces.places import SpaceType

_ALREADY_THERE = "已有同名地点、没有重复导入的"


@dataclass(frozen=True, slots=True)
class TypedIn:
    space_id: str
    type: str
    map_poi_id: str

    def row(self, poi_id: str) -> dict[str, str]:
        """Blank `campus` and `source` cells keep the stored values."""
        return {
            "space_id": self.space_id,
            "type": self.type,
            "map_poi_id": poi_id,
            "campus": "",
            "source": "",
        }


def without_typed_in(
    features: MapFeatures, buildings: Buildings, stored: Stored
) -> tuple[MapFeatures, dict[str, TypedIn]]:
    """The second value has, by the id of a spot in the open, the space that takes the spot's point."""
    taking, left_out = {}, {}
    for spot, building, typed in _twins(features, buildings, stored):
        is_ours = typed.map_poi_id in (on_level(spot.id, GROUND), doorstep_of(spot))
        if is_ours or not (building or typed.map_poi_id or _has_a_plan(typed)):
            taking[spot.id] = typed
        else:
            left_out[spot.id] = (spot, _ALREADY_THERE)
    spots = [spot for spot in features.spots if spot.id not in left_out]
    return replace(features, spots=spots, left_out=[*features.left_out, *left_out.values()]), taking


def _twins(
    features: MapFeatures, buildings: Buildings, stored: Stored
) -> Iterator[tuple[Spot, str, TypedIn]]:
    """Only where each side has the name once, in the same building or out of doors."""
    spots = [spot for spot in features.spots if spot.label.name and spot.label.category != TOILET]
    names = {building.id: folded(building.label.name) for building in buildings.listed}
    keys = [(names.get(buildings.at(spot.at), ""), folded(spot.label.name)) for spot in spots]
    uses, typed = Counter(keys), _typed_in(stored) if spots else {}
    uses.update(("", name) for name in names.values())
    for spot, key in zip(spots, keys, strict=True):
        is_new = all(on_level(spot.id, level) not in stored.names for level in spot.levels)
        if is_new and uses[key] == 1 and len(typed.get(key, ())) == 1:
            yield spot, key[0], typed[key][0]


def _typed_in(stored: Stored) -> dict[tuple[str, str], list[TypedIn]]:
    """By the name of their building, and each of their own."""
    containers = Space.objects.filter(type__in=(SpaceType.CAMPUS, SpaceType.BUILDING, SpaceType.FLOOR))
    within: dict[int, str] = {}
    for pk, parent, kind, name in containers.order_by("depth").values_list("pk", "parent", "type", "name"):
        if kind == SpaceType.CAMPUS and stored.may_lie_in(name):
            within[pk] = ""
        elif parent in within:
            within[pk] = folded(name) if kind == SpaceType.BUILDING else within[parent]
    found = defaultdict(list)
    spaces = Space.objects.filter(source="").exclude(name="").exclude(type=SpaceType.FLOOR)
    columns = ("parent", "name", "aliases", "space_id", "type", "map_poi_id")
    for parent, own, aliases, *values in spaces.values_list(*columns):
        typed = TypedIn(*values)
        for name in set(map(folded, (own, *aliases))) if parent in within else ():
            found[within[parent], name].append(typed)
    return found


def _has_a_plan(typed: TypedIn) -> bool:
    places = ("location__space_id", "location__parent__space_id")
    return any(Poi.objects.filter(**{place: typed.space_id}).exists() for place in places)
