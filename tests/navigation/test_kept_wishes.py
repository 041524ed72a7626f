"""Every link of every answer keeps the start, the step-free wish and the nearest of a kind."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from navigation import planning
from navigation.providers.protocol import ProviderError
from tests.navigation.map_page.page import Page

TEMPLATE = "https://m.example/map?from={from}&to={to}&accessible={accessible}&locate={locate}"
# What follows 坐轮椅从阅览室到实验楼, and its outcome.
TURNS = [
    ("去第四教学楼", "route"),
    ("说详细点", "details"),
    ("去阅览室", "already_there"),
    ("去9999", "not_found"),
    ("去第四教学楼9999", "not_found"),
    ("去4201", "not_mapped"),
    ("去6101", "not_mapped"),
    ("最近的打印机", "not_mapped"),
    ("去配电间", "out_of_scope"),
    ("去第四教学楼西门", "unreachable"),
    ("服务台电话多少", "info"),
    ("去园林驿站", "unavailable"),
]


def links_in(answer):
    links = set(re.findall(r'https?://[^/"]+/map\?[^")\s]+', json.dumps(answer)))
    assert links
    return links


def query_of(link):
    return {name: value for name, (value,) in parse_qs(urlsplit(link).query).items()}


def is_step_free(page):
    return page.all("switch")[0].get("aria-checked") == "true"


@pytest.fixture
def answer_to(talk, monkeypatch):
    def fail(*arguments, **options):
        raise ProviderError

    def answer_to(turn, outcome):
        with monkeypatch.context() as patch:
            if outcome == "unavailable":
                patch.setattr(planning, "plan_between", fail)
            answer = talk(f"坐轮椅从阅览室到实验楼/{turn}")
        assert answer["outcome"] == outcome
        return answer

    return answer_to


@pytest.mark.parametrize(("turn", "outcome"), TURNS)
def test_each_link_opens_with_the_start_and_step_free(answer_to, client, turn, outcome):
    for link in links_in(answer_to(turn, outcome)):
        page = Page.at(client, link)
        assert is_step_free(page) and re.match("(从 )?阅览室", page.heading), link
        onward = (it.get("href") for it in page.root.iter("a") if it.get("role") != "switch")
        assert all("accessible=1" in href for href in onward if href.startswith("?")), link


@pytest.mark.parametrize(("turn", "outcome"), TURNS)
def test_so_does_each_link_to_a_mini_programs_page(answer_to, settings, turn, outcome):
    settings.MAP_PAGE_URL = TEMPLATE
    for link in links_in(answer_to(turn, outcome)):
        assert query_of(link).items() >= {"from": "reading", "accessible": "1"}.items(), link


@pytest.mark.parametrize(
    "turns",
    ["{}", "{}/我在9999", "{}/我在6101", "{}/你能定位我吗", "{}/我在实验楼"],
)
@pytest.mark.parametrize(
    ("kind", "found"), [("厕所", "第三卫生间"), ("打印机", "4310"), ("女厕所", "第三卫生间")]
)
def test_the_nearest_of_any_kind_is_found_from_a_start_given_on_the_map(talk, client, turns, kind, found):
    page = Page.at(client, talk(turns.format(f"坐轮椅去最近的{kind}"))["state"]["map_url"])
    page = (page.follow("换起点") if page.all("summary") else page).search("阅览室")
    assert is_step_free(page) and found in page.heading


@pytest.mark.parametrize("template", [TEMPLATE, TEMPLATE + "&nearest={nearest}"])
def test_a_mini_programs_page_is_told_what_nearest_is_wanted(talk, settings, template):
    settings.MAP_PAGE_URL = template
    assert query_of(talk("最近的打印机在哪")["state"]["map_url"])["nearest"] == "printer"


def test_the_desk_of_a_route_that_fails_is_reached_step_free(day_one, api):
    ends = {"from_poi_id": "reading", "to_poi_id": "west-door", "accessible": True}
    desk = api().get("/api/v1/routes/plan", ends).json()["service_desk"]
    assert query_of(desk["link"]).items() >= {"from": "reading", "to": "s100", "accessible": "1"}.items()


@pytest.mark.parametrize("query", ["4201", "9999", "配电间", "厕所"])
def test_resolve_keeps_what_its_caller_already_knows(day_one, api, query):
    given = {"query": query, "from_poi_id": "reading", "accessible": True}
    answer = api().get("/api/v1/spaces/resolve", given).json()
    assert all(query_of(link)["accessible"] == "1" for link in links_in(answer))
    assert {query_of(link)["from"] for link in links_in(answer) - {answer["locate_url"]}} == {"reading"}
    assert query_of(answer["locate_url"]).get("nearest") == ("toilet" if query == "厕所" else None)
