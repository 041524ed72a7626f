"""Each write that the editor's page may ask for, with the input that it takes."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from navigation.editor import buildings, closures, copying, images, paths, points, rooms
from navigation.editor.kinds import CATEGORIES
from navigation.editor.layout import areas, doors, walls
from navigation.editor.outcome import Outcome
from navigation.editor.pictures.straightening import straighten_image
from navigation.importers.geometry.projection import Position
from navigation.models import PATH_KINDS, Closure, Path, PlanImage, Poi
from navigation.models.layout import AREAS
from navigation.origin import set_campus_origin
from spaces.access.staff import Actor
from spaces.models import Recorded, Role, Space
from spaces.models.space import TYPE_NAMES
from spaces.places import CONTAINERS, SpaceType
from spaces.tables.sheets.cells import MAX_MAGNITUDE

Fields = dict[str, forms.Field]
ROOM_TYPES = {code: name for code, name in TYPE_NAMES.items() if code not in CONTAINERS}
LONGEST_OUTLINE = 20_000
_GONE = "已被删除，或者不归你维护。"


class _RecordsField(forms.ModelMultipleChoiceField):
    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite's answer to a key of twenty digits
            raise ValidationError(_GONE) from None


def _record(model: type[Recorded], label: str, *, required: bool = True, **among: Any) -> forms.Field:
    records = model._default_manager.filter(**among)
    return forms.ModelChoiceField(
        records, label=label, required=required, error_messages={"invalid_choice": _GONE}
    )


def _text(label: str, longest: int = 200, *, required: bool = False) -> forms.Field:
    return forms.CharField(label=label, max_length=longest, required=required)


def _category(*, required: bool) -> forms.Field:
    return forms.ChoiceField(label="设施类别", choices=list(CATEGORIES.items()), required=required)


def _number(label: str, bound: float = MAX_MAGNITUDE, *, required: bool = True) -> forms.Field:
    return forms.FloatField(label=label, required=required, min_value=-int(bound), max_value=int(bound))


def _numbers(*names: str) -> Fields:
    return {name: _number("坐标") for name in names}


def set_origin(latitude: float, longitude: float) -> str:
    set_campus_origin(Position(latitude, longitude))
    return f"把校区原点设为纬度 {latitude}、经度 {longitude}"


def generate_paths(floor: Space) -> Outcome:
    # SciPy and networkx would slow the start of every worker.
    from navigation.editor.layout import generating

    return generating.generate_paths(floor)


def _read_click(floor: Space, x: float, y: float, kind: str) -> dict[str, Any]:
    from navigation.editor.pictures.clicking import traced_at

    return {"found": traced_at(floor, x, y, kind)}


def _read_upload(place: Space | None, picture: UploadedFile, page: int | None) -> dict[str, Any]:
    return {"picture": images.read_picture(picture, page or 1)}


PLACE: Fields = {"place": _record(Space, "楼层", required=False, type__in=["building", "floor"])}
SHEET: Fields = {**PLACE, "x": _number("坐标", required=False), "y": _number("坐标", required=False)}
_OUTLINE: Fields = {"outline": _text("轮廓", LONGEST_OUTLINE)}
_POI: Fields = {"poi": _record(Poi, "点位")}
_PATH: Fields = {"path": _record(Path, "通道")}
_IMAGE: Fields = {"image": _record(PlanImage, "底图")}
_NAME: Fields = {"name": _text("名称")}
_START: Fields = {"start": _record(Poi, "起点")}
_ENDS: Fields = {**_START, "end": _record(Poi, "终点")}
_SPOT: Fields = {**PLACE, **_numbers("x", "y"), "on_path": _record(Path, "通道", required=False)}
_WAY: Fields = {
    **_NAME,
    "kind": forms.ChoiceField(label="类型", choices=list(PATH_KINDS.items())),
    "one_way": forms.BooleanField(required=False),
}
_CLOSING: Fields = {
    "reason": _text("原因"),
    "starts": forms.DateTimeField(label="开始封闭", required=False),
    "ends": forms.DateTimeField(label="恢复通行", required=False),
}
_ROOM: Fields = {
    **PLACE,
    **_NAME,
    "room": _record(Space, "房间", required=False),
    "number": _text("房间号", 50),
    "space_type": forms.ChoiceField(label="类型", choices=list(ROOM_TYPES.items()), required=False),
    "category": _category(required=False),
    **_OUTLINE,
    "poi": _record(Poi, "点位", required=False),
}
_FLOORS: Fields = {
    "source": _record(Space, "楼层", type=SpaceType.FLOOR),
    "targets": _RecordsField(
        Space.objects.filter(type=SpaceType.FLOOR),
        label="复制到",
        error_messages={"required": "请至少勾选一层。", "invalid_choice": _GONE},
    ),
}
_FLOOR: Fields = {"floor": _record(Space, "楼层", type=SpaceType.FLOOR)}
_CLICK: Fields = _FLOOR | _numbers("x", "y")
_AREA: Fields = {
    "kind": forms.ChoiceField(label="类型", choices=[(kind.value, kind.label) for kind in AREAS])
}
_SIDES: Fields = {
    name: forms.FloatField(label=label, required=False, min_value=2, max_value=2000)
    for name, label in (("width", "左右宽"), ("depth", "上下长"))
}
TRIAL: Fields = {
    **_ENDS,
    "role": forms.ModelChoiceField(Role.objects.all(), label="角色"),
    "accessible": forms.BooleanField(required=False),
}

_WRITES: list[tuple[Callable[..., str | Outcome], Fields]] = [
    (points.add_poi, _SPOT | _NAME),
    (points.extend_path, _SPOT | _START | _WAY | {"poi_name": _text("名称")}),
    (points.move_poi, _POI | _numbers("x", "y", "was_x", "was_y")),
    (points.name_poi, _POI | _NAME),
    (points.delete_poi, _POI),
    (paths.join, _ENDS | _WAY),
    (paths.change_path, _PATH | _WAY),
    (paths.reverse_path, _PATH),
    (paths.confirm_path, _PATH),
    (paths.delete_path, _PATH),
    (closures.close_path, _PATH | _CLOSING),
    (closures.reopen_path, _PATH),
    (closures.cancel_closure, {"closure": _record(Closure, "封闭")}),
    (rooms.save_room, _ROOM),
    (rooms.make_place, _POI),
    (
        rooms.set_category,
        {"room": _record(Space, "房间", type__in=list(ROOM_TYPES)), "category": _category(required=True)},
    ),
    (rooms.erase_outline, {"room": _record(Space, "房间", parent__isnull=False)}),
    (buildings.outline_space, _OUTLINE | {"space": _record(Space, "楼层", type__in=["building", "floor"])}),
    (buildings.outline_building, _OUTLINE | {"name": _text("楼栋名称", required=True)}),
    (
        buildings.add_floor,
        {"building": _record(Space, "楼栋", type=SpaceType.BUILDING), "name": _text("楼层", required=True)},
    ),
    (copying.copy_floor, _FLOORS),
    (images.upload_image, PLACE),
    (straighten_image, _IMAGE | _numbers(*(axis + n for n in "1234" for axis in "uv")) | _SIDES),
    (images.align_image, _IMAGE | _numbers("u1", "v1", "x1", "y1", "u2", "v2", "x2", "y2")),
    (images.remove_image, _IMAGE),
    (areas.trace_area, _FLOOR | _AREA | {name: _ROOM[name] for name in ("room", "number", "name")}),
    (areas.draw_area, _FLOOR | _AREA | _OUTLINE),
    (areas.remove_area, _CLICK),
    (walls.add_wall, _FLOOR | _numbers("x1", "y1", "x2", "y2")),
    (walls.remove_wall, _CLICK),
    (doors.add_door, _CLICK | {"is_entrance": forms.BooleanField(required=False)}),
    (doors.remove_door, _CLICK),
    (generate_paths, _FLOOR),
    (set_origin, {"latitude": _number("纬度", 90), "longitude": _number("经度", 180)}),
]
WRITES = {write.__name__: (write, fields) for write, fields in _WRITES}
_UPLOAD: Fields = {
    "picture": forms.FileField(label="图片"),
    "page": forms.IntegerField(label="页码", required=False, min_value=1, max_value=10_000),
}
SLOW_READS: dict[str, tuple[Callable[..., dict[str, Any]], Fields]] = {
    "upload_image": (_read_upload, PLACE | _UPLOAD),
    "trace_area": (_read_click, _CLICK | _AREA),
}
"""These give a write more input. They run before its edit, so that other writers do not wait for them."""


def read_input(fields: Fields, actor: Actor, data: QueryDict, files: Any = None) -> dict[str, Any]:
    """Finds only records that the actor keeps. Raises ValidationError or PermissionDenied."""
    form = type("Input", (forms.Form,), dict(fields))(data, files)
    for field in form.fields.values():
        model = getattr(getattr(field, "queryset", None), "model", None)
        if model and model is not Role and actor.buildings is not None:
            field.queryset = field.queryset.filter(model.in_buildings(actor.buildings))
    if not form.is_valid():
        raise ValidationError([f"{form[name].label}：{errors[0]}" for name, errors in form.errors.items()])
    if "place" in fields and form.cleaned_data["place"] is None and actor.buildings is not None:
        raise PermissionDenied("室外不归你维护，请联系管理员。")
    return form.cleaned_data
