from spaces.models import Space
from tests.spaces.admin.pages import send, space, url


def test_a_building_needs_no_campus_to_be_chosen_until_there_are_two(staff):
    clerk, form = staff(), url(Space, "add")
    for name in ("一教", "二教"):
        send(clerk, form, type="building", name=name)
    assert space("一教").parent == space("二教").parent == space("校园")

    send(clerk, form, type="campus", name="东校区")
    assert "楼栋的上级必须是校区" in send(clerk, form, type="building", name="三教").text
