"""Real threads. On PostgreSQL they meet at the lock; SQLite takes them in turn."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, connections, transaction

from assistant.skills.outing.models import Booking
from assistant.skills.outing.records import bookings
from assistant.skills.outing.records.refusals import Clash, NoTable, Refusal
from tests.assistant.skills.outing.conftest import caller, stop_at

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("demo_campus")]
SIX = "2031-03-08T18:00"


def at_once(writes):
    """Each one's result or refusal."""
    start = threading.Barrier(len(writes))

    def run(write):
        start.wait()
        try:
            with transaction.atomic():
                return write()
        except Refusal as refusal:
            return refusal
        finally:
            connections.close_all()

    connection.close()
    with ThreadPoolExecutor(len(writes)) as threads:
        return list(threads.map(run, writes))


def test_fifty_users_racing_for_the_last_five_tables_get_exactly_five(add_venue, add_booking):
    venue = add_venue("小馆", capacity=7)
    add_booking(venue, SIX, party=8)
    stop = stop_at(venue, SIX)
    results = at_once([partial(bookings.book, caller(f"user-{n}"), "plan", stop, 2) for n in range(50)])
    assert sum(isinstance(result, NoTable) for result in results) == 45
    assert Booking.objects.filter(party=2).count() == 5


def test_one_user_racing_themselves_books_once(add_venue):
    stop = stop_at(add_venue("小馆"), SIX)
    results = at_once([partial(bookings.book, caller(), f"plan-{n % 2}", stop, 2) for n in range(10)])
    assert results.count(Booking.objects.get()) == sum(isinstance(each, Clash) for each in results) == 5


def test_outings_that_take_venues_in_opposite_orders_do_not_deadlock(add_venue):
    stops = [stop_at(add_venue("剧场", segment="play"), "2031-03-08T15:00"), stop_at(add_venue("小馆"), SIX)]

    def book_all(context, step):
        return [bookings.book(context, "plan", stop, 2) for stop in stops[::step]]

    at_once([partial(book_all, caller(f"user-{n}"), (1, -1)[n % 2]) for n in range(12)])
    assert Booking.objects.count() == 24
