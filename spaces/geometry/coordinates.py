"""Positions as clients write them. The map, which knows the campus's origin, does the converting."""

import math
from typing import Literal, Protocol

Crs = Literal["gcj02", "wgs84", "local"]
LOCAL: Crs = "local"


class NoOrigin(ValueError):
    """Degrees were asked of a campus whose plan has no place on the earth."""


class BadPosition(ValueError):
    """Its message is for the client, and never quotes the position."""


class Coordinates(Protocol):
    """Between one coordinate system and the plan's metres east and (the imaginary part) north."""

    crs: Crs
    unplaced: frozenset[str]
    """The floors, by `space_id`, that have no points here: in degrees, CAD plans that nobody has placed."""

    def write(self, point: complex) -> list[float]:
        """`[longitude, latitude]`, or `[x, y]`."""

    def read(self, text: str, *, anywhere: bool = False) -> complex:
        """From `"longitude,latitude"`, or `"x,y"`.

        Raises BadPosition, also for one far off the campus unless it may be `anywhere`.
        """


def numbers(text: str, count: int) -> list[float] | None:
    """Exactly so many finite numbers, with commas between them."""
    try:
        values = [float(part) for part in text.split(",")]
    except ValueError:
        return None
    return values if len(values) == count and all(map(math.isfinite, values)) else None
