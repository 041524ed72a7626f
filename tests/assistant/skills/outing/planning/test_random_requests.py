"""Run with `-s` to see the figures in docs/internals/outing-planning.md."""

from collections import Counter
from random import Random

import pytest

from assistant.skills.outing.planning.offers import next_offer
from assistant.skills.outing.planning.results import Replaced
from assistant.skills.outing.planning.settling import settle
from tests.assistant.skills.outing.planning import checker
from tests.assistant.skills.outing.planning.worlds import (
    clock,
    constraints_of,
    minute_of,
    random_world,
    surroundings_of,
    venue,
    visits,
    world,
)

REQUESTS = 520
SWAP_CHANCE = 0.3


def choose_cards(world, dice, tally):
    """Swaps any card, the last one too, and accepts any of the candidates."""
    constraints, around = constraints_of(world), surroundings_of(world)
    plan, skipped = (), set()
    while (offer := next_offer(constraints, around, plan, world["rejected"], skipped)).segment:
        skipped.update(offer.skipped)
        could_complete = checker.can_complete(world, visits(plan), skipped)
        assert len(offer.candidates) <= 6
        for card in offer.candidates:
            assert not checker.broken(world, visits(card.plan))
            assert card.stop.cost == checker.bill(world, world["venues"][card.stop.venue.id])
            assert checker.can_complete(world, visits(card.plan), skipped) == could_complete
            assert bool(card.leaves_out) != could_complete
        tally["cards"] += len(offer.candidates)
        tally.update(type(each).__name__ for each in offer.adjustments)
        if dice.random() < SWAP_CHANCE:
            world["rejected"].add(offer.candidates[0].stop.venue.id)
            tally["swaps"] += 1
        else:
            plan = dice.choice(offer.candidates).plan
    return plan


def run_short(world, plan, dice):
    for stop in plan:
        listed, start = world["venues"][stop.venue.id], minute_of(stop.starts_at)
        match dice.randrange(8):
            case 0:
                listed["full"] = [(0, 1440)]
            case 1 if listed["kind"] == "table":
                listed["queue"] = 45
            case 2:
                world["busy"] = [*world["busy"], (start - 5, start + dice.randint(1, 40))]


def could_have_replaced(world, plan, stop):
    """Whether a venue with no long wait, put in the slot of a full one, would have mended the whole plan."""
    alike = (each for each in world["venues"].values() if each["segment"] == stop.venue.segment)
    others = (each["id"] for each in alike if each["queue"] < 30)
    plans = (
        [(other if id_ == stop.venue.id else id_, start) for id_, start in visits(plan)] for other in others
    )
    is_full = "room" in checker.broken(world, visits([stop]))
    return is_full and any(not checker.broken(world, each) for each in plans)


def test_no_card_or_booked_plan_breaks_a_constraint_and_plans_that_exist_are_found():
    tally = Counter()
    for seed in range(REQUESTS):
        dice = Random(seed)
        world = random_world(dice)
        plan = choose_cards(world, dice, tally)
        tally["exist"] += checker.can_complete(world)
        tally["found"] += len(plan) == len(checker.segments(world))

        run_short(world, plan, dice)
        settled = settle(constraints_of(world), surroundings_of(world), plan, world["rejected"])
        assert not checker.broken(world, visits(settled.stops)), seed
        assert len(settled.stops) + len(settled.unbooked) == len(plan), seed
        assert not any(could_have_replaced(world, plan, each.stop) for each in settled.unbooked), seed
        assert all(each.new.queue_minutes < 30 for each in settled.adjustments if isinstance(each, Replaced))
        tally.update(f"{type(each).__name__} at booking" for each in settled.adjustments)
        tally.update(booked=len(settled.stops), unbooked=len(settled.unbooked))
    print(dict(tally))
    assert tally["exist"] > REQUESTS / 2
    assert tally["found"] >= 0.95 * tally["exist"]
    met = ["swaps", "RankedDown", "SceneRelaxed", "SegmentSkipped", "Replaced at booking", "Moved at booking"]
    assert all(tally[name] >= 20 for name in [*met, "unbooked"]), tally


GOOD = [("zoo", clock("13:05")), ("noodles", clock("14:10"))]


@pytest.mark.parametrize(
    ("rule", "of_world", "of_meal", "plan"),
    [
        (None, {}, {}, GOOD),
        ("age", {"children": [5]}, {"min_age": 18}, GOOD),
        ("age", {}, {"max_age": 12}, GOOD),
        ("diet", {"diets": ["halal"]}, {}, GOOD),
        ("party", {}, {"max_party": 1}, GOOD),
        ("avoided", {"avoided": ["火锅"]}, {"tags": ["火锅"]}, GOOD),
        ("rejected", {"rejected": {"zoo"}}, {}, GOOD),
        ("budget", {"budget_each": 79}, {}, GOOD),
        ("budget", {"budget_total": 159}, {}, GOOD),
        ("window", {"end": clock("15:05")}, {}, GOOD),
        ("hours", {}, {"hours": [(0, clock("15:05"))]}, GOOD),
        ("room", {}, {"full": [(clock("15:00"), 1440)]}, GOOD),
        ("clash", {"busy": [(clock("15:00"), 1440)]}, {}, GOOD),
        ("walk", {}, {"poi": "far"}, GOOD),
        ("walk", {}, {"queue": 10}, GOOD),
        ("walk", {"step_free": True, "upstairs": ["near"]}, {}, GOOD),
        ("walk", {"gates": {"near": (0, 1440, 0)}}, {}, GOOD),
        ("untidy", {}, {}, [("zoo", clock("13:07"))]),
        ("order", {}, {}, [("noodles", clock("13:05")), ("zoo", clock("14:10"))]),
        ("order", {}, {}, [("zoo", clock("13:05")), ("zoo", clock("14:10"))]),
    ],
)
def test_the_checker_finds_each_kind_of_fault(rule, of_world, of_meal, plan):
    judged = world(venue("zoo", "play"), venue("noodles", "eat", **of_meal), **of_world)
    assert checker.broken(judged, plan) == ({rule} if rule else set())
