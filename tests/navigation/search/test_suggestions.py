from datetime import timedelta

import pytest
from django.utils import timezone

from navigation.models import VisitCount
from navigation.search import visits
from spaces.links import signature
from spaces.runtime import tallies
from tests.navigation.map_page.page import Page


@pytest.mark.parametrize("field", ["position", "from_position"])
def test_a_position_ranks_and_measures(api, field):
    results = api().get("/api/v1/suggestions", {"q": "101", "crs": "local", field: "0,0"}).json()["results"]
    assert [(it["label"], it["position"], it["straight_distance_m"]) for it in results] == [
        ("西楼 101（1F）", [0, 0], 0),
        ("东楼 101（1F）", [100, 0], 100),
    ]


def test_a_suggestion_makes_one_query_and_has_no_geometry_unasked(api, django_assert_num_queries):
    client = api()
    client.get("/api/v1/suggestions", {"q": "d"})
    with django_assert_num_queries(1):
        first = client.get("/api/v1/suggestions", {"q": "dl"}).json()["results"][0]
    assert first["name"] == "东楼" and not {"position", "straight_distance_m"} & first.keys()


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({}, "q"),
        ({"q": "楼" * 201}, "q"),
        ({"q": "1", "limit": 51}, "limit"),
        ({"q": "1", "crs": "bd09"}, "crs"),
        ({"q": "1", "crs": "gcj02"}, "crs"),
        ({"q": "1", "position": "0,0"}, "crs"),
        ({"q": "1", "crs": "local", "position": "here"}, "position"),
        ({"q": "1", "crs": "local", "from_position": "90000,0"}, "from_position"),
    ],
)
def test_bad_input_names_its_field(api, given, field):
    response = api().get("/api/v1/suggestions", given)
    assert (response.status_code, list(response.json()["error"]["fields"])) == (400, [field])


def test_categories_count_what_the_role_sees(api):
    def counts(role):
        return [tuple(it.values()) for it in api(role).get("/api/v1/categories").json()["results"]]

    assert counts("student") == [("canteen", "食堂", 3), ("library", "图书馆", 1)]
    assert counts("teacher") == [("canteen", "食堂", 4), ("gym", "健身房", 1), ("library", "图书馆", 1)]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        (("canteen", "食堂", "Canteen", "餐厅"), {"noodles", "halal", "garden"}),
        (("library", "图书馆"), {"reading"}),
    ],
)
def test_every_word_for_a_category_finds_the_same_in_every_filter(api, ids, words, found):
    client = api("student")
    for word in words:
        assert set(ids(client, "spaces", category=word)) == found
        assert set(ids(client, "suggestions", q=word)) == found
        assert set(ids(client, "routes/nearest", category=word, from_poi_id="gate", limit=9)) == found


def walk_west(client):
    assert client.get("/api/v1/routes/plan", {"from_poi_id": "gate", "to_poi_id": "w101"}).json()["reachable"]


def test_a_place_rises_only_once_many_people_have_asked_the_way(api, ids, chat, monkeypatch):
    def first():
        tallies.flush_all()
        return ids(api(), "suggestions", q="101")[0]

    monkeypatch.setattr(visits, "READ_EVERY_SECONDS", -1)
    for number in range(visits.FEWEST_VISITS - 1):
        for _ in range(2):
            walk_west(api(user=f"walker {number}"))
    assert not VisitCount.objects.exists()
    assert first() == "east-101"
    chat().say("从东楼 101 去西楼 101")
    assert first() == "west-101"
    assert dict(VisitCount.objects.values_list("space_id", "count")) == {"west": 8, "west-101": 8}

    VisitCount.objects.update(week=timezone.localdate() - timedelta(weeks=visits.WEEKS_KEPT + 1))
    assert first() == "east-101"
    walk_west(api(user="latecomer"))
    tallies.flush_all()
    assert VisitCount.objects.count() == 2


def test_a_full_tally_is_added_to_the_stored_counts_in_a_few_queries(db, django_assert_max_num_queries):
    rooms = [f"room-{number}" for number in range(tallies.MAX_WAITING)]
    for asked in (rooms[:2], [*rooms, rooms[0]]):
        for room in asked:
            visits.tally.add(room)
        with django_assert_max_num_queries(5):
            visits.tally.flush()
    stored = dict(VisitCount.objects.values_list("space_id", "count"))
    assert stored == dict.fromkeys(rooms, 1) | {"room-0": 3, "room-1": 2}


def test_a_replay_counts_no_visit(chat):
    with tallies.uncounted():
        assert chat().say("从东楼 101 去西楼 101")["outcome"] == "route"
    assert not visits.tally.waiting


@pytest.fixture
def page(client):
    return lambda **given: Page(
        client, client.get("/map", {"sig": signature("student"), **given}, follow=True)
    )


def test_the_map_suggests_the_same_as_one_types_and_when_the_form_is_sent(page):
    for typed, found in {"qzct": ["清真餐厅 西楼 1F"], "penq": ["喷泉 室外"]}.items():
        assert page(q=typed, suggest="1").links("choices") == page(q=typed).links("found") == found
    assert page(q="10", suggest="1", **{"from": "halal"}).links("choices")[0] == "西楼 101 1F"
    assert "<script" not in page(q="<script>", suggest="1").source


def test_the_map_shows_categories_and_lists_the_buildings_only_when_asked(page):
    overview = page()
    assert overview.links("categories") == ["楼栋 2", "食堂 3", "图书馆 1"]
    assert not overview.all("places")
    assert {"东楼", "西楼"} <= set(page(category="building").links("places"))
    nearest_first = page(**{"from": "gate"}, category="食堂").links("found")
    assert nearest_first[-1] == "桃李园 西楼 1F" and len(nearest_first) == 3
    assert page(category="gym").texts("found") == page(category="none").texts("found") == ["没有这一类地点。"]


@pytest.mark.parametrize("start", [{}, {"from": "halal"}])
def test_sending_the_form_keeps_the_building_first_and_its_floors_last(page, start):
    first, *rooms, last = page(q="xilou", **start).links("found")
    assert (first, len(rooms), last.startswith("西楼 1F")) == ("西楼", 3, True)


def test_the_map_offers_what_is_most_wanted_before_what_is_most_common(page, load_tables):
    load_tables(
        spaces="building,room_number,category\n" + "".join(f"东楼,{n},wardrobe\n" for n in range(11, 16))
    )
    assert page().links("categories") == ["楼栋 2", "食堂 3", "图书馆 1", "衣帽间 5"]
