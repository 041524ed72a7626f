"""A campus with streets and a room list, and no indoor map, on a phone."""

from playwright.sync_api import expect

from spaces.links import map_url
from tests.navigation.day_one import DESKS, PATHS, POIS, SPACES


def test_a_room_found_by_search_gets_the_walk_to_its_door_and_its_floor(page, load_tables, context):
    load_tables(spaces=SPACES, pois=POIS, paths=PATHS, desks=DESKS)
    page.set_viewport_size({"width": 375, "height": 720})
    page.goto(map_url(context("student")))
    for words in ("4201", "图书馆"):
        page.get_by_role("searchbox").fill(words)
        page.get_by_role("button", name="查找").click()

    expect(page.get_by_text("到第四教学楼门口步行约 420 米")).to_be_in_viewport()
    expect(page.get_by_text("4201 在 2F，楼内暂未纳入室内导航")).to_be_in_viewport()
    expect(page.locator(".callout", has_text="4201")).to_be_visible()
    page.get_by_role("switch").click()
    expect(page.get_by_text("到第四教学楼门口步行约 520 米")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_start_given_in_the_next_turn_leads_to_the_same_walk_on_the_map(page, load_tables, api):
    load_tables(spaces=SPACES, pois=POIS, paths=PATHS, desks=DESKS)
    page.set_viewport_size({"width": 375, "height": 720})
    page.goto(api("student").post("/api/v1/sign-in-codes").json()["url"])
    for text, said in (("坐轮椅去4201", "4201 在第四教学楼 2F"), ("图书馆", "走无障碍路线约 520 米")):
        page.get_by_label("消息").fill(text)
        page.get_by_label("消息").press("Enter")
        expect(page.locator(".reply").last).to_contain_text(said)

    page.goto(page.get_by_role("link", name="在地图中打开").last.get_attribute("href"))
    expect(page.get_by_text("到第四教学楼门口步行约 520 米")).to_be_in_viewport()
    expect(page.get_by_role("switch")).to_be_checked()
