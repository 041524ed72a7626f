"""Directions in English. Its sentences are built differently from the Chinese, so it has its own grammar."""

import re
from dataclasses import replace
from itertools import groupby
from typing import Protocol

from navigation.routing.graph import ELEVATOR, ESCALATOR, RAMP, STAIRS, Storey
from navigation.routing.instructions.steps import Climb, Mark, Move, Opening, Passing, Step, Walk
from navigation.routing.instructions.wording import has_own_name
from navigation.routing.results import Route, Segment
from spaces.translation import gettext, listed
from spaces.translation.labels import capitalised, with_article

_TURNS = {
    "straight": "go straight on", "slight_left": "bear left", "slight_right": "bear right",
    "left": "turn left", "right": "turn right", "sharp_left": "turn sharp left",
    "sharp_right": "turn sharp right", "back": "turn round",
}  # fmt: skip
_PASSING = {
    "left": "passing {} on your left",
    "right": "passing {} on your right",
    "past": "passing {}",
    "through": "passing through {}",
    "across": "crossing {}",
}
_CONVEYANCES = {ELEVATOR: "lift", STAIRS: "stairs", ESCALATOR: "escalator"}
_UNNAMED_ROADS = {RAMP: "ramp", STAIRS: "steps", ESCALATOR: "escalator"}
_NOUNS = {
    "start": "start", "end": "destination", "position": "your location", "path": "nearest path",
    "corner": "corner", "junction": "junction", "t_junction": "T-junction", "crossroads": "crossroads",
}  # fmt: skip
_SAYS_ITS_KIND = re.compile(r"lift|elevator|stair|steps|escalator", re.IGNORECASE)


class Names(Protocol):
    """Each gives English where there is any, else what is stored."""

    def of_mark(self, mark: Mark) -> str: ...

    def of_building(self, storey: Storey) -> str: ...

    def of_label(self, label: str, *, in_building: bool = False) -> str: ...


class English:
    def __init__(self, names: Names) -> None:
        self._names = names

    def route(self, route: Route) -> Route:
        """A map service's route has no steps, and keeps its own words."""
        if not route.steps:
            return route
        return replace(route, segments=tuple(map(self.segment, route.segments, route.steps)))

    def segment(self, segment: Segment, step: Step) -> Segment:
        action = step.action
        return segment._replace(
            from_name=capitalised(self._name(step.start)),
            to_name=capitalised(self._name(step.end)),
            floor=" → ".join(dict.fromkeys(map(_floor_name, action.floors))),
            instruction=capitalised(self._climb(action) if isinstance(action, Climb) else self._walk(action)),
        )

    def _climb(self, climb: Climb) -> str:
        if climb.to:
            to = self._name(climb.to)
        else:
            to = (
                f"the level of {with_article(self._names.of_label(climb.onto))}"
                if climb.onto
                else "the other level"
            )
        text = " ".join(filter(None, ("take", self._the(climb.by), climb.direction, "to", to)))
        return f"{text}, then {_TURNS[climb.exit_turn]} as you come out" if climb.exit_turn else text

    def _walk(self, walk: Walk) -> str:
        *earlier, last = map(self._move, walk.moves)
        if walk.goal and not walk.goal_hand:
            last += f"{',' if walk.moves[-1].passes else ''} to {self._the(walk.goal)}"
        if earlier and not walk.moves[-1].at:
            last = f"then {last}"
        text = ". ".join(map(capitalised, [*earlier, last])) if earlier else last
        if walk.opening:
            text = self._opening(walk.opening) + text[0].lower() + text[1:]
        if walk.goal and walk.goal_hand:
            away = f", {_distance(walk.goal_aside_m)} away" if walk.goal_aside_m else ""
            text += f". You will find {self._the(walk.goal)} on your {walk.goal_hand}{away}"
        return text

    def _opening(self, opening: Opening) -> str:
        mark = opening.mark
        if not mark:
            return "once inside, "
        if opening.how == "alighted":
            return f"from the {_CONVEYANCES[mark.path_kind]}, "
        if opening.how == "from":
            return f"from {f'the {mark.side} side of ' if mark.side else ''}{self._the(mark)}, "
        if opening.turn:
            return f"leave {self._the(mark)}, {_TURNS[opening.turn]} after {_distance(opening.metres)}, then "
        if mark.kind == "door":
            return f"go out through {self._the(mark)}, then "
        return f"leave {self._the(mark)}, then "

    def _move(self, move: Move) -> str:
        distance, road = _distance(move.metres), ""
        if move.roads:
            names = [
                with_article(self._names.of_label(name) or _UNNAMED_ROADS[kind]) for name, kind in move.roads
            ]
            is_along = move.follows and not any(kind in _UNNAMED_ROADS for _, kind in move.roads)
            road = f" {'along' if is_along else 'via'} {listed(list(dict.fromkeys(names)))}"
        if move.curves and not road:
            heading = f"head {move.compass} and " if move.compass else ""
            going = f"{heading}follow the path for {distance}"
        elif move.turn == "straight":
            going = f"{'continue' if road else _TURNS[move.turn]}{road} for {distance}"
        elif move.compass:
            going = f"head {move.compass}{road} for {distance}"
        else:
            going = f"walk {distance}{road}"
        if move.turn and move.turn != "straight":
            going = f"{_TURNS[move.turn]} and {going}"
        if move.at:
            going = f"at {self._the(move.at)}, {going}"
        return f"{going}, {self._passes(move.passes)}" if move.passes else going

    def _passes(self, passes: tuple[Passing, ...]) -> str:
        phrases, before = [], ""
        for how, group in groupby(passes, key=lambda passing: passing.how):
            phrase = _PASSING[how].format(listed([self._the(passing.mark) for passing in group]))
            is_passing = before.startswith("passing") and how in ("left", "right")
            phrases.append(phrase.removeprefix("passing ") if is_passing else phrase)
            before = "" if how == "through" else phrase
        return listed(phrases)

    def _the(self, mark: Mark) -> str:
        """As it stands in a sentence."""
        name = self._name(mark)
        is_described = mark.near or (mark.kind in ("door", "exit") and not has_own_name(mark))
        return f"the {name}" if is_described else with_article(name)

    def _name(self, mark: Mark) -> str:
        kind, storey = mark.kind, mark.storey
        if kind in ("place", "room", "building") or (kind in ("door", "exit") and has_own_name(mark)):
            return self._names.of_mark(mark)
        if kind in ("conveyance", "landing"):
            name = self._conveyance(mark)
            return name if kind == "conveyance" else f"{name} ({_floor_name(storey)})"
        if kind in ("floor", "storey"):
            if storey.outdoors:
                return "the outside"
            is_named = kind == "storey" or not storey.floor
            return f"{self._names.of_building(storey) if is_named else ''} {storey.floor}".strip()
        if kind == "exit":
            return f"{mark.side} exit".strip()
        if kind == "door":
            floor = f" on {storey.floor}" if storey.level and storey.floor else ""
            return f"{mark.side} entrance of {with_article(self._names.of_building(storey))}{floor}".strip()
        return f"{_NOUNS[kind]} by {self._the(mark.near)}" if mark.near else _NOUNS[kind]

    def _conveyance(self, mark: Mark) -> str:
        """Its label may be a bare `2 号` or `L1`, or a Chinese name that a reader cannot tell the kind of."""
        noun, name = _CONVEYANCES[mark.path_kind], self._names.of_label(mark.name).removesuffix("号").strip()
        if not name or _SAYS_ITS_KIND.search(name):
            return name or noun
        return f"{noun.capitalize()} {name}" if name.isascii() else f"{name} {noun}"


def _floor_name(storey: Storey) -> str:
    return gettext("室外") if storey.outdoors else storey.floor or gettext("室内")


def _distance(metres: int) -> str:
    return f"{metres} {'metre' if metres == 1 else 'metres'}" if metres else "a step"
