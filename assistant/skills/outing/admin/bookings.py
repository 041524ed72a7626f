"""Bookings are made in conversation. Staff see and cancel them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html

from assistant.skills.outing.admin.venues import UNITS
from assistant.skills.outing.models import Booking, Venue
from assistant.skills.outing.models.booking import HELD, STATUSES, awaited
from assistant.skills.outing.records import bookings
from spaces.access.staff import actor_of
from spaces.admin.components.read_only import ReadOnlyAdmin
from spaces.admin.components.steps import StepForm, listed, step_page


class StatusFilter(admin.SimpleListFilter):
    title = "状态"
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("today", "今天到店"), *STATUSES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return {
            "today": queryset.filter(HELD, starts_at__date=timezone.localdate()),
            "booked": awaited(queryset),
            "finished": queryset.filter(HELD, ends_at__lte=timezone.now()),
            "cancelled": queryset.exclude(HELD),
        }.get(self.value() or "", queryset)


class CancelForm(StepForm):
    reason = forms.CharField(label="取消原因", max_length=200, help_text="用户查看预订时会看到这段话。")


@admin.register(Booking)
class BookingAdmin(ReadOnlyAdmin):
    list_display = ["confirmation", "place", "when", "user", "size", "cost", "status"]
    list_filter = [StatusFilter, "kind"]
    list_select_related = ["outing"]
    list_per_page = 50
    search_fields = ["confirmation", "outing__outing_id", "outing__user", "name"]
    search_help_text = "可按确认号、行程编号、用户ID或场所查找。预订不收款，金额到店支付。"
    ordering = ["-starts_at"]
    change_form_template = "admin/recorded/change_form.html"
    actions = ["cancel_selected"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    class Media:
        css = {"all": ["spaces/records.css", "outing/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        found, buildings = super().get_queryset(request), actor_of(request).buildings
        return found if buildings is None else found.filter(venue__in=Venue.kept_by(buildings))

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Booking | None:
        return None if "\0" in object_id else super().get_object(request, object_id, from_field)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        ending = ["cancelled_at", "cancelled_by", "cancel_reason"] if obj and obj.cancelled_at else []
        if obj and obj.status_at(timezone.now()) == "booked" and self.has_cancel_permission(request):
            ending = ["cancel_link"]
        return [*self.list_display, "is_step_free", "outing", "created_at", *ending]

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("outing.cancel_booking")

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", "（请选择）")])

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.opts.verbose_name})

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.cancel_view)
        return [path("<slug:number>/cancel/", view, name="outing_booking_cancel"), *super().get_urls()]

    def cancel_view(self, request: HttpRequest, number: str) -> HttpResponse:
        if not self.has_cancel_permission(request):
            raise PermissionDenied
        back = reverse("admin:outing_booking_changelist")
        chosen = self.get_queryset(request).filter(pk=number)
        return self.cancel_selected(request, chosen, back=back) or HttpResponseRedirect(back)

    @admin.action(description="取消所选的预订", permissions=["cancel"])
    def cancel_selected(self, request: HttpRequest, chosen: QuerySet, **context: Any) -> HttpResponse | None:
        form = CancelForm(request)
        if not (to_come := list(awaited(chosen))):
            self.message_user(request, "所选的预订已经取消或结束。", "warning")
        elif form.is_valid():
            done = bookings.release(
                chosen, timezone.now(), actor_of(request).name, form.cleaned_data["reason"]
            )
            self.message_user(request, f"已取消 {len(done)} 条预订，名额已放出。", "success")
        else:
            note = "取消后名额立即放出，不能恢复。用户下次查看预订时才会看到，急事请另行告知。"
            lists = {"将取消的预订": listed([f"{each}，{each.outing.user}" for each in to_come])}
            return step_page(
                self, request, form, "取消预订", note=note, lists=lists, button="取消这些预订", **context
            )
        return None

    @admin.display(description="场所", ordering="name")
    def place(self, booking: Booking) -> str:
        return booking.marked_name

    @admin.display(description="时间", ordering="starts_at")
    def when(self, booking: Booking) -> str:
        starts, ends = timezone.localtime(booking.starts_at), timezone.localtime(booking.ends_at)
        return f"{starts:%Y-%m-%d %H:%M}–{ends:%H:%M}"

    @admin.display(description="用户ID", ordering="outing__user")
    def user(self, booking: Booking) -> str:
        return booking.outing.user

    @admin.display(description="人数", ordering="party")
    def size(self, booking: Booking) -> str:
        return "，".join(dict.fromkeys([f"{booking.party} 人", f"{booking.units} {UNITS[booking.kind]}"]))

    @admin.display(description="状态")
    def status(self, booking: Booking) -> str:
        return STATUSES[booking.status_at(timezone.now())]

    @admin.display(description="操作")
    def cancel_link(self, booking: Booking) -> str:
        return format_html(
            '<a href="{}">取消这条预订</a>', reverse("admin:outing_booking_cancel", args=[booking.pk])
        )
