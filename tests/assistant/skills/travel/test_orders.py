from dataclasses import replace
from datetime import date

import pytest
from django.db import IntegrityError, transaction

from assistant.skills.travel.models import Approval, Order, numbered
from assistant.skills.travel.records import approvals, orders, queries
from assistant.skills.travel.records.refusals import (
    Invalid,
    NotAllowed,
    NotFound,
    OrderChanged,
    SameAsAnother,
    WrongState,
)
from spaces.access.roles import Caller
from tests.assistant.skills.travel.conftest import OFFICE, teacher, trip

pytestmark = pytest.mark.django_db


def approval_statuses(order):
    return list(order.approvals.order_by("order_version").values_list("status", flat=True))


def test_submitting_makes_an_order_and_its_approval(make_profile):
    make_profile(approver="dean")
    order = orders.submit(teacher(), trip("北京市")).order
    assert (order.status, order.trip, order.created_at) == ("SUBMITTED", trip("北京"), teacher().now)
    assert (order.approval.status, order.approval.approver, order.approval.trip) == (
        "PENDING",
        "dean",
        trip(),
    )
    assert [event.action for event in order.events.all()] == ["SUBMIT"]


def test_no_order_is_left_when_its_approval_cannot_be_made(monkeypatch):
    monkeypatch.setattr(Approval, "create", lambda **values: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        orders.submit(teacher(), trip())
    assert not Order.objects.exists()


@pytest.mark.parametrize(
    ("status", "is_duplicate"),
    [("SUBMITTED", True), ("APPROVED", True), ("REJECTED", False), ("CANCELLED", False)],
)
def test_the_same_trip_gives_the_live_order(make_order, status, is_duplicate):
    first = make_order(status=status)
    again = orders.submit(teacher(), trip("北京市", purpose="开会"))
    assert (again.is_duplicate, again.order == first) == (is_duplicate, is_duplicate)
    assert not orders.submit(teacher("colleague"), trip()).is_duplicate


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"leaves": "2030-03-03"}, "departure_date"),
        ({"returns": "2030-03-10"}, "return_date"),
        ({"destination": "上海市"}, "destination"),
        ({"origin": " "}, "departure_city"),
        ({"purpose": ""}, "purpose"),
        ({"purpose": "会" * 201}, "purpose"),
    ],
)
def test_an_impossible_trip_is_refused(values, field):
    with pytest.raises(Invalid) as refusal:
        orders.submit(teacher(), trip(**values))
    assert refusal.value.field == field


def test_a_shared_service_token_has_no_orders(make_order):
    order, host = make_order(), replace(teacher(), caller=Caller("tester", "teacher", is_service=True))
    assert not queries.find_orders(host)
    with pytest.raises(NotAllowed):
        orders.submit(host, trip("广州"))
    with pytest.raises(NotFound):
        orders.cancel(host, order.pk, order.version)


def test_an_id_that_is_taken_is_drawn_again(make_order, monkeypatch):
    monkeypatch.setattr(numbered.secrets, "randbelow", lambda limit: 7)
    assert [make_order(city).pk for city in ("北京", "广州")] == ["CL100007", "CL1000007"]


@pytest.mark.parametrize(
    ("status", "old"), [("SUBMITTED", "WITHDRAWN"), ("APPROVED", "WITHDRAWN"), ("REJECTED", "REJECTED")]
)
def test_a_change_starts_a_new_approval(make_order, status, old):
    order = make_order(status=status)
    changed = orders.modify(teacher(), order.pk, order.version, trip(returns="2030-03-14"))
    assert (changed.order.status, changed.before, changed.is_unchanged) == ("SUBMITTED", trip(), False)
    assert approval_statuses(order) == [old, "PENDING"]
    assert changed.order.approval.return_date == date(2030, 3, 14)
    assert order.events.last().detail == "返回日期：2030-03-13 → 2030-03-14"


def test_no_change_keeps_the_approval(make_order):
    order = make_order(status="APPROVED")
    result = orders.modify(teacher(), order.pk, order.version, trip("北京市"))
    assert result.is_unchanged
    assert (result.order.version, approval_statuses(order)) == (order.version, ["APPROVED"])


def test_a_change_into_another_live_order_is_refused(make_order):
    order, other = make_order(), make_order("广州")
    with pytest.raises(SameAsAnother) as refusal:
        orders.modify(teacher(), order.pk, order.version, trip("广州"))
    assert refusal.value.order == other
    assert (Order.objects.get(pk=order.pk).trip, approval_statuses(order)) == (trip(), ["PENDING"])


def test_a_trip_under_way_can_be_extended_and_one_that_is_over_is_fixed(make_order):
    order = make_order(status="APPROVED")
    with pytest.raises(WrongState):
        orders.cancel(teacher(now="2030-03-14T09:00"), order.pk, order.version)
    longer = orders.modify(
        teacher(now="2030-03-13T09:00"), order.pk, order.version, trip(returns="2030-03-15")
    )
    assert longer.order.trip.days == 5


def test_cancelling_withdraws_the_approval_lists_the_bookings_and_is_final(make_order, make_booking):
    order = make_order(status="APPROVED")
    ticket = make_booking(order)
    result = orders.cancel(teacher(), order.pk, order.version)
    assert (result.order.status, result.bookings) == ("CANCELLED", [ticket])
    assert approval_statuses(order) == ["WITHDRAWN"]
    assert orders.cancel(teacher(), order.pk, order.version).was_already
    with pytest.raises(WrongState):
        orders.modify(teacher(), order.pk, result.order.version, trip("广州"))


@pytest.mark.parametrize("write", [orders.cancel, lambda *which: orders.modify(*which, trip("广州"))])
def test_only_the_owner_changes_an_order_and_only_as_it_was_shown(make_order, write):
    order = make_order()
    with pytest.raises(NotFound):
        write(teacher("colleague"), order.pk, order.version)
    approvals.approve(OFFICE, order.approval.pk, teacher().now)
    with pytest.raises(OrderChanged) as refusal:
        write(teacher(), order.pk, order.version)
    assert (refusal.value.order.status, approval_statuses(order)) == ("APPROVED", ["APPROVED"])


@pytest.mark.parametrize(
    "break_it",
    [
        lambda: Order.objects.update(status="SUBMITTED"),
        lambda: Order.objects.update(status="LOST"),
        lambda: Order.objects.update(return_date="2030-03-01"),
        lambda: Approval.objects.update(status="PENDING"),
        lambda: Approval.objects.update(status="REJECTED"),
    ],
)
def test_the_database_backs_the_rules(make_order, break_it):
    make_order(status="CANCELLED")
    order = make_order()
    orders.modify(teacher(), order.pk, order.version, trip(purpose="调研"))
    with pytest.raises(IntegrityError), transaction.atomic():
        break_it()


def test_queries_find_only_the_callers_own(make_order, make_booking):
    beijing, canton = make_order(status="APPROVED"), make_order("广州", "2030-04-01", "2030-04-02")
    theirs = make_order(user="colleague", status="APPROVED")
    ticket, room, their_ticket = make_booking(beijing), make_booking(beijing, "HOTEL"), make_booking(theirs)
    me = teacher()

    assert list(queries.find_orders(me)) == [canton, beijing]
    assert list(queries.find_orders(me, city="北京市")) == [beijing]
    assert list(queries.find_orders(me, statuses=["SUBMITTED"])) == [canton]
    assert list(queries.find_orders(me, since=date(2030, 3, 13), until=date(2030, 3, 31))) == [beijing]
    assert queries.order_by_id(me, f"ｃｌ-{beijing.pk[2:]} ") == beijing
    assert queries.latest_approval(me) == canton.approval
    assert queries.approval_by_id(me, beijing.approval.pk) == beijing.approval
    assert set(queries.find_bookings(me, order_id=beijing.pk, status="BOOKED")) == {ticket, room}
    assert list(queries.find_bookings(me, kind="HOTEL")) == [room]
    assert queries.order_by_id(me, theirs.pk) is queries.approval_by_id(me, theirs.approval.pk) is None
    assert not queries.find_bookings(me, booking_id=their_ticket.pk)
