"""The statuses of orders, approvals and bookings, and the moves that an order may make."""

from django.db.models import TextChoices


class OrderStatus(TextChoices):
    SUBMITTED = "SUBMITTED", "待审批"
    APPROVED = "APPROVED", "已通过"
    REJECTED = "REJECTED", "已驳回"
    CANCELLED = "CANCELLED", "已取消"


class ApprovalStatus(TextChoices):
    PENDING = "PENDING", "待审批"
    APPROVED = "APPROVED", "已通过"
    REJECTED = "REJECTED", "已驳回"
    WITHDRAWN = "WITHDRAWN", "已撤回"


class BookingKind(TextChoices):
    FLIGHT = "FLIGHT", "机票"
    TRAIN = "TRAIN", "火车票"
    HOTEL = "HOTEL", "酒店"


class BookingStatus(TextChoices):
    BOOKED = "BOOKED", "已预订"
    CANCELLED = "CANCELLED", "已取消"


class Action(TextChoices):
    SUBMIT = "SUBMIT", "提交"
    MODIFY = "MODIFY", "修改"
    CANCEL = "CANCEL", "取消"
    APPROVE = "APPROVE", "通过"
    REJECT = "REJECT", "驳回"
    REASSIGN = "REASSIGN", "改派审批人"
    BOOK = "BOOK", "登记预订"
    UNBOOK = "UNBOOK", "取消预订"


LIVE = (OrderStatus.SUBMITTED, OrderStatus.APPROVED)
STANDING = (ApprovalStatus.PENDING, ApprovalStatus.APPROVED)

MOVES: dict[tuple[str, Action], OrderStatus] = {
    (OrderStatus.SUBMITTED, Action.APPROVE): OrderStatus.APPROVED,
    (OrderStatus.SUBMITTED, Action.REJECT): OrderStatus.REJECTED,
    (OrderStatus.SUBMITTED, Action.MODIFY): OrderStatus.SUBMITTED,
    (OrderStatus.SUBMITTED, Action.CANCEL): OrderStatus.CANCELLED,
    (OrderStatus.APPROVED, Action.MODIFY): OrderStatus.SUBMITTED,
    (OrderStatus.APPROVED, Action.CANCEL): OrderStatus.CANCELLED,
    (OrderStatus.REJECTED, Action.MODIFY): OrderStatus.SUBMITTED,
    (OrderStatus.REJECTED, Action.CANCEL): OrderStatus.CANCELLED,
}
