from django.db import models
from django.db.models import F, Q

from assistant.skills.travel.models.numbered import Numbered
from assistant.skills.travel.records.statuses import LIVE, STANDING, Action, ApprovalStatus, OrderStatus
from assistant.skills.travel.records.trip import (
    MAX_CITY_LENGTH,
    MAX_PURPOSE_LENGTH,
    SAME_TRIP_FIELDS,
    TRIP_FIELDS,
    Trip,
)

MAX_COMMENT_LENGTH = 500


class HoldsTrip(Numbered):
    departure_city = models.CharField("出发城市", max_length=MAX_CITY_LENGTH)
    destination = models.CharField("目的地", max_length=MAX_CITY_LENGTH)
    departure_date = models.DateField("出发日期")
    return_date = models.DateField("返回日期")
    purpose = models.CharField("事由", max_length=MAX_PURPOSE_LENGTH)

    class Meta:
        abstract = True

    @property
    def trip(self) -> Trip:
        return Trip(*(getattr(self, name) for name in TRIP_FIELDS))


class Order(HoldsTrip):
    """Written only by `orders` and `approvals`, under the lock of its row."""

    PREFIX = "CL"

    order_id = models.CharField("差旅单号", primary_key=True, max_length=20, editable=False)
    user = models.CharField("申请人", max_length=150)
    status = models.CharField("状态", max_length=10, choices=OrderStatus)
    version = models.PositiveIntegerField("版本", default=1)
    created_at = models.DateTimeField("提交时间")
    updated_at = models.DateTimeField("更新时间")

    class Meta:
        verbose_name = verbose_name_plural = "差旅单"
        default_permissions = ("view",)
        indexes = [models.Index(name="orders_of_a_user", fields=["user", "-created_at"])]
        constraints = [
            models.UniqueConstraint(
                name="trip_has_one_live_order",
                fields=["user", *SAME_TRIP_FIELDS],
                condition=Q(status__in=LIVE),
            ),
            models.CheckConstraint(name="order_status_is_known", condition=Q(status__in=OrderStatus.values)),
            models.CheckConstraint(
                name="return_follows_departure", condition=Q(return_date__gte=F("departure_date"))
            ),
            models.CheckConstraint(
                name="order_is_complete",
                condition=~Q(user="") & ~Q(departure_city="") & ~Q(destination="") & ~Q(purpose=""),
            ),
        ]

    def __str__(self) -> str:
        return self.order_id

    @property
    def approval(self) -> "Approval":
        """The latest. Every order has one."""
        return max(self.approvals.all(), key=lambda approval: approval.order_version)


class Approval(HoldsTrip):
    """One request for a decision. It keeps the trip as it was asked for, whatever becomes of the order."""

    PREFIX = "SP"

    approval_id = models.CharField("审批单号", primary_key=True, max_length=20, editable=False)
    order = models.ForeignKey(Order, models.PROTECT, related_name="approvals", verbose_name="差旅单")
    order_version = models.PositiveIntegerField("差旅单版本")
    approver = models.CharField("审批人", max_length=150, blank=True)
    """Empty: anyone who has the permission to approve."""
    status = models.CharField("状态", max_length=10, choices=ApprovalStatus, default=ApprovalStatus.PENDING)
    confirmed_conflicts = models.TextField("申请人已确认的冲突", blank=True, default="", db_default="")
    """With the applicant's other orders as they then were, one on each line."""
    comment = models.CharField("审批意见", max_length=MAX_COMMENT_LENGTH, blank=True)
    decided_by = models.CharField("处理人", max_length=150, blank=True)
    created_at = models.DateTimeField("发起时间")
    decided_at = models.DateTimeField("处理时间", null=True, blank=True)
    notified_at = models.DateTimeField("邮件通知时间", null=True, blank=True)
    announced_at = models.DateTimeField("结果通知时间", null=True, blank=True)
    """When the applicant was emailed the decision, or that proved needless."""
    resend_after = models.DateTimeField("下次补发时间", null=True, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "审批单"
        default_permissions = ("view",)
        permissions = [("decide_approval", "审批差旅单"), ("reassign_approval", "改派审批人")]
        indexes = [models.Index(name="approvals_of_an_approver", fields=["approver", "status"])]
        constraints = [
            models.UniqueConstraint(
                name="order_has_one_standing_approval", fields=["order"], condition=Q(status__in=STANDING)
            ),
            models.UniqueConstraint(name="version_has_one_approval", fields=["order", "order_version"]),
            models.CheckConstraint(
                name="approval_status_is_known", condition=Q(status__in=ApprovalStatus.values)
            ),
            models.CheckConstraint(
                name="decision_has_an_author",
                condition=Q(status__in=[ApprovalStatus.PENDING, ApprovalStatus.WITHDRAWN])
                | (~Q(decided_by="") & Q(decided_at__isnull=False)),
            ),
        ]

    def __str__(self) -> str:
        return self.approval_id


class OrderEvent(models.Model):
    """A line of an order's history. Lines are only added."""

    order = models.ForeignKey(Order, models.PROTECT, related_name="events", verbose_name="差旅单")
    at = models.DateTimeField("时间")
    actor = models.CharField("操作人", max_length=150)
    action = models.CharField("操作", max_length=10, choices=Action)
    detail = models.TextField("内容", blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "办理记录"
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.order_id} {self.get_action_display()}"
