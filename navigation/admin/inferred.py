"""Paths that an import inferred, for staff to confirm or refuse."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from navigation.models import Path
from spaces.admin.components.posting import summarise
from spaces.admin.components.steps import named
from spaces.edits import editing


class InferredFilter(admin.SimpleListFilter):
    title = "是否待确认"
    parameter_name = "unconfirmed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("1", "导入时推断的，待确认")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.exclude(inferred="") if self.value() else queryset


@admin.action(description="确认所选的推断属实", permissions=["change"])
def confirm_inferred(model_admin: admin.ModelAdmin, request: HttpRequest, selected: QuerySet[Path]) -> None:
    paths = list(selected.exclude(inferred=""))
    if not paths:
        model_admin.message_user(request, "所选的通道里没有待确认的。", "warning")
        return
    for path in paths:
        path.inferred = ""
    with editing() as edit:
        edit.update(paths)
    summarise(f"确认{named(paths)}")
    model_admin.message_user(request, f"已确认 {len(paths)} 条通道。", "success")
