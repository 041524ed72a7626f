from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from assistant.skills.outing.admin.venues import UNITS
from assistant.skills.outing.models import CapacityRule, Package, Review, Venue
from spaces.access.staff import actor_of
from spaces.admin.components.base import RecordedAdmin
from spaces.admin.components.pickers import Picker


def _find_venues(request: HttpRequest, text: str, window: slice) -> list[Venue]:
    venues = Venue.kept_by(actor_of(request).buildings)
    return list(venues.filter(name__icontains=text).order_by("name")[window])


class PartAdmin(RecordedAdmin):
    pickers = {"venue": Picker(_find_venues, str)}
    list_select_related = ["venue"]
    ordering = ["venue__name", "pk"]


@admin.register(Package)
class PackageAdmin(PartAdmin):
    list_display = ["name", "venue", "price", "description"]
    search_fields = ["venue__name", "name"]
    search_help_text = "可按场所或套餐名称查找。套餐只在详情里展示，行程的花费按场所的价格计算。"


@admin.register(Review)
class ReviewAdmin(PartAdmin):
    list_display = ["text", "venue", "rating"]
    search_fields = ["venue__name", "text"]
    search_help_text = "可按场所或内容查找。评价不署名，也不改变场所的评分。"


@admin.register(CapacityRule)
class CapacityRuleAdmin(PartAdmin):
    list_display = ["venue", "days", "slots", "limit", "wait_minutes"]
    search_fields = ["venue__name"]
    search_help_text = (
        "这里只登记与平时不同的时段。指定了日期的优先，其次是指定了时段的。调低容量不会取消已有的预订。"
    )

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "hours":
            field.help_text = "例如“17:00-20:00”或“周末 11:00-13:00”。留空表示全天。"
        return field

    @admin.display(description="日期", ordering="day")
    def days(self, rule: CapacityRule) -> str:
        return str(rule.day or "每周重复")

    @admin.display(description="时段", ordering="hours")
    def slots(self, rule: CapacityRule) -> str:
        return rule.hours or "全天"

    @admin.display(description="容量", ordering="capacity")
    def limit(self, rule: CapacityRule) -> str:
        return "同平时" if rule.capacity is None else f"{rule.capacity} {UNITS[rule.venue.kind]}"
