"""The facts of a route: its length, its floors, its steps, and what stands in its way."""

from collections.abc import Sequence

from assistant.markdown import plain
from assistant.skills.navigation.replies.clauses.places import in_a_sentence, location
from assistant.skills.navigation.replies.clauses.typography import set_off
from navigation.routing.results import Route, Segment
from spaces.context import Context
from spaces.places import Place
from spaces.translation import gettext as _
from spaces.translation import gettext_noop, language, listed, pgettext, plural

_OBSTACLES = {
    "no_path": gettext_noop("地图上没有连通的步行路线"),
    "outdoor_only": gettext_noop("两处不在同一栋楼，之间的室外道路还没有收进地图"),
    "restricted": gettext_noop("沿途通道目前封闭、未到开放时间或限制通行"),
    "map_data_missing": gettext_noop("这一段的地图数据还不完整"),
}
_UNSAFE_IN_CHART = str.maketrans('"#;&%{}()', "＂＃；＆％｛｝（）")


def length(route: Route, *, follows_the_goal: bool = False) -> str:
    """With `follows_the_goal` it goes on from the destination's name: 到 B 楼约 200 米."""
    lengths = [_metres(route.distance_m)] if route.distance_m is not None else []
    if route.segments and (minutes := route.walk_minutes) is not None:
        lengths.append(plural("{n} 分钟", minutes).format(n=minutes))
    if not lengths:
        return _("距离和用时暂无")
    both = _("{distance}、{time}").format(distance=lengths[0], time=lengths[1]) if lengths[1:] else lengths[0]
    if follows_the_goal:
        text = _("，走无障碍路线约 {length}") if route.accessible else pgettext("walk", "约 {length}")
    else:
        text = _("走无障碍路线约 {length}") if route.accessible else _("步行约 {length}")
    return text.format(length=both)


def obstacle(route: Route) -> str:
    if route.closure_reasons:
        reasons = listed([plain(reason) for reason in route.closure_reasons])
        return _("沿途通道目前封闭（{reasons}），通行受限").format(reasons=reasons)
    if route.accessible and route.unreachable_reason == "no_path":
        return _("地图上没有不经过楼梯、扶梯或路障的无障碍路线")
    return _(_OBSTACLES.get(route.unreachable_reason or "", _OBSTACLES["no_path"]))


def floors(context: Context, start: Place, goal: Place, route: Route) -> str:
    modes = dict.fromkeys([*(segment.vertical_mode for segment in route.segments), route.vertical_mode])
    by = {
        "elevator": pgettext("means", "乘电梯"),
        "escalator": pgettext("means", "乘扶梯"),
        "stairs": pgettext("means", "走楼梯"),
    }
    known = [by[mode] for mode in modes if mode in by] if route.vertical_mode in by else []
    means = listed(known)
    same_building = start.building_id == goal.building_id
    if route.floor_change and same_building and start.floor and goal.floor not in ("", start.floor):
        means = means or _("要从{floor}").format(floor=set_off(start.floor))
        return _("{means}到{floor}").format(means=means, floor=set_off(goal.floor))
    change = _("途中{means}").format(means=means) if means else _("途中要换层")
    change = change if route.floor_change else _("不用换层")
    if same_building or not (goal.building and location(context, goal)):
        return change
    building = context.building_of(goal)
    is_named = building in context.spoken_name_of(goal)
    where = goal.floor if is_named else f"{in_a_sentence(context, building)} {goal.floor}".strip()
    return _("{change}，终点在{where}").format(change=change, where=set_off(where)) if where else change


def steps(segments: Sequence[Segment], *, as_chart: bool) -> str:
    return (_chart if as_chart else _table)(segments) if segments else ""


def _metres(distance: int) -> str:
    return _("{distance} 米").format(distance=distance)


def _table(segments: Sequence[Segment]) -> str:
    rows, missing = (
        [_("| 步骤 | 楼层 | 走法 | 距离 |"), "|---|---|---|---|"],
        pgettext("in a sentence", "暂无"),
    )
    for segment in segments:
        distance = missing if segment.distance_m is None else _metres(segment.distance_m)
        floor, instruction = plain(segment.floor) or missing, plain(segment.instruction) or missing
        rows.append(f"| {segment.seq} | {floor} | {instruction} | {distance} |")
    return "\n".join(rows)


def _chart(segments: Sequence[Segment]) -> str:
    def label(text: str) -> str:
        text = text.replace(" (", ", ").replace(")", "") if language() == "en" else text
        return '"{}"'.format(plain(text).translate(_UNSAFE_IN_CHART) or pgettext("in a sentence", "暂无"))

    lines = ["```mermaid", "flowchart TD", f"    n0[{label(segments[0].from_name)}]"]
    for index, segment in enumerate(segments):
        lines.append(
            f"    n{index} -- {label(segment.instruction)} --> n{index + 1}[{label(segment.to_name)}]"
        )
    return "\n".join([*lines, "```"])
