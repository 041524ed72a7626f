from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from navigation.admin.closures import closing_page
from navigation.admin.editor import on_the_plan
from navigation.admin.poi_search import LOCATION, note_bindings, pois_matching, whereabouts
from navigation.admin.signs import print_signs
from navigation.models import Closure, MapSource, Path, Poi
from spaces.access.own_buildings import split_off
from spaces.access.staff import actor_of
from spaces.admin.components.base import RecordedAdmin
from spaces.admin.components.deleting import Removal
from spaces.admin.components.filters import BuildingFilter, FloorFilter
from spaces.admin.components.steps import listed
from spaces.admin.space_pages.forms import ROOM_TYPES
from spaces.admin.space_pages.search import space_picker
from spaces.models import Desk, Space


class PoiList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        note_bindings(list(self.result_list), actor_of(request))


@admin.register(Poi)
class PoiAdmin(RecordedAdmin):
    list_display = ["poi_id", "name", "place", "bound_to", "x", "y", "paths", on_the_plan]
    list_filter = [BuildingFilter, FloorFilter, "passable"]
    placed_by = ["location"]
    search_fields = ["poi_id"]
    search_help_text = "可按点位ID、名称、绑定的房间或楼栋查找。"
    ordering = ["poi_id"]
    fields = ["poi_id", "name", "location", "x", "y", "inside", "passable"]
    pickers = {"location": space_picker(["building", "floor"]), "inside": space_picker(dict(ROOM_TYPES))}
    actions = ["bulk_edit", "close", print_signs, "delete_selected"]
    bulk_fields = ("name", "passable")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related(LOCATION)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return PoiList

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> Any:
        text = search_term.strip()
        return (queryset.filter(pk__in=pois_matching(request, text)) if text else queryset), False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Spaces, desks and printed codes hold the id.
        return ["poi_id"] if obj else []

    def removal(self, request: HttpRequest, records: QuerySet) -> Removal:
        keys, ids = records.values("pk"), records.values("poi_id")
        touching = Q(from_poi__in=keys) | Q(to_poi__in=keys)
        removal, buildings = Removal(records), actor_of(request).buildings
        for model in (Closure, Path):
            found: Any = model.objects.filter(touching).select_related("from_poi", "to_poi").order_by("pk")
            removal.along.append(list(found))
            if buildings is not None and (foreign := list(found.exclude(pk__in=model.kept_by(buildings)))):
                removal.obstacles[f"以下{model._meta.verbose_name}通到你负责的楼栋之外，请联系管理员"] = (
                    split_off(actor_of(request), foreign)[1]
                )
        spaces = Space.kept_by(buildings).filter(map_poi_id__in=ids).select_related(*Space.located_through)
        if bound := [*spaces, *Desk.kept_by(buildings).filter(map_poi_id__in=ids)]:
            removal.warnings["以下地点绑定着它，重新绑定之前将无法导航"] = listed(bound)
        return removal

    @admin.display(description="位置")
    def place(self, poi: Poi) -> str:
        return whereabouts(poi)

    @admin.display(description="绑定的空间")
    def bound_to(self, poi: Any) -> str:
        return str(poi.bound)

    @admin.display(description="通道")
    def paths(self, poi: Poi) -> str:
        url = f"{reverse('admin:navigation_path_changelist')}?{urlencode({'q': poi.poi_id})}"
        return format_html('<a href="{}">查看</a>', url)

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("navigation.add_closure")

    @admin.action(description="封闭所选的点位", permissions=["close"])
    def close(self, request: HttpRequest, pois: QuerySet) -> HttpResponse:
        return closing_page(self, request, list(pois), [(poi, None) for poi in pois])


@admin.register(MapSource)
class MapSourceAdmin(RecordedAdmin):
    """An import makes these, and its coordinates depend on the origin."""

    list_display = ["key", "credit", "latitude", "longitude"]
    fields = ["key", "credit", "latitude", "longitude"]
    readonly_fields = ["key", "latitude", "longitude"]
    ordering = ["key"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
