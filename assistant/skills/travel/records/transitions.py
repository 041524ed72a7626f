"""What every writer of an order does: it locks the row, moves it by the state machine and notes that."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction

from assistant.skills.travel.models import Order, OrderEvent
from assistant.skills.travel.records.refusals import NotFound, WrongState
from assistant.skills.travel.records.statuses import MOVES, Action
from spaces.runtime.short_writes import short_write


@contextmanager
def locked_order(order_id: str, **conditions: Any) -> Iterator[Order]:
    """The one lock for an order, its approvals and its bookings, so that writers cannot deadlock."""
    with short_write(), transaction.atomic():
        order = Order.objects.select_for_update().filter(pk=order_id, **conditions).first()
        if not order:
            raise NotFound("没有找到这张差旅单。")
        yield order


def check_move(order: Order, action: Action) -> None:
    if (order.status, action) not in MOVES:
        raise WrongState(order, f"差旅单 {order} {order.get_status_display()}，不能再{action.label}。")


def move(order: Order, action: Action, actor: str, now: datetime, detail: str = "") -> None:
    check_move(order, action)
    order.status = MOVES[order.status, action]
    order.version += 1
    order.updated_at = now
    order.save()
    note(order, action, actor, now, detail)


def note(order: Order, action: Action, actor: str, now: datetime, detail: str = "") -> None:
    OrderEvent.objects.create(order=order, action=action, actor=actor, at=now, detail=detail)
