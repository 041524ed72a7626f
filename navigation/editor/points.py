"""Placing, moving, naming and deleting POIs."""

import math
import secrets

from django.core.exceptions import ValidationError
from django.db.models import Q

from navigation.editor.enclosure import Outlines, hidden_note, places_at, settle
from navigation.editor.outcome import Outcome, poi_title
from navigation.editor.paths import join, split_path
from navigation.models import Closure, Path, Poi
from spaces.edits import editing
from spaces.models import Desk, Space


def new_poi(place: Space | None, x: float, y: float, name: str = "") -> Poi:
    return Poi(poi_id=f"p-{secrets.token_hex(5)}", location=place, x=x, y=y, name=name)


def add_poi(place: Space | None, x: float, y: float, name: str, on_path: Path | None) -> Outcome:
    poi = _place(place, x, y, name, on_path)
    advice = hidden_note(settle(poi, Outlines(place))) + _advice_on_name(poi)
    return Outcome(f"在“{place or '室外'}”添加点位{name and f'“{name}”'}", advice)


def _advice_on_name(poi: Poi) -> str:
    if not poi.name or places_at(poi).exists():
        return ""
    return "它还不是地点：要让师生按名称问到它，请点“设为地点”。"


def extend_path(
    place: Space | None,
    x: float,
    y: float,
    poi_name: str,
    on_path: Path | None,
    start: Poi,
    kind: str,
    name: str,
    one_way: bool,
) -> Outcome:
    """Joins `start` to a new POI."""
    if on_path and start.pk in (on_path.from_poi_id, on_path.to_poi_id):
        return add_poi(place, x, y, poi_name, on_path)  # one half of the path already joins them
    poi = _place(place, x, y, poi_name, on_path)
    summary = join(start, poi, kind, name, one_way)
    return Outcome(summary, hidden_note(settle(poi, Outlines(place))))


def _place(place: Space | None, x: float, y: float, name: str, on_path: Path | None) -> Poi:
    if not on_path and Poi.objects.filter(location=place, x=x, y=y, name=name).exists():
        raise ValidationError("这里已经有点位了，没有重复添加。")
    poi = new_poi(place, x, y, name)
    poi.save()
    if on_path:
        split_path(on_path, poi)
    return poi


def move_poi(poi: Poi, x: float, y: float, was_x: float, was_y: float) -> Outcome:
    if (poi.x, poi.y) != (was_x, was_y):
        raise ValidationError("这个点位刚刚被别人移动过，你的移动没有保存。图上已是它的最新位置。")
    outlines = Outlines(poi.location)
    was_in = outlines.room_of(poi)
    poi.x, poi.y = x, y
    poi.save()
    summary = f"把{poi_title(poi)}移动了 {math.dist((x, y), (was_x, was_y)):.1f} 米"
    return Outcome(summary, hidden_note(settle(poi, outlines, was_in)))


def name_poi(poi: Poi, name: str) -> Outcome:
    outlines = Outlines(poi.location)
    was_in = outlines.room_of(poi)
    title, poi.name = poi_title(poi), name
    poi.save()
    advice = hidden_note(settle(poi, outlines, was_in)) + _advice_on_name(poi)
    return Outcome(f"把{title}命名为“{name}”" if name else f"清除{title}的名称", advice)


def delete_poi(poi: Poi) -> str:
    """Takes its paths and closures along, and unbinds what was bound to it."""
    summary, touching = f"删除{poi_title(poi)}", Q(from_poi=poi) | Q(to_poi=poi)
    with editing() as edit:
        edit.remove(list(Closure.objects.filter(touching)))
        edit.remove(list(Path.objects.filter(touching)))
        for model in (Space, Desk):
            for bound in model.objects.filter(map_poi_id=poi.poi_id):
                bound.map_poi_id = ""
                bound.save()
        edit.remove([poi])
    return summary
