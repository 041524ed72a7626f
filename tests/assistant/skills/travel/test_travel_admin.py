import pytest
from django.contrib.auth.models import Group, Permission, User
from django.contrib.contenttypes.models import ContentType
from django.core.management.sql import emit_post_migrate_signal

from assistant.skills.travel.models import Booking, CityTime, Order
from assistant.skills.travel.records import bookings, orders
from assistant.skills.travel.records.staff_groups import APPROVER, TRAVEL_CLERK
from tests.assistant.skills.travel.conftest import teacher
from tests.spaces.admin.pages import confirm, send


def page_of(record):
    return f"/admin/travel/{record._meta.model_name}/{record.pk}/change/"


def test_an_approver_sees_and_decides_only_what_is_theirs(staff, make_profile, make_order):
    make_profile(approver="dean"), make_profile("colleague", approver="head")
    mine, theirs, anyones = (make_order(user=user).approval for user in ("tester", "colleague", "newcomer"))
    dean = staff(APPROVER.name, name="dean")
    for path in ("/admin/", "/admin/travel/approval/"):
        assert [each.pk in dean.get(path).text for each in (mine, theirs, anyones)] == [True, False, True]
    assert dean.get(page_of(mine.order)).status_code == 403
    dean.post(page_of(theirs), {"button": "approve"})
    assert "请写明原因" in dean.post(page_of(mine), {"button": "reject"}).text
    dean.post(page_of(mine), {"button": "reject", "comment": "<b>经费不足</b>"})
    assert dict(Order.objects.exclude(status="SUBMITTED").values_list("user", "status")) == {
        "tester": "REJECTED"
    }
    assert "&lt;b&gt;经费不足" in dean.get(page_of(mine)).text


def test_a_superuser_cannot_decide_or_reassign_their_own(staff, make_order):
    approval, me = make_order().approval, staff(name="tester")
    User.objects.update(is_superuser=True)
    assert "不能审批自己的" in me.post(page_of(approval), {"button": "approve"}).text
    assert "不能为自己的" in me.post(page_of(approval), {"button": "reassign"}).text
    assert Order.objects.get().status == "SUBMITTED"


def test_a_page_left_open_does_not_approve_a_cancelled_order(staff, make_order):
    order = make_order()
    orders.cancel(teacher(), order.pk, order.version)
    assert "已撤回，不能再处理" in staff().post(page_of(order.approval), {"button": "approve"}).text
    assert Order.objects.get().status == "CANCELLED"


@pytest.mark.parametrize("after_back", [False, True])
def test_a_reassignment_does_not_undo_a_colleagues_unseen(staff, make_order, after_back):
    approval, clerk = make_order().approval, staff(TRAVEL_CLERK.name)
    staff(APPROVER.name, name="dean"), staff(APPROVER.name, name="head")
    send(clerk, page_of(approval), button="reassign", approver="dean")
    opened = clerk.get(page_of(approval))
    send(staff(TRAVEL_CLERK.name), page_of(approval), button="reassign", approver="head")

    page = send(clerk, page_of(approval) if after_back else opened, button="reassign", approver="dean")
    approval.refresh_from_db()
    assert approval.approver == "head" and "审批人：head" in page.text

    confirm(clerk, page, button="reassign")
    approval.refresh_from_db()
    assert approval.approver == "dean"


def test_travel_staff_reassign_but_do_not_decide(staff, make_profile, make_order):
    make_profile(approver="retired")
    order, clerk = make_order(), staff(TRAVEL_CLERK.name, name="clerk")
    staff(APPROVER.name, name="head")
    clerk.post(page_of(order.approval), {"button": "approve"})
    for approver in ("head", "tester", "nobody", "clerk"):
        clerk.post(page_of(order.approval), {"button": "reassign", "approver": approver})
    assert (order.approval.status, order.approval.approver) == ("PENDING", "head")


def test_bookings_are_entered_for_approved_orders_and_settled_by_hand(staff, make_order):
    approved, pending, clerk = make_order(status="APPROVED"), make_order("广州"), staff(TRAVEL_CLERK.name)
    ticket, path = {"kind": "TRAIN", "reference": "E1", "description": "G2"}, "/admin/travel/booking/add/"
    assert "审批通过的才能登记预订" in clerk.post(path, ticket | {"order": pending.pk}).text
    assert staff(APPROVER.name).post(path, ticket | {"order": approved.pk}).status_code == 403
    clerk.post(path, ticket | {"order": approved.pk})
    booking = Booking.objects.get(order=approved)
    bookings.cancel_bookings(teacher(), [booking.pk])
    assert "有 1 条预订需要退订" in clerk.get("/admin/").text
    assert "人工退票" in clerk.get("/admin/travel/booking/?unsettled=1").text
    clerk.post(page_of(booking), {"button": "by_hand"})
    assert Booking.objects.get().is_cancelled


def test_a_pair_of_cities_has_one_time_however_it_is_written(staff):
    clerk = staff(TRAVEL_CLERK.name)
    for one, other in (("北京市", "上海"), ("北京", "上海市"), ("上海", "北京"), ("北京", "北京市")):
        clerk.post("/admin/travel/citytime/add/", {"from_city": one, "to_city": other, "minutes": 300})
    assert [str(time) for time in CityTime.objects.all()] == ["北京—上海"]


@pytest.mark.django_db
def test_a_group_gets_nothing_of_another_apps_model_of_the_same_name():
    for label in ("aaa", "zzz"):
        kind = ContentType.objects.create(app_label=label, model="booking")
        Permission.objects.create(content_type=kind, codename="view_booking")
    emit_post_migrate_signal(0, False, "default")

    def apps_of(name):
        granted = Group.objects.get(name=name).permissions.filter(codename="view_booking")
        return set(granted.values_list("content_type__app_label", flat=True))

    assert apps_of(TRAVEL_CLERK.name) == {"travel"}
    assert apps_of("管理员") >= {"aaa", "travel", "zzz"}
