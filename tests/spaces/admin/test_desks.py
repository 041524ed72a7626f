import pytest

from spaces.access.staff import DESK_KEEPER
from spaces.models import ChangeSet, Desk
from tests.spaces.admin.pages import send, url

LIST = "/admin/spaces/desk/"


@pytest.fixture
def desks(load_tables):
    load_tables(spaces="building,room_number\nA 楼,101", desks="building,name,phone\nA 楼,A,1\n,B,2")


def phones():
    return list(Desk.objects.order_by("name").values_list("phone", flat=True))


def test_a_phone_is_changed_in_the_list(desks, staff):
    send(staff(DESK_KEEPER), LIST, **{"form-0-phone": "110", "_save": ""})
    assert phones() == ["110", "2"]
    assert ChangeSet.objects.latest("pk").summary == "修改服务台“A”：电话"


def test_a_row_that_somebody_else_changed_is_refused(desks, staff):
    clerk = staff()
    page = clerk.get(LIST)
    send(staff(name="小李"), url(Desk.objects.get(name="A")), phone="777")
    page = send(clerk, page, **{"form-0-phone": "110", "_save": ""})
    assert "小李" in page.text and "电话由“1”改为“777”" in page.text and 'value="110"' in page.text
    assert phones() == ["777", "2"]


def test_a_row_left_alone_does_not_undo_somebody_elses_change(desks, staff):
    clerk = staff()
    page = clerk.get(LIST)
    send(staff(), url(Desk.objects.get(name="A")), phone="777")
    send(clerk, page, **{"form-1-phone": "110", "_save": ""})
    assert phones() == ["777", "110"]


def test_a_row_that_was_deleted_meanwhile_is_refused(desks, staff):
    clerk = staff()
    page = clerk.get(LIST)
    Desk.objects.get(name="A").delete()
    assert "已被删除" in send(clerk, page, **{"form-0-phone": "110", "_save": ""}).text
    assert phones() == ["2"]
