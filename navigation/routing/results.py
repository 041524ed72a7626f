"""What the router answers, as plain values."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from navigation.routing.instructions.steps import Step

VerticalMode = Literal["none", "elevator", "escalator", "stairs"]
UnreachableReason = Literal["no_path", "outdoor_only", "restricted", "map_data_missing"]


class Segment(NamedTuple):
    seq: int
    segment_type: Literal["indoor", "outdoor"]
    from_name: str
    to_name: str
    floor: str
    """`3F`, `B2 → 3F`, or `室外`."""
    instruction: str
    distance_m: int | None
    walk_minutes: int | None
    vertical_mode: VerticalMode = "none"
    poi_ids: tuple[str, ...] = ()
    """The POIs passed, both ends included."""


@dataclass(slots=True, unsafe_hash=True)
class Route:
    """Never changed; not frozen, which is slow to build."""

    from_poi_id: str
    to_poi_id: str
    accessible: bool = False
    unreachable_reason: UnreachableReason | None = None
    seconds: float | None = None
    distance_m: int | None = None
    walk_minutes: int | None = None
    floor_change: bool = False
    vertical_mode: VerticalMode = "none"
    segments: tuple[Segment, ...] = ()
    closure_reasons: tuple[str, ...] = ()
    """Why a `restricted` way is closed, where staff said so."""
    steps: tuple[Step, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """What each segment says, as data. A map service gives words only."""

    @property
    def reachable(self) -> bool:
        return self.unreachable_reason is None
