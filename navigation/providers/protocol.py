"""What Zhilu needs of a map: routes between POIs, and the list of POIs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from navigation.routing.results import Route
from spaces.context import Context
from spaces.places import Place

Where = Place | str
"""An end of a walk: a place, or a POI id."""
Goal = TypeVar("Goal", bound=Where)


class ProviderError(Exception):
    """The map gave no usable answer. The message is a reason that staff can read."""


@dataclass(frozen=True, slots=True)
class MapPoi:
    poi_id: str
    building: str | None = None
    """A label. Empty outdoors, and None when the map does not say. Likewise `floor`."""
    floor: str | None = None
    name: str = ""
    x: float | None = None
    y: float | None = None


class MapProvider(Protocol):
    """Routes are within the scope of the context's role."""

    def route(self, context: Context, start: Where, goal: Where, accessible: bool) -> Route:
        """Raises ProviderError."""

    def quickest(
        self, context: Context, start: Where, goals: Sequence[Goal], accessible: bool, limit: int
    ) -> dict[Goal, Route]:
        """The routes to the goals that are reached soonest, in that order. Raises ProviderError."""

    def seconds(
        self, context: Context, start: Where, goals: Sequence[Goal], accessible: bool
    ) -> dict[Goal, float]:
        """Times to rank the goals by, for those whose time can be told. Never fails."""

    def pois(self) -> Mapping[str, MapPoi]:
        """The whole list, by `poi_id`. Raises ProviderError."""
