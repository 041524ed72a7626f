"""Cards from stored venues, over the example campus's real map."""

# ruff: noqa: F811
from decimal import Decimal

import pytest

from assistant.skills.outing.models import CapacityRule, Venue
from assistant.skills.outing.planning.results import Moved, RankedDown, SceneRelaxed
from assistant.skills.outing.records.campus_planner import Planner
from navigation.planning import plan_route
from navigation.providers.protocol import ProviderError
from tests.assistant.skills.outing.conftest import caller
from tests.assistant.skills.outing.example_venues import DAY, venue_at, wish  # noqa: F401
from tests.map_service import Reply, map_service  # noqa: F401


def offer(role="teacher", **values):
    return Planner(caller(role=role), wish(**values)).offer()


def names(offer):
    return [card.stop.venue.name for card in offer.candidates]


def test_the_walk_on_the_card_is_the_routers(venue_at):
    venue_at("远处", "e-101")
    stop = offer().candidates[0].stop
    assert stop.walk_minutes == plan_route(caller(), stop.from_poi_id, stop.poi_id).walk_minutes > 3


def test_a_role_gets_only_what_it_may_see(venue_at):
    venue_at("教工餐厅", "a-lounge")
    assert names(offer()) == ["教工餐厅"]
    assert offer("student").adjustments[0].obstacle.faults == ("no_venue",)


def test_a_step_free_outing_leaves_out_what_only_stairs_reach(venue_at):
    venue_at("有电梯"), venue_at("只有楼梯", "b-201")
    assert names(offer()) == ["有电梯", "只有楼梯"]
    assert names(offer(step_free=True)) == ["有电梯"]


def test_a_closure_counts_at_the_time_of_the_walk(venue_at, load_tables):
    venue_at("小馆")
    load_tables(closures=f"from_poi,to_poi,starts,ends,reason\na-gate,a-1F-c0,{DAY} 16:00,{DAY} 17:30,消杀")
    assert f"{offer().candidates[0].stop.starts_at:%H:%M}" == "17:35"


@pytest.mark.parametrize("shortage", ["no_table", "long_wait"])
def test_a_venue_with_no_table_or_a_long_wait_is_ranked_down(venue_at, add_booking, shortage):
    near = venue_at("近处", capacity=1)
    venue_at("远处", "n-101")
    assert (names(offer())[0], offer().adjustments) == ("近处", ())
    if shortage == "no_table":
        add_booking(near, f"{DAY}T17:00", minutes=120)
    else:
        CapacityRule.objects.create(venue=near, wait_minutes=30)
    found = offer()
    (change,) = found.adjustments
    assert isinstance(change, RankedDown) and names(found)[0] == "远处"
    assert (change.venue.name, change.shortage, change.instead.name) == ("近处", shortage, "远处")


@pytest.mark.parametrize(("start", "end"), [("13:00", "18:00"), ("14:00", "20:00")])
def test_on_the_demo_a_family_is_spared_the_queue_beside_the_workshop(whole_demo, start, end):
    family = {"scene": "family", "child_ages": (5,), "budget_each": Decimal(150)}
    planner = Planner(caller(), wish(start, end, start_poi_id="south-gate", segments=(), **family))
    play = planner.offer()
    meal = planner.offer(play.candidates[0].plan)
    assert (names(play)[0], names(meal)[0]) == ("泥巴星球亲子手作", "禾苗小厨")
    assert [(each.venue.name, each.queue_minutes) for each in meal.adjustments] == [("青叶轻食", 35)]


def test_a_card_keeps_clear_of_the_users_other_bookings(venue_at, add_booking):
    venue_at("小馆")
    add_booking(venue_at("展览", segment="play"), f"{DAY}T16:20", user="tester", minutes=60)
    found = offer()
    assert found.adjustments == (Moved(found.candidates[0].stop, 15),)


def test_the_scene_is_relaxed_and_then_the_segment_skipped(venue_at, add_booking):
    family = venue_at("亲子乐园", segment="play", scenes=["family"], capacity=3)
    other = venue_at("球馆", segment="play", scenes=["friends"], capacity=3)
    venue_at("酒吧", segment="play", min_age=18), venue_at("小馆")
    asked = {"end": "20:00", "scene": "family", "child_ages": (5,), "segments": ()}
    assert names(offer(**asked)) == ["亲子乐园"]
    add_booking(family, f"{DAY}T17:00", minutes=180)
    assert names(offer(**asked)) == ["球馆"]
    assert SceneRelaxed("play", "family") in offer(**asked).adjustments
    add_booking(other, f"{DAY}T17:00", minutes=180)
    found = offer(**asked)
    assert (found.skipped, names(found)) == (("play",), ["小馆"])
    assert found.adjustments[0].obstacle.faults[0] == "no_room"


def test_a_recheck_reads_what_staff_have_changed(venue_at):
    stored = venue_at("小馆")
    plan = offer().candidates[0].plan
    stored.price = Decimal(55)
    stored.save()
    assert Planner(caller(), wish()).recheck(plan).stops[0].cost == 110
    Venue.objects.get().delete()
    assert Planner(caller(), wish()).recheck(plan).dropped[0].faults == ("no_venue",)


@pytest.fixture
def twelve_venues(venue_at):
    pois = ["a-302", "a-501", "a-201", "b-201", "b-208", "n-101", "e-101", "a-park", "a-hall", "n-shop"]
    for number, poi_id in enumerate([*pois, "a-lobby", "b-checkin"]):
        venue_at(f"场所 {number}", poi_id, ["play", "eat", "extra"][number % 3])


def test_a_card_takes_few_queries(twelve_venues, django_assert_max_num_queries):
    planner = Planner(caller(), wish("13:00", "20:00", segments=()))
    with django_assert_max_num_queries(3):
        assert len(planner.offer().candidates) == 3, "a closure bars the fourth"


def test_a_map_service_is_asked_about_few_pairs_and_each_once(twelve_venues, map_service):
    found = offer(start="13:00", end="20:00", segments=())
    assert [card.stop.walk_minutes for card in found.candidates] == [4] * 4
    pairs = [(each.body["from_poi_id"], each.body["to_poi_id"]) for each in map_service.requests]
    assert len(pairs) == len(set(pairs)) == 9


def test_a_failing_map_service_does_not_pass_for_a_lack_of_venues(twelve_venues, map_service):
    map_service.route = Reply(status=500)
    with pytest.raises(ProviderError):
        offer()
