"""The nodes, ways and multipolygons of an OSM file, in whatever order the file has them."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import osmium
from osmium.osm import Node, Relation, Way

from navigation.importers.features import UnreadableMapError

Tags = dict[str, str]
Kinds = dict[str, dict[str, str]]
"""By the name of each kind: keys, each with its values, or with none for any value."""

# What XML of the largest size allowed holds. PBF packs ten times as much into that size.
MAX_OBJECTS = 2_000_000

# JOSM keeps what the mapper deleted in the saved file, and osmium does not look at the mark.
_DELETED = re.compile(rb"<(node|way|relation)\s(?=[^<>]*\baction=['\"]delete['\"])[^<>]*?\bid=['\"](-?\d+)")
# Overpass ends a well-formed file with this when it gives up part of the way.
_OVERPASS_ERROR = re.compile(rb"<remark>\s*runtime error")
_TAIL_BYTES = 4096


def has(tags: Tags, key: str) -> bool:
    return tags.get(key, "no") != "no"


def first_kind(tags: Tags, kinds: Kinds) -> str:
    for kind, keys in kinds.items():
        if any(
            has(tags, key) and (not values or tags[key] in values.split()) for key, values in keys.items()
        ):
            return kind
    return ""


def number_of(tags: Tags, key: str) -> float:
    found = re.match(r"-?\d+(?:\.\d+)?", tags.get(key, ""))
    return float(found[0]) if found else 0.0


@dataclass(slots=True)
class OsmObjects:
    positions: dict[int, tuple[float, float]] = field(default_factory=dict)
    """Latitude and longitude of every node."""
    node_tags: dict[int, Tags] = field(default_factory=dict)
    ways: dict[int, tuple[Tags, list[int]]] = field(default_factory=dict)
    multipolygons: dict[int, tuple[Tags, list[int]]] = field(default_factory=dict)
    sites: dict[int, tuple[Tags, list[int], list[int]]] = field(default_factory=dict)
    """Relations that group the parts of one place, each with its nodes and its ways."""

    def drawn(self) -> Iterator[tuple[str, Tags, list[list[int]]]]:
        """The tagged ways and then the multipolygons, each with its id and the nodes of its ways."""
        for number, (tags, nodes) in sorted(self.ways.items()):
            if nodes and tags:
                yield self.id_of("w", number, nodes[0]), tags, [nodes]
        for number, (tags, members) in sorted(self.multipolygons.items()):
            rings = [self.ways[way][1] if way in self.ways else [] for way in members]
            yield self.id_of("r", number, next((ring[0] for ring in rings if ring), 0)), tags, rings

    def id_of(self, letter: str, number: int, node: int) -> str:
        """Objects never uploaded count from -1 in every file, so a node's position tells them apart."""
        if number >= 0:
            return f"osm-{letter}{number}"
        place = hashlib.blake2s(repr(self.positions.get(node)).encode(), digest_size=3).hexdigest()
        return f"osm-{letter}{-number}x{place}"


def parse_objects(content: bytes, *, pbf: bool) -> OsmObjects:
    if not pbf and b"<!ENTITY" in content:
        raise UnreadableMapError("文件含有 XML 实体声明（<!ENTITY>），不能导入。请从地图编辑器重新导出。")
    if not pbf and _OVERPASS_ERROR.search(content[-_TAIL_BYTES:]):
        raise UnreadableMapError(
            "Overpass 的查询没有完成（runtime error），文件不完整。请缩小范围后重新下载。"
        )
    deleted = set() if pbf else {(kind[:1].decode(), int(n)) for kind, n in _DELETED.findall(content)}
    objects = OsmObjects()
    try:
        items = osmium.FileProcessor(osmium.io.FileBuffer(content, "pbf" if pbf else "osm"))
        for count, item in enumerate(items, 1):
            if count > MAX_OBJECTS:
                raise UnreadableMapError(
                    f"地图解压后太大：节点、路径和关系合计不能超过 {MAX_OBJECTS:,} 个（约 200 MB）。"
                    "请只导出校园所在的范围。"
                )
            if not isinstance(item, Node | Way | Relation):
                continue
            if item.visible and (item.type_str(), item.id) not in deleted:
                _keep(item, objects)
    except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
        raise UnreadableMapError(f"OSM 文件不完整或已损坏，请重新下载或导出（{error}）。") from None
    return objects


def _keep(item: Node | Way | Relation, objects: OsmObjects) -> None:
    if isinstance(item, Node):
        if item.location.valid():
            objects.positions[item.id] = (item.location.lat, item.location.lon)
            if item.tags:
                objects.node_tags[item.id] = dict(item.tags)
    elif isinstance(item, Way):
        objects.ways[item.id] = (dict(item.tags), [node.ref for node in item.nodes])
    elif item.tags.get("type") == "multipolygon":
        rings = [member.ref for member in item.members if member.type == "w"]
        objects.multipolygons[item.id] = (dict(item.tags), rings)
    elif item.tags.get("type") in ("site", "building", "boundary"):
        nodes, ways = ([member.ref for member in item.members if member.type == kind] for kind in "nw")
        objects.sites[item.id] = (dict(item.tags), nodes, ways)
