import pytest

from assistant.skills.outing.records import bookings
from tests.assistant.skills.outing.conftest import caller

pytestmark = pytest.mark.usefixtures("demo_campus")


def test_an_outing_has_its_stops_in_order_and_their_total(api, add_venue, add_booking):
    meal = add_booking(add_venue("小馆", is_invented=True), "2031-03-08T18:00", user="tester", key="plan")
    flowers = add_venue("花店", segment="extra", kind="delivery", price=99)
    add_booking(flowers, "2031-03-08T19:00", user="tester", key="plan")
    show = add_booking(add_venue("剧场", segment="play"), "2031-03-08T15:00", user="tester", key="plan")
    bookings.cancel(caller(), show.pk)
    page = api().get("/api/v1/outings").json()
    [outing] = page["results"]
    assert (page["next"], outing["status"], outing["total"]) == (None, "booked", 179)
    assert [(stop["status"], stop["price_per_person"]) for stop in outing["stops"]] == [
        ("cancelled", 40), ("booked", 40), ("booked", 49.5),
    ]  # fmt: skip
    expected = {
        "venue_id": meal.venue.venue_id, "name": "小馆", "segment": "eat", "is_invented": True,
        "start": "2031-03-08T18:00:00+08:00", "end": "2031-03-08T19:00:00+08:00",
        "walk_minutes": 3, "confirmation": meal.pk,
    }  # fmt: skip
    assert outing["stops"][1].items() >= expected.items()
    assert api().get(f"/api/v1/outings/{meal.outing_id}").json() == outing


def test_anothers_outing_is_missing(api, add_venue, add_booking):
    theirs = add_booking(add_venue("小馆"), "2031-03-08T18:00")
    assert api().get("/api/v1/outings").json() == {"results": [], "next": None}
    for outing_id in (theirs.outing_id, "XC1", "%00"):
        assert api().get(f"/api/v1/outings/{outing_id}").status_code == 404


def test_pages_start_with_the_latest(api, add_venue, add_booking):
    venue, client = add_venue("小馆"), api()
    made = [add_booking(venue, f"2031-03-1{n}T18:00", user="tester", now=f"2031-03-0{n}") for n in (1, 2, 3)]
    first = client.get("/api/v1/outings?limit=2").json()
    second = client.get(first["next"]).json()
    assert [each["outing_id"] for each in first["results"] + second["results"]] == [
        booking.outing_id for booking in reversed(made)
    ]
    assert second["next"] is None
    assert client.get("/api/v1/outings?limit=0").status_code == 400
