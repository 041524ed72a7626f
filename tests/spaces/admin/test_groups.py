"""Each ready-made group, on what is its own and on what is not."""

import pytest
from django.contrib.auth.models import Group, User

from navigation.models import Closure, MapSource, Path, Poi
from spaces.access.staff import ADMINISTRATOR, DESK_KEEPER, EDITOR, actor_for
from spaces.models import Audience, Desk, Role, Space, Token
from tests.spaces.admin.pages import act, offered, rows, send, space, url

pytestmark = pytest.mark.usefixtures("example_campus")


@pytest.fixture
def editor(staff):
    return staff(EDITOR, ["B 楼"])


@pytest.mark.parametrize("group", [ADMINISTRATOR, EDITOR, DESK_KEEPER])
def test_every_page_opens_or_is_forbidden(staff, group):
    clerk = staff(group, ["A 楼"] if group == EDITOR else [])
    for model in (Space, Desk, Audience, Role, Token, User, Poi, Path, Closure, MapSource):
        allowed = clerk.user.has_perm(f"{model._meta.app_label}.view_{model._meta.model_name}")
        assert clerk.get(url(model, "changelist")).status_code == (200 if allowed else 403)
        assert clerk.get(url(model, "add")).status_code in (200, 403)


def test_an_editor_lists_and_finds_only_their_buildings(editor):
    assert rows(editor, Space) == ["B 楼"]
    assert rows(editor, Space, q="201") == ["B 楼 201"]
    assert {row[:2] for row in rows(editor, Poi)} == {"b-"}
    assert rows(editor, Desk) == []
    assert editor.get(url(Space, "changelist"), {"under": space("A 楼").pk}).status_code == 302


def test_an_editors_autocompletes_offer_only_their_buildings(editor):
    for model, field in [(Space, "parent"), (Space, "map_poi_id"), (Desk, "serves"), (Path, "to_poi")]:
        choices = offered(editor, model, field)
        assert choices and all("B 楼" in choice for choice in choices)
    assert offered(editor, Space, "any", "302") == []


@pytest.mark.parametrize(
    ("buildings", "aliases"), [(["B 楼"], ["新"]), (["A 楼", "B 楼"], ["新"]), (["A 楼"], []), ([], [])]
)
def test_only_those_who_keep_a_building_change_its_rooms(staff, buildings, aliases):
    room = space("B 楼 201")
    typed = {"parent": room.parent_id, "type": "room", "room_number": "201", "aliases": "新"}
    staff(EDITOR, buildings).post(url(room), typed)
    assert space("B 楼 201").aliases == aliases


def test_an_editor_changes_their_own_building(editor):
    send(editor, url(space("B 楼")), aliases="新楼")
    assert space("B 楼").aliases == ["新楼"]


def test_a_forged_parent_or_poi_is_refused(editor):
    room, floor = space("B 楼 208"), space("A 楼 3F")
    for page in (
        send(editor, url(room), parent=floor.pk),
        send(editor, url(room), map_poi_id="a-302"),
        send(editor, act(editor, "move", [room]), parent=floor.pk),
    ):
        assert "不在你负责的楼栋里" in page.text
    assert space("B 楼 208").recorded_values() == room.recorded_values()


def test_an_editors_actions_and_pages_leave_other_buildings_alone(editor):
    ours, theirs, count = space("B 楼 201"), space("A 楼 201"), Space.objects.count()
    send(editor, act(editor, "bulk_edit", [ours, theirs]), audience="private")
    send(editor, act(editor, "delete_selected", [theirs]))
    editor.post(url(ours, "merge", theirs.pk), {"post": "yes", "stays": ours.pk})
    editor.post(url(theirs.parent, "rooms"), {"post": "yes", "numbers": "1-5", "parity": "all"})
    editor.post(url(theirs, "delete"), {"post": "yes"})
    assert (space("B 楼 201").audience_id, space("A 楼 201").audience_id) == ("private", None)
    assert Space.objects.count() == count


def test_an_editor_is_told_that_a_campus_wide_desk_is_not_theirs_to_add(editor):
    page = send(editor, url(Desk, "add"), name="总机", phone="12345")
    assert "你没有权限" in page.text and 'value="12345"' in page.text and not list(page.context["messages"])
    assert Desk.objects.count() == 1


def test_a_desk_keeper_places_desks_and_touches_nothing_else(staff):
    keeper, room = staff(DESK_KEEPER), space("A 楼 302")
    assert "B 楼 › 2F" in offered(keeper, Desk, "serves", "三教")
    send(keeper, url(Desk, "add"), name="三教值班室", serves=space("B 楼").pk, map_poi_id="b-gate")
    assert Desk.objects.get(name="三教值班室").map_poi_id == "b-gate"
    for address in (url(room), url(room, "partner"), url(room.parent, "rooms"), url(Role, "add")):
        assert keeper.post(address).status_code == 403
    assert keeper.get("/admin/spaces/space/choices/any/").status_code == 403
    assert keeper.get(url(Token, "changelist")).status_code == 403


def test_a_desk_keeper_of_one_building_cannot_forge_a_row(staff):
    row = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-id": Desk.objects.get().pk}
    staff(DESK_KEEPER, ["B 楼"]).post(url(Desk, "changelist"), {**row, "form-0-phone": "110", "_save": ""})
    assert Desk.objects.get().phone == "021-5550-0110"


def test_an_editor_is_made_in_one_form(staff):
    clerk, building = staff(), space("B 楼")
    typed = {"username": "wang", "password1": "tall-gate-71", "password2": "tall-gate-71"}
    page = send(clerk, url(User, "add"), groups=[Group.objects.get(name=EDITOR).pk], **typed)
    assert "至少选一栋楼" in page.text
    keeper = [Group.objects.get(name="课表管理员").pk]
    assert "不能担任课表管理员" in send(clerk, page, groups=keeper, buildings=[building.pk], **typed).text
    send(clerk, page, buildings=[building.pk], **typed)
    user = User.objects.get(username="wang")
    assert user.is_staff and user.check_password("tall-gate-71")
    assert actor_for(user).buildings == {building.pk}
    send(clerk, url(user), groups=[Group.objects.get(name=DESK_KEEPER).pk], buildings=[])
    assert actor_for(User.objects.get(username="wang")).buildings is None


def test_an_administrator_cannot_lock_themselves_out_or_take_over_a_superuser(staff):
    clerk, root = staff(), User.objects.create_superuser("root")
    assert "不能停用自己" in send(clerk, url(clerk.user), is_active="").text
    assert clerk.get(url(root)).status_code == 200
    assert clerk.post(f"/admin/auth/user/{root.pk}/password/").status_code == 403


def test_a_forgotten_password_is_reset(staff):
    user = staff(DESK_KEEPER).user
    typed = {"password1": "tall-gate-71", "password2": "tall-gate-71", "set-password": "重设密码"}
    send(staff(), f"/admin/auth/user/{user.pk}/password/", **typed)
    assert User.objects.get(pk=user.pk).check_password("tall-gate-71")


def test_an_account_is_deleted_with_its_buildings(staff, editor):
    clerk = staff()
    page = clerk.get(url(editor.user, "delete"))
    assert "修改记录会保留" in page.text
    send(clerk, page)
    assert list(User.objects.all()) == [clerk.user]
