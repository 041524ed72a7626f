"""From WGS-84 degrees to the metres of the campus plan."""

import math
from dataclasses import dataclass

_EQUATOR_RADIUS_M = 6_378_137.0
_ECCENTRICITY_SQUARED = 0.00669437999014
# Within this many degrees of latitude, one scale is true to about 0.2%.
_SAME_SCALE_DEGREES = 0.1


@dataclass(frozen=True, slots=True)
class Position:
    latitude: float
    longitude: float


class Projection:
    """Maps near the origin share its scale, so that they line up. A distant map takes its own latitude's."""

    def __init__(self, origin: Position, near: Position) -> None:
        self.origin = origin
        is_close = abs(near.latitude - origin.latitude) < _SAME_SCALE_DEGREES
        latitude = math.radians(origin.latitude if is_close else round(near.latitude, 1))
        flattening = 1 - _ECCENTRICITY_SQUARED * math.sin(latitude) ** 2
        degree = math.radians(_EQUATOR_RADIUS_M)
        self._east = degree * math.cos(latitude) / flattening**0.5
        self._north = degree * (1 - _ECCENTRICITY_SQUARED) / flattening**1.5

    def __call__(self, latitude: float, longitude: float) -> tuple[float, float]:
        east = (longitude - self.origin.longitude + 180) % 360 - 180
        return east * self._east, (latitude - self.origin.latitude) * self._north

    def position_at(self, x: float, y: float) -> Position:
        """The inverse, at the scale that a map there is imported with."""
        position = self._inverse(x, y)
        if abs(position.latitude - self.origin.latitude) < _SAME_SCALE_DEGREES:
            return position
        return Projection(self.origin, position)._inverse(x, y)

    def _inverse(self, x: float, y: float) -> Position:
        longitude = (self.origin.longitude + x / self._east + 180) % 360 - 180
        return Position(self.origin.latitude + y / self._north, longitude)
