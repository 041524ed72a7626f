"""One card of the route page: a plan, and the steps that are walked on it."""

from dataclasses import dataclass

from navigation.map_page.address import Address
from navigation.map_page.drawing import Drawing
from navigation.map_page.plans import floors_of
from navigation.routing.results import Segment
from spaces.context import Context
from spaces.places import Place


@dataclass(frozen=True, slots=True)
class Figure:
    title: str
    drawing: Drawing | None
    steps: tuple[Segment, ...]
    link: str = ""
    """To the same page with this floor shown whole, or with that undone."""
    is_whole: bool = False
    anchor: str = ""
    redraw_link: str = ""
    location: Place | None = None
    floors: tuple[tuple[Place, str], ...] = ()
    credits: tuple[str, ...] = ()


def floor_links(
    context: Context, address: Address, location: Place | None, drawn: list[Place | None]
) -> tuple[tuple[Place, str], ...]:
    """A floor that the page draws already leads to its first figure."""
    anchors = {floor: f"#leg-{index}" for index, floor in reversed(list(enumerate(drawn)))}
    return tuple(
        (floor, anchors.get(floor) or f"{address.url(space=floor.space_id)}#other-floor")
        for floor in (floors_of(context, location) if location else ())
    )


def whole_link(address: Address, location: Place | None, index: int) -> str:
    if not location:
        return ""
    return f"{address.url(space='' if address.space == location.space_id else location.space_id)}#leg-{index}"
