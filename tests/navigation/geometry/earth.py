"""Measures what the API writes, without the product's projection."""

import math
from itertools import pairwise

from navigation.geometry.gcj02 import to_gcj02
from navigation.importers.geometry.projection import Position

ORIGIN = Position(31.0, 121.0)
# The lengths of a degree on the WGS-84 ellipsoid at 31° north.
METRES_EAST, METRES_NORTH = 95_504, 110_869


def degrees(east, north, crs="wgs84"):
    position = Position(ORIGIN.latitude + north / METRES_NORTH, ORIGIN.longitude + east / METRES_EAST)
    position = to_gcj02(position) if crs == "gcj02" else position
    return [position.longitude, position.latitude]


def written(east, north, crs="wgs84"):
    return "{:.7f},{:.7f}".format(*degrees(east, north, crs))


def length(line):
    """Of a line in degrees, on a sphere, which is right to half a percent."""
    return sum(
        111_195 * math.hypot((x2 - x1) * math.cos(math.radians(y1)), y2 - y1)
        for (x1, y1), (x2, y2) in pairwise(line)
    )
