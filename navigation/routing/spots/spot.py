"""A spot part of the way along a path, which a walk can begin or end at as it can at a POI."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TypeVar

from navigation.routing.graph import CLIMBING, OUTDOORS, STAIRS, Node, Way, floors_between
from navigation.routing.overlay import Overlay
from navigation.routing.rules import Rules

_Stored = TypeVar("_Stored", Node, Way)

# The path's first POI, the path, and the metres from that POI.
_SPOT_ID = re.compile(r"(?P<poi>.+)~(?P<way>[0-9]{1,18})~(?P<metres>[0-9]{1,8}\.[0-9])")
_NOT_STORED = -1


@dataclass(frozen=True, slots=True)
class Spot:
    way: Way
    a: Node
    b: Node
    """The way's start and end."""
    share: float
    """How far along it lies, from 0 at `a` to 1 at `b`."""

    @property
    def node(self) -> Node:
        """Stands in for a POI. Its id is what a link holds."""
        line = self.b.point - self.a.point
        spot_id = f"{self.a.poi_id}~{self.way.pk}~{abs(line) * self.share:.1f}"
        storey = OUTDOORS if self.b.storey.outdoors else self.a.storey
        return Node(_NOT_STORED, spot_id, self.a.point + line * self.share, storey)

    def piece_to(self, share: float) -> Way:
        """The part of the way between here and there."""
        length = self.way.length_m
        return replace(self.way, length_m=length and length * abs(share - self.share))

    def is_usable(self, rules: Rules) -> bool:
        return rules.may_take(self.way, self.a, self.b)


def can_hold_spots(way: Way, a: Node, b: Node) -> bool:
    """Nobody sets out from between two floors."""
    if a.point == b.point:
        return False
    if way.kind in CLIMBING and (way.kind != STAIRS or floors_between(a.storey, b.storey)):
        return False
    return a.storey == b.storey or a.storey.outdoors or b.storey.outdoors


def is_spot_id(end_id: str) -> bool:
    """By its form alone."""
    return "~" in end_id and bool(_SPOT_ID.fullmatch(end_id))


def find_spot(overlay: Overlay, spot_id: str, audiences: frozenset[str]) -> Spot | None:
    """None for a POI's id, and for a spot on a path that is unknown or hidden from these audiences."""
    found = _SPOT_ID.fullmatch(spot_id)
    if not found or overlay.node(spot_id) or not (a := overlay.node(found["poi"])):
        return None
    part = overlay.part_of[a.poi_id]
    way = _by_pk(part.ways, int(found["way"]), len(part.ways))
    if not way or way.start != a.pk or (way.audience and way.audience not in audiences):
        return None
    crossing = overlay.crossings.get(way.pk)
    b = crossing.end.node if crossing else _by_pk(part.vertices, way.end, len(part.index))
    if not b or not can_hold_spots(way, a, b) or not a.audiences | b.audiences <= audiences:
        return None
    return Spot(way, a, b, min(float(found["metres"]) / abs(b.point - a.point), 1))


def _by_pk(rows: Sequence[_Stored], pk: int, count: int) -> _Stored | None:
    """Among the first `count`. A part's POIs and paths are read in the order of their `pk`."""
    at = bisect_left(rows, pk, hi=count, key=attrgetter("pk"))
    return rows[at] if at < count and rows[at].pk == pk else None
