"""Real threads. On PostgreSQL they meet at the row lock and the unique index; SQLite takes them in turn."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connections

from assistant.skills.travel.models import Approval, Order
from assistant.skills.travel.records import approvals, orders
from assistant.skills.travel.records.refusals import Refusal
from spaces.runtime import short_writes
from tests.assistant.skills.travel.conftest import OFFICE, teacher, trip

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def patient_writers(monkeypatch):
    monkeypatch.setattr(short_writes, "WAIT_SECONDS", 60)


def at_once(*writes):
    """Each one's result or refusal."""
    start = threading.Barrier(len(writes))

    def run(write):
        start.wait()
        try:
            return write()
        except Refusal as refusal:
            return refusal
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(writes)) as threads:
        return list(threads.map(run, writes))


def test_twenty_identical_submits_leave_one_order():
    results = at_once(*[partial(orders.submit, teacher(), trip())] * 20)
    assert {result.order.pk for result in results} == {Order.objects.get().pk}
    assert sum(not result.is_duplicate for result in results) == 1
    assert Approval.objects.get().status == "PENDING"


def test_a_submit_that_misses_the_other_one_is_stopped_by_the_index(make_order, monkeypatch):
    first, find, looks = make_order(), orders.find_duplicate, iter([False])
    monkeypatch.setattr(orders, "find_duplicate", lambda *given: next(looks, True) and find(*given))
    assert orders.submit(teacher(), trip()) == orders.Submitted(first, is_duplicate=True)


@pytest.mark.parametrize(
    ("write", "if_it_wins"),
    [
        (orders.cancel, ("CANCELLED", ["WITHDRAWN"])),
        (
            lambda *which: orders.modify(*which, trip(purpose="调研")),
            ("SUBMITTED", ["WITHDRAWN", "PENDING"]),
        ),
    ],
    ids=["cancel", "modify"],
)
def test_of_an_approval_and_a_change_exactly_one_wins(make_order, write, if_it_wins):
    for number in range(15):
        me = teacher(f"teacher-{number}")
        order = make_order(user=me.caller.user)
        approved, changed = at_once(
            partial(approvals.approve, OFFICE, order.approval.pk, me.now),
            partial(write, me, order.pk, order.version),
        )
        order.refresh_from_db()
        state = order.status, [approval.status for approval in order.approvals.order_by("order_version")]
        assert isinstance(approved, Refusal) != isinstance(changed, Refusal)
        assert state == (if_it_wins if isinstance(approved, Refusal) else ("APPROVED", ["APPROVED"]))
        assert order.events.count() == order.version == 2
