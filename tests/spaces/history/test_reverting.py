from datetime import UTC, datetime

import pytest

from navigation.models import Closure, Poi
from spaces.access.staff import COMMAND_LINE, DESK_KEEPER, EDITOR, Actor, actor_for
from spaces.edits import editing
from spaces.history.journal import recorded_models
from spaces.history.obstacles import blocking_edits
from spaces.history.reverting import CannotRevert, NeedsConsent, plan_for, revert
from spaces.models import Audience, ChangeSet, Desk, Role, Space
from spaces.models.tree import misplaced
from spaces.restructuring.merging import merge_spaces

ROOMS = """
    building,floor,room_number,name
    A 楼,3F,301,
    A 楼,3F,302,
    B 楼,1F,101,
"""


@pytest.fixture
def rooms(load_tables_once):
    load_tables_once(spaces=ROOMS)
    return latest()


def latest():
    return ChangeSet.objects.latest("pk")


def room(number):
    return Space.objects.get(room_number=number)


def change(record, by=COMMAND_LINE, **values):
    with editing(by):
        for name, value in values.items():
            setattr(record, name, value)
        record.save()
    return latest()


def everything():
    assert not misplaced(Space)
    return {
        label: {record.pk: record.recorded_values() for record in model.objects.all()}
        for label, model in recorded_models().items()
    }


def refusal(subject, actor=COMMAND_LINE):
    before, edits = everything(), ChangeSet.objects.count()
    with pytest.raises(CannotRevert) as error:
        revert(subject, actor, plan_for(subject).consent)
    assert (everything(), ChangeSet.objects.count()) == (before, edits)
    return "\n".join(error.value.reasons)


def blockers(subject, actor=COMMAND_LINE):
    return blocking_edits(plan_for(subject), actor)


def test_a_whole_import_is_reverted_and_the_revert_too(example_campus):
    imported, the_import = everything(), latest()
    undone = revert(the_import, COMMAND_LINE)
    assert undone.reverts == the_import
    assert not Space.objects.exists() and not Poi.objects.exists()
    revert(undone, COMMAND_LINE)
    assert everything() == imported


def test_more_records_than_sqlite_binds_at_once(load_tables):
    load_tables(spaces="building,floor,room_number\n" + "\n".join(f"A 楼,1F,R{n}" for n in range(1100)))
    imported = everything()
    revert(revert(latest(), COMMAND_LINE), COMMAND_LINE)
    assert everything() == imported


def test_what_pruning_took_comes_back(rooms, load_tables):
    before = everything()
    load_tables(spaces="building,floor,room_number,name\nA 楼,3F,301,报告厅\nA 楼,4F,401,", prune=True)
    assert not Space.objects.filter(room_number="302").exists()
    revert(latest(), COMMAND_LINE)
    assert everything() == before


def test_a_later_edit_of_another_field_survives(rooms):
    renamed = change(room("301"), name="报告厅")
    change(room("301"), aliases=["大教室"])
    revert(renamed, COMMAND_LINE)
    assert (room("301").name, room("301").aliases) == ("", ["大教室"])


def test_one_change_of_an_import_is_reverted_alone(rooms):
    revert(rooms.changes.get(label="A 楼 302"), COMMAND_LINE)
    assert set(Space.objects.filter(type="room").values_list("room_number", flat=True)) == {"301", "101"}
    revert(rooms, COMMAND_LINE)
    assert not Space.objects.exists()


def test_overwriting_a_later_edit_needs_consent_to_that_very_edit(rooms):
    first = change(room("301"), name="报告厅")
    second = change(room("301"), Actor("小王"), name="礼堂")
    with pytest.raises(NeedsConsent) as asked:
        revert(first, COMMAND_LINE)
    [overwrite] = asked.value.plan.overwrites
    assert (overwrite.overwritten, overwrite.later) == (["name"], [second])

    change(room("301"), name="剧场")
    with pytest.raises(NeedsConsent) as asked_again:
        revert(first, COMMAND_LINE, asked.value.plan.consent)
    assert room("301").name == "剧场"
    revert(first, COMMAND_LINE, asked_again.value.plan.consent)
    assert room("301").name == ""


def test_removing_a_record_that_was_edited_since_needs_consent(rooms):
    change(room("301"), name="报告厅")
    with pytest.raises(NeedsConsent):
        revert(rooms, COMMAND_LINE)


def test_dates_come_back_to_the_microsecond(example_campus):
    exact = datetime(2030, 1, 2, 3, 4, 5, 678901, UTC)
    change(Closure.objects.first(), ends=exact)
    revert(change(Closure.objects.first(), ends=exact.replace(year=2031, microsecond=1)), COMMAND_LINE)
    assert Closure.objects.first().ends == exact


def test_a_record_changed_twice_in_one_edit(rooms):
    before = everything()
    with editing():
        first, second = room("301"), room("302")
        for space, number in ((first, "暂"), (second, "301"), (first, "302")):
            space.room_number = number
            space.save()
        new = Space.objects.create(parent=first.parent, room_number="303")
        new.name = "新房间"
        new.save()
        Space.objects.create(parent=first.parent, room_number="304").delete()
    after = everything()
    undone = revert(latest(), COMMAND_LINE)
    assert everything() == before
    revert(undone, COMMAND_LINE)
    assert everything() == after


def test_a_merge_whose_survivor_took_the_others_rooms_and_name(rooms):
    before = everything()
    with editing() as edit:
        kept, gone = (Space.objects.get(name=name) for name in ("A 楼", "B 楼"))
        floor = gone.children.get()
        floor.parent = kept
        edit.update([floor])
        edit.remove([gone])
        kept.name, kept.former_ids = gone.name, [gone.space_id]
        edit.update([kept])
    revert(latest(), COMMAND_LINE)
    assert everything() == before


@pytest.mark.parametrize("space_type", ["building", "floor", "room"])
def test_a_merge_is_taken_apart_and_made_again(example_campus, space_type):
    before = everything()
    spaces = Space.objects.filter(type=space_type).order_by("pk")
    merge_spaces(spaces.last(), spaces.first())
    merged = everything()
    undone = revert(latest(), COMMAND_LINE)
    assert everything() == before != merged
    revert(undone, COMMAND_LINE)
    assert everything() == merged


def test_records_keyed_by_a_code(db):
    before = everything()
    with editing():
        Audience.objects.create(code="staff", name="职工")
        Role.objects.get(code="visitor").delete()
    revert(latest(), COMMAND_LINE)
    assert everything() == before


def test_a_later_room_keeps_its_building(rooms):
    Space.objects.create(parent=room("301").parent, room_number="399")
    assert "撤销会删除空间“A 楼 3F”，但它还是空间“A 楼 399”的上级空间" in refusal(rooms)


def test_the_page_links_to_the_edits_that_block_a_revert_and_then_it_works(rooms, admin_client):
    Space.objects.create(parent=room("301").parent, room_number="399")
    first = latest()
    renaming = change(room("399"), name="新教室")
    Space.objects.create(parent=room("101").parent, room_number="199")
    second = latest()

    assert blockers(rooms) == [second, first]
    address = f"/admin/spaces/changeset/{rooms.pk}/revert/"
    for page in (admin_client.get(address), admin_client.post(address)):
        linked = {edit for edit in (first, renaming, second) if f"/changeset/{edit.pk}/" in page.text}
        assert linked == {first, second}
    for edit in (second, first, rooms):
        revert(edit, COMMAND_LINE, plan_for(edit).consent)
    assert not Space.objects.filter(type="room").exists()


def test_a_blocking_edit_in_another_building_is_not_named(rooms, staff):
    editor = actor_for(staff(EDITOR, ["A 楼"]).user)
    space_id = room("302").space_id
    room("302").delete()
    deletion = latest()
    Space.objects.create(parent=room("101").parent, room_number="199", space_id=space_id)
    taking = latest()

    assert "占用" in refusal(deletion, editor)
    assert (blockers(deletion), blockers(deletion, editor)) == ([taking], [])


def test_a_number_that_is_taken_by_now(rooms):
    room("302").delete()
    deletion = latest()
    taking = change(room("301"), room_number="302", name="新教室")
    assert "房间号已被空间“新教室”占用" in refusal(deletion)
    assert blockers(deletion) == [taking]


def test_a_parent_that_is_gone_by_now(rooms):
    floor = room("101").parent
    room("101").delete()
    deletion = latest()
    floor.delete()
    assert "原来的上级空间“B 楼 1F”已被删除" in refusal(deletion)
    assert blockers(deletion) == [latest()]


def test_old_and_later_values_that_contradict_each_other(rooms):
    space = room("301")
    named = change(space, name="报告厅")
    change(space, room_number="")
    assert "请填写名称或房间号" in refusal(named)
    assert blockers(named) == [latest()]


def test_a_record_deleted_since_stays_deleted(rooms, load_tables):
    load_tables(spaces="building,floor,room_number,name\nA 楼,3F,301,甲\nA 楼,3F,302,乙")
    naming = latest()
    room("302").delete()
    assert "后来已被删除" in refusal(naming.changes.get(label="乙"))
    assert blockers(naming.changes.get(label="乙")) == [latest()]
    revert(naming, COMMAND_LINE)
    assert room("301").name == ""
    assert not Space.objects.filter(room_number="302").exists()


def test_reverting_twice_does_nothing_more(rooms):
    renamed = change(room("301"), name="报告厅")
    revert(renamed, COMMAND_LINE)
    assert "没有需要撤销的内容" in refusal(renamed)


def test_an_editor_reverts_only_within_their_buildings(rooms, staff):
    editor = actor_for(staff(EDITOR, ["A 楼"]).user)
    assert "B 楼" not in refusal(rooms, editor)
    renamed = change(room("301"), name="报告厅")
    change(room("301"), parent=room("101").parent)
    assert "没有权限" in refusal(renamed, editor)
    assert revert(rooms.changes.get(label="A 楼 302"), editor).author == editor.name


def test_a_desk_keeper_reverts_only_desks(rooms, staff):
    keeper = actor_for(staff(DESK_KEEPER).user)
    assert "没有权限" in refusal(rooms, keeper)
    Desk.objects.create(name="总台")
    revert(latest(), keeper)
    assert not Desk.objects.exists()
