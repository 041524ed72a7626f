"""A venue keeper's day, and the demo's street on the map."""

from playwright.sync_api import expect

from assistant.skills.outing.models import CapacityRule, Venue
from assistant.skills.outing.permissions import VENUE_KEEPER
from assistant.skills.outing.records import bookings
from spaces.links import map_url
from tests.assistant.skills.outing.conftest import caller, stop_at
from tests.browser.test_policy import sign_in


def test_queue_capacity_and_cancelling(page, whole_demo, look, staff):
    staff(VENUE_KEEPER.name, name="keeper")
    venue = Venue.objects.get(name="禾苗小厨")
    booking = bookings.book(caller(), "plan", stop_at(venue, "2031-03-08T18:00", 5), 5)

    sign_in(page, "keeper")
    look("venue-front")
    expect(page.get_by_role("link", name="导入与导出")).to_be_visible()
    page.get_by_role("link", name="填写排队时间").click()
    page.get_by_role("row", name="禾苗小厨（虚构）").get_by_role("spinbutton").fill("35")
    page.get_by_role("button", name="保存").click()
    expect(page.locator(".messagelist .success")).to_be_visible()
    assert list(Venue.objects.exclude(queue_set_at=None)) == [venue]
    look("venue-list")

    page.get_by_role("link", name="禾苗小厨（虚构）").click()
    look("venue-form")
    page.locator(".field-rules").get_by_role("link", name="添加").click()
    page.get_by_label("时段").fill("周末 17点-20点")
    page.get_by_label("容量").fill("2")
    look("venue-rule-form")
    page.get_by_role("button", name="保存", exact=True).click()
    expect(page.get_by_role("cell", name="周六、周日 17:00-20:00", exact=True)).to_be_visible()
    assert CapacityRule.objects.get(venue=venue).capacity == 2
    look("venue-rules")

    page.get_by_role("link", name="场所预订", exact=True).click()
    look("venue-bookings")
    page.get_by_role("link", name=booking.pk).click()
    look("venue-booking")
    page.get_by_role("link", name="取消这条预订").click()
    page.get_by_label("取消原因").fill("临时停电")
    look("venue-cancel")
    page.get_by_role("button", name="取消这些预订").click()
    expect(page.get_by_text("已取消 1 条预订")).to_be_visible()

    for model in ("package", "review"):
        assert page.goto(f"/admin/outing/{model}/?venue={venue.pk}").ok
        expect(page.locator("#result_list tbody tr")).to_contain_text(["禾苗小厨"])
        look(f"venue-{model}s")

    page.goto(map_url(caller(now=None), from_poi="clock-tower", to_poi="qinghe-sprout"))
    expect(page.get_by_text("知味街").first).to_be_attached()
    page.wait_for_load_state("networkidle")
    look("venue-map")
