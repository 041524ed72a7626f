from decimal import Decimal

import pytest
from django.db import transaction

from assistant.skills.outing.models import Booking, Outing
from assistant.skills.outing.records import bookings
from assistant.skills.outing.records.refusals import Clash, NoTable, NotOffered, SoldOut
from tests.assistant.skills.outing.conftest import caller, stop_at
from tests.conftest import local

pytestmark = pytest.mark.usefixtures("demo_campus")
SIX = "2031-03-08T18:00"


@pytest.mark.parametrize(
    ("kind", "units", "refusal"), [("ticket", 5, SoldOut), ("table", 2, NoTable), ("delivery", 1, SoldOut)]
)
def test_a_party_holds_tickets_tables_or_one_order(add_venue, add_booking, kind, units, refusal):
    venue = add_venue("小馆", kind=kind, capacity=units)
    assert add_booking(venue, SIX, party=5).units == units
    with pytest.raises(refusal):
        add_booking(venue, SIX, party=1)
    assert Outing.objects.count() == 1


def test_a_visit_holds_every_slot_that_it_overlaps(add_venue, add_booking):
    venue = add_venue("小馆", capacity=1)
    add_booking(venue, "2031-03-08T18:10")
    for starts in ("2031-03-08T17:05", "2031-03-08T19:20"):
        with pytest.raises(NoTable):
            add_booking(venue, starts)
    add_booking(venue, "2031-03-08T17:00")
    add_booking(venue, "2031-03-08T19:30")


def test_a_repeat_books_nothing_twice_and_keys_are_each_users_own(add_venue, add_booking):
    venue = add_venue("小馆", capacity=2)
    first = add_booking(venue, SIX, user="a", key="plan")
    other = add_booking(venue, SIX, user="b", key="plan")
    assert add_booking(venue, SIX, user="a", key="plan") == first != other
    assert (Booking.objects.count(), first.cost) == (2, Decimal(80))


def test_a_clash_names_the_other_booking_and_leaves_the_transaction_usable(add_venue, add_booking):
    meal, show = add_venue("小馆"), add_venue("剧场", segment="play")
    add_booking(meal, SIX, user="tester", key="first")
    with transaction.atomic():
        with pytest.raises(Clash) as clash:
            add_booking(show, "2031-03-08T18:45", user="tester")
        add_booking(show, "2031-03-08T19:00", user="tester")
    assert (clash.value.name, clash.value.ends_at) == ("小馆", local("2031-03-08T19:00"))
    assert bookings.booked_intervals(caller(), "first") == [
        (local("2031-03-08T19:00"), local("2031-03-08T20:00"))
    ]


def test_cancelling_frees_the_capacity_for_the_owner_alone(add_venue, add_booking):
    venue = add_venue("小馆", capacity=1)
    first = add_booking(venue, SIX, user="tester", key="plan")
    assert bookings.cancel(caller("stranger"), first.pk) is None
    assert bookings.cancel_outing(caller("stranger"), "plan") == []
    assert bookings.cancel(caller(), first.pk) == first
    assert bookings.cancel(caller(), first.pk) is None
    assert add_booking(venue, SIX, user="tester", key="plan") != first


def test_cancelling_an_outing_leaves_what_is_over(add_venue, add_booking):
    show = add_booking(add_venue("剧场", segment="play"), "2031-03-08T15:00", user="tester", key="plan")
    meal = add_booking(add_venue("小馆"), SIX, user="tester", key="plan")
    assert bookings.cancel_outing(caller(now="2031-03-08T17:00"), "plan") == [meal]
    assert bookings.bookings_of(caller(), "plan") == [show]


def test_what_is_not_on_offer_is_refused(add_venue):
    venue = add_venue("小馆")
    stop, earlier = stop_at(venue, SIX), caller()
    with pytest.raises(NotOffered):
        bookings.book(caller(now="2031-03-08T19:00"), "plan", stop, 2)
    venue.space.audience_id = "teacher"
    venue.space.save()
    with pytest.raises(NotOffered):
        bookings.book(caller(role="student"), "plan", stop, 2)
    venue.is_active = False
    venue.save()
    with pytest.raises(NotOffered):
        bookings.book(earlier, "plan", stop, 2)


def test_tables_become_tickets_when_staff_change_the_kind(add_venue, add_booking):
    venue = add_venue("小馆", capacity=5)
    add_booking(venue, SIX, party=4)
    venue.kind = "ticket"
    venue.save()
    with pytest.raises(SoldOut):
        add_booking(venue, SIX, party=2)
