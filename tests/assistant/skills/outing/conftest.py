from datetime import timedelta
from decimal import Decimal
from itertools import count

import pytest

from assistant.skills.outing.models import Venue
from assistant.skills.outing.planning.values import DELIVERY, EAT, TABLE, TICKET, Stop
from assistant.skills.outing.records import bookings
from assistant.skills.outing.records.catalogue import venue_by_id
from spaces.access.roles import Caller
from spaces.context import Context
from spaces.models import Role, Space
from tests.conftest import local

NOW = "2031-03-07T10:00"
"""A Friday."""


def caller(user="tester", role="teacher", now=NOW):
    return Context.of(Caller(user, role), local(now))


def stop_at(venue, starts, party=2, minutes=None):
    """`venue` is a stored one, and `starts` an ISO local time."""
    value, starts_at = venue_by_id(caller(), venue.venue_id), local(starts)
    return Stop(
        venue=value,
        starts_at=starts_at,
        ends_at=starts_at + timedelta(minutes=minutes or value.minutes),
        cost=value.price * (1 if value.kind == DELIVERY else party),
        from_poi_id="south-gate",
        walk_minutes=3,
    )


@pytest.fixture
def outing_skill(db):
    for role in Role.objects.filter(code__in=["teacher", "student"]):
        if "outing" not in role.skills:
            role.skills.append("outing")
            role.save()


@pytest.fixture
def add_venue(db):
    """Stores a venue on the space with this `space_id`. A meal takes a table, and the rest tickets."""

    def add(name, space="clock-tower", segment=EAT, **values):
        usual = {"kind": TABLE if segment == EAT else TICKET, "price": Decimal(40), "rating": 4.5}
        space = Space.objects.get(space_id=space)
        return Venue.objects.create(name=name, space=space, segment=segment, **usual | values)

    return add


@pytest.fixture
def add_booking(db):
    """Books a stored venue for `user`, by default somebody new, in the outing of `key` or a new one."""
    numbers = count(1)

    def add(venue, starts, party=2, user=None, minutes=None, key=None, now=NOW):
        number = next(numbers)
        context = caller(user or f"guest-{number}", now=now)
        return bookings.book(context, key or f"plan-{number}", stop_at(venue, starts, party, minutes), party)

    return add


@pytest.fixture
def talk(whole_demo, chat):
    """Starts a conversation. Saying several things gives the last response."""

    def start(*opening, user="tester"):
        conversation = chat(user=user)

        def say(*texts, now=NOW):
            for text in texts:
                response = conversation.say(text, now)
                if response["skill"] == "outing":
                    assert {"constraints", "card", "stops"} <= response["state"].keys()
            return response

        if opening:
            say(*opening)
        return say

    return start
