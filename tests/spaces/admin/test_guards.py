"""No lost update and no twin, for a client that runs no script. tests/browser has the same with one."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, User
from django.utils import timezone

from spaces.access.staff import DESK_KEEPER
from spaces.admin.guards import double_submits
from spaces.details.phones import is_like_a_phone
from spaces.models import ChangeSet, Desk, Space, Submission
from tests.spaces.admin.pages import act, confirm, send, space, url

pytestmark = pytest.mark.usefixtures("example_campus")


def aliases():
    return space("A 楼 302").aliases


def test_text_restored_by_back_does_not_drop_a_colleagues_alias(staff):
    clerk, colleague, address = staff(), staff(name="小李"), url(space("A 楼 302"))
    send(clerk, address, aliases="甲")
    send(colleague, address, aliases="甲\n乙")

    page = send(clerk, address, aliases="甲\n丙")

    assert aliases() == ["甲", "乙"] and "小李" in page.text and "丙" in page.text
    send(clerk, page)
    assert aliases() == ["甲", "乙"]
    send(clerk, page, aliases="甲\n乙\n丙")
    assert aliases() == ["甲", "乙", "丙"]


@pytest.mark.parametrize("in_the_list", [False, True])
def test_a_phone_restored_by_back_is_saved_only_once_confirmed(staff, in_the_list):
    clerk, desk = staff(), Desk.objects.order_by("name", "pk").first()
    address = url(Desk, "changelist") if in_the_list else url(desk)
    typed = {"form-0-phone" if in_the_list else "phone": "5550-0001", "_save": "1"}
    send(clerk, address, **typed)
    send(staff(), url(desk), phone="5550-0002")

    page = send(clerk, address, **typed)
    desk.refresh_from_db()
    assert desk.phone == "5550-0002"

    confirm(clerk, page, _save="1")
    desk.refresh_from_db()
    assert desk.phone == "5550-0001"


def test_a_page_known_to_be_fresh_and_a_post_without_a_mark_are_not_questioned(staff):
    clerk, colleague, address = staff(), staff(), url(space("A 楼 302"))
    for more in ({"page_visit": "fresh"}, {"_seen": []}):
        send(clerk, address, aliases="甲")
        send(colleague, address, aliases="甲\n乙", page_visit="fresh")
        send(clerk, address, aliases="甲", **more)
        assert aliases() == ["甲"]


def test_bulk_edits_and_deletions_do_not_overwrite_what_came_after_their_page(staff):
    clerk, desk = staff(), Desk.objects.first()
    bulk, deletion = act(clerk, "bulk_edit", [desk]), clerk.get(url(desk, "delete"))
    send(staff(name="小李"), url(desk), phone="5550-0002")

    assert "小李" in send(clerk, bulk, phone="5550-0001").text
    assert "小李" in send(clerk, deletion).text
    send(clerk, bulk, location="东门")

    desk.refresh_from_db()
    assert (desk.phone, desk.location) == ("5550-0002", "东门")


@pytest.mark.parametrize("after_back", [False, True])
def test_an_account_keeps_what_a_colleague_gave_it(staff, after_back):
    clerk, account = staff(), staff(DESK_KEEPER).user
    send(clerk, url(account), first_name="王芳")
    opened = clerk.get(url(account))
    send(staff(), url(account), first_name="王方", buildings=space("A 楼").pk)

    page = send(clerk, url(account) if after_back else opened, first_name="王芳")

    account.refresh_from_db()
    assert account.first_name == "王方" and account.kept_buildings.exists() and "王方" in page.text
    confirm(clerk, page)
    account.refresh_from_db()
    assert account.first_name == "王芳"


def new_room():
    return {"parent": space("A 楼 3F").pk, "type": "room", "name": "茶歇区"}


def test_a_form_sent_twice_is_stored_once_and_answered_alike(staff):
    clerk = staff()
    keeper = Group.objects.get(name=DESK_KEEPER).pk
    account = {"username": "wang", "password1": "b8#kTz1-q", "password2": "b8#kTz1-q", "groups": keeper}
    for model, typed in ((Space, new_room()), (Desk, {"name": "夜间值班"}), (User, account)):
        page, before = clerk.get(url(model, "add")), model.objects.count()
        first, second = (send(clerk, page, **typed) for _ in range(2))
        assert model.objects.count() == before + 1
        assert second.redirect_chain == first.redirect_chain != []
        assert list(map(str, second.context["messages"])) == list(map(str, first.context["messages"])) != []


def test_the_second_click_waits_for_the_first(staff, monkeypatch):
    clerk = staff()
    page = clerk.get(url(Space, "add"))
    first = send(clerk, page, **new_room())
    answer = Submission.objects.get().answer
    Submission.objects.update(answer=None)
    monkeypatch.setattr(double_submits.time, "sleep", lambda _: Submission.objects.update(answer=answer))

    assert send(clerk, page, **new_room()).redirect_chain == first.redirect_chain


def test_a_first_click_that_died_does_not_block_the_next(staff):
    clerk = staff()
    page = clerk.get(url(Space, "add"))
    send(clerk, page, **new_room())
    space("茶歇区").delete()
    Submission.objects.update(answer=None, at=timezone.now() - timedelta(minutes=2))

    send(clerk, page, **new_room())
    assert space("茶歇区")


def test_a_namesake_from_another_page_is_questioned(staff):
    clerk = staff()
    send(clerk, url(Space, "add"), **new_room())
    page = send(clerk, url(Space, "add"), **new_room())
    assert "已经有“茶歇区”" in page.text and Space.objects.filter(name="茶歇区").count() == 1
    confirm(clerk, page)
    assert Space.objects.filter(name="茶歇区").count() == 2


@pytest.mark.parametrize("where", ["form", "list", "bulk"])
def test_a_phone_of_letters_is_questioned(staff, where):
    clerk, desk = staff(), Desk.objects.order_by("name", "pk").first()
    pages = {"form": url(desk), "list": url(Desk, "changelist"), "bulk": act(clerk, "bulk_edit", [desk])}
    edits = ChangeSet.objects.count()

    typed = {"form-0-phone": "abc", "_save": "1"} if where == "list" else {"phone": "abc"}
    page = send(clerk, pages[where], **typed)
    assert "不像电话号码" in page.text and ChangeSet.objects.count() == edits

    confirm(clerk, page, **typed)
    send(clerk, url(desk), location="东门")
    desk.refresh_from_db()
    assert (desk.phone, desk.location) == ("abc", "东门")


def test_an_import_warns_of_such_a_phone(load_tables):
    assert "不像电话号码" in str(load_tables(desks="name,phone\n夜间值班,abc").warnings[0])


def test_what_passes_for_a_phone():
    assert all(map(is_like_a_phone, ["021-5550-0110 转 8", "５５５０", "+86 5550 ext8", "110"]))
    assert not any(map(is_like_a_phone, ["abc", "无", "555O-O11O", "abc123", "---", "7", "3 楼", "12"]))
