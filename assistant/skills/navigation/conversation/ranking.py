"""The order in which options are offered."""

from math import inf

from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import lookups
from assistant.skills.navigation.conversation.arguments import End
from assistant.skills.navigation.conversation.memory import Trip, recent_choices
from spaces.places import Place
from spaces.resolving import start_rank


def ranked(turn: Turn, trip: Trip, end: End) -> list[Place]:
    context = turn.context
    options = trip.ends[end].places(context)
    other = trip.place(context, "from" if end == "to" else "to")
    recent = [place for space_id in recent_choices(turn.habits) if (place := context.place(space_id))]
    chosen = [place.space_id for place in recent]
    visited = [place.building_id for place in recent]

    def is_elsewhere(place: Place) -> bool:
        return not (other and other.building_id and other.building_id == place.building_id)

    def habit(place: Place) -> tuple[float, float]:
        return _position(chosen, place.space_id), _position(visited, place.building_id)

    if end == "from":
        return sorted(
            options, key=lambda place: (start_rank(context, place), is_elsewhere(place), habit(place))
        )
    start = lookups.stop_of(context, trip.ends.get("from"))
    seconds = lookups.walking_seconds(turn, start, options, trip.accessible) if start else {}
    return sorted(options, key=lambda p: (is_elsewhere(p), seconds.get(p.space_id, inf), habit(p)))


def _position(items: list[str], item: str) -> float:
    return items.index(item) if item in items else inf
