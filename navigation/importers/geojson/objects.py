"""Turns GeoJSON features back into the OSM nodes, ways and multipolygons that they were made from."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from navigation.importers.geojson.file import Feature, LatLon
from navigation.importers.geojson.tags import OsmId, osm_id_of, tags_of
from navigation.importers.osm.levels import levels_of
from navigation.importers.osm.objects import OsmObjects, Tags

# Numbers that we make up start here, far above OSM's own.
_FIRST_MADE_UP = 10**14
# OSM's own precision, about a centimetre: positions that agree this far are one node.
_DECIMALS = 7
# About a kilometre: enough to tell a building from its namesake on another campus.
_DISTRICT_DECIMALS = 2
_NO_GROUND_OF_THEIR_OWN = frozenset({"route", "route_master", "boundary", "public_transport"})


@dataclass(frozen=True, slots=True)
class _Item:
    letter: str
    osm_id: OsmId | None
    tags: Tags
    parts: list[list[LatLon]]


def objects_of(features: Sequence[Feature]) -> OsmObjects:
    items = [item for feature in features for item in _items(feature)]
    numbered = _numbered(items)
    objects = OsmObjects()
    points: dict[LatLon, list[int]] = defaultdict(list)
    for (letter, number), item in numbered.items():
        if letter == "n":
            objects.positions[number], objects.node_tags[number] = item.parts[0][0], item.tags
            points[item.parts[0][0]].append(number)

    def node(at: LatLon, tags: Tags) -> int:
        """Doors on several floors may lie at one position, and each belongs to its own floor's wall."""
        found = points[at]
        if not found:
            found.append(_made_up(at))
            objects.positions[found[0]] = at
        if len(found) == 1:
            return found[0]
        return max(sorted(found), key=lambda n: bool(_levels(objects.node_tags[n]) & _levels(tags)))

    for (letter, number), item in numbered.items():
        rings = [[node(at, item.tags) for at in part] for part in item.parts if letter != "n"]
        if letter == "w":
            objects.ways[number] = (item.tags, rings[0])
        elif letter == "r":
            members = [_made_up(number, index) for index in range(len(rings))]
            objects.ways.update({way: ({}, ring) for way, ring in zip(members, rings, strict=True)})
            objects.multipolygons[number] = ({**item.tags, "type": "multipolygon"}, members)
    return objects


def _items(feature: Feature) -> list[_Item]:
    tags, osm_id = tags_of(feature), osm_id_of(feature)
    if not tags or tags.get("type") in _NO_GROUND_OF_THEIR_OWN:
        return []
    parts = [[(round(lat, _DECIMALS), round(lon, _DECIMALS)) for lat, lon in part] for part in feature.parts]
    if feature.kind == "point":
        return [_Item("n", osm_id, tags, [[at]]) for at in parts[0]]
    if feature.kind == "area" and (len(parts) > 1 or (osm_id and osm_id[0] == "r")):
        return [_Item("r", osm_id, tags, parts)]
    if feature.kind == "area" and tags.get("highway") == "pedestrian":
        tags = {"area": "yes", **tags}
    return [_Item("w", osm_id, tags, [part]) for part in parts]


def _numbered(items: Sequence[_Item]) -> dict[OsmId, _Item]:
    """By OSM's id if the file has it; else by building, floor and name; else by position."""
    names = _lasting_names(items)
    uses = Counter(names)
    numbered: dict[OsmId, _Item] = {}
    for item, name in zip(items, names, strict=True):
        if item.osm_id and item.osm_id[0] == item.letter:
            # Some exporters write a closed way twice, as a line and as a polygon.
            first = numbered.setdefault(item.osm_id, item)
            if set(first.parts[0]) == set(item.parts[0]) and _levels(first.tags) == _levels(item.tags):
                continue
        key = name if name and uses[name] == 1 else (sorted(set(item.parts[0])), item.tags.get("level"))
        number = _made_up(item.letter, key)
        if (item.letter, number) in numbered:
            number = _made_up(number, sorted(item.tags.items()))
        numbered[item.letter, number] = item
    return numbered


def _lasting_names(items: Sequence[_Item]) -> list[tuple[object, ...]]:
    """What stays the same when an outline is redrawn. Empty without a name and a named building."""
    buildings = [i for i in items if "building" in i.tags and "name" in i.tags and len(i.parts[0]) > 3]
    tree = shapely.STRtree([shapely.Polygon(building.parts[0]) for building in buildings])

    def lasting(item: _Item) -> tuple[object, ...]:
        own = item.tags.get("ref") or item.tags.get("name")
        if item.osm_id or not own:
            return ()
        middle = shapely.MultiPoint(item.parts[0]).centroid
        home = item if "building" in item.tags else None
        if not home and buildings:
            home = buildings[min(tree.query_nearest(middle))]
        if not home:
            return ()
        district = [round(degrees, _DISTRICT_DECIMALS) for degrees in min(home.parts[0])]
        return (*district, home.tags.get("name"), item.tags.get("level"), own)

    return [lasting(item) for item in items]


def _levels(tags: Tags) -> set[float]:
    try:
        return set(levels_of(tags))
    except ValueError:
        return set()


def _made_up(*key: object) -> int:
    digest = hashlib.blake2s(repr(key).encode(), digest_size=8).digest()
    return _FIRST_MADE_UP + int.from_bytes(digest) % (9 * _FIRST_MADE_UP)
