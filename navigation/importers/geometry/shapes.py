"""Makes one shape of several that nearly touch."""

from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry


def closed_up(shapes: Iterable[BaseGeometry], half_gap: float) -> BaseGeometry:
    """Growing and shrinking again fills the gaps narrower than twice `half_gap`."""
    grown = shapely.union_all(shapely.buffer(list(shapes), half_gap, join_style="mitre"))
    return grown.buffer(-half_gap, join_style="mitre")
