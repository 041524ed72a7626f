"""Extends the space and desk admins, so that their POI is chosen from the map."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.http import HttpRequest

from navigation.admin.poi_search import POI_ID_PICKER, poi_label
from navigation.models import Poi
from spaces.access.staff import actor_of
from spaces.admin.components.base import RecordedAdmin
from spaces.admin.components.pickers import PickerSelect
from spaces.admin.desks import DeskAdmin
from spaces.admin.space_pages.model_admin import SpaceAdmin
from spaces.edits import editing
from spaces.models import Desk, Space
from spaces.restructuring.merging import merged


class PoiIdSelect(PickerSelect):
    """Holds an id, not a key, so one that the map no longer has stays chosen."""

    pois: Any = Poi.objects.none()

    def optgroups(self, name: str, value: Any, attr: Any = None) -> Any:
        options = [self.create_option(name, "", "", False, 0)]
        for poi_id in filter(None, value):
            poi = Poi.objects.filter(poi_id=poi_id.replace("\0", "")).first()
            label = f"{poi_id}（地图上没有这个点位）"
            if poi:
                label = poi_label(poi) if self.pois.filter(pk=poi.pk).exists() else poi_id
            options.append(self.create_option(name, poi_id, label, True, len(options)))
        return [(None, options, 0)]

    @property
    def media(self) -> forms.Media:
        return super().media + forms.Media(js=["admin/js/jquery.init.js", "navigation/poi_picker.js"])


class BindsPoi(RecordedAdmin):
    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if field := form.base_fields.get("map_poi_id"):
            field.label = "地图点位"
            if settings.MAP_PROVIDER_URL:
                field.help_text = "填写地图服务里的点位ID。"
            else:
                self._choose_from_map(request, field, obj.map_poi_id if obj else "")
        return form

    def _choose_from_map(self, request: HttpRequest, field: forms.Field, stored: str) -> None:
        pois = Poi.kept_by(actor_of(request).buildings)

        def is_on_map(poi_id: str) -> None:
            if poi_id != stored and not pois.filter(poi_id=poi_id.replace("\0", "")).exists():
                raise ValidationError("地图上没有这个点位，或者它不在你负责的楼栋里。")

        widget = PoiIdSelect(self.model._meta.get_field("map_poi_id"), self.url("choices", "map_poi_id"))
        widget.pois = pois
        field.widget = widget
        field.validators = [*field.validators, is_on_map]
        field.help_text = "导航时带到这个点位。可按点位ID或名称查找，同一楼层的排在前面。"


admin.site.unregister([Space, Desk])


@admin.register(Space)
class MappedSpaceAdmin(BindsPoi, SpaceAdmin):
    pickers = {**SpaceAdmin.pickers, "map_poi_id": POI_ID_PICKER}


@admin.register(Desk)
class MappedDeskAdmin(BindsPoi, DeskAdmin):
    pickers = {**DeskAdmin.pickers, "map_poi_id": POI_ID_PICKER}


@receiver(merged)
def keep_spare_pois_inside(pairs: list[tuple[Space, Space]], **signal: Any) -> None:
    """After a merge, marks the spare POI as inside the room. It would otherwise become public."""
    rooms = {
        gone.map_poi_id: kept
        for kept, gone in pairs
        if not kept.is_container and gone.map_poi_id not in ("", kept.map_poi_id)
    }
    still_bound = Space.objects.filter(map_poi_id__in=rooms).values("map_poi_id")
    with editing() as edit:
        pois = Poi.kept_by(edit.actor.buildings).filter(poi_id__in=rooms, inside=None)
        spare = list(pois.exclude(poi_id__in=still_bound))
        for poi in spare:
            poi.inside = rooms[poi.poi_id]
        edit.update(spare)
