import pytest
from django.db.models import F

from navigation.checks.status import open_findings
from navigation.models import CheckRun, Finding
from spaces.access.staff import DESK_KEEPER, EDITOR
from spaces.models import ChangeSet, Space

LIST = "/admin/navigation/finding/"
RUNS = "/admin/navigation/checkrun/"


@pytest.fixture
def findings(campus, change, check):
    """A dangling room in A 楼, and an unbound floor of two rooms in B 楼."""
    change("a-302", map_poi_id="<b>lost</b>")
    change("b-201", map_poi_id="")
    change("b-208", map_poi_id="")
    return check()


def act(client, action, finding, state="open", **fields):
    data = {"action": action, "_selected_action": finding.pk, **fields}
    return client.post(f"{LIST}?state={state}", data, follow=True)


def test_the_button_checks_in_process_without_a_broker(campus, change, staff):
    room = change("a-302", map_poi_id="<b>lost</b>")
    client = staff()
    assert client.get(f"{LIST}run/").status_code == 405

    page = client.post(f"{LIST}run/", follow=True).text

    assert "检查完成，有 1 个问题待处理" in page
    assert f"/admin/spaces/space/{room.pk}/change/" in page
    assert "<b>lost" not in page
    assert "手动" in client.get(RUNS).text


def test_accepting_all_is_one_change_in_the_clerks_name(findings, staff):
    client = staff()
    assert "已为 3 个空间绑定点位" in client.post(f"{LIST}accept/", follow=True).text
    assert not open_findings()
    latest = ChangeSet.objects.latest("pk")
    assert (latest.user, latest.summary) == (client.user, "采纳绑定建议")


def test_one_room_of_a_folded_floor_can_be_accepted(findings, staff):
    floor, client = findings[1], staff()
    assert "采纳这 2 条建议" in client.get(floor.fix_url).text

    client.post(f"{LIST}{floor.pk}/accept/", {"space_id": floor.proposals[0]["space_id"]})

    bound = Space.objects.filter(map_poi_id__in=["b-201", "b-208"])
    assert [space.space_id for space in bound] == [floor.proposals[0]["space_id"]]


def test_a_click_on_a_proposal_that_has_since_been_replaced_binds_nothing(findings, staff):
    page = staff().post(f"{LIST}{findings[0].pk}/accept/?poi=earlier", follow=True)
    assert "没有可采纳的绑定建议" in page.text
    assert list(open_findings()) == findings


def test_muting_needs_a_reason_survives_runs_and_can_be_undone(findings, staff, check):
    client, finding = staff(), findings[0]
    assert "忽略原因" in act(client, "mute", finding).text
    act(client, "mute", finding, reason="  ")
    assert finding in open_findings()

    act(client, "mute", finding, reason="装修到月底")
    assert finding not in check()
    assert "装修到月底" in client.get(f"{LIST}?state=muted").text

    act(client, "unmute", finding, state="muted")
    assert finding in open_findings()


def test_muting_keeps_the_reason_that_a_colleague_gave(findings, staff):
    act(staff(), "mute", findings[0], reason="装修到月底")
    act(staff(), "mute", findings[0], reason="不用管", state="muted")
    findings[0].refresh_from_db()
    assert findings[0].muted_reason == "装修到月底"


def test_an_editor_sees_and_mends_only_their_buildings(findings, staff):
    client, other = staff(EDITOR, buildings=["B 楼"]), findings[0]
    page = client.get(LIST).text
    assert "B 楼 2F" in page
    assert "A 楼" not in page
    assert client.get(other.fix_url).status_code == 404
    assert client.post(f"{LIST}{other.pk}/accept/").status_code == 404
    assert client.get(RUNS).status_code == 200

    act(client, "mute", other, reason="不关我的事")
    act(client, "accept_proposals", other)
    client.post(f"{LIST}accept/")
    assert list(open_findings()) == [other]


def test_a_desk_keeper_may_do_nothing_here(findings, staff):
    client, finding = staff(DESK_KEEPER), findings[0]
    posts = ("run/", "accept/", f"{finding.pk}/accept/", f"{finding.pk}/mend-tree/")
    assert {client.get(page).status_code for page in (LIST, RUNS, finding.fix_url)} == {403}
    assert {client.post(LIST + page).status_code for page in posts} == {403}
    assert CheckRun.objects.count() == 1


def test_a_damaged_tree_is_mended_by_its_button(campus, check, staff):
    Space.objects.filter(type="floor").update(rght=F("rght") + 7)
    (finding,) = check()
    client = staff()
    assert "修复层级" in client.get(finding.fix_url).text

    client.post(f"{LIST}{finding.pk}/mend-tree/")

    assert Finding.objects.get().closed_at
