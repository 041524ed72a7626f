"""Converts between the plan's metres and the coordinate systems that clients use."""

from collections.abc import Callable

from navigation.geometry.gcj02 import to_gcj02, to_wgs84
from navigation.importers.geometry.projection import Position, Projection
from spaces.geometry.coordinates import LOCAL, BadPosition, Crs, NoOrigin, numbers
from spaces.translation import gettext as _
from spaces.translation import gettext_noop

# Each is about a centimetre.
DEGREE_DIGITS = 7
METRE_DIGITS = 2

OFF_CAMPUS = gettext_noop("这个位置不在校园附近，周围没有地图上的道路或入口。")
_SWAPPED = gettext_noop("经度和纬度写反了：经度在前，纬度在后。")


def on_plan(origin: Position, position: Position, crs: str) -> complex:
    here = to_wgs84(position) if crs == "gcj02" else position
    return complex(*Projection(origin, here)(here.latitude, here.longitude))


def _is_on_earth(longitude: float, latitude: float) -> bool:
    return abs(longitude) <= 180 and abs(latitude) <= 90


class PlanMetres:
    crs = LOCAL
    unplaced = frozenset[str]()

    def __init__(self, is_near_campus: Callable[[complex], bool]) -> None:
        self._is_near_campus = is_near_campus

    def write(self, point: complex) -> list[float]:
        return [round(point.real, METRE_DIGITS), round(point.imag, METRE_DIGITS)]

    def read(self, text: str, *, anywhere: bool = False) -> complex:
        values = numbers(text, 2)
        if not values:
            raise BadPosition(_("须写成“x,y”，两个以米为单位的数，如 12.5,-40。"))
        point = complex(*values)
        if not (anywhere or self._is_near_campus(point)):
            raise BadPosition(_(OFF_CAMPUS))
        return point


class Degrees:
    def __init__(
        self,
        crs: Crs,
        origin: Position | None,
        unplaced: frozenset[str],
        is_near_campus: Callable[[complex], bool],
    ) -> None:
        if not origin:
            raise NoOrigin(
                _(
                    "校园地图还没有设置原点的经纬度，给不出 {crs} 坐标。请改用 local，或请管理员设置原点。"
                ).format(crs=crs)
            )
        self.crs = crs
        self.unplaced = unplaced
        self._origin = origin
        self._projection = Projection(origin, origin)
        self._is_near_campus = is_near_campus

    def write(self, point: complex) -> list[float]:
        # From the rounded metres, so that a point that was stored under `local` gives the same degrees.
        position = self._projection.position_at(
            round(point.real, METRE_DIGITS), round(point.imag, METRE_DIGITS)
        )
        if self.crs == "gcj02":
            position = to_gcj02(position)
        return [round(position.longitude, DEGREE_DIGITS), round(position.latitude, DEGREE_DIGITS)]

    def read(self, text: str, *, anywhere: bool = False) -> complex:
        values = numbers(text, 2)
        if not values:
            raise BadPosition(_("须写成“经度,纬度”，两个十进制的度数，如 116.358,39.961。"))
        first, second = values
        if anywhere and _is_on_earth(first, second):
            return on_plan(self._origin, Position(second, first), self.crs)
        if (point := self._near_campus(first, second)) is not None:
            return point
        if self._near_campus(second, first) is not None:
            raise BadPosition(_(_SWAPPED))
        if not _is_on_earth(first, second):
            raise BadPosition(_("经度在前，须在 ±180 之内；纬度在后，须在 ±90 之内。"))
        raise BadPosition(_(OFF_CAMPUS))

    def _near_campus(self, longitude: float, latitude: float) -> complex | None:
        if not _is_on_earth(longitude, latitude):
            return None
        point = on_plan(self._origin, Position(latitude, longitude), self.crs)
        return point if self._is_near_campus(point) else None
