import math
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import pytest

from navigation.routing import network, overlay, search
from navigation.routing.cache import BoundedCache
from navigation.routing.graph import Pace
from navigation.routing.instructions import guide, moves
from navigation.routing.router import Traveller
from tests.navigation.routing import oracle
from tests.navigation.routing.random_campus import RandomCampus
from tests.navigation.routing.sketches import NIGHT, NOON, TEACHER

SEEDS = range(12)
OPTIONS = list(product([frozenset(), TEACHER], [NOON, NIGHT], [False, True]))


@pytest.fixture(params=["tables", "no tables", "some tables", "a city"])
def strategy(request, monkeypatch):
    """Small campuses, searched in each of the ways that their size would otherwise rule out."""
    fewest = {"tables": 0, "no tables": 10**6}.get(request.param, 25)
    monkeypatch.setattr(overlay, "FEWEST_VERTICES_FOR_TABLES", fewest)
    if request.param == "a city":
        monkeypatch.setattr(search, "MOST_VERTICES_FOR_WHOLE_TREES", 0)
        monkeypatch.setattr(search, "SLACK_SECONDS", 5)
    return request.param


def questions(seed, sketch):
    dice = random.Random(seed)
    for audiences, now, accessible in OPTIONS:
        start = dice.choice(list(sketch.nodes))
        yield (
            start,
            [start, *dice.sample(list(sketch.nodes), 8)],
            Traveller(audiences, now, Pace(), accessible),
        )


def test_cost_and_reason_equal_the_oracles_for_every_role_and_option(strategy):
    seen = Counter()
    for seed in SEEDS:
        sketch = RandomCampus(f"{strategy} {seed}")
        router = sketch.router()
        for start, goals, who in questions(seed, sketch):
            if seed % 2:
                router.warm(who)
            expected = oracle.answers(sketch, start, who.audiences, who.now, who.accessible)
            times = {goal: answer for goal, answer in expected.items() if not isinstance(answer, str)}
            assert router.seconds(start, sketch.nodes, who) == pytest.approx(times), (seed, start, who)
            for goal in goals:
                route = router.route(start, goal, who)
                answer = route.unreachable_reason or route.seconds
                assert answer == pytest.approx(expected[goal]), (seed, start, goal, who)
                seen[route.unreachable_reason or route.vertical_mode] += 1
    assert seen.keys() >= {"restricted", "outdoor_only", "no_path", "none", "elevator", "escalator", "stairs"}


@pytest.mark.parametrize("seed", SEEDS)
def test_segments_join_up_add_up_and_show_nothing_hidden(seed):
    sketch = RandomCampus(seed)
    router = sketch.router()
    for start, goals, who in questions(seed, sketch):
        hidden = [node for node in sketch.nodes.values() if not node.audiences <= who.audiences]
        for goal in goals:
            route = router.route(start, goal, who)
            if not route.reachable or goal == start:
                continue
            segments = route.segments
            assert (segments[0].poi_ids[0], segments[-1].poi_ids[-1]) == (start, goal)
            assert [segment.seq for segment in segments] == list(range(1, len(segments) + 1))
            assert route.distance_m == sum(segment.distance_m or 0 for segment in segments)
            assert route.walk_minutes == math.ceil(route.seconds / 60 - 1e-9)
            for one, following in pairwise(segments):
                assert (one.poi_ids[-1], one.to_name) == (following.poi_ids[0], following.from_name)
            for segment in segments:
                words = [segment.from_name, segment.to_name, segment.floor, segment.instruction]
                assert all(words)
                assert not re.search(r"poi-|road-|None|，，|^，|，$|  ", "|".join(words))
                assert not any(n.name in "".join(words) or n.poi_id in segment.poi_ids for n in hidden)
                assert (segment.distance_m is None) == (segment.vertical_mode == "elevator")
                assert not (who.accessible and segment.vertical_mode in ("stairs", "escalator"))


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_directions_do_not_depend_on_the_routes_asked_for_before(seed):
    sketch = RandomCampus(seed)
    for number, poi_id in enumerate(sketch.roads):
        at = sketch.nodes[poi_id].point
        audience = "teacher" if number % 3 == 1 else ""
        sketch.outline(f"馆{number}", at.real - 9, at.imag + 5, at.real + 60, at.imag + 15, audience=audience)
    asked = [(start, goal, who) for start, goals, who in questions(seed, sketch) for goal in goals]
    shared = sketch.router()
    shared.warm(asked[0][2])

    for question in asked[::-1]:
        shared.route(*question)
    for question in asked[::3]:
        route, alone = shared.route(*question), sketch.router().route(*question)
        assert (route, route.steps) == (alone, alone.steps), question


def test_few_doors_and_many_doors_are_searched_alike(monkeypatch):
    monkeypatch.setattr(overlay, "FEWEST_VERTICES_FOR_TABLES", 0)
    sketch = RandomCampus(3)
    router = sketch.router()
    asked = [(start, goal, who) for start, goals, who in questions(3, sketch) for goal in goals]
    monkeypatch.setattr(search, "MOST_DOOR_PAIRS_FOR_A_LOOP", math.inf)
    by_loop = [router.route(*question) for question in asked]
    monkeypatch.setattr(search, "MOST_DOOR_PAIRS_FOR_A_LOOP", 0)

    assert [router.route(*question) for question in asked] == by_loop


def test_threads_get_the_same_routes_while_the_caches_overflow(monkeypatch):
    monkeypatch.setattr(overlay, "FEWEST_VERTICES_FOR_TABLES", 0)
    sketch = RandomCampus(3)
    asked = [(start, goal, who) for start, goals, who in questions(3, sketch) for goal in goals]
    alone = sketch.router()
    expected = [alone.route(*question) for question in asked]
    monkeypatch.setattr(overlay, "VIEWS_KEPT", 2)
    for module, kept in ((guide, "WALKS_KEPT"), (guide, "CLIMBS_KEPT"), (moves, "MOVES_KEPT")):
        monkeypatch.setattr(module, kept, 3)
    monkeypatch.setattr(network, "_trees", BoundedCache(2000, lambda trees: trees.seconds.nbytes))
    shared = sketch.router()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda question: shared.route(*question), asked)) == expected
    assert 0 < network._trees.weight <= 2000
