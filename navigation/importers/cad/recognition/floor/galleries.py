"""Galleries and foyers that no wall parts from the open air, and that are the way between rooms."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.recognition.floor.faces import CLEARANCE_M, faces_within, polygons
from navigation.importers.cad.recognition.floor.zones import Link, Way, Zone
from navigation.importers.cad.recognition.linework import Linework
from navigation.importers.cad.recognition.symbols.doors import sides_of
from navigation.importers.cad.recognition.text.tags import Tag
from navigation.importers.cad.recognition.text.wording import Kind
from navigation.importers.geometry.components import Groups

_LONGEST_SPAN_M = 12.0
_SAMPLE_M = 2.0
_THINNEST_COLUMN_ROUND_M = 0.7
_BEFORE_DOOR_M = 2.0
_AROUND_LABEL_M = 0.8
_HALF_NARROWEST_M = 0.3
_AT_LINK_M = 0.5
_FEWEST_ROOMS_UNLABELLED = 3


def find_galleries(
    outside: Zone, links: Sequence[Link], tags: Sequence[Tag], linework: Linework
) -> Iterator[Polygon]:
    """A gallery is named as a hallway, or leads from stairs to several rooms."""
    labels = [tag.at for tag in outside.tags if tag.kind == Kind.HALLWAY]
    exits = [link for link in links if link.sides.count(outside) == 1 and link.is_passable]
    parts = _parts(links)
    if not _is_needed(outside, exits, parts, is_named=bool(labels)):
        return
    holes = shapely.STRtree(
        [*(tag.at for tag in tags if tag.kind == Kind.VOID), *(m.extent.centroid for m in linework.holes)]
    )
    for spanned in _spanned(outside.shape, exits, labels):
        served = _served(spanned, exits)
        if _is_needed(outside, served, parts, is_named=any(map(spanned.contains, labels))):
            gallery = _within_its_edge(spanned, served, linework)
            if not len(holes.query(gallery, "contains")):
                yield gallery


def _parts(links: Sequence[Link]) -> dict[Zone, frozenset[Zone]]:
    """For each zone, all that can be reached from it indoors."""
    parts = Groups(link.sides for link in links if all(zone.is_floor for zone in link.sides))
    return {zone: part for part in map(frozenset, parts.listed()) for zone in part}


def _is_needed(
    outside: Zone, exits: Sequence[Link], parts: dict[Zone, frozenset[Zone]], *, is_named: bool
) -> bool:
    """A porch is not, nor a colonnade between two blocks that each have their entrance and their stairs."""
    zones = {zone for link in exits if (zone := link.beyond(outside)).is_floor}
    joined = {parts.get(zone, frozenset([zone])) for zone in zones}
    has_stairs = [any(zone.kind == Kind.STAIRS for zone in part) for part in joined]
    if len(joined) < 2 or (all(has_stairs) and all(link.way == Way.DOOR for link in exits)):
        return False
    if is_named:
        return any(_is_room(zone) for part in joined for zone in part)
    return sum(map(_is_room, zones)) >= _FEWEST_ROOMS_UNLABELLED and any(has_stairs) and not all(has_stairs)


def _is_room(zone: Zone) -> bool:
    return not zone.kind and any(tag.kind == Kind.ROOM for tag in zone.tags)


def _served(shape: Polygon, links: Sequence[Link]) -> list[Link]:
    return [link for link in links if shapely.dwithin(shape, link.line.centroid, _AT_LINK_M)]


def _spanned(around: Polygon, links: Sequence[Link], labels: Sequence[Point]) -> list[Polygon]:
    """The ground between walls, columns and the fronts of doors that stand no more than a span apart."""
    rings = shapely.get_rings(around)[1:]
    built = shapely.simplify(rings[shapely.length(rings) >= _THINNEST_COLUMN_ROUND_M], CLEARANCE_M * 2)
    marks = [
        *shapely.segmentize(built, _SAMPLE_M),
        *(at for link in links if link.way == Way.DOOR for at in sides_of(link.line, _BEFORE_DOOR_M)),
        *(at.buffer(_AROUND_LABEL_M, 1) for at in labels),
    ]
    points = shapely.multipoints(shapely.get_coordinates(marks))
    triangles = shapely.get_parts(shapely.delaunay_triangles(points, CLEARANCE_M))
    corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)
    is_short = np.linalg.norm(np.diff(corners, axis=1), axis=2).max(axis=1) <= _LONGEST_SPAN_M
    ground = shapely.coverage_union_all(triangles[is_short]).buffer(0) & around
    middles = shapely.STRtree([link.line.centroid for link in links])
    return [
        piece
        for part in polygons(ground)
        if len(middles.query(part, "dwithin", _AT_LINK_M)) > 1
        for core in polygons(part.buffer(-_HALF_NARROWEST_M, join_style="mitre"))
        for piece in polygons(_grown(core, _HALF_NARROWEST_M + CLEARANCE_M) & part)[:1]
    ]


def _grown(shape: Polygon, metres: float) -> BaseGeometry:
    """Mitred corners may cross one another."""
    return shape.buffer(metres, join_style="mitre", mitre_limit=2).buffer(0)


def _within_its_edge(shape: Polygon, links: Sequence[Link], linework: Linework) -> Polygon:
    """A railing or a step on any layer is its edge, unless it would part the doors as a grid line does."""
    faint = linework.faint.lines[linework.faint.tree.query(shape, "intersects")]
    pieces = faces_within(shape, np.append(faint, shapely.get_rings(shape))) if len(faint) else []
    piece = next((piece for piece in pieces if len(_served(piece, links)) == len(links)), None)
    return polygons(_grown(piece, CLEARANCE_M * 2) & shape)[0] if piece else shape


def open_sides(gallery: Polygon, around: Polygon) -> list[LineString]:
    """Its edges that lie along no wall or column."""
    corners = shapely.get_coordinates(gallery.exterior.simplify(CLEARANCE_M))
    edges = np.asarray(shapely.linestrings(np.stack([corners[:-1], corners[1:]], axis=1)))
    walls = around.boundary
    shapely.prepare(walls)
    return list(edges[~shapely.dwithin(walls, shapely.centroid(edges), CLEARANCE_M * 3)])
