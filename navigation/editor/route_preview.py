"""Previews in the editor the route that a chosen role would get now."""

from typing import Any

from django.core.exceptions import ValidationError

from navigation.models import Closure, Poi
from navigation.planning import plan_route
from navigation.providers.protocol import ProviderError
from spaces.access.own_buildings import ELSEWHERE
from spaces.access.roles import Caller
from spaces.access.staff import COMMAND_LINE, Actor
from spaces.context import Context
from spaces.models import Role

_REASONS = {
    "no_path": "两点之间没有连通的路。请检查红色的点位和单向通道。",
    "outdoor_only": "两栋楼之间还没有画出相连的路。请把楼门连到室外的点位。",
    "restricted": "有路，但现在封闭、不在开放时间，或不对这个角色开放。",
    "map_data_missing": "起点或终点还没有连上任何通道。",
}
_NO_STEP_FREE_WAY = "两点之间没有无障碍的路。请检查是否连了电梯或坡道。"


def try_route(
    start: Poi, end: Poi, role: Role, accessible: bool, actor: Actor = COMMAND_LINE
) -> dict[str, Any]:
    context = Context.of(Caller("floor-editor", role.code))
    is_limited = actor.buildings is not None
    try:
        route = plan_route(context, start.poi_id, end.poi_id, accessible=accessible)
    except ProviderError as error:
        raise ValidationError(f"地图服务没有给出路线：{error}") from None
    if reason := route.unreachable_reason:
        why = _NO_STEP_FREE_WAY if accessible and reason == "no_path" else _REASONS[reason]
        own = Closure.kept_by(actor.buildings).filter(reason__in=route.closure_reasons)
        reasons = sorted(set(own.values_list("reason", flat=True))) if is_limited else route.closure_reasons
        closures = f"封闭原因：{'、'.join(reasons)}。" if reasons else ""
        return {"verdict": f"走不通：{why}{closures}", "steps": [], "legs": []}
    passed = {poi_id for segment in route.segments for poi_id in segment.poi_ids}
    kept = Poi.kept_by(actor.buildings).filter(poi_id__in=passed).values_list("poi_id", flat=True)
    others = passed - set(kept) if is_limited else set()
    return {
        "verdict": f"走得通：约 {route.distance_m} 米，{route.walk_minutes} 分钟。",
        "steps": [
            segment.instruction if others.isdisjoint(segment.poi_ids) else f"经过{ELSEWHERE}的一段路"
            for segment in route.segments
        ],
        "legs": [segment.poi_ids if others.isdisjoint(segment.poi_ids) else () for segment in route.segments],
    }
