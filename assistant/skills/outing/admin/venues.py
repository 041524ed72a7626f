from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from assistant.skills.outing.admin.venue_forms import QueueRowForm, VenueForm
from assistant.skills.outing.models import Booking, CapacityRule, Package, Review, Venue
from assistant.skills.outing.models.booking import awaited
from assistant.skills.outing.planning.values import DELIVERY, TABLE, TICKET
from assistant.skills.outing.records.capacity import QUEUE_HOLDS_FOR, is_fresh
from spaces import snapshot
from spaces.admin.components.base import RecordedAdmin
from spaces.admin.components.deleting import Removal
from spaces.admin.components.posting import summarise
from spaces.admin.components.steps import listed, named
from spaces.admin.space_pages.search import ANCESTORS, address, space_picker
from spaces.edits import editing
from spaces.places import SpaceType

UNITS = {TICKET: "人", TABLE: "桌", DELIVERY: "单"}
_PARTS = (CapacityRule, Package, Review)


@admin.register(Venue)
class VenueAdmin(RecordedAdmin):
    form = VenueForm
    list_display = [
        "title",
        "where",
        "segment",
        "price",
        "usual_capacity",
        "queue_minutes",
        "queue_until",
        "offer",
    ]
    list_editable = ["queue_minutes"]
    list_filter = ["segment", "kind", "is_active", "is_invented"]
    search_fields = ["name", "venue_id", "summary", "space__name"]
    search_help_text = (
        "可按名称、简介或所在空间查找。"
        f"排队时间直接在列表里填，再点“保存”，{QUEUE_HOLDS_FOR.seconds // 3600} 小时内有效。"
    )
    ordering = ["name"]
    pickers = {"space": space_picker(set(SpaceType) - {SpaceType.CAMPUS})}
    actions = ["renew_queue", "bulk_edit", "delete_selected"]
    bulk_fields = ("hours", "capacity", "price")
    readonly_fields = ["venue_id", "rules", "packages", "reviews"]

    class Media:
        css = {"all": ["outing/admin.css"]}

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        groups = {
            None: ["name", "space", "segment", "price", "minutes", "hours", "is_active"],
            "容量": ["kind", "capacity", "table_seats", "rules"],
            "适合谁": ["scenes", "diets", "min_age", "max_age", "min_party", "max_party"],
            "介绍": ["summary", "rating", "tags", "tips", "packages", "reviews", "is_invented", "venue_id"],
        }
        return [
            (title, {"fields": [name for name in names if obj or name not in self.readonly_fields]})
            for title, names in groups.items()
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related(f"space__{ANCESTORS}")

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return type("Row", (QueueRowForm, super().get_changelist_form(request, **kwargs)), {})

    def save_model(self, request: HttpRequest, obj: Venue, form: forms.ModelForm, change: bool) -> None:
        if "queue_minutes" in form.changed_data:
            obj.queue_set_at = None if obj.queue_minutes is None else timezone.now()
        super().save_model(request, obj, form, change)

    def removal(self, request: HttpRequest, records: QuerySet) -> Removal:
        keys = records.values("pk")
        parts = [list(model.objects.filter(venue__in=keys).select_related("venue")) for model in _PARTS]
        removal = Removal(records, along=[*parts])
        if to_come := list(awaited(Booking.objects.filter(venue__in=keys))):
            removal.obstacles["还有未结束的预订。请先取消它们，或者只取消勾选“接受预订”"] = listed(to_come)
        return removal

    @admin.action(description="排队时间没变，重新计时", permissions=["change"])
    def renew_queue(self, request: HttpRequest, records: QuerySet) -> None:
        now = timezone.now()
        if not (queued := [venue for venue in records if is_fresh(venue.queue_set_at, now)]):
            self.message_user(request, "所选的场所没有填排队时间，请直接在列表里填写。", "warning")
            return
        for venue in queued:
            venue.queue_set_at = now
        summarise(f"确认{named(queued)}的排队时间")
        with editing() as edit:
            edit.update(queued)
        self.message_user(request, f"已确认{named(queued)}的排队时间。", "success")

    @admin.display(description="名称", ordering="name")
    def title(self, venue: Venue) -> str:
        return str(venue)

    @admin.display(description="所在空间", ordering="space__name")
    def where(self, venue: Venue) -> str:
        return address(venue.space)

    @admin.display(description="容量", ordering="capacity")
    def usual_capacity(self, venue: Venue) -> str:
        return "不限" if venue.capacity is None else f"{venue.capacity} {UNITS[venue.kind]}"

    @admin.display(description="排队有效至", ordering="queue_set_at")
    def queue_until(self, venue: Venue) -> str | None:
        if not (venue.queue_set_at and is_fresh(venue.queue_set_at, timezone.now())):
            return None
        return f"{timezone.localtime(venue.queue_set_at + QUEUE_HOLDS_FOR):%H:%M}"

    @admin.display(description="状态", ordering="is_active")
    def offer(self, venue: Venue) -> str:
        if not venue.is_active:
            return "已停用"
        campus = snapshot.current()
        place = campus.directory.by_pk.get(venue.space_id)
        if not (place and any(place.visible_to(role.audiences) for role in campus.roles.values())):
            return "空间不开放，不会推荐"
        is_reached = venue.kind == DELIVERY or campus.map.poi_of(place, place.audiences)
        return "正常" if is_reached else "不在地图上，不会推荐"

    @admin.display(description="特殊时段")
    def rules(self, venue: Venue) -> str:
        return _links("capacityrule", venue, venue.capacityrules.count())

    @admin.display(description="套餐")
    def packages(self, venue: Venue) -> str:
        return _links("package", venue, venue.packages.count())

    @admin.display(description="评价")
    def reviews(self, venue: Venue) -> str:
        return _links("review", venue, venue.reviews.count())


def _links(model: str, venue: Venue, count: int) -> str:
    return format_html(
        '<a href="{0}?venue={2}">{3} 条</a> · <a href="{1}?venue={2}">添加</a>',
        reverse(f"admin:outing_{model}_changelist"),
        reverse(f"admin:outing_{model}_add"),
        str(venue.pk),
        count,
    )
