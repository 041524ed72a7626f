"""An order from the approver's front page to a refunded ticket."""

from playwright.sync_api import expect

from assistant.skills.travel.demo import TEACHER
from assistant.skills.travel.models import Booking, Order
from assistant.skills.travel.records import bookings
from assistant.skills.travel.records.staff_groups import APPROVER, TRAVEL_CLERK
from spaces.context import Context
from tests.browser.test_policy import sign_in


def test_approving_booking_and_refunding(page, whole_demo, look, staff):
    staff(APPROVER.name, name="demo-approver"), staff(TRAVEL_CLERK.name, name="clerk")
    order = Order.objects.get(status="SUBMITTED")
    conflict = "严重冲突：与差旅单 CL000001（上海 → 北京，2030-03-11 至 2030-03-13）时间重叠，且不在同一城市"
    order.approvals.update(confirmed_conflicts=conflict)

    sign_in(page, "demo-approver")
    look("travel-front")
    page.get_by_role("link", name="去审批").click()
    page.get_by_role("button", name="驳回").click()
    expect(page.get_by_text("驳回时请写明原因")).to_be_visible()
    expect(page.get_by_text(conflict)).to_be_visible()
    look("travel-approval")
    page.get_by_label("审批意见").fill("同意")
    page.get_by_role("button", name="通过").click()
    expect(page.get_by_text(f"差旅单 {order} 已通过")).to_be_visible()
    look("travel-approvals")

    page.context.clear_cookies()
    sign_in(page, "clerk")
    page.get_by_role("link", name="差旅单", exact=True).click()
    look("travel-orders")
    page.get_by_role("link", name=order.pk).click()
    page.locator("#content-main").get_by_role("link", name="登记预订").click()
    page.get_by_label("类型").select_option(label="火车票")
    page.get_by_label("平台订单号").fill("E123")
    page.get_by_label("内容").fill("G360 上海虹桥 → 西安北")
    look("travel-new-booking")
    page.get_by_role("button", name="登记").click()
    expect(page.get_by_text("已登记预订")).to_be_visible()
    look("travel-order")

    ticket = Booking.objects.get(order=order)
    bookings.cancel_bookings(Context.of(TEACHER), [ticket.pk])
    page.goto("/admin/")
    page.get_by_role("link", name="去处理").click()
    look("travel-bookings")
    page.get_by_role("link", name=ticket.pk).click()
    look("travel-booking")
    page.get_by_role("button", name="标记为已取消").click()
    expect(page.get_by_text(f"预订 {ticket} 已取消")).to_be_visible()

    for path in ("profile/", "policy/", "citytime/", "citytier/add/", "profile/add/", "policy/add/"):
        assert page.goto(f"/admin/travel/{path}").ok
        look(f"travel-{path.strip('/').replace('/', '-')}")
    assert page.get_by_role("link", name="导入与导出").is_visible()
