"""The arguments `crs` and `position`, for every endpoint that takes them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, get_args

from django.utils.translation import gettext_lazy
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from spaces.context import Context
from spaces.geometry.coordinates import BadPosition, Coordinates, Crs, NoOrigin
from spaces.translation import gettext as _

MAX_POSITION_LENGTH = 100


class CrsField(serializers.ChoiceField):
    def __init__(self) -> None:
        super().__init__(
            get_args(Crs),
            required=False,
            allow_null=True,
            allow_blank=True,
            help_text="The coordinate system of positions, in and out. Without it there is no geometry",
            error_messages={"invalid_choice": gettext_lazy("须是 gcj02、wgs84 或 local。")},
        )


def position_argument(purpose: str) -> serializers.CharField:
    return serializers.CharField(
        required=False,
        allow_null=True,
        allow_blank=True,
        max_length=MAX_POSITION_LENGTH,
        help_text=f"`longitude,latitude` in `crs`, or `x,y` under `local`. {purpose}",
        error_messages={"invalid": gettext_lazy("须是一个字符串：“经度,纬度”。")},
    )


def point_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField(), min_length=2, max_length=2, **options)


def coordinates_asked(context: Context, given: Mapping[str, Any]) -> Coordinates | None:
    """None when the request names no `crs`."""
    try:
        return context.snapshot.map.coordinates(given["crs"]) if given.get("crs") else None
    except NoOrigin as error:
        raise ValidationError({"crs": [str(error)]}) from None


def position_given(context: Context, given: Mapping[str, Any], field: str = "position") -> complex | None:
    """In the plan's metres. `crs` is never assumed: GCJ-02 and WGS-84 lie hundreds of metres apart."""
    if not given.get(field):
        return None
    coordinates = coordinates_asked(context, given)
    if not coordinates:
        raise ValidationError(
            {"crs": [_("给出 {field} 时须说明坐标系：gcj02、wgs84 或 local。").format(field=field)]}
        )
    with blaming(field):
        return coordinates.read(given[field])


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Turns a BadPosition into a 400 that names the field."""
    try:
        yield
    except BadPosition as error:
        raise ValidationError({field: [str(error)]}) from None
