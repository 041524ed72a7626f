"""Routes and times between two ends, either of which may be a spot on a path."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from navigation.routing.graph import Node, Trail, Way, metres
from navigation.routing.instructions.directions import describe
from navigation.routing.results import Route
from navigation.routing.router import End, Router, Traveller
from navigation.routing.rules import Rules
from navigation.routing.spots.spot import Spot, find_spot


class _Join(NamedTuple):
    """Where an end meets the graph: a POI and, for a spot, the piece of path between the two."""

    poi: Node
    spot: Node | None = None
    piece: Way | None = None


class SpotRouter:
    """Answers as the router does. A spot is left, or reached, by whichever end of its path is quicker."""

    def __init__(self, router: Router) -> None:
        self._router = router

    def route(self, start: End, goal: End, traveller: Traveller) -> Route:
        audiences, rules = traveller.audiences, self._router.rules_for(traveller)
        here, there = self._spot(start, audiences), self._spot(goal, audiences)
        if not (here or there):
            return self._router.route(start, goal, traveller)
        starts = [join.poi.poi_id for join in _ways_onto_graph(here, leaving=True)] if here else [start]
        goals = [join.poi.poi_id for join in _ways_onto_graph(there, leaving=False)] if there else [goal]
        # These choose a building's door, and say why there is no way.
        between = [self._router.route(a, b, traveller) for a, b in product(starts, goals)]
        ends = [
            (str(start) if here else route.from_poi_id, str(goal) if there else route.to_poi_id)
            for route in between
        ]
        found = [best[0] for pair in dict.fromkeys(ends) if (best := self.quickest(*pair, audiences, rules))]
        if found:
            return min(found, key=lambda route: route.seconds or 0)
        failures = [(route, pair) for route, pair in zip(between, ends, strict=True) if not route.reachable]
        if failures:
            route, (first, last) = min(failures, key=lambda failure: not failure[0].closure_reasons)
            return replace(route, from_poi_id=first, to_poi_id=last)
        is_shut = any(self.trails(*ends[0], audiences, rules.all_open()))
        return Route(*ends[0], traveller.accessible, "restricted" if is_shut else "no_path")

    def seconds(self, start: End, goals: Iterable[End], traveller: Traveller) -> dict[End, float]:
        here, rules = self._spot(start, traveller.audiences), self._router.rules_for(traveller)
        if not here:
            return self._router.seconds(start, goals, traveller)
        goals, best = list(goals), dict[End, float]()
        for poi, spot, piece in _ways_onto_graph(here, leaving=True) if here.is_usable(rules) else ():
            lead = metres(piece, spot, poi) * rules.pace.metre if piece and spot else 0
            times = self._router.seconds(poi.poi_id, goals, traveller) if poi.passable else {}
            times.update((it, 0) for it in goals if self._is_reached_at(poi, it, rules))
            for goal, seconds in times.items():
                best[goal] = min(best.get(goal, math.inf), lead + seconds)
        return best

    def quickest(
        self, start: str, goal: str, audiences: frozenset[str], rules: Rules
    ) -> tuple[Route, Trail] | None:
        guide = self._router.guide
        found = [(describe(it, rules, guide), it) for it in self.trails(start, goal, audiences, rules)]
        return min(found, key=lambda pair: pair[0].seconds or 0, default=None)

    def trails(self, start: str, goal: str, audiences: frozenset[str], rules: Rules) -> Iterator[Trail]:
        """`audiences` decide which spots there are, and `rules` which ways may be taken."""
        here, there = self._spot(start, audiences), self._spot(goal, audiences)
        if not all(spot.is_usable(rules) for spot in (here, there) if spot):
            return
        if here and there and (direct := _along_one_path(here, there)):
            yield direct
        ways_out, ways_in = self._joins(start, here, leaving=True), self._joins(goal, there, leaving=False)
        for out, into in product(ways_out, ways_in):
            if trail := self._between(out, into, rules):
                if out.spot and out.piece:
                    doors = [door + 1 for door in trail.lift_doors]
                    trail = Trail([out.spot, *trail.nodes], [out.piece, *trail.ways], doors)
                if into.spot and into.piece:
                    trail = Trail([*trail.nodes, into.spot], [*trail.ways, into.piece], trail.lift_doors)
                yield trail

    def _spot(self, end: End, audiences: frozenset[str]) -> Spot | None:
        return find_spot(self._router.overlay, end, audiences) if isinstance(end, str) else None

    def _joins(self, end_id: str, spot: Spot | None, *, leaving: bool) -> list[_Join]:
        if spot:
            return _ways_onto_graph(spot, leaving=leaving)
        node = self._router.overlay.node(end_id)
        return [_Join(node)] if node else []

    def _is_reached_at(self, poi: Node, goal: End, rules: Rules) -> bool:
        if isinstance(goal, str):
            return goal == poi.poi_id
        is_own = goal.part == poi.storey.part
        return is_own and self._router.pois_for(goal, rules, leaving=False).get(poi.poi_id, False)

    def _between(self, out: _Join, into: _Join, rules: Rules) -> Trail | None:
        """A POI that cannot be passed may be an end, but not lie between a spot and the other end."""
        passed = [join.poi for join in (out, into) if join.spot]
        if out.poi is into.poi and len(passed) < 2:
            passed = []
        if not all(poi.passable for poi in passed):
            return None
        return self._router.trail(out.poi, into.poi, rules)


def _along_one_path(here: Spot, there: Spot) -> Trail | None:
    if here.way.pk != there.way.pk or (here.way.one_way and there.share < here.share):
        return None
    if here.share == there.share:
        return Trail([here.node], [], [])
    return Trail([here.node, there.node], [here.piece_to(there.share)], [])


def _ways_onto_graph(spot: Spot, *, leaving: bool) -> list[_Join]:
    back, ahead = _Join(spot.a, spot.node, spot.piece_to(0)), _Join(spot.b, spot.node, spot.piece_to(1))
    if spot.way.one_way:
        return [ahead if leaving else back]
    return [back, ahead]
