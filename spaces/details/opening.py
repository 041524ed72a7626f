"""Whether a place is open, and whether it will be when someone gets there."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from spaces.context import Context
from spaces.details.hours import hours_in_english, parse_hours
from spaces.places import Place
from spaces.translation import gettext as _


@dataclass(frozen=True, slots=True)
class Shut:
    place: Place
    """The goal itself, or its floor or building."""
    arrives: datetime
    opens: datetime | None
    message: str

    def payload(self, context: Context) -> dict[str, Any]:
        return {
            "space_id": self.place.space_id,
            "name": context.name_of(self.place),
            "hours": hours_in(context, self.place.hours),
            "arrives": self.arrives.isoformat(),
            "opens": self.opens.isoformat() if self.opens else None,
            "message": self.message,
        }


def is_open(place: Place, when: datetime) -> bool | None:
    """None for a place with no hours of its own."""
    return parse_hours(place.hours).is_open(when) if place.hours else None


def opens_next(hours: str, when: datetime) -> datetime | None:
    """The first time after `when` that it goes from shut to open. None if it is always one or the other."""
    return next(_changes(hours, when, to_open=True), None)


def closes_next(hours: str, when: datetime) -> datetime | None:
    return next(_changes(hours, when, to_open=False), None)


def _changes(text: str, when: datetime, *, to_open: bool) -> Iterator[datetime]:
    hours, midnight = parse_hours(text), when.replace(hour=0, minute=0, second=0, microsecond=0)
    edges = (
        midnight + timedelta(days=day, minutes=span[not to_open])
        for day in range(-1, 8)
        for span in hours.week[(when.weekday() + day) % 7]
    )
    for edge in sorted(edges):
        # Spans that touch or overlap have edges at which nothing changes.
        if edge > when and hours.is_open(edge) == to_open != hours.is_open(edge - timedelta(minutes=1)):
            yield edge


def hours_in(context: Context, hours: str) -> str:
    return hours if context.language == "zh" else hours_in_english(hours)


def shut_on_arrival(context: Context, place: Place, walk_minutes: int) -> Shut | None:
    """For someone who sets off now. A room is also shut while its floor or building is."""
    by_id = context.snapshot.directory.by_id
    for around in (place, by_id.get(place.floor_id), by_id.get(place.building_id)):
        if around and around.details.hours:
            arrives = (context.now + timedelta(minutes=walk_minutes)).replace(second=0, microsecond=0)
            if not is_open(around, arrives):
                message = _("预计 {time} 到达，届时{place}不开放（开放时间：{hours}）。").format(
                    time=f"{arrives:%H:%M}",
                    place=context.name_of(around),
                    hours=hours_in(context, around.hours),
                )
                return Shut(around, arrives, opens_next(around.hours, arrives), message)
    return None
