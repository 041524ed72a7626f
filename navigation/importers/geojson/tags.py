"""The OSM tags and OSM id of a GeoJSON feature, wherever its exporter put them."""

import re

from navigation.importers.geojson.file import Feature, mapping, text

OsmId = tuple[str, int]
"""`n`, `w` or `r`, and the number."""

_TYPED_ID = re.compile(r"(node|way|relation|[nwra])/?(-?\d{1,13})")
_QUOTED = r'"((?:[^"\\]|\\.)*)"'
_HSTORE_PAIR = re.compile(rf"{_QUOTED}\s*=>\s*{_QUOTED}")
_ESCAPE = re.compile(r"\\(.)")
# ogr2ogr has a layer for each kind of object, and says no more of an `osm_id` than that.
_OGR_LETTERS = {"point": "n", "line": "w", "area": "r", "none": ""}


def tags_of(feature: Feature) -> dict[str, str]:
    properties = feature.properties
    given = dict(mapping(properties.get("tags")) or properties)
    for column in ("other_tags", "all_tags", "tags"):
        given.update(mapping(properties.get(column)))
        for key, value in _HSTORE_PAIR.findall(text(properties.get(column))):
            given[_ESCAPE.sub(r"\1", key)] = _ESCAPE.sub(r"\1", value)
    return {key: tag for key, value in given.items() if (tag := text(value))}


def osm_id_of(feature: Feature) -> OsmId | None:
    """A bare number is not taken for one: it is a row's number, which the next export gives to another."""
    given = {
        key: text(feature.properties.get(key)) for key in ("@id", "id", "osm_id", "osm_way_id", "full_id")
    }
    kinds = [text(feature.properties.get(key)) for key in ("@type", "osm_type", "type")]
    spellings = [
        feature.id,
        given["@id"],
        given["id"],
        given["full_id"],
        kinds[0] + given["@id"],
        kinds[1] + given["osm_id"],
        kinds[2] + (given["id"] or feature.id),
        "w" + given["osm_way_id"],
        _OGR_LETTERS[feature.kind] + given["osm_id"],
    ]
    match = next(filter(None, map(_TYPED_ID.fullmatch, spellings)), None)
    if not match:
        return None
    letter, number = match[1][0], int(match[2])
    # osmium numbers an area by twice its way's id, or twice its relation's and one more.
    return ("wr"[number % 2], number // 2) if letter == "a" else (letter, number)
