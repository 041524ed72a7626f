"""Chooses the venue for a card, among the planner's candidates."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from assistant.skills.outing.conversation.state.memory import Memory
from assistant.skills.outing.planning.obstacles import all_faults
from assistant.skills.outing.planning.offers import next_offer
from assistant.skills.outing.planning.results import Candidate, Fault, Offer, RankedDown
from assistant.skills.outing.planning.rules import cost_of, money_left, position, words_matching
from assistant.skills.outing.planning.timing import Timing
from assistant.skills.outing.planning.values import DELIVERY, LONG_WAIT_MINUTES, Stop, Venue
from assistant.skills.outing.records.campus_planner import Planner

_MEASURES: dict[str, Callable[[Stop], float]] = {
    "cheaper": lambda stop: float(stop.cost),
    "nearer": lambda stop: stop.walk_minutes,
    "better": lambda stop: -stop.venue.rating,
}


class Cards:
    def __init__(self, planner: Planner, memory: Memory) -> None:
        self.planner, self.constraints, self._memory = planner, planner.constraints, memory
        self.around = planner.surroundings()

    def offer(self, accepted: Sequence[Stop]) -> Offer:
        return self._among(accepted, lambda venue: True)

    def of_venue(self, accepted: Sequence[Stop], segment: str, venue_id: str) -> Offer | None:
        """The user may hold on to a venue that is not among the best six."""
        offer = self._among(accepted, lambda venue: venue.segment != segment or venue.id == venue_id)
        return offer if offer.segment == segment else None

    def beyond(self, accepted: Sequence[Stop], old: Stop, leaning: str) -> Offer | None:
        """Those that are cheaper, nearer or better than the old stop."""
        measure, segment = _MEASURES[leaning], old.venue.segment

        def beats(venue: Venue) -> bool:
            walk: int | None = 0
            if leaning == "nearer" and venue.kind != DELIVERY:
                walk = self.around.walk_minutes(old.from_poi_id, venue.poi_id, old.starts_at)
            rival = replace(old, venue=venue, cost=cost_of(venue, self.constraints), walk_minutes=walk or 0)
            return walk is not None and measure(rival) < measure(old)

        offer = self._among(accepted, lambda venue: venue.segment != segment or beats(venue))
        return offer if offer.segment == segment else None

    def unmet(self, offer: Offer, accepted: Sequence[Stop]) -> dict[str, list[Fault]]:
        """Why no candidate has a wanted word that a venue of the segment has."""
        if not (offer.segment and self.constraints.wanted):
            return {}
        timing, money = Timing(self.constraints, self.around), money_left(self.constraints, accepted)
        where = timing.after([s for s in accepted if position(s.venue.segment) < position(offer.segment)])
        shown = [stop.venue for stop in (*accepted, *(each.stop for each in offer.candidates))]
        told = [each.venue for each in offer.adjustments if isinstance(each, RankedDown)]
        found = {}
        for word in sorted(self.constraints.wanted):
            having = [venue for venue in self.around.venues if words_matching(venue, [word])]
            if any(v in shown + told or position(v.segment) > position(offer.segment) for v in having):
                continue
            rivals = [v for v in having if v.segment == offer.segment and v.id not in self._memory.rejected]
            if rivals:
                faults = min((all_faults(venue, timing, where, money) for venue in rivals), key=len)
                found[word] = faults or ["later_stops"]
        return found

    def left_out(self, accepted: Sequence[Stop]) -> list[str]:
        """Wanted words that some venue has, and no stop of the plan."""

        def found_in(venues: Iterable[Venue]) -> set[str]:
            return {word for venue in venues for word in words_matching(venue, self.constraints.wanted)}

        return sorted(found_in(self.around.venues) - found_in(stop.venue for stop in accepted))

    def by_score(self, offer: Offer) -> Candidate:
        """A leaning that the user has shown decides among those that are otherwise as good as the first."""
        first = offer.candidates[0]
        if offer.adjustments or not self._memory.leaning:
            return first
        peers = [each for each in offer.candidates[:3] if self._tier(each.stop) == self._tier(first.stop)]
        return min(peers, key=lambda each: _MEASURES[self._memory.leaning](each.stop))

    def _tier(self, stop: Stop) -> tuple[bool, bool]:
        return stop.queue_minutes >= LONG_WAIT_MINUTES, bool(
            words_matching(stop.venue, self.constraints.wanted)
        )

    def _among(self, accepted: Sequence[Stop], is_allowed: Callable[[Venue], bool]) -> Offer:
        memory = self._memory
        around = replace(self.around, venues=tuple(filter(is_allowed, self.around.venues)))
        return next_offer(
            self.constraints, around, accepted, memory.rejected, [*memory.skipped, *memory.unfilled]
        )


def worst(stops: Sequence[Stop], leaning: str) -> Stop:
    return max(stops, key=_MEASURES[leaning])
