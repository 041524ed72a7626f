"""The walk as far as the map goes is the same in chat, on the map page and over REST."""

import pytest

from spaces.links import map_url
from tests.navigation.map_page.page import Page

PLAN = "/api/v1/routes/plan"
TO_4201 = "从图书馆到第四教学楼门口约 420 米、6 分钟。4201 在 2F，楼内暂未纳入室内导航"

# The turns, the metres between the doors, and what the reply says.
WALKS = [
    ("从图书馆到4201", 420, TO_4201),
    ("4201在哪/我在图书馆", 420, TO_4201),
    ("4201在哪/图书馆", 420, TO_4201),
    ("从图书馆到5102/不是5102，是4201", 420, TO_4201),
    ("从图书馆到第四教学楼2楼", 420, "终点在 2F"),
    ("从实验楼到4201", 320, "从实验楼到第四教学楼门口"),
    ("坐轮椅从图书馆到4201", 520, "有没有无障碍通道也暂无资料"),
    ("从图书馆到4201/我坐轮椅", 520, "走无障碍路线"),
    ("从4201到阅览室", 440, "起点 4201 在 2F"),
    ("我在4201/去阅览室", 440, "从第四教学楼门口到阅览室"),
    ("从阅览室到4201/怎么回去", 440, "从第四教学楼门口到阅览室"),
    ("从4201到5102", 320, "起点 4201 在 2F，终点 5102 在 1F"),
    ("从图书馆到4201/说详细点", 420, "| 步骤 |"),
    ("我在4201，最近的厕所在哪", 360, "最近的女洗手间"),
    ("我在阅览室，最近的打印机", 440, "4310（打印点）在 3F"),
    ("我在阅览室，最近的打印机/我在实验楼/从4201出发呢/去5102", 320, "到实验楼门口"),
]
NO_WALKS = [
    ("从4201到4305", "起点在 2F，4305 在 3F"),
    ("从4201到4305/说详细点", "起点在 2F，4305 在 3F"),
    ("从4201到4305/怎么回去", "起点在 3F，4201 在 2F"),
    ("我在第四教学楼，4201怎么走", "4201 在第四教学楼 2F"),
    ("从6101到6203", "起点在 1F，6203 在 2F"),
    ("我在5502，哪里能打印", "5510（打印点）也在 5F"),
    ("从图书馆到6101", "6101 在西郊楼 1F"),
    ("6101在哪", "6101 在西郊楼 1F"),
    ("4201在哪", "4201 在第四教学楼 2F"),
]


@pytest.mark.parametrize(("turns", "metres", "said"), WALKS)
def test_the_walk_goes_between_the_doors_that_are_mapped(talk, client, turns, metres, said):
    answer = talk(turns)
    state, reply = answer["state"], answer["reply"]
    assert (answer["outcome"], state["route"], state["approach"]["distance_m"]) == (
        "not_mapped",
        None,
        metres,
    )
    assert all(piece in reply for piece in (said, "暂未纳入室内导航", "021-5550-0100", state["map_url"]))
    page = Page.at(client, state["map_url"])
    assert f"步行约 {metres} 米" in page.texts("length")[0]
    assert page.texts("unmapped")[0] in reply and page.all("desk") and page.all("route")


@pytest.mark.parametrize(("turns", "said"), NO_WALKS)
def test_with_no_walk_between_doors_the_floors_are_given_and_no_time(talk, client, turns, said):
    answer = talk(turns)
    assert (answer["outcome"], answer["state"]["approach"]) == ("not_mapped", None)
    page = Page.at(client, answer["state"]["map_url"])
    for text in (answer["reply"], page.source):
        assert said in text and "021-5550-0100" in text and "分钟" not in text


def test_an_unmapped_start_is_not_blamed_on_a_mapped_goal(whole_demo, chat):
    assert "302 在 3F，起点暂未纳入室内导航" in chat().say("从A楼418到A楼302")["reply"]


def test_within_one_building_the_map_still_shows_that_building(talk, client):
    page = Page.at(client, talk("从5102到5502")["state"]["map_url"])
    assert page.captions == ["室外（终点所在）"] and page.all("canvas") and not page.all("route")


def test_a_start_in_a_building_off_the_map_is_asked_for_again(talk):
    answer = talk("从6101到4201")
    assert (answer["outcome"], answer["state"]["approach"]) == ("not_mapped", None)
    assert "换一个附近的起点" in answer["reply"]
    assert TO_4201 in talk("从6101到4201/图书馆")["reply"]


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        ("从图书馆到6101", "从图书馆到西郊楼附近的路上约 510 米、8 分钟。6101 在 1F，楼内"),
        ("6101在哪/图书馆", "到西郊楼附近的路上约 510 米"),
        ("从图书馆到西郊楼", "到西郊楼附近的路上约 510 米、8 分钟。楼内"),
        ("从6101到图书馆", "从西郊楼附近的路上到图书馆约 510 米"),
    ],
)
def test_a_building_that_no_path_leads_up_to_is_walked_to_as_far_as_the_road(
    talk, load_tables, client, turns, said
):
    load_tables(
        spaces='building,type,outline\n西郊楼,building,"POLYGON ((490 -45, 510 -45, 510 -60, 490 -45))"'
    )
    answer = talk(turns)
    assert (answer["outcome"], answer["state"]["approach"]["distance_m"]) == ("not_mapped", 510)
    assert said in answer["reply"] and "门口" not in answer["reply"]
    page = Page.at(client, answer["state"]["map_url"])
    assert "西郊楼附近的路上" in page.texts("length")[0] and "510 米" in page.texts("length")[0]
    assert "路边到楼门的一段地图上也没有" in page.texts("unmapped")[0]


def test_no_walk_is_given_to_a_road_that_is_far_from_the_building(talk, load_tables):
    load_tables(
        spaces='building,type,outline\n西郊楼,building,"POLYGON ((490 -95, 510 -95, 510 -99, 490 -95))"'
    )
    assert talk("从图书馆到6101")["state"]["approach"] is None


def test_a_closed_way_to_the_door_is_explained_and_not_timed(talk, load_tables, client):
    load_tables(closures="from_poi,to_poi,reason\ns100,s400,铺路")
    answer = talk("从图书馆到4201")
    assert (answer["outcome"], answer["state"]["approach"]["unreachable_reason"]) == (
        "not_mapped",
        "restricted",
    )
    for text in (answer["reply"], Page.at(client, answer["state"]["map_url"]).source):
        assert "铺路" in text and "4201 在第四教学楼 2F" in text and "分钟" not in text


@pytest.mark.parametrize("turns", ["从图书馆到实验楼", "阅览室在哪", "去9999", "服务台电话多少", "去配电间"])
def test_approach_is_null_under_every_other_outcome(talk, turns):
    assert talk(turns)["state"]["approach"] is None


def test_a_mapped_building_is_entered_by_the_same_door_in_chat_and_on_the_map(talk, client):
    state = talk("从实验楼到第四教学楼")["state"]
    page = Page.at(client, state["map_url"])
    assert (state["route"]["distance_m"], page.heading) == (320, "实验楼 → 第四教学楼 东门")
    assert page.follow("换起点").search("阅览室").heading == "阅览室 → 第四教学楼 西门"


def test_the_map_finds_an_unmapped_room_by_search_and_plans_again_as_things_change(day_one, client, context):
    page = Page.at(client, map_url(context("student"))).search("4201")
    assert page.heading.startswith("去 第四教学楼 4201") and "2F" in page.texts("unmapped")[0]
    page = page.search("图书馆")
    assert "到第四教学楼门口步行约 420 米" in page.texts("length")[0]
    assert "520 米" in page.follow("无障碍").texts("length")[0]
    assert "从第四教学楼门口起步行约 420 米" in page.follow("返程").texts("length")[0]
    assert "320 米" in page.follow("换起点").search("5102").texts("length")[0]
    assert "4201" not in page.follow("换终点").source.partition("<h1>")[2].partition("</h1>")[0]


def test_a_start_on_a_path_is_walked_to_the_nearer_door(day_one, client, context):
    url = map_url(context(), to_space="4305")
    assert "步行约 210 米" in Page.at(client, f"{url}&tap=700,1").texts("length")[0]
    assert "步行约 110 米" in Page.at(client, f"{url}&tap=300,1").texts("length")[0]


@pytest.mark.parametrize("turns", ["4201在哪", "从图书馆到4201", "从4305到4201"])
def test_an_unmapped_room_is_marked_where_it_has_an_outline(talk, client, turns):
    page = Page.at(client, talk(turns)["state"]["map_url"])
    assert "4201" in page.texts("callout") and 'class="space end"' in page.source
    redrawn = Page.at(client, f"/map{page.all('canvas')[-1].get('data-link')}&view=410,15,4,360,300")
    assert "4201" in redrawn.texts("callout")


def test_so_it_is_on_the_plan_that_resolve_links_to(day_one, api, client):
    url = api().get("/api/v1/spaces/resolve", {"query": "4201"}).json()["floor_map_url"]
    assert "4201" in Page.at(client, url).texts("callout")


def test_a_link_tells_nothing_of_a_hidden_room(day_one, client, context):
    urls = (map_url(context("student"), from_poi="s0", to_space=room) for room in ("4399", "none"))
    hidden, unknown = (Page.at(client, url).source for url in urls)
    assert hidden == unknown


def test_rest_gives_the_walk_and_the_link_that_chat_gives(day_one, api):
    student = api("student")
    room = student.get("/api/v1/spaces/resolve", {"query": "4201"}).json()
    ends = {"from_poi_id": "reading", "to_poi_id": room["approach_poi_id"]}
    assert student.get(PLAN, ends).json()["reachable"]
    route = student.get(PLAN, {**ends, "to_space_id": "4201", "accessible": True}).json()
    answer = student.post("/api/v1/chat", {"message": "坐轮椅从阅览室到4201"}).json()
    assert route == answer["state"]["approach"]
    assert route["service_desk"]["phone"] == "021-5550-0100"


def test_rest_times_nothing_within_a_building_and_refuses_a_hidden_space(day_one, api):
    ends = {"from_poi_id": "west-door", "to_poi_id": "west-door", "from_space_id": "4201"}
    route = api().get(PLAN, {**ends, "to_space_id": "4305"}).json()
    assert (route["unreachable_reason"], route["walk_minutes"]) == ("map_data_missing", None)
    hidden, unknown = (api().get(PLAN, {**ends, "to_space_id": room}) for room in ("4399", "none"))
    assert (hidden.status_code, hidden.json()) == (400, unknown.json())
