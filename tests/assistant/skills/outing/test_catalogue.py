from datetime import date
from decimal import Decimal

import pytest

from assistant.skills.outing.models import CapacityRule, Package, Review
from assistant.skills.outing.records.availability import availability
from assistant.skills.outing.records.catalogue import details_of, venues_for
from tests.assistant.skills.outing.conftest import caller
from tests.conftest import local

pytestmark = pytest.mark.usefixtures("demo_campus")


def at(time, day=8):
    return local(f"2031-03-{day:02}T{time}")


def names(role):
    return [venue.name for venue in venues_for(caller(role=role))]


def test_a_role_is_offered_what_it_sees_and_can_reach(add_venue):
    add_venue("公开")
    hidden = add_venue("教工", "a-410")
    add_venue("机房", "a-power"), add_venue("不在图上", "a-418"), add_venue("停用", is_active=False)
    add_venue("送花", "a-418", "extra", kind="delivery")
    assert (names("teacher"), names("student")) == (["公开", "教工", "送花"], ["公开", "送花"])
    assert details_of(caller(role="student"), hidden.venue_id) is None


def test_venues_are_read_once_for_each_version(add_venue, django_assert_num_queries):
    venue, context = add_venue("小馆"), caller()
    venues_for(context)
    with django_assert_num_queries(0):
        venues_for(context)
    venue.price = Decimal("9.90")
    venue.save()
    assert venues_for(caller())[0].price == Decimal("9.90")


def test_details(add_venue):
    venue = add_venue("小馆", "a-302", tips=["早点来"])
    (
        Package.objects.create(venue=venue, name="双人餐", price=99),
        Review.objects.create(venue=venue, text="好吃"),
    )
    found = details_of(caller(), venue.venue_id)
    assert (found.location, found.tips) == ("A 楼 3F 302", ("早点来",))
    assert (found.packages[0].price, found.reviews[0].text) == (99, "好吃")


def test_the_most_particular_rule_sets_the_capacity(add_venue):
    venue = add_venue("小馆", capacity=10)
    for day, hours, capacity in (
        (None, "周末 17:00-20:00", 6),
        (None, "18:10-18:20", 4),
        (date(2031, 3, 9), "", 20),
        (date(2031, 3, 9), "22:00-02:00", 0),
    ):
        CapacityRule.objects.create(venue=venue, day=day, hours=hours, capacity=capacity)

    def left(day, starts, ends):
        visit = at(starts, day), at(ends, day)
        return availability([venue.venue_id], *visit).left(venue.venue_id, *visit)

    assert [left(7, "17:00", "18:00"), left(8, "16:00", "17:00"), left(8, "16:30", "17:01")] == [10, 10, 6]
    assert [left(8, "18:25", "19:00"), left(9, "18:00", "19:00"), left(9, "01:00", "01:30")] == [4, 20, 20]
    assert [left(9, "22:00", "23:00"), left(10, "01:00", "01:30"), left(10, "02:00", "03:00")] == [0, 0, 10]


def test_a_queue_holds_for_two_hours_and_then_the_usual_wait_does(add_venue):
    venue = add_venue("小馆", queue_minutes=40, queue_set_at=at("16:00"))
    CapacityRule.objects.create(venue=venue, hours="17:00-19:00", wait_minutes=10)
    found = availability([venue.venue_id], at("16:00"), at("20:00"))
    waits = [found.wait_minutes(venue.venue_id, at(time)) for time in ("16:05", "17:59", "18:00", "19:00")]
    assert waits == [40, 40, 10, 0]
    assert found.left(venue.venue_id, at("17:00"), at("18:00")) is None


def test_many_venues_take_two_queries(add_venue, add_booking, django_assert_num_queries):
    venues = [add_venue(f"小馆{number}", capacity=3) for number in range(5)]
    for venue in venues:
        add_booking(venue, "2031-03-07T23:30", party=5)
    ids, visit = [venue.venue_id for venue in venues], (at("00:00"), at("01:00"))
    with django_assert_num_queries(2):
        found = availability(ids, *visit)
    assert all(found.has_room(each, *visit, 4) and not found.has_room(each, *visit, 5) for each in ids)
    assert not found.has_room("unknown", *visit, 1)


def test_a_venue_without_a_rating_says_so(add_venue):
    add_venue("新店", rating=None), add_venue("老店")
    assert [venue.is_rated for venue in venues_for(caller())] == [False, True]
