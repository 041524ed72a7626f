"""The features of a GeoJSON text, checked, whatever their properties mean."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import Any, Literal

from navigation.importers.features import UnreadableMapError
from spaces.tables.files.decoding import Undecodable, decode

LatLon = tuple[float, float]
Kind = Literal["point", "line", "area", "none"]

# What each type of geometry is, and how deep its lists of positions lie.
_GEOMETRIES: dict[str, tuple[Kind, int]] = {
    "Point": ("point", -1),
    "MultiPoint": ("point", 0),
    "LineString": ("line", 0),
    "MultiLineString": ("line", 1),
    "Polygon": ("area", 1),
    "MultiPolygon": ("area", 2),
}
# Where the usual outline is wider than this, some 10 km, the numbers are metres on a drawing.
_WIDEST_OUTLINE_DEGREES = 0.1


@dataclass(frozen=True, slots=True)
class Feature:
    id: str
    properties: dict[str, Any]
    kind: Kind
    parts: list[list[LatLon]]
    """The lines, or all the rings of an area."""


def parse_json(content: bytes, what: str = "文件") -> Any:
    try:
        return json.loads(decode(content))
    except Undecodable as error:
        raise UnreadableMapError(f"{what}第 {error.line} 行{error}。") from None
    except json.JSONDecodeError as error:
        where = f"第 {error.lineno} 行第 {error.colno} 个字符"
        raise UnreadableMapError(f"{what}不完整或已损坏（{where}），请重新下载或导出。") from None
    except (ValueError, RecursionError):
        raise UnreadableMapError(f"{what}不完整或已损坏，请重新下载或导出。") from None


def features_of(document: Any, warnings: list[str], what: str = "文件") -> list[Feature]:
    """A feature with unusable coordinates is left out, with a line in `warnings`."""
    collection = mapping(document)
    listed = [collection] if collection.get("type") == "Feature" else collection.get("features")
    if not isinstance(listed, list) or any(mapping(item).get("attributes") for item in listed[:1]):
        raise UnreadableMapError(f"{what}是 JSON，但不是 GeoJSON 地图（应为 FeatureCollection）。")
    features, off_earth = [], 0
    for index, item in enumerate(map(mapping, listed), start=1):
        properties = mapping(item.get("properties"))
        try:
            found = [
                Feature(text(item.get("id")), properties, *one) for one in _geometries(item.get("geometry"))
            ]
            if not all(abs(lat) <= 90 and abs(lon) <= 180 for f in found for p in f.parts for lat, lon in p):
                off_earth += 1
                raise ValueError
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            name = text(item.get("id")) or text(properties.get("@id"))
            warnings.append(f"{what}的第 {index} 个要素{name and f'（{name}）'}坐标有误，已跳过。")
        else:
            features += found
    widths = [_width(feature) for feature in features if feature.kind == "area"]
    if off_earth > len(features) or (widths and median(widths) > _WIDEST_OUTLINE_DEGREES):
        raise UnreadableMapError(
            f"{what}的坐标不是经纬度。请按 WGS-84（EPSG:4326）重新导出，经度在前、纬度在后。"
        )
    return features


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def text(value: Any) -> str:
    """A value as a mapper would have typed it. Nothing for null or an object."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list):
        return ";".join(text(item) for item in value if isinstance(item, str | int | float))
    # JSON can spell a NUL or half a surrogate pair, and no database stores those.
    plain = str(value) if isinstance(value, str | int | float) else ""
    return plain.replace("\0", "").encode(errors="ignore").decode().strip()


def _geometries(geometry: Any) -> list[tuple[Kind, list[list[LatLon]]]]:
    if geometry is None:
        return [("none", [])]
    if geometry["type"] == "GeometryCollection":
        return [one for member in geometry["geometries"] for one in _geometries(member)]
    kind, depth = _GEOMETRIES[geometry["type"]]
    parts = list(_parts(geometry["coordinates"], depth))
    if not parts or not all(parts):
        raise ValueError
    return [(kind, parts)]


def _parts(coordinates: Any, depth: int) -> Iterator[list[LatLon]]:
    if depth > 0:
        for inner in coordinates:
            yield from _parts(inner, depth - 1)
    else:
        yield [(float(lat), float(lon)) for lon, lat, *_ in (coordinates if depth == 0 else [coordinates])]


def _width(feature: Feature) -> float:
    return max(max(axis) - min(axis) for axis in zip(*feature.parts[0], strict=True))
