from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from spaces.admin.components.base import RecordedAdmin
from spaces.admin.components.filters import BuildingFilter
from spaces.admin.space_pages.search import address, places_matching, space_picker
from spaces.models import Desk
from spaces.models.recorded import BATCH, held_by
from spaces.places import CONTAINERS


@admin.register(Desk)
class DeskAdmin(RecordedAdmin):
    list_display = ["name", "served", "phone", "location", "hours"]
    list_editable = ["phone"]
    list_filter = [BuildingFilter]
    placed_by = ["serves"]
    search_fields = ["name", "phone", "location"]
    search_help_text = "可按名称、电话、位置或楼栋查找。电话可以直接在列表里改，改完点“保存”。"
    ordering = ["name", "pk"]
    fields = ["name", "serves", "phone", "location", "hours", "map_poi_id"]
    pickers = {"serves": space_picker(CONTAINERS)}
    actions = ["bulk_edit", "delete_selected"]
    bulk_fields = ("phone", "location", "hours")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("serves__parent__parent")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> Any:
        found, _ = super().get_search_results(request, queryset, search_term)
        if not search_term:
            return found, False
        holders = [place.pk for place in places_matching(request, search_term) if place.type in CONTAINERS]
        return queryset.filter(Q(pk__in=found.values("pk")) | held_by("serves", holders[:BATCH])), False

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "serves":
            field.help_text = "它负责的校区、楼栋或楼层。留空表示全校。"
        return field

    @admin.display(description="服务范围", ordering="serves__name")
    def served(self, desk: Desk) -> str:
        return address(desk.serves) if desk.serves else "全校"
