"""Finds where roads run inside a building though the map does not call them a passage."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, Building, MapFeatures, Use
from navigation.importers.geometry.components import Groups
from navigation.importers.graph.lines import THROUGH_DOOR_M
from navigation.importers.graph.network import on_level
from navigation.importers.graph.outdoors.obstacles import DEEPEST_ENTRANCE_M, GRAZING_M
from navigation.importers.graph.outdoors.outdoor_paths import Surroundings
from navigation.importers.roads.steps import Piece, Step, Vertex, ground_steps, meeting, pieces_of


@dataclass(slots=True)
class Intrusion:
    """Pieces of road that meet one another inside a building."""

    building: str = ""
    """Its name, if it has one."""
    pieces: list[Piece] = field(default_factory=list)
    through_walls: list[Piece] = field(default_factory=list)
    """Those that enter where there is no door."""
    mouths: list[Vertex] = field(default_factory=list)
    """Where the roads outside end, once the pieces are gone."""
    leads_in: bool = False
    """To something that the map has inside: a door, a corridor, a passage."""


def intrusions(features: MapFeatures, around: Surroundings) -> list[Intrusion]:
    return list(_Search(features, around).intrusions())


def _solid(building: Building) -> BaseGeometry:
    return (
        building.standing if building.archways.is_empty else building.standing.difference(building.archways)
    )


class _Search:
    def __init__(self, features: MapFeatures, around: Surroundings) -> None:
        self.features, self.stored = features, around.network.points
        solids = [(_solid(b), b.label.name) for b in features.buildings if not b.spans_roads] + list(
            around.ground_floors
        )
        self.solids = shapely.STRtree([shape for shape, _ in solids])
        self.names = [name for _, name in solids]
        doors = [(door.id, door.at) for door in features.doors if door.role != "emergency"]
        doors += [(point.id, point.at) for point in around.entrances]
        self.door_ids = [door for door, _ in doors]
        self.doors = shapely.STRtree([shapely.Point(at) for _, at in doors])
        self.floors = shapely.STRtree(
            [area.shape for area in features.areas if area.use != Use.PLAZA and GROUND in area.levels]
        )
        self.inside: set[str] = set()

    def intrusions(self) -> Iterator[Intrusion]:
        steps = [step for step in ground_steps(self.features) if not step.line.covered]
        names: dict[Piece, str] = {}
        for step, found in meeting(steps, self.solids, GRAZING_M).items():
            for piece in self._pieces(step, shapely.union_all(self.solids.geometries[found])):
                names[piece] = self._name_at(piece)
        groups = Groups[Piece | str]()
        for piece in names:
            groups.join(piece, *(vertex for vertex, _ in piece.ends if vertex in self.inside))
        together: dict[object, list[Piece]] = defaultdict(list)
        for piece in names:
            together[groups[piece]].append(piece)
        uses = Counter(
            vertex
            for line in (self.features.lines if names else ())
            for ends in pairwise(vertex for vertex, _ in line.vertices)
            for vertex in (ends if ends[0] != ends[1] else ())
        )
        uses.update([*self.door_ids, *(lift.id for lift in self.features.lifts)])
        for pieces in together.values():
            yield self._intrusion(pieces, max(map(names.__getitem__, pieces)), uses)

    def _pieces(self, step: Step, solid: BaseGeometry) -> list[Piece]:
        """Adjoining buildings are one solid, so a road along their common wall is inside it."""
        shape, core = step.shape, solid.buffer(-GRAZING_M, join_style="mitre")
        self.inside.update(vertex for vertex, at in step.ends if shapely.intersects_xy(core, *at))
        within = (part for part in shapely.get_parts(shape.intersection(solid)) if part.intersects(core))
        metres = (shapely.line_locate_point(shape, shapely.points(part.coords)).tolist() for part in within)
        return pieces_of(step, ((min(along), max(along)) for along in metres))

    def _name_at(self, piece: Piece) -> str:
        middle = piece.step.shape.interpolate((piece.start + piece.end) / 2)
        return self.names[min(self.solids.query_nearest(middle))]

    def _intrusion(self, pieces: list[Piece], building: str, uses: Counter[str]) -> Intrusion:
        found = Intrusion(building, pieces)
        own = Counter(vertex for piece in pieces for vertex, _ in piece.ends)
        for piece in pieces:
            for (vertex, at), metres in zip(piece.ends, (piece.start, piece.end), strict=True):
                goes_on = uses[vertex] != own[vertex] or on_level(vertex, GROUND) in self.stored
                if vertex in self.inside:
                    is_on_floor = len(self.floors.query(shapely.Point(at), "intersects")) > 0
                    found.leads_in |= goes_on or (is_on_floor and own[vertex] == 1)
                    continue
                if goes_on and (vertex, at) not in found.mouths:
                    found.mouths.append((vertex, at))
                if not self._is_door(piece.step, metres):
                    found.through_walls.append(piece)
        return found

    def _is_door(self, step: Step, metres: float) -> bool:
        """A door that is a node of the road may stand a little off the wall."""
        wall, own = step.shape.interpolate(metres), {vertex for vertex, _ in step.line.vertices}
        return any(
            self.door_ids[door] in own or wall.dwithin(self.doors.geometries[door], THROUGH_DOOR_M)
            for door in self.doors.query(wall, "dwithin", DEEPEST_ENTRANCE_M)
        )
