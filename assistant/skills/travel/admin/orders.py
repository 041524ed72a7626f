from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse

from assistant.skills.travel.admin.base import TripAdmin, name_of, official_of, trip_facts
from assistant.skills.travel.models import Order
from assistant.skills.travel.records.officials import ENTER_BOOKINGS
from assistant.skills.travel.records.statuses import OrderStatus


@admin.register(Order)
class OrderAdmin(TripAdmin):
    list_display = ["order_id", "applicant", "route", "dates", "purpose", "status"]
    list_filter = ["status"]
    search_fields = ["order_id", "user", "applicant_name", "departure_city", "destination", "purpose"]
    search_help_text = "可按单号、申请人、城市或事由查找。差旅单由教师本人在助手里提交、修改和取消。"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Order]:
        orders = Order.objects.annotate(applicant_id=F("user"), applicant_name=name_of("user"))
        return orders.order_by("-created_at")

    def record_view(self, request: HttpRequest, record: Order) -> HttpResponse:
        official = official_of(request)
        is_bookable = record.status == OrderStatus.APPROVED and record.user != official.user
        return self.page(
            request,
            "order",
            f"差旅单 {record}",
            may_book=is_bookable and official.may(ENTER_BOOKINGS),
            **trip_facts(record, record.trip),
        )
