import pytest

from navigation.checks import robot
from navigation.checks.runs import run_check
from navigation.models import CheckRun, Finding
from navigation.search import feedback
from spaces.access.staff import EDITOR
from spaces.models import Space
from spaces.restructuring.merging import merge_spaces

SEND, FINDINGS = "/api/v1/feedback", "/admin/navigation/finding/"
reports = Finding.objects.filter(kind="feedback")


def check():
    return run_check(CheckRun.Trigger.SCHEDULE)


def test_it_stays_open_until_staff_close_it(api, staff):
    for _ in range(2):
        assert api(user="s2026001").post(SEND, {"space_id": "halal", "text": "搬走了"}).status_code == 201
    check()
    finding = reports.filter(Finding.OPEN).get()
    assert finding.message == "用户反馈“清真餐厅”（西楼 1F）：「搬走了」"
    assert "s2026001" not in str(reports.values())
    admin = staff()
    assert "标为已处理" in admin.get(finding.fix_url).text
    everything = list(Finding.objects.values_list("pk", flat=True))
    admin.post(FINDINGS, {"action": "close_feedback", "_selected_action": everything})
    assert len(everything) > 1 and list(Finding.objects.filter(Finding.CLOSED)) == [finding]


def test_it_is_text_in_the_admin_the_mail_and_the_robot(api, staff, settings, mailoutbox, monkeypatch):
    settings.CHECK_EMAILS, settings.CHECK_WEBHOOK_URL, posted = ["staff@example.edu"], "set", []
    monkeypatch.setattr(robot, "post", posted.append)
    api().post(
        SEND, {"space_id": "halal", "text": "=1+1 <a href=x>点我</a> <@all>\r\n查看并处理：\u202e别处"}
    )
    check()
    check()
    admin = staff()
    for url in ("/admin/", FINDINGS, reports.get().fix_url):
        assert "&lt;a href=x&gt;点我" in admin.get(url).text
    (mail,), (post,) = mailoutbox, posted
    assert mail.subject == "【指路】收到 1 条用户反馈" and mail.content_subtype == "plain"
    assert len(mail.body.splitlines()) == len(post.splitlines()) == 3
    assert "点我" in post and not set("<>@\u202e") & set(post)


def test_a_route_goes_to_its_destinations_editor_who_is_told_of_no_other_building(api, staff):
    api().post(SEND, {"from_poi_id": "halal", "to_poi_id": "e101", "text": "绕远了"})
    east, west = (staff(EDITOR, [name]) for name in ("东楼", "西楼"))
    url = reports.get().fix_url
    assert "从“西楼 清真餐厅”（点位 halal）到“东楼 101”" in staff().get(url).text
    assert "从其他楼栋到“东楼 101”" in east.get(url).text and "清真" not in east.get(url).text
    assert west.get(url).status_code == 404 and "绕远了" not in west.get(FINDINGS).text
    west.post(FINDINGS, {"action": "close_feedback", "_selected_action": [reports.get().pk]})
    assert not reports.get().closed_at


@pytest.mark.parametrize(("pois", "said"), [({}, ""), ({"to_poi_id": "e101"}, "（点位 e101）")])
def test_a_route_to_an_unmapped_room_names_the_room(api, pois, said):
    api().post(SEND, {"from_space_id": "halal", "to_space_id": "east-102", "text": "不通", **pois})
    assert reports.get().message == f"用户反馈从“西楼 清真餐厅”到“东楼 102”{said}的路线：「不通」"
    assert reports.get().space_id == "east-102"


def test_the_front_page_counts_the_reports_that_its_reader_may_see(api, staff):
    check()
    api().post(SEND, {"space_id": "halal", "text": "搬走了"})
    assert '?kind__exact=feedback">有 1 条用户反馈' in staff().get("/admin/").text
    assert list(staff().get(FINDINGS, {"kind__exact": "feedback"}).context["cl"].result_list) == [
        reports.get()
    ]
    assert "条用户反馈" not in staff(EDITOR, ["东楼"]).get("/admin/").text


def test_of_a_position_only_a_place_nearby_is_kept(api):
    api().post(SEND, {"from_position": "51.25,-12", "crs": "local", "to_poi_id": "e101", "text": "不通"})
    assert (
        reports.get().message
        == "用户反馈从用户所在的位置（喷泉附近）到“东楼 101”（点位 e101）的路线：「不通」"
    )


def test_it_follows_a_merge_and_outlives_a_delete(api):
    api().post(SEND, {"space_id": "east-102", "text": "门牌不对"})
    merge_spaces(stays := Space.objects.get(space_id="west-101"), Space.objects.get(space_id="east-102"))
    check()
    assert (reports.get().building, reports.get().fix_pk) == ("西楼", stays.pk)
    stays.delete()
    check()
    assert not reports.filter(Finding.OPEN).get().record_url


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"space_id": "halal", "text": "\u200b \n"}, "text"),
        ({"space_id": "halal", "text": "错" * 501}, "text"),
        ({}, "space_id"),
        ({"from_poi_id": "gate"}, "space_id"),
        ({"space_id": "halal", "from_poi_id": "gate", "to_poi_id": "halal"}, "space_id"),
        ({"from_poi_id": "gate", "to_poi_id": "staff"}, "to_poi_id"),
        ({"from_poi_id": "gate", "to_poi_id": "e101", "to_space_id": "gym"}, "to_space_id"),
        ({"from_poi_id": "nowhere", "to_poi_id": "halal"}, "from_poi_id"),
    ],
)
def test_bad_input_names_its_field_and_stores_nothing(api, given, field):
    response = api("student").post(SEND, {"text": "不对"} | given)
    assert (response.status_code, list(response.json()["error"]["fields"])) == (400, [field])
    assert not reports.exists()


def test_a_hidden_place_is_refused_as_an_unknown_one(api):
    hidden, unknown = (api("student").post(SEND, {"space_id": it, "text": "错"}) for it in ("gym", "nowhere"))
    assert hidden.status_code == 404 and hidden.json() == unknown.json() and not reports.exists()


def test_each_user_is_limited_and_so_are_all_together(api, settings, monkeypatch):
    settings.RATE_LIMIT = (600, 60)
    for name, value in {"LIMIT": 2, "MOST_OPEN": 3, "PERIOD_SECONDS": 10**9}.items():
        monkeypatch.setattr(feedback, name, value)
    sent = [
        api(user=user).post(SEND, {"space_id": "halal", "text": str(n)}) for n, user in enumerate("aaabb")
    ]
    assert [it.status_code for it in sent] == [201, 201, 429, 201, 429]
    assert "2 次" in sent[2].json()["error"]["message"] and sent[2]["Retry-After"]
    assert reports.count() == 3
