"""From the wish to the booked plan, by the chat page's buttons."""

import pytest
from playwright.sync_api import expect

from assistant.skills.outing.models import Booking
from tests.browser.test_chat import PHONE, ask, latest_reply, tap


@pytest.mark.parametrize(("device", "size"), [("phone", PHONE), ("desktop", {"width": 1280, "height": 800})])
def test_a_wish_becomes_a_booked_plan(page, whole_demo, api, look, device, size):
    page.set_viewport_size(size)
    page.goto(api().post("/api/v1/sign-in-codes").json()["url"])

    def press(name):
        tap(page, name)
        return latest_reply(page, name)

    expect(ask(page, "下周六下午两大一小玩半天，孩子 5 岁，老婆在减肥")).to_contain_text("从哪里出发")
    expect(ask(page, "西门").locator(".card")).to_contain_text("亲子手作")
    look(f"outing-card-{device}")
    details = press("看详情")
    details.locator(".options").scroll_into_view_if_needed()
    look(f"outing-details-{device}")
    details.locator(".options button").first.click()
    expect(latest_reply(page, "第 1 个").locator(".card")).not_to_contain_text("亲子手作")
    expect(press("换一个").locator(".card")).to_contain_text("亲子手作")

    dinner = press("就这个")
    expect(dinner.locator("blockquote")).to_contain_text("青叶轻食")
    expect(dinner.locator(".timeline li")).to_have_count(1)
    look(f"outing-dinner-{device}")
    press("就这个")
    expect(press("就这个").locator(".timeline li")).to_have_count(3)
    look(f"outing-plan-{device}")

    done = press("一键执行")
    expect(done.get_by_role("link", name="在地图中打开")).to_have_count(3)
    for booking in Booking.objects.all():
        expect(done).to_contain_text(booking.pk)
    assert Booking.objects.count() == 3
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    look(f"outing-booked-{device}")

    whole = press("取消这次出游")
    expect(whole.get_by_role("listitem")).to_have_count(3)
    look(f"outing-cancel-{device}")
    expect(press("只取消禾苗小厨").get_by_role("listitem")).to_have_count(1)
    expect(press("确认取消")).to_contain_text("已取消")
    assert Booking.objects.filter(cancelled_at=None).count() == 2
