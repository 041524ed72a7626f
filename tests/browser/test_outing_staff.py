"""What venue staff do in the admin reaches the user who is planning on a phone."""

from playwright.sync_api import expect

from assistant.skills.outing.models import Booking, Venue
from tests.browser.test_chat import PHONE, ask
from tests.browser.test_policy import sign_in


def test_staff_set_a_queue_fill_a_venue_and_cancel(page, whole_demo, server, api, staff, look):
    staff("场所管理员", name="keeper")
    desk = page.context.browser.new_page(base_url=server, locale="zh-CN")
    sign_in(desk, "keeper")
    page.set_viewport_size(PHONE)
    page.goto(api().post("/api/v1/sign-in-codes").json()["url"])

    desk.goto("/admin/outing/venue/?q=禾苗")
    desk.locator("[name=form-0-queue_minutes]").fill("40")
    desk.get_by_role("button", name="保存").click()
    expect(desk.locator(".messagelist")).to_be_visible()
    assert Venue.objects.get(venue_id="demo-sprout").queue_minutes == 40

    wish = "下周六晚上两个人吃饭，想吃寿司，我对芒果过敏，从东门出发"
    expect(ask(page, wish).locator(".card")).to_contain_text("小浪寿司")
    expect(page.locator("blockquote", has_text="没法核实")).to_be_in_viewport(ratio=1)
    look("outing-caution")
    ask(page, "就这个")
    desk.goto(f"/admin/outing/venue/{Venue.objects.get(venue_id='demo-sushi').pk}/change/")
    desk.locator("[name=capacity]").fill("0")
    desk.locator("[name=_save]").click()
    expect(desk.locator(".messagelist")).to_be_visible()
    expect(ask(page, "一键执行")).to_contain_text("没有空桌了")
    look("outing-replaced")

    desk.goto(f"/admin/outing/booking/{Booking.objects.get().pk}/change/")
    desk.get_by_role("link", name="取消这条预订").click()
    desk.get_by_label("取消原因").fill("厨房停电")
    desk.get_by_role("button", name="取消这些预订").click()
    expect(desk.locator(".messagelist")).to_contain_text("已取消 1 条")
    expect(ask(page, "我订了什么")).to_contain_text("厨房停电")
    look("outing-called-off")
