"""Lays the floor out in zones, each of one kind, and links them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, MultiLineString, Polygon
from shapely.affinity import scale
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.recognition.floor import labelling
from navigation.importers.cad.recognition.floor.chambers import OUTSIDE, Division, Seed, divide
from navigation.importers.cad.recognition.floor.faces import CLEARANCE_M, enclosed_faces, polygons, without
from navigation.importers.cad.recognition.floor.galleries import find_galleries, open_sides
from navigation.importers.cad.recognition.floor.shafts import mark_lifts, mark_stairwells
from navigation.importers.cad.recognition.floor.voids import find_voids
from navigation.importers.cad.recognition.floor.zones import Link, Way, Zone, ZoneIndex
from navigation.importers.cad.recognition.linework import Linework
from navigation.importers.cad.recognition.symbols.doors import NARROWEST_DOOR_M, sides_of
from navigation.importers.cad.recognition.symbols.segments import Segments
from navigation.importers.cad.recognition.symbols.stairs import Staircase
from navigation.importers.cad.recognition.text.tags import Tag
from navigation.importers.cad.recognition.text.wording import Kind

_BY_WALL_M = 0.3
_SHORTEST_UNWALLED_M = NARROWEST_DOOR_M - _BY_WALL_M
_FRAME_M = 0.1
# A labelled room that is open to the air has walls round at least this share of it.
_WALLED_SHARE = 0.6
# A gallery with no name is looked for where this share of the doors and openings lead out of doors.
_GALLERYS_SHARE = 0.3


@dataclass(slots=True)
class Layout:
    zones: list[Zone]
    links: list[Link]


def lay_out(linework: Linework, tags: Sequence[Tag]) -> Layout:
    faces, open_stairs = _faces(linework, tags)
    outlined = shapely.STRtree(linework.outlines)

    def is_whole(zone: Zone) -> bool:
        is_outlined = len(outlined.query(zone.shape.point_on_surface(), "within"))
        return bool(zone.kind or (is_outlined and not zone.is_outside))

    chambers, cuts = [], []
    for face in faces:
        if is_whole(face):
            chambers.append(face)
        else:
            division = divide(face.shape, [], is_around=face.is_outside)
            chambers += [Zone(shape, is_outside=owner == OUTSIDE) for shape, owner in division.chambers]
            cuts += division.cuts
    mark_lifts(chambers, tags, linework)
    labelling.place_tags(chambers, tags, linework.walls)
    steps = [end for stairs in open_stairs for end in stairs.entries]
    ways = {Way.DOOR: [door.line for door in linework.doors], Way.GAP: cuts, Way.STEP: steps}
    chambers, sides = _with_galleries(chambers, ways, tags, linework)

    fronts = shapely.STRtree([at for door in linework.doors for at in sides_of(door.line, _BY_WALL_M)])
    zones = []
    for zone in chambers:
        parts, more = ([zone], []) if is_whole(zone) else _parted(zone, labelling.seeds_of(zone, fronts))
        zones += parts
        cuts += more
    for zone in zones:
        zone.kind = zone.kind or (None if zone.is_outside else labelling.kind_by_tags(zone))

    index, barriers = ZoneIndex(zones), linework.barriers
    links = index.links(ways[Way.DOOR], Way.DOOR, barriers) + index.links(sides, Way.FRONT, barriers)
    links += index.links(cuts, Way.GAP, barriers) + index.links(steps, Way.STEP, barriers)
    links += index.links((end for stairs in open_stairs for end in stairs.ends), Way.LANDING, barriers)
    return Layout(zones, links + index.links(_unwalled(index, linework), Way.OUTLINE, barriers))


def _faces(linework: Linework, tags: Sequence[Tag]) -> tuple[list[Zone], list[Staircase]]:
    """What the lines enclose, with the stairs and voids taken out as zones of their own."""
    closers = [_with_frame(door.line) for door in linework.doors]
    closers += list(_edges(linework.outlines).lines)
    inner, around = enclosed_faces(np.append(linework.barriers.lines, np.array(closers, dtype=object)))
    faces = [*map(Zone, inner), Zone(around, is_outside=True)]
    open_stairs = mark_stairwells(faces, tags, linework)
    steps = [shape for stairs in open_stairs for shape in _clear_of_walls(stairs.shape, linework)]
    faces = _carved(faces, [stairs.shape.buffer(CLEARANCE_M, 1) for stairs in open_stairs])
    voids = find_voids([face for face in faces if not face.kind], tags, linework)
    taken = [Zone(void, Kind.VOID) for void in voids] + [Zone(shape, Kind.STAIRS) for shape in steps]
    return _carved(faces, voids) + taken, open_stairs


def _with_galleries(
    zones: list[Zone], ways: dict[Way, list[LineString]], tags: Sequence[Tag], linework: Linework
) -> tuple[list[Zone], list[LineString]]:
    """The zones, with the galleries taken out of the open air, and the open sides of those."""
    outside = max(zones, key=lambda zone: (zone.is_outside, zone.shape.area))
    shapely.prepare(outside.shape)
    leading_out = sum(shapely.dwithin(outside.shape, lines, _BY_WALL_M).sum() for lines in ways.values())
    is_named = any(tag.kind == Kind.HALLWAY for tag in outside.tags)
    if not is_named and leading_out < sum(map(len, ways.values())) * _GALLERYS_SHARE:
        return zones, []
    index = ZoneIndex(zones)
    links = [link for way, lines in ways.items() for link in index.links(lines, way, linework.barriers)]
    galleries = list(find_galleries(outside, links, tags, linework))
    if not galleries:
        return zones, []
    rest = without([outside.shape], galleries)
    parts = [*map(Zone, galleries), *(Zone(shape, is_outside=True) for shape in rest)]
    for part in parts:
        part.tags = [tag for tag in outside.tags if part.shape.contains(tag.at)]
    sides = [side for gallery in galleries for side in open_sides(gallery, outside.shape)]
    return [zone for zone in zones if zone is not outside] + parts, sides


def _with_frame(door: LineString) -> LineString:
    longer = 1 + 2 * _FRAME_M / door.length
    return scale(door, longer, longer)


def _clear_of_walls(shape: BaseGeometry, linework: Linework) -> list[Polygon]:
    walls = linework.walls.lines[linework.walls.tree.query(shape, "intersects")]
    return polygons(shape - MultiLineString(list(walls)).buffer(CLEARANCE_M, 1))[:1]


def _edges(shapes: Sequence[Polygon]) -> Segments:
    rings = shapely.simplify(shapely.get_exterior_ring(np.array(shapes, dtype=object)), CLEARANCE_M)
    return Segments.joining(*shapely.get_coordinates(rings, return_index=True))


def _carved(zones: list[Zone], shapes: list[Polygon]) -> list[Zone]:
    tree = shapely.STRtree(shapes)
    left = []
    for zone in zones:
        taken = [] if zone.kind else list(tree.geometries[tree.query(zone.shape, "intersects")])
        parts = without([zone.shape], taken) if taken else [zone.shape]
        left += [Zone(part, zone.kind, is_outside=zone.is_outside and part is parts[0]) for part in parts]
    return left


def _parted(zone: Zone, seeds: list[Seed]) -> tuple[list[Zone], list[LineString]]:
    if len({owner for _, owner in seeds}) < (1 if zone.is_outside else 2):
        return [zone], []
    division = divide(zone.shape, seeds, is_around=zone.is_outside)
    halls = shapely.STRtree([shape for shape, owner in division.chambers if owner == Kind.HALLWAY])
    to_corridor = [cut for cut in division.cuts if len(halls.query(cut.centroid, "dwithin", CLEARANCE_M))]
    for tag in zone.tags:
        division = _with_corridor_kept(division, tag, to_corridor) if tag.number else division
    tags, cuts = shapely.STRtree([tag.at for tag in zone.tags]), shapely.STRtree(division.cuts)
    parts = []
    for shape, owner in division.chambers:
        part = Zone(shape, Kind.HALLWAY if owner == Kind.HALLWAY else None)
        part.tags = [zone.tags[i] for i in sorted(tags.query(shape, "intersects"))]
        if zone.is_outside:
            unwalled = shapely.length(cuts.geometries[cuts.query(shape.buffer(0.01, 1), "covers")]).sum()
            part.is_outside = owner in (OUTSIDE, None) or unwalled > shape.exterior.length * (
                1 - _WALLED_SHARE
            )
        parts.append(part)
    return parts, division.cuts


def _with_corridor_kept(division: Division, tag: Tag, to_corridor: list[LineString]) -> Division:
    """A room that opens wider than its corridor is first given the piece of corridor before it."""
    room = next((shape for shape, owner in division.chambers if owner == tag.number), None)
    ends = [cut for cut in to_corridor if room and room.dwithin(cut.centroid, CLEARANCE_M)]
    if room is None or len(ends) != 2:
        return division
    between = MultiLineString(ends).convex_hull
    rest = next((part for part in without([room], [between]) if part.contains(tag.at)), None)
    if rest is None or not room.contains(between.buffer(-_BY_WALL_M)):
        return division
    sides = [side for side in _edges(polygons(between)[:1]).lines if rest.dwithin(side.centroid, CLEARANCE_M)]
    if len(sides) != 1:
        return division
    others = [chamber for chamber in division.chambers if chamber[0] is not room]
    passage = polygons(room - rest)[0]
    return Division([*others, (rest, tag.number), (passage, Kind.HALLWAY)], [*division.cuts, *sides])


def _unwalled(index: ZoneIndex, linework: Linework) -> list[LineString]:
    """Where two outlines meet, or an outline and other floor, with no wall or door drawn between."""
    bare = _bare_stretches(linework)
    stretch, strips = index.overlaps(shapely.buffer(bare.lines, _BY_WALL_M, cap_style="flat"))
    starts, directions = bare.ends[stretch, 0], bare.direction[stretch]
    points, strip = shapely.get_coordinates(strips, return_index=True)
    along = ((points - starts[strip]) * directions[strip]).sum(axis=1)
    firsts = np.searchsorted(strip, np.arange(len(strips)))
    spans = np.c_[np.minimum.reduceat(along, firsts), np.maximum.reduceat(along, firsts)]
    ends = starts[:, None] + spans[:, :, None] * directions[:, None]
    ends = ends[spans[:, 1] - spans[:, 0] >= _SHORTEST_UNWALLED_M]
    _, distinct = np.unique(ends.mean(axis=1).round(1) @ [1, 1j], return_index=True)
    return list(np.asarray(shapely.linestrings(ends[np.sort(distinct)])))


def _bare_stretches(linework: Linework) -> Segments:
    """Of the outlines, clear of every wall and door."""
    edges = _edges(linework.outlines).distinct()
    drawn = np.append(linework.barriers.lines, np.array([door.line for door in linework.doors], dtype=object))
    bare = edges.clear_of(Segments.joining(*shapely.get_coordinates(drawn, return_index=True)), _BY_WALL_M)
    return bare[bare.length >= _SHORTEST_UNWALLED_M]
