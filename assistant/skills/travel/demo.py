"""What `load_demo` adds for travel."""

from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal
from importlib.resources import as_file, files

from django.db import transaction

from assistant.skills.travel.models import Order
from assistant.skills.travel.records import approvals, bookings, orders
from assistant.skills.travel.records.officials import ENTER_BOOKINGS, Official
from assistant.skills.travel.records.statuses import BookingKind
from assistant.skills.travel.records.trip import Trip
from spaces.access.roles import Caller
from spaces.context import Context
from spaces.models import Role

TEACHER = Caller("demo-teacher", "teacher")
APPROVER = Official("demo-approver")
CLERK = Official("demo-travel-clerk", frozenset({ENTER_BOOKINGS}))


def load(import_folder: Callable[[str], None]) -> None:
    with as_file(files("fixtures") / "travel") as folder:
        import_folder(str(folder))
    for role in Role.objects.filter(code=TEACHER.role):
        if "travel" not in role.skills:
            role.skills.append("travel")
            role.save()
    with transaction.atomic():
        if not Order.objects.filter(user=TEACHER.user).exists():
            _add_orders()


def _add_orders() -> None:
    """None lies in the next month, where a visitor's own first order is likely to."""
    over = _submit("南京", -20, 2, "课题组合作交流", days_ago=30)
    approvals.approve(APPROVER, over.approval.pk, over.created_at + timedelta(days=1))
    booked = _submit("成都", 45, 3, "参加学术年会", days_ago=5)
    decided_at = booked.created_at + timedelta(days=1)
    approvals.approve(APPROVER, booked.approval.pk, decided_at, "同意")
    for kind, reference, description, amount in (
        (BookingKind.FLIGHT, "DEMO-F-1", "上海 → 成都 往返 经济舱", 1860),
        (BookingKind.HOTEL, "DEMO-H-1", "会场附近酒店 2 晚", 760),
    ):
        bookings.enter(
            CLERK,
            booked.pk,
            decided_at,
            kind=kind,
            reference=reference,
            description=description,
            amount=Decimal(amount),
        )
    _submit("西安", 60, 2, "招生宣讲", days_ago=1)


def _submit(destination: str, starts_in: int, days: int, purpose: str, days_ago: int) -> Order:
    now = Context.of(TEACHER).now
    leaves = now.date() + timedelta(days=starts_in)
    trip = Trip("上海", destination, leaves, leaves + timedelta(days=days - 1), purpose)
    return orders.submit(Context.of(TEACHER, now - timedelta(days=days_ago)), trip).order
