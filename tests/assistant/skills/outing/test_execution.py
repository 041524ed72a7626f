# ruff: noqa: F811
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from assistant.skills.outing.models import Booking, CapacityRule
from assistant.skills.outing.planning.results import Moved, Replaced
from assistant.skills.outing.records import bookings
from assistant.skills.outing.records.book_plan import execute
from assistant.skills.outing.records.campus_planner import Planner
from assistant.turns.turn_writes import TurnWrites
from tests.assistant.skills.outing.conftest import NOW, caller
from tests.assistant.skills.outing.example_venues import DAY, venue_at, wish  # noqa: F401
from tests.map_service import map_service, route  # noqa: F401


class Evening:
    """A plan of 展览 at 17:05 and 小馆 at 18:05, each with room for this party alone."""

    def __init__(self, venue_at):
        self.add = venue_at
        self.show = venue_at("展览", segment="play", capacity=2, minutes=60)
        self.meal = venue_at("小馆", capacity=1, minutes=60, diets=["halal"])
        self.asked = {"end": "20:00", "segments": (), "budget_each": 100, "diets": frozenset({"halal"})}
        planner, self.plan = Planner(caller(), wish(**self.asked)), ()
        while cards := planner.offer(self.plan).candidates:
            self.plan = cards[0].plan

    def execute(self, rejected=(), now=NOW, writes=None, keep=True, user="tester"):
        writes = writes or TurnWrites()
        try:
            return execute(caller(user, now=now), writes, "evening", wish(**self.asked), self.plan, rejected)
        finally:
            writes.keep() if keep else writes.discard()


@pytest.fixture
def evening(venue_at):
    return Evening(venue_at)


def timeline(result):
    stored = [(each.confirmation, each.starts_at) for each in bookings.bookings_of(caller(), "evening")]
    assert stored == [(each.confirmation, each.stop.starts_at) for each in result.booked]
    return [f"{each.stop.starts_at:%H:%M} {each.stop.venue.name}" for each in result.booked]


def left_out(result):
    return [(each.stop.venue.name, each.faults[0]) for each in result.unbooked]


def test_executing_again_books_nothing_twice(evening):
    first, again = evening.execute(), evening.execute(now=f"{DAY}T17:30")
    assert timeline(first) == timeline(again) == ["17:05 展览", "18:05 小馆"]
    assert (first.total, first.outing_id, Booking.objects.count()) == (160, again.outing_id, 2)
    assert [each.is_new for each in first.booked + again.booked] == [True, True, False, False]
    assert not again.adjustments and not again.unbooked


def test_a_turn_that_is_discarded_books_nothing(evening):
    assert evening.execute(keep=False).booked
    assert not Booking.objects.exists()


def test_a_plan_whose_time_has_passed_is_not_booked(evening):
    assert "passed" in evening.execute(now=f"{DAY}T17:06").unbooked[0].faults
    assert not Booking.objects.exists()


@pytest.mark.parametrize("shortage", ["no_table", "long_wait"])
def test_a_nearby_restaurant_takes_the_slot(evening, add_booking, shortage):
    evening.add("隔壁", diets=["halal"]), evening.add("远处", "e-101", diets=["halal"], rating=5)
    if shortage == "no_table":
        add_booking(evening.meal, f"{DAY}T18:00")
    else:
        CapacityRule.objects.create(venue=evening.meal, wait_minutes=30)
    result = evening.execute()
    assert timeline(result) == timeline(evening.execute()) == ["17:05 展览", "18:05 隔壁"]
    assert result.adjustments[0].shortage == shortage


def test_a_short_wait_changes_nothing(evening):
    CapacityRule.objects.create(venue=evening.meal, wait_minutes=29)
    assert timeline(evening.execute()) == ["17:05 展览", "18:05 小馆"]


def test_a_sold_out_venue_is_replaced_and_later_stops_follow(evening, add_booking):
    (
        evening.add("电影", segment="play", minutes=90),
        evening.add("长片", segment="play", minutes=150, rating=5),
    )
    add_booking(evening.show, f"{DAY}T17:00", party=1)
    result = evening.execute()
    assert timeline(result) == ["17:05 电影", "18:35 小馆"]
    assert result.adjustments == (Replaced(evening.plan[0], result.booked[0].stop, "sold_out", 0),)


@pytest.mark.parametrize(
    "flaw",
    [
        {"price": 61},
        {"diets": []},
        {"max_age": 12},
        {"min_party": 3},
        {"hours": "10:00-18:30"},
        {"minutes": 120},
        {"capacity": 0},
        {"venue_id": "rejected"},
    ],
)
def test_no_replacement_breaks_a_constraint(evening, add_booking, flaw):
    evening.add("隔壁", **{"diets": ["halal"]} | flaw)
    add_booking(evening.meal, f"{DAY}T18:00")
    result = evening.execute(rejected={"rejected"})
    assert (timeline(result), left_out(result)) == (["17:05 展览"], [("小馆", "no_room")])


def test_a_stop_left_unbooked_is_booked_once_there_is_room_before_the_booked_ones(evening, add_booking):
    rival = add_booking(evening.show, f"{DAY}T17:00", user="rival")
    evening.add("电影", segment="play", minutes=90, venue_id="film")
    assert timeline(evening.execute(rejected={"film"})) == ["18:05 小馆"]
    assert left_out(evening.execute()) == [("展览", "no_room")]
    bookings.cancel(caller("rival"), rival.confirmation)
    assert timeline(evening.execute()) == ["17:05 展览", "18:05 小馆"]


@pytest.mark.parametrize(
    ("busy_minutes", "moved", "starts"), [(15, 15, ["17:20", "18:20"]), (25, 30, ["17:35", "18:35"])]
)
def test_a_clash_moves_the_stop_by_quarters_of_an_hour(evening, add_booking, busy_minutes, moved, starts):
    add_booking(evening.add("茶歇", segment="extra"), f"{DAY}T17:00", user="tester", minutes=busy_minutes)
    result = evening.execute()
    assert timeline(result) == [f"{starts[0]} 展览", f"{starts[1]} 小馆"]
    assert result.adjustments == (Moved(result.booked[0].stop, moved),)


def test_no_move_pushes_the_plan_out_of_its_window(evening, add_booking):
    add_booking(evening.add("茶歇", segment="extra"), f"{DAY}T17:00", user="tester", minutes=60)
    result = evening.execute()
    assert (timeline(result), left_out(result)) == (["18:05 小馆"], [("展览", "clash")])


def test_a_price_raised_beyond_the_budget_is_not_paid(evening):
    evening.meal.price = 61
    evening.meal.save()
    result = evening.execute()
    assert result.total <= 200
    assert (timeline(result), left_out(result)) == (["17:05 展览"], [("小馆", "budget")])


@pytest.mark.django_db(transaction=True)
def test_users_who_execute_at_once_share_out_the_tables_and_their_replacements(evening):
    evening.add("隔壁", diets=["halal"], capacity=2)
    evening.plan = Planner(caller(), wish(**evening.asked)).recheck(evening.plan[1:]).stops

    def run(number):
        try:
            result = evening.execute(user=f"user-{number}")
            return result.booked[0].stop.venue.name if result.booked else None
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as threads:
        assert Counter(threads.map(run, range(8))) == {"小馆": 1, "隔壁": 2, None: 5}
    assert Booking.objects.count() == 3


def test_a_map_service_is_not_waited_for_inside_the_transaction(evening, add_booking, map_service):
    evening.add("电影", "b-201", "play")
    add_booking(evening.show, f"{DAY}T17:00")
    writes, asked_while_writing = TurnWrites(), []
    map_service.route = lambda request: asked_while_writing.append(writes.have_begun) or route()
    assert timeline(evening.execute(writes=writes)) == ["17:05 电影", "18:10 小馆"]
    assert set(asked_while_writing) == {False}
