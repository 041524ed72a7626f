"""Pages say how things stand now."""

import pytest
from django.urls import reverse
from django.utils import timezone

from spaces.access.staff import COMMAND_LINE
from spaces.history.revert_status import PARTLY, RESTORED, REVERTED, revert_statuses
from spaces.history.reverting import revert
from spaces.models import ChangeSet, Desk, MissedName, Space
from tests.spaces.admin.pages import send, space, url

pytestmark = pytest.mark.usefixtures("example_campus")


def test_an_edit_is_shown_as_reverted_only_while_it_is(staff, load_tables):
    clerk = staff()
    load_tables(desks="name\n甲台\n乙台")
    edit = ChangeSet.objects.latest("pk")
    assert revert_statuses([edit.pk]) == {}

    undone = revert(edit, COMMAND_LINE)
    page = clerk.get(url(edit))
    assert REVERTED in page.text and "撤销整次修改" not in page.text and "撤销这一条" not in page.text

    revert(undone, COMMAND_LINE)
    assert revert_statuses([edit.pk, undone.pk]) == {edit.pk: RESTORED, undone.pk: REVERTED}
    assert RESTORED in clerk.get(url(ChangeSet, "changelist")).text
    assert "撤销整次修改" in clerk.get(url(edit)).text

    revert(edit.changes.first(), COMMAND_LINE)
    assert revert_statuses([edit.pk]) == {edit.pk: PARTLY}
    revert(edit.changes.last(), COMMAND_LINE)
    assert revert_statuses([edit.pk]) == {edit.pk: REVERTED}


def test_a_revert_says_what_it_did_not_bring_back(staff, load_tables):
    load_tables(desks="name\n甲台\n乙台")
    load_tables(desks="name,phone\n甲台,110\n乙台,110")
    edit = ChangeSet.objects.latest("pk")
    Desk.objects.get(name="甲台").delete()
    assert "1 个对象后来已被删除，这次没有恢复" in send(staff(), url(edit, "revert")).text


def test_findings_are_said_to_be_older_than_a_revert(staff):
    clerk, pages = staff(), [reverse("admin:index"), reverse("admin:navigation_finding_changelist")]
    send(clerk, url(space("A 楼 302")), aliases="甲")
    clerk.post(reverse("admin:navigation_finding_run"))
    assert not any("还是当时的结果" in clerk.get(page).text for page in pages)
    revert(ChangeSet.objects.latest("pk"), COMMAND_LINE)
    assert all("还是当时的结果" in clerk.get(page).text for page in pages)


@pytest.mark.parametrize(
    ("holder", "values", "said"),
    [
        ("A 楼 302", {"audience_id": "private"}, "不开放"),
        ("A 楼 3F", {"audience_id": "private"}, "不开放"),
        ("A 楼 302", {"audience_id": "teacher"}, "只有教师问得到"),
        ("A 楼 3F", {"enabled": False}, "已停用"),
    ],
)
def test_an_alias_of_a_hidden_room_is_not_promised_to_be_found(staff, holder, values, said):
    clerk, room = staff(), space("A 楼 302")
    Space.objects.filter(pk=space(holder).pk).update(**values)
    name = MissedName.objects.create(key="小红厅", text="小红厅", last_asked_at=timezone.now())

    pages = [
        clerk.post(url(name, "settle"), {"space": room.pk}, follow=True),
        send(clerk, url(room), aliases="小红厅\n小蓝厅"),
    ]

    for page in pages:
        messages = " ".join(map(str, page.context["messages"]))
        assert said in messages and "就会找到" not in messages
    assert space("A 楼 302").aliases == ["小红厅", "小蓝厅"]


@pytest.mark.parametrize(("alias", "is_outranked"), [("B 楼 208", True), ("党员活动室", False)])
def test_an_alias_that_a_real_place_outranks_is_said_to_be(staff, alias, is_outranked):
    page = send(staff(), url(space("A 楼 302")), aliases=alias)
    assert ("只这样问找不到“A 楼 302”" in page.text) == is_outranked


def test_the_history_is_searched_as_the_lists_are(staff, load_tables):
    load_tables(spaces="building,floor,room_number,name\nA 楼,3F,302,研讨室")
    renamed = ChangeSet.objects.latest("pk")
    load_tables(closures="from_poi,to_poi\na-3F-c1,a-302")
    closed, clerk = ChangeSet.objects.latest("pk"), staff()

    def found(text):
        return set(clerk.get(url(ChangeSet, "changelist"), {"q": text}).context["cl"].result_list)

    assert {renamed, closed} <= found("A楼302") & found("研讨室")
    assert not {renamed, closed} & found("B 楼 208")
