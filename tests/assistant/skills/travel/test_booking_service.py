import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.db import transaction

from assistant.rehearsal import rolled_back
from assistant.skills.travel.models import Booking
from assistant.skills.travel.records import bookings
from assistant.skills.travel.records.refusals import NotFound
from tests.assistant.skills.travel.conftest import teacher


@pytest.fixture
def service(settings):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.calls.append((self.path, self.headers, body))
            if server.answer is None:
                server.released.wait()
                return
            self.send_response(server.answer[0])
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(server.answer[1])

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.answer, server.released = (
            [],
            (200, b'{"status": "cancelled"}'),
            threading.Event(),
        )
        settings.BOOKING_SERVICE_URL = f"http://127.0.0.1:{server.server_port}/v1"
        settings.BOOKING_SERVICE_TOKEN = "secret"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture
def ticket(make_order, make_booking):
    return make_booking(make_order(status="APPROVED"), "FLIGHT", reference="F1")


def cancel(booking, user="tester"):
    return bookings.cancel_bookings(teacher(user), [booking.pk])[0]


def test_a_ticket_is_cancelled_through_the_service_once(service, ticket):
    assert cancel(ticket).is_cancelled
    assert cancel(ticket).is_cancelled
    ((path, headers, body),) = service.calls
    assert (path, body) == (
        "/v1/cancellations",
        {"booking_id": ticket.pk, "kind": "FLIGHT", "reference": "F1"},
    )
    assert (headers["Authorization"], headers["Idempotency-Key"]) == ("Bearer secret", ticket.pk)
    assert ticket.order.events.filter(action="UNBOOK").count() == 1


def test_a_hotel_is_cancelled_by_its_status(service, ticket, make_booking):
    assert cancel(make_booking(ticket.order, "HOTEL")).is_cancelled
    assert not service.calls


def test_without_a_service_the_ticket_waits_for_staff(ticket):
    assert "人工退票" in cancel(ticket).cancel_failure
    assert Booking.objects.get(bookings.UNSETTLED) == ticket


@pytest.mark.parametrize(
    "answer",
    [(500, b""), (307, b""), (200, b"<html>"), (200, b"[]"), (200, b'{"status": "pending"}'), None],
    ids=str,
)
def test_a_failing_service_cancels_nothing_and_can_be_asked_again(service, ticket, settings, answer):
    good, service.answer = service.answer, answer
    settings.BOOKING_SERVICE_TIMEOUT_SECONDS = 30 if answer else 0.3
    failed = cancel(ticket)
    assert (failed.status, bool(failed.cancel_failure)) == ("BOOKED", True)
    assert {path for path, *_ in service.calls} <= {"/v1/cancellations"}
    service.answer, settings.BOOKING_SERVICE_TIMEOUT_SECONDS = good, 30
    assert (cancel(ticket).status, Booking.objects.get().cancel_failure) == ("CANCELLED", "")


def test_nobody_cancels_anothers_booking(service, ticket):
    with pytest.raises(NotFound):
        cancel(ticket, "colleague")
    assert not service.calls


@pytest.mark.django_db(transaction=True)
def test_the_service_is_never_asked_in_a_rehearsal_or_before_a_commit(service, ticket):
    with rolled_back():
        assert not cancel(ticket).is_cancelled
    with transaction.atomic():
        assert not cancel(ticket).is_cancelled
        assert not service.calls
    assert Booking.objects.get().is_cancelled
