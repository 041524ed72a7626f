"""Routes over a compiled campus, and the reason when there is none."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from navigation.routing.cache import Memo
from navigation.routing.entrances import WholeBuilding
from navigation.routing.graph import Node, Pace, Trail
from navigation.routing.instructions.directions import describe
from navigation.routing.instructions.guide import Guide
from navigation.routing.instructions.landmarks import Outline
from navigation.routing.instructions.scenery import Scenery
from navigation.routing.overlay import Overlay
from navigation.routing.part import Part
from navigation.routing.results import Route, UnreachableReason
from navigation.routing.rules import Closure, Rules, Timetable, closed_key
from navigation.routing.search import Search

# A walk from a building costs a search for each exit.
MOST_EXITS_TRIED = 64
RULES_KEPT = 64

End = str | WholeBuilding
"""A POI id, or a building that is entered and left wherever is quickest."""


class _Choice(NamedTuple):
    """A candidate pair of start and goal POIs. The smallest tuple is the best."""

    shut_doors: int
    seconds: float
    start: str
    goal: str


class Traveller(NamedTuple):
    audiences: frozenset[str]
    now: datetime
    """In the campus's time zone."""
    pace: Pace
    accessible: bool = False


class Router:
    """Never changed once built, apart from caches that are safe across threads."""

    def __init__(
        self,
        parts: Iterable[Part],
        closures: Iterable[Closure] = (),
        outlines: Mapping[int, Sequence[Outline]] | None = None,
    ) -> None:
        """`outlines` are those that directions may name, by part."""
        self.overlay = Overlay(parts)
        self.outlines = outlines or {}
        self.guide = Guide(Scenery(self.overlay, self.outlines))
        hours = (text for part in self.overlay.parts.values() for text in part.hours)
        self._timetable = Timetable(hours, closures)
        self._rules: Memo[Rules] = Memo(RULES_KEPT)

    def route(self, start: End, goal: End, traveller: Traveller) -> Route:
        if isinstance(start, str) and isinstance(goal, str):
            return self._route(start, goal, traveller)
        rules = self.rules_for(traveller)
        # If no door is usable now, relax the rules to find the door whose route explains the failure.
        for tried in (rules, rules.all_open(), Rules(rules.pace, None, rules.step_free)):
            if best := self._choices(start, [goal], tried).get(goal):
                if tried.audiences is None:
                    return Route(_main(start), _main(goal), traveller.accessible, "restricted")
                return self._route(best.start, best.goal, traveller)
        return self._route(_main(start), _main(goal), traveller)

    def seconds(self, start: End, goals: Iterable[End], traveller: Traveller) -> dict[End, float]:
        """The time of the route to each goal that has one."""
        choices = self._choices(start, dict.fromkeys(goals), self.rules_for(traveller))
        return {goal: choice.seconds for goal, choice in choices.items()}

    def pois_for(self, end: End, rules: Rules, *, leaving: bool) -> dict[str, bool]:
        """The POIs that an end may be, each with whether it is open. An open one is preferred."""
        if isinstance(end, str):
            return {end: True}
        return end.entrances.ends(rules, leaving=leaving) or {end.main: True}

    def _choices(self, start: End, goals: Collection[End], rules: Rules) -> dict[End, _Choice]:
        home, exits = self._part_of(start), self.pois_for(start, rules, leaving=True)
        asked: dict[str, list[tuple[End, str, int]]] = {}
        for goal in goals:
            if self._part_of(goal) == home:
                asked.setdefault(_main(start), []).append((goal, _main(goal), 0))
                continue
            ways_in = self.pois_for(goal, rules, leaving=False)
            for here, may_leave in self._likeliest(exits, goal).items():
                for there, may_enter in ways_in.items():
                    asked.setdefault(here, []).append((goal, there, 2 - may_enter - may_leave))
        best: dict[End, _Choice] = {}
        for here, wanted in asked.items():
            times = self._seconds(here, [there for _, there, _ in wanted], rules)
            for goal, there, shut_doors in wanted:
                if there in times:
                    choice = _Choice(shut_doors, times[there], here, there)
                    best[goal] = min(choice, best.get(goal, choice))
        return {goal: best[goal] for goal in goals if goal in best}

    def _likeliest(self, exits: dict[str, bool], goal: End) -> dict[str, bool]:
        """The open ones first, and of those the nearest to the goal in a straight line."""
        if len(exits) <= MOST_EXITS_TRIED or not (there := self.overlay.node(_main(goal))):
            return exits
        nodes = [self.overlay.part_of[poi_id].node(poi_id) for poi_id in exits]
        nodes.sort(key=lambda node: (not exits[node.poi_id], abs(node.point - there.point)))
        return {node.poi_id: exits[node.poi_id] for node in nodes[:MOST_EXITS_TRIED]}

    def _part_of(self, end: End) -> int | None:
        if not isinstance(end, str):
            return end.part
        return part.key if (part := self.overlay.part_of.get(end)) else None

    def _route(self, start: str, goal: str, traveller: Traveller) -> Route:
        rules = self.rules_for(traveller)
        a, b = self.overlay.node(start), self.overlay.node(goal)
        reason: UnreachableReason
        closure_reasons: tuple[str, ...] = ()
        # Checked first, since even "it has no path" would reveal something about a hidden place.
        if a and b and not rules.sees(a.audiences | b.audiences):
            reason = "restricted"
        elif not (a and b and self._has_path(start) and self._has_path(goal)):
            reason = "map_data_missing"
        elif trail := self.trail(a, b, rules):
            return describe(trail, rules, self.guide)
        elif trail := self.trail(a, b, rules.all_open()):
            reason, closure_reasons = "restricted", self._closure_reasons(trail, traveller.now)
        elif self.trail(a, b, Rules(rules.pace, None, rules.step_free)):
            reason = "restricted"
        else:
            reason = "outdoor_only" if self._in_unjoined_buildings(a, b) else "no_path"
        return Route(start, goal, traveller.accessible, reason, closure_reasons=closure_reasons)

    def _seconds(self, start: str, goals: Iterable[str], rules: Rules) -> dict[str, float]:
        if not self._can_end_at(start, rules):
            return {}
        wanted = [goal for goal in dict.fromkeys(goals) if self._can_end_at(goal, rules)]
        others = [goal for goal in wanted if goal != start]
        found = Search(self.overlay, rules, start).seconds(others) if others else {}
        found[start] = 0.0
        return {goal: found[goal] for goal in wanted if goal in found}

    def shut_at(self, now: datetime) -> Hashable:
        """Equal for two moments at which every route is the same."""
        return self._timetable.shut_at(now)

    def closures_at(self, now: datetime) -> tuple[Closure, ...]:
        return tuple(closure for closure in self._timetable.closures if closure.holds_at(now))

    def warm(self, traveller: Traveller) -> None:
        """Makes the tables and finds the landmarks that routes for this traveller share."""
        self.guide.scenery.warm()
        view = self.overlay.view(self.rules_for(traveller))
        # Few routes are step-free, and the ways between all POIs take much memory.
        if not traveller.accessible:
            view.network.warm()
        for key, tables in view.tables.items():
            if doors := self.overlay.parts[key].doors:
                tables.network.trees_from(doors)
                tables.network.trees_to(doors)

    def rules_for(self, traveller: Traveller) -> Rules:
        shut = self._timetable.shut_at(traveller.now)
        # One object for equal rules, since it is part of the key of all that is kept.
        key = traveller.pace, traveller.audiences, traveller.accessible, *shut
        return self._rules.get(key) or self._rules.keep(key, Rules(*key))

    def trail(self, a: Node, b: Node, rules: Rules) -> Trail | None:
        if not (rules.may_stand_at(a) and rules.may_stand_at(b)):
            return None
        return Trail([a], [], []) if a is b else Search(self.overlay, rules, a.poi_id).trail(b.poi_id)

    def _has_path(self, poi_id: str) -> bool:
        return self.overlay.part_of[poi_id].has_path(poi_id)

    def _can_end_at(self, poi_id: str, rules: Rules) -> bool:
        node = self.overlay.node(poi_id)
        return node is not None and rules.may_stand_at(node) and self._has_path(poi_id)

    def _in_unjoined_buildings(self, a: Node, b: Node) -> bool:
        if a.storey.outdoors or b.storey.outdoors or a.storey.part == b.storey.part:
            return False
        return not self.overlay.joined(self.overlay.parts[a.storey.part], self.overlay.parts[b.storey.part])

    def _closure_reasons(self, trail: Trail, now: datetime) -> tuple[str, ...]:
        """What staff wrote on the closures along the way that would otherwise be taken."""
        ids = [node.poi_id for node in trail.nodes]
        ridden_past = {poi_id for first, last in trail.rides() for poi_id in ids[first + 1 : last]}
        used = {closed_key(poi_id) for poi_id in ids if poi_id not in ridden_past}
        used.update(closed_key(*ends) for ends in pairwise(ids))
        closures = (c for c in self._timetable.closures if c.reason and c.what in used and c.holds_at(now))
        return tuple(dict.fromkeys(closure.reason for closure in closures))


def _main(end: End) -> str:
    return end if isinstance(end, str) else end.main
