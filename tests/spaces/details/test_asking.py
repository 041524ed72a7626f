"""A place's details as people and clients get them."""

from datetime import datetime
from unittest import mock

import pytest

from spaces.details.opening import closes_next, opens_next, shut_on_arrival
from spaces.search.suggesting import suggest
from tests.conftest import local
from tests.navigation.map_page.conftest import open_map  # noqa: F401

pytestmark = pytest.mark.usefixtures("demo_campus")

NOON, NEARLY_FIVE, NIGHT = "2027-03-01T12:00", "2027-03-01T16:59", "2027-03-01T22:10"  # a Monday
FIELDS = ("name_en", "hours", "is_open", "phone", "description", "department", "services")


def at(moment):
    return mock.patch("django.utils.timezone.now", return_value=local(moment))


def test_a_space_has_its_own_details_and_never_its_buildings(api):
    with at(NOON):
        client = api()
        office, room = (client.get(f"/api/v1/spaces/{key}").json() for key in ("a-113", "lib-201"))
    assert [office[name] for name in FIELDS] == [
        "Finance Office", "周一至周五 08:30-11:30、13:30-17:00", False, "021-5550-0143",
        "报销请带发票原件。", "财务处", ["报销", "缴学费"],
    ]  # fmt: skip
    assert [room[name] for name in FIELDS[1:]] == [None] * 6


def test_resolving_a_need(api):
    client = api("student")

    def resolved(query, **more):
        return client.get("/api/v1/spaces/resolve", {"query": query, **more}).json()

    assert resolved("校园卡丢了去哪补办")["phone"] == "021-5550-0153"
    doubtful = resolved("孩子的饭卡要补办")
    assert (doubtful["found"], [it["space_id"] for it in doubtful["suggestions"]]) == (False, ["hub-202"])
    for missed in (resolved("寄快递"), resolved("B 楼取快递"), resolved("取快递", scope="b")):
        assert not (missed["found"] or missed["suggestions"])
        assert [missed[name] for name in FIELDS] == [None] * 7


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("补办校", "校园卡服务中心"),
        ("拿快递", "快递服务站"),
        ("在读", "教务办公室"),
        ("finan", "财务处"),
        ("the Physics La", "物理实验室"),
        ("Bldg A Rm 302", "A 楼 302"),
        ("student ctr", "学生中心"),
        ("south g", "南门"),
    ],
)
def test_suggestions_find_services_and_english_names(context, typed, name):
    assert suggest(context("student"), typed)[0].name == name


def test_a_hidden_places_service_is_not_suggested(context, load_tables):
    load_tables(spaces="space_id,building,services\na-410,A 楼,领取节日福利")
    assert [place.name for place in suggest(context("teacher"), "节日福利")] == ["教工之家"]
    assert suggest(context("student"), "节日福利") == []


@pytest.mark.parametrize(
    ("now", "goal", "shut"),
    [
        (NOON, "hub-202", None),
        (NEARLY_FIVE, "hub-202", "hub-202"),
        (NIGHT, "lib-201", "lib"),
        (NIGHT, "a-302", None),
    ],
)
def test_a_route_warns_by_the_time_of_arrival(api, now, goal, shut):
    with at(now):
        route = api().get("/api/v1/routes/plan", {"from_poi_id": "south-gate", "to_poi_id": goal}).json()
    assert route["reachable"]
    assert (route["closed_on_arrival"] or {}).get("space_id") == shut


def test_a_place_that_opens_during_the_walk_needs_no_warning(context):
    asked = context(now="2027-03-01T07:57")
    assert shut_on_arrival(asked, asked.place("lib"), 2).opens == local("2027-03-01T08:00")
    assert shut_on_arrival(asked, asked.place("lib"), 3) is None


def test_the_nearest_warns_in_english(api):
    with at(NIGHT):
        query = {"from_poi_id": "south-gate", "category": "clinic"}
        (clinic,) = api().get("/api/v1/routes/nearest", query, HTTP_ACCEPT_LANGUAGE="en").json()["results"]
    warning = clinic["route"]["closed_on_arrival"]["message"]
    assert (
        warning.isascii() and "Clinic" in warning and "Mon-Fri 08:00-17:00; Sat, Sun 09:00-12:00" in warning
    )


def test_the_next_opening_and_closing():
    saturday_night = datetime(2027, 3, 6, 23)
    assert opens_next("周一至周五 08:00-17:00", saturday_night) == datetime(2027, 3, 8, 8)
    assert closes_next("周六 18:00-24:00；周日 00:00-02:00", saturday_night) == datetime(2027, 3, 7, 2)
    assert closes_next("00:00-24:00", saturday_night) is opens_next("关闭", saturday_night) is None


def test_the_map_page_shows_details_as_text_and_warns(open_map, load_tables):  # noqa: F811
    load_tables(spaces="space_id,building,description\nhub-shop,学生中心,<b>新开</b>")
    with at(NIGHT):
        page = open_map(start="south-gate", to="hub-shop")
        (card,) = page.texts("about")
        assert all(
            words in card for words in ("<b>新开</b>", "07:30-22:00", "现在不开放", "暂无", "买日用品")
        )
        assert "校园超市不开放" in page.texts("shut")[0]
        assert "021-5550-0130" in open_map(space="lib").texts("about")[0]
        assert not open_map(start="south-gate", to="a-302").all("about")


def test_the_geojson_has_them(api):
    features = api().get("/api/v1/maps/floors/hub-2f").json()["features"]
    spaces = {it["properties"].get("space_id"): it["properties"] for it in features}
    assert (spaces["hub-203"]["services"], spaces["hub-203"]["hours"]) == (["取快递"], "09:00-20:00")
    assert spaces["hub-201"]["hours"] is None
