import pytest

from assistant.skills.travel.models import Booking, Order
from assistant.skills.travel.records import orders
from assistant.skills.travel.records.staff_groups import APPROVER, TRAVEL_CLERK
from tests.assistant.skills.travel.conftest import teacher, trip

pytestmark = pytest.mark.usefixtures("travel_skill")

ORDERS, APPROVALS = "/api/v1/travel-orders", "/api/v1/travel-approvals"
ROOM = {"kind": "HOTEL", "reference": "H1", "description": "两晚", "amount": "760.00"}


def decide(client, approval, decision="approve", **more):
    return client.post(f"{APPROVALS}/{approval.pk}/decision", {"decision": decision, **more})


def test_the_list_is_the_callers_own_a_page_at_a_time(api, make_order, django_assert_max_num_queries):
    first, second, client = make_order(status="APPROVED"), make_order("广州"), api()
    make_order(user="colleague")
    page = client.get(ORDERS, {"limit": 1}).json()
    assert [each["order_id"] for each in page["results"]] == [second.pk]
    last = client.get(page["next"]).json()
    assert last["next"] is None
    assert (
        last["results"][0].items()
        >= {
            "order_id": first.pk,
            "status": "APPROVED",
            "departure_city": "上海",
            "destination": "北京",
            "departure_date": "2030-03-11",
            "return_date": "2030-03-13",
            "purpose": "参加学术会议",
        }.items()
    )
    with django_assert_max_num_queries(4):
        assert len(client.get(ORDERS).json()["results"]) == 2
    assert client.get(ORDERS, {"status": "SUBMITTED", "city": "北京"}).json()["results"] == []


def test_an_order_is_missing_for_everyone_else(api, make_order):
    order = make_order()
    assert api().get(f"{ORDERS}/{order.pk}").json()["history"][0]["action"] == "SUBMIT"
    for client in (api(user="colleague"), api("student"), api(is_service=True)):
        assert client.get(f"{ORDERS}/{order.pk}").status_code == 404
        assert client.get(ORDERS).json() == {"results": [], "next": None}


def test_only_the_named_approver_decides(api, staff, make_profile, make_order):
    make_profile(approver="dean")
    staff(APPROVER.name, name="head")
    approval, dean = make_order().approval, api(user="dean")
    for other in (
        api(user="colleague"),
        api(user="head"),
        api("student", "dean"),
        api(user="dean", is_service=True),
    ):
        assert other.get(APPROVALS).json()["results"] == []
        assert decide(other, approval).status_code == 404
    assert decide(api(), approval).status_code == 403
    assert dean.get(APPROVALS, {"status": "PENDING"}).json()["results"][0]["applicant"] == "tester"
    assert "comment" in decide(dean, approval, "reject").json()["error"]["fields"]
    for _ in range(2):
        assert decide(dean, approval, "reject", comment="经费不足").json()["status"] == "REJECTED"
    assert decide(dean, approval).status_code == 409
    assert api().get(ORDERS).json()["results"][0]["approval"]["comment"] == "经费不足"


def test_an_order_without_an_approver_waits_for_any_approving_account(api, staff, make_order):
    approval = make_order().approval
    staff(APPROVER.name, name="head")
    assert decide(api(user="colleague"), approval).status_code == 404
    assert decide(api(user="head"), approval).json()["decided_by"] == "head"
    assert Order.objects.get().status == "APPROVED"


def test_an_approval_of_an_earlier_version_approves_nothing(api, make_profile, make_order):
    make_profile(approver="dean")
    order = make_order()
    shown = order.approval
    orders.modify(teacher(), order.pk, order.version, trip("三亚"))
    assert decide(api(user="dean"), shown).status_code == 409
    assert Order.objects.get().status == "SUBMITTED"


def test_travel_staff_enter_bookings_for_others_approved_orders(api, staff, make_order):
    path, pending = f"{ORDERS}/{make_order(status='APPROVED').pk}/bookings", make_order("广州")
    for name in ("agency", "tester"):
        staff(TRAVEL_CLERK.name, name=name)
    agency = api(user="agency", is_service=True)
    assert [api(user=name).post(path, ROOM).status_code for name in ("tester", "colleague")] == [403, 403]
    assert agency.post(f"{ORDERS}/{pending.pk}/bookings", ROOM).status_code == 409
    assert [agency.post(path, ROOM).status_code for _ in range(2)] == [201, 200]
    assert [agency.post(path, ROOM | {"amount": each}).status_code for each in (-1, 1)] == [400, 400]
    assert str(Booking.objects.get().amount) == "760.00"
