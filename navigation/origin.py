"""The WGS-84 position that the plan's (0, 0) stands for. The first map fixes it, unless staff did before."""

from navigation.importers.geometry.projection import Position
from navigation.models import MapSource
from spaces.edits import editing

SET_BY_STAFF = "origin"


def campus_origin() -> Position | None:
    first = MapSource.objects.order_by("pk").first()
    return Position(first.latitude, first.longitude) if first else None


def set_campus_origin(origin: Position) -> None:
    """Nothing on the plan moves: only phones' positions, and maps imported from now on, are placed anew."""
    with editing():
        first = MapSource.objects.order_by("pk").first() or MapSource(key=SET_BY_STAFF)
        first.latitude, first.longitude = origin.latitude, origin.longitude
        first.save()
