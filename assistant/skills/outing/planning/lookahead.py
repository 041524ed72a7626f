"""Whether the segments still to come can be filled, by a search that misses no way of doing so.

A party may linger, so being free sooner never hurts, and each venue is tried at its earliest time only.
"""

from collections.abc import Sequence
from decimal import Decimal

from assistant.skills.outing.planning.rules import cost_of
from assistant.skills.outing.planning.timing import Timing, Whereabouts
from assistant.skills.outing.planning.values import Stop, Venue

Pools = Sequence[Sequence[Venue]]
"""The venues to choose from, for each segment in order."""


class Lookahead:
    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self._walkless = timing.without_walks()

    def can_fill(self, pools: Pools, where: Whereabouts, money: Decimal) -> bool:
        return self._can_fill(self._timing, pools, where, money)

    def timed(self, stops: Sequence[Stop], where: Whereabouts) -> tuple[Stop, ...] | None:
        """The same venues from here on, each at its old time if that still works."""
        if not stops:
            return ()
        for stop in self._timing.best_first(stops[0].venue, where, stops[0].starts_at):
            after = Whereabouts.after(stop)
            if self.can_fill([[later.venue] for later in stops[1:]], after, Decimal("Infinity")):
                return stop, *(self.timed(stops[1:], after) or ())
        return None

    def _can_fill(self, timing: Timing, pools: Pools, where: Whereabouts, money: Decimal) -> bool:
        if not pools:
            return money >= 0
        return any(self._leads_on(timing, venue, pools[1:], where, money) for venue in pools[0])

    def _leads_on(
        self, timing: Timing, venue: Venue, rest: Pools, where: Whereabouts, money: Decimal
    ) -> bool:
        left = money - cost_of(venue, timing.constraints)
        # What fails with no walking at all is not worth a question to the map.
        if left < 0 or (
            timing is self._timing and not self._leads_on(self._walkless, venue, rest, where, money)
        ):
            return False
        stop = timing.earliest(venue, where)
        return stop is not None and self._can_fill(timing, rest, Whereabouts.after(stop), left)
