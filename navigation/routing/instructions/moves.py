"""From the stretches of a walk to its moves, each with its words."""

from cmath import phase
from collections.abc import Hashable

from navigation.routing.cache import Memo
from navigation.routing.graph import WALK
from navigation.routing.instructions import indoor_sights, wording
from navigation.routing.instructions.outdoor_sights import OutdoorSights, turn_kind
from navigation.routing.instructions.scenery import Scenery
from navigation.routing.instructions.steps import Compass, MarkKind, Move, Road, Turn
from navigation.routing.instructions.stretches import PLAIN_TURN, Course, Stretch, compass, turn, turning
from navigation.routing.rules import Rules

# A road's name is said when it holds for this share of a stretch, or for this long.
NAMED_SHARE = 0.3
NAMED_METRES = 40
# With less of a stretch named than this, one goes by way of the name rather than along it.
ALONG_SHARE = 0.6
MOVES_KEPT, RULES_KEPT = 8192, 64

_Going = tuple[Turn, Compass, bool]
"""How one sets out on a stretch, and whether it curves."""
_Bearing = tuple[bool | str, ...]
"""Of the names that a move weighed: the walk's goal if it is one, and those that were said before."""
_Kept = tuple[Move, str, tuple[str, ...], tuple[str, ...], _Bearing]
"""A move, its words, the names that it says and those that it weighed."""


class Moves:
    """Most walks outdoors are made of the same few stretches, so the moves along those are kept."""

    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self._kept: Memo[_Kept] = Memo(MOVES_KEPT)
        # Stands for the rules in a key, and is much quicker to hash.
        self._tokens: Memo[object] = Memo(RULES_KEPT)

    def along(
        self, course: Course, stretches: list[Stretch], heading: complex, outdoors: bool, rules: Rules
    ) -> tuple[list[Move], list[str]]:
        """For someone who faces `heading` at first, or 0 if that is unknown."""
        moves, phrases, before, scenery = [], [], None, self._scenery
        nodes, goal, said = course.nodes, course.nodes[-1].storey.building, _own_ends(course, outdoors)
        token = outdoors and (self._tokens.get(rules) or self._tokens.keep(rules, object()))
        for stretch in stretches:
            sets_out, arrives = stretch.sets_out, stretch.arrives
            curves = sets_out is not arrives and abs(turn(sets_out, arrives) or 0) >= PLAIN_TURN
            if heading and sets_out:
                going: _Going = turning(phase(sets_out / heading)), "", curves
            else:
                # A long curve is announced by the way it sets out, not by where it ends up.
                going = "", compass(sets_out or stretch.line), curves
            # The goal is named straight after the last turn, so not at it too.
            if before and stretch is stretches[-1]:
                said.add(goal)
            if outdoors:
                kind: MarkKind | None = turn_kind(course, before, scenery, rules) if before else None
                # Under the same rules, the same nodes are joined by the same ways.
                key = (token, stretch.metres, kind, *going, *nodes[stretch.first : stretch.last + 1])
                move, phrase = self._outdoors(key, course, stretch, going, kind, goal, rules, said)
            else:
                move = _without_sights(course, stretch, going)
                if before:
                    move.at = indoor_sights.turn_at(course, stretch, scenery, rules, said)
                move.passes = indoor_sights.passes(course, stretch, not move.turn, scenery, rules, said)
                phrase = wording.move(move)
            moves.append(move)
            phrases.append(phrase)
            heading, before = arrives, stretch
        return moves, phrases

    def _outdoors(
        self,
        key: Hashable,
        course: Course,
        stretch: Stretch,
        going: _Going,
        kind: MarkKind | None,
        goal: str,
        rules: Rules,
        said: set[str],
    ) -> tuple[Move, str]:
        """A kept move holds for every walk that has the same bearing on the names that it weighed."""
        while kept := self._kept.get(key):
            move, phrase, named, weighed, then = kept
            if not weighed:
                return move, phrase
            if (bearing := (goal in weighed and goal, *said.intersection(weighed))) == then:
                said.update(named)
                return move, phrase
            key = key, bearing
        move, said_before = _without_sights(course, stretch, going), said.copy()
        sights = OutdoorSights(course, stretch, self._scenery, rules, said)
        if kind:
            move.at = sights.turn_at(kind)
        move.passes = sights.passes(stretch.metres, goal)
        phrase, weighed = wording.move(move), tuple(sights.weighed)
        bearing = goal in weighed and goal, *said_before.intersection(weighed)
        self._kept.keep(key, (move, phrase, tuple(said - said_before), weighed, bearing))
        return move, phrase


def _own_ends(course: Course, outdoors: bool) -> set[str]:
    """Their names, since a walk's own ends are no landmarks on it."""
    start, end = course.nodes[0], course.nodes[-1]
    names = {start.name, end.name}
    for place in (start.place, end.place):
        if place:
            names.update((place.name, place.own_name, place.room_number))
    if outdoors:
        names.add(start.storey.building)
    return names


def _without_sights(course: Course, stretch: Stretch, going: _Going) -> Move:
    """Ramps and steps are always said, however short."""
    metres: dict[tuple[str, str], float] = {}
    move = Move(stretch.metres)
    move.turn, move.compass, move.curves = going
    ways = course.ways
    for step in range(stretch.first, stretch.last):
        if (way := ways[step]).name or way.kind != WALK:
            road = way.name, way.kind
            metres[road] = metres.get(road, 0.0) + course.lengths[step]
    if metres:
        enough, named = min(stretch.metres * NAMED_SHARE, NAMED_METRES), 0.0
        for (name, kind), length in metres.items():
            if length >= enough or kind != WALK:
                move.roads += (Road(name, kind),)
                named += length
        move.follows = named >= stretch.metres * ALONG_SHARE
    return move
