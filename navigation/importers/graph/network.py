"""The walking graph as it is built."""

import hashlib
from dataclasses import dataclass, field, replace

from navigation.importers.features import XY, Access, Door, PathKind

INFERRED_DOOR = "推断的门"
INFERRED_APPROACH = "推断的楼栋与道路的连接"
INFERRED_SPOT = "推断的室外设施与道路的连接"
INFERRED_WAY_ROUND = "推断的绕楼道路"
INFERRED_OPENING = "推断的道路穿墙处的门"
INFERRED_GAP = "推断的道路断口的连接"
INFERRED_SEAM = "推断的两张地图的连接"
# These stand in for stretches of a mapped road, so others may join them.
INFERRED_ROADS = frozenset({INFERRED_WAY_ROUND, INFERRED_OPENING})
_VIA = "via-"


@dataclass(frozen=True, slots=True)
class Point:
    id: str
    at: XY
    level: float
    building: str = ""
    """Empty outdoors."""
    name: str = ""
    inside: str = ""
    """The id of the room that the point is in."""
    passable: bool = True


@dataclass(frozen=True, slots=True)
class Edge:
    start: str
    end: str
    kind: PathKind = "walk"
    access: Access = field(default_factory=Access)
    name: str = ""
    length_m: float | None = None
    one_way: bool = False
    inferred: str = ""
    """What is assumed here that the map does not show, worded for staff."""
    off_ground: bool = False


def on_level(feature_id: str, level: float) -> str:
    """The id of a feature's point, and of its space, on one of its levels."""
    return f"{feature_id}-L{level:g}"


def marked(owner: str, *marks: str) -> str:
    """A short id for one of the many things that belong to `owner`."""
    return f"{owner}-{hashlib.blake2s(' '.join(marks).encode(), digest_size=4).hexdigest()}"


def waypoint_id(owner: str, at: XY) -> str:
    """By position, so that a closure never moves elsewhere when a newer map shifts the waypoints."""
    return marked(owner, f"{at[0]:.2f}", f"{at[1]:.2f}")


def via(at: XY) -> tuple[str, XY]:
    """A vertex that the import adds to a map's lines. Rounded, so that one id has one position."""
    at = round(at[0], 2), round(at[1], 2)
    return waypoint_id(f"{_VIA}{at[0]:.0f}-{at[1]:.0f}", at), at


def is_via(vertex: str) -> bool:
    return vertex.startswith(_VIA)


@dataclass(slots=True)
class Network:
    points: dict[str, Point] = field(default_factory=dict)
    edges: dict[tuple[str, str, PathKind], Edge] = field(default_factory=dict)
    doors: dict[str, Door] = field(default_factory=dict)
    """By the id of their point."""
    borrowed: set[str] = field(default_factory=set)
    """The points that are stored already and are here only for paths to end at."""
    warnings: list[str] = field(default_factory=list)

    def add(self, point: Point) -> str:
        """The first to add a point says where it is."""
        return self.points.setdefault(point.id, point).id

    def join(self, edge: Edge) -> None:
        if edge.start == edge.end:
            return
        access = edge.access & self._through(edge.start, edge.end) & self._through(edge.end, edge.start)
        start, end = (edge.start, edge.end) if edge.one_way else sorted((edge.start, edge.end))
        self.edges.setdefault((start, end, edge.kind), replace(edge, start=start, end=end, access=access))

    def is_locked(self, point_id: str) -> bool:
        door = self.doors.get(point_id)
        return door is not None and (door.access.private or door.role == "emergency")

    def _through(self, door_id: str, other: str) -> Access:
        door = self.doors.get(door_id)
        if not door:
            return Access()
        # A path along the facade may pass an emergency exit; only the way through it is barred.
        return door.access & Access(private=door.role == "emergency" and bool(self.points[other].building))
