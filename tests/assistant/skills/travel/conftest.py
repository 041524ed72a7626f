"""Builders that make their records through the app's own writers."""

from datetime import date
from itertools import count

import pytest

from assistant.skills.travel.models import Order, Profile
from assistant.skills.travel.records import approvals, bookings, orders
from assistant.skills.travel.records.officials import DECIDE, ENTER_BOOKINGS, REASSIGN, Official
from assistant.skills.travel.records.trip import Trip
from spaces.access.roles import Caller
from spaces.context import Context
from spaces.models import Role
from tests.conftest import local

NOW = "2030-03-04T09:00"  # a Monday
OFFICE = Official("office", frozenset({DECIDE, REASSIGN, ENTER_BOOKINGS}))


def trip(
    destination="北京", leaves="2030-03-11", returns="2030-03-13", origin="上海", purpose="参加学术会议"
):
    return Trip(
        origin, destination, date.fromisoformat(str(leaves)), date.fromisoformat(str(returns)), purpose
    )


def teacher(user="tester", now=NOW):
    return Context.of(Caller(user, "teacher"), local(now))


@pytest.fixture
def travel_skill(db):
    """Gives teachers the skill."""
    role = Role.objects.get(code="teacher")
    role.skills = sorted({*role.skills, "travel"})
    role.save()


@pytest.fixture
def make_profile(db):
    def make(user="tester", **values):
        defaults = {"base_city": "上海", "rank": "讲师", "approver": "dean"}
        return Profile.objects.create(user=user, **(defaults | values))

    return make


@pytest.fixture
def make_order(db):
    """Takes the arguments of `trip`."""

    def make(*args, user="tester", status="SUBMITTED", now=NOW, **values):
        context = teacher(user, now)
        order = orders.submit(context, trip(*args, **values)).order
        if status == "APPROVED":
            approvals.approve(OFFICE, order.approval.pk, context.now)
        elif status == "REJECTED":
            approvals.reject(OFFICE, order.approval.pk, context.now, "经费不足")
        elif status == "CANCELLED":
            orders.cancel(context, order.pk, order.version)
        return Order.objects.get(pk=order.pk)

    return make


@pytest.fixture
def make_booking(db):
    numbers = count(1)

    def make(order, kind="TRAIN", description="G2 二等座", **values):
        values.setdefault("reference", f"R{next(numbers)}")
        return bookings.enter(OFFICE, order.pk, local(NOW), kind=kind, description=description, **values)[0]

    return make


@pytest.fixture
def say(travel_skill, make_profile, chat):
    make_profile()
    talk = chat()
    return lambda text: talk.say(text, NOW)
