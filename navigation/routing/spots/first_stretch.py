"""The straight stretch from someone's position to the point at which their route joins the map."""

from dataclasses import replace

from navigation.routing.graph import OUTDOORS, Node, Pace
from navigation.routing.instructions import marks, wording
from navigation.routing.instructions.directions import whole_minutes
from navigation.routing.instructions.english import English
from navigation.routing.instructions.steps import Mark, Move, Opening, Step, Walk
from navigation.routing.instructions.stretches import compass
from navigation.routing.results import Route, Segment

POSITION = ""
"""Stands for the position among a segment's `poi_ids`. No POI has this id."""


def with_first_stretch(
    route: Route, position: complex, joined: Node, pace: Pace, english: English | None = None
) -> Route:
    """`joined` is where the route begins. A stretch that rounds to no distance is left out."""
    line = joined.point - position
    metres, seconds = round(abs(line)), abs(line) * pace.metre
    if not metres:
        return route
    here, there = Mark("position"), _mark(joined)
    walk = Walk((OUTDOORS, OUTDOORS), [Move(metres, compass=compass(line))], Opening("from", here), there)
    first = Segment(
        seq=1,
        segment_type="outdoor",
        from_name=wording.point_name(here),
        to_name=wording.point_name(there),
        floor=wording.OUTDOORS_WORD,
        instruction=wording.walk(walk, [wording.move(walk.moves[0])]),
        distance_m=metres,
        walk_minutes=whole_minutes(seconds),
        poi_ids=(POSITION, joined.poi_id),
    )
    if english:
        first = english.segment(first, Step(here, there, walk))
    rest = [segment._replace(seq=segment.seq + 1) for segment in route.segments]
    steps = list(route.steps)
    if steps:
        rest[0], steps[0] = rest[0]._replace(from_name=first.to_name), steps[0]._replace(start=there)
    # A map service gives words without steps, and may give no segments or no time.
    is_told = bool(rest) or route.from_poi_id == route.to_poi_id
    total = None if route.seconds is None else route.seconds + seconds
    known = 60 * route.walk_minutes + seconds if route.walk_minutes is not None else None
    time = known if total is None else total
    return replace(
        route,
        seconds=total,
        distance_m=None if route.distance_m is None else route.distance_m + metres,
        walk_minutes=None if time is None else whole_minutes(time),
        segments=(first, *rest) if is_told else (),
        steps=(Step(here, there, walk), *steps) if is_told and len(steps) == len(rest) else (),
    )


def _mark(node: Node) -> Mark:
    if not node.storey.outdoors:
        return marks.way_in(node, "")
    return marks.named(node) or Mark("path")
