import pytest
from playwright.sync_api import expect

from navigation.models import Closure, Path
from spaces.access.staff import COMMAND_LINE
from spaces.history.reverting import revert
from spaces.models import ChangeSet, Space
from tests.browser.test_floor_editor import Editor
from tests.navigation.editor.conftest import Clerk, floor, path
from tests.spaces.admin.pages import url


@pytest.fixture
def editor(page, staff, settings):
    cookie = staff().cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": settings.PUBLIC_URL}])
    return Editor(page)


def open_on(editor, query=""):
    editor.page.goto(f"/admin/navigation/planimage/{query}")
    editor.settle()


def return_to_the_tab(editor):
    editor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    editor.settle()


def test_the_first_building_of_an_empty_installation(editor, look):
    open_on(editor)
    editor.press("画楼的轮廓")
    editor.click((0, 0), (20, 10))
    editor.fill("楼栋名称", "一教")
    editor.page.get_by_role("button", name="保存轮廓").dblclick()
    editor.settle()
    expect(editor.status).to_contain_text("已新增楼栋“一教”")
    look("editor-first-building")
    assert Space.objects.get(type="building").outline


def test_a_colleagues_change_and_a_future_closure(example_campus, editor, page, staff, look):
    door = path("a-3F-c1", "a-302")
    open_on(editor, f"?place={floor('3F').pk}&path={door.pk}")
    Clerk(staff(name="小李")).does("change_path", path=door, kind="ramp", name="")

    page.locator("#path-form [name=name]").fill("东门道")
    editor.press("保存通道")
    expect(editor.status).to_contain_text("小李")
    expect(page.locator("#path-form [name=kind]")).to_have_value("ramp")
    look("editor-refused")

    editor.fill("原因", "铺地")
    editor.fill("开始封闭", "2090-01-03T08:00")
    page.get_by_role("button", name="封闭通道").dblclick()
    editor.settle()
    expect(editor.status).to_contain_text("已预定封闭")

    page.goto(url(Closure, "changelist"))
    page.get_by_role("link", name="在图上看").first.click()
    expect(page.locator("#path-closures")).to_contain_text("2090-01-03 08:00 起 铺地")
    expect(page.locator("#plan .label.planned span")).to_be_visible()
    look("editor-planned")
    editor.press("取消这次封闭")
    assert not Closure.objects.filter(reason="铺地").exists()


def test_a_copy_onto_a_linked_floor_and_its_undo(example_campus, editor, page, staff, look):
    colleague = Clerk(staff())
    colleague.does("add_floor", building=floor("1F").parent, name="6F")
    lift = Path.objects.filter(kind="elevator", to_poi__location=floor("5F")).first().to_poi
    colleague.does("extend_path", start=lift, kind="elevator", place=floor("6F"), x=lift.x, y=lift.y)
    open_on(editor, f"?place={floor('3F').pk}")

    editor.press("新增和复制楼层")
    page.get_by_label("6F", exact=True).check()
    editor.press("复制")
    expect(editor.status).to_contain_text("已把“A 楼 3F”复制到 6F")
    look("editor-copied")
    editor.go("#floor", "6F")

    copy, link, added = ChangeSet.objects.order_by("-pk")[:3]
    revert(copy, COMMAND_LINE)
    return_to_the_tab(editor)
    expect(editor.status).not_to_contain_text("复制")
    expect(page.locator("#floor option:checked")).to_have_text("6F（未画）")

    revert(link, COMMAND_LINE)
    revert(added, COMMAND_LINE)
    return_to_the_tab(editor)
    expect(page.locator("#floor option:checked")).to_have_text("1F")
    page.goto(url(ChangeSet, "changelist"))
    look("history")
    page.goto(url(copy))
    look("history-reverted")
