"""The trip that a conversation is about, kept as JSON between turns."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Literal

from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import desk_places, located
from assistant.skills.navigation.conversation.arguments import End
from spaces.context import Context
from spaces.places import Place
from spaces.translation import language

FRESH_FOR = timedelta(minutes=30)
"""How long a start or an open choice holds: after that the user has probably moved on."""
RECENT_CHOICES = 20
OPTIONS = "nav_options"

Status = Literal["settled", "open", "nearest", "missing", "hidden"]


@dataclass
class Endpoint:
    """One end of the trip. It holds ids, never places: the data and the role may change between turns."""

    words: str
    status: Status
    said_at: float
    space_ids: list[str] = field(default_factory=list)
    """The one place, or while `open` the options in the order offered. If `missing`, the building named."""
    offset: int = 0
    """How many options the user has turned down."""
    offered: list[str] = field(default_factory=list)
    """The options that were on show when this one was taken, in case the user thinks again."""
    is_bay: bool = False
    is_walked_from: bool = False
    is_suggested: bool = False
    """The words named nothing, and the options are what they may be short for."""
    is_assumed: bool = False
    """Nobody said this start. It is the room of a lesson that was ending."""
    is_inferred: bool = False
    """Nobody said this destination. A model took it for the place that meets the user's need."""

    @property
    def is_located(self) -> bool:
        """Whether it is where the phone was. `words` are then its name."""
        return bool(self.space_ids) and self.space_ids[0].startswith(located.PREFIX)

    def places(self, context: Context) -> list[Place]:
        if self.is_located:
            return [place] if (place := located.find(context, self.space_ids[0], self.words)) else []
        return [place for space_id in self.space_ids if (place := desk_places.find(context, space_id))]

    def place(self, context: Context) -> Place | None:
        """The place, once there is no doubt about it."""
        places = self.places(context) if self.status in ("settled", "nearest") else None
        return places[0] if places else None

    @property
    def has_failed(self) -> bool:
        return self.status in ("missing", "hidden")


@dataclass
class Trip:
    ends: dict[End, Endpoint] = field(default_factory=dict)
    accessible: bool = False
    awaiting: End | None = None
    choosing: bool = False
    last_said: End = "to"
    has_route: bool = False
    has_arrived: bool = False
    """The next walk then starts at the destination."""
    purpose: dict[str, Any] = field(default_factory=dict)
    """What the destination was asked about or is wanted for, under `topic`. See purposes/."""
    replaced: dict[End, dict[str, Any]] = field(default_factory=dict)
    """The places that the last change of ends put aside, as they were stored, for 还是原来那个."""

    @classmethod
    def recalled(cls, turn: Turn) -> "Trip":
        if not (stored := turn.memory.get("trip")):
            return cls()
        ends = {end: Endpoint(**values) for end, values in stored.get("ends", {}).items()}
        current = {end: point for end, point in ends.items() if _holds(turn.context, end, point)}
        has_route = stored.get("has_route", False) and current == ends
        has_arrived = (
            stored.get("has_arrived", False)
            and "to" in current
            and _is_fresh(turn.context, ends["to"].said_at)
        )
        return cls(**{**stored, "ends": current, "has_route": has_route, "has_arrived": has_arrived})

    def store(self, turn: Turn) -> None:
        before = turn.memory.get("trip", {}).get("ends", {})
        gone = {
            end: values
            for end, values in before.items()
            if values["status"] == "settled"
            if end not in self.ends or self.ends[end].space_ids != values["space_ids"]
        }
        self.replaced = gone or self.replaced
        ends = {end: dict(vars(point)) for end, point in self.ends.items()}
        turn.memory["trip"] = vars(self) | {"ends": ends}

    def earlier_ends(self, context: Context) -> dict[End, Endpoint]:
        ends = {end: Endpoint(**values) for end, values in self.replaced.items()}
        return {end: point for end, point in ends.items() if _holds(context, end, point)}

    def restore(self, context: Context) -> None:
        """While one end is being asked for, only that one is meant."""
        for end, point in self.earlier_ends(context).items():
            if self.awaiting in (None, end):
                self.ends[end], self.last_said, self.purpose = point, end, {}

    def place(self, context: Context, end: End) -> Place | None:
        return self.ends[end].place(context) if end in self.ends else None

    def reopen_choice(self, context: Context) -> None:
        end, last = self.last_said, self.ends.get(self.last_said)
        if last and last.offered:
            reopened = replace(last, status="open", space_ids=last.offered, offered=[])
            if _holds(context, end, reopened):
                self.ends[end], self.awaiting, self.choosing = reopened, end, True

    @property
    def nearest_taken(self) -> Endpoint | None:
        """The destination, if it was picked for the user as the nearest of its kind."""
        point = self.ends.get("to")
        return point if point and point.status == "nearest" and point.space_ids else None

    @property
    def open_choice(self) -> Endpoint | None:
        point = self.ends.get(self.awaiting) if self.awaiting and self.choosing else None
        return point if point and point.status == "open" else None


def state(turn: Turn) -> str:
    """For the learned reader. Like the next three it is asked on every message, so it looks nothing up."""
    trip = turn.memory.get("trip", {})
    ends, end = trip.get("ends", {}), trip.get("awaiting")
    if not (turn.is_active or any(_is_fresh(turn.context, point["said_at"]) for point in ends.values())):
        return ""
    if trip.get("choosing"):
        return OPTIONS
    if end == "from":
        return "nav_asked_start"
    if end == "to" and language() == "en":  # the Chinese corpus has a destination that failed under nav_route
        return "nav_asked_destination"
    return "nav_route" if "to" in ends or trip.get("purpose") else "nav_asked_destination" if end else ""


def awaited(turn: Turn) -> End | None:
    """The end that the skill's last answer asked for, unless the talk has moved on."""
    return turn.memory.get("trip", {}).get("awaiting") if turn.is_active else None


def has_destination(turn: Turn) -> bool:
    return "to" in turn.memory.get("trip", {}).get("ends", {})


def purpose(turn: Turn) -> dict[str, Any]:
    return turn.memory.get("trip", {}).get("purpose", {}) if turn.is_active else {}


def has_route(turn: Turn) -> bool:
    return bool(turn.memory.get("trip", {}).get("has_route"))


def _is_fresh(context: Context, said_at: float) -> bool:
    return context.now - datetime.fromtimestamp(said_at, context.now.tzinfo) <= FRESH_FOR


def _holds(context: Context, end: End, point: Endpoint) -> bool:
    if not _is_fresh(context, point.said_at) and (end == "from" or point.status == "open"):
        return False
    if point.status == "open":
        # Without one of its options the list would no longer match the numbers that the user saw.
        return len(point.places(context)) == len(point.space_ids)
    return point.status != "settled" or point.place(context) is not None


def recent_choices(habits: dict[str, Any]) -> list[str]:
    """Space ids, the latest first."""
    return list(habits.get("chosen", ()))


def remember_choice(habits: dict[str, Any], place: Place) -> None:
    earlier = [space_id for space_id in recent_choices(habits) if space_id != place.space_id]
    habits["chosen"] = [place.space_id, *earlier][:RECENT_CHOICES]
