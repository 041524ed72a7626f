"""Who may use which way, and when."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from navigation.routing.cache import Memo
from navigation.routing.graph import ELEVATOR, Node, Pace, Way
from spaces.details.hours import parse_hours

MOMENTS_KEPT = 64

Closed = tuple[str, str]
"""Two POI ids in order, for the ways between them; or "" and one id, for the POI itself."""


def closed_key(poi_id: str, other: str = "") -> Closed:
    return (poi_id, other) if poi_id < other else (other, poi_id)


class Closure(NamedTuple):
    what: Closed
    starts: datetime | None = None
    ends: datetime | None = None
    reason: str = ""

    def holds_at(self, now: datetime) -> bool:
        return (self.starts is None or self.starts <= now) and (self.ends is None or now < self.ends)


class Rules(NamedTuple):
    """All that a search depends on besides the graph, and so the key of whatever is cached for it."""

    pace: Pace
    audiences: frozenset[str] | None = None
    """None sees everything."""
    step_free: bool = False
    shut_hours: frozenset[str] = frozenset()
    closed: frozenset[Closed] = frozenset()

    def all_open(self) -> "Rules":
        """With no closure and no opening hours."""
        return Rules(self.pace, self.audiences, self.step_free)

    def sees(self, needed: frozenset[str]) -> bool:
        return self.audiences is None or needed <= self.audiences

    def admits(self, audience: str, step_free: bool, hours: str) -> bool:
        """Whether a way with these properties may be used."""
        return (
            (not audience or self.audiences is None or audience in self.audiences)
            and (step_free or not self.step_free)
            and hours not in self.shut_hours
        )

    def may_stand_at(self, node: Node) -> bool:
        return self.sees(node.audiences) and ("", node.poi_id) not in self.closed

    def may_take(self, way: Way, a: Node, b: Node) -> bool:
        """A lift needs neither end, since it can pass a floor without stopping."""
        return (
            self.admits(way.audience, way.step_free, way.hours)
            and closed_key(a.poi_id, b.poi_id) not in self.closed
            and (way.kind == ELEVATOR or (self.may_stand_at(a) and self.may_stand_at(b)))
        )


class Timetable:
    """What is shut at a moment, found without going through every closure for every request."""

    def __init__(self, hours: Iterable[str], closures: Iterable[Closure]) -> None:
        self.closures = tuple(closures)
        self._hours = frozenset(hours)
        self._changes = sorted({time for c in self.closures for time in (c.starts, c.ends) if time})
        self._moments: Memo[tuple[frozenset[str], frozenset[Closed]]] = Memo(MOMENTS_KEPT)

    def shut_at(self, now: datetime) -> tuple[frozenset[str], frozenset[Closed]]:
        """The opening hours that do not hold at this local time, and what is closed."""
        moment = (now.weekday(), now.hour, now.minute, bisect_right(self._changes, now))
        return self._moments.get(moment) or self._moments.keep(
            moment,
            (
                frozenset(text for text in self._hours if not _is_open(text, now)),
                frozenset(closure.what for closure in self.closures if closure.holds_at(now)),
            ),
        )


def _is_open(hours: str, now: datetime) -> bool:
    try:
        return parse_hours(hours).is_open(now)
    except ValueError:
        # Only a write that skipped validation stores such hours. It shuts one way, not the whole map.
        return False
