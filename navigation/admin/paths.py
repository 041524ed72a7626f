from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from navigation.admin.closures import JoinsPois, closing_page
from navigation.admin.editor import on_the_plan
from navigation.admin.inferred import InferredFilter, confirm_inferred
from navigation.models import Path
from spaces.admin.components.filters import BuildingFilter, FloorFilter
from spaces.models import Audience


class AudienceFilter(admin.SimpleListFilter):
    title = "开放范围"
    parameter_name = "open_to"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [*Audience.objects.values_list("code", "name"), ("-", "不单独设置")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        code = self.value()
        return queryset.filter(audience=None if code == "-" else code) if code else queryset


@admin.register(Path)
class PathAdmin(JoinsPois):
    list_display = ["title", "landmarks", "step_free", "audience", "hours", "inferred", on_the_plan]
    list_filter = [BuildingFilter, FloorFilter, InferredFilter, "kind", "one_way", AudienceFilter]
    search_fields = ["name"]
    search_help_text = "可按通道名称、两端的点位、房间或楼栋查找。"
    ordering = ["pk"]
    fields = [
        "from_poi",
        "to_poi",
        "kind",
        "name",
        "length_m",
        "one_way",
        "wheelchair",
        "audience",
        "hours",
        "inferred",
    ]
    actions = ["bulk_edit", "close", confirm_inferred, "delete_selected"]
    bulk_fields = ("name", "kind", "wheelchair", "one_way", "audience", "hours")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("audience")

    @admin.display(description="通道")
    def title(self, path: Any) -> str:
        return str(path.list_title)

    @admin.display(description="轮椅可通行")
    def step_free(self, path: Path) -> str:
        return "是" if path.wheelchair and path.kind not in ("stairs", "escalator") else "否"

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("navigation.add_closure")

    @admin.action(description="封闭所选的通道", permissions=["close"])
    def close(self, request: HttpRequest, paths: QuerySet) -> HttpResponse:
        return closing_page(self, request, list(paths), [(path.from_poi, path.to_poi) for path in paths])
