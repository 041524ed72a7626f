"""Fills in an end from the phone's position or a tap.

Each gives the address to go on to, so the position itself is in no request but the first.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from navigation.geometry.coordinates import on_plan
from navigation.geometry.plan_data.plans import shows
from navigation.geometry.position_start import lacks_ways
from navigation.geometry.snapping import OUTDOOR_REACH_M, snap
from navigation.geometry.spots import read_spot, rules_of
from navigation.importers.geometry.projection import Position
from navigation.map_page.address import Address
from navigation.map_page.route_ends.ends import End
from navigation.origin import campus_origin
from navigation.routing.spots.spot import Spot, is_spot_id
from spaces.context import Context
from spaces.geometry.coordinates import numbers
from spaces.places import Place
from spaces.translation import gettext as _
from spaces.translation import gettext_noop

# A GPS position that is less accurate than this could lie on any path of a campus.
MAX_UNCERTAINTY_M = 200
DISTANCE_STEP_M = 10
_INSTEAD = gettext_noop("请搜索起点，或在图上点选。")
NOTICES = {
    "far": gettext_noop("你现在离校园较远，附近没有地图上可走的道路或入口。"),
    "no_ways": gettext_noop("地图上这一带还没有室外道路和入口，不能从定位出发。"),
    "no_origin": gettext_noop("这张地图还没有设置经纬度，用不了手机定位。"),
    "vague": gettext_noop("手机给出的位置太粗略，定不了起点。"),
    "unreadable": gettext_noop("收到的位置无法识别：需要经纬度，坐标系为 wgs84 或 gcj02。"),
    "no_path": gettext_noop("点选的位置附近没有可走的路，请点在道路或走廊上。"),
    "moved": gettext_noop("原来选的那段路现在走不了，已改到离它最近、可以走的路上。"),
    "unavailable": gettext_noop("地图服务暂时没有响应，请稍后再试。"),
}
_NO_POSITION = ("far", "no_ways", "no_origin", "vague", "unreadable")


def notice(key: str) -> str:
    """Empty for an unknown key, since it comes from the address."""
    return _(NOTICES[key]) + (_(_INSTEAD) if key in _NO_POSITION else "") if key in NOTICES else ""


def from_position(context: Context, address: Address, sent: Mapping[str, Any]) -> str:
    values = numbers(f"{sent.get('lat')},{sent.get('lng')},{sent.get('accuracy') or 0}", 3)
    crs = (sent.get("coords") or address.coords or "wgs84").lower().replace("-", "")
    if not values or crs not in ("wgs84", "gcj02") or abs(values[0]) > 90 or abs(values[1]) > 180:
        return address.telling("unreadable", from_poi="")
    origin = campus_origin()
    if not origin:
        return address.telling("no_origin", from_poi="")
    if values[2] > MAX_UNCERTAINTY_M:
        return address.telling("vague", from_poi="")
    here = on_plan(origin, Position(values[0], values[1]), crs)
    x, y = here.real, here.imag
    found = snap(context, address, None, (x, y))
    if not found:
        return address.telling("no_ways" if lacks_ways(context, here) else "far", from_poi="")
    away = round(found.metres / DISTANCE_STEP_M) * DISTANCE_STEP_M
    # Browsers never send what follows the #. The page's script draws it.
    return f"{address.url(from_poi=found.end_id, space='')}&away={away}#here={x:.1f},{y:.1f}"


def from_tap(context: Context, address: Address, location: Place | None, tap: str) -> str:
    values = numbers(tap, 2)
    found = snap(context, address, location, (values[0], values[1])) if values else None
    return address.choosing(found.end_id) if found else address.telling("no_path")


def off_barred_path(context: Context, address: Address, start: End | None, end: End | None) -> str:
    """Moves an end whose path has since been closed, or has steps now that none are wanted."""
    for field, known, wish in (("from_poi", start, address), ("to_poi", end, replace(address, to_poi=""))):
        if not (known and known.point and _is_barred(context, address, known.spot)):
            continue
        found = snap(context, wish, known.point.location, known.point.position)
        if found and not _is_barred(context, address, read_spot(context, found.end_id)):
            return address.telling("moved", **{field: found.end_id})
    return ""


def barred_notice(context: Context, address: Address, start: End | None, end: End | None) -> str:
    """For an end that `off_barred_path` had to leave where it is."""
    if start and _is_barred(context, address, start.spot):
        return _("起点所在的这段路现在走不了。如果起点其实在它的某一头，请重新选起点。")
    if end and _is_barred(context, address, end.spot):
        return _("终点所在的这段路现在走不了。如果终点其实在它的某一头，请重新选终点。")
    return ""


def _is_barred(context: Context, address: Address, spot: Spot | None) -> bool:
    return spot is not None and not spot.is_usable(rules_of(context, address.accessible))


def without_lost_ends(context: Context, address: Address) -> tuple[Address, str]:
    """Drops an end that is no longer on the map, with a notice. Hidden and unknown ends get the same one."""

    def is_lost(end_id: str) -> bool:
        return bool(end_id) and not (shows(context, end_id) or read_spot(context, end_id))

    notice = ""
    if is_spot_id(address.to_poi) and is_lost(address.to_poi):
        address, notice = replace(address, to_poi=""), _("原来的终点在地图上找不到了，请重新选终点。")
    if (address.asks_start or is_spot_id(address.from_poi)) and is_lost(address.from_poi):
        address = replace(address, from_poi="")
        if not context.place(address.from_space):
            notice = notice or _("原来的起点在地图上找不到了。") + _(_INSTEAD)
    return address, notice


def metres_away(query: Mapping[str, Any]) -> int | None:
    """How far the phone's position is from the start, if the start was found by it."""
    away = query.get("away", "")
    return min(int(away), OUTDOOR_REACH_M) if away.isascii() and away.isdecimal() and len(away) < 6 else None


def notice_in(query: Mapping[str, Any]) -> str:
    away = metres_away(query)
    if away is None:
        return notice(query.get("notice", ""))
    where = (
        _("起点定在你附近的道路或入口，离你约 {metres} 米").format(metres=away)
        if away
        else _("起点就是你现在的位置")
    )
    return _("{where}。手机定位可能有偏差，也分不出楼层。").format(where=where)
