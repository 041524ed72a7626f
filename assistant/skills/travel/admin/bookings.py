from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone

from assistant.skills.travel.admin.base import PageAdmin, attempt, official_of
from assistant.skills.travel.models import Booking
from assistant.skills.travel.records import bookings
from assistant.skills.travel.records.officials import CANCEL_BOOKINGS, ENTER_BOOKINGS
from assistant.skills.travel.records.queries import standard_id
from assistant.skills.travel.records.statuses import BookingKind


class BookingForm(forms.Form):
    order = forms.CharField(label="差旅单号", max_length=30, help_text="审批通过的差旅单才能登记")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= forms.fields_for_model(Booking, ["kind", "reference", "description"])
        self.fields["amount"] = forms.DecimalField(
            label="金额（元）", required=False, min_value=0, max_digits=9, decimal_places=2
        )


class UnsettledFilter(admin.SimpleListFilter):
    title = "待办"
    parameter_name = "unsettled"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("1", "需要退订")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(bookings.UNSETTLED) if self.value() else queryset


@admin.register(Booking)
class BookingAdmin(PageAdmin):
    list_display = ["booking_id", "status", "remark", "order", "applicant", "kind", "description", "amount"]
    list_filter = [UnsettledFilter, "kind", "status"]
    list_select_related = ["order"]
    search_fields = ["booking_id", "order__order_id", "order__user", "reference", "description"]
    search_help_text = "可按编号、差旅单号、申请人、平台订单号或内容查找。"
    ordering = ["-created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(ENTER_BOOKINGS)

    @admin.display(description="申请人", ordering="order__user")
    def applicant(self, booking: Booking) -> str:
        return booking.order.user

    @admin.display(description="提醒")
    def remark(self, booking: Booking) -> str:
        if booking.is_cancelled:
            return ""
        if booking.cancel_requested_at:
            return f"已申请取消，尚未取消：{booking.cancel_failure}"
        return f"差旅单{booking.order.get_status_display()}，预订还在" if booking.has_lost_its_trip else ""

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = BookingForm(request.POST or None, initial={"order": request.GET.get("order")})

        def enter() -> str:
            given = dict(form.cleaned_data)
            booking, is_new = bookings.enter(
                official_of(request), given.pop("order"), timezone.now(), **given
            )
            return f"已登记预订 {booking}。" if is_new else f"这条预订已经登记过，编号 {booking}。"

        if attempt(request, form, enter):
            order_id = standard_id(form.cleaned_data["order"])
            return HttpResponseRedirect(reverse("admin:travel_order_change", args=[order_id]))
        return self.page(request, "new_booking", "登记预订", form=form)

    def record_view(self, request: HttpRequest, record: Booking) -> HttpResponse:
        official = official_of(request)
        if button := request.POST.get("button"):
            if not official.may(CANCEL_BOOKINGS):
                raise PermissionDenied
            bookings.cancel_for_staff(official, record, timezone.now(), is_done_by_hand=button == "by_hand")
            if record.is_cancelled:
                messages.success(request, f"预订 {record} 已取消。")
            else:
                messages.error(request, f"预订 {record} 还没有取消。")
            return self.redirect("change", record.pk)
        return self.page(
            request,
            "booking",
            f"预订 {record}",
            booking=record,
            remark=self.remark(record),
            may_cancel=official.may(CANCEL_BOOKINGS) and not record.is_cancelled,
            has_service=bool(settings.BOOKING_SERVICE_URL) and record.kind != BookingKind.HOTEL,
        )
