from decimal import Decimal

from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Q

from assistant.skills.travel.models.numbered import Numbered
from assistant.skills.travel.models.order import Order
from assistant.skills.travel.records.statuses import LIVE, BookingKind, BookingStatus


class Booking(Numbered):
    """A ticket or a room that was bought elsewhere for an approved order."""

    PREFIX = "YD"

    booking_id = models.CharField("预订编号", primary_key=True, max_length=20, editable=False)
    order = models.ForeignKey(Order, models.PROTECT, related_name="bookings", verbose_name="差旅单")
    kind = models.CharField("类型", max_length=10, choices=BookingKind)
    reference = models.CharField("平台订单号", max_length=100, help_text="订票平台或酒店给的订单号")
    description = models.CharField("内容", max_length=200, help_text="如 G2 上海虹桥 → 北京南 二等座")
    amount = models.DecimalField(
        "金额（元）",
        max_digits=9,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(Decimal(0))],
    )
    status = models.CharField("状态", max_length=10, choices=BookingStatus, default=BookingStatus.BOOKED)
    created_at = models.DateTimeField("登记时间")
    cancel_requested_at = models.DateTimeField("申请取消时间", null=True, blank=True)
    cancel_failure = models.CharField("未能取消的原因", max_length=200, blank=True)
    cancelled_at = models.DateTimeField("取消时间", null=True, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "预订"
        default_permissions = ("view", "add", "change")
        constraints = [
            models.UniqueConstraint(name="booking_is_entered_once", fields=["order", "kind", "reference"]),
            models.CheckConstraint(name="booking_kind_is_known", condition=Q(kind__in=BookingKind.values)),
            models.CheckConstraint(name="booking_amount_is_not_negative", condition=Q(amount__gte=0)),
            models.CheckConstraint(
                name="booking_status_matches_its_time",
                condition=Q(status=BookingStatus.BOOKED, cancelled_at__isnull=True)
                | Q(status=BookingStatus.CANCELLED, cancelled_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.booking_id

    @property
    def is_cancelled(self) -> bool:
        return self.status == BookingStatus.CANCELLED

    @property
    def has_lost_its_trip(self) -> bool:
        return not self.is_cancelled and self.order.status not in LIVE
