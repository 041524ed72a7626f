"""The map page on a phone, on the demo campus."""

import re

import pytest
from playwright.sync_api import expect

from navigation.importers.geometry.projection import Position
from navigation.models import Poi
from navigation.origin import set_campus_origin
from spaces.links import map_url, sign_url

PHONE = {"width": 375, "height": 720}
COUNT_ASKING = """
window.asked = 0;
for (const name of ["getCurrentPosition", "watchPosition"]) {
  const real = Geolocation.prototype[name];
  Geolocation.prototype[name] = function (...given) { window.asked++; return real.apply(this, given); };
}
"""


@pytest.fixture
def phone(page, demo_campus):
    page.set_viewport_size(PHONE)
    return page


def degrees_of(poi_id):
    set_campus_origin(Position(31, 121))
    poi = Poi.objects.get(poi_id=poi_id)
    return {"latitude": 31 + poi.y / 110_870, "longitude": 121 + poi.x / 95_505}


def spot_of(page, poi_id):
    """Where a POI is on the screen, in the picture as the server drew it."""
    poi, svg = Poi.objects.get(poi_id=poi_id), page.locator(".picture svg")
    svg.scroll_into_view_if_needed()
    x, y, scale = (float(svg.get_attribute(f"data-{name}")) for name in ("x", "y", "scale"))
    box = svg.bounding_box()
    scale *= box["width"] / float(svg.get_attribute("width"))
    return (
        box["x"] + box["width"] / 2 + (poi.x - x) * scale,
        box["y"] + box["height"] / 2 - (poi.y - y) * scale,
    )


def test_a_chat_reply_leads_to_a_route_drawn_on_two_floors(phone, api, look):
    phone.goto(api().post("/api/v1/sign-in-codes").json()["url"])
    phone.get_by_label("消息").fill("从 B2 停车场到 302 怎么走")
    phone.get_by_label("消息").press("Enter")
    phone.get_by_role("link", name="在地图中打开").click()
    expect(phone.locator(".caption h2")).to_have_text(["A 楼 B2", "A 楼 3F"])
    for floor in ("#leg-0", "#leg-1"):
        expect(phone.locator(f"{floor} path.route")).to_be_visible()
    expect(phone.locator("#leg-0 .callout.change")).to_have_text("乘电梯到 3F")
    look("map-route")

    upstairs = phone.locator("#leg-1 svg")
    scale = float(upstairs.get_attribute("data-scale"))
    phone.locator("#leg-1").get_by_label("放大").click()
    expect(phone.locator(f"#leg-1 svg[data-scale^='{int(scale * 2)}.'] path.route")).to_be_visible()


def test_places_are_suggested_as_one_types(phone, context, look):
    phone.goto(map_url(context("student")))
    look("map-categories")
    expect(phone.locator(".categories a", has_text="食堂")).to_be_in_viewport(ratio=1)
    phone.goto(map_url(context("student"), from_poi="a-302"))
    box, offered = phone.get_by_role("searchbox"), phone.locator(".found a")
    box.press_sequentially("tsg")
    expect(offered.first).to_have_text("图书馆")
    look("map-suggestions")
    box.fill("")
    expect(offered).to_have_count(0)
    box.fill("sanjiao201")
    expect(offered.first).to_contain_text("B 楼 201")
    box.press("ArrowDown")
    phone.keyboard.press("Enter")
    expect(phone.locator("h1")).to_contain_text("B 楼 201")


def test_a_printed_sign_starts_a_visitors_route(phone, staff, settings, server, look):
    settings.MAP_OPEN_TO_VISITORS = True
    session = staff().cookies[settings.SESSION_COOKIE_NAME]
    phone.context.add_cookies([{"name": session.key, "value": session.value, "url": server}])
    phone.set_viewport_size({"width": 1366, "height": 850})
    phone.goto("/admin/navigation/poi/?q=gate")
    phone.locator("#action-toggle").check()
    phone.locator("select[name=action]").select_option("print_signs")
    phone.locator("button[name=index]").click()
    expect(phone.locator(".sign", has_text="south-gate").locator("svg")).to_be_visible()
    look("map-signs")
    assert len(re.findall(rb"/Type /Page\b", phone.pdf(prefer_css_page_size=True))) == (
        phone.locator(".sheet").count()
    )

    phone.context.clear_cookies()
    phone.set_viewport_size(PHONE)
    phone.goto(sign_url("south-gate"))
    expect(phone.locator("h1")).to_have_text("从 南门 出发")
    look("map-scanned")
    phone.get_by_label("要去哪里？").fill("A 楼 302")
    phone.get_by_role("button", name="查找").click()
    expect(phone.locator("h1")).to_have_text("南门 → A 楼 302")
    expect(phone.locator(".caption h2")).to_have_text(["室外", "A 楼 1F", "A 楼 3F"])


def test_a_tap_on_another_floor_sets_the_start_and_a_drag_does_not(phone, context, look):
    phone.goto(map_url(context(), to_poi="a-302", locate=True))
    phone.get_by_role("link", name="5F", exact=True).click()
    expect(phone.locator(".caption h2")).to_have_text("A 楼 5F")
    svg = phone.locator(".picture svg")
    before, (x, y) = svg.get_attribute("data-x"), spot_of(phone, "a-501")
    phone.mouse.move(x, y)
    phone.mouse.down()
    phone.mouse.move(x + 40, y + 10, steps=4)
    phone.mouse.up()
    expect(svg).not_to_have_attribute("data-x", before)
    assert spot_of(phone, "a-501") == pytest.approx((x + 40, y + 10), abs=1)
    look("map-tap")

    phone.mouse.click(*spot_of(phone, "a-5f-lift2"))
    phone.wait_for_url(re.compile("from=a-5f-lift2"))
    expect(phone.locator(".caption h2")).to_have_text(["A 楼 5F", "A 楼 3F"])


def test_two_fingers_zoom(phone, context):
    phone.goto(map_url(context()))
    svg, touch = phone.locator(".picture svg"), phone.context.new_cdp_session(phone)
    before, box = svg.get_attribute("data-scale"), svg.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, apart in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)):
        fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(svg).not_to_have_attribute("data-scale", before)
    assert float(svg.get_attribute("data-scale")) == pytest.approx(3 * float(before), rel=0.05)


def test_the_position_is_asked_for_only_at_the_press_and_stays_out_of_addresses(phone, context, look):
    addresses = []
    phone.on("request", lambda sent: addresses.append(sent.url))
    phone.add_init_script(COUNT_ASKING)
    gate = degrees_of("south-gate")
    phone.context.grant_permissions([])
    phone.goto(map_url(context(), to_poi="a-302", locate=True), wait_until="networkidle")
    assert phone.evaluate("asked") == 0
    button = phone.get_by_role("button", name="用我的位置")
    button.click()
    expect(phone.get_by_role("alert")).to_contain_text("没有获得定位权限")
    assert phone.evaluate("asked") == 1

    phone.context.grant_permissions(["geolocation"])
    phone.context.set_geolocation({"latitude": 39.9, "longitude": 116.4})
    button.click()
    expect(phone.get_by_role("alert")).to_contain_text("离校园较远")
    look("map-far")

    phone.context.set_geolocation(gate)
    button.click()
    expect(phone.locator("h1")).to_have_text("南门 → A 楼 302")
    look("map-located")
    assert not [address for address in addresses if re.search("[?&](lat|lng)=", address)]


def test_the_position_is_drawn_and_stays_through_a_zoom_and_a_reload(phone, context, look):
    gate = degrees_of("south-gate")
    phone.goto(
        f"{map_url(context(), to_poi='a-302')}&lat={gate['latitude'] - 0.0005}&lng={gate['longitude']}"
    )
    svg, dot = phone.locator("#leg-0 .picture svg"), phone.locator('#leg-0 use[href="#here"]')
    frame, here = svg.bounding_box(), dot.bounding_box()
    start = phone.locator('#leg-0 use[href="#start"]').bounding_box()
    assert start["y"] < here["y"] < frame["y"] + frame["height"]
    look("map-position")
    before = svg.get_attribute("data-scale")
    phone.locator("#leg-0").get_by_label("缩小").click()
    expect(svg).not_to_have_attribute("data-scale", before)
    expect(dot).to_be_visible()
    phone.reload()
    expect(dot).to_be_visible()
    assert "here=" not in phone.url


def test_a_mini_program_hands_over_its_position_after_the_hash(phone, context):
    gate = degrees_of("south-gate")
    phone.goto(f"{map_url(context(), to_poi='a-302')}#lat={gate['latitude']}&lng={gate['longitude']}")
    expect(phone.locator("h1")).to_have_text("南门 → A 楼 302")
    assert "#" not in phone.url


def test_a_map_without_an_origin_says_so_and_asks_for_no_permission(phone, context):
    phone.add_init_script(COUNT_ASKING)
    phone.goto(map_url(context(), to_poi="a-302", locate=True))
    phone.get_by_role("button", name="用我的位置").click()
    expect(phone.get_by_role("alert")).to_contain_text("还没有设置经纬度")
    assert phone.evaluate("asked") == 0
